//! Impartial games, in which both players have the same moves.
//!
//! Under normal play each is worth a nimber (the Sprague-Grundy theorem), which
//! [`Position::value`](crate::Position::value) finds by mex and exclusive or. The positions made
//! here add to any others in a [`Sum`](crate::Sum), and [`misere`](crate::misere) plays them the
//! other way.

mod chomp;
pub(crate) mod entries;
mod heaps;
mod nim;
mod poset;
mod wythoff;

pub use chomp::{bitten_chomp, chomp};
pub use heaps::{HeapGame, NimSequence, Period, Periodicity, SparseSpace, Summary};
pub use nim::nim;
pub(crate) use nim::{nim_heaps, with_nim_heap};
pub use poset::poset;
pub use wythoff::wythoff;

/// A heap with more moves than this lists only those that may matter.
const LISTED_MOVES: usize = 10_000;
