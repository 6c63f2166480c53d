//! What an editor offers, and the changes that the page asks for in return.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::{Error, Result};

/// The numbers are those of spots in the picture.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Change {
    /// Gives a spot the next symbol that the rules allow there.
    Cycle(usize),
    Put(usize, char),
    /// Adds a vertex that is joined to this one.
    Sprout(usize),
    Join(usize, usize),
    Remove(usize),
    More(usize),
    Fewer(usize),
    AddVertex,
    AddHeap,
    AddRow,
    RemoveRow,
    AddColumn,
    RemoveColumn,
}

pub(super) const ROWS: [(&str, Change); 2] =
    [("Add row", Change::AddRow), ("Remove row", Change::RemoveRow)];
pub(super) const COLUMNS: [(&str, Change); 2] =
    [("Add column", Change::AddColumn), ("Remove column", Change::RemoveColumn)];

/// A meaning for clicks on the picture.
#[derive(Serialize)]
pub(super) struct Tool {
    /// The name of the [`Change`] that a click asks for.
    pub(super) change: &'static str,
    pub(super) label: &'static str,
    pub(super) advice: &'static str,
}

pub(super) const CELL_TOOL: Tool = Tool {
    change: "cycle",
    label: "Change",
    advice: "Click a cell to change it, or type a symbol on it.",
};

#[derive(Default)]
pub(super) struct Palette {
    /// What may be typed on a spot.
    pub(super) symbols: Vec<char>,
    /// The first is chosen at the start.
    pub(super) tools: Vec<Tool>,
    /// The changes that need no spot, with their labels.
    pub(super) buttons: Vec<(&'static str, Change)>,
}

impl Palette {
    pub(super) fn to_json(&self, part: usize) -> Json {
        json!({"part": part, "symbols": self.symbols, "tools": self.tools, "buttons": self.buttons})
    }
}

pub(super) fn not_offered() -> Error {
    Error::input("this game cannot be changed in that way")
}

pub(super) fn no_such(thing: &str) -> Error {
    Error::input(format!("the board has no such {thing}"))
}

pub(super) fn too_small() -> Error {
    Error::input("a board keeps at least one row and one column")
}

/// The symbols that a click or a key may put in place of `now`, in order of preference.
pub(super) fn replacements(symbols: &[char], now: char, change: Change) -> Result<Vec<char>> {
    match change {
        Change::Put(_, symbol) if symbols.contains(&symbol) => Ok(vec![symbol]),
        Change::Put(_, symbol) => Err(Error::input(format!("this game has no symbol {symbol:?}"))),
        Change::Cycle(_) if symbols.len() > 1 => {
            let next = symbols.iter().position(|&known| known == now).map_or(0, |now| now + 1);
            Ok(symbols.iter().copied().cycle().skip(next).take(symbols.len() - 1).collect())
        }
        _ => Err(not_offered()),
    }
}
