//! Chooses the delimiter of a table.

use super::row_model::SampledRecord;
use super::{DELIMITERS, Sampler};
use crate::table::{Recogniser, commonest};

const RECORDS_TRIED: usize = 50;

/// How the first records read under one delimiter.
struct DelimiterTrial {
    delimiter: u8,
    /// How much the cells resemble items, summed over the records.
    weight: usize,
    /// How many records have the commonest width.
    even_rows: usize,
    has_columns: bool,
    /// Whether some record has items in two cells.
    separates_items: bool,
    /// Whether the cells seem to be lists of pieces with commas between them.
    has_lists: bool,
}

impl DelimiterTrial {
    fn of(
        sampler: &mut Sampler,
        start: usize,
        delimiter: u8,
        recogniser: &Recogniser,
    ) -> Option<Self> {
        let (is_default, stream) = (delimiter == b',', sampler.stream);
        (is_default || stream.head()[start..].contains(&delimiter)).then_some(())?;
        let dialect = stream.dialect().with_delimiter(delimiter);
        let (records, _) = sampler.records(start, dialect, RECORDS_TRIED);
        let widths = records.iter().map(|record| record.cells.len());
        let width = commonest(widths.clone()).filter(|&width| width > 1 || is_default)?;
        let weighs = |text: &str| (recogniser.weigh)(&[text.to_owned()]) > 0;
        let has_two_items =
            |row: &SampledRecord| row.cells.iter().filter(|cell| weighs(cell)).count() > 1;
        let has_piece = |row: &SampledRecord| row.cells.join(",").split(',').any(weighs);
        let lacks_comma = |row: &SampledRecord| !row.cells.concat().contains(',');
        let rows = || records.iter().filter(|row| row.cells.len() == width);
        let separates_items = matches!(delimiter, b'\t' | b';') && rows().any(has_two_items);
        // A semicolon may be only a note's punctuation. But a row without any comma, such as a
        // header, shows that the comma is not the delimiter.
        let is_meant =
            separates_items || delimiter == b'\t' || delimiter == b';' && rows().any(lacks_comma);
        let weights = records.iter().map(|row| (recogniser.weigh)(&row.cells));
        Some(Self {
            delimiter,
            weight: weights.sum(),
            even_rows: widths.filter(|&other| other == width).count(),
            has_columns: width > 1,
            separates_items,
            has_lists: is_meant && rows().any(has_piece),
        })
    }
}

/// Of the delimiters under which items read about best, the one that gives the most rows of one width.
pub fn best_delimiter(sampler: &mut Sampler, start: usize, recogniser: &Recogniser) -> u8 {
    let trial = |delimiter| DelimiterTrial::of(sampler, start, delimiter, recogniser);
    let trials = Vec::from_iter(DELIMITERS.into_iter().filter_map(trial));
    let most = trials.iter().map(|trial| trial.weight).max().unwrap_or(0);
    let comma = trials.iter().find(|trial| trial.delimiter == b',');
    // One bad piece makes a cell that is a list weigh nothing, while its good pieces still count if
    // the comma is the delimiter. So with lists, the comma must not win by weight alone.
    let beats_comma = |trial: &DelimiterTrial| {
        let even_rows = trial.even_rows + usize::from(trial.separates_items);
        trial.has_lists
            && comma.is_some_and(|comma| comma.weight == most && even_rows > comma.even_rows)
    };
    // A few bad rows shift the weights a little, which must not decide.
    let close = trials
        .iter()
        .filter(|trial| 4 * trial.weight >= 3 * most || beats_comma(trial));
    let best = close.max_by_key(|trial| (trial.even_rows, trial.has_columns));
    best.map_or(b',', |trial| trial.delimiter)
}
