//! Writes each row as a JSON object: its copied columns, and then its results with their types.

use std::hint::select_unpredictable;
use std::mem::take;

use anyhow::Result;

use super::strings::{buffer_padded, member_prefixes};
use crate::files::Sink;
use crate::formats::{Buffer, Copied, Encoder, Layout, Output, OutputFormat};
use crate::table::{CellValue, Column, HALF_WINDOW, Kind, Results, Row, Rows, Words};

/// A file of an object a line.
pub struct JsonLinesOutput;

impl Output for JsonLinesOutput {}

/// A file of one array. Each row is encoded with a comma in front, which the first row swaps for
/// `[`.
#[derive(Default)]
pub struct JsonArrayOutput {
    has_rows: bool,
}

impl Output for JsonArrayOutput {
    fn write(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<()> {
        match bytes {
            [_, rest @ ..] if !self.has_rows => {
                self.has_rows = true;
                sink.write(b"[")?;
                sink.write(rest)
            }
            _ => sink.write(bytes),
        }
    }

    fn finish(&mut self, sink: &mut Sink) -> Result<()> {
        sink.write(if self.has_rows { b"\n]\n" } else { b"[]\n" })
    }
}

/// One worker's writer of rows.
pub struct JsonEncoder {
    is_array: bool,
    /// The `"name":` of each copied cell; `None` if the rows' originals already are JSON members.
    copied: Option<Words>,
    results: Vec<ResultMember>,
    scratch: Vec<u8>,
}

/// A short member is formatted only once if its value is null, or from 0 to below this.
const CACHED_VALUES: usize = 10_000;

/// Writes the members of one result column.
struct ResultMember {
    kind: Kind,
    /// The key, and what follows the value: a comma, or the object's end.
    around: Words,
    /// The short members written so far, by [`cache_index`](Self::cache_index). An entry's last
    /// byte is its length, or 0 if the entry is vacant.
    cache: Vec<[u8; HALF_WINDOW]>,
}

impl ResultMember {
    fn new(column: &Column, after: &str) -> Self {
        let key = member_prefixes([&column.name]);
        Self {
            kind: column.kind,
            around: Words::new([&String::from_utf8_lossy(key.get(0).bytes()), after]),
            cache: Vec::new(),
        }
    }

    /// The entry of the `cache` for this value. Texts and negative numbers lie far past its end.
    #[inline(always)]
    fn cache_index(value: CellValue) -> usize {
        let next = value.index().saturating_add(1);
        select_unpredictable(value == CellValue::EMPTY, 0, next)
    }

    /// Appends a member that is not in the `cache`, and adds it there if it fits.
    #[inline(never)]
    fn format(
        &mut self,
        results: &Results,
        value: CellValue,
        column: usize,
        scratch: &mut Vec<u8>,
        mut out: Buffer,
    ) -> Buffer {
        let start = out.len();
        out.append(self.around.get(0));
        match self.kind {
            _ if value == CellValue::EMPTY => out.extend(b"null"),
            Kind::Integer => out.append_number(value.number()),
            Kind::Text => buffer_padded(results.text(value), scratch, &mut out),
            Kind::Word(words) => buffer_padded(words.get(value.index()), scratch, &mut out),
            _ => {
                scratch.clear();
                results.append(value, column, scratch);
                out.extend(scratch);
            }
        }
        out.append(self.around.get(1));
        let (member, index) = (&out[start..], Self::cache_index(value));
        if member.len() < HALF_WINDOW && index <= CACHED_VALUES {
            self.cache.resize(self.cache.len().max(index + 1), [0; _]);
            self.cache[index][..member.len()].copy_from_slice(member);
            self.cache[index][HALF_WINDOW - 1] = member.len() as u8;
        }
        out
    }
}

impl JsonEncoder {
    pub fn new(layout: &Layout) -> Self {
        let is_array = layout.format == OutputFormat::Json;
        let (last, end) = (layout.results.len(), if is_array { "}" } else { "}\n" });
        let member =
            |(number, column)| ResultMember::new(column, if number < last { "," } else { end });
        let copies_cells = matches!(layout.copied, Copied::Cells);
        Self {
            is_array,
            copied: copies_cells.then(|| member_prefixes(layout.distinct_copied_names())),
            results: (1..).zip(&layout.results).map(member).collect(),
            scratch: Vec::new(),
        }
    }

