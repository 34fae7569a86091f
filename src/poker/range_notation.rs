//! Reads a range as people and other tools write it: splits it into parts, and weights them.

use std::str::FromStr;

use super::range::{HANDS, Holding, all_hands, number};
use super::range_part::{DASHES, HandClass, RangePart, hundredths, percentage};
use super::slices::offset_in;
use super::{Error, Range};

/// A smaller weight counts as 0, so that a product of ten weights cannot underflow.
const LEAST_WEIGHT: f64 = 1e-20;
const WEIGHT_SIGNS: [char; 2] = [':', '@'];

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = weighted_parts(text).map_err(Error::not_a_range)?;
        let weights = weights_of(parts.iter().copied());
        refuse_two_readings(&parts, &weights)?;
        let weighted = |(hand, weight): (Holding, f64)| Holding { weight, ..hand };
        let holdings = all_hands().zip(weights).map(weighted);
        let holdings = Vec::from_iter(holdings.filter(|hand| hand.weight >= LEAST_WEIGHT));
        if holdings.is_empty() {
            return Err(Error::not_a_range(text));
        }
        let named = parts.iter().fold(0, |named, (part, _)| match part {
            RangePart::Hand(hand) => named | hand.cards.bits(),
            _ => named,
        });
        Ok(Self::new(holdings.into(), named))
    }
}

/// Whether text has the syntax of a range. The check is far quicker than building the range.
pub(crate) fn is_range(text: &str) -> bool {
    weighted_parts(text).is_ok_and(|parts| !parts.is_empty())
}

/// Whether text is only `*` or percentages, such as `46%:54%`. Tables often hold those as marks or
/// odds, and not as ranges.
pub(crate) fn is_bare(text: &str) -> bool {
    let is_percentage = |part: &str| percentage(part.trim()).is_some();
    text.trim() == "*" || text.split(':').all(is_percentage)
}

/// Splits a range, which may be a Python or JSON list, into its parts. Tags such as `[50]` and
/// `[/50]` are parts too.
pub(crate) fn parts(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = text.trim();
    let opened = text.strip_prefix(['[', '{']);
    let listed = opened.and_then(|rest| rest.strip_suffix([']', '}']));
    let is_list = |inside: &&str| inside.matches(['[', ']']).next() != Some("]");
    let mut rest = listed.filter(is_list).unwrap_or(text);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let part;
        (part, rest) = rest.split_at(part_len(rest));
        (!part.is_empty()).then_some(part)
    })
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\'' || c == '"'
}

fn is_gap(c: char) -> bool {
    is_padding(c) || c == ',' || c == ';'
}

/// The length of the first part of `text`, including a weight that is set off by spaces.
fn part_len(text: &str) -> usize {
    if text.starts_with('[') {
        return text.find(']').map_or(text.len(), |close| close + 1);
    }
    let word_len = |text: &str| text.find(|c| is_gap(c) || c == '[').unwrap_or(text.len());
    let mut len = word_len(text);
    loop {
        let next = text[len..].trim_start_matches(is_padding);
        let goes_on = text[..len].ends_with(WEIGHT_SIGNS) || next.starts_with([':', '@', '%']);
        if !goes_on || word_len(next) == 0 {
            return len;
        }
        len = text.len() - next.len() + word_len(next);
    }
}

/// Each part with its weight, or else the text that is at fault.
fn weighted_parts(text: &str) -> Result<Vec<(RangePart, f64)>, &str> {
    let (mut found, mut before) = (Vec::new(), None);
    // The tag that is open, and its weight.
    let mut open: Option<(&str, f64)> = None;
    for part in parts(text) {
        if let Some(both) = before.and_then(|before| ambiguous_pair(text, before, part)) {
            return Err(both);
        }
        before = Some(part);
        let tag = part.strip_prefix('[').and_then(|tag| tag.strip_suffix(']'));
        match (tag, open) {
            (Some(tag), None) => open = Some((part, hundredths(tag).ok_or(part)?)),
            (Some(tag), Some((_, weight))) => {
                let closed = tag.strip_prefix('/').and_then(hundredths);
                (closed == Some(weight)).then(|| open = None).ok_or(part)?;
            }
            (None, Some((_, weight))) => found.push((RangePart::of(part).ok_or(part)?, weight)),
            (None, None) => found.push(weighted_part(part).ok_or(part)?),
        }
    }
    open.map_or(Ok(found), |(unclosed, _)| Err(unclosed))
}

/// The text of two neighbouring parts, if they could also be read as one: `AA:0,55` and `22,5%` may
/// have a decimal comma, and `22- 66` may be a run.
fn ambiguous_pair<'a>(text: &'a str, first: &str, second: &str) -> Option<&'a str> {
    let gap = &text[offset_in(text, first) + first.len()..offset_in(text, second)];
    let is_whole = |text: &str| text.parse::<u64>().is_ok();
    let number = first.rsplit(WEIGHT_SIGNS).next()?.trim();
    let has_decimals = match second.strip_suffix('%') {
        Some(decimals) => gap == "," && is_whole(number) && is_whole(decimals),
        None => gap == "," && number == "0" && is_whole(second),
    };
    let is_run = first.ends_with(DASHES)
        && gap.trim().is_empty()
        && RangePart::of(&format!("{first}{second}")).is_some();
    (has_decimals || is_run)
        .then(|| &text[offset_in(text, first)..offset_in(text, second) + second.len()])
}

