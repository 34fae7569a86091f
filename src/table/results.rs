//! The output of a job: typed rows, which any format can write.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{Column, Item, Items, Kind, Padded, Reject, Row, Span, Steps, WINDOW};

/// One cell. Its column's [`Kind`] says what the bits mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellValue(pub u64);

impl CellValue {
    pub const EMPTY: Self = Self(i64::MIN as u64);
    pub const TRUE: Self = Self(1);

    /// A whole number, the units of a decimal, the number of a word, or 1 for true.
    #[inline(always)]
    pub fn number(self) -> i64 {
        self.0 as i64
    }

    /// The value as a place in a list. An empty cell, a text and a negative number are past any list.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }

    /// Where a text lies in the results' text. An empty cell has a span of length 0.
    #[inline(always)]
    pub fn span(self) -> Span {
        Span {
            start: self.0 as u32,
            len: (self.0 >> 32) as u32 & i32::MAX as u32,
        }
    }
}

/// Result rows. Each stands beside an input row, whose cells are copied in front of it.
#[derive(Default)]
pub struct Results {
    kinds: Vec<Kind>,
    /// For each row the index of its input row, then its cells. Every value past `used` is empty.
    values: Vec<CellValue>,
    used: usize,
    text: Vec<u8>,
    /// The rows of each item that was rejected, in order.
    pub rejects: Vec<(Range<usize>, Reject)>,
    /// The result rows that the job left out of their items. They count as skipped even if the item
    /// is rejected.
    pub skipped: Vec<usize>,
    /// The input rows of items that disagree with a result of their own, and how.
    pub mismatches: Vec<(usize, String)>,
    /// The input rows of items that are legal but suspicious, and why.
    pub warnings: Vec<(usize, String)>,
    /// How many of the rows only say more about an item, and are not counted.
    pub uncounted: usize,
    /// What the items add to a report's charts; `None` unless one is wanted.
    pub steps: Option<Steps>,
}

/// The length of the results before an item, for [`Results::reject`].
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(usize);

impl Results {
    pub fn new(columns: &[Column]) -> Self {
        Self {
            kinds: columns.iter().map(|column| column.kind).collect(),
            ..Self::default()
        }
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.width() + 1
    }

