//! `from_bytes` and `append_to` are `parse` and `Display` for bytes, in every game.

use std::time::Duration;

use croupier::kakuro::{Outcome, Puzzle};
use croupier::mahjong::{riichi, single_suit};
use croupier::poker::{self, Cards};

/// Appends to a buffer that is not empty, and gives what was added.
macro_rules! appended {
    ($value:expr) => {{
        let mut out = b"kept".to_vec();
        $value.append_to(&mut out);
        String::from_utf8(out.strip_prefix(b"kept").unwrap().to_vec()).unwrap()
    }};
}

#[test]
fn poker() {
    assert_eq!(Cards::from_bytes("A♠ 10h".as_bytes()), "AsTh".parse());
    let hand = poker::Hand::from_bytes(b"2h 2d 5c 9s Kd").unwrap();
    assert_eq!(hand.value().rank(), 6048);
    assert_eq!(appended!(hand.best_five()[2]), "KD");
}

#[test]
fn single_suit() {
    let hand = single_suit::Hand::from_bytes(b"888 777 55 333 222").unwrap();
    assert_eq!(appended!(hand), "22233355777888");
    let split = hand.score().unwrap().split();
    assert_eq!(appended!(split), "222 333 777 888 55");
}

#[test]
fn riichi() {
    use riichi::{Flag, Flags, Hand, Situation, Tile, Tiles, WinBy, Wind};
    let tiles = Tiles::from_bytes(b"E 5mr 5m 1p").unwrap();
    assert_eq!(appended!(tiles), "05m1p1z");
    let tile = Tile::from_bytes(b"2m").unwrap();
    assert_eq!(appended!(tile), "2m");
    let [seat, round] = [b"S", b"E"].map(|letter| Wind::from_bytes(letter).unwrap());
    let mut situation = Situation::new(tile, WinBy::from_bytes(b"tsumo").unwrap(), seat, round);
    situation.flags = Flags::from_bytes(b"haitei").unwrap();
    assert_eq!(situation.flags, Flags::from_iter([Flag::Haitei]));
    let hand = Hand::from_bytes(b"234m234p23455s", b"chi:567p").unwrap();
    let score = hand.score(&situation, Default::default()).unwrap();
    assert_eq!(appended!(score.payment()), "1000/2000");
}

#[test]
fn kakuro() {
    let puzzle = Puzzle::from_bytes(b"https://puzz.link/p?kakuro/2/2/nh8g9").unwrap();
    assert_eq!(appended!(puzzle), "3,X,(v17),(v8),(h16),O,O,(h9),O,O");
    let Outcome::Unique(solution) = puzzle.solve(Duration::MAX) else {
        panic!("this puzzle has one solution");
    };
    assert_eq!(appended!(solution), ".../.97/.81");
}

#[test]
fn bytes_that_are_no_utf8_are_errors() {
    assert!(Cards::from_bytes(b"As\xff").is_err());
    assert!(single_suit::Hand::from_bytes(b"2223335577788\xff").is_err());
    assert!(riichi::Tiles::from_bytes(b"1m\xff").is_err());
    assert!(Puzzle::from_bytes(b"1,\xff").is_err());
}
