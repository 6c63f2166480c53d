//! A census of the values that words have, by length.
//!
//! `cargo run --release --example census`

use std::collections::HashSet;

use cgtk::Game;
use cgtk::rulesets::word::Word;

fn main() {
    println!("length  words  values    new  numbers  tepid    hot  hottest  latest birthday");
    let mut earlier = HashSet::new();
    for length in 1..=12 {
        let values: HashSet<Game> = Word::all(length).map(|word| word.value()).collect();
        let new = values.difference(&earlier).count();
        let numbers = values.iter().filter(|value| value.is_number()).count();
        let hot = values.iter().filter(|value| !value.is_numberish()).count();
        let (words, distinct, tepid) = (1 << length, values.len(), values.len() - numbers - hot);
        let hottest = values.iter().map(Game::temperature).max().unwrap_or_default();
        let latest = values.iter().map(Game::birthday).max().unwrap_or_default();
        println!(
            "{length:>6} {words:>6} {distinct:>7} {new:>6} {numbers:>8} {tepid:>6} {hot:>6} \
             {hottest:>8} {latest:>16}"
        );
        earlier.extend(values);
    }
}
