//! Rulesets, the solvers that work on any of them, and unreduced sums of their positions.

mod boxed;
mod busy;
pub(crate) mod picture;
mod position;
mod prune;
mod results;
mod ruleset;
mod search;
mod solver;
mod sum;
mod value;
mod verdict;

pub(crate) use boxed::Boxed;
pub use picture::Picture;
pub use position::Position;
pub use ruleset::{Fingerprint, Ruleset};
pub use solver::Solver;
pub use sum::Sum;
pub(crate) use sum::Term;
pub(crate) use verdict::LISTED_HEAPS;
