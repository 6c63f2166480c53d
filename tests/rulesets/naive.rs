//! Values straight from a function that lists moves, and the checks that all rulesets share.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroUsize;

use cgtk::{Budget, Calculator, Game, Outcome, Player, Sum};
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// No splitting, no symmetry and no theorems.
pub(crate) fn value<P: Clone + Eq + Hash>(start: &P, moves: impl Fn(&P, Player) -> Vec<P>) -> Game {
    fn solve<P: Clone + Eq + Hash>(
        position: &P,
        moves: &dyn Fn(&P, Player) -> Vec<P>,
        known: &mut HashMap<P, Game>,
    ) -> Game {
        if let Some(value) = known.get(position) {
            return value.clone();
        }
        let [left, right] = Player::BOTH.map(|player| {
            moves(position, player)
                .iter()
                .map(|option| solve(option, moves, known))
                .collect::<Vec<_>>()
        });
        let value = Game::new(left, right);
        known.insert(position.clone(), value.clone());
        value
    }
    solve(start, &moves, &mut HashMap::new())
}

/// Checks misère play, which trusts a ruleset's splitting and symmetry to keep every move.
pub(crate) fn check_misere<P: Clone + Eq + Hash>(
    text: &str,
    start: &P,
    moves: impl Fn(&P, Player) -> Vec<P>,
) {
    fn wins<P: Clone + Eq + Hash>(
        state: (P, Player),
        moves: &dyn Fn(&P, Player) -> Vec<P>,
        known: &mut HashMap<(P, Player), bool>,
    ) -> bool {
        if let Some(&wins) = known.get(&state) {
            return wins;
        }
        let options = moves(&state.0, state.1);
        let result = options.is_empty()
            || options.into_iter().any(|option| !wins((option, !state.1), moves, known));
        known.insert(state, result);
        result
    }
    let expected = Outcome::from_wins_first(|player| {
        wins((start.clone(), player), &moves, &mut HashMap::new())
    });
    let answer = Calculator::new().eval(&format!("misere_outcome({text})")).unwrap();
    assert_eq!(answer.to_string(), expected.letter(), "{text}");
}

pub(crate) fn with_threads<T>(threads: usize, f: impl FnOnce() -> T) -> T {
    Budget::new().threads(NonZeroUsize::new(threads).unwrap()).run(f).unwrap()
}

pub(crate) fn read(text: &str) -> Sum {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Checks the value, the search beside other games, and that moves print as what they are.
pub(crate) fn check(text: &str, expected: &Game) {
    for threads in [1, 3] {
        with_threads(threads, || {
            assert_eq!(&read(text).value(), expected, "{text}");
            for rest in ["0", "*", "1", "-2", "1/2", "v", "{1|-2}"] {
                let rest: Game = rest.parse().unwrap();
                let sum = read(text) + Sum::from(rest.clone());
                assert_eq!(sum.outcome(), (expected + &rest).outcome(), "{text} + {rest}");
            }
            // The stops are where a bound that is off by one shows.
            for stop in Player::BOTH.map(|player| Game::from(expected.stop(player))) {
                let sum = Sum::from(stop.clone()) - read(text);
                assert_eq!(sum.outcome(), (&stop - expected).outcome(), "{stop} - {text}");
            }
        });
    }
    let [left, right] = Player::BOTH.map(|player| {
        read(text)
            .moves(player)
            .iter()
            .map(|option| read(&option.to_string()).value())
            .collect::<Vec<_>>()
    });
    assert_eq!(&Game::new(left, right), expected, "the printed options of {text}");
}
