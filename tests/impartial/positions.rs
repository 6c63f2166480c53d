//! The impartial rulesets as positions.

use std::collections::HashMap;

use cgtk::draw::Look;
use cgtk::impartial::{HeapGame, bitten_chomp, chomp, nim, poset, wythoff};
use cgtk::{Game, Outcome, Picture, Player, Position, Sum};
use proptest::prelude::*;

use crate::{check, naive, seeded, sum};

fn relations() -> impl Strategy<Value = Vec<(usize, usize)>> {
    let ordered = |(a, b): (usize, usize)| (a != b).then(|| (a.min(b), a.max(b)));
    prop::collection::vec((0..8usize, 0..8usize).prop_filter_map("a loop", ordered), 0..10)
}

fn poset_of(relations: &[(usize, usize)]) -> Position {
    let relations = relations.iter().map(|(low, high)| format!("{low} < {high}, "));
    poset(&(String::from_iter(relations) + "0; 1; 2; 3; 4; 5; 6; 7")).unwrap()
}

/// Small positions of every ruleset here.
pub(crate) fn positions() -> impl Strategy<Value = Position> {
    let heaps = || prop::collection::vec(0..8u8, 0..3);
    let bar = prop::collection::vec(1..5usize, 1..5).prop_map(|mut rows| {
        rows.sort_unstable_by(|a, b| b.cmp(a));
        bitten_chomp(&rows).unwrap()
    });
    prop_oneof![
        ("[004]\\.[0-9A-F]{1,3}|grundy|kayles|\\[1,[2-5]\\]", heaps())
            .prop_map(|(code, heaps)| code.parse::<HeapGame>().unwrap().heaps(heaps).unwrap()),
        heaps().prop_map(nim),
        (0..7u8, 0..7u8).prop_map(|(a, b)| wythoff(a, b)),
        relations().prop_map(|relations| poset_of(&relations)),
        bar,
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn values_are_the_mex_of_the_moves(position in positions()) {
        let value = naive::nim_value(&position, &mut HashMap::new());
        prop_assert_eq!(position.outcome() == Outcome::Previous, value == 0);
        prop_assert_eq!(position.value(), Game::nimber(value));
    }

    #[test]
    fn options_print_as_expressions_that_read_back(position in positions()) {
        for option in position.moves(Player::Left) {
            let read = sum(&option.to_string());
            prop_assert_eq!((read.to_string(), read.value()), (option.to_string(), option.value()));
        }
    }

    #[test]
    fn winning_moves_are_the_moves_to_zero(a in positions(), b in positions()) {
        let known = &mut HashMap::new();
        let mut count = 0;
        for (moved, other) in [(&a, &b), (&b, &a)] {
            let target = naive::nim_value(other, known);
            count += moved.moves(Player::Left).iter().filter(|option| naive::nim_value(option, known) == target).count();
        }
        let moves = (Sum::from(a) + Sum::from(b)).winning_moves(Player::Right);
        prop_assert_eq!(moves.len(), count);
        prop_assert!(moves.iter().all(|option| option.value() == Game::zero()));
    }

    #[test]
    fn a_poset_move_removes_all_above(relations in relations()) {
        let mut above: Vec<usize> = (0..8).map(|element| 1 << element).collect();
        for _ in 0..8 {
            relations.iter().for_each(|&(low, high)| above[low] |= above[high]);
        }
        let mut values: Vec<usize> = Vec::new();
        for set in 0..256 {
            let held = (0..8).filter(|element| set >> element & 1 == 1);
            values.push(naive::mex(held.map(|element| values[set & !above[element]])));
        }
        prop_assert_eq!(poset_of(&relations).value(), Game::nimber(values[255]));
    }

    #[test]
    fn a_huge_heap_beats_each_value_below_its_own(
        code in "kayles|0\\.07|0\\.45|4\\.7|\\[2,5,7\\]", offset in 0..1000u32, power in 5..40u32,
    ) {
        let heap = sum(&format!("heap(\"{code}\", pow(10, {power}) + {offset})"));
        let value = u32::try_from(heap.value().to_nimber().unwrap().heap()).unwrap();
        let options = Vec::from_iter(heap.moves(Player::Left).iter().map(Sum::value));
        prop_assert!((0..value).all(|lower| options.contains(&Game::nimber(lower))));
        prop_assert!(!options.contains(&heap.value()));
    }

    #[test]
    fn huge_wythoff_positions_have_winning_moves(a in any::<u64>(), b in any::<u64>()) {
        let moves = Sum::from(wythoff(a, b)).winning_moves(Player::Left);
        prop_assert!(!moves.is_empty());
        prop_assert!(moves.iter().all(|option| option.moves(Player::Left).iter().all(|reply| reply.wins_first(Player::Left))));
    }
}

#[test]
fn wythoff_tables_of_any_shape_follow_the_recurrence() {
    for (small, large) in [(70, 70), (3, 400), (0, 130)] {
        let mut table = vec![vec![0; large + 1]; small + 1];
        for (a, b) in (0..=small).flat_map(|a| (0..=large).map(move |b| (a, b))) {
            let diagonal = (1..=a.min(b)).map(|k| table[a - k][b - k]);
            table[a][b] = naive::mex(
                (0..a).map(|a| table[a][b]).chain(table[a][..b].iter().copied()).chain(diagonal),
            );
            assert_eq!(wythoff(a, b).outcome() == Outcome::Previous, table[a][b] == 0);
        }
        assert_eq!(wythoff(large, small).value(), Game::nimber(table[small][large]));
    }
}

#[test]
fn chomp_is_the_poset_of_a_grid_without_its_corner() {
    let cells = (0..3).flat_map(|row| (0..5).map(move |column| (row, column))).skip(1);
    let steps = cells
        .flat_map(|(r, c)| [(r, c, r + 1, c), (r, c, r, c + 1)])
        .filter(|step| step.2 < 3 && step.3 < 5);
    let relations = String::from_iter(steps.map(|(r, c, s, d)| format!("x{r}{c}<x{s}{d},")));
    assert_eq!(chomp(3, 5).unwrap().value(), poset(&relations).unwrap().value());
    let picture = Picture::Styled(vec!["xoo".into(), "o..".into()], Look::Chocolate);
    assert_eq!(bitten_chomp(&[3, 1]).unwrap().picture(), Some(picture));
}

#[test]
fn huge_heaps_are_answered() {
    check(&[
        ("nim_value(kayles(1e18))", "1"),
        ("nim_value(kayles(12 * pow(10, 40) + 4))", "1"),
        ("nim_value(nim([1e30, 1e30 + 5]))", "5"),
        ("outcome(nim(1e18) + ^)", "L"),
        ("outcome(chomp(1000, 1000))", "N"),
        ("chomp(1, 1)", "0"),
    ]);
    let moves = sum("nim([1e18, 3]) + nim(1e17)").winning_moves(Player::Left);
    assert_eq!(
        Vec::from_iter(moves.iter().map(Sum::to_string)),
        ["nim([100000000000000003, 3]) + nim(100000000000000000)"]
    );
}

#[test]
fn bad_posets_and_bars_are_named() {
    check(&[
        ("poset(\"a<b, b<c, c<a\")", "error: this is not a partial order"),
        (
            "poset(\"a<a\")",
            "error: this is not a partial order: the relations put `a` below itself",
        ),
        ("poset(\"a<\")", "error: expected the name of an element"),
        ("poset(\"a-b\")", "error: expected the name of an element"),
        ("chomp(0, 3)", "error: a bar of Chomp has 1 to 1000 rows"),
        ("chomp(1e18, 1e18)", "error: a bar of Chomp has 1 to 1000 rows"),
        ("chomp([2, 3])", "error: row 2 is longer than the row above it"),
    ]);
}
