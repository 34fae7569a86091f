//! The values of the keys of a PHH hand. Plain TOML is scanned here, several times as fast as by the
//! toml crate. That crate parses any other TOML, and gives all the syntax errors.

use std::borrow::Cow;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::poker::history::error::{Fault, FlawResult};
use crate::poker::history::headings::table_name;
use crate::poker::history::words::lines;
use crate::poker::slices::offset_in;

#[derive(Clone, Copy)]
pub enum PhhKey {
    Variant,
    Antes,
    Blinds,
    BringIn,
    StartingStacks,
    Actions,
    FinishingStacks,
    AnteTrimming,
    Players,
    Currency,
    CurrencySymbol,
    Year,
    Month,
    Day,
    Time,
    Venue,
    Table,
}

/// The name of each [`PhhKey`], in the order of their declaration.
const NAMES: [&str; 17] = [
    "variant",
    "antes",
    "blinds_or_straddles",
    "bring_in",
    "starting_stacks",
    "actions",
    "finishing_stacks",
    "ante_trimming_status",
    "players",
    "currency",
    "currency_symbol",
    "year",
    "month",
    "day",
    "time",
    "venue",
    "table",
];

impl PhhKey {
    pub fn is_known(name: &str) -> bool {
        NAMES.contains(&name)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// A value that is no list: the content of a string, or the text of anything else.
#[derive(Debug, PartialEq)]
pub struct TomlScalar<'a> {
    pub text: Cow<'a, str>,
    pub offset: usize,
}

#[derive(Default)]
pub struct PhhFields<'a> {
    scalars: Vec<TomlScalar<'a>>,
    /// For each key that the hand has, the range of its values in `scalars`.
    places: [Option<Range<usize>>; NAMES.len()],
}

impl<'a> PhhFields<'a> {
    pub fn read(text: &'a str) -> FlawResult<Self> {
        let first = lines(text).next().unwrap_or(text);
        let start = offset_in(text, first) + table_name(first).map_or(0, |_| first.len());
        let scanned = Scanner { text, at: start }.fields();
        scanned.map_or_else(|| Self::of_any_toml(text, start), Ok)
    }

    pub fn get(&self, key: PhhKey) -> Option<&[TomlScalar<'a>]> {
        Some(&self.scalars[self.places[key as usize].clone()?])
    }

    pub fn first(&self, key: PhhKey) -> Option<&TomlScalar<'a>> {
        self.get(key)?.first()
    }

    #[inline(never)]
    fn of_any_toml(text: &'a str, start: usize) -> FlawResult<Self> {
        let table = DeTable::parse(&text[start..]).map_err(|error| {
            let offset = start + error.span().map_or(0, |span| span.start);
            let cause = format_args!("broken TOML: {}", error.message());
            Fault::Unreadable.because(cause).at(offset.min(text.len()))
        })?;
        let mut fields = Self::default();
        for (name, value) in table.into_inner() {
            let Some(key) = NAMES.iter().position(|known| known == name.get_ref()) else {
                continue;
            };
            let (first, span) = (fields.scalars.len(), value.span());
            let entries = match value.into_inner() {
                DeValue::Array(entries) => entries.into_iter().collect(),
                single => vec![Spanned::new(span, single)],
            };
            for entry in entries {
                let (offset, written) = (start + entry.span().start, &text[start..][entry.span()]);
                let text = match entry.into_inner() {
                    DeValue::String(text) => text,
                    DeValue::Integer(number) => {
                        i64::from_str_radix(number.as_str(), number.radix())
                            .map_or(written.into(), |number| number.to_string().into())
                    }
                    DeValue::Float(number) => {
                        number.as_str().trim_start_matches('+').to_owned().into()
                    }
                    _ => written.into(),
                };
                fields.scalars.push(TomlScalar { text, offset });
            }
            fields.places[key] = Some(first..fields.scalars.len());
        }
        Ok(fields)
    }
}

