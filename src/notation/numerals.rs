//! Reading unsigned numbers: `12`, `0.75`, `1e18`, `3/8`, `1¼` and `\frac{3}{8}`.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use crate::error::{Error, Result};
use crate::number::{Dyadic, MOST_BITS, count_work, rational, too_long};

/// The largest power of ten that `e` may write.
const MAX_EXPONENT: u32 = 1_000_000;

const VULGAR: [(char, u8, u8); 15] = [
    ('½', 1, 2),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅝', 5, 8),
    ('⅞', 7, 8),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('⅕', 1, 5),
    ('⅖', 2, 5),
    ('⅗', 3, 5),
    ('⅘', 4, 5),
    ('⅙', 1, 6),
    ('⅚', 5, 6),
];

/// Each of these reads from the front of `text` and moves it on only if it finds something.
pub(super) fn eat(text: &mut &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

/// A run of the ten digits in `alphabet`.
pub(super) fn digits_in(text: &mut &str, alphabet: &[char; 10]) -> Option<BigUint> {
    let values: Vec<u8> = text
        .chars()
        .map_while(|c| alphabet.iter().position(|&digit| digit == c))
        .map(|d| d as u8)
        .collect();
    let length: usize = values.iter().map(|&digit| alphabet[usize::from(digit)].len_utf8()).sum();
    *text = &text[length..];
    (length > 0).then(|| decimal_value(&values))
}

/// Refuses a run of digits that is too long for a number, before any time is spent on reading it.
pub(super) fn check_lengths(source: &str) -> Result<()> {
    const MOST_DIGITS: usize = (MOST_BITS as f64 * std::f64::consts::LOG10_2) as usize + 1;
    if source.len() <= MOST_DIGITS {
        return Ok(());
    }
    let mut run = 0;
    for (offset, c) in source.char_indices() {
        run = if c.is_numeric() { run + 1 } else { 0 };
        if run > MOST_DIGITS {
            return Err(too_long().at(offset..offset + c.len_utf8()));
        }
    }
    Ok(())
}

fn power_of_ten(exponent: usize) -> BigUint {
    count_work(exponent as u64 * 10 / 3);
    BigUint::from(10u8).pow(exponent as u32)
}

/// Splits long numerals in half, since reading digit by digit takes quadratic time.
fn decimal_value(digits: &[u8]) -> BigUint {
    if digits.len() <= 2000 {
        return BigUint::from_radix_be(digits, 10).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    decimal_value(high) * power_of_ten(low.len()) + decimal_value(low)
}

pub(super) fn digits(text: &mut &str) -> Option<BigUint> {
    digits_in(text, &['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
}

/// Digits between `open` and `close`.
pub(super) fn enclosed(text: &mut &str, open: &str, close: &str) -> Option<BigUint> {
    let mut rest = text.strip_prefix(open)?;
    let value = digits(&mut rest)?;
    *text = rest.strip_prefix(close)?;
    Some(value)
}

/// The power of ten that an ending such as `e18` stands for, and whether it divides.
fn exponent(text: &mut &str, signs: &[&str]) -> Result<Option<(BigUint, bool)>> {
    let found = ["e", "E"]
        .iter()
        .flat_map(|e| signs.iter().map(move |sign| (*e, *sign)))
        .find_map(|(e, sign)| Some((enclosed(text, &[e, sign].concat(), "")?, sign == "-")));
    let Some((power, divides)) = found else { return Ok(None) };
    match u32::try_from(power).ok().filter(|&power| power <= MAX_EXPONENT) {
        Some(power) => Ok(Some((power_of_ten(power as usize), divides))),
        None => Err(Error::input("this number would have more than a million digits")),
    }
}

/// A whole number, perhaps with an exponent.
pub(super) fn count(text: &mut &str) -> Result<Option<BigUint>> {
    let Some(value) = digits(text) else { return Ok(None) };
    Ok(Some(match exponent(text, &[""])? {
        Some((power, _)) => value * power,
        None => value,
    }))
}

fn ratio(above: BigUint, below: BigUint) -> Result<BigRational> {
    if below.is_zero() {
        return Err(Error::input("division by zero"));
    }
    // A general greatest common divisor is slow on long numbers, and most denominators are 2^k.
    Ok(match below.count_ones() {
        1 => Dyadic::new(above, below.bits() - 1).to_rational(),
        _ => rational::reduced(&above.into(), &below.into()),
    })
}

fn vulgar(text: &mut &str) -> Option<BigRational> {
    let &(symbol, above, below) = VULGAR.iter().find(|(symbol, ..)| text.starts_with(*symbol))?;
    *text = &text[symbol.len_utf8()..];
    Some(BigRational::new(above.into(), below.into()))
}

fn latex_fraction(text: &mut &str) -> Result<Option<BigRational>> {
    let Some(mut rest) =
        [r"\frac", r"\tfrac", r"\dfrac"].iter().find_map(|name| text.strip_prefix(name))
    else {
        return Ok(None);
    };
    let mut part = || {
        enclosed(&mut rest, "{", "}").or_else(|| {
            let digit = rest.chars().next()?.to_digit(10)?;
            rest = &rest[1..];
            Some(digit.into())
        })
    };
    let Some((above, below)) = part().zip(part()) else { return Ok(None) };
    *text = rest;
    ratio(above, below).map(Some)
}

/// Any number. `a/b` is read as one only if `fractions` allows it.
pub(super) fn number(text: &mut &str, fractions: bool) -> Result<Option<BigRational>> {
    let start = *text;
    let whole = digits(text);
    if let Some(part) = vulgar(text).map_or_else(|| latex_fraction(text), |part| Ok(Some(part)))? {
        let whole = BigInt::from(whole.unwrap_or_default());
        return Ok(Some(rational::sum(&whole.into(), &part)));
    }
    let before = text.len();
    let (mut above, mut below) = match enclosed(text, ".", "") {
        Some(part) => {
            let scale = power_of_ten(before - text.len() - 1);
            (whole.unwrap_or_default() * &scale + part, scale)
        }
        None if start.len() == before => return Ok(None),
        None => (whole.unwrap_or_default(), 1u8.into()),
    };
    if let Some((power, divides)) = exponent(text, &["", "+", "-"])? {
        *(if divides { &mut below } else { &mut above }) *= power;
    }
    if let Some(mut rest) = text.strip_prefix(['/', '⁄']).filter(|_| fractions)
        && let Some(divisor) = count(&mut rest)?
        && enclosed(&mut { rest }, ".", "").is_none()
    {
        *text = rest;
        below *= divisor;
    }
    ratio(above, below).map(Some)
}
