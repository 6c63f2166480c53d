//! A growing hash map from a few words to one, which threads read without locks.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use parking_lot::Mutex;

use super::Zeroed;

const SHARD_BITS: u32 = 3;
/// A shard's first table has `1 << FIRST_BITS` slots.
const FIRST_BITS: usize = 8;
/// Giving pages back interrupts every other thread, so tables of fewer words keep theirs.
const WORTH_DISCARDING: usize = 1 << 16;
const LEVELS: usize = 32;
/// Up to this level memory costs less than copying, so tables grow fourfold.
const QUICK_LEVELS: usize = 6;

/// Maps keys of `N` words to values below `u64::MAX`. Whole keys are stored, so a hit is exact.
pub(crate) struct AtomicMap<const N: usize> {
    shards: Box<[Shard]>,
}

/// Linear probing over slots of `N + 1` words: the value plus one, or 0 if empty, then the key.
#[derive(Default)]
#[repr(align(128))]
struct Shard {
    /// Which of `tables` is in use. The earlier ones stay mapped for late readers.
    level: AtomicUsize,
    tables: [OnceLock<Zeroed<AtomicU64>>; LEVELS],
    len: Writer,
}

/// The number of entries, locked by writers, on a cache line that readers do not need.
#[derive(Default)]
#[repr(align(128))]
struct Writer(Mutex<usize>);

impl<const N: usize> Default for AtomicMap<N> {
    fn default() -> Self {
        AtomicMap { shards: (0..1 << SHARD_BITS).map(|_| Shard::default()).collect() }
    }
}

impl<const N: usize> AtomicMap<N> {
    #[inline]
    fn hash(key: &[u64; N]) -> u64 {
        key.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
        })
    }

    #[inline]
    fn shard(&self, hash: u64) -> &Shard {
        &self.shards[(hash >> (64 - SHARD_BITS)) as usize]
    }

    /// Slots follow the high bits, so that growing copies one table into the next in order.
    #[inline]
    fn home(hash: u64, level: usize) -> usize {
        ((hash << SHARD_BITS) >> (64 - FIRST_BITS - level)) as usize
    }

    /// The slot that holds `key` or would take it, and its first word.
    #[inline]
    fn probe<'t>(
        table: &'t [AtomicU64],
        level: usize,
        hash: u64,
        key: &[u64; N],
    ) -> (&'t [AtomicU64], u64) {
        let mut index = Self::home(hash, level);
        loop {
            let slot = &table[index * (N + 1)..][..N + 1];
            let head = slot[0].load(Acquire);
            if head == 0 || (0..N).all(|i| slot[i + 1].load(Relaxed) == key[i]) {
                return (slot, head);
            }
            index = (index + 1) & ((1 << (FIRST_BITS + level)) - 1);
        }
    }

    #[inline]
    pub(crate) fn get(&self, key: &[u64; N]) -> Option<u64> {
        let hash = Self::hash(key);
        let shard = self.shard(hash);
        loop {
            let level = shard.level.load(Acquire);
            let (_, head) = Self::probe(shard.tables[level % LEVELS].get()?, level, hash, key);
            // A table that was outgrown meanwhile may have lost its pages under us.
            fence(Acquire);
            if shard.level.load(Relaxed) == level {
                return head.checked_sub(1);
            }
        }
    }

    /// Starts loading the slot of `key`, so that several lookups can wait for memory together.
    #[inline]
    pub(crate) fn prefetch(&self, key: &[u64; N]) {
        let hash = Self::hash(key);
        let shard = self.shard(hash);
        let level = shard.level.load(Relaxed);
        if let Some(table) = shard.tables[level % LEVELS].get() {
            super::prefetch(table.as_raw().wrapping_add(Self::home(hash, level) * (N + 1)));
        }
    }

    /// Sets the value of `key`.
    #[inline]
    pub(crate) fn insert(&self, key: &[u64; N], value: u64) {
        self.update(key, |_| value);
    }

    /// Sets the value of `key` to `f` of its present value, with other writers shut out.
    #[inline]
    pub(crate) fn update(&self, key: &[u64; N], f: impl FnOnce(Option<u64>) -> u64) -> u64 {
        let hash = Self::hash(key);
        let shard = self.shard(hash);
        let mut len = shard.len.0.lock();
        let mut level = shard.level.load(Relaxed);
        if *len >= 5 << (FIRST_BITS + level - 3) {
            level = Self::grow(shard, level);
        }
        let (slot, head) = Self::probe(Self::table(shard, level), level, hash, key);
        let value = f(head.checked_sub(1));
        *len += usize::from(head == 0);
        Self::fill(slot, key, value + 1);
        value
    }

    fn table(shard: &Shard, level: usize) -> &Zeroed<AtomicU64> {
        shard.tables[level].get_or_init(|| Zeroed::new((N + 1) << (FIRST_BITS + level)))
    }

    #[inline]
    fn fill(slot: &[AtomicU64], key: &[u64; N], head: u64) {
        for (word, &part) in slot[1..].iter().zip(key) {
            word.store(part, Relaxed);
        }
        slot[0].store(head, Release);
    }

    /// Moves to a larger table, and gives its level.
    #[cold]
    fn grow(shard: &Shard, level: usize) -> usize {
        let next = level + if level < QUICK_LEVELS { 2 } else { 1 };
        let (old, new) = (Self::table(shard, level), Self::table(shard, next));
        for slot in old.chunks_exact(N + 1) {
            let head = slot[0].load(Relaxed);
            if head != 0 {
                let key = std::array::from_fn(|i| slot[i + 1].load(Relaxed));
                Self::fill(Self::probe(new, next, Self::hash(&key), &key).0, &key, head);
            }
        }
        shard.level.store(next, Release);
        if old.len() >= WORTH_DISCARDING {
            old.discard();
        }
        next
    }

    pub(crate) fn len(&self) -> usize {
        self.shards.iter().map(|shard| *shard.len.0.lock()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_never_lose_an_entry_while_writers_grow_the_map() {
        let map = AtomicMap::<2>::default();
        std::thread::scope(|scope| {
            for thread in 0..4u64 {
                let map = &map;
                scope.spawn(move || {
                    for i in 0..50_000 {
                        map.insert(&[i, thread], i * 4 + thread);
                        assert_eq!(map.get(&[i / 2, thread]), Some(i / 2 * 4 + thread));
                        assert_eq!(map.get(&[i + 1, thread]), None);
                    }
                });
            }
        });
        assert_eq!(map.len(), 200_000);
    }
}
