//! The subcommands that solve a game move by move.

mod play;

use crate::cli::failure::Status;
use crate::cli::input::Input;
use crate::cli::session::Session;
use crate::{Calculator, Result, Value};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Play any position, sum or board game against the engine, with hints and undo
    Play(play::Args),
}

pub(super) fn run(session: &Session, command: Command) -> Status {
    match command {
        Command::Play(args) => play::run(session, &args),
    }
}

/// Evaluates the argument that names a game, and converts it.
fn read_game<T>(
    session: &Session,
    text: &str,
    convert: impl FnOnce(&Value) -> Result<T>,
) -> Status<T> {
    let input = Input::argument(text);
    let mut calculator = Calculator::new().with_file_access();
    session.compute(|| input.eval(&mut calculator, convert)).map_err(|error| input.blame(error))
}

/// `text` with each line moved to the right.
fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}
