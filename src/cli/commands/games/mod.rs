//! The subcommands that solve a game move by move.

use crate::cli::failure::Status;
use crate::cli::session::Session;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {}

pub(super) fn run(_: &Session, command: Command) -> Status {
    match command {}
}
