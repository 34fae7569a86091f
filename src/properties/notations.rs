//! What must hold for any text that is read as cards, tiles or a puzzle.

use crate::kakuro::Puzzle;
use crate::mahjong::{riichi, single_suit};
use crate::poker::{self, Cards, Range};

/// No text makes a notation panic, a quick reader agrees with the general one, and what is read can
/// be written and read again.
pub fn notations(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    check_cards(&text);
    check_single_suit(data);
    check_riichi(&text);
    if let Ok(puzzle) = text.parse::<Puzzle>() {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

fn check_cards(text: &str) {
    let one_by_one = poker::notation::cards(text).collect::<Result<Vec<_>, _>>();
    let one_by_one = one_by_one.and_then(|cards| Cards::new(&cards));
    assert_eq!(text.parse::<Cards>().ok(), one_by_one.ok());
    assert!(text.parse::<Range>().is_err() || poker::range_notation::is_range(text));
}

fn check_single_suit(data: &[u8]) {
    let digits = single_suit::TileCounts::default().and_any_notation(data);
    let hand = single_suit::Hand::from_bytes(data);
    assert_eq!(hand, digits.and_then(single_suit::TileCounts::into_hand));
    if let Ok(hand) = hand {
        assert_eq!(hand.to_string().parse(), Ok(hand));
    }
}

/// Melds follow a `/`. The scorer and the shanten must agree on which hands are complete.
fn check_riichi(text: &str) {
    use riichi::{Error, Form, Hand, Situation, Tiles, WinBy, Wind};
    let (concealed, melds) = text.split_once('/').unwrap_or((text, ""));
    let tiles = concealed.parse::<Tiles>();
    assert_eq!(tiles, Tiles::from_any_notation(concealed.as_bytes()));
    let Ok(tiles) = tiles else { return };
    assert_eq!(tiles.to_string().parse(), Ok(tiles));

    let Ok(hand) = Hand::new(concealed, melds) else {
        return;
    };
    let shanten = hand.shanten(Form::Any);
    assert_eq!(hand.useful(Form::Any).is_ok(), shanten.is_ok());
    for win_tile in tiles.kinds() {
        let situation = Situation::new(win_tile, WinBy::Tsumo, Wind::East, Wind::East);
        match hand.score(&situation, Default::default()) {
            Ok(_) | Err(Error::NoYaku) => assert_eq!(shanten, Ok(-1)),
            Err(Error::NotComplete) => assert_ne!(shanten, Ok(-1)),
            Err(_) => {}
        }
    }
}
