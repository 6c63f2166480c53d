//! Files give the same results however they were saved.

use crate::{Run, cgt};

const CLEAN: &str = "g = {1 | -1}\n# a comment\ng + ±1 + ½\nlen(\"é\")\n";

#[test]
fn encodings_line_ends_and_blanks_change_nothing() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let variants: [Vec<u8>; 11] = [
        CLEAN.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', " \t\n\n\u{a0}\n").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.chars().map(|latin_1| latin_1 as u8).collect(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        windows.into(),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in variants {
        std::fs::write(&file, &bytes).unwrap();
        let from_file = Run::of(cgt(&["eval", "--file"]).arg(file.path()));
        assert_eq!(from_file.out, "+-1\n1/2\n1\n", "{bytes:?}: {from_file:?}");
        assert_eq!(Run::of(cgt(&["eval"]).write_stdin(bytes)), from_file);
    }
}

#[test]
fn words_come_one_a_line() {
    let run = Run::of(cgt(&["outcome", "--json"]).write_stdin("\u{feff}LLRL\r\nl r r\r\n\r\nRRL"));
    assert_eq!(Vec::from_iter(run.json().iter().map(|line| &line["outcome"])), ["L", "R", "N"]);
}

/// The run of `expression`, in which `f` is the text of a file that holds `contents`.
fn with_file(expression: &str, contents: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("input"), contents).unwrap();
    Run::of(cgt(&["eval", &format!("let f = file('input') in {expression}")]).current_dir(&folder))
}

#[test]
fn a_table_of_edges_may_have_headings() {
    for text in [
        "0 1\n1 2\n",
        "from,to,note\n0.0,1.0,\n1.0,2.0,\n",
        "from,to\r\n0,1\r\n1,2\r\n",
        "\u{feff}\"Node 1\";\"Node 2\"\n;\n0;1\n1;2",
        "# a path\nsource\ttarget\n0\t1\n1\t2\n",
    ] {
        assert_eq!(with_file("graph(f)", text).out, "0-1,1-2\n", "{text:?}");
    }
    assert_eq!(with_file("graph(f)", "0,1").out, "0-1\n");
}

#[test]
fn a_fault_in_a_file_is_quoted_with_its_line() {
    for (expression, text, place) in [
        ("domineering(f)", "...\r\n\r\n.#\r\n...", "line 3, column 1 of the text: `.#`"),
        ("graph(f)", "s 1\n1 2", "line 1, column 1 of the text: `s 1`"),
        ("graph(f)", "from,to\n0,1\n1,2,5", "line 3, column 5 of the text: `1,2,5`"),
        ("graph(f)", "from-node,to-node\n0,1\n1,2", "line 2, column 1 of the text: `0,1`"),
        ("graph(f)", "from,to", "line 1, column 1 of the text: `from,to`"),
        ("graph(f)", "0,1\n1,1.000", "line 2, column 4 of the text: `1,1.000`"),
        ("poset(f)", "a<b\nb<c d", "line 2, column 3 of the text: `b<c d`"),
    ] {
        let run = with_file(expression, text);
        assert!(run.code == 2 && run.err.contains(place), "{run:?}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let run = Run::of(&mut cgt(&["eval", "--file", "no-such-file.txt"]));
    assert!(run.code == 2 && run.err.contains("cannot read no-such-file.txt"), "{run:?}");
}
