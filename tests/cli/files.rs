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

#[test]
fn a_missing_file_is_named() {
    let run = Run::of(&mut cgt(&["eval", "--file", "no-such-file.txt"]));
    assert!(run.code == 2 && run.err.contains("cannot read no-such-file.txt"), "{run:?}");
}
