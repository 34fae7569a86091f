//! Spells results a column at a time, each row's into a slot of its own. A loop for one column
//! knows its type, and a slot's size leaves it nothing to check.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Style;
use super::chunk::level;
use super::line::{Line, most_bytes};
use crate::table::{Column, Kind, Padded, Results, SEPARATOR, Span, Value, WINDOW};

/// The length of a tail that does not fit its slot. A tail that reaches it stays there.
const TOO_LONG: u8 = u8::MAX;

/// The results of one row, each cell with a separator after it. The length comes first, to share a
/// cache line with the text, and an odd number of lines spreads the slots over the cache.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Tail {
    len: u8,
    bytes: [u8; 7 * WINDOW - 1],
}

impl Tail {
    /// `None` if the results were too long.
    #[inline(always)]
    pub fn text(&self) -> Option<Padded<'_>> {
        let (start, len) = (0, self.len.into());
        (self.len < TOO_LONG).then(|| Padded::new(&self.bytes, Span { start, len }))
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, cell: &Listed<N>) {
        let start = usize::from(self.len);
        self.bytes[start..start + N].copy_from_slice(&cell.0);
        self.len = self.len.saturating_add(cell.0[N - 1]);
    }

    fn put_integer(&mut self, value: Value) {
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
    fn put_amount(&mut self, value: Value) {
        const ONE: u64 = 10u64.pow(Kind::AMOUNT_PLACES);
        let (size, is_negative) = (value.number().unsigned_abs(), value.number() < 0);
        self.bytes[usize::from(self.len)] = b'-';
        self.len = self.len.saturating_add(is_negative.into());
        match SMALL_NUMBERS.get((size / ONE) as usize) {
            Some(whole) => self.put(whole),
            None => self.put_integer(Value(size / ONE)),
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
        let bytes = &mut self.bytes;
        let mut line = Line {
            simd,
            delimiter,
            bytes,
            len,
        };
        line.text(text, is_escaped);
        line.push(SEPARATOR);
        self.len = line.len.try_into().unwrap_or(TOO_LONG);
    }
}

/// A cell as it is written, with its separator, and with the length of both in the last byte.
#[derive(Clone, Copy)]
struct Listed<const N: usize>([u8; N]);

impl<const N: usize> Listed<N> {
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

static TRUTHS: [Listed<8>; 2] = [Listed::new(b"false"), Listed::new(b"true")];

static SMALL_NUMBERS: [Listed<8>; 10_000] = {
    let (mut all, mut number) = ([Listed::EMPTY; 10_000], 0);
    while number < all.len() {
        let Listed(mut bytes) = if number < 10 {
            Listed::EMPTY
        } else {
            all[number / 10]
        };
        bytes[bytes[7] as usize - 1] = b'0' + (number % 10) as u8;
        bytes[7] += 1;
        all[number] = Listed(bytes);
        number += 1;
    }
    all
};

pub struct Tails {
    style: Style,
    columns: Vec<Spelling>,
    tails: Vec<Tail>,
    spelled: Vec<u8>,
}

/// The quickest way to spell a column's usual cells.
enum Spelling {
    Integers,
    Decimals,
    Amounts,
    Truths,
    /// Each cell the general way.
    OneByOne,
    ShortWords(Vec<Listed<32>>),
    LongWords(Vec<Listed<WINDOW>>),
    Text,
    /// Text that may need an escape.
    UsersText,
}

impl Spelling {
    fn new(column: &Column, delimiter: u8) -> Self {
        let is_in_decimals = matches!(delimiter, b'0'..=b'9' | b'-' | b'.');
        match column.kind {
            Kind::Text if column.starts_with_users_text => Self::UsersText,
            Kind::Text => Self::Text,
            Kind::Word(words) => {
                let cells = Vec::from_iter(words.iter().map(|word| quoted(word, delimiter)));
                if cells.iter().all(|cell| cell.len() <= 30) {
                    Self::ShortWords(cells.iter().map(|cell| Listed::new(cell)).collect())
                } else {
                    Self::LongWords(cells.iter().map(|cell| Listed::new(cell)).collect())
                }
            }
            // These write no quotes, which a cell needs if it holds the delimiter.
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

impl Tails {
    pub fn new(style: Style, columns: &[Column]) -> Self {
        let spelling = |column: &Column| Spelling::new(column, style.delimiter);
        Self {
            style,
            columns: columns.iter().map(spelling).collect(),
            tails: Vec::new(),
            spelled: Vec::new(),
        }
    }

    /// Whether a cell of results gets a leading `'`.
    pub fn escapes(&self, column: usize, text: Padded) -> bool {
        self.columns[column].escapes(text, self.style)
    }

    /// Those of the rows that were spelled last, and perhaps more.
    #[inline(always)]
    pub fn rows(&self) -> &[Tail] {
        &self.tails
    }

    /// Spells the first so many columns.
    pub fn spell(&mut self, results: &Results, columns: usize) {
        if self.tails.len() < results.len() {
            self.tails.resize(
                results.len(),
                Tail {
                    len: 0,
                    bytes: [0; _],
                },
            );
        }
        let (tails, delimiter) = (&mut self.tails[..results.len()], self.style.delimiter);
        tails.iter_mut().for_each(|tail| tail.len = 0);
        let is_text_plain = is_plain(results.all_text(), delimiter);
        for (column, spelling) in self.columns[..columns].iter().enumerate() {
            let values = results.column(column);
            let mut put_unlisted = |tail: &mut Tail, value| {
                let text = spell(results, value, column, &mut self.spelled);
                let is_escaped = spelling.escapes(text, self.style);
                dispatch!(level(), simd => tail.put_any(simd, text, delimiter, is_escaped));
            };
            match spelling {
                Spelling::Integers => {
                    put_listed(tails, values, &SMALL_NUMBERS, &mut Tail::put_integer)
                }
                Spelling::Truths => put_listed(tails, values, &TRUTHS, &mut put_unlisted),
                Spelling::Decimals => put_listed::<2>(tails, values, &[], &mut |tail, value| {
                    self.spelled.clear();
                    results.append(value, column, &mut self.spelled);
                    tail.put_number(&self.spelled);
                }),
                Spelling::Amounts => put_amounts(tails, values),
                Spelling::UsersText if is_text_plain => {
                    for (tail, value) in tails.iter_mut().zip(values) {
                        match results.text(value) {
                            text if text.len() <= WINDOW && !self.style.escapes(text.bytes()) => {
                                tail.put_plain(text)
                            }
                            _ => put_unlisted(tail, value),
                        }
                    }
                }
                Spelling::OneByOne | Spelling::UsersText => {
                    put_listed::<2>(tails, values, &[], &mut put_unlisted)
                }
                Spelling::ShortWords(list) => put_listed(tails, values, list, &mut put_unlisted),
                Spelling::LongWords(list) => put_listed(tails, values, list, &mut put_unlisted),
                Spelling::Text if is_text_plain => {
                    put_plain_texts(tails, values, results, &mut put_unlisted)
                }
                Spelling::Text => {
                    dispatch!(level(), simd => for (tail, value) in tails.iter_mut().zip(values) {
                        tail.put_any(simd, results.text(value), delimiter, false);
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
fn put_listed<const N: usize>(
    tails: &mut [Tail],
    values: impl Iterator<Item = Value>,
    list: &[Listed<N>],
    put_unlisted: &mut dyn FnMut(&mut Tail, Value),
) {
    for (tail, value) in tails.iter_mut().zip(values) {
        match list.get(value.0 as usize) {
            Some(cell) => tail.put(cell),
            None if value == Value::EMPTY => tail.put(&Listed::<2>::EMPTY),
            None => put_unlisted(tail, value),
        }
    }
}

#[inline(never)]
fn put_amounts(tails: &mut [Tail], values: impl Iterator<Item = Value>) {
    for (tail, value) in tails.iter_mut().zip(values) {
        match value {
            Value::EMPTY => tail.put(&Listed::<2>::EMPTY),
            _ => tail.put_amount(value),
        }
    }
}

#[inline(never)]
fn put_plain_texts(
    tails: &mut [Tail],
    values: impl Iterator<Item = Value>,
    results: &Results,
    put_unlisted: &mut dyn FnMut(&mut Tail, Value),
) {
    let all = results.all_text();
    for (tail, value) in tails.iter_mut().zip(values) {
        match Padded::new(all, value.span()) {
            text if text.len() <= WINDOW => tail.put_plain(text),
            _ => put_unlisted(tail, value),
        }
    }
}

/// A word as it is written in a cell.
fn quoted(word: Padded, delimiter: u8) -> Vec<u8> {
    let mut bytes = vec![0; most_bytes(word.len(), 1) + WINDOW];
    let len = dispatch!(level(), simd => {
        let mut line = Line { simd, delimiter, bytes: &mut bytes, len: 0 };
        line.text(word, false);
        line.len
    });
    bytes.truncate(len);
    bytes
}

/// Spells any cell into `text`.
#[inline(never)]
pub fn spell<'a>(
    results: &Results,
    value: Value,
    column: usize,
    text: &'a mut Vec<u8>,
) -> Padded<'a> {
    text.clear();
    results.append(value, column, text);
    let len = text.len() as u32;
    text.extend([0; WINDOW]);
    Padded::new(text, Span { start: 0, len })
}
