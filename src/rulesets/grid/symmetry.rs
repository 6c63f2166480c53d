//! One board to stand for all that are the same game, or its negative.

use super::frame::{Frame, Size};
use crate::rulesets::bits::Bits;

/// What may be done to a board. All but `None` may also slide it, since a cell that is in no plane
/// is as good as off the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// Reflections and turns keep the value. Exchanging the first and last planes negates it.
    Colours,
    /// Like `Colours`, for a game that is played within rows, so that boards cannot be turned.
    Rows,
    /// Reflections keep the value, and a quarter turn negates it.
    Axes,
    /// A reflection from side to side negates the value if the two planes are exchanged too.
    Facing,
    None,
}

type Choice<F, const N: usize> = ([<F as Frame>::Cells; N], bool);

impl Symmetry {
    /// The least of the boards that are symmetric to `board`, and whether it is the negative.
    #[inline(always)]
    pub(super) fn least<F: Frame, const N: usize>(
        self,
        frame: &F,
        board: [F::Cells; N],
    ) -> Choice<F, N> {
        let used = board.iter().fold(F::Cells::NONE, |used, &plane| used | plane);
        if self == Symmetry::None || !used.any() {
            return (board, false);
        }
        let (corner, size) = frame.extent(used);
        let board = board.map(|plane| plane.lowered(corner));
        if self == Symmetry::Facing {
            let mirrored = exchanged(board.map(|plane| frame.flip_columns(plane, size)));
            return lesser((board, false), (mirrored, true));
        }
        if self == Symmetry::Rows || !frame.is_square() || size.rows < size.columns {
            return self.least_reflection(frame, board, size);
        }
        // Boards are kept wider than tall, which gives them short keys.
        let turned = board.map(|plane| frame.transpose(plane));
        let (turned, negated) =
            self.least_reflection(frame, turned, Size { rows: size.columns, columns: size.rows });
        let turned = (turned, negated != (self == Symmetry::Axes));
        match size.rows == size.columns {
            true => lesser(self.least_reflection(frame, board, size), turned),
            false => turned,
        }
    }

    #[inline(always)]
    fn least_reflection<F: Frame, const N: usize>(
        self,
        frame: &F,
        board: [F::Cells; N],
        size: Size,
    ) -> Choice<F, N> {
        let recoloured = |board: [F::Cells; N]| match self != Symmetry::Axes && N > 1 {
            true => lesser((board, false), (exchanged(board), true)),
            false => (board, false),
        };
        let upright_or_not = |board: [F::Cells; N]| {
            lesser(recoloured(board), recoloured(board.map(|plane| frame.flip_rows(plane, size))))
        };
        let mirrored = board.map(|plane| frame.flip_columns(plane, size));
        lesser(upright_or_not(board), upright_or_not(mirrored))
    }
}

#[inline(always)]
fn exchanged<B, const N: usize>(mut board: [B; N]) -> [B; N] {
    board.swap(0, N - 1);
    board
}

/// Which board is less is as good as random, so this does not branch.
#[inline(always)]
fn lesser<B: Bits, const N: usize>(a: ([B; N], bool), b: ([B; N], bool)) -> ([B; N], bool) {
    let is_less = (0..N).fold(false, |less, i| (b.0[i] < a.0[i]) | ((b.0[i] == a.0[i]) & less));
    std::hint::select_unpredictable(is_less, b, a)
}
