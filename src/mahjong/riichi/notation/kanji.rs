//! Reads tiles as they are written in Japanese and Chinese, and red fives marked in front.

use crate::mahjong::riichi::tile::HONOUR_SUIT;
use crate::mahjong::riichi::{Error, Tiles};

/// The characters that stand for each of `1z` to `7z`.
const HONOURS: [&str; 7] = ["東东", "南", "西", "北", "白", "發発发", "中"];
const NUMBERS: [&str; 9] = [
    "1１一",
    "2２二",
    "3３三",
    "4４四",
    "5５五伍",
    "6６六",
    "7７七",
    "8８八",
    "9９九",
];
const SUITS: [&str; 3] = ["mM萬万", "pP筒餅饼", "sS索條条"];
const RED: &str = "rR赤";
const GAPS: &str = "\u{3000}、・，";
/// More bytes than a whole suit takes. Validating only this much UTF-8 for each group keeps the time
/// for a long cell linear.
const LONGEST_GROUP: usize = 256;

impl Tiles {
    /// Adds an honour such as `東`, or numbers and their suit such as `一二三萬` or `4r56s`, and gives
    /// the text after them.
    #[cold]
    pub(super) fn read_kanji<'a>(&mut self, text: &'a [u8]) -> Result<Option<&'a [u8]>, Error> {
        let (mut numbers, mut is_red) = (Vec::new(), false);
        let start = &text[..text.len().min(LONGEST_GROUP)];
        let valid = start.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        for (at, sign) in valid.char_indices() {
            let rest = Some(&text[at + sign.len_utf8()..]);
            let among = |lists: &[&str]| lists.iter().position(|signs| signs.contains(sign));
            match among(&NUMBERS).map(|at| at as u8 + 1) {
                Some(number) if !is_red || number == 5 => numbers.push((number, is_red)),
                _ if is_red => break,
                _ if RED.contains(sign) => {}
                _ if at == 0 && GAPS.contains(sign) => return Ok(rest),
                _ if at == 0
                    && let Some(honour) = among(&HONOURS) =>
                {
                    self.add(HONOUR_SUIT, honour as u8 + 1, false)?;
                    return Ok(rest);
                }
                _ if at > 0
                    && let Some(suit) = among(&SUITS) =>
                {
                    let add = |(number, is_red)| self.add(suit, number, is_red);
                    return numbers.into_iter().try_for_each(add).map(|()| rest);
                }
                _ => break,
            }
            is_red = RED.contains(sign);
        }
        Ok(None)
    }
}
