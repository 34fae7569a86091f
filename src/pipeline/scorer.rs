//! Takes a block apart into rows. Plain rows are copied as they lie; the csv crate reads any block
//! that the fast scan cannot vouch for. Both give the same bytes.

use super::block::{Block, Note, Scored};
use super::input::{Dialect, is_line_end, scan};
use super::plain::PlainRows;
use super::row::RowBuffer;
use super::row_writer::{RowWriter, Shape};
use super::{Job, Row, Shortcut, Totals};

/// A [`Job`] with its type erased at the block level, so that the loop over rows is still compiled
/// for each job.
pub trait AnyJob: Sync {
    fn scorer<'a>(&'a self, shape: &'a Shape, dialect: Dialect) -> Box<dyn Scorer + 'a>;
}

impl<J: Job> AnyJob for J {
    fn scorer<'a>(&'a self, shape: &'a Shape, dialect: Dialect) -> Box<dyn Scorer + 'a> {
        Box::new(BlockScorer {
            writer: RowWriter::new(self, shape),
            dialect,
            width: shape.copied,
            output_delimiter: shape.settings.style.delimiter,
            plain: PlainRows::new(shape.copied, dialect.delimiter, shape.settings.style),
            batch: Vec::new(),
            starts: Vec::new(),
            cells: RowBuffer::default(),
        })
    }
}

/// One worker's scorer of blocks.
pub trait Scorer {
    fn score(&mut self, block: &Block, out: &mut Scored);
    fn count(&self, totals: &mut Totals);
}

struct BlockScorer<'a, J: Job> {
    writer: RowWriter<'a, J>,
    dialect: Dialect,
    width: usize,
    output_delimiter: u8,
    plain: PlainRows,
    batch: Vec<u8>,
    starts: Vec<u32>,
    cells: RowBuffer,
}

impl<J: Job> Scorer for BlockScorer<'_, J> {
    fn score(&mut self, block: &Block, out: &mut Scored) {
        let outcome = if block.item_lines.is_empty() {
            self.score_records(block, out)
        } else {
            self.score_items(block, out)
        };
        out.fault = outcome.err();
        self.writer.end_block(out);
    }

    fn count(&self, totals: &mut Totals) {
        self.writer.count(totals);
    }
}

impl<J: Job> BlockScorer<'_, J> {
    fn score_items(&mut self, block: &Block, out: &mut Scored) -> Result<(), Note> {
        let mut items = block.items.rows(Block::ITEM_CELLS).zip(&block.item_lines);
        items.try_for_each(|(row, &line)| self.writer.write(row, Block::ITEM_CELLS, out, || line))
    }

    fn score_records(&mut self, block: &Block, out: &mut Scored) -> Result<(), Note> {
        let text = block.records();
        out.lines = self.dialect.count_lines(text);
        let mut starts = std::mem::take(&mut self.starts);
        let scanned = simdutf8::basic::from_utf8(text).ok().and_then(|_| {
            scan::cell_starts(text, self.dialect.delimiter, block.has_quotes, &mut starts)
        });
        let outcome = match scanned {
            Some(starts) => self.score_scanned(block, starts, out),
            None => self.score_with_csv_reader(text, out),
        };
        self.starts = starts;
        outcome
    }

    fn score_scanned(
        &mut self,
        block: &Block,
        starts: &[u32],
        out: &mut Scored,
    ) -> Result<(), Note> {
        let (text, has_quotes) = (block.records(), block.has_quotes);
        let (dialect, width) = (self.dialect, self.width);
        let same_delimiter = dialect.delimiter == self.output_delimiter;
        let may_copy = same_delimiter || memchr::memchr(self.output_delimiter, text).is_none();
        let mut rest = starts;
        loop {
            self.writer.offer(Shortcut {
                plain: &self.plain,
                text,
                starts: &mut rest,
                requotes: has_quotes || !may_copy,
                buffer: &mut self.batch,
                out,
            });
            let [start, _, ..] = *rest else {
                return Ok(());
            };
            let start = start as usize;
            let line = move || dialect.count_lines(&text[..start]);
            if is_line_end(text[start]) {
                // A blank line, or the LF of a CRLF.
                rest = &rest[1..];
            } else if may_copy
                && let Some(bounds) = rest.get(..=width)
                && self.plain.is_plain(bounds, |at| text[at as usize])
            {
                let bytes = &mut out.results.bytes;
                let row_start = bytes.len();
                bytes.extend_from_slice(&text[start..bounds[width] as usize - 1]);
                if !same_delimiter {
                    for &next in &bounds[1..width] {
                        bytes[row_start + next as usize - 1 - start] = self.output_delimiter;
                    }
                }
                self.writer
                    .score(Row::new(text, bounds), row_start, out, line)?;
                rest = &rest[width..];
            } else {
                let cells = self.unquote_row(text, rest);
                self.writer.write(self.cells.row(), width, out, line)?;
                rest = &rest[cells..];
            }
        }
    }

    /// Puts the cells of the row at `starts` into `self.cells`, and says how many there are.
    fn unquote_row(&mut self, text: &[u8], starts: &[u32]) -> usize {
        self.cells.clear();
        for bounds in starts.windows(2) {
            let end = bounds[1] as usize - 1;
            match &text[bounds[0] as usize..end] {
                [b'"', inner @ .., b'"'] => self.cells.push_unescaped(inner),
                cell => self.cells.push(cell),
            }
            if is_line_end(text[end]) {
                break;
            }
        }
        self.cells.row().width()
    }

    fn score_with_csv_reader(&mut self, text: &[u8], out: &mut Scored) -> Result<(), Note> {
        let dialect = self.dialect;
        let mut records = dialect.records(text);
        while let Some(record) = records.next(&mut self.cells) {
            let line = || dialect.count_lines(&text[..record.start]);
            dialect
                .check_encoding(record.is_utf8)
                .map_err(|cause| Note::new(line(), cause))?;
            self.writer.write(self.cells.row(), self.width, out, line)?;
        }
        Ok(())
    }
}