/// Reads lines of a bare key and a plain value, or a list of plain values. It gives up on any other
/// TOML.
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn fields(mut self) -> Option<PhhFields<'a>> {
        let mut fields = PhhFields {
            scalars: Vec::with_capacity(96),
            ..PhhFields::default()
        };
        while self.next_on_any_line().is_some() {
            let name = self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            (!name.is_empty() && self.next_on_line() == Some(b'=')).then_some(())?;
            self.at += 1;
            let first = fields.scalars.len();
            if self.next_on_line()? == b'[' {
                self.list(&mut fields.scalars)?;
            } else {
                fields.scalars.push(self.scalar()?);
            }
            matches!(self.next_on_line(), None | Some(b'\n' | b'\r' | b'#')).then_some(())?;
            match NAMES.iter().position(|&known| known == name) {
                Some(key) if fields.places[key].is_some() => return None,
                Some(key) => fields.places[key] = Some(first..fields.scalars.len()),
                None => fields.scalars.truncate(first),
            }
        }
        Some(fields)
    }

    #[inline(always)]
    fn list(&mut self, scalars: &mut Vec<TomlScalar<'a>>) -> Option<()> {
        self.at += 1;
        while self.next_on_any_line()? != b']' {
            scalars.push(self.scalar()?);
            match self.next_on_any_line()? {
                b',' => self.at += 1,
                other => (other == b']').then_some(())?,
            }
        }
        self.at += 1;
        Some(())
    }

    #[inline(always)]
    fn scalar(&mut self) -> Option<TomlScalar<'a>> {
        let offset = self.at;
        let text = if let Some(quote @ (b'\'' | b'"')) = self.peek() {
            self.at += 1;
            let text = self.take_while(|byte| byte != quote && byte != b'\\' && byte >= b' ');
            (self.peek()? == quote).then_some(())?;
            self.at += 1;
            text
        } else {
            let text = self.take_while(|byte| {
                byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b':')
            });
            is_plain(text.as_bytes()).then_some(text)?
        };
        let text = text.into();
        Some(TomlScalar { text, offset })
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&test) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    #[inline(always)]
    fn next_on_line(&mut self) -> Option<u8> {
        while let b' ' | b'\t' = self.peek()? {
            self.at += 1;
        }
        self.peek()
    }

    #[inline(always)]
    fn next_on_any_line(&mut self) -> Option<u8> {
        loop {
            match self.peek()? {
                b' ' | b'\t' | b'\n' | b'\r' => self.at += 1,
                b'#' => drop(self.take_while(|byte| byte != b'\n' && byte != b'\r')),
                other => return Some(other),
            }
        }
    }
}

/// Whether a bare value is a number, a time or a word that the fast path can read.
#[inline(always)]
fn is_plain(value: &[u8]) -> bool {
    let are_digits = |text: &[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_digit);
    let unsigned = value.strip_prefix(b"-").unwrap_or(value);
    let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit());
    let (whole, rest) = unsigned.split_at(digits.count());
    match (whole, rest) {
        ([b'0'] | [b'1'..=b'9', ..], []) => true,
        ([b'0'] | [b'1'..=b'9', ..], [b'.', decimals @ ..]) => are_digits(decimals),
        ([b'0' | b'1', _] | [b'2', b'0'..=b'3'], _) if rest.len() == 6 => {
            let is_sixtieths = |part: &[u8]| matches!(part, [b':', b'0'..=b'5', b'0'..=b'9']);
            unsigned == value && rest.chunks(3).all(is_sixtieths)
        }
        _ => matches!(value, b"true" | b"false" | b"inf"),
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn whatever_the_scanner_takes_the_toml_crate_reads_the_same() {
        let model = "# Zoë\nvariant = 'NT' # x\nantes = [0, 2.50,\n -1, inf,]\nplayers = [\"a'b\", '#']\ntime = 07:05:00\nz = true\nactions = []\n";
        let (rng, mut taken) = (&mut rand_pcg::Pcg64Mcg::seed_from_u64(1), 0);
        for _ in 0..20_000 {
            let mut text = model.to_owned();
            let at = text.floor_char_boundary(rng.random_range(0..text.len()));
            let end = text.floor_char_boundary(at + rng.random_range(0..3));
            let edits = [
                "", " ", "\n", ",", "'", "\"", "[", "]", "#", "=", "0", "7", ".", "-", ":", "e",
                "_", "\\", "é",
            ];
            text.replace_range(at..end, edits.choose(rng).unwrap());
            let Some(scanned) = (Scanner { text: &text, at: 0 }).fields() else {
                continue;
            };
            let parsed = PhhFields::of_any_toml(&text, 0)
                .ok()
                .unwrap_or_else(|| panic!("{text}"));
            for key in [
                PhhKey::Variant,
                PhhKey::Antes,
                PhhKey::Players,
                PhhKey::Time,
                PhhKey::Actions,
            ] {
                // The crate drops the sign of a zero.
                assert!(
                    scanned.get(key) == parsed.get(key) || text.contains("-0"),
                    "{text}"
                );
            }
            taken += 1;
        }
        assert!(taken > 2000, "{taken}");
    }
}
