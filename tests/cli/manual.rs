//! The sessions shown in the manual are what the command prints.

use crate::{Run, cgt};

const PAGES: &[&str] = &[
    "README.md",
    "docs/rulesets.md",
    "docs/search.md",
    "docs/commands.md",
    "docs/impartial.md",
    "docs/misere.md",
    "docs/notation.md",
    "docs/word-game.md",
];

/// Splits at spaces outside single quotes.
fn arguments(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').zip([false, true].into_iter().cycle());
    pieces
        .flat_map(|(piece, quoted)| piece.split(move |c| c == ' ' && !quoted))
        .filter(|argument| !argument.is_empty())
        .collect()
}

#[test]
fn every_session_gives_the_output_shown() {
    for page in PAGES {
        let text = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
        let sessions = Vec::from_iter(text.split("```console\n$ cgt ").skip(1));
        assert!(!sessions.is_empty(), "{page}");
        for session in sessions {
            let (line, rest) = session.split_once('\n').unwrap();
            let run = Run::of(&mut cgt(&arguments(line)));
            let shown = rest.split_once("```").unwrap().0;
            assert_eq!(run.code != 0, shown.contains("error: "), "{page}: {line}");
            assert_eq!(run.out + &run.err, shown, "{page}: {line}");
        }
    }
}

#[test]
fn the_reference_is_what_the_command_prints() {
    let page = std::fs::read_to_string("docs/functions.md").unwrap().replace("\r\n", "\n");
    assert!(
        page == Run::of(&mut cgt(&["functions"])).out,
        "run `cgt functions > docs/functions.md`"
    );
}
