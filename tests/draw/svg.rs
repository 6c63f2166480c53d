//! A figure's SVG, as an XML parser and a renderer see it.

use std::collections::BTreeMap;

use cgtk::draw::Figure;
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, Node, Rect};

pub(crate) type Point = (f64, f64);

#[derive(Debug, PartialEq)]
pub(crate) struct Element {
    pub(crate) name: String,
    pub(crate) attributes: BTreeMap<String, String>,
    pub(crate) text: String,
    /// The spot that it is in.
    pub(crate) spot: Option<usize>,
}

impl Element {
    pub(crate) fn number(&self, attribute: &str) -> f64 {
        self.attributes[attribute].parse().unwrap()
    }

    pub(crate) fn has_class(&self, class: &str) -> bool {
        self.attributes.get("class").is_some_and(|all| all.split(' ').any(|it| it == class))
    }

    /// The corners of a line or polygon, or the control points of a curve.
    pub(crate) fn points(&self) -> Vec<Point> {
        let list = self.attributes.get("points").or(self.attributes.get("d")).unwrap();
        let pairs = list.split(' ').map(|pair| pair.trim_start_matches(['M', 'C']).split_once(','));
        pairs.map(Option::unwrap).map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
    }

    /// The middle of a line of text, at its anchor.
    pub(crate) fn place(&self) -> Point {
        (self.number("x"), self.number("y") - 0.35 * self.number("font-size"))
    }
}

/// All the elements, each of which is checked to be inert.
pub(crate) fn elements(figure: &Figure) -> Vec<Element> {
    const NAMES: [&str; 8] = ["svg", "g", "rect", "circle", "polyline", "polygon", "path", "text"];
    let svg = figure.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let element = |node: roxmltree::Node| {
        let name = node.tag_name().name().to_owned();
        assert!(NAMES.contains(&&*name), "{name}");
        for attribute in node.attributes() {
            let name = attribute.name();
            assert!(!["style", "id", "href"].contains(&name) && !name.starts_with("on"), "{name}");
            let is_lost = ["NaN", "inf"].iter().any(|word| attribute.value().contains(word));
            assert!(name == "aria-label" || !is_lost, "{attribute:?}");
        }
        Element {
            attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
            text: node.text().filter(|_| name == "text").unwrap_or_default().into(),
            spot: node.ancestors().find_map(|it| it.attribute("data-spot")?.parse().ok()),
            name,
        }
    };
    document.descendants().filter(roxmltree::Node::is_element).map(element).collect()
}

pub(crate) fn texts(figure: &Figure) -> Vec<String> {
    elements(figure).into_iter().filter(|it| it.name == "text").map(|it| it.text).collect()
}

struct DejaVu;

impl FontResolver for DejaVu {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, symbol: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        panic!("the font has no {symbol:?}")
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}

/// Checks, with the outlines of the real glyphs, that nothing is clipped and no labels overlap.
#[track_caller]
pub(crate) fn assert_legible(figure: &Figure) {
    fn collect(group: &usvg::Group, labels: &mut Vec<Rect>) {
        for node in group.children() {
            match node {
                Node::Group(inner) => collect(inner, labels),
                Node::Text(text) => labels.extend(text.flattened().bounding_box()),
                _ => {}
            }
        }
    }
    let resolvers = usvg::Resolvers { font: &DejaVu, ..Default::default() };
    let tree = usvg::Tree::from_str(&figure.to_svg(), &Default::default(), &resolvers).unwrap();
    let page = tree.size().to_rect(0.0, 0.0).unwrap();
    assert_eq!(tree.root().abs_stroke_bounding_box(), Some(page), "{figure:?}");
    let mut labels = Vec::new();
    collect(tree.root(), &mut labels);
    assert_eq!(labels.len(), texts(figure).len());
    for (index, a) in labels.iter().enumerate() {
        for b in &labels[..index] {
            assert!(a.intersect(b).is_none(), "{figure:?}: {a:?} and {b:?}");
        }
    }
}
