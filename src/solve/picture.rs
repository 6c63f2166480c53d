//! Plain descriptions of positions, for front ends to draw.

/// What a position looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// Equally long rows of symbols, top row first. A strip is one row.
    Grid(Vec<String>),
}
