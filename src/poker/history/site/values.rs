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
    let open = text.bytes().position(|byte| byte == b'[');
    let (mut cards, mut rest) = (Dealt::default(), open.map_or("", |open| &text[open..]));
    while let Some(inside) = rest.strip_prefix('[') {
        let Some((inside, after)) = inside.split_once(']') else {
            return Err(Fault::Unreadable.quoting("not cards", rest));
        };
        (cards, rest) = (cards.and(inside)?, after.trim_ascii_start());
    }
    Ok(cards)
}