    /// The number of columns.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.kinds.len()
    }

    pub fn len(&self) -> usize {
        self.used / self.stride()
    }

    /// Adds a row beside `origin`. The cells that are not filled stay empty.
    #[inline]
    pub fn row(&mut self, origin: Row) -> Cells<'_> {
        let (start, stride) = (self.used, self.stride());
        self.make_room(1);
        self.used += stride;
        self.values[start] = CellValue(origin.index as u64);
        Cells {
            values: self.values[start + 1..start + stride].iter_mut(),
            kinds: &self.kinds,
            text: &mut self.text,
        }
    }

    pub fn is_for_report(&self) -> bool {
        self.steps.is_some()
    }

    /// Adds an empty row beside `origin`, which counts as skipped.
    pub fn skip(&mut self, origin: Row) {
        self.skipped.push(self.len());
        self.row(origin);
    }

    /// Takes `items`, which must be single rows, and adds a result row beside each until `fill`
    /// declines one. `fill` gets the next of the `inputs` for each item, and may decline only
    /// before it has filled a cell.
    #[inline(always)]
    pub fn rows_while<T>(
        &mut self,
        items: &mut Items,
        inputs: impl Iterator<Item = T>,
        mut fill: impl FnMut(T, Cells) -> Option<()>,
    ) {
        let (origins, stride) = (items.indices(), self.stride());
        self.make_room(origins.len());
        let rows = self.values[self.used..][..origins.len() * stride].chunks_exact_mut(stride);
        let (kinds, text, mut origin) = (&self.kinds[..], &mut self.text, origins.start);
        for (row, input) in rows.zip(inputs) {
            let (first, values) = row.split_first_mut().expect("a row has an origin");
            let values = values.iter_mut();
            let cells = Cells {
                values,
                kinds,
                text,
            };
            if fill(input, cells).is_none() {
                break;
            }
            *first = CellValue(origin as u64);
            origin += 1;
        }
        self.used += (origin - origins.start) * stride;
        items.skip_to(origin);
    }

    #[inline]
    fn make_room(&mut self, rows: usize) {
        let len = self.used + rows * self.stride();
        if self.values.len() < len {
            self.values.resize(2 * len, CellValue::EMPTY);
        }
    }

    /// The cells of an existing row, from `column` on.
    #[inline(always)]
    pub fn cells_from(&mut self, row: usize, column: usize) -> Cells<'_> {
        let stride = self.stride();
        Cells {
            values: self.values[row * stride + 1 + column..(row + 1) * stride].iter_mut(),
            kinds: &self.kinds,
            text: &mut self.text,
        }
    }

    /// Sets a column of [`Kind::Boolean`] from top to bottom.
    pub fn set_booleans(&mut self, column: usize, truths: impl Iterator<Item = Option<bool>>) {
        assert!(matches!(self.kinds[column], Kind::Boolean));
        let stride = self.stride();
        let rows = self.values[..self.used].chunks_exact_mut(stride);
        for (row, truth) in rows.zip(truths) {
            row[1 + column] = truth.map_or(CellValue::EMPTY, |truth| CellValue(truth.into()));
        }
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark(self.used)
    }

    /// Rejects the rows that `item` has added since `mark`. If it added none, each of its input
    /// rows gets an empty row.
    #[cold]
    pub fn reject(&mut self, item: Item, mark: Mark, reject: Reject) {
        if mark == self.mark() {
            for row in item.rows() {
                self.row(row);
            }
        }
        self.rejects
            .push((mark.0 / self.stride()..self.len(), reject));
    }

    pub fn truncate(&mut self, rows: usize) {
        let kept = rows * self.stride();
        let dropped = &mut self.values[kept..self.used];
        dispatch!(Level::new(), _ => dropped.fill(CellValue::EMPTY));
        self.used = kept;
    }

    pub fn clear(&mut self) {
        self.truncate(0);
        self.text.clear();
        self.rejects.clear();
        self.skipped.clear();
        self.mismatches.clear();
        self.warnings.clear();
        self.uncounted = 0;
    }

    /// Lets the text so far be read in windows.
    pub fn pad(&mut self) {
        self.text.extend([0; WINDOW]);
    }

    /// For each row from `first` on, the index of its input row and its cells.
    #[inline(always)]
    pub fn rows_from(&self, first: usize) -> impl Iterator<Item = (usize, &[CellValue])> {
        let rows = self.values[first * self.stride()..self.used].chunks_exact(self.stride());
        rows.map(|row| (row[0].0 as usize, &row[1..]))
    }

    pub fn origin(&self, row: usize) -> usize {
        self.values[row * self.stride()].0 as usize
    }

    /// The cells of one column, from top to bottom.
    #[inline(always)]
    pub fn column(&self, column: usize) -> impl Iterator<Item = CellValue> {
        self.column_from(0, column)
    }

    /// The cells of one column, from the row `first` down.
    #[inline(always)]
    pub fn column_from(&self, first: usize, column: usize) -> impl Iterator<Item = CellValue> {
        let rows = self.values[first * self.stride()..self.used].chunks_exact(self.stride());
        assert!(column < self.kinds.len());
        rows.map(move |row| row[1 + column])
    }

    /// Whether [padded](Self::pad) results hold any text. Most batches hold none, since no row has
    /// an error.
    pub fn has_text(&self) -> bool {
        self.text != [0; WINDOW]
    }

    pub fn is_column_empty(&self, column: usize) -> bool {
        // With a count to go by, the loop is unrolled.
        let values = self.column(column).zip(0..self.len());
        let add = |bits: u64, (value, _): (CellValue, _)| bits | value.0 ^ CellValue::EMPTY.0;
        !self.has_text() && self.kinds[column] == Kind::Text || values.fold(0, add) == 0
    }

    #[inline(always)]
    pub fn value(&self, row: usize, column: usize) -> CellValue {
        self.values[row * self.stride() + 1 + column]
    }

    /// The text of a cell in a column of [`Kind::Text`].
    #[inline(always)]
    pub fn text(&self, value: CellValue) -> Padded<'_> {
        Padded::new(&self.text, value.span())
    }

    /// All the text cells together.
    pub fn all_text(&self) -> &[u8] {
        &self.text
    }

    /// Appends a cell of `column` as people read it.
    pub fn append(&self, value: CellValue, column: usize, out: &mut Vec<u8>) {
        let number = value.number();
        match self.kinds[column] {
            _ if value == CellValue::EMPTY => {}
            Kind::Text => out.extend_from_slice(self.text(value).bytes()),
            Kind::Word(words) => words.get(number as usize).append_to(out),
            Kind::Integer => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Kind::Decimal { places } => append_decimal(number, places, out),
            Kind::Amount => append_amount(number, out),
            Kind::Boolean if value == CellValue::TRUE => out.extend_from_slice(b"true"),
            Kind::Boolean => out.extend_from_slice(b"false"),
        }
    }
}

