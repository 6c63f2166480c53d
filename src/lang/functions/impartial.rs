//! Functions on impartial games.

use super::{Function, function};
use crate::error::Result;
use crate::impartial::{self, LONGEST_SIDE};
use crate::lang::Value;
use crate::solve::Sum;

/// The items of a list, each from 0 to `most`.
fn sizes(list: &Value, most: usize) -> Result<Vec<usize>> {
    list.to_list()?.iter().map(|item| item.to_size(most)).collect()
}

pub(super) fn functions() -> Vec<Function> {
    vec![function(
        "chomp(rows, columns?)",
        "Chomp on a whole bar, or on a list of row lengths. The poisoned square is never a bite.",
        ["chomp(2, 3)", "*4"],
        |a| {
            let side = |index| a.get(index, |side| side.to_size(LONGEST_SIDE));
            Ok(Sum::from(match a.values.len() {
                1 => a.get(0, |rows| impartial::bitten_chomp(&sizes(rows, LONGEST_SIDE)?))?,
                _ => impartial::chomp(side(0)?, side(1)?)?,
            }))
        },
    )]
}
