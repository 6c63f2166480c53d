//! Reading and printing games.
//!
//! Reading goes from text to tokens (`lexer`) to a syntax tree (`parser`), which the language
//! evaluates. Printing goes from a value or form to an `outline` of shapes, and from there to text
//! (`layout`) in the `symbols` of a notation.

mod layout;
mod lexer;
mod numbers;
mod numerals;
mod outline;
mod parser;
mod symbols;
pub(crate) mod syntax;
mod token;

use std::fmt;
use std::str::FromStr;

use outline::Outline;
pub(crate) use parser::{is_unfinished, parse};

use crate::error::Error;
use crate::form::Form;
use crate::game::Game;
use crate::number::Surreal;

/// A way of writing games. Text in any of them reads back to the same value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// As in books: `{↑∗|⧾2}`, `±1`.
    Unicode,
    /// As CGSuite prints: `{^*|Tiny(2)}`, `+-1`. `Display` uses this.
    #[default]
    Ascii,
    /// For math mode: `\{1 \mid \frac{1}{2}\}`.
    Latex,
    /// For other programs: all braces, single bars, and leaves that are a number plus a nimber.
    Plain,
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Notation, Error> {
        match name.to_ascii_lowercase().as_str() {
            "unicode" => Ok(Notation::Unicode),
            "ascii" => Ok(Notation::Ascii),
            "latex" => Ok(Notation::Latex),
            "plain" => Ok(Notation::Plain),
            _ => Err(Error::input("the notations are unicode, ascii, latex and plain")),
        }
    }
}

impl Game {
    /// The canonical form as text. Past 100 kB its shared parts are named, as in
    /// `let a = {1|0}, b = {a|-1} in {b|a}`, so that the text follows the DAG and not the tree.
    pub fn to_text(&self, notation: Notation) -> String {
        layout::write(&self.inspect(|engine, id| Outline::of_value(engine, id, notation)), notation)
    }
}

impl Form {
    /// The form as text, with shared parts named past 100 kB.
    pub fn to_text(&self, notation: Notation) -> String {
        layout::write(&Outline::of_form(self, notation), notation)
    }
}

macro_rules! display_as_text {
    ($($type:ty),+) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.to_text(Notation::default()))
            }
        }
    )+};
}
pub(crate) use display_as_text;
display_as_text!(Game, Form, Surreal);

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
