//! How a file holds its objects, and where each of them ends.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::IgnoredAny;

use super::scan::{Scan, is_object};
use crate::formats::blocks::Boundary;
use crate::formats::encoding::BOM;
use crate::formats::limits::Exceeded;
use crate::formats::{Stream, sniff};
use crate::table::{Framing, JsonFraming, Note};

/// More lines would not change what a file seems to be.
const LINES_TRIED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JsonShape {
    /// An object a line.
    Lines,
    /// Objects of several lines, one after another, as jq prints them.
    Sequence,
    Array,
}

impl JsonShape {
    /// The shape of a file whose objects are rows, unless `framing` finds a collection of items in it.
    pub fn of_rows(stream: &Stream, framing: Framing) -> Option<Self> {
        let shape = Self::of(stream.head())?;
        let is_table = match framing {
            Framing::Json(framing) => {
                shape == Self::Array
                    || shape == Self::Lines && lines(stream.head()).nth(1).is_some()
                    || lacks_collection(stream.head_text(), framing)
            }
            _ => true,
        };
        is_table.then_some(shape)
    }

    fn of(head: &[u8]) -> Option<Self> {
        let text = head.trim_ascii_start();
        let inside = text.strip_prefix(b"[").map(<[u8]>::trim_ascii);
        if inside.is_some_and(opens_objects) {
            return Some(Self::Array);
        }
        memchr::memchr(b'{', text)?;
        let is_row = |line: &&[u8]| {
            let parses = || serde_json::from_slice::<BTreeMap<String, IgnoredAny>>(line).is_ok();
            has_key(line) && (is_object(line) || parses())
        };
        let tried = lines(text).filter(|line| *line != b"{}").take(LINES_TRIED);
        let objects = tried.clone().filter(is_row).count();
        let openings = tried.clone().filter(|line| line.starts_with(b"{")).count();
        // An object that spans several lines is not whole on its first line, and not all its lines
        // start with a brace.
        let is_first_whole = tried.clone().next().is_some_and(|line| is_row(&line));
        let all = tried.count();
        // A lone object above other lines is the title of a table.
        let is_title = is_first_whole && openings == 1 && all > 2;
        let are_lines = objects > 0 && (is_first_whole || openings == all || 2 * objects > all);
        let shape = if are_lines {
            Self::Lines
        } else {
            Self::Sequence
        };
        (!is_title && (are_lines || has_key(text))).then_some(shape)
    }

    /// What the user calls the shape.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "JSON Lines",
            Self::Sequence => "JSON objects",
            Self::Array => "JSON array",
        }
    }

    /// Where the first element may start in a file that starts with `head`.
    pub fn data_start(self, head: &[u8]) -> usize {
        let bracket = memchr::memchr(b'[', head).filter(|_| self == Self::Array);
        bracket.map_or(0, |at| at + 1)
    }

    /// Where each element lies in a `text` that starts with an element, without the spaces around it.
    pub fn elements(self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        let next = move || {
            let (from, rest) = (start, text.get(start..).filter(|rest| !rest.is_empty())?);
            // A block of an array stops short of the comma after its last element.
            let len = self.element_len(rest).unwrap_or(rest.len());
            start += len + usize::from(self != Self::Sequence);
            let element = rest[..len].trim_ascii_start();
            let element = element.strip_prefix(BOM.as_bytes()).unwrap_or(element);
            let from = from + len - element.len();
            Some(from..from + element.trim_ascii_end().len())
        };
        std::iter::from_fn(next).filter(|element| !element.is_empty())
    }

    /// The length of the first element, if the text shows its end.
    #[inline]
    fn element_len(self, text: &[u8]) -> Option<usize> {
        if self == Self::Lines {
            return memchr::memchr(b'\n', text);
        }
        let (mut depth, mut at) = (0usize, 0);
        loop {
            match *text.get(at)? {
                b'"' => at += string_len(&text[at + 1..])? + 1,
                b'{' | b'[' => depth += 1,
                b',' | b']' if depth == 0 && self == Self::Array => return Some(at),
                b'}' | b']' if depth <= 1 && self == Self::Sequence => return Some(at + 1),
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
        }
    }

    /// The end of the last whole element, and the offset of an array's closing bracket if `text` has
    /// it. The element right before that bracket is not counted as whole.
    fn ends(self, text: &[u8]) -> (usize, Option<usize>) {
        let (mut start, mut end) = (0, 0);
        while let Some(len) = self.element_len(&text[start..]) {
            if self == Self::Array && text[start + len] == b']' {
                return (end, Some(start + len));
            }
            end = start + len;
            start = end + usize::from(self == Self::Array);
        }
        (end, None)
    }

    /// Why `text` has no whole element: text after the end of the array, or else `otherwise`.
    fn fault(self, text: &[u8], otherwise: &dyn std::fmt::Display) -> Note {
        let filled_from = |at: usize| {
            let gap = text[at..]
                .iter()
                .take_while(|byte| b", \t\r\n".contains(byte));
            count_lines(&text[..at + gap.count()])
        };
        match (self == Self::Array).then(|| self.ends(text)) {
            Some((_, Some(close))) => Note::new(
                filled_from(close + 1),
                "text follows the end of the JSON array; a file holds one array, or an object a line",
            ),
            _ if text.trim_ascii().is_empty() => Note::new(0, otherwise),
            _ => Note::new(filled_from(0), otherwise),
        }
    }
}

