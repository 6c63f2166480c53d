//! Surreal numbers and nimbers as fields.

use cgtk::{Nimber, Notation, Surreal};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::check;

fn ratio(above: impl Into<BigInt>, below: impl Into<BigInt>) -> BigRational {
    BigRational::new(above.into(), below.into())
}

/// A quotient of polynomials in ω, and the rational that it is when ω is 10^30. With coefficients
/// this small, that keeps the order.
fn quotients() -> impl Strategy<Value = (Surreal, BigRational)> {
    let polynomial = || {
        vec((-4..5, 1..4), 1..4).prop_map(|coefficients| {
            let huge = ratio(BigInt::from(10).pow(30), 1);
            let zero = (Surreal::from(0), BigRational::zero());
            coefficients.into_iter().fold(zero, |(exact, model), (m, n)| {
                (exact * Surreal::omega() + Surreal::from(ratio(m, n)), model * &huge + ratio(m, n))
            })
        })
    };
    (polynomial(), polynomial()).prop_filter_map("division by zero", |(above, below)| {
        Some((above.0.checked_div(&below.0).ok()?, above.1 / below.1))
    })
}

#[test]
fn omega_is_ordered_like_a_huge_integer() {
    check(200, (quotients(), quotients(), quotients()), |((a, x), (b, y), (c, z))| {
        assert_eq!(a.cmp(&b), x.cmp(&y));
        assert_eq!(a == b, x == y);
        assert_eq!((&a * &b).cmp(&(&c - &a)), (&x * &y).cmp(&(&z - &x)));
        assert_eq!(a.is_infinitesimal(), x.abs() < ratio(1, 1_000_000));
    });
}

/// `==` compares the representations, so this also shows that they are in lowest terms.
#[test]
fn surreals_form_a_field() {
    check(100, (quotients(), quotients(), quotients()), |((a, _), (b, y), (c, _))| {
        assert_eq!((&a + &b) - &a, b);
        assert_eq!(&a * (&b + &c), &a * &b + &c * &a);
        assert_eq!((&a * &b).checked_div(&b).ok(), (!y.is_zero()).then(|| a.clone()));
        assert_eq!(a.pow(&3.into()).unwrap(), &a * &a * &a);
    });
}

#[test]
fn surreals_read_back_in_every_notation() {
    check(200, quotients(), |(number, _)| {
        for notation in [Notation::Unicode, Notation::Ascii, Notation::Latex, Notation::Plain] {
            let text = number.to_text(notation);
            assert_eq!(text.parse::<Surreal>().as_ref(), Ok(&number), "{text}");
        }
    });
}

#[test]
fn a_sign_expansion_is_the_path_down_the_tree_of_numbers() {
    const STEPS: usize = 120;
    check(300, (-100..100, 1..40), |(m, n)| {
        let x = ratio(m, n);
        let (mut here, mut stride, mut path) = (ratio(0, 1), ratio(1, 1), String::new());
        while here != x && path.len() < STEPS {
            path.push(if here < x { '+' } else { '-' });
            if path.contains('+') && path.contains('-') {
                stride /= ratio(2, 1);
            }
            here += (&x - &here).signum() * &stride;
        }
        let signs = Surreal::from(x).sign_expansion().unwrap();
        let (start, period) = signs.trim_end_matches(')').split_once('(').unwrap_or((&signs, ""));
        assert_eq!(
            String::from_iter(start.chars().chain(period.chars().cycle()).take(STEPS)),
            path
        );
    });
}

#[test]
fn large_nimbers_form_a_field() {
    let nimbers = || vec(any::<u8>(), 0..20).prop_map(|bytes| BigUint::from_bytes_le(&bytes));
    check(40, [nimbers(), nimbers(), nimbers()], |heaps| {
        let [a, b, c] = heaps.map(Nimber::new);
        assert_eq!((&a * &b) * &c, &a * (&c * &b));
        assert_eq!(&a * (&b + &c), &a * &b + &a * &c);
    });
}
