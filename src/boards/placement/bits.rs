//! Sets of cells: one word for a small board, and several for a large one.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not};

pub(super) trait Bits:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + 'static
{
    /// How many cells fit.
    const CELLS: usize;

    fn single(cell: usize) -> Self;
    fn count(self) -> u32;
    /// The lowest cell of a set that is not empty.
    fn first(self) -> usize;
    fn without_first(self) -> Self;
    /// The set as one word, if every set of this type is one.
    fn word(self) -> Option<u64>;

    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        cells.into_iter().fold(Self::default(), |set, cell| set | Self::single(cell))
    }

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::default()
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    #[inline]
    fn has(self, cell: usize) -> bool {
        self.meets(Self::single(cell))
    }

    #[inline]
    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    #[inline]
    fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = (!self.is_empty()).then(|| self.first());
            self = self.without_first();
            cell
        })
    }
}

impl Bits for u64 {
    const CELLS: usize = 64;

    #[inline]
    fn single(cell: usize) -> u64 {
        1 << cell
    }

    #[inline]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline]
    fn first(self) -> usize {
        self.trailing_zeros() as usize
    }

    #[inline]
    fn without_first(self) -> u64 {
        self & self.wrapping_sub(1)
    }

    #[inline]
    fn word(self) -> Option<u64> {
        Some(self)
    }
}

const WORDS: usize = 6;

/// Room for a board of 19 by 19.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Wide([u64; WORDS]);

macro_rules! by_words {
    ($($trait:ident $method:ident),+) => {$(
        impl $trait for Wide {
            type Output = Wide;

            #[inline]
            fn $method(self, other: Wide) -> Wide {
                Wide(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )+};
}
by_words!(BitAnd bitand, BitOr bitor);

impl Not for Wide {
    type Output = Wide;

    #[inline]
    fn not(self) -> Wide {
        Wide(std::array::from_fn(|index| !self.0[index]))
    }
}

impl Bits for Wide {
    const CELLS: usize = 64 * WORDS;

    #[inline]
    fn single(cell: usize) -> Wide {
        Wide(std::array::from_fn(|index| u64::from(index == cell / 64) << (cell % 64)))
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn first(self) -> usize {
        let index = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        index * 64 + self.0[index].first()
    }

    #[inline]
    fn without_first(mut self) -> Wide {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word = word.without_first();
        }
        self
    }

    #[inline]
    fn word(self) -> Option<u64> {
        None
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}
