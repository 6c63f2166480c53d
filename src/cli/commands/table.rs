//! `cgt table`.

use std::collections::HashSet;

use crate::cli::args::expression;
use crate::cli::failure::{Failure, Status, exit_code, is_interruption};
use crate::cli::input::Input;
use crate::cli::session::Session;
use crate::cli::tables::{Cell, Column, Format, Table};
use crate::lang::functions::{self, Function};
use crate::lang::names::check_assignable;
use crate::{Calculator, Error, ErrorKind, Notation, Result, StopReason, Value};

/// The variables of all rows are held at once, to size their columns.
const MOST_ROWS: usize = 10_000_000;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The expression, such as 'domineering(2, n)'
    #[arg(value_name = "EXPR", value_parser = expression)]
    expression: String,

    /// A variable and its values, such as n=1..12 or 'g=[*, ^]'; later ones may use earlier ones
    #[arg(value_name = "NAME=VALUES", required = true)]
    variables: Vec<String>,

    /// `value`, or any functions of one argument, such as outcome,temperature
    #[arg(long, value_delimiter = ',', default_value = "value")]
    columns: Vec<String>,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

struct Tabulator<'a> {
    session: &'a Session,
    expression: Input,
    /// `None` is the value itself, which need not be a game.
    functions: Vec<Option<&'static Function>>,
    notation: Notation,
    worst: u8,
}

/// The values of the variables in each row, the last one varying fastest.
fn assignments(session: &Session, variables: &[String]) -> Status<(Vec<String>, Vec<Vec<Value>>)> {
    let (mut names, mut rows) = (Vec::<String>::new(), vec![Vec::new()]);
    for variable in variables {
        let input = Input::argument(variable);
        let Some((name, _)) = variable.split_once('=').filter(|(_, rest)| !rest.starts_with('='))
        else {
            let error = Error::input("expected a variable and its values").at(0..variable.len());
            return Err(input.blame(error.with_hint("for example `n=1..12`")));
        };
        check_assignable(name.trim()).map_err(|error| {
            input.blame(error.at(0..name.len()).with_hint("choose another name"))
        })?;
        let extend = || {
            // Counting first spares the memory of a table that is going to be refused.
            let mut count = 0;
            for row in rows.iter().filter(|_| rows.len() > 1) {
                count += calculator(&names, row)?.eval(variable)?.items().len();
                if count > MOST_ROWS {
                    return Err(Error::input("a table has at most ten million rows"));
                }
            }
            let mut longer = Vec::new();
            for row in &rows {
                let value = calculator(&names, row)?.eval(variable)?;
                for item in value.items() {
                    crate::runtime::budget::poll(1);
                    longer.push(row.iter().chain([item]).cloned().collect());
                }
            }
            Ok(longer)
        };
        rows = session.compute(extend).map_err(|error| input.blame(error))?;
        names.push(name.trim().into());
    }
    Ok((names, rows))
}

fn calculator(names: &[String], values: &[Value]) -> Result<Calculator> {
    let mut calculator = Calculator::new().with_file_access();
    names.iter().zip(values).try_for_each(|(name, value)| calculator.set(name, value.clone()))?;
    Ok(calculator)
}

fn missing(error: &Error) -> Cell {
    let short = match error.kind() {
        ErrorKind::Stopped(StopReason::Time) => "time limit",
        ErrorKind::Stopped(StopReason::Memory) => "memory limit",
        ErrorKind::Stopped(_) => "stopped",
        ErrorKind::Failed => "undefined",
        ErrorKind::Input => "error",
    };
    Cell::Missing(short, error.to_string())
}

/// A cell for `value`, which `write` spells. Whatever holds words, such as a string or the name of a
/// position, is not mathematics.
fn cell(value: &Value, notation: Notation, write: fn(&Value, Notation) -> String) -> Cell {
    fn is_math(value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().all(is_math),
            _ => matches!(value, Value::Game(_) | Value::Surreal(_) | Value::Outcome(_)),
        }
    }
    if is_math(value) {
        Cell::Math(write(value, notation))
    } else {
        text_cell(value, notation, write)
    }
}

