//! Acyclic graphs in layers, after Sugiyama. An edge that skips layers has a node of its own in
//! each, so it never runs through a vertex.

use super::crossings::Layers;
use super::{Layout, Link, abscissas, arc};
use crate::draw::geometry::{Point, at};
use crate::error::{Error, Result};

const GAP: f64 = 14.0;
/// The least and greatest heights of the band between two layers.
const BAND: [f64; 2] = [36.0, 160.0];
/// How far to the side an edge that leans would like to go.
const LEAN: f64 = 44.0;
/// The most nodes, with those of long edges.
const MOST_NODES: usize = 20_000;

/// An edge from an upper vertex to a lower one. It leans left at −1 and right at 1.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Edge {
    pub(in crate::draw) ends: [usize; 2],
    pub(in crate::draw) lean: f64,
}

/// The layer of each vertex: the length of the longest path down to it.
fn ranks(order: usize, edges: &[Edge]) -> Vec<usize> {
    let (mut below, mut waiting) = (vec![Vec::new(); order], vec![0; order]);
    for &Edge { ends: [upper, lower], .. } in edges {
        below[upper].push(lower);
        waiting[lower] += 1;
    }
    let mut ranks = vec![0; order];
    let mut ready: Vec<usize> = (0..order).filter(|&vertex| waiting[vertex] == 0).collect();
    let sources = ready.clone();
    while let Some(upper) = ready.pop() {
        for &lower in &below[upper] {
            ranks[lower] = ranks[lower].max(ranks[upper] + 1);
            waiting[lower] -= 1;
            ready.extend((waiting[lower] == 0).then_some(lower));
        }
    }
    for source in sources {
        ranks[source] = below[source].iter().map(|&lower| ranks[lower] - 1).min().unwrap_or(0);
    }
    ranks
}

/// The curve along which `edge` passes the nodes of `chain`. It crosses each layer upright, and an
/// edge that leans leaves its vertex on that side.
fn curve(chain: &[usize], lean: f64, places: &[Point], sizes: &[Point]) -> Vec<Point> {
    let half = |node: usize| at(0.0, sizes[node].y / 2.0);
    let mut points = vec![places[chain[0]] + half(chain[0]) + at(lean * 6.0, 0.0)];
    for (index, &node) in chain.iter().enumerate().skip(1) {
        let (is_first, is_last) = (index == 1, index + 1 == chain.len());
        let from = points[points.len() - 1];
        let to = places[node] - half(node) + at(if is_last { lean * 4.0 } else { 0.0 }, 0.0);
        let (straight, upright) = (arc(from, to, 0.0), at(0.0, (to.y - from.y) / 2.0));
        let start = match is_first {
            true if lean * (to.x - from.x) < 12.0 * lean.abs() => from + at(lean * 26.0, upright.y),
            true => straight[1],
            false => from + upright,
        };
        points.extend([start, if is_last { straight[2] } else { to - upright }, to]);
        if !is_last {
            points.extend(&arc(to, places[node] + half(node), 0.0)[1..]);
        }
    }
    points
}

/// Lays out a graph with no cycles, with its edges leading down.
pub(in crate::draw) fn downward(sizes: &[Point], edges: &[Edge]) -> Result<Layout> {
    let order = sizes.len();
    let mut ranks = ranks(order, edges);
    let mut links = vec![[Vec::new(), Vec::new()]; order];
    let mut chains = Vec::new();
    for &Edge { ends: [upper, lower], lean } in edges {
        let mut chain = vec![upper];
        for rank in ranks[upper] + 1..ranks[lower] {
            chain.push(ranks.len());
            ranks.push(rank);
        }
        if ranks.len() > MOST_NODES {
            return Err(Error::input("this graph has too many long edges to draw")
                .with_hint("draw a smaller one"));
        }
        chain.push(lower);
        links.resize(ranks.len(), Default::default());
        for (index, pair) in chain.windows(2).enumerate() {
            let lean = if index == 0 { lean } else { 0.0 };
            links[pair[1]][0].push((pair[0], lean));
            links[pair[0]][1].push((pair[1], -lean));
        }
        chains.push(chain);
    }
    let mut rows = vec![Vec::new(); ranks.iter().max().map_or(0, |last| last + 1)];
    ranks.iter().enumerate().for_each(|(node, &rank)| rows[rank].push(node));
    let mut layers = Layers { rows, links };
    layers.untangle();

    let mut sizes = sizes.to_vec();
    sizes.resize(ranks.len(), at(-GAP / 2.0, 0.0));
    let pulls = |sides: &[Vec<Link>; 2]| {
        sides.concat().iter().map(|&(to, lean)| (to, lean * LEAN)).collect()
    };
    let links: Vec<Vec<Link>> = layers.links.iter().map(pulls).collect();
    let widths: Vec<f64> = sizes.iter().map(|size| size.x).collect();
    let xs = abscissas(&layers.rows, &links, &widths, GAP);
    let (mut places, mut top) = (vec![Point::default(); ranks.len()], 0.0);
    for row in &layers.rows {
        let height = row.iter().map(|&node| sizes[node].y).fold(0.0, f64::max);
        let mut reach = 0.0f64;
        for &node in row {
            places[node] = at(xs[node], top + height / 2.0);
            sizes[node].y = if node < order { sizes[node].y } else { height };
            let spans = layers.links[node][1].iter().map(|link| (xs[link.0] - xs[node]).abs());
            reach = spans.fold(reach, f64::max);
        }
        // Edges that are nearly level are hard to follow.
        top += height + (reach / 5.0).clamp(BAND[0], BAND[1]);
    }
    let routes = chains.iter().zip(edges).map(|(it, edge)| curve(it, edge.lean, &places, &sizes));
    let routes = routes.collect();
    places.truncate(order);
    Ok(Layout { places, routes })
}

/// Lays out a Hasse diagram, whose edges lead from a lower element to one that covers it.
pub(in crate::draw) fn upward(sizes: &[Point], covers: &[[usize; 2]]) -> Result<Layout> {
    let edges: Vec<Edge> = covers.iter().map(|&ends| Edge { ends, lean: 0.0 }).collect();
    let mut layout = downward(sizes, &edges)?;
    let points = layout.places.iter_mut().chain(layout.routes.iter_mut().flatten());
    points.for_each(|point| point.y = -point.y);
    Ok(layout)
}
