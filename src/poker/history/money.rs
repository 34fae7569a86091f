//! Amounts, as exact decimals, and the signs of currencies.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

use arrayvec::ArrayVec;

use super::caseless::Caseless;
use super::error::{Fault, FlawResult};
use crate::poker::showdown::MOST_SEATS;

/// An amount of money or chips, exact to four decimals. It is displayed without trailing zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(pub(super) i64);

impl Money {
    /// No money.
    pub const ZERO: Self = Self(0);
    pub(super) const CENT: Self = Self(100);
    pub(super) const ONE: Self = Self(10_000);
    const PLACES: i32 = 4;
    /// No amount in a log reaches this, so no sum of a hand's can overflow.
    const LIMIT: i64 = 1_000_000_000_000 * Self::ONE.0;

    /// The amount times 10,000.
    pub fn ten_thousandths(self) -> i64 {
        self.0
    }

    /// Reads digits, with commas between the thousands, decimals or an exponent.
    #[inline]
    pub(super) fn read(text: &str) -> FlawResult<Self> {
        let cause = "not an amount of up to 12 digits and 4 decimals";
        Self::of_digits(text.as_bytes()).ok_or_else(|| Fault::Unreadable.quoting(cause, text))
    }

    /// Reads an amount that may have the rounding error of a float. Stakes too small for four decimals
    /// are still refused.
    #[inline]
    pub(super) fn read_float(text: &str) -> FlawResult<Self> {
        Self::read(text).or_else(|flaw| {
            let is_number = text.starts_with(|c: char| c.is_ascii_digit());
            let units = text.parse().ok().filter(|_| is_number);
            let units = units.map(|number: f64| number * Self::ONE.0 as f64);
            let is_near = |units: &f64| (units - units.round()).abs() <= (units / 100.0).max(1e-5);
            let units = units.filter(is_near).map(|units| units.round() as i64);
            units
                .filter(|&units| units < Self::LIMIT)
                .map(Self)
                .ok_or(flaw)
        })
    }

    #[inline]
    fn of_digits(mut text: &[u8]) -> Option<Self> {
        text.first().filter(|first| first.is_ascii_digit())?;
        if let Some(usual) = Self::of_plain_digits(text) {
            return Some(usual);
        }
        let (mut number, mut shift, mut is_fraction) = (0i64, Self::PLACES, false);
        while let [byte, rest @ ..] = text {
            let digits_after = || rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            text = rest;
            match byte {
                b'0'..=b'9' => {
                    let digit = i64::from(byte - b'0');
                    number = number.checked_mul(10)?.checked_add(digit)?;
                    shift -= i32::from(is_fraction);
                }
                b'.' if !is_fraction && !rest.is_empty() => is_fraction = true,
                b',' if !is_fraction && number > 0 && digits_after() == 3 => {}
                b'e' | b'E' => {
                    let exponent = str::from_utf8(std::mem::take(&mut text)).ok()?;
                    shift += i32::from(exponent.parse::<i8>().ok()?);
                }
                _ => return None,
            }
        }
        let scale = 10i64.checked_pow(shift.unsigned_abs())?;
        let units = match shift {
            0.. => number.checked_mul(scale)?,
            _ => (number % scale == 0).then(|| number / scale)?,
        };
        (units < Self::LIMIT).then_some(Self(units))
    }

    /// The fast path, for up to 12 digits and either two decimals or none.
    #[inline(always)]
    fn of_plain_digits(text: &[u8]) -> Option<Self> {
        let value = |digits: &[u8]| {
            let add = |all, byte: &u8| {
                byte.is_ascii_digit()
                    .then(|| 10 * all + i64::from(byte - b'0'))
            };
            digits.iter().try_fold(0, add)
        };
        let (whole, cents) = match text {
            [whole @ .., b'.', tenths, cents] => (whole, value(&[*tenths, *cents])?),
            whole => (whole, 0),
        };
        (whole.len() <= 12).then_some(())?;
        Some(Self(value(whole)? * Self::ONE.0 + cents * Self::CENT.0))
    }

    /// Fails if the sum reaches the limit. A log may have any number of amounts to add, so a plain sum
    /// could overflow.
    #[inline]
    pub(super) fn try_add(self, more: Self) -> FlawResult<Self> {
        let cause = "a player's amounts add up to more than 12 digits";
        let sum = Some(self + more).filter(|sum| sum.0.abs() < Self::LIMIT);
        sum.ok_or_else(|| Fault::Impossible.because(cause))
    }

    pub(super) fn is_whole(self) -> bool {
        self.0 % Self::ONE.0 == 0
    }

