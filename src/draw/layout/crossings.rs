//! An order for the nodes of each layer, in which few edges cross.

use super::Link;
use crate::runtime::budget;

/// Nodes in layers, with edges only between neighbouring layers.
pub(super) struct Layers {
    pub(super) rows: Vec<Vec<usize>>,
    /// For each node, its links upwards and then downwards. Their offsets are from −1 to 1.
    pub(super) links: Vec<[Vec<Link>; 2]>,
}

/// About how many comparisons of edges the search may make.
const EFFORT: usize = 3_000_000;

/// How many crossings it is worth to have Left's option to the left of Right's.
const TWIST: usize = 6;

impl Layers {
    /// The crossings between the edges of two nodes of a layer, if `a` is left of `b`. Two edges
    /// that leave a node in the wrong directions count as well.
    fn cost(&self, places: &[usize], a: usize, b: usize) -> usize {
        let mut cost = 0;
        for side in 0..2 {
            for &(one, my_lean) in &self.links[a][side] {
                for &(other, their_lean) in &self.links[b][side] {
                    let is_twisted = one == other && side == 0 && my_lean > their_lean;
                    cost +=
                        usize::from(places[one] > places[other]) + TWIST * usize::from(is_twisted);
                }
            }
        }
        cost
    }

    fn total_cost(&self, places: &[usize]) -> usize {
        let row_cost = |row: &Vec<usize>| {
            budget::poll(1);
            let after = |index: usize| row[..index].iter().map(move |&a| (a, row[index]));
            (0..row.len()).flat_map(after).map(|(a, b)| self.cost(places, a, b)).sum::<usize>()
        };
        self.rows.iter().map(row_cost).sum()
    }

    fn renumber(&self, row: usize, places: &mut [usize]) {
        self.rows[row].iter().enumerate().for_each(|(place, &node)| places[node] = place);
    }

    /// Sorts each layer by the mean places of its neighbours on one side.
    fn sweep(&mut self, places: &mut [usize], side: usize) {
        let count = self.rows.len();
        for row in (1..count).map(|row| if side == 0 { row } else { count - 1 - row }) {
            let key = |node: usize| match &self.links[node][side][..] {
                [] => places[node] as f64,
                links => {
                    let wanted =
                        links.iter().map(|&(other, lean)| places[other] as f64 + lean / 3.0);
                    wanted.sum::<f64>() / links.len() as f64
                }
            };
            self.rows[row].sort_by(|&a, &b| key(a).total_cmp(&key(b)));
            self.renumber(row, places);
        }
    }

    /// Moves each node in turn to its best place in its layer.
    fn sift(&mut self, places: &mut [usize]) {
        for row in 0..self.rows.len() {
            for node in self.rows[row].clone() {
                budget::poll(1);
                self.rows[row].remove(places[node]);
                let (mut change, mut best) = (0, (0, 0));
                for (passed, &other) in (1..).zip(&self.rows[row]) {
                    change += self.cost(places, other, node) as isize;
                    change -= self.cost(places, node, other) as isize;
                    best = best.min((change, passed));
                }
                self.rows[row].insert(best.1, node);
                self.renumber(row, places);
            }
        }
    }

    /// Improves the order of each layer from several starts, and keeps the best. An order with
    /// no crossings stays as it is.
    pub(super) fn untangle(&mut self) {
        let mut places = vec![0; self.links.len()];
        let edges = |row: &Vec<usize>| row.iter().flat_map(|&it| &self.links[it]).flatten().count();
        let work: usize = self.rows.iter().map(|row| (edges(row) + row.len()).pow(2)).sum();
        let passes = EFFORT / work.max(1);
        (0..self.rows.len()).for_each(|row| self.renumber(row, &mut places));
        if passes > 0 && self.total_cost(&places) == 0 {
            return;
        }
        let mut best = (usize::MAX, self.rows.clone());
        for start in 0..(passes / 4).clamp(1, 40) {
            for row in 0..self.rows.len() {
                let shuffled = |&node: &usize| (node + 1) * (start * 7919 + row * start) % 1009;
                self.rows[row].sort_by_key(shuffled);
                self.renumber(row, &mut places);
            }
            for round in start..start + 5 {
                self.sweep(&mut places, round % 2);
            }
            if passes == 0 {
                return;
            }
            (0..passes.min(3)).for_each(|_| self.sift(&mut places));
            let cost = self.total_cost(&places);
            if cost < best.0 {
                best = (cost, self.rows.clone());
            }
            if cost == 0 {
                break;
            }
        }
        self.rows = best.1;
    }
}
