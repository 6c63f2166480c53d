//! F(n), the number of words of length n that the first player wins, by each method.
//!
//! `cargo run --release --example first_player_wins`

use std::time::Instant;

use cgtk::Outcome;
use cgtk::rulesets::word::{Method, closed_form, count};

fn main() -> cgtk::Result<()> {
    for length in [3, 8, 14, 20, 60] {
        println!("F({length})");
        for &method in Method::ALL.iter().filter(|method| method.is_quick_for(length)) {
            let started = Instant::now();
            let counts = count(length..=length, method)?;
            let wins = counts[0].class(Outcome::Next);
            println!("  {method:<8} {wins}  ({:.1?})", started.elapsed());
            assert_eq!(*wins, closed_form(length));
        }
    }
    Ok(())
}
