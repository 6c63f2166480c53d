//! The `cgt` command. It is public only so that the binary can call it.

mod args;
mod commands;
mod failure;
mod input;
mod screen;
mod session;
mod tables;

use std::process::ExitCode;

use session::Session;

/// Runs the command line, and gives its exit code.
pub fn main() -> ExitCode {
    let (settings, command) = args::parse();
    match commands::run(&Session::new(settings), command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.report();
            ExitCode::from(failure.exit_code())
        }
    }
}
