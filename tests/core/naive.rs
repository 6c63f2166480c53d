//! Conway's definitions, with memo tables and no other cleverness: the standard that the library
//! is held to. Numbers, ups and nimbers are ordinary trees here.

use cgtk::Player::{Left, Right};
use cgtk::{ByPlayer, Dyadic, Game, Player};
use rustc_hash::FxHashMap;

use crate::random::Tree;

/// A form. Equal trees have equal numbers.
pub(crate) type Node = usize;
pub(crate) type Sides = ByPlayer<Vec<Node>>;

#[derive(Default)]
pub(crate) struct Naive {
    nodes: Vec<Sides>,
    numbering: FxHashMap<Sides, Node>,
    order: FxHashMap<(Node, Node), bool>,
    results: FxHashMap<(&'static str, Node, Node), Node>,
    read: FxHashMap<Game, Node>,
}

impl Naive {
    fn form(&mut self, sides: Sides) -> Node {
        let sides = sides.map(|mut side| {
            side.sort_unstable();
            side.dedup();
            side
        });
        *self.numbering.entry(sides).or_insert_with_key(|sides| {
            self.nodes.push(sides.clone());
            self.nodes.len() - 1
        })
    }

    pub(crate) fn options(&self, g: Node, player: Player) -> Vec<Node> {
        self.nodes[g][player].clone()
    }

    pub(crate) fn le(&mut self, g: Node, h: Node) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let answer = !self.options(g, Left).into_iter().any(|left| self.le(h, left))
            && !self.options(h, Right).into_iter().any(|right| self.le(right, g));
        self.order.insert((g, h), answer);
        answer
    }

    /// Whether `g` is at least as good as `h` for `player`.
    pub(crate) fn at_least(&mut self, player: Player, g: Node, h: Node) -> bool {
        self.le(player.pick(h, g), player.pick(g, h))
    }

    /// The canonical form of the game with these canonical options.
    pub(crate) fn canonical(&mut self, sides: Sides) -> Node {
        let g = self.form(sides);
        let simpler = ByPlayer::from_fn(|player| {
            let all = self.options(g, player);
            let mut kept = Vec::new();
            for &option in &all {
                if all.iter().any(|&other| other != option && self.at_least(player, other, option))
                {
                    continue;
                }
                let mut replies = self.options(option, !player).into_iter();
                match replies.find(|&reply| self.at_least(!player, reply, g)) {
                    Some(reply) => kept.extend(self.options(reply, player)),
                    None => kept.push(option),
                }
            }
            kept
        });
        if simpler == self.nodes[g] { g } else { self.canonical(simpler) }
    }

