//! Games of alternating play that may end in a draw: tic-tac-toe and its family, Hex and Chomp.
//!
//! By Zermelo's theorem each is a win for the first player, a win for the second, or a draw. A
//! [`Board`] says which, and hands over a [`Strategy`] that can be checked from the rules alone.
//! Implement [`BoardGame`] to solve a game of your own.
//!
//! ```
//! use cgtk::boards::{Verdict, Winner, tictactoe};
//!
//! assert_eq!(tictactoe().winner(), Winner::Draw);
//! assert_eq!(tictactoe().after("a1")?.best_moves(), ["b2"]);
//!
//! let blunder = tictactoe().after("b2")?.after("b1")?;
//! assert_eq!(blunder.winner(), Winner::First);
//! assert!(matches!(blunder.verify(&blunder.strategy()?)?, Verdict::Sound { .. }));
//! # Ok::<(), cgtk::Error>(())
//! ```

mod board;
mod catalogue;
mod census;
mod design;
mod erased;
mod game;
mod impartial;
mod isomorphism;
mod placement;
mod search;
mod shape;
mod stealing;
mod strategy;
mod winner;

pub use board::Board;
pub use catalogue::{cube, fifteen, hex, mnk, mnk_without_diagonals, tictactoe, winning_sets};
pub use census::Census;
pub use game::{Assessment, BoardGame, Goal, Method};
pub(crate) use shape::Shape;
pub use stealing::Stealing;
pub use strategy::{Strategy, Verdict};
pub use winner::Winner;
