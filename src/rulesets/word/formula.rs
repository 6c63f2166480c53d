//! The closed form for the number of words in each class.
//!
//! Class L holds the words whose prefixes all score above 0: C(n−1, ⌊(n−1)/2⌋) of them, by the
//! ballot theorem. Class R is its mirror image. Class P holds those that first return to 0 at the
//! end: Catalan(n/2 − 1) for even n. The rest are in N.

use num_bigint::BigUint;
use num_traits::One;

use super::count::Count;
use crate::player::Outcome;
use crate::runtime::budget;

/// C(n, k), as the product of its prime powers, which needs no long division.
fn binomial(n: usize, k: usize) -> BigUint {
    let in_factorial = |n: usize, prime: usize| -> usize {
        std::iter::successors(Some(n / prime), |&rest| (rest > 0).then_some(rest / prime)).sum()
    };
    let sieve = primal_sieve::Sieve::new(n.max(2));
    let primes = sieve.primes_from(2).take_while(|&prime| prime <= n);
    // By Kummer's theorem each of these is at most n.
    let power =
        |p: usize| p.pow((in_factorial(n, p) - in_factorial(k, p) - in_factorial(n - k, p)) as u32);
    product(&primes.map(power).filter(|&power| power > 1).collect::<Vec<_>>())
}

/// Multiplies in a balanced tree, so that the large products are of equal halves.
fn product(factors: &[usize]) -> BigUint {
    if factors.len() <= 32 {
        return factors.iter().fold(BigUint::one(), |product, &factor| product * factor);
    }
    budget::poll(1);
    let (first, second) = factors.split_at(factors.len() / 2);
    product(first) * product(second)
}

/// `length` is at least 1.
pub(super) fn by_formula(length: usize) -> Count {
    let one_side = binomial(length - 1, (length - 1) / 2);
    // For n = 2m, Catalan(m − 1) = C(2m − 1, m − 1) / (2m − 1).
    let previous = if length.is_multiple_of(2) { &one_side / (length - 1) } else { BigUint::ZERO };
    let next = (BigUint::one() << length) - (&one_side << 1u8) - &previous;
    Count::new(length, [one_side.clone(), one_side, next, previous], None)
}

/// F(n) = 2^n − 2·C(n−1, ⌊(n−1)/2⌋) − (Catalan(n/2 − 1) if n is even): how many words of `length`
/// letters the first player wins. There are no words of length 0.
///
/// ```
/// assert_eq!(cgtk::rulesets::word::closed_form(60).to_string(), "1033654680825334184");
/// ```
pub fn closed_form(length: usize) -> BigUint {
    if length == 0 { BigUint::ZERO } else { by_formula(length).class(Outcome::Next).clone() }
}
