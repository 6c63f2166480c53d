//! Bidding play.

use std::collections::HashMap;

use cgtk::misere::Bidding;
use cgtk::{ByPlayer, Player};
use proptest::prelude::*;

use crate::naive::{Games, trees};
use crate::{check, seeded, sum};

type State = (Vec<usize>, ByPlayer<u64>, Player);

/// The player who has a bid that wins against every bid of the other.
fn winner(games: &Games, state: &State, known: &mut HashMap<State, Player>) -> Player {
    if let Some(&winner) = known.get(state) {
        return winner;
    }
    let (sum, budgets, holder) = state.clone();
    let bids = |player: Player| {
        let marks = if player == holder { &[false, true][..] } else { &[false] };
        (0..=budgets[player]).flat_map(move |bid| marks.iter().map(move |&marked| (bid, marked)))
    };
    let mut result = |bids: ByPlayer<(u64, bool)>| {
        let mover = if bids[holder].0 >= bids[!holder].0 { holder } else { !holder };
        let (bid, marked) = bids[mover];
        let passes = mover == holder && (marked || bid == bids[!holder].0);
        let budgets =
            ByPlayer::from_fn(|p| if p == mover { budgets[p] - bid } else { budgets[p] + bid });
        let next =
            |next| winner(games, &(next, budgets, if passes { !holder } else { holder }), known);
        if games.moves(&sum, mover).into_iter().map(next).any(|winner| winner == mover) {
            mover
        } else {
            !mover
        }
    };
    let mut can_force = |player: Player| {
        bids(player).any(|mine| {
            bids(!player).all(|theirs| {
                result(ByPlayer::from_fn(|p| if p == player { mine } else { theirs })) == player
            })
        })
    };
    let winners = Vec::from_iter(Player::BOTH.into_iter().filter(|&player| can_force(player)));
    assert_eq!(winners.len(), 1, "exactly one player can force a win");
    known.insert(state.clone(), winners[0]);
    winners[0]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_split_is_won_as_the_rules_say(a in trees(), b in trees(), total in 0..8u64) {
        let (mut games, mut known) = (Games::default(), HashMap::new());
        let parts = vec![games.tree(&a), games.tree(&b)];
        let bidding = Bidding::new(&sum(&format!("{} + {}", a.text(), b.text())), total).unwrap();
        for holder in Player::BOTH {
            let state = |left| (parts.clone(), ByPlayer::new(left, total - left), holder);
            let winners = Vec::from_iter((0..=total).map(|left| winner(&games, &state(left), &mut known)));
            prop_assert!((0..=total).map(|left| bidding.winner(left, holder).unwrap()).eq(winners.clone()));
            let least = winners.iter().position(|&winner| winner == Player::Left);
            prop_assert_eq!(bidding.least_budget(Player::Left, holder), least.map(|least| least as u64));
        }
    }
}

#[test]
fn the_form_matters_and_budgets_may_be_huge() {
    check(&[
        ("bidding_table(0, 4) == bidding_table(form(\"{*|*}\"), 4)", "false"),
        ("bidding_winner(*, 1e18 + 1, 1e18, Right)", "Left"),
        ("bidding_winner(*, 1e18, 1e18, Right) == Right", "true"),
        ("bidding_winner(*, 1e30, 1, Left)", "error: the two budgets add up to at most"),
        ("bidding_winner(*, -1, 1, Left)", "error: expected an integer that is not negative"),
        ("bidding_winner(*, 1, 1, 1)", "error: expected `Left` or `Right`"),
    ]);
}
