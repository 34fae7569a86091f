//! Tiles that are written as numbers. They are spelled out as mpsz, which every reader knows.

use clap::ValueEnum;

use crate::mahjong::single_suit::notation::negative_number;
use crate::table::{ErrorKind, Reject, Role, Row, Rows, Sample, excerpt};

pub const FORMAT_FLAGS: &str = "--format tiles-34 or --format tiles-136";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TileFormat {
    /// 0 to 33: 1m to 9m, then p, s and z
    #[value(name = "tiles-34")]
    Tiles34,
    /// 0 to 135, four of each tile in that order; 16, 52 and 88 are the red fives
    #[value(name = "tiles-136")]
    Tiles136,
    /// Each digit from 1 to 9 is a tile of one suit
    Digits,
}

/// Which of the 136 tile numbers have come up, so that a repeat is noticed.
struct UsedNumbers([bool; 136]);

impl TileFormat {
    /// The text with each number replaced by its tile.
    pub fn spelled(self, text: &[u8]) -> Result<Vec<u8>, Reject> {
        let mut out = Vec::new();
        self.spell(text, &mut UsedNumbers([false; _]), &mut out)?;
        Ok(out)
    }

    fn spell(self, text: &[u8], used: &mut UsedNumbers, out: &mut Vec<u8>) -> Result<(), Reject> {
        if let Some(number) = negative_number(text) {
            return Err(self.out_of_range(number));
        }
        for word in text.chunk_by(|left, right| is_gap(left) == is_gap(right)) {
            let Some(digits) = digits_of(word) else {
                out.extend_from_slice(word);
                continue;
            };
            let (kind, is_red) = match (self, number_of(digits)) {
                (Self::Digits, _) if !digits.contains(&b'0') => {
                    out.extend(digits.iter().chain(b"m"));
                    continue;
                }
                (Self::Tiles34, Some(number @ ..34)) => (number, false),
                (Self::Tiles136, Some(number)) => {
                    if std::mem::replace(&mut used.0[usize::from(number)], true) {
                        return Err(twice(number));
                    }
                    (number / 4, matches!(number, 16 | 52 | 88))
                }
                _ => return Err(self.out_of_range(word)),
            };
            let digit = if is_red { b'0' } else { b'1' + kind % 9 };
            out.extend([digit, b"mpsz"[usize::from(kind / 9)]]);
        }
        Ok(())
    }

    /// A seat's or a round's wind. Programs that number 136 tiles often give it as 27 to 30 too.
    pub fn wind(self, text: &[u8]) -> &[u8] {
        let wind = |kind: u8| &b"ESWN"[usize::from(kind - 27)..][..1];
        match (self, digits_of(text.trim_ascii()).and_then(number_of)) {
            (Self::Tiles34 | Self::Tiles136, Some(number @ 27..31)) => wind(number),
            (Self::Tiles136, Some(number @ 108..124)) => wind(number / 4),
            _ => text,
        }
    }

    #[cold]
    fn out_of_range(self, word: &[u8]) -> Reject {
        let range = match self {
            Self::Tiles34 => "0 to 33",
            Self::Tiles136 => "0 to 135",
            Self::Digits => "1 to 9",
        };
        let word = String::from_utf8_lossy(word);
        let cause = format!("not a tile from {range}: {:?}", excerpt(&word));
        Reject::new(ErrorKind::Syntax, cause)
    }
}

#[cold]
fn twice(number: u8) -> Reject {
    let cause = format!("the number {number} comes twice, and among 136 tiles it is only one");
    Reject::new(ErrorKind::Duplicate, cause)
}

fn is_gap(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || b",;:|+-[]()'\"".contains(byte)
}

/// A word of digits, without the `.0` that pandas adds in a column with empty cells.
fn digits_of(word: &[u8]) -> Option<&[u8]> {
    let digits = word.strip_suffix(b".0").unwrap_or(word);
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(digits)
}

fn number_of(digits: &[u8]) -> Option<u8> {
    let add = |number: u8, digit: &u8| number.checked_mul(10)?.checked_add(digit - b'0');
    digits.iter().try_fold(0, add).filter(|&sum| sum < 136)
}

/// The numbers in a text that has nothing else, if each could stand for a tile.
pub fn tile_numbers(text: &[u8]) -> Option<Vec<u8>> {
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    words.map(|word| number_of(digits_of(word)?)).collect()
}

/// Whether the text has a separator or a bracket.
pub fn is_list(text: &[u8]) -> bool {
    text.trim_ascii().iter().any(is_gap)
}

/// Whether no number has four digits or more. This quickly rules out most hands of bare digits.
pub fn has_small_numbers(text: &[u8]) -> bool {
    !text
        .windows(4)
        .any(|four| four.iter().all(u8::is_ascii_digit))
}

/// Whether a hand could be numbers from 0, and is more than a list of the digits 1 to 9.
pub fn could_be_numbers(hand: &[u8]) -> bool {
    let has_other = |numbers: Vec<u8>| numbers.iter().any(|number| !(1..=9).contains(number));
    is_list(hand) && tile_numbers(hand).is_some_and(has_other)
}

/// Adds the flags that read a `text` of numbers to its rejection.
#[cold]
pub fn with_format_hint(reject: Reject, text: &[u8]) -> Reject {
    if tile_numbers(text).is_none_or(|numbers| numbers.is_empty()) {
        return reject;
    }
    let cause = format!(
        "{}; numbers from 0 need {FORMAT_FLAGS}, and bare digits --format digits",
        reject.cause
    );
    Reject::new(reject.kind, cause)
}

/// Spells out the columns that are read as tiles.
pub struct NumberedColumns {
    format: TileFormat,
    roles: Vec<Option<Role>>,
}

impl NumberedColumns {
    /// Call this last, once the `sample`'s columns have their roles.
    pub fn new(format: TileFormat, sample: &Sample) -> Self {
        let roles = (0..sample.width()).map(|at| sample.roles.get(&at).cloned());
        Self {
            format,
            roles: roles.collect(),
        }
    }

    /// A copy of the `row` in which the tiles are spelled out.
    #[inline(never)]
    pub fn spelled(&self, row: Row) -> Result<Rows, Reject> {
        let (mut rows, mut in_hand, mut fault) = (Rows::default(), UsedNumbers([false; _]), None);
        rows.reset(self.roles.len());
        rows.text.reserve(256);
        rows.starts.reserve(self.roles.len() + 1);
        rows.push_with(|column, out| {
            let (format, cell) = (self.format, row.cell(column));
            let reject = match self.roles[column] {
                Some(Role::Item(_)) => format.spell(cell, &mut in_hand, out).err(),
                Some(Role::Detail(
                    part @ ("melds" | "draw" | "seen" | "dora" | "ura" | "win_tile"),
                )) => {
                    let reject = format.spell(cell, &mut UsedNumbers([false; _]), out).err();
                    reject.map(|reject| reject.within(part))
                }
                Some(Role::Detail("seat" | "round")) => {
                    return out.extend_from_slice(format.wind(cell));
                }
                _ => return out.extend_from_slice(cell),
            };
            fault = fault.take().or(reject);
        });
        rows.finish(None);
        fault.map_or(Ok(rows), Err)
    }
}