#[inline(always)]
fn append_decimal(units: i64, places: u32, out: &mut Vec<u8>) {
    let (size, one) = (units.unsigned_abs(), 10u64.pow(places));
    let mut digits = itoa::Buffer::new();
    out.extend((units < 0).then_some(b'-'));
    out.extend_from_slice(digits.format(size / one).as_bytes());
    // A leading 1 keeps the zeros after the point, and then becomes the point.
    let point = out.len();
    out.extend_from_slice(digits.format(one + size % one).as_bytes());
    out[point] = b'.';
}

#[inline]
fn append_amount(units: i64, out: &mut Vec<u8>) {
    const ONE: i64 = 10i64.pow(Kind::AMOUNT_PLACES);
    if units % ONE == 0 {
        return out.extend_from_slice(itoa::Buffer::new().format(units / ONE).as_bytes());
    }
    append_decimal(units, Kind::AMOUNT_PLACES, out);
    while out.pop_if(|last| *last == b'0').is_some() {}
}

/// Fills a row from left to right.
pub struct Cells<'a> {
    values: std::slice::IterMut<'a, CellValue>,
    kinds: &'a [Kind],
    text: &'a mut Vec<u8>,
}

impl Cells<'_> {
    #[inline(always)]
    fn put(&mut self, bits: u64, fits: fn(Kind) -> bool) -> &mut Self {
        debug_assert!(fits(self.kinds[self.kinds.len() - self.values.len()]));
        *self.values.next().expect("a column for each cell") = CellValue(bits);
        self
    }

    #[inline(always)]
    pub fn empty(&mut self) -> &mut Self {
        self.put(CellValue::EMPTY.0, |_| true)
    }

    #[inline(always)]
    pub fn integer(&mut self, number: impl Into<i64>) -> &mut Self {
        self.put(number.into() as u64, |kind| matches!(kind, Kind::Integer))
    }

    /// `units` counts the column's last decimal place.
    #[inline(always)]
    pub fn decimal(&mut self, units: i64) -> &mut Self {
        let fits = |kind| matches!(kind, Kind::Decimal { .. } | Kind::Amount);
        self.put(units as u64, fits)
    }

    #[inline(always)]
    pub fn boolean(&mut self, truth: bool) -> &mut Self {
        self.put(truth.into(), |kind| matches!(kind, Kind::Boolean))
    }

    /// The word with this number in the column's list.
    #[inline(always)]
    pub fn word(&mut self, number: impl Into<usize>) -> &mut Self {
        self.put(number.into() as u64, |kind| matches!(kind, Kind::Word(_)))
    }

    /// The UTF-8 that `append` adds to a buffer.
    #[inline(always)]
    pub fn text(&mut self, append: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        let start = self.text.len() as u64;
        append(self.text);
        match self.text.len() as u64 - start {
            0 => self.empty(),
            len => self.put(len << 32 | start, |kind| matches!(kind, Kind::Text)),
        }
    }

    pub fn display(&mut self, text: impl Display) -> &mut Self {
        self.text(|out| write!(out, "{text}").expect("a Vec takes any write"))
    }

    /// Fills a cell from `value`, or else leaves it empty.
    #[inline(always)]
    pub fn maybe<T>(
        &mut self,
        value: Option<T>,
        fill: impl FnOnce(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        match value {
            Some(value) => fill(self, value),
            None => self.empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_keep_their_places_and_their_sign() {
        for (units, places, wanted) in [
            (462_145, 6, "0.462145"),
            (1_000_000, 6, "1.000000"),
            (7, 4, "0.0007"),
            (-5, 2, "-0.05"),
            (-1250, 2, "-12.50"),
        ] {
            let mut text = Vec::new();
            append_decimal(units, places, &mut text);
            assert_eq!(text, wanted.as_bytes());
        }
    }
}
