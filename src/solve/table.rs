//! What the threads of a solver share: results by position, and marks on work in progress.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::runtime::{AtomicMap, budget};

const SHARDS: usize = 64;

/// A word for each position. Positions with a [key](super::Ruleset::key) are held by that alone.
pub(super) struct Table<P> {
    narrow: AtomicMap<1>,
    wide: AtomicMap<2>,
    general: Box<[Shard<P>]>,
}

#[repr(align(128))]
struct Shard<P>(RwLock<FxHashMap<P, u32>>);

impl<P> Default for Table<P> {
    fn default() -> Self {
        let general = (0..SHARDS).map(|_| Shard(RwLock::default())).collect();
        Table { narrow: AtomicMap::default(), wide: AtomicMap::default(), general }
    }
}

#[inline]
pub(crate) fn words(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

impl<P: Clone + Eq + Hash> Table<P> {
    fn shard(&self, position: &P) -> &RwLock<FxHashMap<P, u32>> {
        &self.general[(FxBuildHasher.hash_one(position) >> 40) as usize % SHARDS].0
    }

    #[inline]
    pub(super) fn get(&self, position: &P, key: Option<u128>) -> Option<u32> {
        match key.map(words) {
            Some([low, 0]) => self.narrow.get(&[low]).map(|word| word as u32),
            Some(both) => self.wide.get(&both).map(|word| word as u32),
            None => self.shard(position).read().get(position).copied(),
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Option<u128>) {
        match key.map(words) {
            Some([low, 0]) => self.narrow.prefetch(&[low]),
            Some(both) => self.wide.prefetch(&both),
            None => {}
        }
    }

    /// Stores `word` unless the position has one, and gives the one that it has now.
    #[inline]
    pub(super) fn insert(&self, position: &P, key: Option<u128>, word: u32) -> u32 {
        let keep = |held: Option<u64>| held.unwrap_or(word.into());
        match key.map(words) {
            Some([low, 0]) => self.narrow.update(&[low], keep) as u32,
            Some(both) => self.wide.update(&both, keep) as u32,
            None => {
                let mut shard = self.shard(position).write();
                if shard.len() == shard.capacity() {
                    budget::reserve((2 * shard.len() * size_of::<(P, u32)>()) as u64);
                }
                *shard.entry(position.clone()).or_insert(word)
            }
        }
    }
}

/// Which jobs some thread is working on, so that the others can do something else first. It only
/// steers the order of work, so collisions are harmless.
pub(super) struct Busy(Box<[AtomicU32]>);

impl Busy {
    const BITS: u32 = 14;

    pub(super) fn new() -> Busy {
        Busy((0..1 << Busy::BITS).map(|_| AtomicU32::new(0)).collect())
    }

    #[inline]
    fn slot(&self, job: impl Hash) -> (&AtomicU32, u32) {
        let hash = FxBuildHasher.hash_one(job).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (&self.0[(hash >> (64 - Busy::BITS)) as usize], (hash >> 16) as u32 | 1)
    }

    #[inline]
    pub(super) fn contains(&self, job: impl Hash) -> bool {
        let (slot, tag) = self.slot(job);
        slot.load(Relaxed) == tag
    }

    /// Marks `job`. The mark is not removed: a finished job is found in a table first.
    #[inline]
    pub(super) fn mark(&self, job: impl Hash) {
        let (slot, tag) = self.slot(job);
        slot.store(tag, Relaxed);
    }
}
