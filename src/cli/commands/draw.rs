//! `cgt draw`.

use crate::cli::failure::Status;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {}

pub(super) fn run(_: &Session, _: &Args) -> Status {
    Err(crate::Error::input("this command is not built yet").into())
}
