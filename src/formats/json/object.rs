//! Takes one object apart into its members. serde_json reads whatever the quick way cannot vouch
//! for, and alone says what is wrong.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::shape::string_len;
use crate::formats::limits::{DEPTH, Exceeded};

/// A key and its value as the file spells them, with any quotes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
    /// Whether it is known to have no escape, and no space outside its strings.
    is_plain: bool,
}

/// Puts the members of the object that is all of `text` into `members`. `is_utf8` says that the
/// text is known to be.
#[inline]
pub fn split<'a>(
    text: &'a [u8],
    is_utf8: bool,
    members: &mut Vec<Member<'a>>,
) -> Result<(), String> {
    members.clear();
    if is_utf8 && split_usual(text, members).is_some() {
        return Ok(());
    }
    members.clear();
    split_any(text, members)
}

/// Reads objects of plain strings, numbers and words, and of flat lists of those.
#[inline(always)]
fn split_usual<'a>(text: &'a [u8], members: &mut Vec<Member<'a>>) -> Option<()> {
    let mut rest = text.strip_prefix(b"{")?;
    loop {
        let (key, value, is_plain, len);
        rest = skip_spaces(rest);
        (key, rest) = rest.split_at(plain_string_len(rest)?);
        rest = skip_spaces(rest.strip_prefix(b":")?);
        (len, is_plain) = match rest {
            [b'[', ..] => flat_list_len(rest)?,
            _ => (scalar_len(rest)?, true),
        };
        (value, rest) = rest.split_at(len);
        members.push(Member {
            key,
            value,
            is_plain,
        });
        match skip_spaces(rest) {
            [b',', after @ ..] => rest = after,
            [b'}'] => return Some(()),
            _ => return None,
        }
    }
}

#[inline(always)]
fn scalar_len(text: &[u8]) -> Option<usize> {
    match text {
        [b'"', ..] => plain_string_len(text),
        [b'n', b'u', b'l', b'l', ..] | [b't', b'r', b'u', b'e', ..] => Some(4),
        [b'f', b'a', b'l', b's', b'e', ..] => Some(5),
        _ => number_len(text),
    }
}

/// Exponents are left to the general way, by what then follows the number.
#[inline(always)]
fn number_len(text: &[u8]) -> Option<usize> {
    let digits_from = |at: usize| {
        let digits = text[at..].iter().take_while(|byte| byte.is_ascii_digit());
        Some(digits.count()).filter(|&digits| digits > 0)
    };
    let sign = usize::from(text.starts_with(b"-"));
    let whole = digits_from(sign).filter(|&digits| digits == 1 || text[sign] != b'0')?;
    match text.get(sign + whole) {
        Some(b'.') => Some(sign + whole + 1 + digits_from(sign + whole + 1)?),
        _ => Some(sign + whole),
    }
}

/// The length of a list, and whether it has no spaces.
fn flat_list_len(text: &[u8]) -> Option<(usize, bool)> {
    if text.starts_with(b"[]") {
        return Some((2, true));
    }
    let (mut rest, mut spaces) = (&text[1..], 0);
    loop {
        let item = skip_spaces(rest);
        spaces += rest.len() - item.len();
        rest = &item[scalar_len(item)?..];
        match rest {
            [b',', after @ ..] => rest = after,
            [b']', after @ ..] => return Some((text.len() - after.len(), spaces == 0)),
            _ => return None,
        }
    }
}

/// The length of a string with its quotes, if it has no escape.
#[inline(always)]
fn plain_string_len(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"\"")?;
    let len = plain_len(inside);
    (inside.get(len) == Some(&b'"')).then_some(len + 2)
}

/// How many bytes come before the first that a string must escape.
#[inline(always)]
pub fn plain_len(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    let (words, tail) = text.as_chunks::<8>();
    for (at, &word) in words.iter().enumerate() {
        // The lowest byte below `limit` gets its high bit set, and none before it does.
        let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
        let word = u64::from_le_bytes(word);
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        let found = (equal(b'"') | equal(b'\\') | below(word, b' ')) & (ONES << 7);
        if found != 0 {
            return 8 * at + found.trailing_zeros() as usize / 8;
        }
    }
    let is_plain = |&&byte: &&u8| !matches!(byte, b'"' | b'\\' | ..b' ');
    8 * words.len() + tail.iter().take_while(is_plain).count()
}

#[inline(always)]
fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r' | b'\n', rest @ ..] = text {
        text = rest;
    }
    text
}

#[inline(never)]
fn split_any<'a>(text: &'a [u8], members: &mut Vec<Member<'a>>) -> Result<(), String> {
    if text.len() > DEPTH && depth(text) > DEPTH {
        return Err(Exceeded::Depth.to_string());
    }
    let mut parser = serde_json::Deserializer::from_slice(text);
    let read = parser.deserialize_map(Collect(members));
    read.and_then(|()| parser.end()).map_err(|error| {
        // Its place counts from the object, and would be taken for one in the file.
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, "");
        format!("not a JSON object: {cause:.100}")
    })
}

