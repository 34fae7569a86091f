//! Formats results a column at a time, each row's into a slot of its own. A loop for one column
//! knows its type, and a slot's size leaves it nothing to check.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Style;
use super::chunk::level;
use super::line::{Line, most_bytes};
use crate::table::{
    CellValue, Column, HALF_WINDOW, Kind, Padded, Results, SEPARATOR, Span, WINDOW,
};

/// Results of this length or more do not fit their slot.
const TOO_LONG: u8 = u8::MAX;

/// The room for the results of one row, each cell with a separator after it. An odd number of cache
/// lines spreads the slots over the cache.
#[derive(Clone)]
#[repr(align(64))]
pub struct ResultSlot(pub [u8; 7 * WINDOW]);

impl ResultSlot {
    /// `None` if results of this length did not fit.
    #[inline(always)]
    pub fn text(&self, len: u32) -> Option<Padded<'_>> {
        (len < TOO_LONG.into()).then(|| Padded::new(&self.0, Span { start: 0, len }))
    }
}

/// Adds cells to one slot.
struct SlotWriter<'a> {
    bytes: &'a mut [u8; 7 * WINDOW],
    len: &'a mut u32,
}

impl SlotWriter<'_> {
    /// Where the next cell goes. It needs no bounds check, and is meaningless once the results are
    /// too long.
    #[inline(always)]
    fn end(&self) -> usize {
        usize::from(*self.len as u8)
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, cell: &ReadyCell<N>) {
        let start = self.end();
        self.bytes[start..start + N].copy_from_slice(&cell.0);
        *self.len += u32::from(cell.0[N - 1]);
    }

    fn put_integer(&mut self, value: CellValue) {
        self.put_number(itoa::Buffer::new().format(value.number()).as_bytes());
    }

    #[inline(always)]
    fn put_number(&mut self, digits: &[u8]) {
        let start = self.end();
        self.bytes[start..start + digits.len()].copy_from_slice(digits);
        self.bytes[start + digits.len()] = SEPARATOR;
        *self.len += digits.len() as u32 + 1;
    }

    #[inline(always)]
    fn put_amount(&mut self, value: CellValue) {
        const ONE: u64 = 10u64.pow(Kind::AMOUNT_PLACES);
        let (size, is_negative) = (value.number().unsigned_abs(), value.number() < 0);
        self.bytes[self.end()] = b'-';
        *self.len += u32::from(is_negative);
        match SMALL_NUMBERS.get((size / ONE) as usize) {
            Some(whole) => self.put(whole),
            None => self.put_integer(CellValue(size / ONE)),
        }
        if let fraction @ 1.. = size % ONE {
            let digits = [1000, 100, 10, 1].map(|unit| (fraction / unit % 10) as u8);
            let len = digits.len() - u32::from_le_bytes(digits).leading_zeros() as usize / 8;
            // The point takes the place of the separator.
            *self.len -= 1;
            let point = self.end();
            let room = &mut self.bytes[point..];
            room[0] = b'.';
            room[1..5].copy_from_slice(&digits.map(|digit| b'0' + digit));
            room[1 + len] = SEPARATOR;
            *self.len += 2 + len as u32;
        }
    }

    /// `text` needs no quotes, and is no longer than a window.
    #[inline(always)]
    fn put_plain(&mut self, text: Padded) {
        let start = self.end();
        let (room, window) = (&mut self.bytes[start..], text.window(0));
        room[..HALF_WINDOW].copy_from_slice(&window[..HALF_WINDOW]);
        if text.len() > HALF_WINDOW {
            room[HALF_WINDOW..WINDOW].copy_from_slice(&window[HALF_WINDOW..]);
        }
        room[text.len()] = SEPARATOR;
        *self.len += text.len() as u32 + 1;
    }

    #[inline(always)]
    fn put_any<S: Simd>(&mut self, simd: S, text: Padded, delimiter: u8, is_escaped: bool) {
        let len = *self.len as usize;
        if len + most_bytes(text.len(), 1) + WINDOW > self.bytes.len() {
            *self.len = TOO_LONG.into();
            return;
        }
        let mut line = Line::new(simd, delimiter, self.bytes, len);
        line.text(text, is_escaped);
        line.push(SEPARATOR);
        *self.len = line.len as u32;
    }
}

/// A cell as it is written, with its separator, and with the length of both in the last byte.
#[derive(Clone, Copy)]
struct ReadyCell<const N: usize>([u8; N]);

impl<const N: usize> ReadyCell<N> {
    const EMPTY: Self = Self::new(b"");

    const fn new(text: &[u8]) -> Self {
        if text.len() + 2 > N {
            return Self([TOO_LONG; N]);
        }
        let mut bytes = [SEPARATOR; N];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        bytes[N - 1] = text.len() as u8 + 1;
        Self(bytes)
    }
}

static TRUTHS: [ReadyCell<8>; 2] = [ReadyCell::new(b"false"), ReadyCell::new(b"true")];

static SMALL_NUMBERS: [ReadyCell<8>; 10_000] = {
    let (mut all, mut number) = ([ReadyCell::EMPTY; 10_000], 0);
    while number < all.len() {
        let ReadyCell(mut bytes) = if number < 10 {
            ReadyCell::EMPTY
        } else {
            all[number / 10]
        };
        bytes[bytes[7] as usize - 1] = b'0' + (number % 10) as u8;
        bytes[7] += 1;
        all[number] = ReadyCell(bytes);
        number += 1;
    }
    all
};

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
    /// Each cell the general way.
    OneByOne,
    ShortWords(Vec<ReadyCell<32>>),
    LongWords(Vec<ReadyCell<WINDOW>>),
    Text,
    /// Text that may need an escape.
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

    /// Formats the first so many columns of some rows, and gives a length that no slot exceeds.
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
                                slot.put_plain(text)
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
        self.lens.iter().fold(0, |bits, len| bits | len) as usize
    }
}

fn is_plain(text: &[u8], delimiter: u8) -> bool {
    let special = memchr::memchr3(b'"', b'\n', b'\r', text);
    special.or(memchr::memchr(delimiter, text)).is_none()
}

#[inline(never)]
fn put_ready<'a, const N: usize>(
    cells: impl Iterator<Item = (SlotWriter<'a>, CellValue)>,
    list: &[ReadyCell<N>],
    put_other: &mut dyn FnMut(SlotWriter, CellValue),
) {
    for (mut slot, value) in cells {
        match list.get(value.0 as usize) {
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
            text if text.len() <= WINDOW => slot.put_plain(text),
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
