//! The canonical values of all words of each length, by two routes.
//!
//! A word of n letters is numbered by its binary digits, with 0 for L and the first letter highest.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashSet;

use super::count::Count;
use super::letter_value;
use super::option_sets::{Legacy, OptionSets, Received};
use crate::form::FormGraph;
use crate::game::{Engine, with_engine};
use crate::player::{ByPlayer, Player};
use crate::runtime::{Zeroed, budget, threads};

/// How many words a thread takes at a time.
const CHUNK: usize = 256;

/// Builds the DAG of all the words as forms, canonicalises each, and compares it with 0.
pub(super) fn by_forms(lengths: RangeInclusive<usize>) -> Vec<Count> {
    with_engine(|engine| {
        let mut graph = FormGraph::default();
        let mut values = Vec::new();
        // `words[k]` holds the words of k + 1 letters.
        let mut words: Vec<Vec<NodeIndex>> =
            vec![Player::BOTH.map(|letter| graph.literal(letter_value(letter))).into()];
        let mut counts = Vec::new();
        for length in 1..=*lengths.end() {
            if length > 1 {
                let node = |word: usize| {
                    let suffixes =
                        (1..length).map(|kept| words[kept - 1][word % (1 << kept)]).collect();
                    let prefixes =
                        (1..length).map(|kept| words[kept - 1][word >> (length - kept)]).collect();
                    graph.node(ByPlayer::new(suffixes, prefixes))
                };
                let level = (0..1 << length).map(node).collect();
                words.push(level);
            }
            graph.extend_values(engine, &mut values);
            budget::report_positions(1 << length);
            if lengths.contains(&length) {
                let level = words[length - 1].iter().map(|node| values[node.index()]);
                let mut classes = [0u64; 4];
                level.clone().for_each(|value| classes[engine.outcome(value) as usize] += 1);
                counts.push(Count::new(
                    length,
                    classes.map(Into::into),
                    Some(level.collect::<FxHashSet<_>>().len()),
                ));
            }
        }
        counts
    })
}

/// What one thread saw of the words of one length.
#[derive(Default)]
struct Tally {
    classes: [u64; 4],
    /// A bit for each set that a word handed on to Left. There are far fewer sets than words.
    sets: Vec<u64>,
}

impl Tally {
    #[inline]
    fn add(&mut self, legacy: Legacy) {
        self.classes[legacy.outcome() as usize] += 1;
        let set = legacy.set(Player::Left) as usize;
        if set / 64 >= self.sets.len() {
            self.sets.resize(set / 32 + 1, 0);
        }
        self.sets[set / 64] |= 1 << (set % 64);
    }

    fn total(tallies: &[Tally], length: usize, sets: &OptionSets) -> Count {
        let classes = std::array::from_fn(|class| {
            tallies.iter().map(|tally| tally.classes[class]).sum::<u64>().into()
        });
        let words = tallies.iter().flat_map(|tally| tally.sets.iter().zip(0u32..));
        let seen = words.flat_map(|(&word, index)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| index * 64 + bit)
        });
        let values: FxHashSet<_> = seen.map(|set| sets.owner(set)).collect();
        Count::new(length, classes, Some(values.len()))
    }
}

/// Finds the legacies of the words one letter longer than `shorter`, on all threads. They are kept
/// in `level` unless it is empty.
fn lengthen(
    engine: &Engine<'_>,
    sets: &OptionSets,
    shorter: &[AtomicU64],
    level: &[AtomicU64],
) -> Vec<Tally> {
    let received = |word: usize| {
        let legacy = |index: usize| Legacy::from_bits(shorter[index].load(Relaxed));
        Received::new(legacy(word & (shorter.len() - 1)), legacy(word / 2))
    };
    let (store, words) = (engine.store, 2 * shorter.len());
    threads::share(words, CHUNK, |chunks| {
        Engine::run(store, |engine| {
            let mut tally = Tally::default();
            for chunk in chunks {
                budget::report_positions(chunk.len() as u64);
                chunk.clone().for_each(|word| sets.prefetch(received(word)));
                for word in chunk {
                    let legacy = sets.join(engine, received(word));
                    tally.add(legacy);
                    if let Some(slot) = level.get(word) {
                        slot.store(legacy.to_bits(), Relaxed);
                    }
                }
            }
            tally
        })
    })
}

/// Finds the same values as [`by_forms`] from interned sets of options.
pub(super) fn by_values(lengths: RangeInclusive<usize>) -> Vec<Count> {
    with_engine(|engine| {
        let mut sets = OptionSets::default();
        let mut shorter: Zeroed<AtomicU64> = Zeroed::new(2);
        let mut tallies = vec![Tally::default()];
        for (slot, letter) in shorter.iter().zip(Player::BOTH) {
            let legacy = sets.letter(engine, letter);
            tallies[0].add(legacy);
            slot.store(legacy.to_bits(), Relaxed);
        }
        let mut counts = Vec::new();
        for length in 1..=*lengths.end() {
            if length > 1 {
                // No longer words will need the last level, so it is not kept.
                let is_last = length == *lengths.end();
                if is_last {
                    sets.close();
                }
                let level = Zeroed::new(if is_last { 0 } else { 1 << length });
                tallies = lengthen(engine, &sets, &shorter, &level);
                shorter = level;
            }
            counts.extend(lengths.contains(&length).then(|| Tally::total(&tallies, length, &sets)));
        }
        counts
    })
}
