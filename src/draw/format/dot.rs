//! The DOT language of Graphviz, for the figures that are graphs.

use crate::draw::pen::{DOTTED, Pen, Role};

/// Which way the edges of a diagram lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::draw) enum Flow {
    Undirected,
    Down,
    Up,
}

#[derive(Clone, Debug)]
pub(in crate::draw) struct Node {
    /// Lines of text.
    pub(in crate::draw) lines: Vec<String>,
    pub(in crate::draw) pen: Pen,
    pub(in crate::draw) writing: Role,
}

/// A graph without its layout.
#[derive(Clone, Debug)]
pub(in crate::draw) struct Diagram {
    pub(in crate::draw) flow: Flow,
    pub(in crate::draw) nodes: Vec<Node>,
    pub(in crate::draw) edges: Vec<([usize; 2], Pen)>,
}

/// Graphviz reads both backslash escapes and HTML entities in a quoted label.
fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

fn line_style(pen: Pen) -> &'static str {
    match pen.dashes {
        [] => "solid",
        dashes if dashes == DOTTED => "dotted",
        _ => "dashed",
    }
}

fn outline(pen: Pen) -> String {
    format!(r##"color="#{}""##, pen.stroke.unwrap_or(Role::INK).colour)
}

impl Diagram {
    /// Adds `other` beside this one.
    pub(in crate::draw) fn join(mut self, other: Diagram) -> Diagram {
        let first = self.nodes.len();
        let edges = other.edges.into_iter().map(|(ends, pen)| (ends.map(|end| end + first), pen));
        self.edges.extend(edges);
        self.nodes.extend(other.nodes);
        if self.flow != other.flow {
            self.flow = Flow::Undirected;
        }
        self
    }

    pub(in crate::draw) fn write(&self) -> String {
        let (start, link) = match self.flow {
            Flow::Undirected => ("graph {\n", "--"),
            Flow::Down => ("digraph {\n  ordering=out;\n", "->"),
            Flow::Up => ("digraph {\n  rankdir=BT;\n  edge [dir=none];\n", "->"),
        };
        let mut out = format!("{start}  node [shape=box, fontname=\"DejaVu Sans\"];\n");
        for (index, Node { lines, pen, writing }) in self.nodes.iter().enumerate() {
            out += &format!(
                "  n{index} [label=\"{}\", style=\"rounded,filled,{}\", {}, fillcolor=\"#{}\", \
                 fontcolor=\"#{}\"];\n",
                lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join(r"\n"),
                line_style(*pen),
                outline(*pen),
                pen.fill.unwrap_or(Role::PAPER).colour,
                writing.colour,
            );
        }
        for &([from, to], pen) in &self.edges {
            let (style, colour) = (line_style(pen), outline(pen));
            out += &format!("  n{from} {link} n{to} [style={style}, {colour}];\n");
        }
        out + "}\n"
    }
}
