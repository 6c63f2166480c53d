//! Arithmetic on fractions that stays quick when a long number meets a short one.
//!
//! `num-rational` reduces by the binary algorithm, which takes time quadratic in the longer number
//! even beside a 1, and cannot be interrupted.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;

use crate::runtime::budget;

/// By Euclid's algorithm until both are short. The result is not negative.
fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (mut a, mut b) = (a.clone(), b.clone());
    while a.bits().max(b.bits()) > 128 && b.bits() > 0 {
        budget::poll(1 + b.bits() / 4096);
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    a.gcd(&b)
}

/// `above / below` in lowest terms, for a positive `below`.
pub(crate) fn reduced(above: &BigInt, below: &BigInt) -> BigRational {
    let common = gcd(above, below);
    BigRational::new_raw(above / &common, below / common)
}

/// The length of the numerator or the denominator, whichever is longer.
pub(crate) fn bits(x: &BigRational) -> u64 {
    x.numer().bits().max(x.denom().bits())
}

pub(crate) fn sum(x: &BigRational, y: &BigRational) -> BigRational {
    // Only a factor that the denominators share can cancel.
    let shared = gcd(x.denom(), y.denom());
    let (x_rest, y_rest) = (x.denom() / &shared, y.denom() / &shared);
    let (above, below) = reduced(&(x.numer() * &y_rest + y.numer() * &x_rest), &shared).into_raw();
    BigRational::new_raw(above, below * x_rest * y_rest)
}

pub(super) fn product(x: &BigRational, y: &BigRational) -> BigRational {
    super::count_work(2 * bits(x).min(bits(y)));
    let (first, second) = (reduced(x.numer(), y.denom()), reduced(y.numer(), x.denom()));
    BigRational::new_raw(first.numer() * second.numer(), first.denom() * second.denom())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_those_of_num_rational_in_the_same_terms() {
        let parts = [1, 2, 6, 35].map(BigInt::from).map(|n| [n.pow(60), n]).concat();
        let signed = parts.iter().flat_map(|n| [n.clone(), -n]).chain([BigInt::ZERO]);
        let fractions: Vec<BigRational> = signed
            .flat_map(|above| parts.iter().map(move |below| (above.clone(), below.clone()).into()))
            .collect();
        for x in &fractions {
            for y in fractions.iter().step_by(3) {
                assert_eq!(sum(x, y).into_raw(), (x + y).into_raw());
                assert_eq!(product(x, y).into_raw(), (x * y).into_raw());
            }
        }
    }
}
