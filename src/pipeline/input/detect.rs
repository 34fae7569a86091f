//! Finds a table's delimiter, titles and header from its first records.

use std::collections::BTreeMap;

use super::cutter::RecordEnds;
use super::dialect::{Dialect, is_line_end};
use super::{Overrides, Stream, limits};
use crate::pipeline::Table;
use crate::pipeline::row::RowBuffer;

/// Of delimiters that fit equally well the later wins: commas inside the cells of a tab or
/// semicolon file are usual, as are bars between the cards of a comma file.
const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];
const RECORDS_FOR_DELIMITER: usize = 50;
const SAMPLED_RECORDS: usize = 1000;
const SAMPLED_CELLS: usize = 100_000;

/// What detection needs to know about a command's items.
#[derive(Clone, Copy)]
pub struct Recogniser {
    /// How much a row resembles an item: 0 for not at all, and more when its cells read cleanly
    /// than when they hold an item among other text.
    pub weigh: fn(&[String]) -> usize,
    /// Whether a name, in its [`Table::plain`] form, is usual for this command's columns.
    pub knows_name: fn(&str) -> bool,
}

/// The value that occurs most often; of several, the greatest.
pub fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
    commonest.map(|(value, _)| value)
}

/// A record that is not blank.
struct Record {
    cells: Vec<String>,
    start: usize,
    end: usize,
    follows_blank: bool,
}

impl Record {
    fn filled(&self) -> usize {
        let cells = self.cells.iter();
        cells.filter(|cell| !cell.trim().is_empty()).count()
    }

    /// The number of cells up to the last that is filled.
    fn used(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.trim().is_empty());
        last.map_or(0, |last| last + 1)
    }
}

/// Sets the dialect's delimiter, and gives the table with the offset of its first data row.
pub fn table(
    stream: &Stream,
    dialect: &mut Dialect,
    recogniser: Recogniser,
    overrides: &Overrides,
) -> (Table, usize) {
    let (start, declared) = skip_preamble(stream.head());
    let mut text = stream.head()[start..].to_vec();
    if stream.is_all_in_head() {
        text.push(b'\n');
    }
    let delimiter = overrides.delimiter.or(declared);
    dialect.delimiter = delimiter.unwrap_or_else(|| best_delimiter(&text, *dialect, recogniser));
    let (records, sampled_end) = sample(&text, *dialect, SAMPLED_RECORDS);

    let (header, first_row) = match overrides.header {
        Some(false) => (None, 0),
        Some(true) => match find_header(&records, recogniser) {
            (None, first_row) if first_row < records.len() => (Some(first_row), first_row + 1),
            found => found,
        },
        None => find_header(&records, recogniser),
    };
    let header = header.map(|at| &records[at]);
    let rows = &records[first_row..];
    let names = match header {
        Some(header) => named_columns(header, rows),
        None => (1..=bare_width(rows, recogniser))
            .map(|n| format!("c{n}"))
            .collect(),
    };
    let trimmed = |row: &Record| {
        let cells = (0..names.len()).map(|at| row.cells.get(at).map_or("", |cell| cell.trim()));
        cells.map(str::to_owned).collect()
    };
    let sampled_rows = SAMPLED_CELLS / names.len().max(1) + 1;
    let table = Table {
        rows: rows.iter().take(sampled_rows).map(trimmed).collect(),
        names,
        has_header: header.is_some(),
        ..Table::default()
    };
    let data_start = header
        .map(|header| header.end)
        .or(rows.first().map(|row| row.start));
    let data_start = start + data_start.unwrap_or(sampled_end);
    (table, data_start.min(stream.head().len()))
}

/// Passes comments and Excel's `sep=;` line as plain text, in which a quote means nothing.
fn skip_preamble(head: &[u8]) -> (usize, Option<u8>) {
    let (mut start, mut declared) = (0, None);
    for line in head.split_inclusive(|&byte| is_line_end(byte)) {
        let text = line.strip_suffix(b"\n").or(line.strip_suffix(b"\r"));
        match text.unwrap_or(line) {
            [] => {}
            // `#,hand` is a header and `#17,AsKs…` a row.
            [b'#', next, ..] if next.is_ascii_digit() || DELIMITERS.contains(next) => break,
            [b'#', ..] if line.len() <= limits::RECORD_BYTES => {}
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter]
            | [b'"', b's', b'e', b'p', b'=', delimiter, b'"']
                if delimiter.is_ascii_punctuation() && *delimiter != b'"'
                    || matches!(delimiter, b'\t' | b' ') =>
            {
                declared = Some(*delimiter);
            }
            _ => break,
        }
        start += line.len();
    }
    (start, declared)
}