fn weighted_part(text: &str) -> Option<(RangePart, f64)> {
    let Some((part, weight)) = text.split_once(WEIGHT_SIGNS) else {
        return Some((RangePart::of(text)?, 1.0));
    };
    let (is_in_hundredths, weight) = (text.contains('@'), weight.trim_matches(is_padding));
    let weight = match percentage(weight) {
        // `AA@0.5` could mean a half.
        None if is_in_hundredths => hundredths(weight).filter(|&it| it == 0.0 || it >= 0.01),
        None => weight.parse().ok().filter(|it| (0.0..=1.0).contains(it)),
        weight => weight,
    };
    RangePart::of(part.trim_matches(is_padding)).zip(weight)
}

/// The weight of each hand, by its number. A hand that is named twice keeps its last weight.
fn weights_of(parts: impl Iterator<Item = (RangePart, f64)>) -> [f64; HANDS] {
    let mut weights = [0.0; HANDS];
    for (part, weight) in parts {
        part.for_each(|places| weights[number(places)] = weight);
    }
    weights
}

/// Refuses a part such as `76s+`, unless the range has the same `weights` in either reading.
fn refuse_two_readings(parts: &[(RangePart, f64)], weights: &[f64; HANDS]) -> Result<(), Error> {
    let widened = |&(part, weight): &(RangePart, f64)| match part {
        RangePart::ConnectorsUp(least) => (RangePart::Run(least, least.highest()), weight),
        part => (part, weight),
    };
    let connectors = parts.iter().filter_map(|&(part, _)| match part {
        RangePart::ConnectorsUp(least) => Some(least),
        _ => None,
    });
    if connectors.clone().next().is_none() {
        return Ok(());
    }
    let wider = weights_of(parts.iter().map(widened));
    let matters = |least: &HandClass| {
        let mut differs = false;
        let run = RangePart::Run(*least, least.highest());
        run.for_each(|places| differs |= weights[number(places)] != wider[number(places)]);
        differs
    };
    match connectors.clone().find(matters) {
        Some(least) => Err(Error::TwoReadings {
            least: least.name(),
            most: least.highest().name(),
        }),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::Cards;

    fn range(text: &str) -> Vec<(Cards, f64)> {
        text.parse::<Range>().unwrap().iter().collect()
    }

    #[test]
    fn short_forms_stand_for_their_lists() {
        let all = "22+ A2+ K2+ Q2+ J2+ T2+ 92+ 82+ 72+ 62+ 52+ 42+ 32";
        for (short, long, hands) in [
            ("QQ+", "QQ KK AA", 18),
            ("44-22", "22,33,44", 18),
            ("44-, AAo", "22;33;44;AA", 24),
            ("kq", "KQs, QKo", 16),
            ("A10s+", "ATs AJs AQs AKs", 16),
            ("AJs+,KQs+", "AJs AQs AKs KQs", 16),
            ("Q9o-QJo", "['Q9o', 'QTo', 'QJo']", 36),
            ("T9s-87s", "T9s 98s 87s", 12),
            ("KQ-JTs", "KQs QJs JTs", 12),
            ("0.1%", "AA", 6),
            ("10%", "88+,A9s+,KTs+,QTs+,AJo+,KQo", 130),
            ("15 %", "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo", 200),
            ("Random", all, HANDS),
            ("*", "100%", HANDS),
        ] {
            assert_eq!(range(short), range(long), "{short}");
            assert_eq!(range(short).len(), hands, "{short}");
        }
    }

    #[test]
    fn weights_are_read_as_other_tools_write_them() {
        for text in [
            "JJ+:0.333 AA KK:0 JJ:0",
            "AA: 1,QQ : .333",
            "QQ:33.3%, AA:100 %",
            "QQ@33.3;AA@100;KK@0",
            "[33.3]QQ[/33.3],AA",
            "AA, [33.30]QhQs, QQ[/33.3]",
            "['[33.3]QQ[/33.3]', 'AA']",
            "{\"QQ\": 3.33e-1, \"AA\": 1.0}",
        ] {
            assert_eq!(range(text), range("QQ:0.333,AA"), "{text}");
        }
    }

    #[test]
    fn a_bad_part_is_quoted() {
        let hands = "AKx|AAs|A|23|A2s-K5s|A2s-A5o|A2-AA|22-A5|A5s-|AhAh|AhKh+|AhKhQh|QQ++|101%|-5%";
        let weights = "JJ:-1|JJ:2|JJ:NaN|JJ:|JJ@101|JJ@0.5|JJ:0.5:1|[50]|[/50]|[x]";
        let two_meanings = "AA:0,55|AA: 0,55|22,5%|AA@12,5%|22- 66";
        for bad in [hands, weights, two_meanings].join("|").split('|') {
            let error = format!("KK, {bad}").parse::<Range>().unwrap_err();
            assert_eq!(error, Error::NotARange(bad.into()));
        }
        for bad in ["", "AA:0", "0%", "[50]AA[/25]", "[50]AA:1[/50]"] {
            assert!(bad.parse::<Range>().is_err(), "{bad}");
        }
    }

    #[test]
    fn connectors_with_a_plus_are_refused_where_the_reading_matters() {
        for (text, least, most) in [
            ("76s+", "76s", "AKs"),
            ("AKs+, AJo+, KQo+, 22+, JT+", "JT", "AK"),
            ("AKs, KQs+:0.5", "KQs", "AKs"),
        ] {
            let (least, most) = (least.into(), most.into());
            let error = text.parse::<Range>().unwrap_err();
            assert_eq!(error, Error::TwoReadings { least, most });
        }
    }
}
