//! Reads the words of a situation: winds, ron or tsumo, and flags.

use std::hint::select_unpredictable;

use super::{bare, is_separator};
use crate::mahjong::riichi::{Error, Flag, Flags, WinBy, Wind};

pub const FLAG_NAMES: [(&str, Flag); 10] = [
    ("riichi", Flag::Riichi),
    ("double-riichi", Flag::DoubleRiichi),
    ("ippatsu", Flag::Ippatsu),
    ("rinshan", Flag::Rinshan),
    ("chankan", Flag::Chankan),
    ("haitei", Flag::Haitei),
    ("houtei", Flag::Houtei),
    ("tenhou", Flag::Tenhou),
    ("chiihou", Flag::Chiihou),
    ("renhou", Flag::Renhou),
];

impl Wind {
    /// Reads a letter, a word or a tile, as `parse` does.
    #[inline(always)]
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        const BY_LETTER: [Option<Wind>; 256] = {
            let mut winds = [None; 256];
            (winds[b'E' as usize], winds[b'S' as usize]) = (Some(Wind::East), Some(Wind::South));
            (winds[b'W' as usize], winds[b'N' as usize]) = (Some(Wind::West), Some(Wind::North));
            winds
        };
        match *text {
            [letter] if let Some(wind) = BY_LETTER[usize::from(letter)] => Ok(wind),
            _ => Self::from_any_name(text),
        }
    }

    fn from_any_name(text: &[u8]) -> Result<Self, Error> {
        const NAMES: [[&str; 4]; 5] = [
            ["e", "s", "w", "n"],
            ["east", "south", "west", "north"],
            ["1z", "2z", "3z", "4z"],
            ["東", "南", "西", "北"],
            ["🀀", "🀁", "🀂", "🀃"],
        ];
        let at = NAMES.as_flattened().iter().position(is_name(bare(text)));
        at.map(|at| Self::ALL[at % 4])
            .ok_or_else(|| Error::unreadable("a wind (E, S, W or N)", text))
    }

    /// Reads a round's wind, which may have the number of the deal after it: `E1` or `東1局`.
    #[inline(always)]
    pub(crate) fn of_round(text: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(text).or_else(|error| {
            let text = String::from_utf8_lossy(bare(text));
            let text = text.trim_end_matches(['局', '場']);
            let wind = text.strip_suffix(|number| "1234１２３４一二三四".contains(number));
            let wind = wind.unwrap_or(text).trim_end_matches([' ', '-', '_']);
            Self::from_bytes(wind.as_bytes()).or(Err(error))
        })
    }
}

impl WinBy {
    /// Reads `ron` or `tsumo`, as `parse` does.
    #[inline]
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        // Comparing three bytes at each end avoids an unpredictable branch on the length.
        if let (Some(first), Some(last)) = (text.first_chunk(), text.last_chunk()) {
            let is_tsumo = (text.len() == 5) & (first == b"tsu") & (last == b"umo");
            if is_tsumo | (text.len() == 3) & (first == b"ron") {
                return Ok(select_unpredictable(is_tsumo, Self::Tsumo, Self::Ron));
            }
        }
        let at = ["ron", "tsumo"].iter().position(is_name(bare(text)));
        at.map(|at| [Self::Ron, Self::Tsumo][at])
            .ok_or_else(|| Error::unreadable("ron or tsumo", text))
    }
}

#[inline]
fn is_name(text: &[u8]) -> impl Fn(&&str) -> bool {
    move |name| name.as_bytes() == text || name.as_bytes().eq_ignore_ascii_case(text)
}

impl Flags {
    /// Reads the names of flags, as `parse` does.
    #[inline]
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        match text {
            b"" => return Ok(Self::default()),
            b"riichi" => return Ok(Self::from_iter([Flag::Riichi])),
            b"riichi ippatsu" => return Ok(Self::from_iter([Flag::Riichi, Flag::Ippatsu])),
            _ => {}
        }
        let flag = |word: &[u8]| {
            let same = |(&ours, &theirs): (&u8, &u8)| {
                ours == theirs.to_ascii_lowercase() || (ours, theirs) == (b'-', b'_')
            };
            let is_it =
                |name: &str| name.len() == word.len() && name.as_bytes().iter().zip(word).all(same);
            let found = FLAG_NAMES.iter().find(|(name, _)| is_it(name));
            found
                .map(|&(_, flag)| flag)
                .ok_or_else(|| Error::unreadable("a flag", word))
        };
        let words = bare(text).split(|byte| !byte.is_ascii_alphabetic() && is_separator(byte));
        words.filter(|word| !word.is_empty()).map(flag).collect()
    }
}
