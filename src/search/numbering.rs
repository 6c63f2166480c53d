//! The boards of a grid as numbers, whose digits are their cells in reading order.
//!
//! A search counts through them, and keeps the numbers of each board's images up to date as it
//! goes. Then one comparison for each symmetry says whether the board is the least of its class.

use super::orbit::{Group, Transform};
use crate::rulesets::Size;

pub(super) struct Numbering {
    size: Size,
    symbols: Vec<u8>,
    pub(super) transforms: Vec<Transform>,
    /// For each cell and digit, what each image's number gains, modulo 2^64, as the digit moves on.
    steps: Vec<u64>,
}

impl Numbering {
    /// `symbols` are the digits, in rising order. There are two or more, and at most 2^63 boards.
    pub(super) fn new(size: Size, symbols: &[u8], group: &Group) -> Numbering {
        let transforms = group.keeping(size).collect();
        let mut numbering =
            Numbering { size, symbols: symbols.into(), transforms, steps: Vec::new() };
        let mut board = vec![symbols[0]; size.rows * size.columns];
        for cell in 0..board.len() {
            for digit in 0..symbols.len() {
                let before = numbering.images(&board);
                board[cell] = symbols[(digit + 1) % symbols.len()];
                let after = numbering.images(&board);
                numbering.steps.extend(after.iter().zip(before).map(|(a, b)| a.wrapping_sub(b)));
            }
        }
        numbering
    }

    /// The number of the image of `board` under each of the transforms.
    pub(super) fn images(&self, board: &[u8]) -> Vec<u64> {
        let digit = |cell: &u8| self.symbols.partition_point(|symbol| symbol < cell) as u64;
        let number = |transform: &Transform| {
            let cells = transform.image(self.size, board).cells;
            cells.iter().fold(0, |number, cell| number * self.symbols.len() as u64 + digit(cell))
        };
        self.transforms.iter().map(number).collect()
    }

    /// Brings `images` up to date as `cell` moves on from `digit` to the next, or back to 0.
    #[inline]
    pub(super) fn step(&self, images: &mut [u64], cell: usize, digit: usize) {
        let steps = &self.steps[(cell * self.symbols.len() + digit) * images.len()..];
        for (image, step) in images.iter_mut().zip(steps) {
            *image = image.wrapping_add(*step);
        }
    }
}
