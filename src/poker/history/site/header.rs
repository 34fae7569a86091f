//! Reads the first line of a hand: its game, its stakes and its time.

use arrayvec::ArrayString;

use super::values::amount;
use crate::poker::history::error::{Fault, Flawed};
use crate::poker::history::money::currency_of;
use crate::poker::history::record::timestamp;
use crate::poker::history::words::{cut, words};
use crate::poker::history::{Record, Variant};

pub fn read<'a>(line: &'a str, record: &mut Record<'a>) -> Flawed<()> {
    let (before_time, time) = split_time(line);
    let Some(game) = NamedGame::of(before_time) else {
        let cause = "the header names no game that is replayed";
        let (_, rest) = cut(before_time, [b':']);
        let fault = if time.is_empty() {
            Fault::Unfinished
        } else {
            Fault::Unreadable
        };
        return Err(fault.quoting(cause, rest.trim_matches([' ', '-'])));
    };
    // In a mix of games the stakes share their parentheses with the game.
    let ((stakes, "") | (_, stakes)) = cut(&before_time[game.end..], [b'(']);
    // The stakes of a limit game are its bets, of which the small one is the big blind.
    let mut amounts_left =
        1 + usize::from(!game.is_limit && stakes.bytes().any(|byte| byte == b'/'));
    let mut currency = None;
    for word in words(stakes, *b" /()") {
        let sign = currency_of(word);
        if word.len() == 3 && word.bytes().all(|letter| letter.is_ascii_uppercase()) {
            currency = Some(word);
        } else if amounts_left > 0 && (sign.is_some() || word.as_bytes()[0].is_ascii_digit()) {
            (currency, amounts_left) = (currency.or(sign), amounts_left - 1);
            if amounts_left == 0 && !game.variant.is_stud() {
                record.big_blind = amount(word).ok();
            }
        }
    }
    if !game.is_tournament {
        record.currency = currency.unwrap_or_default().into();
    }
    (record.time, record.variant, record.hole_cards) = (time, game.variant, game.hole_cards);
    Ok(())
}

/// What stands before the first date, and that date with its time.
fn split_time(line: &str) -> (&str, ArrayString<19>) {
    let bytes = line.as_bytes();
    let is_date = |&start: &usize| {
        bytes[start..start + 4].iter().all(u8::is_ascii_digit)
            && bytes.get(start + 7) == Some(&b'/')
    };
    let mut years = memchr::memchr_iter(b'/', bytes).filter_map(|slash| slash.checked_sub(4));
    let Some(start) = years.find(is_date) else {
        return (line, ArrayString::new());
    };
    let (mut parts, mut at) = ([None; 6], 0);
    for byte in line[start..].bytes() {
        match (byte, parts.get_mut(at)) {
            (b'0'..=b'9', Some(part)) => {
                *part = Some(part.unwrap_or(0u32).min(9999) * 10 + u32::from(byte - b'0'))
            }
            (b'/' | b':' | b' ' | b'-', Some(part)) => at += usize::from(part.is_some()),
            _ => break,
        }
    }
    let time = parts[5].map(|_| timestamp(parts.map(Option::unwrap_or_default)));
    (&line[..start], time.unwrap_or_default())
}

struct NamedGame {
    variant: Variant,
    hole_cards: usize,
    is_limit: bool,
    is_tournament: bool,
    /// Where the game's name ends.
    end: usize,
}

