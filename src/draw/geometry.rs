//! Points and shapes, in pixels. The y axis points down.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

pub(super) const fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector at `angle`, in radians.
    pub(super) fn heading(angle: f64) -> Point {
        at(angle.cos(), angle.sin())
    }

    pub(super) fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn unit(self) -> Point {
        self * self.length().max(1e-9).recip()
    }

    /// A quarter turn of this vector.
    pub(super) fn normal(self) -> Point {
        at(-self.y, self.x)
    }

    pub(super) fn towards(self, other: Point, share: f64) -> Point {
        self + (other - self) * share
    }

    /// The distance to the segment from `a` to `b`.
    pub(super) fn distance_to(self, a: Point, b: Point) -> f64 {
        let share = (self - a).dot(b - a) / (b - a).dot(b - a).max(1e-9);
        (self - a.towards(b, share.clamp(0.0, 1.0))).length()
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        at(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Frame {
    pub(super) fn around(centre: Point, size: Point) -> Frame {
        Frame { low: centre - size * 0.5, high: centre + size * 0.5 }
    }

    /// The smallest frame that holds all of `points`.
    pub(super) fn holding(points: impl IntoIterator<Item = Point>) -> Frame {
        let join = |a: Frame, b: Frame| Frame {
            low: at(a.low.x.min(b.low.x), a.low.y.min(b.low.y)),
            high: at(a.high.x.max(b.high.x), a.high.y.max(b.high.y)),
        };
        let frames = points.into_iter().map(|point| Frame { low: point, high: point });
        frames.reduce(join).unwrap_or_default()
    }

    pub(super) fn size(self) -> Point {
        self.high - self.low
    }

    pub(super) fn centre(self) -> Point {
        self.low.towards(self.high, 0.5)
    }

    pub(super) fn grown(self, margin: f64) -> Frame {
        Frame { low: self.low - at(margin, margin), high: self.high + at(margin, margin) }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    /// Cubic Bézier curves: a start, and then two controls and an end for each.
    Curve(Vec<Point>),
    Circle(Point, f64),
    /// A rectangle, and the radius of its corners.
    Box(Frame, f64),
}

/// Points along the curves of a [`Shape::Curve`], from its start to its end.
pub(super) fn samples(curve: &[Point]) -> impl Iterator<Item = Point> {
    const STEPS: u8 = 16;
    curve.windows(4).step_by(3).flat_map(|points| {
        (0..=STEPS).map(move |step| {
            let t = f64::from(step) / f64::from(STEPS);
            let [a, b, c] = [0, 1, 2].map(|index| points[index].towards(points[index + 1], t));
            a.towards(b, t).towards(b.towards(c, t), t)
        })
    })
}

impl Shape {
    pub(super) fn segment(from: Point, to: Point) -> Shape {
        Shape::Line(vec![from, to])
    }

    pub(super) fn square(centre: Point, side: f64) -> Shape {
        Shape::Box(Frame::around(centre, at(side, side)), 0.0)
    }

    /// The polygon whose corners are these multiples of `scale` from `centre`.
    pub(super) fn outline(centre: Point, scale: Point, corners: &[(f64, f64)]) -> Shape {
        Shape::Polygon(
            corners.iter().map(|&(x, y)| centre + at(x * scale.x, y * scale.y)).collect(),
        )
    }

    pub(super) fn frame(&self) -> Frame {
        match self {
            Shape::Line(points) | Shape::Polygon(points) => Frame::holding(points.iter().copied()),
            Shape::Curve(points) => Frame::holding(samples(points)),
            Shape::Circle(centre, radius) => Frame::holding([*centre]).grown(*radius),
            Shape::Box(frame, _) => *frame,
        }
    }

    /// Scales about the origin, and then shifts.
    pub(super) fn transform(&mut self, scale: f64, shift: Point) {
        let map = |point: &mut Point| *point = *point * scale + shift;
        match self {
            Shape::Line(points) | Shape::Polygon(points) | Shape::Curve(points) => {
                points.iter_mut().for_each(map);
            }
            Shape::Circle(centre, radius) => {
                map(centre);
                *radius *= scale;
            }
            Shape::Box(frame, radius) => {
                [&mut frame.low, &mut frame.high].into_iter().for_each(map);
                *radius *= scale;
            }
        }
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Point {
        at(x, y)
    }
}
