//! Formats results as CSV a column at a time, into a slot for each row. A loop over one column need
//! not test each cell's type.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Style;
use super::chunk::{Chunk, find, level};
use super::line::{Line, most_bytes};
use super::slot::{ReadyCell, ResultSlot, SMALL_NUMBERS, SlotWriter, TRUTHS};
use crate::table::{CellValue, Column, HALF_WINDOW, Kind, Padded, Results, Span, WINDOW};

/// The formatted results of some rows.
pub struct ResultCells {
    style: Style,
    columns: Vec<CellFormat>,
    slots: Vec<ResultSlot>,
    /// The length of the text in each slot.
    lens: Vec<u32>,
    /// Whether no text of the batch needs quotes.
    is_text_plain: bool,
    scratch: Vec<u8>,
}

/// The quickest way to format most cells of a column.
enum CellFormat {
    Integers,
    Decimals,
    Amounts,
    Truths,
    /// Cells that may hold the delimiter, and so must each be searched for it.
    OneByOne,
    /// Words that fit 32 bytes, with their separator and their length.
    ShortWords(Vec<ReadyCell<32>>),
    LongWords(Vec<ReadyCell<WINDOW>>),
    Text,
    /// Text from the input, which may need an escape against formulas.
    UsersText,
}

impl CellFormat {
    fn new(column: &Column, delimiter: u8) -> Self {
        let is_in_decimals = matches!(delimiter, b'0'..=b'9' | b'-' | b'.');
        match column.kind {
            Kind::Text if column.starts_with_users_text => Self::UsersText,
            Kind::Text => Self::Text,
            Kind::Word(words) => {
                let cells = Vec::from_iter(words.iter().map(|word| quoted(word, delimiter)));
                if cells.iter().all(|cell| cell.len() <= 30) {
                    Self::ShortWords(cells.iter().map(|cell| ReadyCell::new(cell)).collect())
                } else {
                    Self::LongWords(cells.iter().map(|cell| ReadyCell::new(cell)).collect())
                }
            }
            // The formats below write no quotes, which a cell needs if it holds the delimiter.
            Kind::Integer if !matches!(delimiter, b'0'..=b'9' | b'-') => Self::Integers,
            Kind::Decimal { .. } if !is_in_decimals => Self::Decimals,
            Kind::Amount if !is_in_decimals => Self::Amounts,
            Kind::Boolean if !delimiter.is_ascii_lowercase() => Self::Truths,
            _ => Self::OneByOne,
        }
    }

    fn escapes(&self, text: Padded, style: Style) -> bool {
        matches!(self, Self::UsersText) && style.escapes(text.bytes())
    }
}

impl ResultCells {
    pub fn new(style: Style, columns: &[Column]) -> Self {
        let format = |column: &Column| CellFormat::new(column, style.delimiter);
        Self {
            style,
            columns: columns.iter().map(format).collect(),
            slots: Vec::new(),
            lens: Vec::new(),
            is_text_plain: false,
            scratch: Vec::new(),
        }
    }

    /// Whether a cell of results gets a leading `'`.
    pub fn escapes(&self, column: usize, text: Padded) -> bool {
        self.columns[column].escapes(text, self.style)
    }

    /// The slots and lengths of some of the rows that were formatted last.
    #[inline(always)]
    pub fn slots(&self, rows: Range<usize>) -> impl Iterator<Item = (&ResultSlot, &u32)> {
        self.slots[rows.clone()].iter().zip(&self.lens[rows])
    }

    /// Looks over a batch of results, before any of its rows are formatted.
    pub fn prepare(&mut self, results: &Results) {
        self.is_text_plain = is_plain(results.all_text(), self.style.delimiter);
    }

