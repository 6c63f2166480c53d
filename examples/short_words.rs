//! The table of short words, with their outcomes and values.
//!
//! `cargo run --example short_words`

use cgtk::Notation;
use cgtk::rulesets::word::Word;

fn main() {
    println!("word  class  birthday  temperature  value");
    for word in (1..=4).flat_map(Word::all) {
        let value = word.value();
        let (outcome, birthday) = (value.outcome(), value.birthday());
        let (temperature, text) = (value.temperature(), value.to_text(Notation::Unicode));
        println!("{word:<4}  {outcome:<5}  {birthday:>8}  {temperature:>11}  {text}");
    }
}
