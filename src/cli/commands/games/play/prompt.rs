//! Where the player's lines come from: a line editor on a terminal, or else a pipe.

use std::io::{self, IsTerminal};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::{Error, Result};

pub(super) enum Prompt {
    Terminal(Box<DefaultEditor>),
    /// Opened at the first read, which waits for input, so that the board is shown before it.
    Pipe(Option<Box<dyn Iterator<Item = io::Result<String>>>>),
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::failed(format!("cannot read a move: {error}"))
}

impl Prompt {
    pub(super) fn new() -> Prompt {
        let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let editor = on_terminal.then(|| DefaultEditor::new().ok()).flatten();
        editor.map_or(Prompt::Pipe(None), |editor| Prompt::Terminal(Box::new(editor)))
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Prompt::Terminal(_))
    }

    /// The next line, or `None` at the end of the input or on Ctrl-C.
    pub(super) fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        match self {
            Prompt::Terminal(editor) => match editor.readline(prompt) {
                Ok(line) => {
                    editor.add_history_entry(&line).map_err(unreadable)?;
                    Ok(Some(line))
                }
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(error) => Err(unreadable(error)),
            },
            Prompt::Pipe(Some(lines)) => lines.next().transpose().map_err(unreadable),
            Prompt::Pipe(lines) => {
                *lines =
                    Some(Box::new(crate::text::lines(io::stdin().lock()).map_err(unreadable)?));
                self.read(prompt)
            }
        }
    }
}
