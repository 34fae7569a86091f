//! Reads single-suit hands, also as spreadsheets save them.

use std::str::FromStr;

use super::hand::one;
use super::{Error, Hand, TileCounts};

/// The longest text whose worths can be added up without one field carrying into the next.
const LONGEST_SUM: usize = 64;
/// The bit of a worth at which the number of tiles starts.
const TILES_AT: u32 = 40;
const NOT_A_TILE: u64 = 1 << 48;
/// The worth of the byte 0xFF, which separates the cells of a row since UTF-8 never has it.
const JOINT: u64 = 1 << 56;

/// The *worth* of each byte, such that a text is parsed by adding them up. A digit adds to its tile's
/// count and to the number of tiles.
static WORTH_OF_BYTE: [u64; 256] = {
    let mut worths = [NOT_A_TILE; 256];
    let mut tile = 1;
    while tile <= 9 {
        worths[(b'0' + tile) as usize] = one(tile) | 1 << TILES_AT;
        tile += 1;
    }
    let mut gaps = b" ,[]".as_slice();
    while let [gap, rest @ ..] = gaps {
        (worths[*gap as usize], gaps) = (0, rest);
    }
    worths[0xFF] = JOINT;
    worths
};

/// The bits in which two digits can differ from `00`.
const PAIR_BITS: u16 = 0x0F0F;

/// The worth of two bytes from `0` to `?`, by their [`PAIR_BITS`]. It halves the look-ups of a plain hand.
static WORTH_OF_PAIR: [u64; PAIR_BITS as usize + 1] = {
    let (mut worths, mut at) = ([0; PAIR_BITS as usize + 1], 0);
    while at < worths.len() {
        let [first, second] = [b'0' as usize + at % 16, b'0' as usize + at / 256];
        worths[at] = WORTH_OF_BYTE[first] + WORTH_OF_BYTE[second];
        at += 1;
    }
    worths
};

impl Hand {
    /// Reads UTF-8 text in any notation, as `parse` does.
    #[inline(always)]
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        TileCounts::default().and(text)?.into_hand()
    }
}

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes())
    }
}

impl TileCounts {
    /// Adds the tiles that `text` names.
    #[inline(always)]
    pub fn and(self, text: &[u8]) -> Result<Self, Error> {
        match worth(text) {
            worth @ ..NOT_A_TILE => Ok(self.with_worth(worth)),
            _ => self.and_any_notation(text),
        }
    }

    /// The tiles of texts that are joined by the byte 0xFF, if all hold only digits and gaps.
    #[inline(always)]
    pub fn of_joined(texts: &[u8]) -> Option<Self> {
        let worth = worth(texts) % JOINT;
        (worth < NOT_A_TILE).then(|| Self::default().with_worth(worth))
    }

    #[inline(always)]
    fn with_worth(self, worth: u64) -> Self {
        self.with(worth % (1 << TILES_AT), (worth >> TILES_AT) as usize)
    }

    #[cold]
    pub fn and_any_notation(mut self, text: &[u8]) -> Result<Self, Error> {
        let text = String::from_utf8_lossy(text);
        let text = text.trim();
        if let Some(number) = negative_number(text.as_bytes()) {
            let number = String::from_utf8_lossy(number);
            return Err(Error::NotATile(number.chars().take(20).collect()));
        }
        let mut suit = None;
        for (at, c) in without_zero_decimals(text).char_indices() {
            match c.to_ascii_lowercase() {
                '1'..='9' => self = self.with(one(c as u8 - b'0'), 1),
                letter @ ('m' | 'p' | 's') if *suit.get_or_insert(letter) == letter => {}
                // Points, apostrophes and narrow spaces are thousands separators somewhere.
                ',' | '.' | '-' | '|' | '[' | ']' | '(' | ')' | '\'' | '’' | '"' | '=' => {}
                _ if c.is_whitespace() => {}
                _ if is_rounded(text) => {
                    return Err(Error::Rounded(text.chars().take(40).collect()));
                }
                _ => return Err(Error::NotATile(text[at..].chars().take(20).collect())),
            }
        }
        Ok(self)
    }
}

#[inline(always)]
fn worth(text: &[u8]) -> u64 {
    match text.try_into() {
        Ok(digits) if are_like_digits(digits) => {
            // Reading the pairs again spares the shifts that would take the words apart.
            let pairs = std::hint::black_box(digits).as_chunks().0.iter();
            let index = |pair| usize::from(u16::from_le_bytes(pair) & PAIR_BITS);
            pairs.map(|&pair| WORTH_OF_PAIR[index(pair)]).sum()
        }
        _ => worth_of_any(text),
    }
}

