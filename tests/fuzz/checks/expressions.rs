//! The language.

use cgtk::boards::Board;
use cgtk::misere::MisereValue;
use cgtk::rulesets::Graph;
use cgtk::{Calculator, Game, Notation, Player, Result, Sum, Surreal, Value};

use super::{parsed, read_back, within};

const NOTATIONS: [Notation; 4] =
    [Notation::Ascii, Notation::Unicode, Notation::Latex, Notation::Plain];

/// Lines for one calculator. Each result reads back from every notation.
pub fn expression(data: &[u8]) -> Result<()> {
    within(100_000, || {
        let mut calculator = Calculator::new();
        for line in String::from_utf8_lossy(data).split('\n') {
            check(&parsed(line, |line| calculator.eval(line))?)?;
        }
        Ok(())
    })
}

fn check(value: &Value) -> Result<()> {
    if let Value::Game(sum) = value {
        check_search(sum);
    }
    if let Value::List(items) = value {
        items.iter().take(3).try_for_each(check)?;
    }
    for notation in NOTATIONS {
        let text = value.to_text(notation);
        match value {
            Value::Game(sum) => {
                assert_eq!(read_back::<Game>(&text), sum.value(), "{text}");
                let written = sum.to_text(notation);
                assert_eq!(read_back::<Game>(&written), sum.value(), "{written}");
            }
            Value::Surreal(number) => assert_eq!(read_back::<Surreal>(&text), *number),
            Value::Misere(misere) => assert!(MisereValue::of(&read_back(&text))? == *misere),
            Value::Graph(_) => assert_eq!(read_back::<Graph>(&text).to_string(), text),
            Value::Board(_) => assert_eq!(read_back::<Board>(&text).to_string(), text),
            Value::List(items) => match Calculator::new().eval(&text) {
                Ok(Value::List(again)) => assert_eq!(again.len(), items.len(), "{text}"),
                other => panic!("`{text}` reads back as {other:?}"),
            },
            _ => {}
        }
    }
    Ok(())
}

/// The search, which comes first so that it cannot use the value, agrees with the value.
fn check_search(sum: &Sum) {
    let outcome = sum.outcome();
    assert_eq!(outcome, sum.value().outcome(), "{sum}");
    for player in Player::BOTH {
        let wins = sum.winning_moves(player);
        assert_eq!(!wins.is_empty(), outcome.wins_first(player), "{sum}");
    }
}
