//! Reading lists of edges.
//!
//! Dashes join vertices, as in `0-1,1-2` or `a-b-c d`, and `:c` gives a chain a colour. In a
//! text without dashes, two numbers on a line are an edge, as spreadsheets and graph libraries
//! write them, perhaps under a row of headings. `# ` starts a comment; without the space it may be a
//! spreadsheet's `#N/A`.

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
    ticker: Ticker,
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

/// The tokens of one line.
#[derive(Clone)]
struct Tokens<'t> {
    rest: &'t str,
    /// Where `rest` starts in the whole text.
    offset: usize,
}

impl<'t> Tokens<'t> {
    fn of_line(line: &'t str, offset: usize) -> Tokens<'t> {
        let is_comment = |&(at, _): &(usize, _)| !line[at + 1..].starts_with(char::is_alphanumeric);
        let end = line.match_indices('#').find(is_comment).map_or(line.len(), |(at, _)| at);
        // An empty dictionary is what NetworkX writes for an edge with no data.
        Tokens { rest: line[..end].trim_end().trim_end_matches("{}"), offset }
    }

    /// The cells of a row, up to one more than an edge has.
    fn cells(&self) -> Vec<Token<'t>> {
        self.clone().filter(|(token, _)| *token != ",").take(3).collect()
    }

    /// Whether these are headings, such as `from to` or `node 1,node 2`.
    fn are_headings(&self) -> bool {
        let tokens: Vec<_> = self.clone().map(|(token, _)| token).take(32).collect();
        let cells: Vec<_> = match tokens.contains(&",") {
            true => tokens.split(|token| *token == ",").filter(|cell| !cell.is_empty()).collect(),
            false => tokens.chunks(1).collect(),
        };
        cells.len() >= 2 && cells.iter().all(|cell| is_name(cell[0]) && number(cell[0]).is_none())
    }
}

/// A character that belongs in no list is a token of its own.
impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let run = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
        let (token, length) = match rest.chars().next()? {
            '-' | '–' => ("-", run(|c| matches!(c, '-' | '–'))),
            ';' => (",", 1),
            _ if is_name(rest) => {
                let name = &rest[..run(|c| c.is_alphanumeric() || c == '_')];
                let zeros = name.len() - name.trim_start_matches('0').len();
                // A column of floats, as pandas writes it, has `1.0` for 1.
                let after = rest[name.len()..].strip_prefix(".0").filter(|after| !is_name(after));
                match number(name) {
                    Some(_) => {
                        (&name[zeros.min(name.len() - 1)..], name.len() + after.map_or(0, |_| 2))
                    }
                    None => (name, name.len()),
                }
            }
            other => (&rest[..other.len_utf8()], other.len_utf8()),
        };
        let start = self.offset + self.rest.len() - rest.len();
        (self.rest, self.offset) = (&rest[length..], start + length);
        Some((token, start..start + length))
    }
}

/// The lines that hold anything.
fn lines(text: &str) -> impl Iterator<Item = Tokens<'_>> {
    let (mut offset, mut ticker) = (0, Ticker::default());
    let tokens = move |line| {
        ticker.tick();
        let tokens = Tokens::of_line(line, offset);
        offset += line.len() + 1;
        tokens
    };
    text.split(['\n', '\r']).map(tokens).filter(|tokens| tokens.clone().next().is_some())
}

/// Among lines with dashes, two numbers alone would be two vertices. More likely they are a row of
/// a table, and the dash is in its title or headings.
fn refuse_row(line: &Tokens<'_>) -> Result<()> {
    match &line.cells()[..] {
        [(a, first), (b, last)] if number(a).and(number(b)).is_some() => {
            let error =
                Error::input("other lines have dashes, so this may be an edge or two vertices");
            Err(error.at(first.start..last.end).with_hint(
                "write all edges as `0-1`, or remove every dash; lone vertices can have a line each",
            ))
        }
        _ => Ok(()),
    }
}

impl<'t> EdgeList<'t> {
    pub(super) fn read(text: &'t str) -> Result<EdgeList<'t>> {
        let mut list = EdgeList::default();
        let (mut has_dash, mut has_comma, mut count) = (false, false, 0);
        for (token, span) in lines(text).flatten() {
            list.ticker.tick();
            count += 1;
            match token {
                "-" => has_dash = true,
                "," => has_comma = true,
                _ if token == ":" || is_name(token) => {}
                _ => {
                    let stray = token.chars().next().unwrap_or_default();
                    let error = Error::input(format!("unexpected {stray:?} in a list of edges"));
                    return Err(error.at(span).with_hint(
                        "edges are written as `0-1,1-2`, with whole numbers or names for vertices",
                    ));
                }
            }
        }
        let has_lines = text.trim_start().contains(['\n', '\r']);
        if !has_dash && (has_lines || (!has_comma && count > 1)) {
            let mut rows = lines(text).filter(|row| !row.cells().is_empty());
            let has_headings =
                rows.next().is_some_and(|row| row.are_headings()) && rows.next().is_some();
            let rows = lines(text).filter(|row| !row.cells().is_empty());
            rows.skip(has_headings.into()).try_for_each(|row| list.read_row(&row.cells()))?;
            return Ok(list);
        }
        for line in lines(text) {
            if has_lines {
                refuse_row(&line)?;
            }
            list.read_chains(line)?;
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
    fn read_row(&mut self, cells: &[Token<'t>]) -> Result<()> {
        let stray = cells.iter().find(|(name, _)| number(name).is_none()).or(cells.get(2));
        let (None, [a, b]) = (stray, cells) else {
            let error = Error::input("without dashes, each line is an edge given by two numbers");
            let place = stray.unwrap_or(&cells[0]).1.clone();
            return Err(error.at(place).with_hint("other edges are written as `a-b,b-c`"));
        };
        self.add_vertex(a.0)?;
        self.add_vertex(b.0)?;
        self.add_edge(a, b);
        Ok(())
    }

    fn read_chains(&mut self, mut tokens: Tokens<'t>) -> Result<()> {
        // The vertex that a dash would lead from, and the first edge of the chain that led to it.
        let mut last: Option<(Token<'t>, usize)> = None;
        while let Some((text, span)) = tokens.next() {
            self.ticker.tick();
            let misplaced = |message: &str| Error::input(message).at(span.clone());
            let mut name = |message| {
                tokens.next().filter(|(name, _)| is_name(name)).ok_or_else(|| misplaced(message))
            };
            last = match (text, last) {
                (",", _) => None,
                ("-", Some((from, first))) => {
                    let to = name("this edge has no second vertex")?;
                    self.add_vertex(to.0)?;
                    self.add_edge(&from, &to);
                    Some((to, first))
                }
                ("-", None) => return Err(misplaced("this edge has no first vertex")),
                (":", Some((_, first))) if first < self.edges.len() => {
                    let colour = name("a colour must follow the colon")?;
                    self.edges[first..]
                        .iter_mut()
                        .for_each(|edge| edge.colour = Some(colour.clone()));
                    None
                }
                (":", _) => return Err(misplaced("a colour follows an edge, as in `0-1:l`")),
                _ => {
                    self.add_vertex(text)?;
                    Some(((text, span), self.edges.len()))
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
