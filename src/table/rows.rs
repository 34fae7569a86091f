//! The input of a job: rows of cells, in the one form that every format reads them into.

use std::ops::Range;

use super::Reject;

/// Text is followed by this much padding, so that any stretch of it can be read in whole windows.
/// A copy of fixed size is a move or two, where one of varying size is a call and a wrong guess.
pub const WINDOW: usize = 64;
/// UTF-8 has no byte from this one up, so any of them can end a cell.
pub const FIRST_SEPARATOR: u8 = 0xF8;
pub const SEPARATOR: u8 = 0xFF;

/// Where a stretch of some text lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

/// A stretch of text that can be read in whole windows.
#[derive(Clone, Copy)]
pub struct Padded<'a> {
    whole: &'a [u8],
    span: Span,
}

impl<'a> Padded<'a> {
    /// `whole` has at least a window after the span.
    #[inline(always)]
    pub fn new(whole: &'a [u8], span: Span) -> Self {
        Self { whole, span }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.span.len as usize
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.whole[self.span.start as usize..][..self.len()]
    }

    #[inline(always)]
    pub fn append_to(self, out: &mut Vec<u8>) {
        let end = out.len() + self.len();
        for offset in (0..self.len()).step_by(WINDOW) {
            out.extend_from_slice(self.window(offset));
        }
        out.truncate(end);
    }

    /// The window that starts `offset` bytes into the text. Past the text's end it holds anything.
    #[inline(always)]
    pub fn window(self, offset: usize) -> &'a [u8; WINDOW] {
        let start = self.span.start as usize + offset;
        let window = self.whole[start..start + WINDOW].first_chunk();
        window.expect("it has that length")
    }
}

/// The rows of a block. Cells are UTF-8 and free of any format's quoting.
pub struct Rows {
    /// The cells end to end, each followed by a separator.
    pub text: Vec<u8>,
    /// Where each cell starts, and where one more would.
    pub starts: Vec<u32>,
    /// Each row's cells, as places in `starts`. Cells between two rows belong to neither.
    pub cells: Vec<Range<u32>>,
    /// The rows that their format could not make sense of, in order.
    pub unreadable: Vec<(usize, Reject)>,
    /// The row after each group; empty where every row is an item.
    group_ends: Vec<usize>,
}

impl Default for Rows {
    fn default() -> Self {
        Self {
            text: Vec::new(),
            starts: vec![0],
            cells: Vec::new(),
            unreadable: Vec::new(),
            group_ends: Vec::new(),
        }
    }
}

impl Rows {
    pub fn clear(&mut self) {
        self.text.clear();
        self.starts.truncate(1);
        self.cells.clear();
        self.unreadable.clear();
    }

    /// Adds a row after those that were added the same way.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        let first = self.starts.len() as u32 - 1;
        for cell in cells {
            self.text.extend_from_slice(cell.as_ref());
            self.text.push(SEPARATOR);
            self.starts.push(self.text.len() as u32);
        }
        self.cells.push(first..self.starts.len() as u32 - 1);
    }

    /// Readies the rows for a job. Neighbours with the same value in `group_column` are one item.
    pub fn finish(&mut self, group_column: Option<usize>) {
        self.text.extend([0; WINDOW]);
        let mut ends = std::mem::take(&mut self.group_ends);
        ends.clear();
        if let Some(column) = group_column {
            let group = |row: usize| self.row(row).group(column);
            let is_end = |&end: &usize| end == self.len() || group(end) != group(end - 1);
            ends.extend((1..=self.len()).filter(is_end));
        }
        self.group_ends = ends;
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> Row<'_> {
        let cells = &self.cells[index];
        Row {
            text: &self.text,
            starts: &self.starts[cells.start as usize..cells.end as usize + 1],
            index,
        }
    }

    /// The items from the one that starts at `first` on.
    pub fn items_from(&self, first: usize) -> Items<'_> {
        let passed = self.group_ends.partition_point(|&end| end <= first);
        Items {
            rows: self,
            next: first,
            end: self.len(),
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

/// Some neighbouring items of a block.
pub struct Items<'a> {
    rows: &'a Rows,
    next: usize,
    end: usize,
    group_ends: std::slice::Iter<'a, usize>,
}

impl Items<'_> {
    /// Only those that start before this row.
    pub fn before(self, row: usize) -> Self {
        Self {
            end: self.end.min(row),
            ..self
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Item<'a>> {
        let (rows, first) = (self.rows, self.next);
        (first < self.end).then(|| {
            let end = self.group_ends.next().map_or(first + 1, |&end| end);
            self.next = end;
            Item { rows, first, end }
        })
    }
}

/// What a job scores at once: a row, or a group of rows. A stretch of text is a cell of a row.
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
    text: &'a [u8],
    /// Where each cell starts in the block's text, and where one more would.
    pub starts: &'a [u32],
    /// Its place in the block.
    pub index: usize,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn width(self) -> usize {
        self.starts.len() - 1
    }

    /// The cell in `column`; a short row reads as if padded with empty cells.
    #[inline(always)]
    pub fn cell(self, column: usize) -> &'a [u8] {
        match self.starts.get(column..column + 2) {
            Some(&[start, next]) => &self.text[start as usize..next as usize - 1],
            _ => &[],
        }
    }

    /// The same of rows that are [finished](Rows::finish).
    #[inline(always)]
    pub fn padded(self, column: usize) -> Padded<'a> {
        let (start, len) = match self.starts.get(column..column + 2) {
            Some(&[start, next]) => (start, next - start - 1),
            _ => (0, 0),
        };
        Padded::new(self.text, Span { start, len })
    }

    /// The cell in `column` without the spaces around it.
    pub fn trimmed(self, column: usize) -> &'a str {
        str::from_utf8(self.cell(column)).unwrap_or_default().trim()
    }

    /// What the rows of a group have in common in `column`.
    #[inline]
    pub fn group(self, column: usize) -> &'a [u8] {
        self.cell(column).trim_ascii()
    }

    /// Whether every cell from `column` on is empty or only spaces.
    #[inline]
    pub fn is_blank_from(self, column: usize) -> bool {
        (column..self.width()).all(|column| self.cell(column).trim_ascii().is_empty())
    }
}
