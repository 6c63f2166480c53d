//! A tour of the first games: 0, star, up, 1/2, switches and their sums.
//!
//! `cargo run --example tour`

use std::cmp::Ordering;

use cgtk::{Game, Notation, Player};

fn show(name: &str, game: &Game) {
    let value = game.to_text(Notation::Unicode);
    println!("  {name:<15} = {value:<12} {}", game.outcome().description());
}

fn compare(a: &Game, b: &Game) {
    let relation = match a.partial_cmp(b) {
        Some(Ordering::Less) => "is less than",
        Some(Ordering::Equal) => "equals",
        Some(Ordering::Greater) => "is greater than",
        None => "is confused with",
    };
    println!("  {} {relation} {}", a.to_text(Notation::Unicode), b.to_text(Notation::Unicode));
}

fn main() -> cgtk::Result<()> {
    println!("A game is its options. These are built from nothing:");
    let zero = Game::new([], []);
    let one = Game::new([zero.clone()], []);
    let star = Game::new([zero.clone()], [zero.clone()]);
    let half = Game::new([zero.clone()], [one.clone()]);
    let up = Game::new([zero.clone()], [star.clone()]);
    for (name, game) in
        [("{|}", &zero), ("{0|}", &one), ("{0|0}", &star), ("{0|1}", &half), ("{0|∗}", &up)]
    {
        show(name, game);
    }

    println!("\nIn a sum, a player moves in any one part:");
    show("1/2 + 1/2", &(&half + &half));
    show("∗ + ∗", &(&star + &star));
    show("↑ + ∗", &(&up + &star));
    show("↑ + ↑ + ∗", &(&up + &up + &star));

    println!("\nUp is positive, yet any number of ups is less than any positive number:");
    compare(&up, &zero);
    compare(&up.times(1_000_000), &"1/1024".parse()?);
    compare(&up, &star);
    compare(&up.times(2), &star);

    println!("\nIn a switch both players want to move, and in a sum they take the hottest first:");
    let (hot, warm): (Game, Game) = ("{4|0}".parse()?, "{1|-1}".parse()?);
    for game in [&hot, &warm, &(&hot + &warm), &(&hot + &hot)] {
        let [left, right] = Player::BOTH.map(|player| game.stop(player));
        let (mean, temperature) = (game.mean(), game.temperature());
        let text = game.to_text(Notation::Unicode);
        println!("  {text:<12} stops {left} and {right}, mean {mean}, temperature {temperature}");
    }
    Ok(())
}
