//! Counting the words of a length by outcome class.

use std::fmt;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{census, diagram, formula};
use crate::error::{Error, Result};
use crate::player::Outcome;

/// A way of counting words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Build the DAG of all words as forms, canonicalise each, and compare it with 0.
    Forms,
    /// Find the same canonical values by a tuned route, on all threads.
    Values,
    /// Count all words at once with decision diagrams built from the rules.
    Diagram,
    /// Evaluate the closed form.
    Formula,
}

impl Method {
    /// Every method, slowest first.
    pub const ALL: &[Method] = &[Method::Forms, Method::Values, Method::Diagram, Method::Formula];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["forms", "values", "diagram", "formula"][self as usize]
    }

    /// The longest words that the method accepts.
    pub fn longest(self) -> usize {
        [20, 30, 5000, 10_000_000][self as usize]
    }

    /// Refuses lengths that the method cannot count.
    pub(crate) fn check(self, lengths: &RangeInclusive<usize>) -> Result<()> {
        let (first, last) = (*lengths.start(), *lengths.end());
        if first == 0 {
            return Err(Error::input("a word has at least one letter, so lengths start at 1"));
        }
        if first > last {
            return Err(Error::input(format!("the range {first}..{last} is empty")));
        }
        if last > self.longest() {
            let error = Error::input(format!(
                "the {self} method goes up to length {}, not {last}",
                self.longest()
            ));
            return Err(match Method::ALL.iter().find(|other| last <= other.longest()) {
                Some(other) => error.with_hint(format!("the {other} method reaches that far")),
                None => error,
            });
        }
        Ok(())
    }

    /// Whether the method takes well under a second for `length`. The formula is always the
    /// quickest there is.
    pub fn is_quick_for(self, length: usize) -> bool {
        length <= [14, 20, 1000, usize::MAX][self as usize]
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The words of one length, by outcome class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    length: usize,
    /// In the order of [`Outcome::ALL`].
    classes: [BigUint; 4],
    distinct_values: Option<usize>,
}

impl Count {
    pub(super) fn new(
        length: usize,
        classes: [BigUint; 4],
        distinct_values: Option<usize>,
    ) -> Count {
        Count { length, classes, distinct_values }
    }

    /// The length of the words.
    pub fn length(&self) -> usize {
        self.length
    }

    /// How many words have this outcome. That of [`Outcome::Next`] is F(n).
    pub fn class(&self, outcome: Outcome) -> &BigUint {
        &self.classes[outcome as usize]
    }

    /// How many different values the words have, if the method found values.
    pub fn distinct_values(&self) -> Option<usize> {
        self.distinct_values
    }

    /// Whether two counts say the same wherever both say something.
    pub fn agrees_with(&self, other: &Count) -> bool {
        let values = self.distinct_values.zip(other.distinct_values);
        self.length == other.length
            && self.classes == other.classes
            && values.is_none_or(|(a, b)| a == b)
    }
}

/// Counts the words of each length in `lengths`.
///
/// ```
/// use cgtk::Outcome;
/// use cgtk::rulesets::word::{Method, count};
///
/// let counts = count(8..=8, Method::Values)?;
/// assert_eq!(counts[0].class(Outcome::Next), &181u32.into());
/// # Ok::<(), cgtk::Error>(())
/// ```
///
/// # Errors
///
/// If the range is empty, starts at 0, or ends past [`Method::longest`].
pub fn count(lengths: RangeInclusive<usize>, method: Method) -> Result<Vec<Count>> {
    method.check(&lengths)?;
    Ok(match method {
        Method::Forms => census::by_forms(lengths),
        Method::Values => census::by_values(lengths),
        Method::Diagram => diagram::by_diagram(lengths),
        Method::Formula => lengths.map(formula::by_formula).collect(),
    })
}
