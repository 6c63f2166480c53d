//! The games that the page offers to start from.

use serde_json::{Value as Json, json};

use crate::lang::functions::{self, boards::STARTING_BOARDS};
use crate::rulesets::registry::REGISTRY;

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