struct Collect<'m, 'a>(&'m mut Vec<Member<'a>>);

impl<'a> Visitor<'a> for Collect<'_, 'a> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push(Member {
                key: key.get().as_bytes(),
                value: value.get().as_bytes(),
                is_plain: false,
            });
        }
        Ok(())
    }
}

/// The strings of some JSON, and each byte between them.
fn tokens(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = match text.split_first()? {
            (b'"', inside) => string_len(inside).map_or(text.len(), |len| len + 2),
            _ => 1,
        };
        text.split_off(..len)
    })
}

pub fn depth(text: &[u8]) -> usize {
    let step = |depth: &mut usize, token: &[u8]| {
        *depth += usize::from(matches!(token, b"{" | b"["));
        *depth = depth.saturating_sub(matches!(token, b"}" | b"]").into());
        Some(*depth)
    };
    tokens(text).scan(0, step).max().unwrap_or(0)
}

impl<'a> Member<'a> {
    #[inline(always)]
    pub fn name(self) -> Cow<'a, [u8]> {
        self.unquoted(self.key)
    }

    /// The value as a cell: a string's text, nothing for null, and otherwise JSON.
    #[inline(always)]
    pub fn cell(self) -> Cow<'a, [u8]> {
        match self.value {
            [b'"', ..] => self.unquoted(self.value),
            [b'n', ..] => Cow::Borrowed(b""),
            _ => self.compact_value(),
        }
    }

    /// The value without the spaces and line ends between its parts.
    #[inline(always)]
    pub fn compact_value(self) -> Cow<'a, [u8]> {
        if self.is_plain || !matches!(self.value[0], b'[' | b'{') {
            return Cow::Borrowed(self.value);
        }
        let mut compact = Vec::with_capacity(self.value.len());
        let kept = tokens(self.value).filter(|token| !token[0].is_ascii_whitespace());
        kept.for_each(|token| compact.extend_from_slice(token));
        Cow::Owned(compact)
    }

    #[inline(always)]
    fn unquoted(self, string: &'a [u8]) -> Cow<'a, [u8]> {
        let inside = &string[1..string.len() - 1];
        if self.is_plain || !inside.contains(&b'\\') {
            return Cow::Borrowed(inside);
        }
        // Half a surrogate pair is no text, so it stays an escape.
        serde_json::from_slice::<String>(string)
            .map_or(inside.into(), |text| text.into_bytes().into())
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_quick_way_agrees_with_serde_on_all_that_it_takes() {
        let whole =
            r#"{"id": -10.50,"hand":"As Kd and more é","b":["As", 1,null],"c":[],"d":false}"#;
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let mut taken = 0;
        for _ in 0..20_000 {
            let mut text = whole.as_bytes().to_vec();
            for _ in 0..rng.random_range(0..3) {
                let at = rng.random_range(0..text.len());
                let byte = b"{}[]\",:\\ \t\x0c\x010-.en".choose(&mut rng).copied();
                let (cut, added) = (rng.random_range(0..2), byte.filter(|_| rng.random()));
                text.splice(at..at + cut, added);
            }
            let (mut quick, mut general) = (Vec::new(), Vec::new());
            if str::from_utf8(&text).is_ok() && split_usual(&text, &mut quick).is_some() {
                assert_eq!(
                    split_any(&text, &mut general),
                    Ok(()),
                    "{}",
                    text.escape_ascii()
                );
                let read = |member: &Member| [member.name().to_vec(), member.cell().to_vec()];
                assert!(quick.iter().map(read).eq(general.iter().map(read)));
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }

    #[test]
    fn values_become_cells() {
        let (text, mut members) = (
            br#"{"a\u0062":"\u2660\"", "n":null,"x":{ "y": [1.50, " "] }}"#,
            Vec::new(),
        );
        split(text, true, &mut members).unwrap();
        assert_eq!(&*members[0].name(), b"ab");
        let cells = members.iter().map(|member| member.cell().to_vec());
        assert!(cells.eq(["♠\"", "", r#"{"y":[1.50," "]}"#].map(str::as_bytes)));
    }

    #[test]
    fn nesting_has_a_limit() {
        let nested = |depth: usize| {
            format!(
                "{{\"a\":{}{}}}",
                "[".repeat(depth - 1),
                "]".repeat(depth - 1)
            )
        };
        assert!(split(nested(128).as_bytes(), true, &mut Vec::new()).is_ok());
        assert!(split(nested(129).as_bytes(), true, &mut Vec::new()).is_err());
    }
}
