//! Watches columns that are not read. Cards that turn up in one may belong to the deal, so their row
//! is rejected rather than scored without them.

use crate::jobs::poker::columns::ranges::telling_parts;
use crate::jobs::poker::columns::resemble::{is_mistyped, likeness};
use crate::jobs::vocabulary::is_common_name;
use crate::poker::Cards;
use crate::table::{ErrorKind, Reject, Row, Sample};

/// `two clubs`. Shorter words, such as `fold`, are common and need no closer look.
const SHORTEST_IN_WORDS: usize = 9;
const IN_WORDS: u8 = 0b11;

/// The bytes that may come first, second and last in each way to write cards; a bit for each way.
static WAYS: [[u8; 256]; 3] = {
    // `~` stands for every byte of a symbol, and `*` for any byte at all.
    const NOTATIONS: [[&[u8]; 3]; 6] = [
        [b"tfsenjqka", b"whoieauc", b"stdbe"],
        [b"dtcqsonjvra", b"aeiorucs", b"s"],
        [b"23456789tjqka", b"hdcs _~", b"hdcstbe ~"],
        [b"1", b"0", b"hdcstbe ~"],
        [b"hdcs", b"123456789tjqka", b"023456789tjqka "],
        [b" [({'\"~", b"*", b"*"],
    ];
    let (mut ways, mut step) = ([[0; 256]; 3], 0);
    while step < NOTATIONS.len() * 3 * 256 {
        let (way, place, byte) = (step / 256 / 3, step / 256 % 3, step as u8);
        let mut signs = NOTATIONS[way][place];
        while let [sign, rest @ ..] = signs {
            if *sign == byte.to_ascii_lowercase() || *sign == b'*' || *sign == b'~' && byte > 127 {
                ways[place][byte as usize] |= 1 << way;
            }
            signs = rest;
        }
        step += 1;
    }
    ways
};

/// Whether a cell may hold cards. The test is quick enough for every cell, and little else passes.
#[inline(always)]
fn may_be_cards(cell: &[u8]) -> bool {
    let (&[first, second, ..], &[.., last]) = (cell, cell) else {
        return false;
    };
    let ways = |place: usize, byte: u8| WAYS[place][usize::from(byte)];
    let long_enough = !(IN_WORDS * u8::from(cell.len() < SHORTEST_IN_WORDS));
    ways(0, first) & ways(1, second) & ways(2, last) & long_enough != 0
}

pub struct Watched {
    pub column: usize,
    /// Fewer cards than this are chance.
    least: usize,
    /// Whether the column would be a seat that changes the numbers of others, also in the rows
    /// before.
    pub shifts_seats: bool,
    minds_ranges: bool,
    /// The column in a message, and on a command line.
    described: String,
    flag_value: String,
}

impl Watched {
    pub fn new(sample: &Sample, column: usize, least: usize) -> Self {
        Self {
            column,
            least,
            shifts_seats: false,
            minds_ranges: false,
            described: sample.describe(&[column]),
            flag_value: sample.flag_value(&[column]),
        }
    }

    /// Beside players who have ranges, a range that turns up in an empty column may be another
    /// player's.
    pub fn mind_ranges(&mut self, sample: &Sample) {
        self.minds_ranges = self.least == 1 && !is_common_name(sample.heading(self.column));
    }

    /// Whether a cell needs a closer look, by a test that is quick enough for every cell. Where one
    /// card would matter, so does a mistyped hand that starts with one.
    #[inline(always)]
    pub fn is_suspect(&self, cell: &[u8]) -> bool {
        let is_card = |&letters: &[u8; 2]| Cards::from_letters(1, |_| letters).is_some();
        may_be_cards(cell) || self.least == 1 && cell.first_chunk().is_some_and(is_card)
    }

    pub fn check(&self, row: Row) -> Result<(), Reject> {
        if self.minds_ranges && telling_parts(row.trimmed(self.column)) > 0 {
            return Err(self.rejection(row.trimmed(self.column)));
        }
        if !self.is_suspect(row.cell(self.column)) {
            return Ok(());
        }
        let cell = row.trimmed(self.column);
        let is_cards =
            likeness(cell).is_some_and(|found| found.is_clean && found.cards >= self.least);
        if is_cards || self.least == 1 && is_mistyped(cell) {
            return Err(self.rejection(cell));
        }
        Ok(())
    }

    pub fn rejection(&self, cards: &str) -> Reject {
        let advice = if self.shifts_seats {
            "as a seat it would change every row's p1, p2…; add --names, give --column once for each player"
        } else {
            "name the columns to read with --column and --board-column"
        };
        let cause = format!(
            "{} holds the cards {cards:.60} but next to none in the first rows; {advice}, or add \
             --ignore-column {}",
            self.described, self.flag_value
        );
        Reject {
            stops_run: self.shifts_seats,
            ..Reject::new(ErrorKind::Illegal, cause)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_of_cards_passes_and_plain_data_does_not() {
        let cards = "As~2cKd~AS KD~10h~10♥ K♣~A♠~♠A~SA H10~ As ~['As']~(As Kd)~Two of Clubs~ace_of_spades~9 of Hearts~Valete de copas~Ás de ouros~As de picas~ocho de tréboles";
        for cell in cards.split('~') {
            assert!(may_be_cards(cell.as_bytes()), "{cell}");
        }
        for cell in [
            "",
            "A",
            "1025",
            "10:30",
            "2024-03-01",
            "fold",
            "call",
            "player7",
            "BTN",
        ] {
            assert!(!may_be_cards(cell.as_bytes()), "{cell}");
        }
    }
}
