//! Graphs with no up or down. Each component gets the tidiest of a few layouts.

use std::f64::consts::{PI, TAU};

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::{Layout, route, stress};
use crate::draw::geometry::{Frame, Point, at};

/// The least length of an edge of the unit length, and the least gap between vertices.
const EDGE: f64 = 58.0;
const GAP: f64 = 16.0;
const ROW_WIDTH: f64 = 720.0;
/// Layouts are compared only up to this many edges.
const MOST_EDGES_COMPARED: usize = 300;

fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(|a| (0..a).map(move |b| (a, b)))
}

fn ring(order: usize) -> Vec<Point> {
    let radius = 0.5 / (PI / order as f64).sin();
    let angle = |vertex: usize| (vertex as f64 - 0.5 * ((order + 1) % 2) as f64) / order as f64;
    (0..order).map(|vertex| Point::heading(TAU * angle(vertex) - PI / 2.0) * radius).collect()
}

/// Turns a layout so that its edges run along the axes as far as they can, it is no taller than
/// wide, and its first vertex is towards the top left.
fn align(places: &mut [Point], edges: &[[usize; 2]]) {
    let fourfold = edges.iter().fold(Point::default(), |sum, &[a, b]| {
        let edge = places[b] - places[a];
        sum + Point::heading(4.0 * edge.y.atan2(edge.x))
    });
    let first = places[edges[0][1]] - places[edges[0][0]];
    let axis = match fourfold.length() > 0.1 {
        true => Point::heading(fourfold.y.atan2(fourfold.x) / 4.0),
        false => first.unit(),
    };
    places.iter_mut().for_each(|place| *place = at(place.dot(axis), place.dot(axis.normal())));
    let frame = Frame::holding(places.iter().copied());
    let (corner, excess) = (places[0] - frame.centre(), frame.size().y - frame.size().x);
    let is_tall = excess > 0.2 || (excess > -0.2 && first.dot(axis).abs() < 0.5 * first.length());
    let sign = |offset: f64| if offset > 0.0 { -1.0 } else { 1.0 };
    for place in places {
        let Point { x, y } = at(place.x * sign(corner.x), place.y * sign(corner.y));
        *place = if is_tall { at(y, x) } else { at(x, y) };
    }
}

/// The layout on the square lattice with each edge turned to the nearest axis, if that fits.
fn snapped(places: &[Point], neighbours: &[Vec<usize>]) -> Option<Vec<Point>> {
    let mut cells = vec![None; places.len()];
    cells[0] = Some((0, 0));
    let mut pending = vec![(0, (0, 0))];
    let mut used = FxHashSet::from_iter([(0, 0)]);
    while let Some((vertex, (x, y))) = pending.pop() {
        for &next in &neighbours[vertex] {
            let way = (places[next] - places[vertex]).unit();
            let step = |part: f64| (part * 0.55).round() as i32;
            let cell = (x + step(way.x), y + step(way.y));
            match cells[next] {
                Some(known) if known == cell => {}
                None if used.insert(cell) => {
                    cells[next] = Some(cell);
                    pending.push((next, cell));
                }
                _ => return None,
            }
        }
    }
    cells.into_iter().map(|cell| cell.map(|(x, y)| at(x.into(), y.into()))).collect()
}

/// A count of crossings, in which a vertex close to an edge or another vertex counts for more.
fn clutter(places: &[Point], edges: &[[usize; 2]]) -> usize {
    let is_left = |[a, b]: [usize; 2], c: usize| {
        (places[b] - places[a]).normal().dot(places[c] - places[a]) > 0.0
    };
    let parts = |edge, [a, b]: [usize; 2]| is_left(edge, a) != is_left(edge, b);
    let crossings = pairs(edges.len())
        .map(|(a, b)| (edges[a], edges[b]))
        .filter(|&(a, b)| !a.iter().any(|end| b.contains(end)) && parts(a, b) && parts(b, a));
    let mean = edges.iter().map(|&[a, b]| (places[a] - places[b]).length()).sum::<f64>()
        / edges.len() as f64;
    let grazes = edges.iter().flat_map(|&[a, b]| {
        let others = (0..places.len()).filter(move |&other| other != a && other != b);
        others.filter(move |&other| places[other].distance_to(places[a], places[b]) < 0.12 * mean)
    });
    crossings.count() + 5 * grazes.count()
}

/// The places of a connected graph without loops, in pixels.
fn component(sizes: &[Point], edges: &[[usize; 2]]) -> Vec<Point> {
    let order = sizes.len();
    if order == 1 {
        return vec![Point::default()];
    }
    let mut neighbours = vec![Vec::new(); order];
    for &[a, b] in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut layouts = stress::layouts(&neighbours);
    layouts.iter_mut().for_each(|places| align(places, edges));
    let is_complete = edges.len() >= order * (order - 1) / 2 && order > 2;
    let mut places = match snapped(&layouts[0], &neighbours) {
        Some(places) => places,
        None if is_complete => ring(order),
        None if edges.len() > MOST_EDGES_COMPARED => layouts.swap_remove(0),
        None => {
            let layouts = [ring(order)].into_iter().chain(layouts);
            layouts.min_by_key(|places| clutter(places, edges)).unwrap_or_default()
        }
    };
    let needed = |(a, b): (usize, usize)| {
        let (apart, room) = (places[a] - places[b], (sizes[a] + sizes[b]) * 0.5 + at(GAP, GAP));
        (room.x / apart.x.abs()).min(room.y / apart.y.abs())
    };
    let widest = sizes.iter().map(|size| size.x + GAP).fold(EDGE, f64::max);
    let mut scale = pairs(order).map(needed).fold(EDGE, f64::max);
    // A layout in which two vertices all but coincide would have to grow without bound.
    if scale > 12.0 * widest {
        (places, scale) = (ring(order), widest);
    }
    places.into_iter().map(|place| place * scale).collect()
}

pub(in crate::draw) fn lay_out(sizes: &[Point], edges: &[[usize; 2]]) -> Layout {
    let mut joined = UnionFind::new(sizes.len());
    edges.iter().for_each(|&[a, b]| _ = joined.union(a, b));
    let roots = joined.into_labeling();
    let mut places = vec![Point::default(); sizes.len()];
    let (mut corner, mut bottom) = (Point::default(), 0.0f64);
    let mut done = FxHashSet::default();
    for &root in roots.iter().filter(|&&root| done.insert(root)) {
        let members: Vec<usize> = (0..sizes.len()).filter(|&it| roots[it] == root).collect();
        let inner = edges.iter().filter(|&&[a, b]| roots[a] == root && a != b);
        let inner = inner.map(|ends| ends.map(|end| members.partition_point(|&it| it < end)));
        let sizes: Vec<Point> = members.iter().map(|&member| sizes[member]).collect();
        let found = component(&sizes, &inner.collect::<Vec<_>>());
        let frames = found.iter().zip(&sizes).map(|(&place, &size)| Frame::around(place, size));
        let frame = Frame::holding(frames.flat_map(|frame| [frame.low, frame.high])).grown(GAP);
        if corner.x > 0.0 && corner.x + frame.size().x > ROW_WIDTH {
            corner = at(0.0, bottom);
        }
        for (&member, place) in members.iter().zip(found) {
            places[member] = place - frame.low + corner;
        }
        (corner.x, bottom) = (corner.x + frame.size().x, bottom.max(corner.y + frame.size().y));
    }
    Layout { routes: route(&places, sizes, edges), places }
}
