//! The outcome solver: who wins a sum moving first, by search for one winning move.
//!
//! A state is a few large parts beside one canonical value, into which every small part is added
//! as it splits off. Threads share the work as in the value solver, except that the first move of
//! a state is never put off, since it usually settles the state alone.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Ruleset;
use super::table::{Busy, Table, words};
use super::value::{Part, Values, Worker};
use crate::game::{Engine, Id, Options};
use crate::player::Player;
use crate::runtime::{AtomicMap, budget, deep};

const REPORT_PERIOD: u64 = 4096;

/// Large parts, and the value of all the rest.
#[derive(Clone)]
pub(super) struct State<P> {
    parts: SmallVec<[Part<P>; 3]>,
    rest: Id,
}

/// A state and the player to move. The last word of each holds the rest and the player.
#[derive(Clone, Copy, Hash)]
enum Key {
    Narrow([u64; 2]),
    Wide([u64; 3]),
    /// Several parts, or one with no key, by the number that [`Results::number`] gave them.
    Numbered([u64; 1]),
}

/// What searches have found so far.
pub(super) struct Results<P> {
    narrow: AtomicMap<2>,
    wide: AtomicMap<3>,
    numbered: AtomicMap<1>,
    part_numbers: Table<P>,
    /// The number of a list of parts, by those of its last part and of the list before that.
    list_numbers: AtomicMap<1>,
    last_number: AtomicU32,
}

impl<P> Default for Results<P> {
    fn default() -> Self {
        Results {
            narrow: AtomicMap::default(),
            wide: AtomicMap::default(),
            numbered: AtomicMap::default(),
            part_numbers: Table::default(),
            list_numbers: AtomicMap::default(),
            last_number: AtomicU32::new(0),
        }
    }
}

impl<P> Results<P> {
    #[inline]
    fn get(&self, key: &Key) -> Option<bool> {
        let word = match key {
            Key::Narrow(key) => self.narrow.get(key),
            Key::Wide(key) => self.wide.get(key),
            Key::Numbered(key) => self.numbered.get(key),
        };
        word.map(|word| word == 1)
    }

    #[inline]
    fn insert(&self, key: &Key, wins: bool) {
        match key {
            Key::Narrow(key) => self.narrow.insert(key, wins.into()),
            Key::Wide(key) => self.wide.insert(key, wins.into()),
            Key::Numbered(key) => self.numbered.insert(key, wins.into()),
        }
    }

    fn new_number(&self) -> u32 {
        match self.last_number.fetch_add(1, Relaxed) {
            number if number < 1 << 31 => number,
            _ => budget::out_of_memory("the search has met more than two billion sums of parts"),
        }
    }

    /// A number that only this multiset of parts has.
    fn number<R: Ruleset<Position = P>>(&self, rules: &R, parts: &[Part<P>]) -> u32
    where
        P: Clone + Eq + std::hash::Hash,
    {
        let number = |(part, negated): &Part<P>| {
            let (table, key) = (&self.part_numbers, rules.key(part));
            table.get(part, key).unwrap_or_else(|| table.insert(part, key, self.new_number())) << 1
                | u32::from(*negated)
        };
        let mut numbers: SmallVec<[u32; 8]> = parts.iter().map(number).collect();
        numbers.sort_unstable();
        let append = |list: u32, part: u32| {
            let key = [u64::from(list) << 32 | u64::from(part)];
            let fresh = || {
                self.list_numbers
                    .update(&key, |held| held.unwrap_or_else(|| (self.new_number() << 1).into()))
            };
            self.list_numbers.get(&key).unwrap_or_else(fresh) as u32
        };
        numbers.into_iter().reduce(append).unwrap_or(u32::MAX)
    }
}

#[derive(Clone)]
enum Move<P> {
    /// In the part with this index, to this position.
    InPart(u32, P),
    InRest(Id),
}

