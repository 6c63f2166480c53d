//! Tests of pictures. They read back what is drawn, and hold it to results found in other ways.
#![cfg(feature = "cli")]

mod boards;
mod command;
mod graphs;
mod plots;
mod svg;
mod text;

use cgtk::{Calculator, Game, Value};

fn eval(text: &str) -> Value {
    Calculator::new().eval(text).unwrap()
}

fn games(text: &str) -> Vec<Game> {
    let Value::List(items) = eval(text) else { panic!("{text} is no list") };
    items.iter().map(|item| item.to_game().unwrap()).collect()
}

/// The game that a label names.
fn read(label: &str) -> Game {
    label.replace('−', "-").parse().unwrap()
}
