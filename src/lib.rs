//! A combinatorial game theory toolkit.

mod error;
mod game;
mod number;
mod player;
mod runtime;

pub use error::{Error, ErrorKind, Result, StopReason};
pub use game::{Game, collect_garbage};
pub use number::{Dyadic, Nimber};
pub use player::{ByPlayer, Outcome, Player};
pub use runtime::{Budget, CancelToken, Progress};
