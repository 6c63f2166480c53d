//! The games that the page offers to start from.

use serde_json::{Value as Json, json};

use crate::lang::functions;
use crate::rulesets::registry::REGISTRY;

/// A board game to start from for each function that makes one.
const STARTING_BOARDS: [&str; 8] = [
    "tictactoe()",
    "mnk(4, 4, 3)",
    "cube(3)",
    "fifteen()",
    "winning_sets([[1, 2, 3], [3, 4, 5], [5, 6, 1], [2, 4, 6]])",
    "misere(tictactoe())",
    "most_lines(tictactoe())",
    "hex(4)",
];

fn group<'a>(heading: &str, expressions: impl Iterator<Item = &'a str>) -> Json {
    let game = |expression: &str| {
        let function = functions::find(expression.split('(').next()?)?;
        Some(json!({"name": function.name, "rules": function.doc, "expression": expression}))
    };
    json!({"heading": heading, "games": expressions.filter_map(game).collect::<Vec<_>>()})
}

pub(super) fn catalogue() -> Json {
    let rulesets = REGISTRY
        .iter()
        .map(|(heading, entries)| group(heading, entries.iter().map(|entry| entry.example[0])));
    rulesets.chain([group("Board games", STARTING_BOARDS.into_iter())]).collect()
}
