//! Labels along the axes of a plot.

use super::geometry::{Point, Shape, at};
use super::label::Label;
use super::layout::spread;
use super::pen::{Pen, Role};
use super::scene::{Anchor, LINE, Scene};

const SIZE: f64 = 13.0;
const TICK: f64 = 4.0;

pub(super) const AXIS: Pen = Pen::line(Role::MUTED, 1.0);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Below,
    Left,
}

/// Writes labels beside the line at `level`, each at its place along it. Those that would overlap
/// move apart, and a thin line leads from each to its place.
pub(super) fn label_axis(scene: &mut Scene, side: Side, level: f64, mut ticks: Vec<(f64, Label)>) {
    ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let room = |label: &Label| match side {
        Side::Below => label.width(SIZE) + 8.0,
        Side::Left => SIZE * LINE + 1.0,
    };
    let (wanted, rooms): (Vec<f64>, Vec<f64>) = ticks.iter().map(|it| (it.0, room(&it.1))).unzip();
    let places = spread(&wanted, &rooms, 0.0);
    let shift = places.iter().zip(&wanted).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    let lead = if shift > 1.0 { (shift / 3.0).clamp(10.0, 60.0) } else { 0.0 };
    let point = |along: f64, out: f64| -> Point {
        if side == Side::Below { at(along, level + out) } else { at(level - out, along) }
    };
    for ((wanted, label), place) in ticks.into_iter().zip(places) {
        let line = vec![point(wanted, 0.0), point(wanted, TICK), point(place, TICK + lead)];
        scene.shape(Shape::Line(line), Pen::line(Role::MUTED, 0.7));
        let (out, anchor) =
            if side == Side::Below { (11.0, Anchor::Middle) } else { (4.0, Anchor::End) };
        scene.text(label, point(place, TICK + lead + out)).anchored(anchor).size = SIZE;
    }
}
