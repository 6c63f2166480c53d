//! Runs one workload with the `cgt` crate, and prints an answer that the benchmark can check.

use std::collections::HashSet;

use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use cgt::total::TotalWrapper;
use rayon::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tables are leaked, so that the peer is not charged for freeing them.
fn table<G: PartizanGame + 'static>() -> &'static ParallelTranspositionTable<G> {
    Box::leak(Box::new(ParallelTranspositionTable::new()))
}

fn temperature(game: impl PartizanGame + 'static) -> String {
    game.canonical_form(table()).temperature().to_string()
}

fn snort_on_square(side: usize) -> String {
    let cells = side * side;
    let across = (0..cells).filter(|cell| cell % side > 0).map(|cell| [cell - 1, cell]);
    let down = (side..cells).map(|cell| [cell - side, cell]);
    let edge = |ends: [usize; 2]| ends.map(|index| VertexIndex { index }).into();
    let edges: Vec<_> = across.chain(down).map(edge).collect();
    let vertices = vec![VertexKind::Single(VertexColor::Empty); cells];
    temperature(Snort::new(UndirectedGraph::from_edges(&edges, &vertices)))
}

/// A word is a number with a bit for each letter under a leading 1, so its options come before it.
fn distinct_word_values(length: u32) -> String {
    let mut values: Vec<_> = [0, 0, -1, 1].map(CanonicalForm::new_integer).into();
    for word in 4..2usize << length {
        let cuts = 1..word.ilog2();
        let suffixes = cuts.clone().map(|kept| values[1 << kept | word % (1 << kept)].clone());
        let prefixes = cuts.map(|removed| values[word >> removed].clone());
        values.push(CanonicalForm::new_from_moves(suffixes.collect(), prefixes.collect()));
    }
    let longest = values.leak()[1 << length..].iter();
    longest.map(TotalWrapper::from_ref).collect::<HashSet<_>>().len().to_string()
}

fn hottest_domineering(rows: u8, columns: u8) -> String {
    let table = table();
    let heat = |blocked| {
        let grid = SmallBitGrid::from_number(columns, rows, blocked).expect("the grid is small");
        let board: Domineering = Domineering::new(grid);
        board.normalize_grid().canonical_form(table).temperature()
    };
    let boards = 1u64 << (rows * columns);
    let hottest = (0..boards).into_par_iter().map(|index| heat(boards - 1 - index)).max();
    hottest.expect("there is a grid").to_string()
}

fn main() {
    let answer = match std::env::args().nth(1).as_deref() {
        Some("words") => distinct_word_values(14),
        Some("domineering") => {
            let board: Domineering = Domineering::new(SmallBitGrid::empty(7, 4).expect("it fits"));
            temperature(board)
        }
        Some("amazons") => temperature("x...|....|...o".parse::<Amazons>().expect("a board")),
        Some("toads") => temperature("TTTTT....FFFFF".parse::<ToadsAndFrogs>().expect("a strip")),
        Some("snort") => snort_on_square(4),
        Some("search") => hottest_domineering(4, 5),
        _ => {
            eprintln!("usage: peer words|domineering|amazons|toads|snort|search");
            std::process::exit(2)
        }
    };
    println!("{answer}");
}
