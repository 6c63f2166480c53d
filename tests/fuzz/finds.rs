//! Inputs that once broke something, with their right results.

use std::collections::HashSet;

use cgtk::boards::Board;
use cgtk::{Budget, Calculator, Surreal};

fn eval(text: &str) -> cgtk::Result<String> {
    Calculator::new().eval(text).map(|value| value.to_string())
}

#[test]
fn errors_point_at_their_cause() {
    for (text, place) in [
        ("word(“LLé\")", "é"),
        ("word(\"LLxR”\")", "x"),
        ("hackenbush(graph('0-1,1-2,2-3,3-4,4-5,5-6,6-7,8-9' + ''))", "hackenbush("),
    ] {
        let span = eval(text).unwrap_err().span().unwrap();
        assert!(text[span].starts_with(place), "{text}");
    }
}

#[test]
fn an_empty_sum_is_zero() {
    assert!("sum([])".parse::<Board>().is_err());
    let doubled = format!("let a = sum([]){} in outcome(a)", ", a = a + a".repeat(60));
    assert_eq!(Budget::new().work_limit(100_000).run(|| eval(&doubled)), Ok(Ok("P".into())));
}

#[test]
fn long_continued_fractions_compare_and_hash() {
    let fraction = |top: u32| format!("pow(3, {top}) / pow(7, 20000)").parse::<Surreal>().unwrap();
    let (one, other) = (fraction(35_000), fraction(35_001));
    let distinct = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(move || HashSet::from([one.clone(), one, other]).len());
    assert_eq!(distinct.unwrap().join().unwrap(), 2);
}
