//! The definitions, with no cleverness.

use std::collections::{BTreeSet, HashMap};

use cgtk::{ByPlayer, Outcome, Player, Position};
use proptest::prelude::*;

pub(crate) fn mex(values: impl IntoIterator<Item = usize>) -> usize {
    let values: BTreeSet<usize> = values.into_iter().collect();
    (0..).find(|value| !values.contains(value)).unwrap()
}

/// The nim values of heaps 0 to `last` for a code such as `0.77`, or for `grundy`.
pub(crate) fn nim_values(code: &str, last: usize) -> Vec<u16> {
    let unequal = usize::from(code == "grundy");
    let digits = if unequal == 1 { "4" } else { code };
    let digits: Vec<u32> = digits.chars().filter_map(|c| c.to_digit(16)).collect();
    let (mut values, mut reached_from) = (vec![0u16], Box::new([0; 1 << 16]));
    for heap in 1..=last {
        let mut reach = |value: u16| reached_from[usize::from(value)] = heap;
        for (digit, rest) in digits.iter().zip((0..=heap).rev()) {
            if digit & 1 != 0 && rest == 0 {
                reach(0);
            }
            if digit & 2 != 0 && rest > 0 {
                reach(values[rest]);
            }
            if digit & 4 != 0 && rest > 1 {
                let smaller = &values[1..=(rest - unequal) / 2];
                smaller.iter().zip(values[..rest].iter().rev()).for_each(|(a, b)| reach(a ^ b));
            }
            for a in (1..=rest / 3).filter(|_| digit & 8 != 0) {
                (a..=(rest - a) / 2)
                    .for_each(|b| reach(values[a] ^ values[b] ^ values[rest - a - b]));
            }
        }
        values.push(reached_from.iter().position(|&from| from != heap).unwrap() as u16);
    }
    values
}

/// The nim value of a position, from its moves alone.
pub(crate) fn nim_value(position: &Position, known: &mut HashMap<Position, usize>) -> usize {
    if let Some(&value) = known.get(position) {
        return value;
    }
    let value = mex(position.moves(Player::Left).iter().map(|option| nim_value(option, known)));
    known.insert(position.clone(), value);
    value
}

/// A game tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tree(pub(crate) ByPlayer<Vec<Tree>>);

impl Tree {
    pub(crate) fn impartial(options: Vec<Tree>) -> Tree {
        Tree(ByPlayer::new(options.clone(), options))
    }

    pub(crate) fn text(&self) -> String {
        let side = |player: Player| Vec::from_iter(self.0[player].iter().map(Tree::text)).join(",");
        format!("{{{}|{}}}", side(Player::Left), side(Player::Right))
    }
}

pub(crate) fn trees() -> impl Strategy<Value = Tree> {
    Just(Tree::default()).prop_recursive(4, 12, 3, |inner| {
        let side = || prop::collection::vec(inner.clone(), 0..3);
        (side(), side()).prop_map(|(left, right)| Tree(ByPlayer::new(left, right)))
    })
}

pub(crate) fn impartial_trees() -> impl Strategy<Value = Tree> {
    let heap = |size| {
        (0..size)
            .fold(Vec::new(), |heaps, _| [heaps.clone(), vec![Tree::impartial(heaps)]].concat())
    };
    let heaps = (0..4).prop_map(move |size| Tree::impartial(heap(size)));
    heaps.prop_recursive(3, 8, 2, |inner| {
        prop::collection::vec(inner, 1..3).prop_map(Tree::impartial)
    })
}

/// Games by number, in which equal trees are one and a sum is a list.
#[derive(Default)]
pub(crate) struct Games {
    options: Vec<ByPlayer<Vec<usize>>>,
    numbers: HashMap<ByPlayer<Vec<usize>>, usize>,
    positions: HashMap<Position, usize>,
    misere: HashMap<(Vec<usize>, Player), bool>,
}

impl Games {
    pub(crate) fn game(&mut self, options: ByPlayer<Vec<usize>>) -> usize {
        let options = options.map(|side| Vec::from_iter(BTreeSet::from_iter(side)));
        *self.numbers.entry(options.clone()).or_insert_with(|| {
            self.options.push(options);
            self.options.len() - 1
        })
    }

    pub(crate) fn tree(&mut self, tree: &Tree) -> usize {
        let options =
            tree.0.as_ref().map(|side| side.iter().map(|option| self.tree(option)).collect());
        self.game(options)
    }

    pub(crate) fn position(&mut self, position: &Position) -> usize {
        if let Some(&game) = self.positions.get(position) {
            return game;
        }
        let options = ByPlayer::from_fn(|player| {
            position.moves(player).iter().map(|option| self.position(option)).collect()
        });
        let game = self.game(options);
        self.positions.insert(position.clone(), game);
        game
    }

    pub(crate) fn nim_heap(&mut self, size: usize) -> usize {
        let smaller = Vec::from_iter((0..size).map(|size| self.nim_heap(size)));
        self.game(ByPlayer::new(smaller.clone(), smaller))
    }

    pub(crate) fn negative(&mut self, game: usize) -> usize {
        let sides = self.options[game].clone().swapped();
        let sides =
            sides.map(|side| side.into_iter().map(|option| self.negative(option)).collect());
        self.game(sides)
    }

    pub(crate) fn moves(&self, sum: &[usize], player: Player) -> Vec<Vec<usize>> {
        let mut moves = Vec::new();
        for (index, &game) in sum.iter().enumerate() {
            for &option in &self.options[game][player] {
                let mut next = sum.to_vec();
                next[index] = option;
                next.sort_unstable();
                moves.push(next);
            }
        }
        moves
    }

    pub(crate) fn wins_misere(&mut self, sum: &[usize], player: Player) -> bool {
        if let Some(&wins) = self.misere.get(&(sum.to_vec(), player)) {
            return wins;
        }
        let moves = self.moves(sum, player);
        let wins = moves.is_empty() || moves.iter().any(|next| !self.wins_misere(next, !player));
        self.misere.insert((sum.to_vec(), player), wins);
        wins
    }

    pub(crate) fn misere_outcome(&mut self, sum: &[usize]) -> Outcome {
        Outcome::from_wins_first(|player| self.wins_misere(sum, player))
    }
}
