//! `cgt rulesets`.

use serde_json::json;

use crate::Error;
use crate::cli::failure::Status;
use crate::cli::session::Session;
use crate::lang::{brief, names};
use crate::rulesets::registry::{Entry, REGISTRY};

const WIDTH: usize = 80;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The ruleset to describe; with none, all are listed
    name: Option<String>,
}

fn print_entry(session: &Session, heading: &str, entry: &Entry) -> Status {
    let [example, value] = entry.example;
    if session.json() {
        return session.print_json(&json!({
            "name": entry.name(),
            "kind": heading,
            "signature": entry.signature,
            "rules": entry.rules,
            "example": example,
            "value": value,
        }));
    }
    let rules = textwrap::indent(&textwrap::fill(entry.rules, WIDTH - 4), "    ");
    session.print(format_args!("  {}\n{rules}\n    {example} = {value}\n", entry.signature))
}

pub(super) fn run(session: &Session, args: &Args) -> Status {
    let entries = || {
        REGISTRY
            .iter()
            .flat_map(|(heading, entries)| entries.iter().map(move |entry| (heading, entry)))
    };
    if let Some(name) = &args.name {
        let Some((heading, entry)) = entries().find(|(_, entry)| entry.name() == name) else {
            let nearest = names::nearest(name, entries().map(|(_, entry)| entry.name()));
            let error = Error::input(format!("unknown ruleset `{}`", brief(name)));
            return Err(names::with_suggestion(error, nearest).into());
        };
        return print_entry(session, heading, entry);
    }
    for (heading, entries) in REGISTRY {
        if !session.json() {
            session.print(format_args!("{heading}\n"))?;
        }
        entries.iter().try_for_each(|entry| print_entry(session, heading, entry))?;
    }
    Ok(())
}
