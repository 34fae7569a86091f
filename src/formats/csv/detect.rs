//! Finds a table's delimiter and columns from its first records.

use std::borrow::Cow;

use super::cut::last_record_end;
use super::dialect::{Dialect, is_line_end};
use super::header::{Record, bare_width, find_header, named_columns};
use crate::formats::{Overrides, Stream, limits};
use crate::table::{Recogniser, Table, are_blank, commonest};

/// Of delimiters that fit equally well the later wins: commas inside the cells of a tab or
/// semicolon file are usual, as are bars between the cards of a comma file.
const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];
const RECORDS_FOR_DELIMITER: usize = 50;
const SAMPLED_RECORDS: usize = 1000;
const SAMPLED_CELLS: usize = 100_000;

/// The dialect, the table, and the offset of its first data row.
pub fn detect(
    sampler: &mut Sampler,
    recogniser: &Recogniser,
    overrides: Overrides,
) -> (Dialect, Table, usize) {
    let head = sampler.stream.head();
    let (start, declared) = skip_preamble(head, recogniser);
    let delimiter = overrides.delimiter.or(declared);
    let delimiter = delimiter.unwrap_or_else(|| best_delimiter(sampler, start, recogniser));
    let dialect = sampler.dialect(delimiter);
    let (records, sampled_end) = sampler.records(start, delimiter, SAMPLED_RECORDS);

    let (header, first_row) = match overrides.header {
        Some(false) => (None, 0),
        Some(true) => match find_header(records, recogniser) {
            (None, first_row) if first_row < records.len() => (Some(first_row), first_row + 1),
            found => found,
        },
        None => find_header(records, recogniser),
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
    (dialect, table, data_start.min(head.len()))
}

/// Passes comments and Excel's `sep=;` line as plain text, in which a quote means nothing.
fn skip_preamble(head: &[u8], recogniser: &Recogniser) -> (usize, Option<u8>) {
    let holds_item = |line: &[u8]| {
        let cells = line
            .split(|byte| DELIMITERS.contains(byte))
            .skip(1)
            .take(limits::COLUMNS);
        let cells: Vec<String> = cells
            .map(|cell| String::from_utf8_lossy(cell).into())
            .collect();
        (recogniser.weigh)(&cells) > 0
    };
    let (mut start, mut declared) = (0, None);
    for line in head.split_inclusive(|&byte| is_line_end(byte)) {
        let text = line.strip_suffix(b"\n").or(line.strip_suffix(b"\r"));
        match text.unwrap_or(line) {
            [] => {}
            // `#,hand` is a header and `#17,AsKs…` a row.
            [b'#', next, ..] if next.is_ascii_digit() || DELIMITERS.contains(next) => break,
            [b'#', next, ..] if next.is_ascii_alphabetic() && holds_item(line) => break,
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

/// Splits the start of a file into records, once for each way of reading it.
pub struct Sampler<'a> {
    stream: &'a Stream,
    samples: Vec<Sample>,
}

struct Sample {
    start: usize,
    delimiter: u8,
    /// The records that were asked for; there may have been fewer.
    most: usize,
    records: Vec<Record>,
    end: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(stream: &'a Stream) -> Self {
        let samples = Vec::new();
        Self { stream, samples }
    }

    fn dialect(&self, delimiter: u8) -> Dialect {
        let dialect = Dialect::of(self.stream);
        Dialect {
            delimiter,
            ..dialect
        }
    }

    /// The first whole records from `start` on that are not blank, and how far they and any blank
    /// ones reach.
    fn records(&mut self, start: usize, delimiter: u8, most: usize) -> (&[Record], usize) {
        let serves = |sample: &Sample| {
            let has_enough = sample.most == most || sample.records.len() < sample.most.min(most);
            (sample.start, sample.delimiter) == (start, delimiter) && has_enough
        };
        let at = self.samples.iter().position(serves).unwrap_or_else(|| {
            let mut text = Cow::from(&self.stream.head()[start..]);
            if self.stream.is_all_in_head() {
                text.to_mut().push(b'\n');
            }
            let (records, end) = sample(&text, self.dialect(delimiter), most);
            self.samples.push(Sample {
                start,
                delimiter,
                most,
                records,
                end,
            });
            self.samples.len() - 1
        });
        (&self.samples[at].records, self.samples[at].end)
    }
}

fn sample(text: &[u8], dialect: Dialect, most: usize) -> (Vec<Record>, usize) {
    let mut reader = dialect.records(&text[..last_record_end(text, dialect.delimiter)]);
    let mut records = Vec::<Record>::new();
    let (mut cells, mut end) = (0, 0);
    while records.len() < most
        && cells < SAMPLED_CELLS
        && let Some(found) = reader.next()
        && found.end - found.start <= limits::RECORD_BYTES + 1
    {
        let row = reader.cells();
        end = found.end;
        if are_blank(row) {
            continue;
        }
        let gap = &text[records.last().map_or(0, |last| last.end - 1)..found.start];
        // One cell past the limit is enough to refuse the row.
        let width = row.len().min(limits::COLUMNS + 1);
        let cell = |at| String::from_utf8_lossy(&row[at]).into_owned();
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
fn best_delimiter(sampler: &mut Sampler, start: usize, recogniser: &Recogniser) -> u8 {
    let text = &sampler.stream.head()[start..];
    let judge = |delimiter: u8| {
        let is_default = delimiter == b',';
        (is_default || text.contains(&delimiter)).then_some(())?;
        let (records, _) = sampler.records(start, delimiter, RECORDS_FOR_DELIMITER);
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
