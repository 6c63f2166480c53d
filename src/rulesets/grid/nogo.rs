//! NoGo.

use super::{Alphabet, Frame, GridGame, Pieces, Planes, Rectangle, STONES, Size, Sketch, Symmetry};
use crate::error::{Error, Result};
use crate::player::Player;
use crate::rulesets::bits::{Bits, Wide, pieces};
use crate::rulesets::registry::Entry;
use crate::solve::Position;

pub(crate) const NOGO: Entry = Entry {
    signature: "nogo(board or rows, columns?)",
    rules: "Players place stones as in Go, but every group must keep a liberty: no capture and no \
            suicide. `x` is Left's, `o` is Right's, `.` is empty and `#` is blocked. Two numbers \
            give an empty board.",
    example: ["nogo(1, 3)", "+-1"],
    build: |a| a.board_or_size(nogo, nogo_rectangle),
};

/// A position of NoGo. `x` is Left's stone, `o` is Right's, `.` is empty and `#` is blocked.
///
/// # Errors
///
/// If `board` is not a [board](crate::rulesets#boards) of those symbols, or a group has no liberty.
pub fn nogo(board: &str) -> Result<Position> {
    let sketch = Sketch::read(board, STONES)?;
    let frame = Rectangle::<Wide>::new(sketch.size).expect("a sketch fits the widest frame");
    let planes = sketch.planes(frame.stride());
    for player in Player::BOTH {
        let Pieces { mine, empty, .. } = Pieces::of(planes, player);
        let breathing = frame.regions_of(mine & frame.neighbours(empty), mine);
        if let Some(cell) = (mine & !breathing).members().next() {
            let (row, column) = (cell / frame.stride() + 1, cell % frame.stride() + 1);
            return Err(Error::input(format!(
                "the group at row {row}, column {column} has no liberty, which NoGo never allows"
            )));
        }
    }
    Ok(NoGo::place(&sketch))
}

/// [`nogo`] on an empty board.
///
/// # Errors
///
/// If the board has more than 4096 cells.
pub fn nogo_rectangle(rows: usize, columns: usize) -> Result<Position> {
    Ok(NoGo::place(&Sketch::drawn(Size { rows, columns }, |_, _| 0b11)?))
}

/// The cells where I may play, and those where my opponent may.
#[inline]
fn legal<F: Frame>(frame: &F, board: Pieces<F::Cells>) -> [F::Cells; 2] {
    let liberties = |stones: F::Cells| {
        let (mut last, mut spare) = (F::Cells::NONE, F::Cells::NONE);
        for group in frame.regions(stones) {
            let cells = frame.neighbours(group) & board.empty;
            if cells == cells.lowest() { last |= cells } else { spare |= cells }
        }
        (last, spare)
    };
    let (mine, theirs) = (liberties(board.mine), liberties(board.theirs));
    let roomy = board.empty & frame.neighbours(board.empty);
    [(roomy | mine.1) & !theirs.0, (roomy | theirs.1) & !mine.0]
}

pub(super) struct NoGo;

impl GridGame<2> for NoGo {
    const NAME: &str = "nogo";
    const ALPHABET: Alphabet = STONES;
    const SYMMETRY: Symmetry = Symmetry::Colours;
    const SMALL: usize = 8;

    #[inline]
    fn moves<F: Frame>(
        frame: &F,
        board: Planes<F, 2>,
        player: Player,
        mut visit: impl FnMut(Planes<F, 2>),
    ) {
        let board = Pieces::of(board, player);
        for cell in legal(frame, board)[0].singles() {
            visit(board.moved(F::Cells::NONE, cell).planes(player));
        }
    }

    /// Stones of opposite colours do not affect each other directly, so a part ends between them.
    #[inline]
    fn split<F: Frame>(frame: &F, [left, right]: Planes<F, 2>, visit: impl FnMut(F::Cells)) {
        let spread =
            |some| frame.neighbours(some & left) & left | frame.neighbours(some & right) & right;
        pieces(left | right, spread)
            .filter(|&part| (part & left & right).count() > 1)
            .for_each(visit);
    }

    /// A cell that is forbidden to a player stays so.
    #[inline]
    fn guarantee<F: Frame>(frame: &F, part: Planes<F, 2>, player: Player) -> Option<i32> {
        Some(-(legal(frame, Pieces::of(part, player))[1].count() as i32))
    }

    #[inline]
    fn promise<F: Frame>(frame: &F, board: Planes<F, 2>, player: Player) -> i32 {
        let board = Pieces::of(board, player);
        let [mine, theirs] = legal(frame, board).map(|cells| cells.count() as i32);
        let breath = |stones| (frame.neighbours(stones) & board.empty).count() as i32;
        8 * (mine - theirs) + breath(board.mine) - breath(board.theirs)
    }
}
