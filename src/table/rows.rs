//! The input of a job: rows of cells, in the one form that every format reads them into.

use std::collections::VecDeque;
use std::ops::Range;

use super::passages::{Passage, Passages};
use super::{Padded, Reject, Span, WINDOW};

/// A job that asks for blocks of at least this size scores an item in microseconds at most.
pub const QUICK_BLOCK_BYTES: usize = 64 << 10;

/// No byte from this value up occurs in UTF-8, so any such byte can end a cell.
pub const FIRST_SEPARATOR: u8 = 0xF8;
pub const SEPARATOR: u8 = 0xFF;

/// The rows of a block, all of one width. Cells are UTF-8 and free of any format's quoting.
#[derive(Default)]
pub struct Rows {
    /// The cells, each followed by a separator. The cells of one row are contiguous.
    pub text: Vec<u8>,
    /// For each row, where its cells start and where one more would.
    pub starts: Vec<u32>,
    /// How far apart two rows are in `starts`.
    pub stride: usize,
    pub width: usize,
    pub len: usize,
    /// The delimiter, if the block was CSV without quotes. No cell then holds that delimiter, a
    /// quote or a line end.
    pub unquoted_by: Option<u8>,
    /// The rows that their format could not make sense of, in order.
    pub unreadable: VecDeque<(usize, Reject)>,
    pub late_cells: Vec<LateCell>,
    pub originals: Originals,
    pub passages: Passages,
    /// The index of the first row in its data frame, by which results are matched to the frame's
    /// rows.
    #[cfg(feature = "python")]
    pub first_number: u64,
    /// The row after each group; empty where every row is an item.
    group_ends: Vec<usize>,
}

/// A value under a name that the sample lacked, so that it has no column.
pub struct LateCell {
    pub row: usize,
    pub name: String,
    pub value: String,
}

/// Each row in a form that keeps its types, where its reader and its writer have one in common.
#[derive(Default)]
pub struct Originals {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Originals {
    #[inline(always)]
    pub fn push(&mut self, append: impl FnOnce(&mut Vec<u8>)) {
        append(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> &[u8] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start..self.ends[row]]
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}

impl Rows {
    /// One row without cells, to be the input row of results that copy nothing.
    pub fn one_of_no_cells() -> Self {
        let mut rows = Self::default();
        rows.reset(0);
        rows.push([""; 0]);
        rows.finish(None);
        rows
    }

    /// Empties the rows, so that [`push`](Self::push) can add rows of `width` cells.
    pub fn reset(&mut self, width: usize) {
        self.text.clear();
        self.starts.clear();
        self.unquoted_by = None;
        self.unreadable.clear();
        self.late_cells.clear();
        self.originals.clear();
        self.passages.clear();
        (self.stride, self.width, self.len) = (width + 1, width, 0);
    }

    /// Adds a row, cut or padded to the width.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        let mut cells = cells.into_iter().fuse();
        self.push_with(|_, text| {
            if let Some(cell) = cells.next() {
                text.extend_from_slice(cell.as_ref());
            }
        });
    }

    /// Adds a row of the UTF-8 that `append` gives for each column.
    #[inline(always)]
    pub fn push_with(&mut self, mut append: impl FnMut(usize, &mut Vec<u8>)) {
        self.starts.push(self.text.len() as u32);
        for column in 0..self.width {
            append(column, &mut self.text);
            self.text.push(SEPARATOR);
            self.starts.push(self.text.len() as u32);
        }
        self.len += 1;
    }

    /// Readies the rows for a job. Neighbours with the same value in `group_column` are one item.
    pub fn finish(&mut self, group_column: Option<usize>) {
        self.text.extend([0; WINDOW]);
        // `spans` reads whole strides from a column on, so the last stride ends past the rows.
        let padded = (self.len + 1) * self.stride;
        self.starts.resize(padded.max(self.starts.len()), 0);
        let mut ends = std::mem::take(&mut self.group_ends);
        ends.clear();
        if let Some(column) = group_column {
            let group = |row: usize| group_of(self.row(row).cell(column));
            let is_end = |&end: &usize| end == self.len || group(end) != group(end - 1);
            ends.extend((1..=self.len).filter(is_end));
        }
        self.group_ends = ends;
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> Row<'_> {
        Row { rows: self, index }
    }

    /// For each of some [finished](Self::finish) rows, the span of its cells in `columns`, with the
    /// separator after each.
    #[inline(always)]
    pub fn spans(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> impl Iterator<Item = Span> + use<'_> {
        // An empty cell at the row's start stands in for columns that are not there.
        let is_missing = columns.end > self.width;
        let columns = if is_missing { 0..0 } else { columns };
        let bounds = |column: usize| {
            let starts = &self.starts[rows.start * self.stride + column..];
            starts[..rows.len() * self.stride].chunks_exact(self.stride.max(1))
        };
        let both = bounds(columns.start).zip(bounds(columns.end));
        both.map(move |(first, next)| Span {
            start: first[0],
            len: next[0] - first[0] + u32::from(is_missing),
        })
    }

    /// The items in a range of rows, which must not cut an item.
    pub fn items(&self, rows: Range<usize>) -> Items<'_> {
        let passed = self.group_ends.partition_point(|&end| end <= rows.start);
        Items {
            rows: self,
            left: rows,
            group_ends: self.group_ends[passed..].iter(),
        }
    }

