//! Tells at a glance whether a cell may hold cards, for the guards that see every row.

/// The length of `two clubs`. Shorter words, such as `fold`, are common and need no closer look.
const SHORTEST_IN_WORDS: usize = 9;
/// The bits in [`WAYS`] of the two notations that spell cards in words.
const IN_WORDS: u8 = 0b11;

/// For a cell's first, second and last byte: a bit for each notation that allows that byte there.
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
pub fn may_be_cards(cell: &[u8]) -> bool {
    let (&[first, second, ..], &[.., last]) = (cell, cell) else {
        return false;
    };
    let ways = |place: usize, byte: u8| WAYS[place][usize::from(byte)];
    let long_enough = !(IN_WORDS * u8::from(cell.len() < SHORTEST_IN_WORDS));
    ways(0, first) & ways(1, second) & ways(2, last) & long_enough != 0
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
