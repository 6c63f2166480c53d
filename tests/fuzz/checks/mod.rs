//! What must hold for any input to each of our parsers.
//!
//! A check panics at a fault. It gives an error if the input was refused, or took more work than
//! a fuzzer can afford, and both are proper ends.

mod boards;
mod expressions;
mod heaps;
mod positions;

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

pub use boards::{board, strategy};
use cgtk::{Budget, Error, Result};
pub use expressions::expression;
pub use heaps::{checkpoint, heap_code};
pub use positions::{graph, position};

/// There is no limit on time, so work that no budget counts shows as a timeout of the fuzzer.
fn within(steps: u64, check: impl FnOnce() -> Result<()>) -> Result<()> {
    Budget::new().work_limit(steps).memory_limit(1 << 30).threads(NonZeroUsize::MIN).run(check)?
}

/// Gives `text` to a parser, whose error must have a message and point at whole characters.
fn parsed<T>(text: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(text).inspect_err(|error| {
        assert!(!error.to_string().is_empty());
        let span = error.span().unwrap_or_default();
        assert!(text.get(span.clone()).is_some(), "{error}: {span:?} is no part of {text:?}");
    })
}

/// Reads text that we printed.
#[track_caller]
fn read_back<T: FromStr<Err = Error>>(printed: impl Display) -> T {
    match printed.to_string().parse() {
        Ok(item) => item,
        Err(error) => panic!("`{printed}` does not read back: {error}"),
    }
}

/// The first line, and the rest.
fn head(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}
