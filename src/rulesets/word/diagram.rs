//! All 2^n words at once, as decision diagrams built from the rules alone.
//!
//! "Left wins moving first" is a Boolean function of the letters. She can move to w[1..], or to
//! anything that she could move to from there. So Lw(w) = Lw(w[1..]) or not Rw(w[1..]), and the
//! mirror image holds for Right. The diagrams of these functions have about n²/2 nodes in all.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::count::Count;
use crate::player::{ByPlayer, Outcome, Player};
use crate::runtime::budget::Ticker;
use crate::runtime::deep;

/// A set of words: a constant, or a node that reads one letter and hands the rest to one of two
/// sets. Nodes carry no letter position, so a set that ignores the last letter is the same node.
/// The low bit negates, which makes the complement free.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Set(u32);

const NONE: Set = Set(0);
const ALL: Set = Set(1);

impl std::ops::Not for Set {
    type Output = Set;

    fn not(self) -> Set {
        Set(self.0 ^ 1)
    }
}

struct Diagram {
    /// The sets after L and after R; the first is never negated. Node 0 is the constant.
    nodes: Vec<ByPlayer<Set>>,
    unique: FxHashMap<ByPlayer<Set>, Set>,
    intersections: FxHashMap<(Set, Set), Set>,
    ticker: Ticker,
}

impl Diagram {
    fn new() -> Diagram {
        let (unique, intersections) = Default::default();
        Diagram {
            nodes: vec![ByPlayer::new(NONE, NONE)],
            unique,
            intersections,
            ticker: Ticker::default(),
        }
    }

    fn branches(&self, set: Set) -> ByPlayer<Set> {
        self.nodes[set.0 as usize / 2].map(|branch| Set(branch.0 ^ set.0 & 1))
    }

    fn node(&mut self, branches: ByPlayer<Set>) -> Set {
        if branches[Player::Left].0 & 1 == 1 {
            return !self.node(branches.map(|branch| !branch));
        }
        if branches == self.nodes[0] {
            return NONE;
        }
        *self.unique.entry(branches).or_insert_with(|| {
            self.nodes.push(branches);
            Set(2 * (self.nodes.len() as u32 - 1))
        })
    }

    fn and(&mut self, a: Set, b: Set) -> Set {
        let (a, b) = (a.min(b), a.max(b));
        if a == NONE || a == !b {
            return NONE;
        } else if a == ALL || a == b {
            return b;
        } else if let Some(&known) = self.intersections.get(&(a, b)) {
            return known;
        }
        self.ticker.tick();
        let (after_a, after_b) = (self.branches(a), self.branches(b));
        let branches =
            ByPlayer::from_fn(|letter| deep(|| self.and(after_a[letter], after_b[letter])));
        let intersection = self.node(branches);
        self.intersections.insert((a, b), intersection);
        intersection
    }
}

/// For each node met so far, a length and the number of words of that length in it.
#[derive(Default)]
struct Sizes(Vec<Option<(usize, BigUint)>>);

impl Sizes {
    /// The number of words of `length` letters in `set`.
    fn of(&mut self, diagram: &mut Diagram, set: Set, length: usize) -> BigUint {
        let index = set.0 as usize / 2;
        self.0.resize(self.0.len().max(index + 1), None);
        if self.0[index].is_none() && index > 0 {
            diagram.ticker.tick();
            let sizes =
                diagram.nodes[index].map(|branch| deep(|| self.of(diagram, branch, length - 1)));
            self.0[index] = Some((length, sizes.into_iter().sum()));
        }
        let size = match &self.0[index] {
            Some((counted, size)) if *counted <= length => size << (length - counted),
            Some((counted, size)) => size >> (counted - length),
            None => BigUint::ZERO,
        };
        if set.0 & 1 == 1 { (BigUint::from(1u8) << length) - size } else { size }
    }
}

pub(super) fn by_diagram(lengths: RangeInclusive<usize>) -> Vec<Count> {
    let mut diagram = Diagram::new();
    let mut sizes = Sizes::default();
    let starts_with_l = diagram.node(ByPlayer::new(ALL, NONE));
    let mut wins = ByPlayer::new(starts_with_l, !starts_with_l);
    let mut counts = Vec::new();
    for length in 1..=*lengths.end() {
        if length > 1 {
            let shorter = ByPlayer::from_fn(|player| !diagram.and(!wins[player], wins[!player]));
            // Left skips the first letter. Right skips the last, which changes no node.
            wins = ByPlayer::new(
                diagram.node(ByPlayer::from_fn(|_| shorter[Player::Left])),
                shorter[Player::Right],
            );
        }
        if lengths.contains(&length) {
            let classes = Outcome::ALL.map(|class| {
                let sides = ByPlayer::from_fn(|player| {
                    if class.wins_first(player) { wins[player] } else { !wins[player] }
                });
                let set = diagram.and(sides[Player::Left], sides[Player::Right]);
                sizes.of(&mut diagram, set, length)
            });
            counts.push(Count::new(length, classes, None));
        }
    }
    counts
}
