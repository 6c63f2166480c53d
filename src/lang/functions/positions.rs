//! Functions that make positions.

use super::{Function, function};
use crate::rulesets::word::Word;
use crate::solve::Sum;

pub(super) fn rulesets() -> Vec<Function> {
    vec![function("word(letters)", "Left and Right.", ["word(\"LLRL\")", "{1|1/2}"], |a| {
        Ok(Sum::from(a.get(0, |text| text.to_str()?.parse::<Word>())?.position()))
    })]
}
