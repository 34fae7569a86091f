//! The first records of a file, for detection to look at.

use super::Dialect;
use super::cut::last_record_end;
use super::row_model::SampledRecord;
use crate::formats::Stream;
use crate::formats::limits::{self, SAMPLED_CELLS};
use crate::table::are_blank;

/// Splits the start of a file into records, once for each way of reading it.
pub struct Sampler<'a> {
    pub stream: &'a Stream,
    splits: Vec<SampledRecords>,
}

/// The first records of a file in one dialect.
struct SampledRecords {
    start: usize,
    dialect: Dialect,
    /// How many records were asked for; the file may have had fewer.
    most: usize,
    records: Vec<SampledRecord>,
    end: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(stream: &'a Stream) -> Self {
        let splits = Vec::new();
        Self { stream, splits }
    }

    /// Up to `most` whole records from the offset `start` on, without blank records. Also gives the
    /// number of bytes that were read for them.
    pub(super) fn records(
        &mut self,
        start: usize,
        dialect: Dialect,
        most: usize,
    ) -> (&[SampledRecord], usize) {
        let serves = |split: &SampledRecords| {
            let has_enough = split.most == most || split.records.len() < split.most.min(most);
            (split.start, split.dialect) == (start, dialect) && has_enough
        };
        let at = self.splits.iter().position(serves).unwrap_or_else(|| {
            let text = self.stream.ended_head(start);
            let (records, end) = first_records(&text, dialect, most);
            self.splits.push(SampledRecords {
                start,
                dialect,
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
    let mut reader = dialect.records(&text[..last_record_end(text, dialect)]);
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
