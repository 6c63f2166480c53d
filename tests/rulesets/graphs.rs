//! Games on graphs, with colours painted on and edges cut one by one.

use cgtk::rulesets::{self, Graph};
use cgtk::{Game, Player};
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{self, check, config, read};

type Edges = Vec<(usize, usize)>;

const ORDER: usize = 8;

fn graphs() -> impl Strategy<Value = Edges> {
    prop::collection::vec((0..ORDER, 1..ORDER).prop_map(|(a, gap)| (a, (a + gap) % ORDER)), 0..14)
}

/// The list of edges, which names every vertex up to `order`.
fn list(edges: &Edges, order: usize) -> String {
    let edges = edges.iter().map(|(a, b)| format!("{a}-{b}"));
    edges.chain((0..order).map(|vertex| vertex.to_string())).collect::<Vec<_>>().join(",")
}

fn neighbours(edges: &Edges, vertex: usize) -> impl Iterator<Item = usize> {
    edges
        .iter()
        .filter(move |&&(a, b)| a == vertex || b == vertex)
        .map(move |(a, b)| a + b - vertex)
}

fn painted(marks: &[char], vertices: impl IntoIterator<Item = usize>, paint: char) -> Vec<char> {
    let mut marks = marks.to_vec();
    vertices.into_iter().for_each(|vertex| marks[vertex] = paint);
    marks
}

fn colouring(name: &str, edges: &Edges, tints: Vec<char>) {
    let moves = |marks: &Vec<char>, player: Player| {
        let (own, other) = player.pick(('L', 'R'), ('R', 'L'));
        let shunned = if name == "col" { own } else { other };
        (0..ORDER)
            .filter(|&v| marks[v] == '.' || marks[v] == own.to_ascii_lowercase())
            .filter(|&v| neighbours(edges, v).all(|near| marks[near] != shunned))
            .map(|v| painted(marks, [v], own))
            .collect()
    };
    let (expected, marks) = (naive::value(&tints, moves), tints);
    let tints = String::from_iter(&marks);
    let text = format!("{name}(\"{}\", \"{tints}\")", list(edges, ORDER));
    check(&text, &expected);
    naive::check_misere(&text, &marks, moves);
    for order in [100, 200, 300] {
        let text =
            format!("{name}(\"{}\", \"{tints}{}\")", list(edges, order), "#".repeat(order - ORDER));
        assert_eq!(read(&text).value(), expected, "{text}");
    }
}

type Stalks = Vec<(usize, usize, char)>;

fn standing(edges: &Stalks) -> Stalks {
    let mut held = vec![0];
    for _ in edges {
        let reached = edges.iter().filter(|(a, b, _)| held.contains(a) || held.contains(b));
        held = reached.flat_map(|&(a, b, _)| [a, b]).chain([0]).collect();
    }
    edges.iter().copied().filter(|(a, ..)| held.contains(a)).collect()
}