/// One thread's search.
pub(super) struct Searcher<'a, R: Ruleset> {
    rules: &'a R,
    results: &'a Results<R::Position>,
    values: Worker<'a, R>,
    busy: Option<&'a Busy>,
    searched: u64,
    quota: u64,
    /// The moves of every state on the search path, with their promise.
    moves: Vec<(i32, Move<R::Position>)>,
    integers: FxHashMap<i32, Id>,
    rest_options: FxHashMap<(Id, Player), Options>,
}

impl<'a, R: Ruleset> Searcher<'a, R> {
    /// A search of at most `quota` states, in a team if `busy` is given.
    pub(super) fn new(
        rules: &'a R,
        values: &'a Values<R::Position>,
        results: &'a Results<R::Position>,
        busy: Option<&'a Busy>,
        quota: u64,
    ) -> Self {
        Searcher {
            rules,
            results,
            values: Worker::new(rules, values),
            busy,
            searched: 0,
            quota,
            moves: Vec::new(),
            integers: FxHashMap::default(),
            rest_options: FxHashMap::default(),
        }
    }

    /// Whether `player` wins the sum moving first; `None` if the quota ran out first.
    pub(super) fn run(
        &mut self,
        engine: &mut Engine<'_>,
        positions: &[Part<R::Position>],
        rest: Id,
        player: Player,
    ) -> Option<bool> {
        let mut state = State { parts: SmallVec::new(), rest };
        for (position, negated) in positions {
            self.include(engine, &mut state, position, *negated);
        }
        match self.settled(engine, &state, player) {
            Ok(wins) => Some(wins),
            Err(key) => self.search(engine, &state, player, &key),
        }
    }

    /// Adds a position, or its negative, to `state`.
    #[inline]
    fn include(
        &mut self,
        engine: &mut Engine<'_>,
        state: &mut State<R::Position>,
        position: &R::Position,
        negated: bool,
    ) {
        let rules = self.rules;
        rules.split(position, |part| {
            let (part, swapped) = rules.representative(part);
            let negated = negated != swapped;
            if rules.is_small(&part) {
                let value = self
                    .values
                    .part_value(engine, (part, negated))
                    .expect("this worker has no quota");
                state.rest = engine.add(state.rest, value);
                return;
            }
            let cancels = |held: &Part<R::Position>| {
                held.0 == part && (held.1 != negated || rules.is_impartial())
            };
            match state.parts.iter().position(cancels) {
                Some(index) => drop(state.parts.swap_remove(index)),
                None => state.parts.push((part, negated)),
            }
        });
    }

    /// Whether `player` wins moving first, if that is known without a move; else the state's key.
    #[inline]
    fn settled(
        &mut self,
        engine: &mut Engine<'_>,
        state: &State<R::Position>,
        player: Player,
    ) -> Result<bool, Key> {
        if state.parts.is_empty() {
            return Ok(engine.node(state.rest).bounds.wins_first(player));
        }
        if self
            .floor(engine, state, !player)
            .is_some_and(|debt| engine.at_least(!player, state.rest, debt))
        {
            return Ok(false);
        }
        if self
            .floor(engine, state, player)
            .is_some_and(|debt| !engine.at_least(!player, state.rest, debt))
        {
            return Ok(true);
        }
        let key = self.key(engine, state, player);
        self.results.get(&key).ok_or(key)
    }

    /// The negative of an integer that the parts are at least as good as for `player`.
    #[inline]
    fn floor(
        &mut self,
        engine: &Engine<'_>,
        state: &State<R::Position>,
        player: Player,
    ) -> Option<Id> {
        let guarantees = state
            .parts
            .iter()
            .map(|(part, negated)| self.rules.guarantee(part, role(player, *negated)));
        let debt = -player.signed(guarantees.sum::<Option<i32>>()?);
        Some(*self.integers.entry(debt).or_insert_with(|| engine.store.number(debt)))
    }