    /// The second highest amount. Whatever one player has put in above it is uncalled.
    #[inline]
    pub(super) fn second_highest(amounts: impl Iterator<Item = Self>) -> Self {
        let top_two = |[first, second]: [Self; 2], amount: Self| {
            [first.max(amount), second.max(first.min(amount))]
        };
        amounts.fold([Self::ZERO; 2], top_two)[1]
    }

    /// Divides the amount in proportion to the `weights`. The parts add up exactly, since the leftover
    /// units go to the parts with the largest remainders.
    pub(super) fn apportion(self, weights: &[Self]) -> ArrayVec<Self, MOST_SEATS> {
        let all = i128::from(weights.iter().copied().sum::<Self>().0);
        if self == Self::ZERO || all == 0 {
            return weights.iter().map(|_| Self::ZERO).collect();
        }
        let exact = |at: usize| i128::from(self.0) * i128::from(weights[at].0);
        let mut parts: ArrayVec<_, _> = (0..weights.len())
            .map(|at| Self((exact(at) / all) as i64))
            .collect();
        let odd = (self - parts.iter().copied().sum()).0 as usize;
        let mut order = ArrayVec::<_, MOST_SEATS>::from_iter(0..weights.len());
        if odd > 0 {
            order.sort_unstable_by_key(|&at| (all * i128::from(parts[at].0) - exact(at), at));
        }
        order[..odd].iter().for_each(|&at| parts[at].0 += 1);
        parts
    }

    /// Divides the amount into equal parts. Odd chips go one each to the first parts, and any fraction
    /// of a chip to the very first.
    pub(super) fn split(self, parts: usize, chip: Self) -> impl Iterator<Item = Self> {
        let (chips, dust, parts) = (self.0 / chip.0, self.0 % chip.0, parts as i64);
        (0..parts).map(move |at| {
            let chips = chips / parts + i64::from(at < chips % parts);
            Self(chips * chip.0 + dust * i64::from(at == 0))
        })
    }
}

impl Add for Money {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Money {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Money {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Self::add)
    }
}

impl fmt::Display for Money {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (sign, size, one) = (if self.0 < 0 { "-" } else { "" }, self.0.abs(), Self::ONE.0);
        let text = format!("{sign}{}.{:04}", size / one, size % one);
        out.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// The ISO code for the sign that some text starts with, and what follows the sign.
#[inline]
pub(super) fn split_currency(text: &str) -> Option<(&'static str, &str)> {
    let mut signs = text.chars();
    let code = match signs.next()? {
        '$' => "USD",
        '€' => "EUR",
        '£' => "GBP",
        '¥' => "CNY",
        '₹' => "INR",
        'R' | 'r' => return Some(("INR", text.after("Rs.")?.trim_ascii_start())),
        _ => return None,
    };
    Some((code, signs.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_exactly_or_not_at_all() {
        let read = |text: &str| Money::read(text).ok().map(|amount| amount.to_string());
        for (text, wanted) in [
            ("0", "0"),
            ("100.00", "100"),
            ("1,270.5", "1270.5"),
            ("0.000100", "0.0001"),
            ("1.5e3", "1500"),
            ("999999999999.9999", "999999999999.9999"),
        ] {
            assert_eq!(read(text).as_deref(), Some(wanted));
        }
        for text in [
            "",
            ".5",
            "5.",
            "0,50",
            "0,500",
            "1,27",
            "1.2.3",
            "0.00001",
            "1e12",
            "1e99",
            "-1",
            "99999999999999999999",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn a_float_is_rounded_unless_that_changes_it_much() {
        let read = |text: &str| {
            Money::read_float(text)
                .ok()
                .map(|amount| amount.to_string())
        };
        for (text, wanted) in [
            ("0.6000000000000001", Some("0.6")),
            ("19.799999999999997", Some("19.8")),
            ("33.333333333333336", Some("33.3333")),
            ("1.1102230246251565e-16", Some("0")),
            ("0.00025", None),
            ("0.00001", None),
            ("1e13", None),
            ("nan", None),
        ] {
            assert_eq!(read(text).as_deref(), wanted, "{text}");
        }
    }

    #[test]
    fn proportional_parts_add_up() {
        let parts = Money(100).apportion(&[1, 0, 1, 4].map(Money));
        assert_eq!(parts[..], [17, 0, 17, 66].map(Money));
    }

    #[test]
    fn parts_add_up_and_the_first_get_what_is_odd() {
        let parts =
            |units, chip| Vec::from_iter(Money(units).split(3, chip).map(|part| part.to_string()));
        assert_eq!(parts(140_000, Money::ONE), ["5", "5", "4"]);
        assert_eq!(parts(10_005, Money::CENT), ["0.3405", "0.33", "0.33"]);
    }
}
