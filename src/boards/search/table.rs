//! The transposition table. It holds whole keys and never drops an entry, so a hit is exact.

use std::hash::{BuildHasher, Hash};

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::boards::Goal;
use crate::runtime::AtomicMap;
use crate::solve::words;

const SHARDS: usize = 64;

/// Which goals are known to be reached or missed in each position, as a set of [`fact`]s.
pub(super) struct Table<P> {
    keyed: AtomicMap<2>,
    unkeyed: [Mutex<FxHashMap<P, u8>>; SHARDS],
}

impl<P> Default for Table<P> {
    fn default() -> Self {
        Table { keyed: AtomicMap::default(), unkeyed: std::array::from_fn(|_| Mutex::default()) }
    }
}

fn fact(goal: Goal, reached: bool) -> u8 {
    1 << (2 * goal as u8 + u8::from(reached))
}

impl<P: Clone + Eq + Hash> Table<P> {
    fn shard(&self, position: &P) -> &Mutex<FxHashMap<P, u8>> {
        &self.unkeyed[(FxBuildHasher.hash_one(position) >> 40) as usize % SHARDS]
    }

    #[inline]
    pub(super) fn get(&self, position: &P, key: Option<u128>, goal: Goal) -> Option<bool> {
        let facts = match key {
            Some(key) => self.keyed.get(&words(key))? as u8,
            None => *self.shard(position).lock().get(position)?,
        };
        [true, false].into_iter().find(|&reached| facts & fact(goal, reached) != 0)
    }

    /// Records an answer, and what follows from it for the other goal.
    #[inline]
    pub(super) fn insert(
        &self,
        position: &P,
        key: Option<u128>,
        (goal, reached): (Goal, bool),
        can_draw: bool,
    ) {
        let settles_both = !can_draw || reached == (goal == Goal::Win);
        let facts = fact(goal, reached) | if settles_both { fact(!goal, reached) } else { 0 };
        match key {
            Some(key) => {
                self.keyed.update(&words(key), |held| held.unwrap_or(0) | u64::from(facts));
            }
            None => *self.shard(position).lock().entry(position.clone()).or_default() |= facts,
        }
    }
}
