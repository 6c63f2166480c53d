//! Results by position, which the threads of a solver share.

use std::hash::{BuildHasher, Hash};

use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{AtomicMap, budget};

const SHARDS: usize = 64;

/// A word for each position. One that has a key, which no other shares, is held by that alone. No
/// entry is ever dropped.
pub(crate) struct Table<P> {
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
    pub(crate) fn get(&self, position: &P, key: Option<u128>) -> Option<u32> {
        match key.map(words) {
            Some([low, 0]) => self.narrow.get(&[low]).map(|word| word as u32),
            Some(both) => self.wide.get(&both).map(|word| word as u32),
            None => self.shard(position).read().get(position).copied(),
        }
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: Option<u128>) {
        match key.map(words) {
            Some([low, 0]) => self.narrow.prefetch(&[low]),
            Some(both) => self.wide.prefetch(&both),
            None => {}
        }
    }

    /// Stores `word` unless the position has one, and gives the one that it has now.
    #[inline]
    pub(crate) fn insert(&self, position: &P, key: Option<u128>, word: u32) -> u32 {
        self.update(position, key, |held| held.unwrap_or(word))
    }

    /// Sets the word of the position to `f` of its present one, and gives that.
    #[inline]
    pub(crate) fn update(
        &self,
        position: &P,
        key: Option<u128>,
        f: impl Fn(Option<u32>) -> u32,
    ) -> u32 {
        let widened = |held: Option<u64>| f(held.map(|word| word as u32)).into();
        match key.map(words) {
            Some([low, 0]) => self.narrow.update(&[low], widened) as u32,
            Some(both) => self.wide.update(&both, widened) as u32,
            None => {
                let mut shard = self.shard(position).write();
                budget::reserve_entry(&shard);
                let entry = shard.entry(position.clone());
                *entry.and_modify(|word| *word = f(Some(*word))).or_insert_with(|| f(None))
            }
        }
    }
}
