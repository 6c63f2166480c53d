//! Values form a partially ordered abelian group, and negation swaps the players.

use cgtk::{Game, Outcome, Player};
use proptest::prelude::*;

use crate::random::{check, fine_numbers, many_ups, mixed, values};

fn games() -> BoxedStrategy<Game> {
    values(prop_oneof![12 => mixed(2), 1 => many_ups(1), 1 => fine_numbers(1)].boxed())
}

#[test]
fn addition_is_an_abelian_group() {
    check(400, [games(), games(), games()], |[a, b, c]| {
        assert_eq!(&a + &b, &b + &a);
        assert_eq!((&a + &b) + &c, &a + (&b + &c));
        assert_eq!((&a + &b) - &a, b);
        assert_eq!(&a + Game::zero(), a);
    });
}

#[test]
fn multiples_are_repeated_sums() {
    check(100, (values(mixed(1)), 0..7usize), |(a, n)| {
        let sum: Game = std::iter::repeat_n(&a, n).sum();
        assert_eq!((a.times(n), a.times(-(n as i32))), (sum.clone(), -sum));
    });
}

#[test]
fn the_order_is_partial_and_respects_addition() {
    check(600, [games(), games(), games()], |[a, b, c]| {
        assert_eq!(a <= b && b <= a, a == b);
        assert!(!(a <= b && b <= c) || a <= c);
        assert_eq!((&a + &c).partial_cmp(&(&b + &c)), a.partial_cmp(&b));
        let difference = Outcome::from_wins_first(|player| !player.pick(a <= b, b <= a));
        assert_eq!((&a - &b).outcome(), difference);
    });
}

#[test]
fn negation_mirrors_everything() {
    check(400, [games(), games()], |[a, b]| {
        let mirror = -&a;
        let options = |player| a.options(player).map(|option| -option);
        assert_eq!(mirror, Game::new(options(Player::Right), options(Player::Left)));
        assert_eq!(mirror.partial_cmp(&-&b), b.partial_cmp(&a));
        for player in Player::BOTH {
            assert_eq!(mirror.outcome().wins_first(player), a.outcome().wins_first(!player));
            assert_eq!(mirror.stop(player), -a.stop(!player));
            let corners = a.thermograph().corners(!player).into_iter().map(|(t, x)| (t, -x));
            assert_eq!(mirror.thermograph().corners(player), Vec::from_iter(corners));
        }
        assert_eq!((mirror.birthday(), mirror.temperature()), (a.birthday(), a.temperature()));
        assert_eq!(mirror.mean(), -a.mean());
        for operation in [Game::freeze, Game::rcf, Game::companion] {
            assert_eq!(operation(&mirror), -operation(&a));
        }
        assert_eq!(mirror.atomic_weight().ok(), a.atomic_weight().ok().map(|weight| -weight));
    });
}
