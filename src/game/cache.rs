//! Lossy caches that belong to one thread. A new entry overwrites whatever shared its slot.

use bytemuck::Zeroable;

use super::pool::Id;
use super::store::{Store, hash_options};
use crate::player::{ByPlayer, Player};
use crate::runtime::Zeroed;

const FIRST_BITS: u32 = 10;

/// Slots chosen by hash. It starts small, so that small jobs start fast, and grows as it fills.
struct Slots<T> {
    slots: Zeroed<T>,
    bits: u32,
    writes: usize,
}

impl<T: Zeroable> Slots<T> {
    fn new(bits: u32) -> Self {
        Slots { slots: Zeroed::new(1 << bits), bits, writes: 0 }
    }

    #[inline]
    fn slot(&mut self, hash: u64) -> &mut T {
        &mut self.slots[(hash >> (64 - self.bits)) as usize]
    }

    /// Counts a write. After enough to fill every slot, starts again four times as large, unless
    /// there are already `wanted` slots.
    #[inline]
    fn wrote(&mut self, wanted: impl FnOnce() -> usize) {
        self.writes += 1;
        if self.writes >> self.bits > 0 {
            self.writes = 0;
            if 1 << self.bits < wanted() {
                *self = Slots::new(self.bits + 2);
            }
        }
    }
}

#[inline]
fn scramble(key: u64) -> u64 {
    (key ^ (key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Two ids as one word, below 2^63.
#[inline]
pub(super) fn pair(a: Id, b: Id) -> u64 {
    u64::from(a.to_bits()) << 32 | u64::from(b.to_bits())
}

/// Yes-or-no answers by keys from 1 to 2^63 − 1.
pub(super) struct Answers {
    slots: Slots<u64>,
    /// Writes since [`Answers::new_question`].
    recent: usize,
}

impl Answers {
    pub(super) fn new() -> Answers {
        Answers { slots: Slots::new(FIRST_BITS), recent: 0 }
    }

    /// Marks the start of a comparison that is not part of another.
    #[inline]
    pub(super) fn new_question(&mut self) {
        self.recent = 0;
    }

    #[inline]
    pub(super) fn get(&mut self, key: u64) -> Option<bool> {
        let entry = *self.slots.slot(scramble(key));
        (entry >> 1 == key).then_some(entry & 1 == 1)
    }

    /// The cache grows to `usual` slots. It grows further when a single comparison overflows it,
    /// which would otherwise take time that follows the tree and not the DAG.
    #[inline]
    pub(super) fn insert(&mut self, key: u64, answer: bool, usual: impl FnOnce() -> usize) {
        self.recent += 1;
        self.slots.wrote(|| usual().max(self.recent * 4));
        *self.slots.slot(scramble(key)) = key << 1 | u64::from(answer);
    }
}

/// Recent sums by non-zero keys, in front of the store's complete table.
pub(super) struct RecentSums(Slots<[u64; 2]>);

impl RecentSums {
    pub(super) fn new() -> RecentSums {
        RecentSums(Slots::new(FIRST_BITS - 2))
    }

    #[inline]
    pub(super) fn get(&mut self, key: u64) -> Option<Id> {
        let [stored, sum] = *self.0.slot(scramble(key));
        (stored == key).then_some(Id::from_bits(sum as u32))
    }

    #[inline]
    pub(super) fn insert(&mut self, key: u64, sum: Id) {
        self.0.wrote(|| 1 << 14);
        *self.0.slot(scramble(key)) = [key, sum.to_bits().into()];
    }
}

/// Values by their undominated options, where those are few.
pub(super) struct RecentForms(Slots<[u32; FORM_WORDS]>);

/// A slot holds the value, a word of counts, and the options.
const FORM_WORDS: usize = 8;

/// A form as [`RecentForms`] holds it, without its value.
pub(super) struct FormKey {
    words: [u32; FORM_WORDS],
    hash: u64,
}

impl FormKey {
    #[inline]
    pub(super) fn new(options: ByPlayer<&[Id]>) -> Option<FormKey> {
        let (left, right) = (options[Player::Left], options[Player::Right]);
        if left.len() + right.len() > FORM_WORDS - 2 {
            return None;
        }
        let mut words = [0; FORM_WORDS];
        words[1] = (1 << 16 | left.len() << 8 | right.len()) as u32;
        for (word, id) in words[2..].iter_mut().zip(left.iter().chain(right)) {
            *word = id.to_bits();
        }
        Some(FormKey { words, hash: hash_options(options) })
    }
}

impl RecentForms {
    pub(super) fn new() -> RecentForms {
        RecentForms(Slots::new(FIRST_BITS))
    }

    #[inline]
    pub(super) fn get(&mut self, key: &FormKey) -> Option<Id> {
        let slot = self.0.slot(key.hash);
        let differences = (1..FORM_WORDS).fold(0, |bits, at| bits | slot[at] ^ key.words[at]);
        (differences == 0).then_some(Id::from_bits(slot[0]))
    }

    #[inline]
    pub(super) fn insert(&mut self, mut key: FormKey, value: Id, store: &Store) {
        self.0.wrote(|| (store.node_bytes() / 256).clamp(1 << 14, 1 << 19));
        key.words[0] = value.to_bits();
        *self.0.slot(key.hash) = key.words;
    }
}
