//! Changing a board, which gives a new expression.

use serde::Deserialize;
use serde_json::json;

use super::jobs::Job;
use super::scene::entry;
use super::stage::Stage;
use crate::rulesets::registry::Palette;
use crate::{Error, Notation, Result, Sum};

/// The symbol of an empty cell, in the rulesets that have one.
const BLANK: char = '.';

#[derive(Deserialize)]
pub(super) struct Edit {
    stage: Stage,
    part: usize,
    change: Change,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Change {
    /// Gives a cell the next symbol that the rules allow there.
    Cycle(usize),
    Put(usize, char),
    AddRow,
    RemoveRow,
    AddColumn,
    RemoveColumn,
}

type Rows = Vec<Vec<char>>;

/// The boards that a change may mean, in order of preference.
fn changed(mut rows: Rows, change: Change, palette: &Palette) -> Result<Vec<Rows>> {
    let Palette { symbols, has_rows } = palette;
    let blank = if symbols.contains(&BLANK) { BLANK } else { symbols[0] };
    let width = rows.first().map_or(0, Vec::len);
    let with = |cell: usize, symbol: char| {
        let mut rows = rows.clone();
        rows[cell / width][cell % width] = symbol;
        rows
    };
    match change {
        Change::Cycle(cell) | Change::Put(cell, _) if cell >= rows.len() * width => {
            return Err(Error::input("the board has no such cell"));
        }
        Change::Cycle(cell) => {
            let now = symbols.iter().position(|&known| known == rows[cell / width][cell % width]);
            let next = symbols.iter().cycle().skip(now.map_or(0, |now| now + 1));
            return Ok(next.take(symbols.len() - 1).map(|&symbol| with(cell, symbol)).collect());
        }
        Change::Put(cell, symbol) if symbols.contains(&symbol) => {
            return Ok(vec![with(cell, symbol)]);
        }
        Change::Put(_, symbol) => {
            return Err(Error::input(format!("this game has no symbol {symbol:?}")));
        }
        Change::AddRow if !has_rows => return Err(Error::input("this game has only one row")),
        Change::AddRow | Change::AddColumn if width == 0 => rows = vec![vec![blank]],
        Change::AddRow => rows.push(vec![blank; width]),
        Change::AddColumn => rows.iter_mut().for_each(|row| row.push(blank)),
        Change::RemoveRow if rows.len() > 1 => drop(rows.pop()),
        Change::RemoveColumn if width > 1 => {
            rows.iter_mut().for_each(|row| row.truncate(width - 1))
        }
        Change::RemoveRow | Change::RemoveColumn => {
            return Err(Error::input("a board keeps at least one row and one column"));
        }
    }
    Ok(vec![rows])
}

/// A component after a change.
fn edited(component: &Sum, change: Change) -> Option<Result<Sum>> {
    let (position, is_negated) = component.as_position()?;
    let entry = entry(component)?;
    let palette = entry.palette()?;
    let mut rows: Rows =
        position.picture()?.rows()?.iter().map(|row| row.chars().collect()).collect();
    // The picture of a word keeps the places of the letters that are gone.
    let is_there = |symbol: &char| palette.symbols.contains(symbol);
    if !matches!(change, Change::Cycle(_) | Change::Put(..)) {
        rows.iter_mut().for_each(|row| row.retain(is_there));
    }
    let read = |rows: &Rows| {
        let rows = rows.iter().map(|row| row.iter().copied().filter(is_there).collect::<String>());
        let text = format!("{}(\"{}\")", entry.name(), rows.collect::<Vec<_>>().join("|"));
        let sum: Sum = text.parse().map_err(|error: Error| error.map_span(|_| None))?;
        Ok(if is_negated { -sum } else { sum })
    };
    match changed(rows, change, &palette) {
        Ok(boards) => boards.iter().map(read).reduce(Result::or),
        Err(error) => Some(Err(error)),
    }
}

pub(super) fn edit(job: &Job, request: Edit) -> Result<()> {
    job.run(|| {
        let sum = request.stage.game(job)?.to_sum()?;
        let component = (sum.components().get(request.part))
            .and_then(|component| edited(component, request.change))
            .ok_or_else(|| Error::input("this part of the game has no board to edit"))??;
        let text = sum.after(request.part, &component).to_text(Notation::Ascii);
        job.send(json!({"is": "text", "text": text}));
        Ok(())
    })
}
