//! The built-in rulesets.

pub mod word;
