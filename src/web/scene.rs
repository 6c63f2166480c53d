//! What can be shown of a game at once, before anything is solved.

use serde_json::{Value as Json, json};

use super::edit::palettes;
use super::stage::Side;
use crate::play::LAST_MOVE_WINS;
use crate::rulesets::registry::Entry;
use crate::{Player, Sum, Value, draw};

/// The rules of the first few rulesets in a sum are enough to read.
const MOST_RULES: usize = 4;

pub(super) fn entry(component: &Sum) -> Option<&'static Entry> {
    Entry::of(component.as_position()?.0)
}

fn rules(components: &[Sum]) -> Vec<&'static str> {
    let mut rules = Vec::new();
    for entry in components.iter().filter_map(entry) {
        if rules.len() < MOST_RULES && !rules.contains(&entry.rules) {
            rules.push(entry.rules);
        }
    }
    rules.push(LAST_MOVE_WINS);
    rules
}

/// `trail` holds the moves that led to the game. A plain picture gives no answers away.
pub(super) fn scene(game: &Value, trail: &[Json], is_plain: bool) -> Json {
    let mut scene = json!({
        "is": "scene",
        "kind": "other",
        "sides": {"L": Player::Left.to_string(), "R": Player::Right.to_string()},
        "trail": trail,
        "rules": [],
        "palettes": [],
    });
    let has_picture = match game {
        Value::Game(sum) => {
            let components = sum.components();
            scene["kind"] = json!("sum");
            scene["rules"] = json!(rules(&components));
            components.iter().any(|part| entry(part).is_some())
        }
        Value::Board(board) => {
            scene["kind"] = json!("board");
            scene["sides"] = json!({"L": "x", "R": "o"});
            scene["mover"] = json!(Side::from(board.mover()));
            scene["rules"] = json!(board.summary().as_slice());
            true
        }
        _ => matches!(game, Value::Graph(_)),
    };
    if has_picture {
        match draw::board_to_click(game, is_plain) {
            Ok(figure) => {
                scene["svg"] = json!(figure.to_svg());
                scene["palettes"] = json!(palettes(game));
            }
            Err(error) => scene["undrawn"] = json!(error.to_string()),
        }
    }
    scene
}
