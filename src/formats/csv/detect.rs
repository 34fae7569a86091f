//! Finds a table's delimiter and columns from its first records.

use super::cut::{last_record_end, swallowed_rows};
use super::dialect::{DELIMITERS, Dialect};
use super::header::{Top, bare_width, named_columns};
use super::preamble::{passed_lines, skip_comments};
use super::row_model::SampledRecord;
use crate::formats::limits::{self, SAMPLED_CELLS, SAMPLED_RECORDS};
use crate::formats::{Container, Overrides, Stream, Structure};
use crate::table::{Recogniser, Sample, are_blank, commonest};

const RECORDS_FOR_DELIMITER: usize = 50;

pub fn detect(sampler: &mut Sampler, recogniser: &Recogniser, overrides: &Overrides) -> Structure {
    let (head, is_whole) = (sampler.stream.head(), sampler.stream.is_all_in_head());
    let (start, declared) = skip_comments(head, recogniser);
    let delimiter = overrides.delimiter.or(declared);
    let delimiter = delimiter.unwrap_or_else(|| best_delimiter(sampler, start, recogniser));
    let dialect = sampler.stream.dialect().with_delimiter(delimiter);
    let (records, sampled_end) = sampler.records(start, delimiter, SAMPLED_RECORDS);
    let in_head = |offset: usize| head.len().min(start + offset);
    let line_at = |offset: usize| dialect.count_lines(&head[..in_head(offset)]) + 1;

    let top = match overrides.header {
        None => Top::find(records, recogniser),
        Some(true) if !records.is_empty() => {
            let found = Top::find(records, recogniser);
            let first = found.first_row.min(records.len() - 1);
            Top::with_header(found.header.unwrap_or(first), None)
        }
        Some(_) => Top::default(),
    };
    let (header, rows) = (top.header.map(|at| &records[at]), &records[top.first_row..]);
    let mut sample = sample_of(header, rows, recogniser);
    if let Some(at) = top.doubt {
        let is_header = top.header == Some(at);
        let kind = if is_header { "the header" } else { "a title" };
        sample.warnings.push(format!(
            "line {} is taken as {kind}, but could be a row; if it is, add --input-header no",
            line_at(records[at].start)
        ));
    }
    if let Some((row, column)) = rows_in_a_cell(rows, delimiter, recogniser) {
        sample.warnings.push(format!(
            "line {}: a quoted cell in column {} holds lines that look like rows, and they are \
             not scored; if they are rows, remove the quotes around them",
            line_at(row.start),
            column + 1
        ));
    }
    let rows_start = rows.first().map_or(sampled_end, |row| row.start);
    let data_start = in_head(header.map_or(rows_start, |header| header.end));
    let has_no_rows = is_whole && head[data_start..].trim_ascii().is_empty();
    let is_bare_header = header.is_some_and(|header| {
        header.known_names(recogniser) > 0 || header.filled() > 1 && !header.is_prose()
    });
    if has_no_rows && !is_bare_header && !head.trim_ascii().is_empty() {
        let advice = "if one is a row, add --input-header no";
        let warning = format!("{}; {advice}", Structure::NO_ROWS);
        sample.warnings.push(warning);
    }
    let above = &head[..in_head(header.map_or(rows_start, |header| header.start))];
    let swallowed = swallowed_rows(&head[start..in_head(sampled_end)], dialect);
    Structure {
        container: Container::Text,

        dialect,
        passed: passed_lines(above, start, dialect),
        header_line: header.map(|header| line_at(header.start)),
        fault: swallowed.map(|(_, fault)| fault.counted_from(line_at(0))),
        is_empty: sample.width() == 0 && has_no_rows,
        sample,
        data_start,
        refusal: None,
    }
}

fn sample_of(
    header: Option<&SampledRecord>,
    rows: &[SampledRecord],
    recogniser: &Recogniser,
) -> Sample {
    let names = match header {
        Some(header) => named_columns(header, rows),
        None => (1..=bare_width(rows, recogniser))
            .map(|n| format!("c{n}"))
            .collect(),
    };
    let trimmed =
        |row: &SampledRecord| (0..names.len()).map(|at| row.cell(at).to_owned()).collect();
    let sampled_rows = limits::sampled_rows(names.len());
    Sample {
        rows: rows.iter().take(sampled_rows).map(trimmed).collect(),
        names,
        has_header: header.is_some(),
        ..Sample::default()
    }
}

/// Two stray quotes, such as ditto marks, make a well-formed cell of the rows between them.
fn rows_in_a_cell<'a>(
    rows: &'a [SampledRecord],
    delimiter: u8,
    recogniser: &Recogniser,
) -> Option<(&'a SampledRecord, usize)> {
    let delimiter = char::from(delimiter);
    rows.iter().find_map(|row| {
        let holds_rows = |cell: &String| {
            let line_ends = cell.matches('\n').count();
            let mut pieces = cell.split([delimiter, '\n']);
            line_ends > 0
                && cell.matches(delimiter).count() == line_ends * (row.cells.len() - 1)
                && row.cells.len() > 1
                && pieces.any(|piece| piece.len() > 3 && (recogniser.weigh)(&[piece.into()]) > 0)
        };
        Some((row, row.cells.iter().position(holds_rows)?))
    })
}

/// Splits the start of a file into records, once for each way of reading it.
pub struct Sampler<'a> {
    pub stream: &'a Stream,
    splits: Vec<SampledRecords>,
}

/// The first records of a file under one delimiter.
struct SampledRecords {
    start: usize,
    delimiter: u8,
    /// The records that were asked for; there may have been fewer.
    most: usize,
    records: Vec<SampledRecord>,
    end: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(stream: &'a Stream) -> Self {
        let splits = Vec::new();
        Self { stream, splits }
    }

    /// The first whole records from `start` on that are not blank, and how far they and any blank
    /// ones reach.
    fn records(&mut self, start: usize, delimiter: u8, most: usize) -> (&[SampledRecord], usize) {
        let serves = |split: &SampledRecords| {
            let has_enough = split.most == most || split.records.len() < split.most.min(most);
            (split.start, split.delimiter) == (start, delimiter) && has_enough
        };
        let at = self.splits.iter().position(serves).unwrap_or_else(|| {
            let text = self.stream.ended_head(start);
            let dialect = self.stream.dialect().with_delimiter(delimiter);
            let (records, end) = first_records(&text, dialect, most);
            self.splits.push(SampledRecords {
                start,
                delimiter,
                most,
                records,
                end,
            });
            self.splits.len() - 1
        });
        (&self.splits[at].records, self.splits[at].end)
    }
}

fn first_records(text: &[u8], dialect: Dialect, most: usize) -> (Vec<SampledRecord>, usize) {
    let mut reader = dialect.records(&text[..last_record_end(text, dialect.delimiter)]);
    let mut records = Vec::<SampledRecord>::new();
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
        records.push(SampledRecord {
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
        let weigh = |row: &SampledRecord| (recogniser.weigh)(&row.cells);
        let weight: usize = records.iter().map(weigh).sum();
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
