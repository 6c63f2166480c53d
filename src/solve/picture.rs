//! Plain descriptions of positions, for front ends to draw.

/// What a position looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// Equally long rows of symbols, top row first. A strip is one row.
    Grid(Vec<String>),
}

impl Picture {
    /// The symbols of the cells, top row first, if the picture has cells.
    pub fn rows(&self) -> Option<Vec<String>> {
        match self {
            Picture::Grid(rows) => Some(rows.clone()),
        }
    }
}
