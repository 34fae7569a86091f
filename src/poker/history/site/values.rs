//! Reads the amounts and the cards within a line.

use crate::poker::history::Money;
use crate::poker::history::error::{Fault, Flawed};
use crate::poker::history::money::currency_of;
use crate::poker::history::record::Dealt;

/// An amount, with or without the sign of its currency.
#[inline]
pub fn amount(text: &str) -> Flawed<Money> {
    let mut signs = text.chars();
    if currency_of(text).is_some() {
        signs.next();
    }
    Money::read(signs.as_str())
}

/// The cards in the first brackets of some text, and in any right after those.
pub fn bracketed(text: &str) -> Flawed<Dealt> {
    let (mut cards, mut rest) = (
        Dealt::default(),
        &text[text
            .bytes()
            .position(|byte| byte == b'[')
            .unwrap_or(text.len())..],
    );
    while let Some(inside) = rest.strip_prefix('[') {
        let (inside, after) = inside
            .split_once(']')
            .ok_or_else(|| Fault::Unreadable.quoting("not cards", rest))?;
        (cards, rest) = (cards.and(inside)?, after.trim_ascii_start());
    }
    Ok(cards)
}
