//! The `cgt` command.

fn main() -> std::process::ExitCode {
    cgtk::cli::main()
}
