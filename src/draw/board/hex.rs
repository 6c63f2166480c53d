//! The board of Hex.

use std::f64::consts::PI;

use super::grid::{Cells, SIDE};
use super::pieces;
use crate::draw::geometry::{Point, Shape, at};
use crate::draw::pen::{Pen, Role};
use crate::draw::scene::Scene;
use crate::error::Result;
use crate::player::Player;

/// From the centre of a hexagon to its corners, as a share of its width.
const RADIUS: f64 = 0.577_350_269;

fn centre((row, column): (usize, usize)) -> Point {
    at(column as f64 + row as f64 / 2.0, row as f64 * 1.5 * RADIUS) * SIDE
}

/// The corners run clockwise from the top.
fn corner(place: (usize, usize), index: u8) -> Point {
    centre(place) + Point::heading((f64::from(index) - 1.5) * PI / 3.0) * RADIUS * SIDE
}

pub(super) fn draw(rows: &[String]) -> Result<Scene> {
    let (cells, mut scene) = (Cells::read(rows)?, Scene::default());
    if cells.count() == 0 {
        return Ok(scene);
    }
    // The sides lie under the cells, so that only their outer halves show.
    let (bottom, right) = (cells.rows.len() - 1, cells.columns - 1);
    let sides = [
        (Player::Left, Vec::from_iter((0..=right).map(|column| (0, column))), [5, 0, 1]),
        (Player::Left, Vec::from_iter((0..=right).map(|column| (bottom, column))), [4, 3, 2]),
        (Player::Right, Vec::from_iter((0..=bottom).map(|row| (row, 0))), [5, 4, 3]),
        (Player::Right, Vec::from_iter((0..=bottom).map(|row| (row, right))), [0, 1, 2]),
    ];
    for (owner, places, corners) in sides {
        let points = places.iter().flat_map(|&place| corners.map(|index| corner(place, index)));
        let mut points: Vec<Point> = points.collect();
        // Two sides share the outer edge of a cell in an obtuse corner.
        let (one, next) =
            if corners[0] == 5 { (points.len() - 1, points.len() - 2) } else { (0, 1) };
        points[one] = points[one].towards(points[next], 0.5);
        scene.shape(Shape::Line(points.clone()), Pen::line(Role::of(owner), 11.0));
        if owner == Player::Right {
            scene.shape(Shape::Line(points), Pen::line(Role::tint(owner), 8.0));
        }
    }
    for (spot, place) in cells.places().enumerate() {
        let hexagon = Shape::Polygon((0..6).map(|index| corner(place, index)).collect());
        scene.spot(spot, &cells.describe(place), hexagon.clone(), |scene| {
            scene.shape(
                hexagon,
                Pen { stroke: Some(Role::MUTED), ..pieces::floor(cells.get(place)) },
            );
            pieces::piece(scene, centre(place), cells.get(place), None);
        });
    }
    cells.name_lines(&mut scene, centre, SIDE / 2.0 + 12.0);
    Ok(scene)
}
