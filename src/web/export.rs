//! Pictures and whole texts, to show, save or copy.

use serde::Deserialize;
use serde_json::json;

use super::analysis::value_text;
use super::jobs::Job;
use super::stage::Stage;
use crate::draw::{self, Figure, TreeOptions};
use crate::{Notation, Result, Sum, Value};

#[derive(Deserialize)]
pub(super) struct Export {
    stage: Stage,
    #[serde(flatten)]
    item: Item,
}

#[derive(Deserialize)]
#[serde(tag = "item", rename_all = "camelCase")]
enum Item {
    /// An expression for the position.
    Position,
    Value {
        notation: String,
    },
    Figure {
        figure: Kind,
        format: Format,
    },
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Kind {
    Board,
    Thermograph,
    Order,
    Tree { as_written: bool, dag: bool, depth: Option<usize> },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Format {
    Svg,
    Png,
    Tikz,
}

/// The items of a list, or the one game.
fn games(game: &Value) -> Result<Vec<Sum>> {
    game.items().iter().map(Value::to_sum).collect()
}

fn figure(game: &Value, kind: &Kind) -> Result<Figure> {
    match *kind {
        Kind::Board => draw::board(game),
        Kind::Thermograph => draw::thermograph(games(game)?),
        Kind::Order => draw::order(games(game)?),
        Kind::Tree { as_written, dag, depth } => {
            let sum = if as_written { game.to_sum()? } else { game.to_game()?.into() };
            let options = depth.into_iter().fold(TreeOptions::new(), TreeOptions::depth);
            draw::tree(&sum, &if dag { options.dag() } else { options })
        }
    }
}

fn text(game: &Value, item: &Item) -> Result<String> {
    Ok(match (item, game) {
        (Item::Position, Value::Game(sum)) => sum.to_text(Notation::Ascii),
        (Item::Position, _) => game.to_quick_text(Notation::Ascii),
        (Item::Value { notation }, _) => value_text(game, notation.parse()?),
        (Item::Figure { figure: kind, format }, _) => {
            let figure = figure(game, kind)?;
            match format {
                Format::Svg => figure.to_svg(),
                Format::Tikz => figure.to_tikz(),
                // A character for each byte, since the reply is JSON.
                Format::Png => figure.to_png()?.into_iter().map(char::from).collect(),
            }
        }
    })
}

pub(super) fn export(job: &Job, request: Export) -> Result<()> {
    let text = job.run(|| text(&request.stage.game(job)?, &request.item))?;
    job.send(json!({"is": "text", "text": text}));
    Ok(())
}
