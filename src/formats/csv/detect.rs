//! Finds a table's dialect and columns from its first records.

use super::cut::swallowed_rows;
use super::delimiter::best_delimiter;
use super::header::{TableTop, headerless_width, named_columns};
use super::preamble::{passed_lines, skip_comments};
use super::row_model::SampledRecord;
use super::ruled::RuledTop;
use super::{Dialect, Sampler, Screen};
use crate::formats::limits::{self, SAMPLED_RECORDS};
use crate::formats::{Container, Overrides, Structure};
use crate::table::{Note, Recogniser, Sample, trim_unless_grid};

pub fn detect(sampler: &mut Sampler, recogniser: &Recogniser, overrides: &Overrides) -> Structure {
    let stream = sampler.stream;
    let (head, plain) = (stream.head(), stream.dialect());
    let (comments_end, declared) = skip_comments(head, recogniser);
    let delimiter = overrides.delimiter.or(declared);
    let ruled = RuledTop::find(stream.head_text(), plain.line_end);
    let ruled = ruled.filter(|_| matches!(delimiter, None | Some(b'|')));
    let start = ruled.map_or(comments_end, |ruled| ruled.start.min(comments_end));
    let delimiter = delimiter.or(ruled.map(|_| b'|'));
    let dialect = Dialect {
        delimiter: delimiter.unwrap_or_else(|| best_delimiter(sampler, start, recogniser)),
        ruling: ruled.map(|ruled| ruled.ruling),
        ..plain
    };
    let (records, sampled_end) = sampler.records(start, dialect, SAMPLED_RECORDS);
    let in_head = |offset: usize| head.len().min(start + offset);
    let line_at = |offset: usize| dialect.count_lines(&head[..in_head(offset)]) + 1;

    let underlined = ruled.filter(|ruled| ruled.is_underlined);
    let underlined = underlined.map(|ruled| ruled.start - start);
    let top = top_of(records, underlined, overrides.header, recogniser);
    let (header, below) = (top.header.map(|at| &records[at]), &records[top.first_row..]);
    let names = header.filter(|header| header.differs_from_rows(recogniser));
    let screen = Screen::new(names.map_or(&[], |header| &header.cells), recogniser);
    let swallowed = swallowed_rows(&head[start..in_head(sampled_end)], dialect);
    let mut fault = swallowed.map(|(_, fault)| fault.counted_from(line_at(0)));
    let mut rows = Vec::new();
    for record in below.iter().filter(|record| screen.is_row(record.bytes())) {
        // Rows of other columns would only mislead the job.
        if let Err(cause) = screen.check_row(record.bytes()) {
            fault = fault.or(Some(Note::new(line_at(record.start), cause)));
            break;
        }
        rows.push(record);
    }
    let sample = sample_of(header, &rows, recogniser);

    let rows_start = below.first().map_or(sampled_end, |row| row.start);
    let data_start = in_head(header.map_or(rows_start, |header| header.end));
    let has_no_rows = stream.is_all_in_head() && head[data_start..].trim_ascii().is_empty();
    let above = &head[..in_head(header.map_or(rows_start, |header| header.start))];
    let header_line = header.map(|header| line_at(header.start));
    let refusal = top.doubt.zip(header_line).map(|(at, header)| {
        format!(
            "line {} could be a row; if it is, add --input-header no, or if line {header} is the \
             header, --input-header yes",
            line_at(records[at].start)
        )
    });
    let mut structure = Structure {
        container: Container::Text,
        dialect,
        screen,
        passed: passed_lines(above, start, dialect),
        header_line,
        fault,
        is_empty: sample.width() == 0 && has_no_rows,
        sample,
        data_start,
        refusal,
        #[cfg(feature = "workbooks")]
        unknown: Vec::new(),
    };
    let is_surely_header = |header: &SampledRecord| {
        overrides.header.is_some()
            || header.known_names(recogniser) > 0
            || header.filled() > 1 && !header.is_prose()
    };
    if has_no_rows && !header.is_some_and(is_surely_header) && !head.trim_ascii().is_empty() {
        structure.note_lack_of_rows(
            "add --input-header yes if it is a header, or --input-header no if it is a row",
        );
    }
    structure
}

/// Finds the header and the first row. `underlined` is the start of a record with a rule below it,
/// and `has_header` is the user's `--input-header`.
fn top_of(
    records: &[SampledRecord],
    underlined: Option<usize>,
    has_header: Option<bool>,
    recogniser: &Recogniser,
) -> TableTop {
    if has_header == Some(false) || records.is_empty() {
        return TableTop::default();
    }
    let ruled = records
        .iter()
        .position(|record| Some(record.start) == underlined);
    if let Some(at) = ruled.filter(|&at| !records[at].is_item(recogniser)) {
        return TableTop::with_header(at, None);
    }
    let found = TableTop::find(records, recogniser);
    if has_header.is_none() {
        return found;
    }
    let first = found.first_row.min(records.len() - 1);
    TableTop::with_header(found.header.unwrap_or(first), None)
}

fn sample_of(
    header: Option<&SampledRecord>,
    rows: &[&SampledRecord],
    recogniser: &Recogniser,
) -> Sample {
    let names = match header {
        Some(header) => named_columns(header, rows),
        None => (1..=headerless_width(rows, recogniser))
            .map(|n| format!("c{n}"))
            .collect(),
    };
    let trimmed = |row: &&SampledRecord| {
        let cell = |at: usize| row.cells.get(at).map_or("", |cell| trim_unless_grid(cell));
        (0..names.len()).map(|at| cell(at).to_owned()).collect()
    };
    let sampled_rows = limits::sampled_rows(names.len());
    Sample {
        rows: rows.iter().take(sampled_rows).map(trimmed).collect(),
        names,
        has_header: header.is_some(),
        ..Sample::default()
    }
}