    #[inline]
    fn key(&self, engine: &mut Engine<'_>, state: &State<R::Position>, player: Player) -> Key {
        let context = |rest: Id, player: Player| u64::from(rest.to_bits()) << 1 | player as u64;
        if let [(part, negated)] = &state.parts[..]
            && let Some(key) = self.rules.key(part)
        {
            let rest = if *negated { engine.neg(state.rest) } else { state.rest };
            let context = context(rest, role(player, *negated));
            return match words(key) {
                [low, 0] => Key::Narrow([low, context]),
                [low, high] => Key::Wide([low, high, context]),
            };
        }
        Key::Numbered([u64::from(self.results.number(self.rules, &state.parts)) << 32
            | context(state.rest, player)])
    }

    fn push_moves(&mut self, engine: &mut Engine<'_>, state: &State<R::Position>, player: Player) {
        let first = self.moves.len();
        for (index, held @ (part, negated)) in state.parts.iter().enumerate() {
            if state.parts[..index].contains(held) {
                continue;
            }
            let player = role(player, *negated);
            let before = if state.parts.len() > 1 { self.rules.promise(part, player) } else { 0 };
            self.rules.moves(part, player, |option| {
                engine.tick();
                self.moves.push((
                    self.rules.promise(&option, player) - before,
                    Move::InPart(index as u32, option),
                ));
            });
        }
        // Insertion sort: lists are short, and a library sort would be compiled for each ruleset.
        for end in first + 1..self.moves.len() {
            let place = self.moves[first..end].partition_point(|held| held.0 >= self.moves[end].0);
            self.moves[first + place..=end].rotate_right(1);
        }
        let options = self.rest_options.entry((state.rest, player)).or_insert_with(|| {
            let mut options = engine.options(state.rest, player);
            options.sort_by_key(|&option| -engine.node(option).bounds.merit(player));
            options
        });
        self.moves.extend(options.iter().map(|&option| (0, Move::InRest(option))));
    }

    #[inline]
    fn after(
        &mut self,
        engine: &mut Engine<'_>,
        state: &State<R::Position>,
        chosen: &Move<R::Position>,
    ) -> State<R::Position> {
        let mut next = state.clone();
        match chosen {
            Move::InRest(option) => next.rest = *option,
            Move::InPart(index, option) => {
                let (_, negated) = next.parts.swap_remove(*index as usize);
                self.include(engine, &mut next, option, negated);
            }
        }
        next
    }

    fn search(
        &mut self,
        engine: &mut Engine<'_>,
        state: &State<R::Position>,
        player: Player,
        key: &Key,
    ) -> Option<bool> {
        engine.tick();
        self.searched += 1;
        if self.searched > self.quota {
            return None;
        }
        if self.searched.is_multiple_of(REPORT_PERIOD) {
            budget::report_positions(REPORT_PERIOD);
        }
        if let Some(busy) = self.busy {
            busy.mark(key);
        }
        let first = self.moves.len();
        self.push_moves(engine, state, player);
        let first_round = self.moves.len();
        let mut index = first;
        let mut wins = false;
        while !wins && let Some((_, chosen)) = self.moves.get(index).cloned() {
            let next = self.after(engine, state, &chosen);
            let polite = index != first && index < first_round;
            match self.settled(engine, &next, !player) {
                Ok(reply_wins) => wins = !reply_wins,
                Err(key) if polite && self.busy.is_some_and(|busy| busy.contains(key)) => {
                    self.moves.push((0, chosen))
                }
                Err(next_key) => {
                    wins = !deep(|| self.search(engine, &next, !player, &next_key))?;
                    // Another thread may have settled this state meanwhile.
                    if let Some(known) = self.busy.and_then(|_| self.results.get(key)) {
                        wins = known;
                        break;
                    }
                }
            }
            index += 1;
        }
        self.moves.truncate(first);
        self.results.insert(key, wins);
        Some(wins)
    }
}

/// The side that `player` takes in a part, which is the other one if the part is negated.
#[inline]
fn role(player: Player, negated: bool) -> Player {
    if negated { !player } else { player }
}
