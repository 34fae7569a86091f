//! The slot that holds one row's results as CSV, and the ways to add a cell to it. A slot has room
//! to spare, so most cells are copied in pieces of one size and with no bounds check.

use fearless_simd::prelude::*;

use super::line::{Line, most_bytes};
use crate::table::{CellValue, Kind, Padded, SEPARATOR, Span, WINDOW};

/// Results of this length or more do not fit their slot.
const TOO_LONG: u8 = u8::MAX;

/// The room for the results of one row, each cell with a separator after it. An odd number of cache
/// lines spreads the slots over the cache.
#[derive(Clone)]
#[repr(align(64))]
pub struct ResultSlot(pub [u8; 7 * WINDOW]);

impl ResultSlot {
    /// The first `len` bytes; `None` if results of that length did not fit.
    #[inline(always)]
    pub fn text(&self, len: u32) -> Option<Padded<'_>> {
        (len < TOO_LONG.into()).then(|| Padded::new(&self.0, Span { start: 0, len }))
    }
}

/// Adds cells to one slot.
pub struct SlotWriter<'a> {
    pub bytes: &'a mut [u8; 7 * WINDOW],
    pub len: &'a mut u32,
}

impl SlotWriter<'_> {
    /// Where the next cell goes. Wrapping at 256 spares the bounds checks, and only garbles results
    /// that are too long anyway.
    #[inline(always)]
    fn end(&self) -> usize {
        usize::from(*self.len as u8)
    }

    #[inline(always)]
    pub fn put<const N: usize>(&mut self, cell: &ReadyCell<N>) {
        let start = self.end();
        self.bytes[start..start + N].copy_from_slice(&cell.0);
        *self.len += u32::from(cell.0[N - 1]);
    }

    pub fn put_integer(&mut self, value: CellValue) {
        self.put_number(itoa::Buffer::new().format(value.number()).as_bytes());
    }

    #[inline(always)]
    pub fn put_number(&mut self, digits: &[u8]) {
        let start = self.end();
        self.bytes[start..start + digits.len()].copy_from_slice(digits);
        self.bytes[start + digits.len()] = SEPARATOR;
        *self.len += digits.len() as u32 + 1;
    }

    #[inline(always)]
    pub fn put_amount(&mut self, value: CellValue) {
        const ONE: u64 = 10u64.pow(Kind::AMOUNT_PLACES);
        let (size, is_negative) = (value.number().unsigned_abs(), value.number() < 0);
        self.bytes[self.end()] = b'-';
        *self.len += u32::from(is_negative);
        match SMALL_NUMBERS.get(CellValue(size / ONE).index()) {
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

    /// Adds a `text` that needs no quotes, and has at most `N` bytes.
    #[inline(always)]
    pub fn put_plain<const N: usize>(&mut self, text: Padded) {
        let (start, len) = (self.end(), *self.len + text.len() as u32 + 1);
        self.bytes[start..start + N].copy_from_slice(&text.window(0)[..N]);
        self.bytes[start + text.len() % (2 * N)] = SEPARATOR;
        *self.len = len;
    }

    /// Adds any text, with quotes where it needs them.
    #[inline(always)]
    pub fn put_any<S: Simd>(&mut self, simd: S, text: Padded, delimiter: u8, is_escaped: bool) {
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
pub struct ReadyCell<const N: usize>([u8; N]);

impl<const N: usize> ReadyCell<N> {
    pub const EMPTY: Self = Self::new(b"");

    /// A text that does not fit gets the length `TOO_LONG`, which takes its row off the fast path.
    pub const fn new(text: &[u8]) -> Self {
        if text.len() + 2 > N {
            return Self([TOO_LONG; N]);
        }
        let mut bytes = [SEPARATOR; N];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        bytes[N - 1] = text.len() as u8 + 1;
        Self(bytes)
    }
}

pub static TRUTHS: [ReadyCell<8>; 2] = [ReadyCell::new(b"false"), ReadyCell::new(b"true")];

pub static SMALL_NUMBERS: [ReadyCell<8>; 10_000] = {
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
