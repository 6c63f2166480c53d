//! Board games and their strategies.

use std::io::Cursor;

use cgtk::Result;
use cgtk::boards::{Board, Strategy, Verdict, Winner};

use super::{head, parsed, read_back, within};

/// A position with more moves than this is not played out in full.
const MOST_MOVES: usize = 6;

/// A line with a game, a line of moves, and then the stones from which they start, if any.
pub fn board(data: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(data);
    let (game, rest) = head(&text);
    let (moves, stones) = head(rest);
    within(50_000, || {
        let mut board: Board = parsed(game, str::parse)?;
        if !stones.is_empty() {
            board = parsed(stones, |stones| board.with_stones(stones))?;
        }
        for name in moves.split_terminator(' ') {
            board = parsed(name, |name| board.after(name))?;
        }
        let again: Board = read_back(&board);
        assert_eq!((again.to_string(), again.ending()), (board.to_string(), board.ending()));
        assert_eq!(again.moves().len(), board.moves().len(), "{board}");
        if board.moves().len() <= MOST_MOVES {
            assert_eq!(board.winner(), minimax(&again), "{board}");
            let verdict = again.verify(&rewritten(&board.strategy()?));
            assert!(matches!(verdict, Ok(Verdict::Sound { .. })), "{board}: {verdict:?}");
        }
        Ok(())
    })
}

fn minimax(board: &Board) -> Winner {
    board.ending().unwrap_or_else(|| {
        let result = |name: &String| !minimax(&board.after(name).unwrap());
        let results = Vec::from_iter(board.moves().iter().map(result));
        let best = [Winner::First, Winner::Draw].into_iter().find(|best| results.contains(best));
        best.unwrap_or(Winner::Second)
    })
}

/// The strategy after it has been written and read.
fn rewritten(strategy: &Strategy) -> Strategy {
    let mut text = Vec::new();
    strategy.write(&mut text).unwrap();
    Strategy::read(Cursor::new(text)).unwrap()
}

/// A strategy file. If it passes, its claim is true; if not, the line that shows it can be played.
pub fn strategy(data: &[u8]) -> Result<()> {
    within(50_000, || {
        let strategy = Strategy::read(Cursor::new(data.to_vec()))?;
        assert_eq!(rewritten(&strategy), strategy);
        let board: Board = parsed(strategy.game(), str::parse)?;
        let end = |line: &[String]| {
            line.iter().fold(board.clone(), |board, name| board.after(name).unwrap()).ending()
        };
        match board.verify(&strategy)? {
            Verdict::Beaten { line, result, .. } => {
                assert_eq!(end(&line), Some(if line.len() % 2 == 0 { result } else { !result }));
            }
            Verdict::Incomplete { line, .. } => assert_eq!(end(&line), None),
            _ => assert_eq!(board.winner_by_search(), strategy.winner()),
        }
        Ok(())
    })
}
