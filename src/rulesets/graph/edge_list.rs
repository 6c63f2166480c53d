//! Reading lists of edges.
//!
//! Dashes join vertices, as in `0-1,1-2` or `a-b-c d`, and `:c` gives the last edge a colour. In a
//! text without dashes, two numbers on a line are an edge, as spreadsheets and graph libraries
//! write them. `# ` starts a comment; without the space it may be a spreadsheet's `#N/A`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Graph, too_large};
use crate::error::{Error, Result};
use crate::rulesets::bits::LARGEST;
use crate::runtime::budget::Ticker;

/// A name or a sign, and its place in the text.
type Token<'t> = (&'t str, Range<usize>);

pub(super) struct Edge<'t> {
    pub(super) ends: [&'t str; 2],
    pub(super) colour: Option<Token<'t>>,
    pub(super) span: Range<usize>,
}

#[derive(Default)]
pub(super) struct EdgeList<'t> {
    pub(super) edges: Vec<Edge<'t>>,
    /// Each vertex, with the rank of its first appearance.
    vertices: FxHashMap<&'t str, usize>,
}

/// No list of edges is a single word that starts with something other than a digit.
pub(super) fn is_graph6(text: &str) -> bool {
    let text = text.trim();
    text.starts_with(|c: char| !c.is_ascii_digit() && c != '#')
        && !text.contains(|c: char| "-,;".contains(c) || c.is_whitespace())
}

fn number(name: &str) -> Option<u128> {
    name.parse().ok()
}

/// Puts vertices in numerical order, if all their names are numbers.
pub(super) fn sort_vertices<'n, T>(vertices: &mut [T], name: impl Fn(&T) -> &'n str) {
    if vertices.iter().all(|vertex| number(name(vertex)).is_some()) {
        vertices.sort_by_key(|vertex| number(name(vertex)));
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

/// The tokens of a line that starts at `offset`.
fn tokens(line: &str, offset: usize) -> Result<Vec<Token<'_>>> {
    let is_comment = |&(at, _): &(usize, _)| !line[at + 1..].starts_with(char::is_alphanumeric);
    let end = line.match_indices('#').find(is_comment).map_or(line.len(), |(at, _)| at);
    // An empty dictionary is what NetworkX writes for an edge with no data.
    let line = line[..end].trim_end().trim_end_matches("{}");
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = line[at..].chars().next() {
        let run = |test: fn(char) -> bool| line[at..].find(|c| !test(c)).unwrap_or(line.len() - at);
        let (token, length) = match first {
            _ if first.is_whitespace() || first == '"' => (None, first.len_utf8()),
            '-' | '–' => (Some("-"), run(|c| matches!(c, '-' | '–'))),
            ',' | ';' => (Some(","), 1),
            ':' => (Some(":"), 1),
            _ if is_name(&line[at..]) => {
                let length = run(|c| c.is_alphanumeric() || c == '_');
                let name = &line[at..at + length];
                let zeros = number(name).map_or(0, |_| length - name.trim_start_matches('0').len());
                (Some(&name[zeros.min(length - 1)..]), length)
            }
            _ => {
                let error = Error::input(format!("unexpected {first:?} in a list of edges"));
                let span = offset + at..offset + at + first.len_utf8();
                return Err(error.at(span).with_hint("edges are written as `0-1,1-2`"));
            }
        };
        tokens.extend(token.map(|token| (token, offset + at..offset + at + length)));
        at += length;
    }
    Ok(tokens)
}

impl<'t> EdgeList<'t> {
    pub(super) fn read(text: &'t str) -> Result<EdgeList<'t>> {
        let mut lines = Vec::new();
        let (mut offset, mut ticker) = (0, Ticker::default());
        for line in text.split(['\n', '\r']) {
            ticker.tick();
            lines.extend(Some(tokens(line, offset)?).filter(|tokens| !tokens.is_empty()));
            offset += line.len() + 1;
        }
        let has = |sign: &str| lines.iter().flatten().any(|(token, _)| *token == sign);
        let is_table =
            !has("-") && (lines.len() > 1 || (!has(",") && lines.iter().flatten().count() > 1));
        let mut list = EdgeList::default();
        for line in &lines {
            if is_table { list.read_row(line)? } else { list.read_chains(line)? }
        }
        Ok(list)
    }

    fn add_vertex(&mut self, name: &'t str) -> Result<()> {
        let rank = self.vertices.len();
        self.vertices.entry(name).or_insert(rank);
        if self.vertices.len() > LARGEST { Err(too_large()) } else { Ok(()) }
    }

    fn add_edge(&mut self, (a, first): &Token<'t>, (b, last): &Token<'t>) {
        self.edges.push(Edge { ends: [a, b], colour: None, span: first.start..last.end });
    }

    /// Two numbers.
    fn read_row(&mut self, line: &[Token<'t>]) -> Result<()> {
        let cells: Vec<_> = line.iter().filter(|(token, _)| *token != ",").collect();
        let stray = cells.iter().find(|(name, _)| number(name).is_none()).or(cells.get(2));
        match (stray, &cells[..]) {
            (None, []) => {}
            (None, [a, b]) => {
                self.add_vertex(a.0)?;
                self.add_vertex(b.0)?;
                self.add_edge(a, b);
            }
            _ => {
                let error =
                    Error::input("without dashes, each line is an edge given by two numbers");
                let place = stray.unwrap_or(&cells[0]).1.clone();
                return Err(error.at(place).with_hint("other edges are written as `a-b,b-c`"));
            }
        }
        Ok(())
    }

    fn read_chains(&mut self, line: &[Token<'t>]) -> Result<()> {
        let mut tokens = line.iter();
        // The vertex that a dash would lead from, and whether an edge has just led to it.
        let mut last: Option<(&Token<'t>, bool)> = None;
        while let Some(token @ (text, span)) = tokens.next() {
            let misplaced = |message: &str| Error::input(message).at(span.clone());
            let mut name = |message| {
                tokens.next().filter(|(name, _)| is_name(name)).ok_or_else(|| misplaced(message))
            };
            last = match (*text, last) {
                (",", _) => None,
                ("-", Some((from, _))) => {
                    let to = name("this edge has no second vertex")?;
                    self.add_vertex(to.0)?;
                    self.add_edge(from, to);
                    Some((to, true))
                }
                ("-", None) => return Err(misplaced("this edge has no first vertex")),
                (":", Some((_, true))) => {
                    let colour = name("a colour must follow the colon")?;
                    self.edges.last_mut().expect("an edge led here").colour = Some(colour.clone());
                    None
                }
                (":", _) => return Err(misplaced("a colour follows an edge, as in `0-1:l`")),
                _ => {
                    self.add_vertex(text)?;
                    Some((token, false))
                }
            };
        }
        Ok(())
    }

    /// The graph, with its edges in the order of the list.
    pub(super) fn graph(&self) -> Graph {
        let mut names: Vec<&str> = self.vertices.keys().copied().collect();
        names.sort_unstable_by_key(|name| self.vertices[name]);
        sort_vertices(&mut names, |name| name);
        let places: FxHashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let edges = self.edges.iter().map(|edge| edge.ends.map(|name| places[name]).into());
        Graph::named(names.into_iter().map(String::from).collect(), edges)
    }
}