    /// The canonical form of the game whose options `define` gives, remembered under `key`.
    pub(crate) fn define(
        &mut self,
        key: (&'static str, Node, Node),
        mut define: impl FnMut(&mut Naive, Player) -> Vec<Node>,
    ) -> Node {
        if let Some(&known) = self.results.get(&key) {
            return known;
        }
        let sides = ByPlayer::from_fn(|player| define(self, player));
        let result = self.canonical(sides);
        self.results.insert(key, result);
        result
    }

    /// `f` of each option of `player`.
    pub(crate) fn each(
        &mut self,
        g: Node,
        player: Player,
        mut f: impl FnMut(&mut Naive, Node) -> Node,
    ) -> Vec<Node> {
        self.options(g, player).into_iter().map(|option| f(self, option)).collect()
    }

    pub(crate) fn add(&mut self, g: Node, h: Node) -> Node {
        self.define(("+", g.min(h), g.max(h)), |naive, player| {
            let in_g = naive.each(g, player, |naive, option| naive.add(option, h));
            [in_g, naive.each(h, player, |naive, option| naive.add(g, option))].concat()
        })
    }

    pub(crate) fn neg(&mut self, g: Node) -> Node {
        self.define(("-", g, g), |naive, player| naive.each(g, !player, Naive::neg))
    }

    /// `g + h` for Left and `g - h` for Right.
    pub(crate) fn shift(&mut self, player: Player, g: Node, h: Node) -> Node {
        let h = if player == Left { h } else { self.neg(h) };
        self.add(g, h)
    }

    pub(crate) fn zero(&mut self) -> Node {
        self.form(Sides::default())
    }

    pub(crate) fn times(&mut self, g: Node, factor: i32) -> Node {
        let player = if factor > 0 { Left } else { Right };
        (0..factor.abs()).fold(self.zero(), |total, _| self.shift(player, total, g))
    }

    /// Walks down the tree of numbers to `x`.
    pub(crate) fn number(&mut self, x: &Dyadic) -> Node {
        let mut sides = Sides::default();
        loop {
            let g = self.form(sides.clone());
            match self.as_number(g).unwrap() {
                here if here == *x => return g,
                here => sides[if here < *x { Left } else { Right }] = vec![g],
            }
        }
    }

    pub(crate) fn nimber(&mut self, heap: u32) -> Node {
        let mut smaller = Vec::new();
        for _ in 0..=heap {
            let next = self.form(ByPlayer::from_fn(|_| smaller.clone()));
            smaller.push(next);
        }
        smaller[heap as usize]
    }

    pub(crate) fn up(&mut self) -> Node {
        let sides = ByPlayer::new(vec![self.zero()], vec![self.nimber(1)]);
        self.form(sides)
    }

    /// The number that the canonical form `g` is, if any.
    pub(crate) fn as_number(&self, g: Node) -> Option<Dyadic> {
        self.numbers_below(g, &mut FxHashMap::default())
    }

    fn numbers_below(&self, g: Node, known: &mut FxHashMap<Node, Dyadic>) -> Option<Dyadic> {
        if let Some(x) = known.get(&g) {
            return Some(x.clone());
        }
        let mut value = |g| self.numbers_below(g, known);
        let x = match (&self.nodes[g][Left][..], &self.nodes[g][Right][..]) {
            ([], []) => Dyadic::from(0),
            (&[left], []) => value(left)? + Dyadic::from(1),
            ([], &[right]) => value(right)? - Dyadic::from(1),
            (&[left], &[right]) => {
                let (left, right) = (value(left)?, value(right)?);
                (left < right).then(|| (left + right).half())?
            }
            _ => return None,
        };
        known.insert(g, x.clone());
        Some(x)
    }

    pub(crate) fn as_integer(&self, g: Node) -> Option<i32> {
        self.as_number(g)?.as_integer()?.try_into().ok()
    }

    /// Computes something for `g` from the same of its options, once for each form.
    pub(crate) fn fold<T: Clone>(
        &self,
        g: Node,
        mut f: impl FnMut(Node, ByPlayer<Vec<T>>) -> T,
    ) -> T {
        let mut below = std::collections::BTreeSet::from([g]);
        for node in (0..=g).rev() {
            if below.contains(&node) {
                below.extend(self.nodes[node].iter().flatten());
            }
        }
        let mut results = FxHashMap::<Node, T>::default();
        for node in below {
            let of = |side: &Vec<Node>| side.iter().map(|node| results[node].clone()).collect();
            let options = self.nodes[node].as_ref().map(of);
            results.insert(node, f(node, options));
        }
        results[&g].clone()
    }

    pub(crate) fn birthday(&self, g: Node) -> u32 {
        self.fold(g, |_, days| days.into_iter().flatten().max().map_or(0, |day| day + 1))
    }

    pub(crate) fn stops(&self, g: Node) -> ByPlayer<Dyadic> {
        self.fold(g, |node, options: ByPlayer<Vec<ByPlayer<Dyadic>>>| {
            ByPlayer::from_fn(|player| {
                let stops = options[player].iter().map(|stops| stops[!player].clone());
                let best = player.pick(stops.clone().max(), stops.min());
                self.as_number(node).or(best).unwrap()
            })
        })
    }

    /// The canonical form of `tree`.
    pub(crate) fn eval(&mut self, tree: &Tree) -> Node {
        match tree {
            Tree::Leaf(number, ups, heap) => {
                let (number, up, nimber) = (self.number(number), self.up(), self.nimber(*heap));
                let ups = self.times(up, *ups);
                let small = self.add(ups, nimber);
                self.add(number, small)
            }
            Tree::Braces(sides) => {
                let side = |side: &Vec<Tree>| side.iter().map(|tree| self.eval(tree)).collect();
                let sides = sides.as_ref().map(side);
                self.canonical(sides)
            }
        }
    }

    /// The library's canonical form, copied as it is.
    pub(crate) fn read(&mut self, game: &Game) -> Node {
        if let Some(&known) = self.read.get(game) {
            return known;
        }
        let sides =
            ByPlayer::from_fn(|player| game.options(player).map(|game| self.read(&game)).collect());
        let node = self.form(sides);
        self.read.insert(game.clone(), node);
        node
    }

    /// Asserts that the library's `game` is the very tree `expected`.
    #[track_caller]
    pub(crate) fn confirm(&mut self, game: &Game, expected: Node) {
        assert!(self.read(game) == expected, "the definitions do not give {game}");
    }
}
