//! Counting moves in Domineering without playing them.
//!
//! The owner's dominoes lie `along`, and the opponent's `across`. The owner marks out disjoint
//! places, and answers each move of the opponent in a place of the same kind as the one it spoiled:
//!
//! - a *safe* domino, which the opponent cannot touch, gives a move;
//! - a *shelter* is two dominoes side by side, the inner one against a wall, so that playing the
//!   outer makes the inner safe. Two shelters give two moves. No two touch. A move that spoils both
//!   a shelter and a plain domino leaves the inner domino to replace the plain one;
//! - of *lone* dominoes one move spoils only one, so two give a move;
//! - of *crowded* dominoes one move spoils at most two, so three give a move.
//!
//! The opponent is left the cells that these moves do not use. The idea is that of Nathan Bullock's
//! solver Obsequi.

use super::{Direction, Frame, slots};
use crate::rulesets::bits::Bits;

/// The most dominoes that fit together, from the first cells of those that fit alone.
#[inline(always)]
fn packed<F: Frame>(frame: &F, mut slots: F::Cells, along: Direction) -> F::Cells {
    let mut chosen = F::Cells::NONE;
    while slots.any() {
        let leading = slots & !frame.step(slots, along);
        chosen |= leading;
        slots &= !(leading | frame.step(leading, along));
    }
    chosen
}

/// The owner's possible moves and safe moves together: a rough measure, for ordering moves.
#[inline(always)]
pub(super) fn room<F: Frame>(
    frame: &F,
    empty: F::Cells,
    along: Direction,
    across: Direction,
) -> i32 {
    let most = |cells| packed(frame, slots(frame, cells, along), along).count();
    (most(empty) + most(empty & !frame.beside(empty, across))) as i32
}

/// The moves that the owner is sure of when playing second, less the most that the opponent gets.
#[inline(always)]
pub(super) fn lead<F: Frame>(
    frame: &F,
    empty: F::Cells,
    along: Direction,
    across: Direction,
) -> i32 {
    let both_cells = |firsts: F::Cells| firsts | frame.step(firsts, along);
    let fill = |cells: F::Cells| packed(frame, slots(frame, cells, along), along);
    let contested = empty & frame.beside(empty, across);
    let safe = fill(empty & !contested);
    let mut free = empty & !both_cells(safe);

    let (mut shelters, mut outers) = (0, F::Cells::NONE);
    let mut last_shelter = F::Cells::NONE;
    for outwards in [across, across.back()] {
        let usable_outer = free & !frame.beside(outers, across);
        let walled = free & !frame.step(empty, outwards);
        let inner = fill(walled & frame.facing(usable_outer, outwards));
        let outer = both_cells(frame.step(inner, outwards));
        if inner.any() {
            let last = both_cells(inner.lowest());
            last_shelter = last | frame.step(last, outwards);
        }
        shelters += inner.count();
        outers |= outer;
        free &= !(both_cells(inner) | outer);
    }
    if shelters % 2 == 1 {
        shelters -= 1;
        free |= last_shelter;
    }

    let plain = fill(free);
    let touched = both_cells(plain) & frame.beside(both_cells(plain), across);
    let crowded = (plain & (touched | frame.facing(touched, along))).count();
    let lone = plain.count() - crowded;
    let plain_moves = lone / 2 + crowded / 3 + usize::from(lone % 2 > 0 && crowded % 3 > 0);

    // A plain domino with one cell out of the opponent's reach takes only one cell from them.
    let half_contested = (both_cells(plain) & !contested).count();
    let taken = 2 * shelters + 2 * plain_moves - plain_moves.min(half_contested);
    let most = packed(frame, slots(frame, empty, across), across).count();
    let theirs = most.min((contested.count() - taken) / 2);
    (safe.count() + shelters + plain_moves) as i32 - theirs as i32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::Domineering;
    use crate::rulesets::grid::{Chessboard, OnGrid, Size};
    use crate::{Game, Player, Ruleset, Solver};

    /// Rooms of two by two cells give shelters and crowds, which single cells seldom do.
    fn boards() -> impl Strategy<Value = u64> {
        let piece = (prop::sample::select(vec![0x303u64, 0x303, 0x101, 0b11, 1]), 0..7, 0..7);
        prop::collection::vec(piece, 1..13).prop_map(|pieces| {
            pieces
                .into_iter()
                .fold(0, |board, (shape, row, column)| board | shape << (row * 8 + column))
        })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_guarantee_promises_more_than_the_value(board in boards().prop_filter("it is quick", |board| board.count_ones() <= 26)) {
            let rules = || OnGrid::<Domineering, Chessboard, 1>::new(Size { rows: 8, columns: 8 });
            let solver = Solver::new(rules().unwrap());
            // This route uses no guarantees.
            let value = solver.values(&[[board]]).remove(0);
            for player in Player::BOTH {
                let lead = solver.rules().guarantee(&[board], player).unwrap();
                prop_assert!(player.signed(value.clone()) >= Game::from(lead));
            }
            let fresh = Solver::new(rules().unwrap());
            prop_assert_eq!(fresh.value(&[board]), value);
        }
    }
}