#[test]
fn hackenbush_reads_stalks_and_coloured_chains() {
    let cases = [("BR", "1/2"), ("BB", "2"), ("LRL", "3/4"), ("lrr, e", "1/4*"), ("0-1-2:l", "2")];
    for (edges, value) in cases.into_iter().chain([("0-1:r,1-2-3:l,0-4", "-1/4*")]) {
        assert_eq!(rulesets::hackenbush(edges).unwrap().value().to_string(), value, "{edges}");
    }
    assert_eq!(read(r#"hackenbush(graph("Bg"))"#).value().to_string(), "*2");
    assert!(Graph::from_graph6("BR").is_err());
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn col_and_snort_follow_their_rules(
        edges in graphs(),
        tints in prop::collection::vec(select(vec!['.', '.', '.', '.', 'l', 'r', '#']), ORDER),
    ) {
        colouring("col", &edges, tints.clone());
        colouring("snort", &edges, tints);
    }

    #[test]
    fn node_kayles_follows_its_rules(edges in graphs()) {
        let expected = naive::value(&vec!['.'; ORDER], |marks, _| {
            let free = (0..ORDER).filter(|&v| marks[v] == '.');
            free.map(|v| painted(marks, neighbours(&edges, v).chain([v]), '#')).collect()
        });
        check(&format!("node_kayles(\"{}\")", list(&edges, ORDER)), &expected);
    }

    #[test]
    fn arc_kayles_follows_its_rules(edges in graphs()) {
        let expected = naive::value(&vec!['.'; ORDER], |marks, _| {
            let free = edges.iter().filter(|&&(a, b)| marks[a] == '.' && marks[b] == '.');
            free.map(|&(a, b)| painted(marks, [a, b], '#')).collect()
        });
        check(&format!("arc_kayles(\"{}\")", list(&edges, ORDER)), &expected);
    }

    #[test]
    fn hackenbush_follows_its_rules(
        edges in select(vec!["e", "lr", "lre"]).prop_flat_map(|colours| {
            prop::collection::vec((0..7usize, 0..7usize, select(colours.chars().collect::<Vec<_>>())), 0..10)
        }),
    ) {
        let edges = standing(&edges);
        let moves = |edges: &Stalks, player: Player| {
            let cuts = (0..edges.len()).filter(|&cut| edges[cut].2 != player.pick('r', 'l'));
            cuts.map(|cut| standing(&[&edges[..cut], &edges[cut + 1..]].concat())).collect()
        };
        let text: Vec<_> = edges.iter().map(|(a, b, colour)| format!("{a}-{b}:{colour}")).collect();
        let text = format!("hackenbush(\"{}\")", text.join(","));
        check(&text, &naive::value(&edges, moves));
        naive::check_misere(&text, &edges, moves);
    }
}

#[test]
fn long_paths_give_the_heap_games_of_dawson() {
    // Node Kayles on a path is Dawson's Chess, and Arc Kayles is the same one vertex later.
    let mut heaps: Vec<usize> = vec![0];
    for n in 1..=150 {
        let heap = |n: Option<usize>| heaps[n.unwrap_or(0)];
        let options: Vec<_> =
            (0..n).map(|v: usize| heap(v.checked_sub(1)) ^ heap((n - v).checked_sub(2))).collect();
        heaps.push((0..).find(|mex| !options.contains(mex)).unwrap());
    }
    for n in [63, 64, 65, 127, 128, 129, 150] {
        let expected = Game::nimber(heaps[n]);
        assert_eq!(rulesets::node_kayles(&Graph::path(n).unwrap()).unwrap().value(), expected);
        assert_eq!(rulesets::arc_kayles(&Graph::path(n + 1).unwrap()).unwrap().value(), expected);
    }
}

#[test]
fn a_complete_graph_has_few_shapes() {
    assert_eq!(read("arc_kayles(complete(30))").value(), Game::star());
}

#[test]
fn a_tall_stalk_is_its_sign_expansion() {
    let stalk: Vec<_> =
        (0..200).map(|v| format!("{v}-{}:{}", v + 1, if v == 0 { 'l' } else { 'r' })).collect();
    assert_eq!(
        rulesets::hackenbush(&stalk.join(",")).unwrap().value(),
        read("1 / pow(2, 199)").value()
    );
}

#[test]
fn every_spelling_gives_the_same_graph() {
    let spellings = [
        "0-1,0-2,1-2",
        "0 - 1; 0 -- 2; 1–2,",
        "0 1\r\n0\t2\r\n\r\n1 2 {}\r\n",
        "# a triangle\n0,1\n\"0\",\"2\"\n01,2",
        "0-1 0-2 1-2",
        "Bw",
        ">>graph6<<Bw\n",
    ];
    for text in spellings {
        assert_eq!(text.parse::<Graph>().unwrap().to_string(), "0-1,0-2,1-2", "{text:?}");
    }
    let petersen = Graph::from_graph6("IheA@GUAo").unwrap();
    assert_eq!((petersen.order(), petersen.edges().count()), (10, 15));
    let ring = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 0)]);
    assert_eq!(Graph::from_petgraph(&ring).unwrap().to_string(), "0-1,1-2,2-0");
}

#[test]
fn a_list_has_only_the_vertices_that_it_names() {
    for text in ["snort(\"1-2,2-3\")", "snort(\"a-b-c\")", "snort(\"10-7,7-30\")"] {
        check(text, &read("snort(path(3))").value());
    }
    check("col(\"b-a,c\", \"l.r\")", &read("col(\"0-1,2\", \"l.r\")").value());
}
