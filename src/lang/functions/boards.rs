//! Functions on board games that may end in a draw.

use super::Function;

pub(super) fn functions() -> Vec<Function> {
    Vec::new()
}
