//! `cgt info`.

use serde_json::json;

use crate::cli::failure::Status;
use crate::cli::input::Input;
use crate::cli::session::Session;
use crate::draw::thermograph_lines;
use crate::lang::functions;
use crate::{Calculator, Dyadic, Game, Notation, Result, Value};

/// The functions on the card. One that does not apply is left out, or null in JSON.
const FIELDS: [(&str, &str); 8] = [
    ("birthday", "birthday"),
    ("left_stop", "left stop"),
    ("right_stop", "right stop"),
    ("mean", "mean"),
    ("temperature", "temperature"),
    ("atomic_weight", "atomic weight"),
    ("rcf", "reduced form"),
    ("sign_expansion", "signs"),
];
const CLASSES: [&str; 7] =
    ["integer", "number", "nimber", "switch", "all_small", "infinitesimal", "numberish"];
/// Longer sign expansions would drown the card.
const MOST_SIGNS: usize = 200;

fn field(name: &str, value: &Value, notation: Notation) -> Option<String> {
    let text = functions::find(name)?.apply(value).ok()?.to_text(notation);
    (name != "sign_expansion" || (1..=MOST_SIGNS).contains(&text.len())).then_some(text)
}

fn card(value: &Value, notation: Notation) -> Result<serde_json::Value> {
    if !matches!(value, Value::Surreal(_)) {
        value.to_game()?;
    }
    let mut card = json!({"value": value.to_text(notation), "outcome": value.outcome()?.letter()});
    for (name, _) in FIELDS {
        card[name] = json!(field(name, value, notation));
    }
    let applies = |class: &&str| {
        field(&format!("is_{class}"), value, notation).is_some_and(|answer| answer == "true")
    };
    card["classes"] = CLASSES.into_iter().filter(applies).collect();
    Ok(card)
}

fn thermograph(value: &Value, notation: Notation) -> Vec<String> {
    let write = |number: &Dyadic| Game::from(number.clone()).to_text(notation);
    let lines = |game: Game| thermograph_lines(&game.thermograph(), write);
    value.to_game().map(lines).unwrap_or_default()
}

pub(super) fn answer(session: &Session, calculator: &mut Calculator, input: &Input) -> Status {
    let describe = |value: &Value| {
        let card = card(value, session.notation())?;
        let lines =
            if session.json() { Vec::new() } else { thermograph(value, session.notation()) };
        Ok((card, value.outcome()?, lines))
    };
    let (mut card, outcome, thermograph) = session.compute(|| input.eval(calculator, describe))?;
    if session.json() {
        card.as_object_mut().map(|card| card.shift_insert(0, "input".into(), json!(input.text)));
        return session.print_json(&card);
    }
    session.print(crate::lang::brief(input.text.trim()))?;
    card["outcome"] = format!("{outcome}: {}", outcome.description()).into();
    let classes: Vec<&str> = card["classes"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|class| class.as_str())
        .collect();
    card["classes"] = json!((!classes.is_empty()).then(|| classes.join(", ").replace('_', "-")));
    for (key, label) in [("value", "value"), ("outcome", "outcome")]
        .into_iter()
        .chain(FIELDS)
        .chain([("classes", "kind")])
    {
        card[key].as_str().map(|text| session.print_field(label, text.into())).transpose()?;
    }
    for (index, line) in thermograph.into_iter().enumerate() {
        session.print_field(if index == 0 { "thermograph" } else { "" }, line)?;
    }
    Ok(())
}
