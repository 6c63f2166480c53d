//! Searches against plain loops over every board.

use std::collections::{BTreeSet, HashMap, HashSet};

use cgtk::search::{Family, Findings, Search, Shard};
use cgtk::{Game, Outcome, Sum};

use crate::naive::{read, with_threads};

fn run(search: &Search) -> Findings {
    search.run(Shard::WHOLE).unwrap()
}

/// The value of every legal board.
fn all_values(name: &str, symbols: &str, rows: usize, columns: usize) -> Vec<Game> {
    let mut boards = vec![String::new()];
    for cell in 0..rows * columns {
        let bar = if cell % columns == 0 { "|" } else { "" };
        boards = boards
            .iter()
            .flat_map(|board| symbols.chars().map(move |symbol| format!("{board}{bar}{symbol}")))
            .collect();
    }
    boards
        .iter()
        .filter_map(|board| format!("{name}(\"{board}\")").parse::<Sum>().ok())
        .map(|sum| sum.value())
        .collect()
}

#[test]
fn symmetry_loses_no_value_and_no_hit() {
    let cases = [
        ("domineering", ".#", 3, 3),
        ("domineering", ".#", 2, 5),
        ("cram", ".#", 3, 3),
        ("clobber", "xo.", 2, 3),
        ("amazons", "xo.#", 2, 2),
        ("amazons", "x.", 2, 3),
        ("nogo", "xo.", 2, 3),
        ("fission", "x.", 3, 3),
        ("konane", "xo.", 1, 6),
        ("toads_and_frogs", "tf.", 1, 6),
        ("elephants", "xo.", 2, 3),
        ("toppling_dominoes", "lr.", 2, 2),
        ("toppling_dominoes", "lre", 1, 5),
        ("ski_jumps", "LR.", 3, 2),
    ];
    for (name, symbols, rows, columns) in cases {
        let search = || {
            Search::new(Family::grid(name, rows, columns).unwrap().with_symbols(symbols).unwrap())
        };
        let values: HashSet<Game> = all_values(name, symbols, rows, columns).into_iter().collect();
        let counted: HashSet<Game> =
            run(&search().census()).census().iter().map(|(value, _)| value.clone()).collect();
        assert_eq!(counted, values, "{name}");

        let negative = run(&search().filter("g < 0").unwrap());
        let listed: HashSet<Game> = negative.hits().iter().map(|hit| hit.value().clone()).collect();
        assert_eq!(
            listed,
            values.iter().filter(|value| value.outcome() == Outcome::Right).cloned().collect(),
            "{name}"
        );
        for hit in negative.hits() {
            assert_eq!(&read(hit.position()).value(), hit.value(), "{}", hit.position());
        }

        let best = run(&search().rank_by("-mean(g)").unwrap().top(1));
        let least = values.iter().map(Game::mean).min().unwrap();
        assert_eq!(best.hits()[0].score().unwrap().to_dyadic(), Some(-least), "{name}");
    }
}

#[test]
fn classes_are_as_many_as_are_known() {
    let positions = |family: Family| run(&Search::new(family).census()).tally().positions;
    // Binary squares up to turns and reflections, and free polyominoes.
    assert_eq!(positions(Family::grid("domineering", 4, 4).unwrap()), 8548);
    let free =
        (1..=10).map(|cells| positions(Family::shapes("domineering", cells..=cells).unwrap()));
    assert_eq!(Vec::from_iter(free), [1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655]);
}

#[test]
fn shapes_of_every_frame_have_their_values() {
    let search =
        Search::new(Family::shapes("domineering", 9..=10).unwrap()).filter("mean(g) >= 3").unwrap();
    let found = run(&search);
    assert!(
        found.hits().iter().any(|hit| hit.value() == &Game::from(5)),
        "the upright line is missing"
    );
    for hit in found.hits() {
        assert_eq!(&read(hit.position()).value(), hit.value(), "{}", hit.position());
    }
}

#[test]
fn threads_and_shards_give_the_same_rows() {
    let search = || {
        Search::new(Family::grid("domineering", 4, 4).unwrap())
            .filter("temperature(g) > 1")
            .unwrap()
    };
    for search in [search(), search().census(), search().rank_by("mean(g)").unwrap().top(40)] {
        let whole = with_threads(1, || run(&search));
        assert!(whole.tally().matches > 40);
        assert_eq!(with_threads(3, || run(&search)), whole);
        let shards = (1..=5).rev().map(|index| search.run(Shard::new(index, 5).unwrap()).unwrap());
        assert_eq!(search.combine(shards.collect()), whole);
    }
}

#[test]
fn misere_conditions_see_the_position() {
    let family = || Family::grid("cram", 2, 4).unwrap();
    let expected: BTreeSet<String> = run(&Search::new(family()))
        .hits()
        .iter()
        .map(|hit| hit.position().to_string())
        .filter(|text| {
            cgtk::Calculator::new().eval(&format!("misere_outcome({text})")).unwrap().to_string()
                == "P"
        })
        .collect();
    let found = run(&Search::new(family()).filter("misere_outcome(g) == P").unwrap());
    assert!(!expected.is_empty());
    assert_eq!(
        found.hits().iter().map(|hit| hit.position().to_string()).collect::<BTreeSet<_>>(),
        expected
    );
}

#[test]
fn graphs_are_searched_in_their_order() {
    // Every labelled graph on four vertices, twice over.
    let codes: Vec<String> = ('?'..='~').chain('?'..='~').map(|code| format!("C{code}")).collect();
    let search = || Search::new(Family::graphs("snort", codes.join("\r\n").as_bytes()).unwrap());
    let values: Vec<Game> = codes
        .iter()
        .map(|code| cgtk::rulesets::snort(&code.parse().unwrap(), None).unwrap().value())
        .collect();
    assert_eq!(
        run(&search()).hits().iter().map(|hit| hit.value().clone()).collect::<Vec<_>>(),
        values
    );
    let mut counts = HashMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0) += 1);
    assert_eq!(run(&search().census()).census().iter().cloned().collect::<HashMap<_, _>>(), counts);
}

#[test]
fn what_is_undefined_is_counted_and_what_is_wrong_is_an_error() {
    let search = || Search::new(Family::grid("domineering", 2, 2).unwrap());
    assert!(run(&search().filter("atomic_weight(g) == 0").unwrap()).tally().undefined > 0);
    let error = search().filter("mean(g)").unwrap().run(Shard::WHOLE).unwrap_err().to_string();
    assert!(error.contains("domineering(\"##|##\")") && error.contains("true or false"), "{error}");
    assert!(search().filter("temprature(g) > 1").is_err());
}
