//! Graphs that stand on the ground, which is the line y = 0.

use std::cmp::Ordering::{Greater, Less};
use std::collections::VecDeque;

use super::crossings::Layers;
use super::{Layout, Link, abscissas, petal, route};
use crate::draw::geometry::{Point, at};

const STOREY: f64 = 54.0;
const GAP: f64 = 30.0;

/// Each vertex is as high as its shortest path from `ground` is long, and each edge from the ground
/// has a foot of its own.
pub(in crate::draw) fn lay_out(sizes: &[Point], edges: &[[usize; 2]], ground: usize) -> Layout {
    let order = sizes.len();
    let mut neighbours = vec![Vec::new(); order];
    for &[a, b] in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let above_ground = |vertex: usize| neighbours[vertex].iter().filter(move |&&it| it != ground);
    let mut heights = vec![None; order];
    heights[ground] = Some(0);
    let mut queue = VecDeque::from([ground]);
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[vertex] {
            if heights[next].is_none() {
                heights[next] = heights[vertex].map(|height| height + 1);
                queue.push_back(next);
            }
        }
    }
    // A walk in depth keeps branches, and the two sides of a cycle, together.
    let mut storeys: Vec<Vec<usize>> = vec![Vec::new(); order + 1];
    let mut seen = vec![false; order];
    let mut pending: Vec<usize> = (0..order).rev().filter(|&vertex| vertex != ground).collect();
    pending.extend(above_ground(ground).rev());
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut seen[vertex], true) {
            storeys[heights[vertex].unwrap_or(0)].push(vertex);
            pending.extend(above_ground(vertex).rev());
        }
    }
    let count = |vertex: usize, other| neighbours[vertex].iter().filter(|&&it| it == other).count();
    let room = |vertex: usize| {
        let feet = count(vertex, ground).saturating_sub(1) as f64 * GAP;
        sizes[vertex].x.max(feet) + if count(vertex, vertex) > 0 { 1.5 * GAP } else { 0.0 }
    };
    let widths: Vec<f64> = (0..order).map(room).collect();
    let links = |vertex| match vertex == ground {
        true => Vec::new(),
        false => above_ground(vertex).map(|&other| (other, 0.0)).collect(),
    };
    let links: Vec<Vec<Link>> = (0..order).map(links).collect();
    let sides = |vertex: usize| {
        [Less, Greater].map(|side| {
            let is_on_side = |link: &Link| heights[link.0].cmp(&heights[vertex]) == side;
            links[vertex].iter().copied().filter(is_on_side).collect()
        })
    };
    let mut layers = Layers { rows: storeys, links: (0..order).map(sides).collect() };
    layers.untangle();
    let xs = abscissas(&layers.rows, &links, &widths, GAP);
    let height = |vertex: usize| heights[vertex].map_or(-0.5, |height| height as f64) * STOREY;
    let mut places: Vec<Point> = (0..order).map(|vertex| at(xs[vertex], -height(vertex))).collect();
    let mut free = places.iter().map(|place| place.x).fold(0.0, f64::max) + GAP;
    let (mut ends, mut feet) = (edges.to_vec(), vec![0.0; order]);
    for ends in ends.iter_mut().filter(|ends| ends.contains(&ground)) {
        let top = ends[0] + ends[1] - ground;
        let x = if top == ground {
            free += 1.5 * GAP;
            free
        } else {
            feet[top] += 1.0;
            xs[top] + (feet[top] - (count(top, ground) + 1) as f64 / 2.0) * GAP
        };
        *ends = [places.len(), if top == ground { places.len() } else { top }];
        places.push(at(x, 0.0));
    }
    let mut sizes = sizes.to_vec();
    sizes.resize(places.len(), at(2.0, 2.0));
    sizes[ground] = at(2.0, 2.0);
    places[ground] = at(free, STOREY);
    let mut routes = route(&places, &sizes, &ends);
    for (route, &[foot, _]) in routes.iter_mut().zip(&ends).filter(|it| it.1[1] >= order) {
        *route = petal(places[foot], at(0.0, -1.0), 36.0);
    }
    Layout { places, routes }
}
