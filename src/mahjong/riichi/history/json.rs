//! JSON helpers that the readers of both notations share.

use serde::Deserialize;
use serde_json::Value;

use super::LogFault;
use super::record::{Points, SEATS};

/// A whole number, also as the `2.0` that a data frame saves.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct WholeNumber(pub i32);

impl TryFrom<f64> for WholeNumber {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as i32;
        let is_exact = f64::from(whole) == number;
        is_exact
            .then_some(Self(whole))
            .ok_or_else(|| format!("not a whole number of up to 9 digits: {number:?}"))
    }
}

impl WholeNumber {
    /// The number, if it is from 0 to `most`.
    pub fn up_to(self, most: u16, name: &str) -> Result<u16, LogFault> {
        let number = u16::try_from(self.0).ok().filter(|&number| number <= most);
        let cause = || format!("{name} must be from 0 to {most}, and is {}", self.0);
        number.ok_or_else(|| LogFault::unreadable(cause()))
    }

    pub fn seat(self) -> Result<usize, LogFault> {
        self.up_to(SEATS as u16 - 1, "a seat").map(usize::from)
    }
}

/// A list with a number for each of three or four seats.
pub fn points(numbers: &[WholeNumber]) -> Result<Points, LogFault> {
    match numbers.len() {
        3 | 4 => Ok(std::array::from_fn(|seat| {
            numbers.get(seat).map_or(0, |number| number.0.into())
        })),
        len => Err(LogFault::unreadable(format_args!(
            "a list of points has {len} numbers, and not one for each seat"
        ))),
    }
}

/// The players' names. Some writers give numbers.
pub fn names(list: &Value) -> Vec<String> {
    let name = |value: &Value| match value {
        Value::String(name) => name.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    };
    list.as_array()
        .into_iter()
        .flatten()
        .take(SEATS)
        .map(name)
        .collect()
}

/// Skips what may stand between a log's objects: white space, the brackets and commas of a list, and
/// the byte order marks of joined files.
#[inline]
pub fn skip_separators(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r' | b'\n' | b'[' | b']' | b',', rest @ ..]
    | [0xEF, 0xBB, 0xBF, rest @ ..] = text
    {
        text = rest;
    }
    text
}

/// Counts the line ends in a text: LF, CRLF or CR.
#[inline]
pub fn count_line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}
