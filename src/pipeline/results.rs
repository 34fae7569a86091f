//! Where a job writes the result cells of a row.

use std::fmt::Display;
use std::io::Write;

use super::output::cell::quote_from;

/// The output of a block. Jobs append each result cell behind a comma; the rare run with another
/// delimiter has them rewritten afterwards, so that the usual one pays nothing for the choice.
#[derive(Default)]
pub struct Results {
    pub(super) bytes: Vec<u8>,
    pub(super) sort_key: u16,
}

impl Results {
    /// Starts a cell whose text holds no comma, quote or line end.
    #[inline]
    pub fn cell(&mut self) -> &mut Vec<u8> {
        self.bytes.push(b',');
        &mut self.bytes
    }

    /// Writes a cell that holds a whole number.
    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer + TryInto<u16>) {
        if let Ok(small @ ..10_000) = number.try_into() {
            return self.small_number(small);
        }
        let mut digits = itoa::Buffer::new();
        self.cell()
            .extend_from_slice(digits.format(number).as_bytes());
    }

    /// Writes a cell of any text, quoted if need be.
    pub fn text(&mut self, text: impl Display) {
        let start = self.cell().len();
        write!(self.bytes, "{text}").expect("a Vec takes any write");
        quote_from(&mut self.bytes, start, b',');
    }

    /// Places the row in sorted output: lower keys come first.
    #[inline]
    pub fn sort_by(&mut self, key: u16) {
        self.sort_key = key;
    }
}

/// Somewhere to write result cells whose text is prepared.
pub trait Cells {
    /// Appends the first `len` of `bytes`, which bring their own commas.
    fn prefix<const N: usize>(&mut self, bytes: &[u8; N], len: usize);

    #[inline(always)]
    fn padded<const N: usize>(&mut self, text: &Padded<N>) {
        self.prefix(&text.0, usize::from(text.0[N - 1]));
    }

    /// Writes a cell that holds a number below 10,000, with one table lookup.
    #[inline(always)]
    fn small_number(&mut self, number: u16) {
        self.padded(&SMALL_NUMBERS[usize::from(number)]);
    }
}

impl Cells for Results {
    #[inline(always)]
    fn prefix<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        let end = self.bytes.len() + len;
        self.bytes.extend_from_slice(bytes);
        self.bytes.truncate(end);
    }
}

/// Text of fewer than `N` bytes, with its length in the last. A copy of fixed size is a move or
/// two, where one of varying size is a call and a mispredicted branch.
#[derive(Clone, Copy)]
pub struct Padded<const N: usize>([u8; N]);

impl<const N: usize> Padded<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// This text followed by `more`.
    pub const fn and(mut self, more: &[u8]) -> Self {
        let len = self.0[N - 1] as usize;
        assert!(len + more.len() < N);
        let mut at = 0;
        while at < more.len() {
            self.0[len + at] = more[at];
            at += 1;
        }
        self.0[N - 1] += more.len() as u8;
        self
    }
}

static SMALL_NUMBERS: [Padded<8>; 10_000] = {
    let mut cells = [Padded::EMPTY.and(b","); 10_000];
    let mut number = 0;
    while number < cells.len() {
        let tens = cells[if number < 10 { number } else { number / 10 }];
        cells[number] = tens.and(&[b'0' + (number % 10) as u8]);
        number += 1;
    }
    cells
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_read_like_any_other() {
        let (mut small, mut any) = (Results::default(), Results::default());
        for number in 0..10_000 {
            small.small_number(number);
            any.text(number);
        }
        assert_eq!(small.bytes, any.bytes);
    }
}
