//! SVG that a page can inline under a strict Content-Security-Policy.

use super::length;
use crate::draw::Figure;
use crate::draw::geometry::{Frame, Point, Shape};
use crate::draw::pen::{Pen, Role};
use crate::draw::scene::{Item, Scene, Tag, Text};

fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(text.into(), |text, (symbol, entity)| text.replace(symbol, entity))
}

fn list(points: &[Point]) -> String {
    let pair = |point: &Point| format!("{},{}", length(point.x), length(point.y));
    points.iter().map(pair).collect::<Vec<_>>().join(" ")
}

fn element(shape: &Shape, attributes: &str) -> String {
    let start = match shape {
        Shape::Line(points) => format!(r#"polyline points="{}""#, list(points)),
        Shape::Polygon(points) => format!(r#"polygon points="{}""#, list(points)),
        Shape::Curve(points) => {
            format!(r#"path d="M{} C{}""#, list(&points[..1]), list(&points[1..]))
        }
        Shape::Circle(centre, radius) => {
            let [x, y, radius] = [centre.x, centre.y, *radius].map(length);
            format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#)
        }
        Shape::Box(frame, radius) => {
            let (low, size) = (frame.low, frame.size());
            let [x, y, width, height, radius] = [low.x, low.y, size.x, size.y, *radius].map(length);
            let corners = if radius > 0.0 { format!(r#" rx="{radius}""#) } else { String::new() };
            format!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}"{corners}"#)
        }
    };
    format!("<{start} {attributes}/>\n")
}

fn paint(pen: Pen) -> String {
    let (mut classes, mut attributes) = (Vec::new(), String::new());
    for (property, role) in [("fill", pen.fill), ("stroke", pen.stroke)] {
        if let Some(Role { name, colour }) = role {
            classes.push(format!("cgt-{property}-{name}"));
            attributes += &format!(r##" {property}="#{colour}""##);
        }
    }
    if pen.stroke.is_some() {
        attributes += &format!(r#" stroke-width="{}""#, length(pen.width));
    }
    if !pen.dashes.is_empty() {
        let dashes: Vec<_> = pen.dashes.iter().map(f64::to_string).collect();
        attributes += &format!(r#" stroke-dasharray="{}""#, dashes.join(" "));
    }
    format!(r#"class="{}"{attributes}"#, classes.join(" "))
}

fn text(text: &Text) -> String {
    let [x, y, size] = [text.base().x, text.base().y, text.size].map(length);
    let anchor = ["start", "middle", "end"][text.anchor as usize];
    let (paint, content) = (paint(Pen::solid(text.role)), escape(&text.label.text));
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {paint}>{content}</text>"#
    ) + "\n"
}

fn write_scene(scene: &Scene, out: &mut String) {
    for item in &scene.0 {
        match item {
            Item::Shape(shape, pen) => *out += &element(shape, &paint(*pen)),
            Item::Text(label) => *out += &text(label),
            Item::Group(tag, inner) => {
                *out += &match tag {
                    Tag::Part(part) => format!("<g data-part=\"{part}\">\n"),
                    Tag::Spot { number, name, area } => {
                        let name = escape(&name.text);
                        let area = element(area, r#"class="cgt-hit" pointer-events="all""#);
                        format!(
                            "<g class=\"cgt-spot\" data-spot=\"{number}\" aria-label=\"{name}\">\n{area}"
                        )
                    }
                };
                write_scene(inner, out);
                *out += "</g>\n";
            }
        }
    }
}

pub(in crate::draw) fn write(figure: &Figure) -> String {
    let (Point { x, y }, title) = (figure.size, escape(&figure.title.text));
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"cgt-figure\" viewBox=\"0 0 {x} {y}\" \
         width=\"{x}\" height=\"{y}\" role=\"img\" aria-label=\"{title}\" fill=\"none\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         font-family=\"DejaVu Sans, Helvetica, Arial, sans-serif\">\n"
    );
    let page = Shape::Box(Frame { low: Point::default(), high: figure.size }, 0.0);
    out += &element(&page, &paint(Pen::solid(Role::PAPER)));
    write_scene(&figure.scene, &mut out);
    out + "</svg>\n"
}
