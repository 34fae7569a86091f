//! Formats results a column at a time, each row's into a slot of its own. A loop for one column
//! knows its type, and a slot's size leaves it nothing to check.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Style;
use super::chunk::level;
use super::line::{Line, most_bytes};
use crate::table::{CellValue, Column, Kind, Padded, Results, SEPARATOR, Span, WINDOW};

/// The length of results that do not fit their slot. A length that reaches it stays there.
const TOO_LONG: u8 = u8::MAX;

/// The results of one row, each cell with a separator after it. The length comes first, to share a
/// cache line with the text, and an odd number of lines spreads the slots over the cache.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct ResultSlot {
    len: u8,
    bytes: [u8; 7 * WINDOW - 1],
}

impl ResultSlot {
    /// `None` if the results were too long.
    #[inline(always)]
    pub fn text(&self) -> Option<Padded<'_>> {
        let (start, len) = (0, self.len.into());
        (self.len < TOO_LONG).then(|| Padded::new(&self.bytes, Span { start, len }))
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, cell: &ReadyCell<N>) {
        let start = usize::from(self.len);
        self.bytes[start..start + N].copy_from_slice(&cell.0);
        self.len = self.len.saturating_add(cell.0[N - 1]);
    }

    fn put_integer(&mut self, value: CellValue) {
        self.put_number(itoa::Buffer::new().format(value.number()).as_bytes());
    }

    #[inline(always)]
    fn put_number(&mut self, digits: &[u8]) {
        let start = usize::from(self.len);
        self.bytes[start..start + digits.len()].copy_from_slice(digits);
        self.bytes[start + digits.len()] = SEPARATOR;
        self.len = self.len.saturating_add(digits.len() as u8 + 1);
    }

    #[inline(always)]
    fn put_amount(&mut self, value: CellValue) {
        const ONE: u64 = 10u64.pow(Kind::AMOUNT_PLACES);
        let (size, is_negative) = (value.number().unsigned_abs(), value.number() < 0);
        self.bytes[usize::from(self.len)] = b'-';
        self.len = self.len.saturating_add(is_negative.into());
        match SMALL_NUMBERS.get((size / ONE) as usize) {
            Some(whole) => self.put(whole),
            None => self.put_integer(CellValue(size / ONE)),
        }
        if let fraction @ 1.. = size % ONE {
            let digits = [1000, 100, 10, 1].map(|unit| (fraction / unit % 10) as u8);
            let len = digits.len() - u32::from_le_bytes(digits).leading_zeros() as usize / 8;
            let room = &mut self.bytes[usize::from(self.len) - 1..];
            room[0] = b'.';
            room[1..5].copy_from_slice(&digits.map(|digit| b'0' + digit));
            room[1 + len] = SEPARATOR;
            self.len = self.len.saturating_add(1 + len as u8);
        }
    }

    /// `text` needs no quotes, and is no longer than a window.
    #[inline(always)]
    fn put_plain(&mut self, text: Padded) {
        const HALF: usize = WINDOW / 2;
        let (room, window) = (&mut self.bytes[self.len.into()..], text.window(0));
        room[..HALF].copy_from_slice(&window[..HALF]);
        if text.len() > HALF {
            room[HALF..WINDOW].copy_from_slice(&window[HALF..]);
        }
        room[text.len()] = SEPARATOR;
        self.len = self.len.saturating_add(text.len() as u8 + 1);
    }

    #[inline(always)]
    fn put_any<S: Simd>(&mut self, simd: S, text: Padded, delimiter: u8, is_escaped: bool) {
        let len = usize::from(self.len);
        if len + most_bytes(text.len(), 1) + WINDOW > self.bytes.len() {
            self.len = TOO_LONG;
            return;
        }
        let mut line = Line::new(simd, delimiter, &mut self.bytes, len);
        line.text(text, is_escaped);
        line.push(SEPARATOR);
        self.len = line.len.try_into().unwrap_or(TOO_LONG);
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
            scratch: Vec::new(),
        }
    }

    /// Whether a cell of results gets a leading `'`.
    pub fn escapes(&self, column: usize, text: Padded) -> bool {
        self.columns[column].escapes(text, self.style)
    }

    /// A slot for each of the rows that were formatted last, and perhaps more.
    #[inline(always)]
    pub fn rows(&self) -> &[ResultSlot] {
        &self.slots
    }

    /// Formats the first so many columns.
    pub fn fill(&mut self, results: &Results, columns: usize) {
        if self.slots.len() < results.len() {
            let (len, bytes) = (0, [0; _]);
            self.slots.resize(results.len(), ResultSlot { len, bytes });
        }
        let (slots, delimiter) = (&mut self.slots[..results.len()], self.style.delimiter);
        slots.iter_mut().for_each(|slot| slot.len = 0);
        let is_text_plain = is_plain(results.all_text(), delimiter);
        for (column, format) in self.columns[..columns].iter().enumerate() {
            let values = results.column(column);
            let mut put_other = |slot: &mut ResultSlot, value| {
                let text = format_cell(results, value, column, &mut self.scratch);
                let is_escaped = format.escapes(text, self.style);
                dispatch!(level(), simd => slot.put_any(simd, text, delimiter, is_escaped));
            };
            match format {
                CellFormat::Integers => {
                    put_ready(slots, values, &SMALL_NUMBERS, &mut ResultSlot::put_integer)
                }
                CellFormat::Truths => put_ready(slots, values, &TRUTHS, &mut put_other),
                CellFormat::Decimals => put_ready::<2>(slots, values, &[], &mut |slot, value| {
                    self.scratch.clear();
                    results.append(value, column, &mut self.scratch);
                    slot.put_number(&self.scratch);
                }),
                CellFormat::Amounts => put_amounts(slots, values),
                CellFormat::UsersText if is_text_plain => {
                    for (slot, value) in slots.iter_mut().zip(values) {
                        match results.text(value) {
                            text if text.len() <= WINDOW && !self.style.escapes(text.bytes()) => {
                                slot.put_plain(text)
                            }
                            _ => put_other(slot, value),
                        }
                    }
                }
                CellFormat::OneByOne | CellFormat::UsersText => {
                    put_ready::<2>(slots, values, &[], &mut put_other)
                }
                CellFormat::ShortWords(list) => put_ready(slots, values, list, &mut put_other),
                CellFormat::LongWords(list) => put_ready(slots, values, list, &mut put_other),
                CellFormat::Text if is_text_plain => {
                    put_plain_texts(slots, values, results, &mut put_other)
                }
                CellFormat::Text => {
                    dispatch!(level(), simd => for (slot, value) in slots.iter_mut().zip(values) {
                        slot.put_any(simd, results.text(value), delimiter, false);
                    })
                }
            }
        }
    }
}

