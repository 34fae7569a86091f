//! Takes one object apart into its members. An object that the fast scanner gives up on goes to
//! serde_json, which alone reports errors.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::scan::{Scan, non_finite_len, plain_len, unescaped};
use super::shape::string_len;
use crate::formats::limits::{DEPTH, Exceeded};
use crate::table::trim_unless_grid;

/// A key and its value as the file has them, with any quotes.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
    /// Whether the member is known to have no escape, no `NaN`, and no space outside its strings.
    is_plain: bool,
}

/// Fills `members` from `text`, which must be exactly one object. The error says what is wrong.
#[inline]
pub fn split<'a>(text: &'a [u8], members: &mut Vec<Member<'a>>) -> Result<(), String> {
    members.clear();
    if split_fast(text, members).is_some() {
        return Ok(());
    }
    members.clear();
    split_with_serde(text, members)
}

#[inline(always)]
fn split_fast<'a>(text: &'a [u8], members: &mut Vec<Member<'a>>) -> Option<()> {
    let mut scan = Scan::new(text);
    scan.members(0, |key, value, is_plain| {
        members.push(Member {
            key,
            value,
            is_plain,
        })
    })?;
    scan.is_done().then_some(())
}

#[inline(never)]
fn split_with_serde<'a>(text: &'a [u8], members: &mut Vec<Member<'a>>) -> Result<(), String> {
    if text.len() > DEPTH && depth(text) > DEPTH {
        return Err(Exceeded::Depth.to_string());
    }
    let mut parser = serde_json::Deserializer::from_slice(text);
    let read = parser.deserialize_map(MemberCollector(members));
    read.and_then(|()| parser.end()).map_err(|error| {
        // serde's line and column count from the object, and would be mistaken for the file's.
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, "");
        format!("not a JSON object: {cause:.100}")
    })
}

/// Finds the member with this `key` in a broken object, if that member is complete.
pub fn salvage<'a>(text: &'a [u8], key: &str) -> Option<Member<'a>> {
    let quoted = serde_json::to_vec(key).ok()?;
    memchr::memmem::find_iter(text, &quoted).find_map(|at| {
        let (key, rest) = text[at..].split_at(quoted.len());
        let rest = rest.trim_ascii_start().strip_prefix(b":")?;
        let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<&RawValue>();
        let value = values.next()?.ok()?.get().as_bytes();
        // A number may have lost its last digits.
        let after = rest[values.byte_offset()..].trim_ascii_start();
        matches!(after, [b',' | b'}', ..]).then_some(Member {
            key,
            value,
            is_plain: false,
        })
    })
}

struct MemberCollector<'m, 'a>(&'m mut Vec<Member<'a>>);

impl<'a> Visitor<'a> for MemberCollector<'_, 'a> {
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

/// Splits JSON into whole strings and single other bytes. `NaN` and `Infinity` become the token `null`.
fn tokens(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = match text.split_first()? {
            (b'"', inside) => string_len(inside).map_or(text.len(), |len| len + 2),
            (b'N' | b'I' | b'-', _) if let Some(len) = non_finite_len(text) => {
                text = &text[len..];
                return Some(&b"null"[..]);
            }
            _ => 1,
        };
        text.split_off(..len)
    })
}

/// Makes valid JSON of text in which Python has written `NaN` or `Infinity`.
pub fn with_nan_as_null(text: &[u8]) -> Vec<u8> {
    Vec::from_iter(tokens(text).flatten().copied())
}