    #[inline(always)]
    fn copy(&mut self, rows: &Rows, row: Row, out: &mut Buffer) {
        let Some(prefixes) = &self.copied else {
            return out.extend(rows.originals.get(row.index));
        };
        for (column, prefix) in prefixes.iter().enumerate() {
            out.append(prefix);
            match row.padded(column) {
                cell if cell.len() == 0 => out.extend(b"null"),
                cell => buffer_padded(cell, &mut self.scratch, out),
            }
            out.extend(b",");
        }
    }

    #[inline(always)]
    fn add_results(&mut self, results: &Results, values: &[CellValue], out: &mut Buffer) {
        for (column, (member, &value)) in self.results.iter_mut().zip(values).enumerate() {
            match member.cache.get(ResultMember::cache_index(value)) {
                Some(cached @ [.., len @ 1..=u8::MAX]) => {
                    out.extend_with_prefix(cached, (*len).into())
                }
                // Passing the buffer by value lets it stay in registers.
                _ => *out = member.format(results, value, column, &mut self.scratch, take(out)),
            }
        }
    }
}

impl Encoder for JsonEncoder {
    fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        mut lengths: Option<&mut Vec<u32>>,
    ) {
        let mut text = take(out);
        for (origin, values) in results.rows_from(0) {
            let start = text.len();
            if self.is_array {
                text.extend(b",\n");
            }
            text.extend(b"{");
            self.copy(rows, rows.row(origin), &mut text);
            self.add_results(results, values, &mut text);
            if let Some(lengths) = &mut lengths {
                lengths.push((text.len() - start) as u32);
            }
        }
        *out = text;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::table::Cells;

    /// Checks a row for each of the `numbers`. Each is written twice, so that the second may come
    /// from the cache.
    fn assert_members(
        name: &str,
        kind: Kind,
        numbers: &[i64],
        fill: fn(i64, &mut Cells),
        json: impl Fn(i64) -> String,
    ) {
        let numbers = numbers.repeat(2);
        let places = Vec::from_iter(0..numbers.len() as u64);
        for (format, before, after) in [
            (OutputFormat::JsonLines, "", "\n"),
            (OutputFormat::Json, ",\n", ""),
        ] {
            let layout = Layout::generated(format, false, vec![Column::new(name, kind)]);
            let written =
                layout.encode_generated(&places, |at, cells| fill(numbers[at as usize], cells));
            let object = |&number: &i64| format!("{before}{{\"{name}\":{}}}{after}", json(number));
            assert_eq!(
                String::from_utf8(written).unwrap(),
                String::from_iter(numbers.iter().map(object))
            );
        }
    }

    #[test]
    fn numbers_and_null_are_the_same_whether_cached_or_too_large_or_too_long() {
        const NULL: i64 = 7;
        let numbers = [0, NULL, 1, -1, -2, 9999, 10_000, 10_001, 1 << 32, i64::MAX];
        let fill = |number, cells: &mut Cells| {
            _ = cells.maybe((number != NULL).then_some(number), Cells::integer)
        };
        let json = |number: i64| {
            if number == NULL {
                "null".into()
            } else {
                number.to_string()
            }
        };
        for len in 1..70 {
            assert_members(&"k".repeat(len), Kind::Integer, &numbers, fill, json);
        }
    }

    #[test]
    fn words_of_any_length_keep_their_escapes() {
        static WORDS: LazyLock<Words> =
            LazyLock::new(|| Words::new((0..70).map(|len| "w".repeat(len) + "\"")));
        let fill = |len, cells: &mut Cells| _ = cells.word(len as usize);
        let json = |len| format!(r#""{}\"""#, "w".repeat(len as usize));
        assert_members("k", Kind::Word(&WORDS), &Vec::from_iter(0..70), fill, json);
    }

    #[test]
    fn a_text_is_not_taken_for_one_that_lay_in_its_place_in_an_earlier_batch() {
        let fill = |number, cells: &mut Cells| _ = cells.display(number);
        assert_members(
            "k",
            Kind::Text,
            &Vec::from_iter(1000..2000),
            fill,
            |number| format!("\"{number}\""),
        );
    }
}
