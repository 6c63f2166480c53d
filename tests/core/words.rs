//! The word game: every route gives the same winners and the same counts.

use std::collections::{HashMap, HashSet};

use cgtk::Player::{Left, Right};
use cgtk::rulesets::word::{Method, Word, closed_form, count};
use cgtk::{ErrorKind, Outcome, Player};
use proptest::collection::vec;
use proptest::sample::select;

use crate::game;
use crate::random::check;

/// What `player` leaves by removing 1, 2, ... letters.
fn moves(letters: &[Player], player: Player) -> impl Iterator<Item = &[Player]> {
    (1..letters.len()).map(move |n| player.pick(&letters[n..], &letters[..letters.len() - n]))
}

/// Plain minimax on the rules as they are stated, with no games or values.
#[derive(Default)]
struct Minimax(HashMap<(Vec<Player>, Player), bool>);

impl Minimax {
    fn wins_first(&mut self, letters: &[Player], player: Player) -> bool {
        let key = (letters.to_vec(), player);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let wins = match letters {
            [last] => *last == player,
            _ => moves(letters, player).any(|rest| !self.wins_first(rest, !player)),
        };
        self.0.insert(key, wins);
        wins
    }
}

#[test]
fn forms_the_linear_rule_minimax_and_the_counts_agree_up_to_length_twelve() {
    let mut minimax = Minimax::default();
    for length in 1..=12 {
        let (mut classes, mut values) = (HashMap::<Outcome, u32>::new(), HashSet::new());
        for word in Word::all(length) {
            let outcome = Outcome::from_wins_first(|who| minimax.wins_first(word.letters(), who));
            let value = word.form().value();
            assert_eq!((word.outcome(), value.outcome()), (outcome, outcome), "{word}");
            for player in Player::BOTH {
                let winning = (1..).zip(moves(word.letters(), player));
                let winning = winning.filter(|(_, rest)| !minimax.wins_first(rest, !player));
                let listed = word.winning_moves(player).into_iter().flatten();
                assert!(listed.eq(winning.map(|(removed, _)| removed)), "{word} {player}");
            }
            *classes.entry(outcome).or_default() += 1;
            values.insert(value);
        }
        assert_eq!(classes.values().sum::<u32>(), 1 << length);
        for &method in Method::ALL {
            let counted = count(length..=length, method).unwrap().remove(0);
            for class in Outcome::ALL {
                let expected = classes.get(&class).copied().unwrap_or(0);
                assert_eq!(counted.class(class), &expected.into(), "{method} {length} {class}");
            }
            let finds_values = matches!(method, Method::Forms | Method::Values);
            assert_eq!(counted.distinct_values(), finds_values.then_some(values.len()));
        }
    }
}

/// A published solution gives it as R. But Left, moving first, removes RR and leaves L.
#[test]
fn rrl_is_a_first_player_win() {
    let word: Word = "RRL".parse().unwrap();
    assert_eq!((word.outcome(), word.value().outcome()), (Outcome::Next, Outcome::Next));
    assert_eq!(word.after(Left, 2).unwrap().to_string(), "L");
}

#[test]
fn the_known_counts_come_out() {
    assert_eq!([3, 8, 60].map(closed_form), [4u64, 181, 1033654680825334184].map(Into::into));
    let distinct = |length| count(length..=length, Method::Values).unwrap()[0].distinct_values();
    assert_eq!([14, 20].map(distinct), [Some(5118), Some(73_351)]);
}

#[test]
fn each_method_agrees_with_the_formula_on_a_range() {
    let reaches = [(Method::Forms, 3..=14), (Method::Values, 5..=17), (Method::Diagram, 1..=300)];
    for (method, lengths) in reaches.into_iter().chain([(Method::Diagram, 401..=402)]) {
        let counts = count(lengths.clone(), method).unwrap();
        let expected = count(lengths, Method::Formula).unwrap();
        assert_eq!(counts.len(), expected.len());
        for (counted, expected) in counts.iter().zip(&expected) {
            assert!(counted.agrees_with(expected), "{method}: {counted:?}");
        }
    }
}

#[test]
fn lengths_out_of_reach_are_refused() {
    for &method in Method::ALL {
        for length in [0, method.longest() + 1, usize::MAX] {
            assert_eq!(count(length..=length, method).unwrap_err().kind(), ErrorKind::Input);
        }
    }
}

#[test]
fn long_words_have_the_values_of_their_forms_and_mirror_images_the_negatives() {
    check(30, vec(select(vec![Left, Right]), 33..45), |letters| {
        let mirror = Word::new(letters.iter().rev().map(|&letter| !letter)).unwrap();
        let word = Word::new(letters).unwrap();
        assert_eq!(word.value(), word.form().value());
        assert_eq!(word.value().outcome(), word.outcome());
        assert_eq!(mirror.value(), -word.value());
    });
}

#[test]
fn a_word_as_a_position_has_the_same_form() {
    for word in (1..=6).flat_map(Word::all) {
        assert_eq!(cgtk::Sum::from(word.position()).form(), word.form(), "{word}");
        assert_eq!(game(&word.to_string()), word.value());
    }
}
