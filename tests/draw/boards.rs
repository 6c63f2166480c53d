//! Positions.

use std::collections::BTreeSet;

use cgtk::draw::{self, Figure};
use cgtk::rulesets::word::Word;
use cgtk::{Player, Sum, Value};

use crate::eval;
use crate::svg::{Element, assert_legible, elements, texts};

fn board(text: &str) -> Figure {
    draw::board(&eval(text)).unwrap()
}

/// The spots that hold something of this class.
fn spots(figure: &Figure, class: &str) -> BTreeSet<usize> {
    elements(figure).iter().filter(|it| it.has_class(class)).filter_map(|it| it.spot).collect()
}

#[test]
fn every_cell_is_a_spot_with_its_piece() {
    for (text, cells) in [
        (r#"amazons("x.#|.o.")"#, "x.#.o."),
        (r#"toads_and_frogs("t.ff")"#, "x.oo"),
        (r#"toppling_dominoes("lr.l")"#, "xo.x"),
        (r#"ski_jumps("L.r|.Rl")"#, "x.o.ox"),
        (r#"position(tictactoe(), "x..|.o.|..x")"#, "x...o...x"),
        (r#"position(hex(2), ".x|o.")"#, ".xo."),
        (r#"position(cube(2), "..|..|.x|..")"#, ".....x.."),
        (r#"position(fifteen(), "x..o.....")"#, "x..o....."),
        (r#"snort("a,b,c", "l.r")"#, "x.o"),
        ("LRRL", "xoox"),
    ] {
        let figure = board(text);
        assert_legible(&figure);
        let holding = |symbol| BTreeSet::from_iter(cells.match_indices(symbol).map(|it| it.0));
        assert_eq!(spots(&figure, "cgt-hit"), (0..cells.len()).collect(), "{text}");
        assert_eq!(spots(&figure, "cgt-stroke-left"), holding('x'), "{text}");
        assert_eq!(spots(&figure, "cgt-stroke-right"), holding('o'), "{text}");
        assert_eq!(spots(&figure, "cgt-fill-blocked"), holding('#'), "{text}");
    }
}

#[test]
fn positions_of_every_shape_are_legible() {
    for text in [
        "nim([3, 0, 1e50]) + kayles([2, 70]) - wythoff(2, 3) + {1|0}",
        "cutcake(3, 5) + maundy_cake(999, 1000) + chomp([3, 1]) + domineering(0, 0)",
        r#"col("IheA@GUAo") + arc_kayles("a-b-c-a, c-a_long_name, d, e-f, e-f")"#,
        r#"hackenbush("0-1:l,1-2:r,1-3,3-3,0-4:l,4-5,5-6,6-0:r,0-0:l,0-7,0-7") + hackenbush("")"#,
        r#"poset("a<b<d, a<c<e<d, f, g<d") + poset("")"#,
        "complete(9)",
        r#"word(repeat("LLR", 700))"#,
        "hex(11)",
    ] {
        assert_legible(&board(text));
    }
}

#[test]
fn the_options_of_a_game_on_a_graph_keep_its_layout() {
    let areas = |game: &Sum| -> Vec<Element> {
        let elements = elements(&draw::board(&game.clone().into()).unwrap());
        let without_shape = |mut it: Element| {
            it.attributes.remove("rx");
            it
        };
        elements.into_iter().filter(|it| it.has_class("cgt-hit")).map(without_shape).collect()
    };
    let middle = |it: &Element| match it.name.as_str() {
        "rect" => (it.number("x"), it.number("y")),
        _ => it.points()[0],
    };
    for text in
        [r#"snort("0-1-2-3-0, 2-4")"#, r#"hackenbush("0-1-2, 1-3")"#, r#"poset("a<b, a<c")"#]
    {
        let game: Sum = text.parse().unwrap();
        let before = areas(&game);
        for option in game.moves(Player::Left) {
            let after = areas(&option);
            assert_eq!(before.len(), after.len());
            // The margin follows the width of the pens.
            for (old, new) in before.iter().zip(&after) {
                let (a, b) = (middle(old), middle(new));
                assert!(old.spot == new.spot && (a.0 - b.0).hypot(a.1 - b.1) < 1.0, "{option}");
            }
        }
    }
}

#[test]
fn a_grid_graph_is_drawn_as_a_grid() {
    let labels = elements(&board("grid(3, 5)"));
    let places = Vec::from_iter(labels.iter().filter(|it| it.name == "text").map(Element::place));
    let step = places[1].0 - places[0].0;
    assert_eq!(places.len(), 15);
    for (vertex, (x, y)) in places.iter().enumerate() {
        let cell = [(y - places[0].1) / step, (x - places[0].0) / step];
        assert_eq!(cell.map(|it| it.round() as usize), [vertex / 5, vertex % 5]);
    }
}

#[test]
fn the_path_of_a_word_shows_who_wins_and_how() {
    for word in (2..=7).flat_map(Word::all) {
        let figure = draw::board(&Value::Game(word.position().into())).unwrap();
        let (elements, texts) = (elements(&figure), texts(&figure));
        let outcome = word.form().value().outcome();
        assert!(texts.contains(&format!("{outcome}: {}", outcome.description())), "{word}");

        let line = |class| elements.iter().find(|it| it.name == "polyline" && it.has_class(class));
        let turns = line("cgt-stroke-ink").unwrap().points();
        let (mut letters, mut corners) = (String::new(), vec![turns[0]]);
        for [from, to] in turns.array_windows() {
            let steps = ((to.0 - from.0 + from.1 - to.1) / 30.0).round();
            let (x, y) = ((to.0 - from.0) / steps, (to.1 - from.1) / steps);
            letters += &if y < 0.0 { "L" } else { "R" }.repeat(steps as usize);
            corners
                .extend((1..=steps as u8).map(f64::from).map(|n| (from.0 + n * x, from.1 + n * y)));
        }
        assert_eq!(letters, word.to_string());

        for player in Player::BOTH {
            let start =
                line(player.pick("cgt-stroke-left", "cgt-stroke-right")).unwrap().points()[0];
            let is_above = |&(x, y): &(f64, f64)| x + y < start.0 + start.1 - 1.0;
            let stays_above = corners[1..corners.len() - 1].iter().all(is_above);
            assert_eq!(stays_above, !outcome.wins_first(!player), "{word}");
            let claim = format!("{} wins by removing ", !player);
            let removed = texts.iter().find_map(|text| text.split_once(&claim)?.1.parse().ok());
            let rest = removed.map(|count| word.after(!player, count).unwrap().form().value());
            assert_eq!(
                rest.map(|it| it.outcome().wins_first(player)),
                (!stays_above).then_some(false)
            );
        }
    }
}
