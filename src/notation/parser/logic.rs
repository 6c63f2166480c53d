//! `and`, `or` and `not`, which bind more loosely than relations.

use super::Parser;
use crate::error::Result;
use crate::notation::syntax::{Expr, ExprId};
use crate::notation::token::Kind;

impl Parser<'_> {
    pub(super) fn at_word(&self, word: &str) -> bool {
        matches!(&self.ahead[0].kind, Kind::Name(name) if name == word)
    }

    pub(super) fn condition(&mut self) -> Result<ExprId> {
        self.joined("or", Expr::Any, |parser| parser.joined("and", Expr::All, Parser::negation))
    }

    /// Operands with `word` between them.
    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<ExprId>) -> Expr,
        operand: impl Fn(&mut Self) -> Result<ExprId>,
    ) -> Result<ExprId> {
        let (start, first) = (self.start(), operand(self)?);
        if !self.at_word(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.at_word(word) {
            self.take()?;
            operands.push(operand(self)?);
        }
        Ok(self.finish(start, join(operands)))
    }

    fn negation(&mut self) -> Result<ExprId> {
        if !self.at_word("not") {
            return self.relation();
        }
        let start = self.take()?.span.start;
        let operand = self.nested(Self::negation)?;
        Ok(self.finish(start, Expr::Not(operand)))
    }
}
