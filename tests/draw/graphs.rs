//! Trees and orders, read back from where their edges start and end.

use std::collections::HashSet;

use cgtk::draw::{self, Figure, TreeOptions};
use cgtk::{Game, Outcome, Player, Sum};

use crate::svg::{Element, Point, assert_legible, elements};
use crate::{games, read};

struct Drawn {
    /// The value of each node, and its centre.
    nodes: Vec<(Game, Point)>,
    /// The ends of each edge, and who moves along it.
    edges: Vec<(usize, usize, Option<Player>)>,
    curves: Vec<Vec<Point>>,
    dots: usize,
}

fn drawn(figure: &Figure) -> Drawn {
    assert_legible(figure);
    let elements = elements(figure);
    let (mut nodes, mut boxes, mut outline) = (Vec::new(), Vec::new(), None::<&Element>);
    for element in &elements {
        if element.name == "polygon" {
            outline = Some(element);
        } else if element.name == "text" && element.number("font-size") == 14.0 {
            let (value, outline) = (read(&element.text), outline.unwrap());
            let fill = match value.outcome() {
                Outcome::Left => "cgt-fill-left-tint",
                Outcome::Right => "cgt-fill-right-tint",
                Outcome::Next => "cgt-fill-either-tint",
                Outcome::Previous => "cgt-fill-paper",
            };
            assert!(outline.has_class(fill), "{value}");
            nodes.push((value, element.place()));
            boxes.push(outline.points());
        }
    }
    let node_at = |(x, y): Point| {
        let holds = |corners: &Vec<Point>| {
            let spans = |f: fn(&Point) -> f64, at: f64| {
                corners.iter().any(|it| f(it) <= at + 0.1)
                    && corners.iter().any(|it| f(it) >= at - 0.1)
            };
            spans(|it| it.0, x) && spans(|it| it.1, y)
        };
        boxes.iter().position(holds).unwrap()
    };
    let paths = || elements.iter().filter(|it| it.name == "path");
    let edge = |path: &Element| {
        let is_mover = |it: &Player| path.has_class(it.pick("cgt-stroke-left", "cgt-stroke-right"));
        let points = path.points();
        (
            node_at(points[0]),
            node_at(points[points.len() - 1]),
            Player::BOTH.into_iter().find(is_mover),
        )
    };
    let (edges, curves) = (paths().map(edge).collect(), paths().map(Element::points).collect());
    Drawn { nodes, edges, curves, dots: elements.iter().filter(|it| it.name == "circle").count() }
}

impl Drawn {
    fn options(&self, node: usize, player: Player) -> Vec<Game> {
        let edges = self.edges.iter().filter(|edge| edge.0 == node && edge.2 == Some(player));
        edges.map(|edge| self.nodes[edge.1].0.clone()).collect()
    }
}

fn tree(game: &str, options: &TreeOptions) -> Drawn {
    drawn(&draw::tree(&game.parse().unwrap(), options).unwrap())
}

#[test]
fn each_node_is_worth_its_options_and_each_move_goes_its_own_way() {
    let whole = TreeOptions::new().expand_numbers().depth(20);
    for game in ["{0,-1|0,1}", "LLRL", "domineering(2, 3)", "^ - {1|0}", "-col(path(3))", "3/8"] {
        for (options, is_dag) in [(whole.clone(), false), (whole.clone().dag(), true)] {
            let tree = tree(game, &options);
            assert_eq!((&tree.nodes[0].0, tree.dots), (&read(game), 0));
            for (node, (value, _)) in tree.nodes.iter().enumerate() {
                let [left, right] = Player::BOTH.map(|player| tree.options(node, player));
                assert_eq!(Game::new(left, right), *value, "{game}");
            }
            for (&(from, to, mover), curve) in tree.edges.iter().zip(&tree.curves) {
                let (from, to) = (tree.nodes[from].1, tree.nodes[to].1);
                let aside = if is_dag { curve[1].0 - from.0 } else { to.0 - from.0 };
                assert!(to.1 > from.1 && (aside < 0.0) == (mover == Some(Player::Left)), "{game}");
            }
            assert!(is_dag || tree.edges.len() + 1 == tree.nodes.len());
        }
    }
}

#[test]
fn the_form_keeps_the_options_that_the_value_drops() {
    let form = tree("{0,-1|0,1}", &TreeOptions::new());
    assert_eq!(form.options(0, Player::Left), games("[0, -1]"));
    assert_eq!(form.nodes.len(), 5);
    let value = Sum::from(read("{0,-1|0,1}"));
    assert_eq!(drawn(&draw::tree(&value, &TreeOptions::new()).unwrap()).nodes.len(), 3);
}

#[test]
fn the_canonical_dag_has_each_follower_once() {
    let mut followers = vec![read("RRLL")];
    for index in 0.. {
        let Some(game) = followers.get(index).cloned() else { break };
        for option in Player::BOTH.into_iter().flat_map(|player| game.options(player)) {
            followers.extend(Some(option).filter(|option| !followers.contains(option)));
        }
    }
    let options = TreeOptions::new().dag().expand_numbers();
    let dag = drawn(&draw::tree(&followers[0].clone().into(), &options).unwrap());
    assert_eq!(dag.nodes.len(), followers.len());
    assert!(dag.nodes.iter().all(|(value, _)| followers.contains(value)));
}

#[test]
fn a_cut_is_marked_or_refused() {
    let cut = tree("*3", &TreeOptions::new().depth(1));
    assert_eq!((cut.nodes.len(), cut.dots), (7, 3 * 4));
    for huge in ["nim(1e18)", "*1e18", "wythoff(0, 100000)"] {
        let alone = tree(huge, &TreeOptions::new());
        assert_eq!((alone.nodes.len(), alone.dots), (1, 3), "{huge}");
    }
    assert_eq!(tree("1e18", &TreeOptions::new()).nodes.len(), 13);
    let board = "domineering(9, 9)".parse().unwrap();
    let error = draw::tree(&board, &TreeOptions::new().depth(5)).unwrap_err();
    assert!(error.to_string().ends_with("depth 1 fits"), "{error}");
}

#[test]
fn the_edges_of_an_order_are_its_covers() {
    for list in ["born_by(2)", "[0, *, *2, ^, ^*, 1, {0|0}, +-3, -5, Tiny(1), {2|1}]", "[0]"] {
        let values: HashSet<Game> = games(list).into_iter().collect();
        let order = drawn(&draw::order(games(list)).unwrap());
        assert_eq!(order.nodes.len(), values.len());
        for (a, (low, below)) in order.nodes.iter().enumerate() {
            for (b, (high, above)) in order.nodes.iter().enumerate() {
                let is_cover = low < high && !values.iter().any(|it| low < it && it < high);
                assert_eq!(order.edges.contains(&(a, b, None)), is_cover, "{low} and {high}");
                assert!(!is_cover || above.1 < below.1);
            }
        }
    }
}

#[test]
fn day_two_has_few_crossings() {
    let order = drawn(&draw::order(games("born_by(2)")).unwrap());
    let ends =
        Vec::from_iter(order.edges.iter().map(|it| [it.0, it.1].map(|at| order.nodes[at].1)));
    let crosses =
        |a: &[Point; 2], b: &[Point; 2]| a[0].1 == b[0].1 && a[0].0 < b[0].0 && a[1].0 > b[1].0;
    let crossings: usize = ends.iter().map(|a| ends.iter().filter(|b| crosses(a, b)).count()).sum();
    assert_eq!((order.nodes.len(), ends.len()), (22, 36));
    // A search over all orders of the layers finds none with fewer.
    assert_eq!(crossings, 6);
}
