//! Reads the first line of a hand: its site, its game, its stakes and its time.

use super::values::amount;
use crate::poker::history::caseless::{Caseless, lowercased};
use crate::poker::history::error::{Fault, FlawResult};
use crate::poker::history::headings::site_and_id;
use crate::poker::history::money::split_currency;
use crate::poker::history::time::timestamp;
use crate::poker::history::words::{cut, words};
use crate::poker::history::{Record, Variant};
use crate::poker::slices::offset_in;

const CURLY_HOLDEM: &[u8] = "hold’em".as_bytes();

pub fn read<'a>(line: &'a str, record: &mut Record<'a>) -> FlawResult<()> {
    let (before_time, time) = split_time(line);
    let time = time.map(timestamp).unwrap_or_default();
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
        let (sign, digits) = split_currency(word).unzip();
        if let Some(code) = currency_code(word) {
            currency = Some(code);
        } else if digits == Some("") {
            currency = currency.or(sign);
        } else if amounts_left > 0 && (sign.is_some() || word.as_bytes()[0].is_ascii_digit()) {
            (currency, amounts_left) = (currency.or(sign), amounts_left - 1);
            if amounts_left == 0 && !game.variant.is_stud() {
                record.big_blind = amount(word).ok();
            }
        }
    }
    record.site = site_and_id(line).map_or("", |(site, _)| site).into();
    record.tournament = game.tournament.unwrap_or_default();
    record.is_tournament = Some(game.tournament.is_some());
    if game.tournament.is_none() {
        record.currency = currency.unwrap_or_default().into();
    }
    (record.time, record.variant, record.hole_cards) = (time, game.variant, game.hole_cards);
    Ok(())
}

fn currency_code(word: &str) -> Option<&str> {
    (word.len() == 3 && !word.is("cap")).then_some(())?;
    let mut usual = ["USD", "EUR", "GBP", "CAD", "CNY", "INR"].into_iter();
    let is_code = word.bytes().all(|letter| letter.is_ascii_uppercase());
    is_code
        .then_some(word)
        .or_else(|| usual.find(|code| word.is(code)))
}

/// The digits of the time at which a hand began; 0 if the header has none. A player's own export has
/// the local time first and the site's time in brackets. The site's time is preferred, since every copy
/// of the hand has it.
pub fn start_time_key(line: &str) -> u64 {
    let number = |parts: [u32; 6]| {
        parts
            .into_iter()
            .fold(0, |all, part| all * 100 + u64::from(part))
    };
    let (before, Some(own)) = split_time(line) else {
        return 0;
    };
    let sites = split_time(cut(&line[before.len()..], [b'[']).1).1;
    // Zones differ by quarters of an hour.
    let is_same_moment = |sites: &[u32; 6]| sites[5] == own[5] && sites[4] % 15 == own[4] % 15;
    number(sites.filter(is_same_moment).unwrap_or(own))
}

/// The text before the first date, and that date's year, month, day, hour, minute and second.
fn split_time(line: &str) -> (&str, Option<[u32; 6]>) {
    let bytes = line.as_bytes();
    let is_date = |&start: &usize| {
        bytes[start..start + 4].iter().all(u8::is_ascii_digit)
            && bytes.get(start + 7) == Some(&b'/')
    };
    let mut years = memchr::memchr_iter(b'/', bytes).filter_map(|slash| slash.checked_sub(4));
    let Some(start) = years.find(is_date) else {
        return (line, None);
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
    (
        &line[..start],
        parts[5].map(|_| parts.map(Option::unwrap_or_default)),
    )
}

struct NamedGame<'a> {
    variant: Variant,
    hole_cards: usize,
    is_limit: bool,
    /// The tournament's id.
    tournament: Option<&'a str>,
    /// Where the game's name ends.
    end: usize,
}

impl<'a> NamedGame<'a> {
    /// The last game that is named counts, since a tournament or a mix of games may name others first.
    fn of(header: &'a str) -> Option<Self> {
        let (mut variant, mut before) = (None, ["", ""]);
        let (mut hole_cards, mut is_limit, mut tournament, mut end) = (0, false, None, 0);
        for word in words(cut(header, [b':']).1, *b" (),") {
            let (buffer, [earlier, last]) = (&mut [0; _], before);
            let of_cards = |count: &str| earlier == count && last.is("Card");
            // `Some(None)` is a game that is not replayed.
            let named = match lowercased(word, buffer) {
                b"hold'em" | CURLY_HOLDEM => Some(match last {
                    "6+" => Some(Variant::ShortDeck),
                    _ => (!last.is("Split") && !last.is("Swap")).then_some(Variant::Holdem),
                }),
                b"shortdeck" => Some(Some(Variant::ShortDeck)),
                b"badugi" | b"courchevel" | b"fusion" | b"draw" => Some(None),
                name @ (b"omaha" | b"omaha5" | b"omaha6" | b"plo" | b"plo5" | b"plo6"
                | b"plo-5" | b"plo-6") => {
                    let is_of = |&count: &&str| name.ends_with(count.as_bytes()) || of_cards(count);
                    let count = ["5", "6"].iter().position(is_of);
                    hole_cards = count.map_or(hole_cards, |more| 5 + more);
                    Some(Some(Variant::Omaha))
                }
                b"stud" if of_cards("7") => Some(Some(Variant::Stud)),
                b"razz" => Some(Some(Variant::Razz)),
                b"lowball" if last == "2-7" => Some(Some(Variant::DeuceSeven)),
                b"hi/lo" => Some(match variant {
                    Some(Variant::Omaha) => Some(Variant::OmahaHiLo),
                    Some(Variant::Stud) => Some(Variant::StudHiLo),
                    _ => None,
                }),
                b"limit" => {
                    is_limit = !last.is("No") && !last.is("Pot");
                    None
                }
                _ => None,
            };
            if last.is("Tournament") {
                tournament = tournament.or(word.strip_prefix('#'));
            }
            if let Some(named) = named {
                (variant, end) = (named, offset_in(header, word) + word.len());
            }
            before = [last, word];
        }
        let [fewest, most] = variant?.hole_cards();
        Some(Self {
            variant: variant?,
            hole_cards: hole_cards.clamp(fewest, most),
            is_limit,
            tournament,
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
            ("Omaha5 Pot Limit (Rs. 5/Rs. 10)", "Omaha 5 INR 10"),
            ("HOLD'EM NO LIMIT ($1/$2 - $40 CAP)", "Holdem 2 USD 2"),
            ("6 card omaha pot limit ($1/$2 cad)", "Omaha 6 CAD 2"),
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