fn is_plain(text: &[u8], delimiter: u8) -> bool {
    let special = memchr::memchr3(b'"', b'\n', b'\r', text);
    special.or(memchr::memchr(delimiter, text)).is_none()
}

#[inline(never)]
fn put_ready<const N: usize>(
    slots: &mut [ResultSlot],
    values: impl Iterator<Item = CellValue>,
    list: &[ReadyCell<N>],
    put_other: &mut dyn FnMut(&mut ResultSlot, CellValue),
) {
    for (slot, value) in slots.iter_mut().zip(values) {
        match list.get(value.0 as usize) {
            Some(cell) => slot.put(cell),
            None if value == CellValue::EMPTY => slot.put(&ReadyCell::<2>::EMPTY),
            None => put_other(slot, value),
        }
    }
}

#[inline(never)]
fn put_amounts(slots: &mut [ResultSlot], values: impl Iterator<Item = CellValue>) {
    for (slot, value) in slots.iter_mut().zip(values) {
        match value {
            CellValue::EMPTY => slot.put(&ReadyCell::<2>::EMPTY),
            _ => slot.put_amount(value),
        }
    }
}

#[inline(never)]
fn put_plain_texts(
    slots: &mut [ResultSlot],
    values: impl Iterator<Item = CellValue>,
    results: &Results,
    put_other: &mut dyn FnMut(&mut ResultSlot, CellValue),
) {
    let all = results.all_text();
    for (slot, value) in slots.iter_mut().zip(values) {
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
