//! Misère play.

use std::collections::HashSet;

use cgtk::misere::{self, MisereValue};
use cgtk::rulesets::word::Word;
use cgtk::{Calculator, Outcome, Player, Position, Sum, Value};
use proptest::prelude::*;

use crate::naive::{Games, impartial_trees, trees};
use crate::positions::positions;
use crate::{check, seeded, sum};

/// Checks the outcome and the winning moves of `game`, which is the sum of `parts`.
fn check_play(games: &mut Games, game: &Sum, parts: &[usize]) {
    assert_eq!(misere::outcome(game).unwrap(), games.misere_outcome(parts), "{game}");
    for player in Player::BOTH {
        let can_win =
            games.moves(parts, player).iter().any(|next| !games.wins_misere(next, !player));
        let moves = misere::winning_moves(game, player).unwrap();
        assert_eq!(!moves.is_empty(), can_win, "{game}");
        assert!(moves.iter().all(|next| !misere::outcome(next).unwrap().wins_first(!player)));
    }
}

/// The misère nim value: the size of the one Nim heap beside which the second player wins.
fn misere_nim_value(games: &mut Games, parts: &[usize]) -> u64 {
    let mut loses_beside = |size| {
        let heap = games.nim_heap(size);
        !games.wins_misere(&[parts, &[heap]].concat(), Player::Left)
    };
    (0..).find(|&size| loses_beside(size)).unwrap() as u64
}

fn grid_positions() -> impl Strategy<Value = Position> {
    use cgtk::rulesets::{clobber, cram, domineering};
    prop_oneof![
        "[.#.]{4}\\|[.#.]{4}\\|[.#.]{4}".prop_map(|board| cram(&board).unwrap()),
        "[.#.]{3}\\|[.#.]{3}\\|[.#.]{3}".prop_map(|board| domineering(&board).unwrap()),
        "[xo.]{3}\\|[xo.]{3}".prop_map(|board| clobber(&board).unwrap()),
        "[LR]{1,5}".prop_map(|word| word.parse::<Word>().unwrap().position()),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn partizan_sums_are_won_as_the_rules_say(a in trees(), b in trees(), c in impartial_trees()) {
        let games = &mut Games::default();
        let negated = games.tree(&b);
        let parts = [games.tree(&a), games.negative(negated), games.tree(&c)];
        check_play(games, &sum(&format!("{} - {} + {}", a.text(), b.text(), c.text())), &parts);
    }

    #[test]
    fn a_genus_lists_misere_nim_values(a in impartial_trees(), b in positions()) {
        let games = &mut Games::default();
        let mut parts = vec![games.tree(&a), games.position(&b)];
        let game = sum(&a.text()) + Sum::from(b);
        let genus = misere::genus(&game).unwrap();
        prop_assert_eq!(game.value(), cgtk::Game::nimber(genus.nim_value()));
        prop_assume!(genus.nim_value() < 8);
        for twos in 0..4 {
            prop_assert_eq!(genus.misere_value(twos), misere_nim_value(games, &parts));
            parts.push(games.nim_heap(2));
        }
    }

    #[test]
    fn a_canonical_form_can_replace_its_game(a in impartial_trees(), b in impartial_trees(), beside in impartial_trees()) {
        let games = &mut Games::default();
        let parts = [games.tree(&a), games.tree(&b), games.tree(&beside)];
        let [a, b, beside] = [a, b, beside].map(|tree| sum(&tree.text()));
        let [x, y, z] = [&a, &b, &beside].map(|game| MisereValue::of(game).unwrap());
        let both = &x + &y;
        prop_assert_eq!(&both, &MisereValue::of(&(&b + &a)).unwrap());
        prop_assert_eq!((&both + &z).outcome(), games.misere_outcome(&parts));
        prop_assert_eq!(misere::genus(&both.to_sum()).unwrap(), misere::genus(&(&a + &b)).unwrap());
        prop_assert_eq!(both.is_tame(), misere::is_tame(&(a + b)).unwrap());
        prop_assert_eq!(&MisereValue::new(both.options()), &both);
        prop_assert_eq!(MisereValue::of(&sum(&both.to_string())).unwrap(), both);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn positions_are_won_as_the_rules_say(a in prop_oneof![positions(), grid_positions()], b in prop_oneof![positions(), grid_positions()]) {
        let games = &mut Games::default();
        let negated = games.position(&b);
        let parts = [games.position(&a), games.negative(negated)];
        check_play(games, &(Sum::from(a) - Sum::from(b)), &parts);
    }
}

#[test]
fn the_games_born_by_days_0_to_4_are_counted() {
    let counts = [0, 1, 2, 3, 4].map(|day| MisereValue::born_by(day).unwrap().len());
    assert_eq!(counts, [1, 2, 3, 5, 22]);
}

#[test]
fn distinct_canonical_forms_are_told_apart_by_some_sum() {
    let [games, tests] = [3, 4].map(|day| MisereValue::born_by(day).unwrap());
    let outcomes = |game: &MisereValue| {
        let beside = |test: &MisereValue| misere::outcome(&(game.to_sum() + test.to_sum()));
        Vec::from_iter(tests.iter().map(|test| beside(test).unwrap()))
    };
    assert_eq!(HashSet::<Vec<Outcome>>::from_iter(games.iter().map(outcomes)).len(), games.len());
}

#[test]
fn a_long_form_names_its_parts_and_reads_back() {
    let Value::Misere(value) = Calculator::new().eval("misere_value(kayles(16))").unwrap() else {
        panic!()
    };
    let text = value.to_string();
    assert!(text.starts_with("let g0 = impartial(["), "{text}");
    assert_eq!(MisereValue::of(&sum(&text)).unwrap(), value);
}

#[test]
fn forms_are_not_reduced_by_normal_play() {
    let computed = "error: this holds a value that was computed by the rules of normal play";
    check(&[
        ("misere_outcome(*2 + *2)", "P"),
        ("misere_outcome(0)", "N"),
        ("let g = *2 + *2 in [value(g), misere_outcome(g)]", "[0, P]"),
        ("misere_outcome(value(*2 + *2))", computed),
        ("genus({value(*)|*})", computed),
        ("bidding_winner(-value(*), 1, 1, Left)", computed),
        ("misere_outcome(form(value(*2 + *2)))", "N"),
        ("misere_outcome(^<2>) == misere_outcome({0|v*})", "true"),
        // Two stars are 0 only beside impartial games.
        ("[misere_outcome(-1), misere_outcome(-1 + * + *)]", "[L, P]"),
        ("misere_value(*2) + *2 == 0", "false"),
        ("misere_value(*) + * == 0", "true"),
        ("genus(1)", "error: this game is not impartial"),
        ("is_tame(domineering(8, 8))", "error: this game is not impartial"),
    ]);
}

#[test]
fn huge_and_deep_games_are_answered() {
    check(&[
        ("misere_outcome(nim([1e18, 1e18]))", "P"),
        ("genus(*1000000000000 + *)", "1000000000001^(1000000000001,1000000000003)"),
        ("misere_birthday(nim(1e18))", "1000000000000000000"),
        ("misere_outcome(subtraction([1, 2], 30001))", "P"),
        ("misere_outcome(20000 - 20001)", "L"),
        ("misere_outcome(nim(1e30))", "error: in misère play a Nim heap is below 2^63"),
    ]);
    let moves = misere::winning_moves(&sum("nim([1e18, 1])"), Player::Left).unwrap();
    assert_eq!(Vec::from_iter(moves.iter().map(Sum::to_string)), ["nim([0, 1])"]);
}