/// LaTeX commands would be escaped in text, so they give way to ASCII.
fn text_cell(value: &Value, notation: Notation, write: fn(&Value, Notation) -> String) -> Cell {
    Cell::Text(write(value, if notation == Notation::Latex { Notation::Ascii } else { notation }))
}

/// The value of a variable as it was given: a position is named, not solved.
fn label(value: &Value, notation: Notation) -> Cell {
    fn has_position(value: &Value) -> bool {
        matches!(value, Value::Game(sum) if sum.has_position())
            || value.to_list().is_ok_and(|items| items.iter().any(has_position))
    }
    let make = if has_position(value) { text_cell } else { cell };
    make(value, notation, Value::to_quick_text)
}

impl Tabulator<'_> {
    /// The computed cells of a row. Those finished before a limit stopped it are kept.
    fn row(&mut self, mut calculator: Calculator) -> Status<Vec<Cell>> {
        let mut results: Vec<Result<Cell>> = Vec::new();
        let outcome = self.session.compute(|| {
            self.expression.eval(&mut calculator, |value| {
                for function in &self.functions {
                    let result = function
                        .map_or_else(|| Ok(value.clone()), |function| function.apply(value));
                    results.push(result.map(|result| cell(&result, self.notation, Value::to_text)));
                }
                Ok(())
            })
        });
        if let Err(error) = outcome {
            if is_interruption(&error) {
                return Err(error.into());
            }
            results.resize_with(self.functions.len(), || Err(error.clone()));
        }
        // That something is undefined for one row is a result, not a failure.
        let errors = results.iter().filter_map(|result| result.as_ref().err());
        for error in errors.filter(|error| error.kind() != ErrorKind::Failed) {
            if exit_code(error) > self.worst {
                self.worst = exit_code(error);
                self.expression.blame(error.clone()).report();
            }
        }
        Ok(results
            .into_iter()
            .map(|result| result.unwrap_or_else(|error| missing(&error)))
            .collect())
    }
}

pub(super) fn run(session: &Session, args: &Args) -> Status {
    let expression = Input::argument(&args.expression);
    crate::notation::parse(&args.expression).map_err(|error| expression.blame(error))?;
    let column_function = |name: &String| match name.trim() {
        "value" => Ok(None),
        name if name.contains('(') => Err(Error::input("a column is the name of a function")
            .with_hint("put any other call in the expression, as in `cool(domineering(2, n), 1)`")),
        name => functions::get(name)
            .and_then(|function| function.check_arity(1).map(|()| Some(function))),
    };
    let functions = args.columns.iter().map(column_function).collect::<Result<_>>()?;
    let format = if session.json() { Format::Json } else { args.format };
    let notation = format.notation(session);
    let (names, rows) = assignments(session, &args.variables)?;
    // JSON keeps its own key `error`, and would lose one of two columns with the same name.
    let mut headings = HashSet::from(["error"]);
    if let Some(name) = names.iter().chain(&args.columns).find(|name| !headings.insert(name.trim()))
    {
        return Err(Error::input(format!("the name `{name}` is taken by another column")).into());
    }
    let labels = |row: &Vec<Value>| row.iter().map(|value| label(value, notation)).collect();
    let labels: Vec<Vec<Cell>> = session.compute(|| Ok(rows.iter().map(labels).collect()))?;

    let variable_columns = names.iter().enumerate().map(|(index, name)| Column {
        heading: name.clone(),
        width: labels.iter().map(|row| row[index].width()).max().unwrap_or(0),
        right_aligned: true,
    });
    let result_columns = args.columns.iter().map(|name| Column {
        heading: name.trim().into(),
        width: if name == "value" { 28 } else { 6 },
        right_aligned: false,
    });
    let mut table =
        Table::start(session, format, variable_columns.chain(result_columns).collect())?;
    let mut tabulator = Tabulator { session, expression, functions, notation, worst: 0 };
    let filled = rows.iter().zip(labels).try_for_each(|(row, mut cells)| {
        cells.extend(tabulator.row(calculator(&names, row)?)?);
        table.row(&cells)
    });
    table.finish()?;
    filled.and_then(|()| Failure::shown(tabulator.worst))
}
