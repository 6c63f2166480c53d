//! Sparse polynomials in ω with rational coefficients.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::rational::{bits, product, sum};
use crate::runtime::budget;

/// Non-zero coefficients by exponent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polynomial(BTreeMap<BigUint, BigRational>);

// `num-rational` compares and hashes by recursion over a continued fraction, which overflows the
// stack on a long one. Coefficients are in lowest terms, so their parts will do.
impl PartialEq for Polynomial {
    fn eq(&self, other: &Polynomial) -> bool {
        self.integers().cmp(other.integers()).is_eq()
    }
}

impl Eq for Polynomial {}

impl Hash for Polynomial {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.len().hash(state);
        self.integers().for_each(|term| term.hash(state));
    }
}

impl Polynomial {
    fn integers(&self) -> impl Iterator<Item = (&BigUint, &BigInt, &BigInt)> {
        self.0.iter().map(|(exponent, x)| (exponent, x.numer(), x.denom()))
    }

    /// The length of the longest integer in it.
    pub(super) fn bits(&self) -> u64 {
        self.0.iter().map(|(exponent, x)| exponent.bits().max(bits(x))).max().unwrap_or(0)
    }

    pub(super) fn term(coefficient: BigRational, exponent: BigUint) -> Polynomial {
        let mut polynomial = Polynomial::default();
        polynomial.add_term(exponent, coefficient);
        polynomial
    }

    pub(super) fn one() -> Polynomial {
        Polynomial::term(BigRational::one(), BigUint::zero())
    }

    /// The exponents and coefficients, highest first.
    pub(crate) fn terms(&self) -> impl ExactSizeIterator<Item = (&BigUint, &BigRational)> {
        self.0.iter().rev()
    }

    pub(super) fn leading(&self) -> Option<&BigRational> {
        self.0.values().next_back()
    }

    pub(crate) fn as_constant(&self) -> Option<BigRational> {
        self.0.keys().all(Zero::is_zero).then(|| self.leading().cloned().unwrap_or_default())
    }

    fn add_term(&mut self, exponent: BigUint, coefficient: BigRational) {
        let sum = match self.0.remove(&exponent) {
            Some(held) => sum(&held, &coefficient),
            None => coefficient,
        };
        if !sum.is_zero() {
            self.0.insert(exponent, sum);
        }
    }

    /// Adds `other` times `factor`·ω^`shift`.
    pub(super) fn add_multiple(
        &mut self,
        other: &Polynomial,
        factor: &BigRational,
        shift: &BigUint,
    ) {
        for (exponent, coefficient) in &other.0 {
            budget::poll(1);
            self.add_term(exponent + shift, product(coefficient, factor));
        }
    }

    pub(super) fn times(&self, other: &Polynomial) -> Polynomial {
        let mut product = Polynomial::default();
        for (exponent, coefficient) in &other.0 {
            product.add_multiple(self, coefficient, exponent);
        }
        product
    }

    pub(super) fn scaled(&self, factor: &BigRational) -> Polynomial {
        self.times(&Polynomial::term(factor.clone(), BigUint::zero()))
    }

    /// The quotient and remainder. Division by zero leaves everything in the remainder.
    pub(super) fn divide(mut self, divisor: &Polynomial) -> (Polynomial, Polynomial) {
        let mut quotient = Polynomial::default();
        while let Some((degree, leading)) = divisor.0.last_key_value()
            && let Some((exponent, coefficient)) = self.0.last_key_value()
            && exponent >= degree
        {
            let (factor, shift) = (product(coefficient, &leading.recip()), exponent - degree);
            self.add_multiple(divisor, &-&factor, &shift);
            quotient.add_term(shift, factor);
        }
        (quotient, self)
    }

    /// A greatest common divisor, by Euclid's algorithm. Remainders are made monic, which keeps
    /// their coefficients small.
    pub(super) fn gcd(mut self, mut other: Polynomial) -> Polynomial {
        while let Some(leading) = other.leading() {
            // A power of ω, the usual case, needs no long division however high it is.
            if self.0.len() == 1 || other.0.len() == 1 {
                let lowest =
                    [&self, &other].into_iter().filter_map(|part| part.0.keys().next()).min();
                if !self.0.is_empty() {
                    return Polynomial::term(
                        BigRational::one(),
                        lowest.cloned().unwrap_or_default(),
                    );
                }
            }
            let monic = other.scaled(&leading.recip());
            other = self.divide(&monic).1;
            self = monic;
        }
        self
    }
}