    /// The rows of the item that has this row.
    pub fn item_around(&self, row: usize) -> Range<usize> {
        let passed = self.group_ends.partition_point(|&end| end <= row);
        match self.group_ends.get(passed) {
            Some(&end) => self.group_ends[..passed].last().map_or(0, |&start| start)..end,
            None => row..row + 1,
        }
    }
}

/// What the rows of a group have in common in their group column.
#[inline]
pub fn group_of(cell: &[u8]) -> &[u8] {
    cell.trim_ascii()
}

/// A cell without the spaces around it. A grid with tabs stays whole, since the tabs at its ends
/// delimit empty cells.
pub fn trim_unless_grid(cell: &str) -> &str {
    let text = cell.trim();
    let is_grid = text.contains('\t') && text.contains(['\n', '\r']);
    if is_grid { cell } else { text }
}

/// Whether every cell is empty or only spaces.
pub fn are_blank<'a>(cells: impl IntoIterator<Item = &'a [u8]>) -> bool {
    cells.into_iter().all(|cell| cell.trim_ascii().is_empty())
}

/// Some neighbouring items of a block.
#[derive(Clone)]
pub struct Items<'a> {
    rows: &'a Rows,
    left: Range<usize>,
    group_ends: std::slice::Iter<'a, usize>,
}

impl<'a> Items<'a> {
    /// The places of the items' rows in the block.
    pub fn indices(&self) -> Range<usize> {
        self.left.clone()
    }

    /// Skips the items before `row`, which must all be single rows.
    pub(super) fn skip_to(&mut self, row: usize) {
        debug_assert_eq!(self.group_ends.len(), 0);
        self.left.start = row;
    }

    /// The row that is `at` places after the first.
    pub fn row(&self, at: usize) -> Row<'a> {
        self.rows.row(self.left.start + at)
    }

    /// The rows, whatever items they make.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + use<'a> {
        let rows = self.rows;
        self.indices().map(|index| rows.row(index))
    }

    /// The cells of one column, from top to bottom. This is the quickest way to read many.
    #[inline(always)]
    pub fn column(&self, column: usize) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.stretch(column..column + 1).map(Padded::bytes)
    }

    /// For each row, its cells in some neighbouring columns with the separators between them.
    #[inline(always)]
    pub fn stretch(&self, columns: Range<usize>) -> impl Iterator<Item = Padded<'a>> + use<'a> {
        let text = &self.rows.text[..];
        let spans = self.rows.spans(self.indices(), columns);
        spans.map(move |Span { start, len }| Padded::between(text, start, start + len - 1))
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Item<'a>> {
        let (rows, first) = (self.rows, self.left.start);
        (first < self.left.end).then(|| {
            let end = self.group_ends.next().map_or(first + 1, |&end| end);
            self.left.start = end;
            Item { rows, first, end }
        })
    }
}

/// What a job scores at once: a row, or a group of rows.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    rows: &'a Rows,
    first: usize,
    end: usize,
}

impl<'a> Item<'a> {
    /// The only row, or the first of a group.
    #[inline(always)]
    pub fn row(self) -> Row<'a> {
        self.rows.row(self.first)
    }

    pub fn rows(self) -> impl ExactSizeIterator<Item = Row<'a>> + Clone {
        (self.first..self.end).map(|index| self.rows.row(index))
    }
}

/// The cells of one row.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    rows: &'a Rows,
    /// The row's place in the block.
    pub index: usize,
}

impl<'a> Row<'a> {
    /// Where each cell starts in the block's text, and where one more would.
    #[inline(always)]
    pub fn starts(self) -> &'a [u32] {
        &self.rows.starts[self.index * self.rows.stride..][..self.rows.width + 1]
    }

    /// The cell in `column`, which is empty past the last. Its windows can be read once the rows
    /// are [finished](Rows::finish).
    #[inline(always)]
    pub fn padded(self, column: usize) -> Padded<'a> {
        let (rows, mut start, mut end) = (self.rows, 0, 0);
        if column < rows.width {
            let at = self.index * rows.stride + column;
            (end, start) = (rows.starts[at + 1] - 1, rows.starts[at]);
        }
        Padded::between(&rows.text, start, end)
    }

    #[inline(always)]
    pub fn cell(self, column: usize) -> &'a [u8] {
        self.padded(column).bytes()
    }

    /// The rows that are scored together with this one, itself among them.
    pub fn item(self) -> Item<'a> {
        let (rows, Range { start: first, end }) = (self.rows, self.rows.item_around(self.index));
        Item { rows, first, end }
    }

    /// The item that this row names, in a file that is no table.
    pub fn passage(self) -> Passage<'a> {
        self.rows.passages.get(self.index)
    }

    /// The text of an item: its cell in one `column`, or else the row's passage.
    pub fn item_text(self, column: Option<usize>) -> &'a str {
        match column {
            Some(column) => trim_unless_grid(str::from_utf8(self.cell(column)).unwrap_or_default()),
            None => self.passage().text,
        }
    }

    /// The cell in `column` without the spaces around it.
    pub fn trimmed(self, column: usize) -> &'a str {
        str::from_utf8(self.cell(column)).unwrap_or_default().trim()
    }
}