impl NamedGame {
    /// The last game that is named counts, since a tournament or a mix of games may name others first.
    fn of(header: &str) -> Option<Self> {
        let (mut variant, mut before) = (None, ["", ""]);
        let (mut hole_cards, mut is_limit, mut is_tournament, mut end) = (0, false, false, 0);
        for word in words(cut(header, [b':']).1, *b" (),") {
            // `Some(None)` is a game that is not replayed.
            let named = match (before, word) {
                ([_, "6+"], "Hold'em" | "Hold’em") | (_, "ShortDeck") => {
                    Some(Some(Variant::ShortDeck))
                }
                ([_, "Split" | "Swap"], "Hold'em")
                | (_, "Badugi" | "Courchevel" | "Fusion" | "Draw") => Some(None),
                (_, "Hold'em" | "Hold’em") => Some(Some(Variant::Holdem)),
                (_, "Omaha" | "PLO" | "PLO-5" | "PLO-6") => Some(Some(Variant::Omaha)),
                (["7", "Card"], "Stud") => Some(Some(Variant::Stud)),
                (_, "Razz") => Some(Some(Variant::Razz)),
                ([_, "2-7"], "Lowball") => Some(Some(Variant::DeuceSeven)),
                (_, "Hi/Lo") => Some(match variant {
                    Some(Variant::Omaha) => Some(Variant::OmahaHiLo),
                    Some(Variant::Stud) => Some(Variant::StudHiLo),
                    _ => None,
                }),
                _ => None,
            };
            match (before, word) {
                (["5", "Card"], "Omaha") | (_, "PLO-5") => hole_cards = 5,
                (["6", "Card"], "Omaha") | (_, "PLO-6") => hole_cards = 6,
                ([_, last], "Limit") => is_limit = !matches!(last, "No" | "Pot"),
                ([_, "Tournament"], number) => is_tournament |= number.starts_with('#'),
                _ => {}
            }
            if let Some(named) = named {
                variant = named;
                end = word.as_ptr().addr() + word.len() - header.as_ptr().addr();
            }
            before = [before[1], word];
        }
        let [fewest, most] = variant?.hole_cards();
        Some(Self {
            variant: variant?,
            hole_cards: hole_cards.clamp(fewest, most),
            is_limit,
            is_tournament,
            end,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(line: &str) -> Option<Record<'_>> {
        let mut record = Record::blank(line, 1);
        read(line, &mut record).ok().map(|()| record)
    }

    #[test]
    fn games_and_stakes_are_found_in_every_style() {
        for (middle, wanted) in [
            (" Hold'em Limit ($1/$2 USD)", "Holdem 2 USD 1"),
            (
                " Hold'em No Limit ($1/$2 - $40 Cap -  USD)",
                "Holdem 2 USD 2",
            ),
            (" Hold'em No Limit (1000/2000)", "Holdem 2  2000"),
            ("PLO-5 (¥0.5/¥1,000)", "Omaha 5 CNY 1000"),
            (
                " 6+ Hold'em No Limit (Button Blind €1 - Ante €1  EUR)",
                "ShortDeck 2 EUR 1",
            ),
            (
                " Mixed NLH/PLO (5 Card Omaha Hi/Lo Pot Limit, £1/£2 GBP)",
                "OmahaHiLo 5 GBP 2",
            ),
            (
                " 8-Game (Triple Draw 2-7 Lowball Limit, $2/$4 USD)",
                "DeuceSeven 5 USD 2",
            ),
            (
                "Tournament #7, $5 USD HORSE (7 Card Stud Hi/Lo Limit) - Level IV (100/200)",
                "StudHiLo 7  -",
            ),
            (
                "Tournament #7, Omaha Night $5 Hold'em No Limit - Level5(100/200(25))",
                "Holdem 2  200",
            ),
        ] {
            let line = format!(
                "PokerStars Hand #1: {middle} - 2024/03/09 9:01:05 CET [2024/03/09 3:01:05 ET]"
            );
            let Record {
                variant,
                hole_cards,
                currency,
                big_blind,
                time,
                ..
            } = of(&line).unwrap();
            let big_blind = big_blind.map_or("-".into(), |blind| blind.to_string());
            assert_eq!(
                format!("{variant:?} {hole_cards} {currency} {big_blind}"),
                wanted
            );
            assert_eq!(&time, "2024-03-09T09:01:05");
        }
        for game in [
            "Badugi Limit",
            "5 Card Draw No Limit",
            "Courchevel Hi/Lo Pot Limit",
            "Mixed Hold'em (Badugi Limit)",
        ] {
            assert!(
                of(&format!("PokerStars Hand #1: {game} ($1/$2)")).is_none(),
                "{game}"
            );
        }
    }
}
