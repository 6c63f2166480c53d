//! A scene: the shapes and text of a picture, which each format writes in its own way.

use super::geometry::{Frame, Point, Shape, at};
use super::label::Label;
use super::pen::{Pen, Role};

/// The size of labels, and of notes and coordinates.
pub(super) const NORMAL: f64 = 14.0;
pub(super) const SMALL: f64 = 11.0;
/// The height of a line of text, as a multiple of its size.
pub(super) const LINE: f64 = 1.3;

/// The part of a text that lies at its point. The point is always halfway up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub(super) label: Label,
    pub(super) place: Point,
    pub(super) anchor: Anchor,
    pub(super) size: f64,
    pub(super) role: Role,
}

impl Text {
    pub(super) fn width(&self) -> f64 {
        self.label.width(self.size)
    }

    /// The point of the baseline that is at its anchor.
    pub(super) fn base(&self) -> Point {
        self.place + at(0.0, 0.35 * self.size)
    }

    fn frame(&self) -> Frame {
        let offset = at(self.width() / 2.0, 0.0) * (1.0 - f64::from(self.anchor as u8));
        Frame::around(self.place + offset, at(self.width(), self.size * LINE))
    }

    pub(super) fn anchored(&mut self, anchor: Anchor) -> &mut Text {
        self.anchor = anchor;
        self
    }

    pub(super) fn styled(&mut self, size: f64, role: Role) -> &mut Text {
        (self.size, self.role) = (size, role);
        self
    }
}

/// What a group of items stands for.
#[derive(Clone, Debug)]
pub(super) enum Tag {
    /// A component of a sum.
    Part(usize),
    /// Something that a move can touch, and the area in which a click means it.
    Spot { number: usize, name: Label, area: Shape },
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Shape(Shape, Pen),
    Text(Text),
    Group(Tag, Scene),
}

/// Items in the order in which they are painted.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene(pub(super) Vec<Item>);

impl Scene {
    pub(super) fn build(draw: impl FnOnce(&mut Scene)) -> Scene {
        let mut scene = Scene::default();
        draw(&mut scene);
        scene
    }

    pub(super) fn shape(&mut self, shape: Shape, pen: Pen) {
        self.0.push(Item::Shape(shape, pen));
    }

    /// Adds a centred label.
    pub(super) fn text(&mut self, label: Label, place: Point) -> &mut Text {
        let (anchor, size, role) = (Anchor::Middle, NORMAL, Role::INK);
        self.0.push(Item::Text(Text { label, place, anchor, size, role }));
        let Some(Item::Text(text)) = self.0.last_mut() else { unreachable!("it was just added") };
        text
    }

    /// Adds a small, grey, centred label.
    pub(super) fn note(&mut self, label: Label, place: Point) -> &mut Text {
        self.text(label, place).styled(SMALL, Role::MUTED)
    }

    pub(super) fn spot(
        &mut self,
        number: usize,
        name: &str,
        area: Shape,
        draw: impl FnOnce(&mut Scene),
    ) {
        let tag = Tag::Spot { number, name: Label::words(name), area };
        self.0.push(Item::Group(tag, Scene::build(draw)));
    }

    /// The head of an arrow that runs along `direction` to `tip`.
    pub(super) fn arrowhead(&mut self, tip: Point, direction: Point, role: Role) {
        let (base, wing) = (tip - direction.unit() * 9.0, direction.unit().normal() * 3.5);
        self.shape(Shape::Polygon(vec![tip, base + wing, base - wing]), Pen::solid(role));
    }

    /// The smallest frame that holds everything.
    pub(super) fn frame(&self) -> Frame {
        let frames = self.0.iter().filter_map(|item| match item {
            Item::Shape(shape, pen) => Some(shape.frame().grown(pen.width / 2.0)),
            Item::Text(text) => Some(text.frame()),
            Item::Group(_, scene) => (!scene.0.is_empty()).then(|| scene.frame()),
        });
        Frame::holding(frames.flat_map(|frame| [frame.low, frame.high]))
    }

    /// Scales about the origin, and then shifts.
    pub(super) fn transform(&mut self, scale: f64, shift: Point) {
        for item in &mut self.0 {
            match item {
                Item::Shape(shape, pen) => {
                    shape.transform(scale, shift);
                    pen.width *= scale.sqrt();
                }
                Item::Text(text) => {
                    (text.place, text.size) = (text.place * scale + shift, text.size * scale);
                }
                Item::Group(tag, scene) => {
                    if let Tag::Spot { area, .. } = tag {
                        area.transform(scale, shift);
                    }
                    scene.transform(scale, shift);
                }
            }
        }
    }

    /// Adds `other`, with its centre at `centre`.
    pub(super) fn place(&mut self, mut other: Scene, centre: Point) {
        other.transform(1.0, centre - other.frame().centre());
        self.0.append(&mut other.0);
    }

    /// Adds `other` below everything else, centred.
    pub(super) fn place_below(&mut self, other: Scene, gap: f64) {
        let (frame, height) = (self.frame(), other.frame().size().y);
        self.place(other, at(frame.centre().x, frame.high.y + gap + height / 2.0));
    }

    /// `scenes` side by side, in as many rows as keep them within `width`.
    pub(super) fn flow(scenes: impl IntoIterator<Item = Scene>, gap: f64, width: f64) -> Scene {
        let (mut whole, mut row, mut end) = (Scene::default(), Scene::default(), 0.0);
        for scene in scenes {
            let size = scene.frame().size();
            if end > 0.0 && end + size.x > width {
                whole.place_below(std::mem::take(&mut row), gap);
                end = 0.0;
            }
            row.place(scene, at(end + size.x / 2.0, 0.0));
            end += size.x + gap;
        }
        whole.place_below(row, gap);
        whole
    }

    /// The shapes and texts, out of their groups.
    pub(super) fn flattened(self) -> Scene {
        let items = self.0.into_iter().flat_map(|item| match item {
            Item::Group(_, scene) => scene.flattened().0,
            _ => vec![item],
        });
        Scene(items.collect())
    }
}
