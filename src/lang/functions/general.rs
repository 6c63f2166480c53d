//! Functions on lists, strings and files.

use std::fs::File;
use std::io::{self, BufReader, Read};

use super::{Function, function};
use crate::error::{Error, Result};
use crate::lang::{Value, operators};

/// The most bytes in a string that is made or read.
const LONGEST_STRING: usize = 100_000_000;

fn too_long() -> Error {
    Error::input("a string holds at most 100 MB")
}

fn read_file(path: &str) -> Result<String> {
    let read = || {
        let input = BufReader::new(File::open(path)?.take(LONGEST_STRING as u64 + 1));
        crate::text::lines(input)?.collect::<io::Result<Vec<String>>>()
    };
    let text =
        read().map_err(|error| Error::input(format!("cannot read {path}: {error}")))?.join("\n");
    if std::fs::metadata(path).is_ok_and(|file| file.len() > LONGEST_STRING as u64)
        || text.len() > LONGEST_STRING
    {
        return Err(too_long());
    }
    match text.trim() {
        "" => Err(Error::input(format!("{path} is empty"))),
        _ => Ok(text),
    }
}

/// The strings in `items` joined, if they are all strings and there are any.
pub(crate) fn concatenation(items: &[Value]) -> Option<Result<Value>> {
    let texts: Vec<&str> = items
        .iter()
        .map(|item| if let Value::Text(text) = item { Some(&**text) } else { None })
        .collect::<Option<_>>()?;
    let length: usize = texts.iter().map(|text| text.len()).sum();
    (!texts.is_empty())
        .then(|| if length > LONGEST_STRING { Err(too_long()) } else { Ok(texts.concat().into()) })
}

pub(super) fn functions() -> Vec<Function> {
    vec![
        function(
            "len(x)",
            "The number of items in a list, or of characters in a string.",
            ["len(3..7)", "5"],
            |a| {
                a.get(0, |x| match x {
                    Value::Text(text) => Ok(text.chars().count()),
                    Value::List(items) => Ok(items.len()),
                    _ => Err(x.mismatch("a list or a string")),
                })
            },
        ),
        function("sum(list)", "The sum of the items, unreduced.", ["sum([^, ^, *])", "^^*"], |a| {
            a.get(0, |list| operators::add(list.to_list()?).map_err(|(_, error)| error))
        }),
        function(
            "repeat(text, n)",
            "n copies of a string. `+` joins strings.",
            ["repeat(\"xo\", 2) + \"x\"", "xoxox"],
            |a| {
                let text = a.get(0, Value::to_str)?;
                Ok(text.repeat(a.get(1, |n| n.to_size(LONGEST_STRING / text.len().max(1)))?))
            },
        ),
        function(
            "file(path)",
            "The text of a file, such as a board or a graph.",
            ["word(file(\"tests/data/word.txt\"))", "{1|1/2}"],
            |a| match a.reads_files {
                true => a.get(0, |path| read_file(path.to_str()?)),
                false => Err(Error::input("files cannot be read here")),
            },
        ),
    ]
}
