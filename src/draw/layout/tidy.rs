//! Game trees, with Left's options to the left of their parent and Right's to the right.
//!
//! As in the method of Reingold and Tilford, subtrees are pushed together until their outlines meet.

use super::layered::Edge;
use super::{Layout, arc};
use crate::draw::geometry::{Point, at};

const GAP: f64 = 12.0;
/// The least distance sideways from a node to an option.
const SLANT: f64 = 26.0;
/// The least and greatest heights of the band between two levels.
const BAND: [f64; 2] = [32.0, 130.0];

/// For each level of a subtree from its root down, how far it reaches left and right.
type Outline = Vec<(f64, f64)>;

/// Lays out a tree with root 0. The edges of each node come after those of its parent, and those
/// that lean left come first.
pub(in crate::draw) fn lay_out(sizes: &[Point], edges: &[Edge]) -> Layout {
    let order = sizes.len();
    let mut children = vec![Vec::new(); order];
    edges.iter().for_each(|edge| children[edge.ends[0]].push((edge.ends[1], edge.lean)));
    let (mut offsets, mut outlines) = (vec![0.0; order], vec![Outline::new(); order]);
    for node in (0..order).rev() {
        let mut outline = Outline::new();
        // The places of the last option that leans left, and of the first that leans right.
        let mut inner: [Option<f64>; 2] = [None; 2];
        for &(child, lean) in &children[node] {
            let next = std::mem::take(&mut outlines[child]);
            let clearances = outline.iter().zip(&next).map(|(old, new)| old.1 + GAP - new.0);
            let mut x = clearances.reduce(f64::max).unwrap_or(0.0);
            if lean < 0.0 {
                inner[0] = Some(x);
            } else if inner[1].is_none() {
                x = inner[0].map_or(x, |left| x.max(left + 2.0 * SLANT));
                inner[1] = Some(x);
            }
            offsets[child] = x;
            for (level, (left, right)) in next.into_iter().enumerate() {
                match outline.get_mut(level) {
                    Some(old) => old.1 = right + x,
                    None => outline.push((left + x, right + x)),
                }
            }
        }
        let x = match inner {
            [Some(left), Some(right)] => left.midpoint(right),
            [left, right] => left.map(|x| x + SLANT).or(right.map(|x| x - SLANT)).unwrap_or(0.0),
        };
        children[node].iter().for_each(|&(child, _)| offsets[child] -= x);
        let below = outline.into_iter().map(|(left, right)| (left - x, right - x));
        let half = sizes[node].x / 2.0;
        outlines[node] = [(-half, half)].into_iter().chain(below).collect();
    }
    let (mut places, mut level, mut top) = (vec![Point::default(); order], vec![0], 0.0);
    // Edges start and end at the borders of the levels, where they are clear of all nodes.
    let mut heights = vec![0.0; order];
    while !level.is_empty() {
        let height = level.iter().map(|&node| sizes[node].y).fold(0.0, f64::max);
        let mut next = Vec::new();
        for &node in &level {
            (places[node].y, heights[node]) = (top + height / 2.0, height);
            for &(child, _) in &children[node] {
                places[child].x = places[node].x + offsets[child];
                next.push(child);
            }
        }
        let reach = next.iter().map(|&child| offsets[child].abs()).fold(0.0, f64::max);
        top += height + (reach / 5.0).clamp(BAND[0], BAND[1]);
        level = next;
    }
    let route = |&Edge { ends: [parent, child], lean }: &Edge| {
        let from = places[parent] + at(lean * 3.0, heights[parent] / 2.0);
        arc(from, places[child] - at(0.0, heights[child] / 2.0), 0.0)
    };
    Layout { routes: edges.iter().map(route).collect(), places }
}