/// Whether every byte has the high half of a digit.
#[inline(always)]
fn are_like_digits(text: &[u8; 14]) -> bool {
    let word =
        |at: usize| u64::from_le_bytes(*text[at..].first_chunk().expect("it has eight more"));
    let [zeros, highs] = [b'0', 0xF0].map(|byte| u64::from_le_bytes([byte; 8]));
    (word(0) ^ zeros | word(6) ^ zeros) & highs == 0
}

#[inline(never)]
fn worth_of_any(text: &[u8]) -> u64 {
    match text.len() {
        // A tile a column, or spaced tiles, get a loop that is unrolled.
        27 => sum_of_worths(&text[..27]),
        ..=LONGEST_SUM => sum_of_worths(text),
        _ => NOT_A_TILE,
    }
}

#[inline(always)]
fn sum_of_worths(text: &[u8]) -> u64 {
    let of_byte = |&byte: &u8| WORTH_OF_BYTE[usize::from(byte)];
    text.iter().map(of_byte).sum()
}

/// The first negative number in `text`, such as the `-1` that pads a list. A dash right after a
/// tile or a group only separates.
pub fn negative_number(text: &[u8]) -> Option<&[u8]> {
    let ends_group = |byte: &u8| byte.is_ascii_alphanumeric() || b")]-".contains(byte);
    memchr::memchr_iter(b'-', text).find_map(|at| {
        let digits = text[at + 1..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit());
        let number = &text[at..=at + digits.count()];
        let before = text[..at].iter().rfind(|byte| !b"'\"".contains(byte));
        (number.len() > 1 && !before.is_some_and(ends_group)).then_some(number)
    })
}

/// Drops the `.0` or `,00` of a hand that was saved as a number.
fn without_zero_decimals(text: &str) -> &str {
    let short = text.trim_end_matches('0');
    let has_decimals = (1..=2).contains(&(text.len() - short.len()));
    let whole = short.strip_suffix(['.', ',']).filter(|_| has_decimals);
    // In `1,2,0` the zero is a bad tile and no decimal.
    let is_number = |whole: &&str| text.as_bytes()[whole.len()] == b'.' || !whole.contains(',');
    whole.filter(is_number).unwrap_or(text)
}

/// Whether `text` is a number of a hand's size in scientific notation, such as `2.22334E+13`.
pub fn is_rounded(text: &str) -> bool {
    text.split_once(['e', 'E'])
        .is_some_and(|(mantissa, exponent)| {
            let mantissa = mantissa.trim_start_matches('\'').replace(',', ".");
            mantissa.parse::<f64>().is_ok() && matches!(exponent.parse(), Ok(12..=14))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_reads_the_same() {
        for text in [
            "88877755333222",
            "2 2 2 3 3 3 5 5 7 7 7 8 8 8",
            "222 333 777 888 55",
            "222-333-777-888-55",
            "'222'-333-777-888-55",
            "222 - 333 - 777 - 888 - 55",
            "(222)-(333)-777p-888--55",
            "22233355777888p",
            "22233355777888.0",
            "22233355777888,00",
            "22,233,355,777,888",
            "22.233.355.777.888",
            "22,233,355,777,888.00",
            "'22233355777888",
            "=\"22233355777888\"",
        ] {
            let hand = text.parse::<Hand>().unwrap();
            assert_eq!(hand.to_string(), "22233355777888", "{text}");
        }
    }

    #[test]
    fn each_fault_has_its_error() {
        for (text, error) in [
            ("2223335577788", Error::TileCount(13)),
            ("1111111111111111", Error::TileCount(16)),
            ("99999999999999", Error::FifthCopy(9)),
            ("11111111111112", Error::FifthCopy(1)),
            ("22233355777880", Error::NotATile("0".into())),
            (
                "[2,3,2,3,4,4,5,6,7,7,8,9,1,-1]",
                Error::NotATile("-1".into()),
            ),
            ("['1','-1']", Error::NotATile("-1".into())),
            ("222333m55777888p", Error::NotATile("p".into())),
            ("2.22334E+13", Error::Rounded("2.22334E+13".into())),
            ("2,20334E+13", Error::Rounded("2,20334E+13".into())),
        ] {
            assert_eq!(text.parse::<Hand>(), Err(error), "{text}");
        }
    }
}
