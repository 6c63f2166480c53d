//! A combinatorial game theory toolkit.

mod error;
mod form;
mod game;
mod notation;
mod number;
mod player;
mod runtime;
mod theory;

pub use error::{Error, ErrorKind, Result, StopReason};
pub use form::{Form, Reduction, Step};
pub use game::{Game, collect_garbage};
pub use notation::Notation;
pub use number::{Dyadic, Nimber, Surreal};
pub use player::{ByPlayer, Outcome, Player};
pub use runtime::{Budget, CancelToken, Progress};
pub use theory::{Decomposition, Thermograph, Uptimal};
