//! Games of alternating play that may end in a draw.

mod shape;
mod winner;

use std::fmt;

pub(crate) use shape::Shape;
pub use winner::Winner;

/// A position of a board game, together with its rules.
#[derive(Clone, Debug)]
pub struct Board(String);

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
