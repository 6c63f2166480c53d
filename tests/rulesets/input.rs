//! How boards and graphs are written, and what is refused.

use cgtk::{ErrorKind, Sum};

use crate::naive::read;

#[test]
fn a_board_may_be_written_in_many_ways() {
    for text in ["XO.|.OX", "xo./.ox/", r"\nxo.\n.ox\n", " x o . | . o x "] {
        assert_eq!(read(&format!("clobber(\"{text}\")")).to_string(), "clobber(\"xo.|.ox\")");
    }
    assert_eq!(read("clobber(repeat(\"xo\", 2))").to_string(), read("clobber(1, 4)").to_string());
    assert_eq!(read("domineering(0, 1e18)").value().to_string(), "0");
}

#[test]
fn errors_point_at_their_cause() {
    let cases = [
        (r#"domineering("...|..|...")"#, "..", "row 2 has 2 cells, but row 1 has 3"),
        (r#"amazons("x.é|..o")"#, "é", "unknown symbol 'é'"),
        (r#"nogo("xo|o.")"#, r#""xo|o.""#, "row 1, column 1 has no liberty"),
        ("domineering(65, 64)", "domineering(65, 64)", "at most 4096 cells"),
        ("domineering(1e18, 1e18)", "domineering(1e18, 1e18)", "at most 4096 cells"),
        (r#"cram(repeat(".", 4097))"#, r#"repeat(".", 4097)"#, "at most 4096 cells"),
        ("domineering(3, -1)", "-1", "not negative"),
        (r#"snort("0-1,2-")"#, "-", "no second vertex"),
        (r#"snort("0-1:l")"#, "l", "only the edges of Hackenbush"),
        (r#"snort("0 1 5")"#, "5", "two numbers"),
        (r#"snort("0,1\n,2")"#, r#""0,1\n,2""#, "two numbers"),
        (r##"snort("#N/A,1")"##, "#", "unexpected"),
        (r#"snort("0-1", ".x")"#, "x", "unknown tint"),
        (r#"snort("0-1", "...")"#, r#""...""#, "2 vertices, but there are 3 tints"),
        (r#"col("0-0")"#, r#"col("0-0")"#, "vertex 0 has a loop"),
        (r#"col("Dh")"#, r#""Dh""#, "has 3 characters, but this has 2"),
        (r#"col("~")"#, r#""~""#, "lacks its number of vertices"),
        ("col(path(5000))", "5000", "at most 4096"),
        ("col(cycle(2))", "2", "at least 3"),
        (r#"hackenbush("0-1:l,2-3:r")"#, "2-3", "not joined to the ground"),
        (r#"hackenbush("0-1:pink")"#, "pink", "unknown colour"),
        ("cutcake(0, 3)", "cutcake(0, 3)", "at least one row"),
        ("partizan_subtraction([0], [1], 5)", "partizan_subtraction([0], [1], 5)", "never end"),
    ];
    for (text, place, cause) in cases {
        let error = text.parse::<Sum>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{text}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert_eq!(&text[error.span().unwrap()], place, "{text}");
    }
}
