//! A tour of games that can end in a draw. Run it with `cargo run --example board_games`.

use cgtk::Result;
use cgtk::boards::{self, Board, Verdict, Winner};

/// Plays x's mirror strategy against every move of o, and counts the games that x does not lose
/// and those that x loses.
fn mirror(board: &Board, cells: &[String]) -> Result<[u32; 2]> {
    if let Some(winner) = board.ending() {
        // It is o's turn, so o is the first player here.
        return Ok(if winner == Winner::First { [0, 1] } else { [1, 0] });
    }
    let mut counts = [0, 0];
    for (reply, opposite) in cells.iter().zip(cells.iter().rev()) {
        let Ok(next) = board.after(reply) else { continue };
        let [safe, lost] = match next.ending() {
            Some(Winner::Second) => [0, 1],
            Some(_) => [1, 0],
            None => mirror(&next.after(opposite)?, cells)?,
        };
        counts = [counts[0] + safe, counts[1] + lost];
    }
    Ok(counts)
}

fn main() -> Result<()> {
    let tictactoe = boards::tictactoe();
    let census = tictactoe.census();
    println!("Tic-tac-toe has {} positions and {} games.", census.positions, census.games);
    println!(
        "Its result: {}. After a1, only {:?} holds.",
        tictactoe.winner(),
        tictactoe.after("a1")?.best_moves()
    );

    println!("\nFifteen is the same game, on a magic square:");
    for row in boards::fifteen().isomorphism(&tictactoe).into_iter().flatten() {
        println!("  {}", row.join(" "));
    }

    let misere = tictactoe.misere()?;
    println!(
        "\nWhen a row loses, the result is a {}, but only by {:?}.",
        misere.winner(),
        misere.best_moves()
    );
    let [safe, lost] = mirror(&misere.after("b2")?, &misere.moves())?;
    println!("Taking the centre and then mirroring loses {lost} of {} games.", safe + lost);
    assert_eq!(lost, 0);

    println!();
    for game in [boards::mnk(4, 4, 3)?, boards::mnk_without_diagonals(4, 4, 3)?] {
        let full = game.with_stones("xxoo|ooxx|xxoo|ooxx")?;
        assert_eq!(full.ending(), Some(Winner::Draw));
        println!("{game} has a drawn full board, but its winner is {}.", game.winner());
    }

    let hex = boards::hex(5)?;
    println!("\nHex on 5 by 5 is won by {}.", hex.best_moves().join(" "));
    let strategy = hex.strategy()?;
    if let Verdict::Sound { replies, .. } = hex.verify(&strategy)? {
        println!("A strategy of {} answers stands up to {replies} replies.", strategy.answers());
    }

    if let Some(stealing) = boards::hex(11)?.stealing() {
        println!("\nOn 11 by 11 {}, though this does not say how:", stealing.conclusion());
        println!("{}", stealing.argument());
    }
    Ok(())
}