/// Whether JSON has a `NaN` or an `Infinity`. A literal `null` is four tokens, and so does not match.
pub fn has_nan(text: &[u8]) -> bool {
    memchr::memchr2(b'N', b'I', text).is_some() && tokens(text).any(|token| token == b"null")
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
        if self.is_plain || !self.key.contains(&b'\\') {
            return Cow::Borrowed(without_quotes(self.key));
        }
        let mut name = Vec::new();
        append_unquoted(self.key, &mut name);
        Cow::Owned(name)
    }

    pub fn cell(self) -> String {
        let mut cell = Vec::new();
        self.append_cell(&mut cell);
        trim_unless_grid(&String::from_utf8_lossy(&cell)).to_owned()
    }

    /// Appends the value as a cell: a string's text, nothing for null, and otherwise JSON.
    #[inline(always)]
    pub fn append_cell(self, out: &mut Vec<u8>) {
        match self.value[0] {
            b'"' if self.is_plain => out.extend_from_slice(without_quotes(self.value)),
            b'"' => append_unquoted(self.value, out),
            b'n' => {}
            _ if !self.is_plain && non_finite_len(self.value).is_some() => {}
            _ => self.append_compact(out),
        }
    }

    /// Whether the value is known to be JSON with no spaces or line ends between its parts.
    #[inline(always)]
    pub fn is_compact(self) -> bool {
        self.is_plain || self.value[0] == b'"'
    }

    #[inline(always)]
    pub fn append_compact(self, out: &mut Vec<u8>) {
        if self.is_compact() {
            return out.extend_from_slice(self.value);
        }
        for token in tokens(self.value) {
            match *token {
                [byte] => out.extend((!byte.is_ascii_whitespace()).then_some(byte)),
                _ => out.extend_from_slice(token),
            }
        }
    }
}

#[inline(always)]
fn without_quotes(string: &[u8]) -> &[u8] {
    &string[1..string.len() - 1]
}

/// Appends the text of a valid string.
fn append_unquoted(string: &[u8], out: &mut Vec<u8>) {
    let (start, mut rest) = (out.len(), without_quotes(string));
    while let (plain, [_, letter, after @ ..]) = rest.split_at(plain_len(rest)) {
        out.extend_from_slice(plain);
        let Some(byte) = unescaped(*letter) else {
            out.truncate(start);
            // Half a surrogate pair is no text, so its string keeps its escapes.
            let text = serde_json::from_slice::<String>(string);
            return out.extend_from_slice(
                text.as_ref()
                    .map_or(without_quotes(string), String::as_bytes),
            );
        };
        out.push(byte);
        rest = after;
    }
    out.extend_from_slice(rest);
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn pythons_numbers_become_null_but_not_its_strings() {
        let mended = with_nan_as_null(br#"{"NaN": [NaN, -Infinity, Infinity, "a \"NaN\""]}"#);
        assert_eq!(mended, br#"{"NaN": [null, null, null, "a \"NaN\""]}"#);
    }

    #[test]
    fn the_fast_scanner_agrees_with_serde_on_all_that_it_takes() {
        let whole = r#"{"id": -10.50,"hand":"As Kd and more é","b":["A\u2660", 1e-5,{"n":null}],"c":[],"d":"\"\n"}"#;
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
            if str::from_utf8(&text).is_ok() && split_fast(&text, &mut quick).is_some() {
                assert_eq!(
                    split_with_serde(&text, &mut general),
                    Ok(()),
                    "{}",
                    text.escape_ascii()
                );
                let read = |member: &Member| (member.name().to_vec(), member.cell());
                assert!(quick.iter().map(read).eq(general.iter().map(read)));
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }

    #[test]
    fn values_become_cells() {
        let (text, mut members) = (
            br#"{"a\u0062":"\u2660\"", "n":null,"x":{ "y": [1.50, " "] },"e":"a\\b\nc"}"#,
            Vec::new(),
        );
        split(text, &mut members).unwrap();
        assert_eq!(&*members[0].name(), b"ab");
        let cells = members.iter().map(|member| member.cell());
        assert!(cells.eq(["♠\"", "", r#"{"y":[1.50," "]}"#, "a\\b\nc"]));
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
        assert!(split(nested(128).as_bytes(), &mut Vec::new()).is_ok());
        assert!(split(nested(129).as_bytes(), &mut Vec::new()).is_err());
    }
}
