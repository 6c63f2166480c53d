//! Dyadic rationals m/2^k: exactly the numbers that are short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Mul, Neg, Sub};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::player::{ByPlayer, Player};

/// A fraction whose denominator is a power of two, of any size.
///
/// ```
/// use cgtk::Dyadic;
///
/// let x = Dyadic::new(3, 2) + Dyadic::from(1);
/// assert_eq!(x.to_string(), "7/4");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd unless `exponent` is 0. One machine word is held inline.
    numerator: BigInt,
    exponent: u64,
}

impl Dyadic {
    /// `numerator / 2^exponent`, in lowest terms.
    pub fn new(numerator: impl Into<BigInt>, exponent: u64) -> Dyadic {
        let numerator = numerator.into();
        match numerator.trailing_zeros().map(|zeros| zeros.min(exponent)) {
            None => Dyadic::default(),
            Some(0) => Dyadic { numerator, exponent },
            Some(shift) => Dyadic { numerator: numerator >> shift, exponent: exponent - shift },
        }
    }

    /// The same number, if its denominator is a power of two.
    pub fn from_rational(rational: &BigRational) -> Option<Dyadic> {
        let exponent = rational.denom().trailing_zeros()?;
        (rational.denom().bits() == exponent + 1)
            .then(|| Dyadic::new(rational.numer().clone(), exponent))
    }

    /// The same number as a general fraction.
    pub fn to_rational(&self) -> BigRational {
        BigRational::new_raw(self.numerator.clone(), self.denominator())
    }

    /// The numerator in lowest terms.
    pub fn numerator(&self) -> &BigInt {
        &self.numerator
    }

    /// The denominator in lowest terms.
    pub fn denominator(&self) -> BigInt {
        BigInt::one() << self.exponent
    }

    /// The k of the denominator 2^k.
    pub fn exponent(&self) -> u64 {
        self.exponent
    }

    /// The length of the numerator or the denominator, whichever is longer.
    pub(crate) fn bits(&self) -> u64 {
        self.numerator.bits().max(self.exponent)
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The same number, if it is an integer.
    pub fn as_integer(&self) -> Option<&BigInt> {
        (self.exponent == 0).then_some(&self.numerator)
    }

    /// The greatest integer that is not larger.
    pub fn floor(&self) -> BigInt {
        &self.numerator >> self.exponent
    }

    /// Half of this number.
    #[must_use]
    pub fn half(&self) -> Dyadic {
        Dyadic::new(self.numerator.clone(), self.exponent + 1)
    }

    /// The day on which this number is born: the length of its sign expansion.
    pub fn birthday(&self) -> BigUint {
        let whole = self.numerator.magnitude() >> self.exponent;
        if self.exponent == 0 { whole } else { whole + self.exponent + 1u8 }
    }

    /// The one move that `player` has in the canonical form, if any.
    pub(crate) fn option(&self, player: Player) -> Option<Dyadic> {
        let can_move = self.exponent > 0 || player.signed(self.numerator.signum()).is_positive();
        can_move.then(|| Dyadic::new(&self.numerator - player.signed(1), self.exponent))
    }

    /// The earliest-born number in an interval, whose lower end is Left's; `None` if it is empty.
    pub(crate) fn simplest(ends: ByPlayer<Bound<&Dyadic>>) -> Option<Dyadic> {
        // The multiple of 2^-k inside the interval's end that is nearest to that end.
        let nearest = |player: Player, k: u64| {
            let (Bound::Included(end) | Bound::Excluded(end)) = ends[player] else { return None };
            let end = player.signed(end.clone());
            let scaled = Dyadic::new(end.numerator << k, end.exponent);
            let on_end = scaled.exponent == 0 && matches!(ends[player], Bound::Included(_));
            Some(player.signed(scaled.floor() + u8::from(!on_end)))
        };
        let simplest_multiple = |k: u64| {
            let (low, high) = (nearest(Player::Left, k), nearest(Player::Right, k));
            if low.as_ref().zip(high.as_ref()).is_some_and(|(low, high)| low > high) {
                return None;
            }
            let nearest_zero = low.filter(Signed::is_positive).or(high.filter(Signed::is_negative));
            Some(Dyadic::new(nearest_zero.unwrap_or_default(), k))
        };
        if let Some(integer) = simplest_multiple(0) {
            return Some(integer);
        }
        let finest = ends.iter().map(|end| match end {
            Bound::Included(end) | Bound::Excluded(end) => end.exponent + 1,
            Bound::Unbounded => 0,
        });
        // Bisect for the coarsest grid that meets the interval.
        let (mut coarse, mut fine) = (1, finest.max().unwrap_or(0));
        while coarse < fine {
            let middle = (coarse + fine) / 2;
            if simplest_multiple(middle).is_some() { fine = middle } else { coarse = middle + 1 }
        }
        simplest_multiple(fine)
    }

    /// Both numerators over the larger denominator, and its exponent.
    fn aligned(&self, other: &Dyadic) -> (BigInt, BigInt, u64) {
        let exponent = self.exponent.max(other.exponent);
        let scale = |x: &Dyadic| &x.numerator << (exponent - x.exponent);
        (scale(self), scale(other), exponent)
    }
}

macro_rules! from_integer {
    ($($type:ty),+) => {$(
        impl From<$type> for Dyadic {
            fn from(integer: $type) -> Dyadic {
                Dyadic { numerator: integer.into(), exponent: 0 }
            }
        }
    )+};
}
from_integer!(i32, i64, u32, u64, usize, BigInt, BigUint);

impl Ord for Dyadic {
    fn cmp(&self, other: &Dyadic) -> Ordering {
        if self.exponent == other.exponent {
            return self.numerator.cmp(&other.numerator);
        }
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: &Dyadic) -> Dyadic {
        let (a, b, exponent) = self.aligned(other);
        Dyadic::new(a + b, exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: &Dyadic) -> Dyadic {
        let (a, b, exponent) = self.aligned(other);
        Dyadic::new(a - b, exponent)
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: &Dyadic) -> Dyadic {
        super::count_work(2 * self.numerator.bits().min(other.numerator.bits()));
        let exponent = self.exponent.checked_add(other.exponent);
        let exponent = exponent.expect("a denominator has fewer than 2^64 bits");
        Dyadic::new(&self.numerator * &other.numerator, exponent)
    }
}

super::forward_operator!(Dyadic: Add add, Sub sub, Mul mul);

impl Neg for Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -self.numerator, exponent: self.exponent }
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        -self.clone()
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 => f.pad(&self.numerator.to_string()),
            _ => f.pad(&format!("{}/{}", self.numerator, self.denominator())),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeBounds;

    use super::*;

    #[test]
    fn simplest_is_the_earliest_born_number_in_the_interval() {
        let points: Vec<_> = (-12..=12).map(|n| Dyadic::new(n, 2)).collect();
        let ends: Vec<_> = points
            .iter()
            .flat_map(|x| [Bound::Included(x), Bound::Excluded(x)])
            .chain([Bound::Unbounded])
            .collect();
        for &low in &ends {
            for &high in &ends {
                let inside =
                    (-40..=40).map(|n| Dyadic::new(n, 3)).filter(|x| (low, high).contains(x));
                let expected = inside.min_by_key(Dyadic::birthday);
                assert_eq!(
                    Dyadic::simplest(ByPlayer::new(low, high)),
                    expected,
                    "{low:?} {high:?}"
                );
            }
        }
    }
}
