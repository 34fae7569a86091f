//! The words around the items in people's tables: the names of other columns, what is written
//! where there is no hand, and yes and no.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::mahjong::riichi::history::split;
use crate::poker::history::Format;
use crate::table::{Recogniser, Sample, Vocabulary};

pub static VOCABULARY: Vocabulary = Vocabulary {
    is_blank,
    is_withheld: |cell| Blank::of(cell.as_bytes()) == Some(Blank::Withheld),
    is_column_word: |word| {
        is_common_name(word) || matches!(&*Sample::plain(word), "player" | "hand")
    },
    foreign_log,
};

fn foreign_log(head: &str) -> Option<&'static str> {
    if split::is_plainly_log(head.as_bytes()) {
        Some("this is a log of riichi games, which `croupier riichi-history` reads")
    } else {
        let refusal = "this is a log of poker hands, which `croupier history` reads";
        Format::is_plainly_log(head).then_some(refusal)
    }
}

/// For a command that reads only logs.
pub static NO_TABLE: Recogniser = Recogniser {
    weigh: |_| 0,
    is_garbled: |_| false,
    knows_name: |_| false,
    vocabulary: &VOCABULARY,
};

/// Words that name the columns of any table, and never those of an item.
const COMMON_NAMES: &str = "id no nr num number row index idx name names who user date time ts \
    timestamp note notes comment comments remark remarks memo tag tags label source url table \
    game variant event session position pos stack pot bet net won win amount rake ante blind \
    blinds straddle allin chips rebuy rebuys level round street count type flag extra other misc \
    score points result outcome winner winners class rank status action decision move error";

/// Whether a name ends with a word such as `id`, `note` or `pot`, and so is that of plain data.
pub fn is_common_name(name: &str) -> bool {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| COMMON_NAMES.split(' ').collect());
    let mut words = Sample::words(name).into_iter();
    let last = words.rfind(|word| !word.starts_with(char::is_numeric));
    last.is_some_and(|last| KNOWN.contains(&*last))
}

/// The kinds of cell that hold nothing, ordered by how much they say about their column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blank {
    /// Nothing, a dash or `NA`.
    Empty,
    /// `0`, `False` or `unknown`, which could as well be a column's data.
    Zero,
    /// `fold`, `mucked` or `??`, which only a hand can be.
    Withheld,
}

const NONE_IN_CJK: [&str; 4] = ["なし", "無し", "無", "无"];

/// No mark has more letters than this.
const MOST_LETTERS: usize = 16;

impl Blank {
    /// `None` for a cell that holds something. Letter case and punctuation make no difference.
    pub fn of(cell: &[u8]) -> Option<Self> {
        let cell = cell.trim_ascii();
        if matches!(cell, b"-1" | b"\\N") {
            return Some(Self::Zero);
        }
        let (mut letters, mut len) = ([0; MOST_LETTERS], 0);
        for &byte in cell {
            if !byte.is_ascii_whitespace() && !is_punctuation(byte) {
                *letters.get_mut(len)? = byte.to_ascii_lowercase();
                len += 1;
            }
        }
        Self::from_letters(&letters[..len])
    }

    fn from_letters(letters: &[u8]) -> Option<Self> {
        let is_all = |bytes: &[u8]| letters.iter().all(|letter| bytes.contains(letter));
        Some(match letters {
            b"" | b"na" | b"nan" | b"null" | b"none" => Self::Empty,
            b"false" | b"no" | b"nil" | b"undefined" | b"unknown" | b"missing" | b"empty"
            | b"blank" | b"?" | b"x" | b"*" => Self::Zero,
            b"kein" | b"keine" | b"aucun" | b"aucune" | b"ninguno" | b"ninguna" => Self::Empty,
            [0xE3..=0xE7, ..] if NONE_IN_CJK.iter().any(|none| none.as_bytes() == letters) => {
                Self::Empty
            }
            b"hidden" | b"facedown" | b"notshown" | b"noshow" | b"didnotshow" | b"didntshow"
            | b"nocards" | b"notdealt" | b"noflop" | b"out" | b"satout" | b"sitout"
            | b"sitsout" | b"sittingout" | b"absent" => Self::Withheld,
            [b'f', b'o', b'l', b'd', rest @ ..] | [b'm', b'u', b'c', b'k', rest @ ..] => {
                let rest = rest.strip_prefix(b"ed").unwrap_or(rest);
                match rest.strip_prefix(b"s").unwrap_or(rest) {
                    b"" | b"hand" | b"cards" | b"preflop" | b"flop" | b"turn" | b"river" => {
                        Self::Withheld
                    }
                    _ => return None,
                }
            }
            _ if is_all(b"0") => Self::Zero,
            _ if is_all(b"?x*") => Self::Withheld,
            [0xC2..=0xE2, ..] if is_dashes(letters) => Self::Empty,
            _ => return None,
        })
    }
}

fn is_punctuation(byte: u8) -> bool {
    byte.is_ascii_punctuation() && !matches!(byte, b'?' | b'*' | b'!')
}

fn is_dashes(text: &[u8]) -> bool {
    let is_dash = |c: char| c.is_whitespace() || "–—−".contains(c);
    str::from_utf8(text).is_ok_and(|text| text.chars().all(is_dash))
}

/// Whether a cell says that there is nothing, in whatever way.
pub fn is_blank(cell: &str) -> bool {
    Blank::of(cell.as_bytes()).is_some()
}

#[inline]
pub fn yes_or_no(cell: &[u8]) -> Option<bool> {
    const YES: [&str; 12] = [
        "1", "true", "yes", "y", "t", "1.0", "x", "✓", "✔", "○", "〇", "あり",
    ];
    const NO: [&str; 8] = ["0", "false", "no", "n", "f", "0.0", "×", "なし"];
    let is = |word: &&str| word.as_bytes().eq_ignore_ascii_case(cell.trim_ascii());
    if YES.iter().any(is) {
        Some(true)
    } else {
        NO.iter().any(is).then_some(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_known_in_any_case_and_wrapping() {
        for (kind, marks) in [
            (Some(Blank::Empty), "~ ~-~--~—~[]~N/A~#N/A~<NA>~None"),
            (Some(Blank::Zero), "0~0.0~[0, 0]~False~FALSE~?~\\N~-1"),
            (
                Some(Blank::Withheld),
                "??~?? ??~XxXx~fold~(Folded)~MUCKED~mucks hand~folded pre-flop~sat out",
            ),
            (None, "As~1~10~True~As ??~mucked AsKs~folder~preflop~#REF!"),
        ] {
            for mark in marks.split('~') {
                assert_eq!(Blank::of(mark.as_bytes()), kind, "{mark}");
            }
        }
    }
}