/// Whether the `head` starts with a whole object that has no collection, as a table's first row is.
fn lacks_collection(head: &str, framing: JsonFraming) -> bool {
    let mut has_collection = false;
    let first = Scan::new(head.trim_start().as_bytes()).members(0, |key, value, _| {
        has_collection |=
            key[1..key.len() - 1] == *framing.collection.as_bytes() && value[0] == b'{';
    });
    first.is_some() && !has_collection
}

impl Boundary for JsonShape {
    fn last_item_end(&self, text: &[u8], is_all: bool) -> usize {
        if *self == Self::Lines {
            return memchr::memrchr(b'\n', text).map_or(0, |at| at + 1);
        }
        let (end, close) = self.ends(text);
        let tail = match self {
            Self::Array => close.map(|at| at + 1),
            _ => Some(end),
        };
        let is_complete = is_all && tail.is_some_and(|at| text[at..].trim_ascii().is_empty());
        if is_complete { text.len() } else { end }
    }

    fn too_long(&self, text: &[u8]) -> Note {
        self.fault(text, &Exceeded::Record)
    }

    fn unfinished(&self, text: &[u8]) -> Note {
        let cause = "the JSON is cut off, or a bracket or a quote from here on is never closed";
        self.fault(text, &cause)
    }
}

fn has_key(object: &[u8]) -> bool {
    let inside = object.strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    inside.is_some_and(|inside| inside.starts_with(b"\"")) && sniff::is_json_objects(object)
}

/// Whether what follows a bracket is objects, perhaps empty ones first, or just the closing bracket.
fn opens_objects(mut inside: &[u8]) -> bool {
    while let Some(rest) = inside.strip_prefix(b"{},") {
        inside = rest.trim_ascii_start();
    }
    has_key(inside) || inside == b"]"
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.is_empty())
}

pub fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// The offset of the closing quote in the `text` that follows a string's opening quote.
#[inline]
pub fn string_len(text: &[u8]) -> Option<usize> {
    let mut len = 0;
    loop {
        match text.get(len)? {
            b'"' => return Some(len),
            b'\\' => len += 2,
            _ => len += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_are_told_from_lists_of_cards_and_from_tables() {
        for (shape, texts) in [
            (
                Some(JsonShape::Lines),
                &["{\"a\":1}", "{}\n{\"a\":1}", "{\"a\":\n{\"a\":1}\n"][..],
            ),
            (
                Some(JsonShape::Lines),
                &["1}\n{\"a\":1}\n{\"a\":2}", "{\"a\":1}\nx"],
            ),
            (
                Some(JsonShape::Sequence),
                &["{\n \"a\": 1\n}", "{\"a\": [\n{\"b\":1}\n]}"],
            ),
            (
                Some(JsonShape::Array),
                &[" [\n{\"a\":1}", "[]\n", "[{},{\"a\":1}]"],
            ),
            (
                None,
                &[
                    "[\"As\"]",
                    "[]\n[\"As\"]",
                    "{\"As\", \"Kd\"}",
                    "{}\n{As}",
                    "{'a': 1}",
                ],
            ),
            (None, &["{\"id\": 1}\tAsKd", "id,x\n1,{\"a\":1}", ""]),
        ] {
            for text in texts {
                assert_eq!(JsonShape::of(text.as_bytes()), shape, "{text}");
            }
        }
    }

    #[test]
    fn an_array_is_whole_only_with_its_bracket() {
        let text = br#"{"a":"],\""} , {"b":[1,{}]} ] "#;
        let elements = JsonShape::Array
            .elements(text)
            .map(|element| &text[element]);
        assert!(elements.eq([&br#"{"a":"],\""}"#[..], br#"{"b":[1,{}]}"#]));
        for len in 1..text.len() - 1 {
            assert!(
                JsonShape::Array.last_item_end(&text[..len], true) < len,
                "{len}"
            );
        }
        assert_eq!(JsonShape::Array.last_item_end(text, true), text.len());
    }
}
