//! The fast route to the values of words.
//!
//! Left's options from w are w[1..] and Left's options from w[1..], and likewise Right's. So each
//! word hands on one set for each player: itself and its undominated options. The sets are
//! interned, and all that matters about a word follows from the pair that it receives.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::letter_value;
use crate::game::{Engine, Id, Options};
use crate::player::{ByPlayer, Outcome, Player};
use crate::runtime::{AtomicMap, budget};

const SHARDS: usize = 64;

/// What a word hands on, in one machine word: for each player, the number of a set and whether
/// that player wins moving first.
#[derive(Clone, Copy, Default)]
pub(super) struct Legacy(u64);

impl Legacy {
    fn new(sets: ByPlayer<u32>, outcome: Outcome) -> Legacy {
        let half = |player| u64::from(sets[player] << 1 | u32::from(outcome.wins_first(player)));
        Legacy(half(Player::Left) << 32 | half(Player::Right))
    }

    pub(super) fn from_bits(bits: u64) -> Legacy {
        Legacy(bits)
    }

    pub(super) fn to_bits(self) -> u64 {
        self.0
    }

    #[inline]
    fn half(self, player: Player) -> u32 {
        (self.0 >> player.pick(32, 0)) as u32
    }

    #[inline]
    pub(super) fn set(self, player: Player) -> u32 {
        self.half(player) >> 1
    }

    #[inline]
    pub(super) fn outcome(self) -> Outcome {
        Outcome::from_wins_first(|player| self.half(player) & 1 == 1)
    }
}

#[derive(Default)]
#[repr(align(128))]
struct Shard(Mutex<HashTable<(u32, u32)>>);

pub(super) struct OptionSets {
    /// In each set the word's own value comes first, and the rest are sorted.
    sets: boxcar::Vec<SmallVec<[Id; 6]>>,
    /// The hash and number of each set.
    numbers: Box<[Shard]>,
    /// Legacies by the pair of sets received.
    known: AtomicMap<1>,
}

impl Default for OptionSets {
    fn default() -> Self {
        let numbers = (0..SHARDS).map(|_| Shard::default()).collect();
        OptionSets { sets: boxcar::Vec::new(), numbers, known: AtomicMap::default() }
    }
}

/// The sets that a word receives from its longest proper suffix and prefix.
#[inline]
fn received(suffix: Legacy, prefix: Legacy) -> [u64; 1] {
    [u64::from(suffix.set(Player::Left)) << 32 | u64::from(prefix.set(Player::Right))]
}

impl OptionSets {
    fn intern(&self, set: &[Id]) -> u32 {
        let full_hash = FxBuildHasher.hash_one(set);
        let hash = (full_hash >> 32) as u32;
        let spread = |hash: u32| FxBuildHasher.hash_one(hash);
        let mut table = self.numbers[full_hash as usize % SHARDS].0.lock();
        let same =
            |&(other, number): &(u32, u32)| other == hash && self.sets[number as usize][..] == *set;
        let entry = table.entry(spread(hash), same, |&(hash, _)| spread(hash));
        let fresh = || match self.sets.push(set.into()) {
            number if number < 1 << 30 => (hash, number as u32),
            _ => budget::out_of_memory("there are more than a billion sets of options"),
        };
        entry.or_insert_with(fresh).get().1
    }

    /// The value of the words that hand on the set with this number.
    pub(super) fn owner(&self, set: u32) -> Id {
        self.sets[set as usize][0]
    }

    pub(super) fn letter(&self, engine: &Engine<'_>, letter: Player) -> Legacy {
        let value = engine.store.intern_nus(letter_value(letter));
        Legacy::new(ByPlayer::from_fn(|_| self.intern(&[value])), engine.outcome(value))
    }

    #[inline]
    pub(super) fn prefetch(&self, suffix: Legacy, prefix: Legacy) {
        self.known.prefetch(&received(suffix, prefix));
    }

    /// The legacy of the word with this longest proper suffix and prefix.
    #[inline]
    pub(super) fn join(&self, engine: &mut Engine<'_>, suffix: Legacy, prefix: Legacy) -> Legacy {
        engine.tick();
        let key = received(suffix, prefix);
        self.known.get(&key).map(Legacy).unwrap_or_else(|| {
            let legacy = self.compute(engine, ByPlayer::new(suffix, prefix));
            self.known.insert(&key, legacy.0);
            legacy
        })
    }

    fn compute(&self, engine: &mut Engine<'_>, from: ByPlayer<Legacy>) -> Legacy {
        let options = ByPlayer::from_fn(|player| {
            let mut options = Options::from_slice(&self.sets[from[player].set(player) as usize]);
            options.sort_unstable();
            options
        });
        let value = engine.simplify(options.as_ref().map(Options::as_slice));
        let sets = ByPlayer::from_fn(|player| {
            // No option of a game is as good as the game itself, so the value always stays.
            let mut set = Options::from_slice(&[value]);
            set.extend(
                options[player]
                    .iter()
                    .copied()
                    .filter(|&option| !engine.at_least(player, value, option)),
            );
            self.intern(&set)
        });
        Legacy::new(sets, engine.outcome(value))
    }

    /// The value of one word, from all its subwords.
    pub(super) fn value(&self, engine: &mut Engine<'_>, letters: &[Player]) -> Id {
        // `ending_here[start]` is the subword from `start` to the letter in hand.
        let mut ending_here: Vec<Legacy> = Vec::new();
        for (end, &letter) in letters.iter().enumerate() {
            ending_here.push(self.letter(engine, letter));
            for start in (0..end).rev() {
                ending_here[start] = self.join(engine, ending_here[start + 1], ending_here[start]);
            }
        }
        self.owner(ending_here[0].set(Player::Left))
    }
}
