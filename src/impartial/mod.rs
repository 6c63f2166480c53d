//! Impartial games, in which both players have the same moves.

mod chomp;

pub(crate) use chomp::LONGEST_SIDE;
pub use chomp::{bitten_chomp, chomp};
