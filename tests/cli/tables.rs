//! `cgt table` in each format.

use insta::assert_snapshot;

use crate::limits::ENDLESS;
use crate::{Run, cgt, transcript};

fn in_each_format(arguments: &[&str]) -> String {
    let run = |format| transcript(0, &[&[&["table"], arguments, &["--format", format]].concat()]);
    ["text", "csv", "markdown", "latex", "json"].map(run).concat()
}

#[test]
fn games() {
    let columns = "--columns=value,outcome,temperature,atomic_weight";
    assert_snapshot!(in_each_format(&["{n|0,*} + nimber(m)", "n=0..1", "m=n..1", columns]));
}

#[test]
fn text_stays_text() {
    let values =
        r#"s=["=1+1", "a|b,\"c\"", "\input{x} $5 & 10%_#~^", "[--]*<þ→`", LR, [1/2, true]]"#;
    assert_snapshot!(in_each_format(&["0", values]));
}

#[test]
fn a_row_that_hits_the_time_limit_says_so_and_the_rest_go_on() {
    let values = format!("g=[LL, LR + {ENDLESS}, RR]");
    let run = Run::of(&mut cgt(&["table", "g", &values, "--time-limit=1", "--format=csv"]));
    let values = run.out.lines().filter_map(|row| row.rsplit(',').next());
    assert_eq!(Vec::from_iter(values), ["value", "1*", "time limit", "-1*"]);
    assert_eq!(run.code, 1);
}
