//! Whatever is printed reads back, and whatever is typed gets an answer or an error.

use cgtk::rulesets::word::Word;
use cgtk::{Budget, Calculator, Dyadic, Form, Game, Nimber, Notation, Sum, Uptimal};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::game;
use crate::random::{check, fine_numbers, hot, large_nimbers, many_ups, mixed, values};

const NOTATIONS: [Notation; 4] =
    [Notation::Unicode, Notation::Ascii, Notation::Latex, Notation::Plain];

fn assert_reads_back(value: &Game) {
    for notation in NOTATIONS {
        let text = value.to_text(notation);
        assert!(game(&text) == *value, "{text:.300} reads as another game");
    }
}

/// Games that have notations of their own, alone and as options of one another.
fn named_shapes() -> BoxedStrategy<Game> {
    let power = (1..6usize, any::<bool>(), 0..4u32).prop_map(|(n, summed, heap)| {
        Game::nimber(heap) + if summed { Game::up_power_sum(n) } else { Game::up_power(n) }
    });
    let uptimal = vec(-2..3, 0..4).prop_map(|digits| {
        let digits = digits.into_iter().map(Into::into).collect();
        Uptimal::new(Dyadic::default(), Nimber::default(), digits).value()
    });
    let leaves = prop_oneof![power, uptimal, values(hot(0)), values(hot(1))];
    let shapes = leaves.prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            inner.clone().prop_map(|game| game.tiny()),
            vec(inner.clone(), 1..3)
                .prop_map(|side| Game::new(side.clone(), side.iter().map(|game| -game))),
            (vec(inner.clone(), 1..3), vec(inner.clone(), 1..3))
                .prop_map(|(left, right)| Game::new(left, right)),
            (inner.clone(), -6..7).prop_map(|(game, n)| game + Game::from(Dyadic::new(n, 1))),
            inner.prop_map(|game| -game),
        ]
    });
    shapes.boxed()
}

#[test]
fn values_read_back() {
    let trees =
        prop_oneof![5 => mixed(3), 1 => many_ups(1), 1 => large_nimbers(1), 1 => fine_numbers(1)];
    check(400, values(trees.boxed()), |value| assert_reads_back(&value));
    check(1000, named_shapes(), |value| assert_reads_back(&value));
    Game::born_by(3).unwrap().iter().for_each(assert_reads_back);
}

#[test]
fn forms_and_sums_read_back_unreduced() {
    check(300, [mixed(3), mixed(1)], |[a, b]| {
        let form: Form = format!("{a:?}").parse().unwrap();
        let sum: Sum = format!("{a:?} - LRL - {b:?} + value({b:?})").parse().unwrap();
        for notation in NOTATIONS {
            assert_eq!(form.to_text(notation).parse::<Form>().unwrap(), form);
            assert_eq!(game(&sum.to_text(notation)), a.value() - game("LRL"));
        }
    });
}

#[test]
fn a_huge_tree_is_printed_by_its_shared_parts() {
    let value = "RRRRRRRRRRLLLLLLLLLL".parse::<Word>().unwrap().value();
    for notation in NOTATIONS {
        let text = value.to_text(notation);
        assert!(text.contains("let") && text.len() < 50_000 && !text.contains('\n'), "{text:.300}");
    }
    assert_reads_back(&value);
    check(30, named_shapes(), |leaf| {
        let widen = |inner: Game, n: i32| {
            let shift = Game::from(100 << n);
            Game::new([Game::new([shift.times(4)], [inner.clone()]), inner.tiny()], [-shift])
        };
        assert_reads_back(&(0..16).fold(leaf, widen));
    });
}

#[test]
fn plain_notation_spells_out_ups_until_they_are_too_many() {
    assert_eq!(game("^^").to_text(Notation::Plain), "{0|{0,*|0}}");
    assert_eq!(game("^25001").to_text(Notation::Plain), "^25001");
    assert_reads_back(&game("v25000*"));
}

#[test]
fn each_notation_has_its_own_spelling() {
    let spellings = [
        ["{1/2↑∗|⧾2}", "{1/2^*|Tiny(2)}", r"\{\frac{1}{2}{\uparrow}{\ast} \mid {+}_{2}\}"],
        ["±1", "+-1", r"\pm 1"],
        ["↓²", "v<2>", r"{\downarrow}^{2}"],
        ["{3||1|0}", "{3||1|0}", r"\{3 \mid \{1 \mid 0\}\}"],
    ];
    for spelling in spellings {
        let value = game(spelling[1]);
        assert_eq!(NOTATIONS.map(|notation| value.to_text(notation))[..3], spelling);
    }
}

#[test]
fn no_text_panics_and_every_error_points_inside_it() {
    let pieces = r#"{ } { } | | || ( ) [ ] < > , 0 1 2 3/4 1/3 - + ± * ^ v ↑ ² _ : / .. = ! " ' \ #
        \frac \mid let in a omega ω Tiny ⧾ ½ LR N len( sum( cool( outcome( é e . ∅"#;
    let pieces: Vec<&str> = pieces.split_whitespace().chain([" "; 4]).collect();
    check(20_000, vec(select(pieces), 1..9), |pieces| {
        let text = pieces.concat();
        let answer = Budget::new()
            .work_limit(100_000)
            .run(|| Calculator::new().eval(&text).map(|value| value.to_string()));
        if let Ok(Err(error)) = answer {
            assert!(error.span().is_none_or(|span| text.get(span).is_some()), "{error:?}");
        }
    });
}
