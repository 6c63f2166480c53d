//! The value solver and the outcome solver against each other, on positions large enough for
//! threads, bounds and limits to come into play.

use cgtk::{Budget, ErrorKind, Player, StopReason, Sum};
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{check, config, read, with_threads};

fn board(
    name: &'static str,
    symbols: &str,
    rows: usize,
    columns: usize,
) -> impl Strategy<Value = String> + use<> {
    let row = prop::collection::vec(select(symbols.chars().collect::<Vec<_>>()), columns);
    prop::collection::vec(row.prop_map(String::from_iter), rows)
        .prop_map(move |rows| format!("{name}(\"{}\")", rows.join("|")))
}

fn term() -> impl Strategy<Value = String> {
    prop_oneof![
        board("domineering", "........#", 4, 5),
        board("clobber", "xxxooo.", 3, 4),
        board("cram", "........#", 4, 5),
        select(vec!["{2|-1}", "^*", "-1/2", "LLRL", "nogo(1, 11)", "col(grid(3, 4))"])
            .prop_map(String::from),
    ]
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn the_search_agrees_with_the_value(text in prop_oneof![
        board("domineering", "......#", 5, 6),
        board("domineering", "..#", 7, 7),
        board("domineering", ".......#", 3, 9),
        board("clobber", "xxxooo.", 3, 5),
    ]) {
        check(&text, &with_threads(1, || read(&text).value()));
    }

    #[test]
    fn a_sum_across_rulesets_is_searched_rightly(a in term(), b in term(), c in term()) {
        let text = format!("{a} - ({b}) + {c}");
        let expected = read(&text).value().outcome();
        for threads in [1, 3] {
            prop_assert_eq!(with_threads(threads, || read(&text).outcome()), expected);
        }
    }

    #[test]
    fn winning_moves_are_those_that_leave_a_win(a in term(), b in term()) {
        let text = format!("{a} - ({b})");
        for player in Player::BOTH {
            let wins = |option: &Sum| !option.value().outcome().wins_first(!player);
            let expected: Vec<_> = read(&text).moves(player).into_iter().filter(wins).collect();
            prop_assert_eq!(format!("{:?}", read(&text).winning_moves(player)), format!("{expected:?}"));
        }
    }
}

#[test]
fn a_position_less_itself_needs_no_search() {
    let difference = read("domineering(12, 12) - domineering(12, 12)");
    assert_eq!(Budget::new().work_limit(10_000).run(|| difference.outcome().letter()), Ok("P"));
}

#[test]
fn a_solver_goes_on_rightly_after_a_stop() {
    let position = read("domineering(4, 7)");
    let stopped = with_threads(3, || Budget::new().work_limit(50_000).run(|| position.value()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped(StopReason::Work));
    assert_eq!(position.value().to_string(), "1");
}

#[test]
fn many_values_come_in_their_order() {
    struct Beans;
    impl cgtk::Ruleset for Beans {
        type Position = u32;

        fn moves(&self, heap: &u32, player: Player, visit: impl FnMut(u32)) {
            heap.checked_sub(player.pick(2, 3)).into_iter().for_each(visit);
        }
    }
    let heaps: Vec<u32> = (0..1000).map(|index| index * 7 % 41).collect();
    let expected =
        heaps.iter().map(|heap| read(&format!("partizan_subtraction([2], [3], {heap})")).value());
    assert_eq!(
        with_threads(3, || cgtk::Solver::new(Beans).values(&heaps)),
        Vec::from_iter(expected)
    );
}
