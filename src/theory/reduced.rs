//! The reduced canonical form: the simplest game infinitesimally close to a given one.
//!
//! It is found as the canonical form is, but with an order that ignores infinitesimals (Siegel,
//! *Combinatorial Game Theory*, II.6).

use rustc_hash::{FxHashMap, FxHashSet};

use super::transform;
use crate::game::{Engine, Game, Id, Options};
use crate::player::{ByPlayer, Player};
use crate::runtime::deep;

/// Compares games up to infinitesimals, without forming their difference.
#[derive(Default)]
struct CoarseOrder(FxHashMap<(Id, Id, bool), bool>);

impl CoarseOrder {
    /// Whether the Left stop of `a` − `b` is at most 0, or below 0 if `strictly`.
    fn below(&mut self, engine: &mut Engine<'_>, a: Id, b: Id, strictly: bool) -> bool {
        let (g, h) = (engine.node(a), engine.node(b));
        let store = engine.store;
        let fits = |x: Id, y: Id| {
            if x == y { !strictly } else { store.better_number(Player::Right, x, y) }
        };
        if fits(g.stops[Player::Left], h.stops[Player::Right]) {
            return true;
        }
        // That test is exact if either game is a number plus an infinitesimal.
        if !Player::BOTH.into_iter().all(|first| fits(g.stops[first], h.stops[first])) {
            return false;
        }
        if let Some(&answer) = self.0.get(&(a, b, strictly)) {
            return answer;
        }
        engine.tick();
        let answer = deep(|| {
            !g.options(Player::Left).iter().any(|&left| self.below(engine, b, left, !strictly))
                && !h
                    .options(Player::Right)
                    .iter()
                    .any(|&right| self.below(engine, right, a, !strictly))
        });
        self.0.insert((a, b, strictly), answer);
        answer
    }

    fn at_least(&mut self, engine: &mut Engine<'_>, player: Player, a: Id, b: Id) -> bool {
        let (a, b) = player.orient(a, b);
        self.below(engine, b, a, false)
    }

    /// The options of `player` in the reduced form of the hot game `id`, from reduced ones.
    fn simplify(
        &mut self,
        engine: &mut Engine<'_>,
        id: Id,
        player: Player,
        mut pending: Options,
    ) -> Options {
        let mut kept = Options::new();
        let mut seen = FxHashSet::default();
        while let Some(option) = pending.pop() {
            if !seen.insert(option) {
                continue;
            }
            let replies = engine.node(option).options(!player);
            if let Some(&reply) =
                replies.iter().find(|&&reply| self.at_least(engine, !player, reply, id))
            {
                pending.extend_from_slice(engine.node(reply).options(player));
            } else if !kept.iter().any(|&held| self.at_least(engine, player, held, option)) {
                kept.retain(|held| !self.at_least(engine, player, option, *held));
                kept.push(option);
            }
        }
        kept
    }
}

impl Game {
    /// The reduced canonical form: the simplest game that differs from this by an infinitesimal.
    #[must_use]
    pub fn rcf(&self) -> Game {
        let mut order = CoarseOrder::default();
        self.map(|engine, id| {
            let numberish = |engine: &mut Engine<'_>, id| {
                let stops = engine.node(id).stops;
                (stops[Player::Left] == stops[Player::Right]).then_some(stops[Player::Left])
            };
            transform(engine, id, numberish, |engine, id, options| {
                let kept = ByPlayer::from_fn(|player| {
                    order.simplify(engine, id, player, options[player].clone())
                });
                engine.construct(kept.as_ref().map(Options::as_slice))
            })
        })
    }
}
