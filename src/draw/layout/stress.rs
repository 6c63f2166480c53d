//! Places for the vertices of a connected graph, at distances close to those along its edges.
//!
//! Classical scaling gives a start, and stress majorisation (Gansner, Koren and North) improves it.

use crate::draw::geometry::{Point, at};
use crate::runtime::budget;

/// The lengths of the shortest paths from each vertex.
fn distances(neighbours: &[Vec<usize>]) -> Vec<Vec<f64>> {
    let from = |start: usize| {
        let mut found = vec![f64::INFINITY; neighbours.len()];
        found[start] = 0.0;
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(vertex) = queue.pop_front() {
            for &next in &neighbours[vertex] {
                if found[next].is_infinite() {
                    found[next] = found[vertex] + 1.0;
                    queue.push_back(next);
                }
            }
        }
        found
    };
    (0..neighbours.len()).map(from).collect()
}

/// A number between −1/2 and 1/2 that looks random.
fn noise(index: usize) -> f64 {
    let mixed = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f64 / f64::from(1 << 24)
        - 0.5
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The two main axes of the doubly centred squared distances, by power iteration.
fn scaled(distances: &[Vec<f64>], seed: usize) -> Vec<Point> {
    let order = distances.len();
    let squares: Vec<Vec<f64>> =
        distances.iter().map(|row| row.iter().map(|d| -d * d / 2.0).collect()).collect();
    let mut axes = vec![vec![(order as f64).sqrt().recip(); order]];
    let mut spans = Vec::new();
    for index in 0..2 {
        let mut axis: Vec<f64> =
            (0..order).map(|it| noise((2 * seed + index) * order + it)).collect();
        let mut span = 0.0;
        for round in 0..24 {
            if round > 0 {
                axis = squares.iter().map(|row| dot(row, &axis)).collect();
            }
            for known in &axes {
                let share = dot(known, &axis);
                axis.iter_mut().zip(known).for_each(|(x, known)| *x -= share * known);
            }
            span = dot(&axis, &axis).sqrt().max(1e-9);
            axis.iter_mut().for_each(|x| *x /= span);
        }
        axes.push(axis);
        spans.push(span.sqrt());
    }
    (0..order).map(|it| at(axes[1][it] * spans[0], axes[2][it] * spans[1])).collect()
}

/// Layouts with edges about 1 long: several of a small graph, and one of a large one.
pub(super) fn layouts(neighbours: &[Vec<usize>]) -> Vec<Vec<Point>> {
    let (order, distances) = (neighbours.len(), distances(neighbours));
    let (tries, rounds) = if order <= 40 { (6, 150) } else { (1, 30 + 3000 / order) };
    let layout = |seed: usize| {
        let mut places = scaled(&distances, seed);
        // Vertices with the same neighbours start in the same place.
        for (vertex, place) in places.iter_mut().enumerate() {
            let index = 2 * (seed * order + vertex);
            *place = *place + at(noise(index), noise(index + 1)) * (0.05 + 0.4 * seed as f64);
        }
        for _ in 0..rounds {
            budget::poll(1);
            for (vertex, row) in distances.iter().enumerate() {
                let (mut sum, mut total) = (Point::default(), 0.0);
                for (&other, &distance) in places.iter().zip(row).filter(|it| *it.1 > 0.0) {
                    let weight = (distance * distance).recip();
                    sum = sum + (other + (places[vertex] - other).unit() * distance) * weight;
                    total += weight;
                }
                places[vertex] = sum * total.recip();
            }
        }
        places
    };
    (0..tries).map(layout).collect()
}