    /// Formats the first `columns` columns of some rows, and gives the greatest length of a slot.
    pub fn fill(&mut self, results: &Results, rows: Range<usize>, columns: usize) -> usize {
        if self.slots.len() < rows.len() {
            self.slots.resize(rows.len(), ResultSlot([0; _]));
        }
        self.lens.clear();
        self.lens.resize(rows.len(), 0);
        let (delimiter, is_text_plain) = (self.style.delimiter, self.is_text_plain);
        for (column, format) in self.columns[..columns].iter().enumerate() {
            let slots = self.slots.iter_mut().zip(&mut self.lens);
            let slots = slots.map(|(ResultSlot(bytes), len)| SlotWriter { bytes, len });
            let cells = slots.zip(results.column_from(rows.start, column));
            let mut put_other = |mut slot: SlotWriter, value| {
                let text = format_cell(results, value, column, &mut self.scratch);
                let is_escaped = format.escapes(text, self.style);
                dispatch!(level(), simd => slot.put_any(simd, text, delimiter, is_escaped));
            };
            match format {
                CellFormat::Integers => put_ready(cells, &SMALL_NUMBERS, &mut |mut slot, value| {
                    slot.put_integer(value)
                }),
                CellFormat::Truths => put_ready(cells, &TRUTHS, &mut put_other),
                CellFormat::Decimals => put_ready::<2>(cells, &[], &mut |mut slot, value| {
                    self.scratch.clear();
                    results.append(value, column, &mut self.scratch);
                    slot.put_number(&self.scratch);
                }),
                CellFormat::Amounts => put_amounts(cells),
                CellFormat::UsersText if is_text_plain => {
                    for (mut slot, value) in cells {
                        match results.text(value) {
                            text if text.len() <= WINDOW && !self.style.escapes(text.bytes()) => {
                                slot.put_plain::<WINDOW>(text)
                            }
                            _ => put_other(slot, value),
                        }
                    }
                }
                CellFormat::OneByOne | CellFormat::UsersText => {
                    put_ready::<2>(cells, &[], &mut put_other)
                }
                CellFormat::ShortWords(list) => put_ready(cells, list, &mut put_other),
                CellFormat::LongWords(list) => put_ready(cells, list, &mut put_other),
                CellFormat::Text if is_text_plain => {
                    put_plain_texts(cells, results, &mut put_other)
                }
                CellFormat::Text => {
                    dispatch!(level(), simd => for (mut slot, value) in cells {
                        slot.put_any(simd, results.text(value), delimiter, false);
                    })
                }
            }
        }
        self.lens.iter().fold(0, |most, &len| most.max(len as i32)) as usize
    }
}

/// Whether no cell of some padded text needs quotes.
fn is_plain(text: &[u8], delimiter: u8) -> bool {
    dispatch!(level(), simd => {
        let mut found = 0;
        for bytes in text.as_chunks().0 {
            found |= find(Chunk::load_array_ref(simd, bytes), [delimiter, b'"', b'\n', b'\r']);
        }
        found == 0
    })
}

/// Takes each cell from `list` by its value. `put_other` formats the values that are past the list.
#[inline(never)]
fn put_ready<'a, const N: usize>(
    cells: impl Iterator<Item = (SlotWriter<'a>, CellValue)>,
    list: &[ReadyCell<N>],
    put_other: &mut dyn FnMut(SlotWriter, CellValue),
) {
    for (mut slot, value) in cells {
        match list.get(value.index()) {
            Some(cell) => slot.put(cell),
            None if value == CellValue::EMPTY => slot.put(&ReadyCell::<2>::EMPTY),
            None => put_other(slot, value),
        }
    }
}

#[inline(never)]
fn put_amounts<'a>(cells: impl Iterator<Item = (SlotWriter<'a>, CellValue)>) {
    for (mut slot, value) in cells {
        match value {
            CellValue::EMPTY => slot.put(&ReadyCell::<2>::EMPTY),
            _ => slot.put_amount(value),
        }
    }
}

#[inline(never)]
fn put_plain_texts<'a>(
    cells: impl Iterator<Item = (SlotWriter<'a>, CellValue)>,
    results: &Results,
    put_other: &mut dyn FnMut(SlotWriter, CellValue),
) {
    let all = results.all_text();
    for (mut slot, value) in cells {
        match Padded::new(all, value.span()) {
            text if text.len() <= HALF_WINDOW => slot.put_plain::<HALF_WINDOW>(text),
            text if text.len() <= WINDOW => slot.put_plain::<WINDOW>(text),
            _ => put_other(slot, value),
        }
    }
}

/// A word as it is written in a cell.
fn quoted(word: Padded, delimiter: u8) -> Vec<u8> {
    let mut bytes = vec![0; most_bytes(word.len(), 1) + WINDOW];
    let len = dispatch!(level(), simd => {
        let mut line = Line::new(simd, delimiter, &mut bytes, 0);
        line.text(word, false);
        line.len
    });
    bytes.truncate(len);
    bytes
}

/// Formats any cell into `text`.
#[inline(never)]
pub fn format_cell<'a>(
    results: &Results,
    value: CellValue,
    column: usize,
    text: &'a mut Vec<u8>,
) -> Padded<'a> {
    text.clear();
    results.append(value, column, text);
    let len = text.len() as u32;
    text.extend([0; WINDOW]);
    Padded::new(text, Span { start: 0, len })
}
