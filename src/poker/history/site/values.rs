//! Reads the parts of a line: amounts, cards and a seat's number.

use crate::poker::history::Money;
use crate::poker::history::caseless::Caseless;
use crate::poker::history::error::{Fault, FlawResult};
use crate::poker::history::money::split_currency;
use crate::poker::history::record::Dealt;
use crate::poker::history::words::first_word;

/// The text without any leading currency sign.
#[inline(always)]
pub fn without_sign(text: &str) -> &str {
    let other = || split_currency(text).map_or(text, |(_, rest)| rest);
    text.strip_prefix('$').unwrap_or_else(other)
}

/// An amount, with or without the sign of its currency.
#[inline]
pub fn amount(text: &str) -> FlawResult<Money> {
    Money::read(without_sign(text))
}

/// The amount that a text starts with, and the words after it.
#[inline]
pub fn first_amount(text: &str) -> FlawResult<(Money, &str)> {
    let (digits, rest) = first_word(without_sign(text));
    Ok((Money::read(digits)?, rest))
}

#[inline(always)]
pub fn is_chat(line: &str) -> bool {
    line.ends_with('"') && line.has(" said, \"")
}

/// The number in `Seat 1: …`, and the text after the colon.
#[inline(always)]
pub fn seat_line(line: &str) -> Option<(u32, &str)> {
    let rest = line.after("Seat ")?;
    let digit = |byte: u8| u32::from(byte - b'0');
    let (number, digits) = match *rest.as_bytes() {
        [ones @ b'0'..=b'9', b':', b' ', ..] => (digit(ones), 1),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b':', b' ', ..] => {
            (10 * digit(tens) + digit(ones), 2)
        }
        _ => return None,
    };
    Some((number, rest[digits + 2..].trim_ascii_start()))
}

/// The cards in the first pair of brackets, and in any pairs that follow directly, as in `[As Kd]
/// [2c]`.
pub fn bracketed(text: &str) -> FlawResult<Dealt> {
    let open = text.bytes().position(|byte| byte == b'[');
    let (mut cards, mut rest) = (Dealt::default(), open.map_or("", |open| &text[open..]));
    while let Some(inside) = rest.strip_prefix('[') {
        let Some((inside, after)) = inside.split_once(']') else {
            return Err(Fault::Unreadable.quoting("not cards", rest));
        };
        (cards, rest) = (cards.with_more(inside)?, after.trim_ascii_start());
    }
    Ok(cards)
}