/// The first whole records that are not blank, and how far they and any blank ones reach.
fn sample(text: &[u8], dialect: Dialect, most: usize) -> (Vec<Record>, usize) {
    let whole = RecordEnds::default().last(text, dialect.delimiter);
    let mut reader = dialect.records(&text[..whole.unwrap_or(0)]);
    let (mut records, mut buffer) = (Vec::<Record>::new(), RowBuffer::default());
    let (mut cells, mut end) = (0, 0);
    while records.len() < most
        && cells < SAMPLED_CELLS
        && let Some(found) = reader.next(&mut buffer)
        && found.end - found.start <= limits::RECORD_BYTES + 1
    {
        let row = buffer.row();
        end = found.end;
        if row.is_blank_from(0) {
            continue;
        }
        let gap = &text[records.last().map_or(0, |last| last.end - 1)..found.start];
        // One cell past the limit is enough to refuse the row.
        let width = row.width().min(limits::COLUMNS + 1);
        let cell = |at| String::from_utf8_lossy(row.cell(at)).into_owned();
        cells += width;
        records.push(Record {
            cells: (0..width).map(cell).collect(),
            start: found.start,
            end,
            follows_blank: dialect.count_lines(gap) > 1,
        });
    }
    (records, end)
}

/// The delimiter under which items read best, and then the one that gives the most even rows.
fn best_delimiter(text: &[u8], dialect: Dialect, recogniser: Recogniser) -> u8 {
    let judge = |delimiter: u8| {
        let is_default = delimiter == b',';
        (is_default || text.contains(&delimiter)).then_some(())?;
        let dialect = Dialect {
            delimiter,
            ..dialect
        };
        let (records, _) = sample(text, dialect, RECORDS_FOR_DELIMITER);
        let widths = records.iter().map(|record| record.cells.len());
        let width = commonest(widths.clone()).filter(|&width| width > 1 || is_default)?;
        let even = widths.filter(|&other| other == width).count();
        let weight: usize = records
            .iter()
            .map(|row| (recogniser.weigh)(&row.cells))
            .sum();
        Some((weight, (even, width > 1), delimiter))
    };
    let candidates: Vec<_> = DELIMITERS.into_iter().filter_map(judge).collect();
    let most = candidates.iter().map(|&(weight, ..)| weight).max();
    // A few bad rows shift the weights a little, which must not decide.
    let close = candidates
        .iter()
        .filter(|(weight, ..)| 4 * weight >= 3 * most.unwrap_or(0));
    let best = close.max_by_key(|(_, evenness, _)| evenness);
    best.map_or(b',', |&(.., delimiter)| delimiter)
}

/// The header, if there is one, and the first data row.
fn find_header(records: &[Record], recogniser: Recogniser) -> (Option<usize>, usize) {
    let is_item = |record: &Record| (recogniser.weigh)(&record.cells) > 0;
    let first_item = records.iter().position(is_item).unwrap_or(records.len());
    let (above, rows) = records.split_at(first_item);
    let rows = if rows.is_empty() { records } else { rows };
    let width = commonest(rows.iter().map(Record::used)).unwrap_or(0);

    let is_known = |record: &Record| {
        let mut names = record.cells.iter();
        names.any(|name| (recogniser.knows_name)(&Table::plain(name)))
    };
    let is_wide = |record: &Record| record.cells.len() >= width;
    let is_full = |record: &Record| is_wide(record) && record.filled() >= width.min(2);
    // A blank line often sets titles apart. Below it, the first that fits is the header, so that
    // a bad row under the header stays a row.
    let mut paragraphs = above.chunk_by(|_, next| !next.follows_blank).rev();
    let narrowest = rows.iter().map(Record::used).min().unwrap_or(0);
    let is_named = |record: &Record| {
        is_known(record) && (record.cells.len() >= narrowest || record.filled() > 1)
    };
    let first = |test: &dyn Fn(&Record) -> bool| above.iter().find(|record| test(record));
    let header = first(&|record| is_full(record) && is_known(record))
        .or_else(|| first(&is_named))
        .or_else(|| first(&is_full).filter(|_| first_item == records.len()))
        .or_else(|| paragraphs.find_map(|lines| lines.iter().find(|record| is_full(record))))
        .or_else(|| above.last().filter(|record| is_wide(record)));
    match header.and_then(|header| records.iter().position(|other| other.start == header.start)) {
        Some(at) => (Some(at), at + 1),
        None => (None, first_item),
    }
}

/// The header's names, without the nameless, empty columns that a trailing delimiter makes.
fn named_columns(header: &Record, rows: &[Record]) -> Vec<String> {
    let used = rows
        .iter()
        .map(Record::used)
        .fold(header.used(), usize::max);
    header.cells.iter().take(used).cloned().collect()
}

/// The width of a table without a header: that of most rows, or of longer ones that are all item.
fn bare_width(rows: &[Record], recogniser: Recogniser) -> usize {
    let usual = commonest(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
    let goes_on = |row: &&Record| {
        row.used() > usual
            && (recogniser.weigh)(&row.cells) > (recogniser.weigh)(&row.cells[..usual])
    };
    let longest = rows.iter().filter(goes_on).map(Record::used).max();
    let has_trailing_delimiter = usual > 1 && rows.iter().all(|row| row.used() != usual);
    longest.unwrap_or(usual - usize::from(has_trailing_delimiter))
}
