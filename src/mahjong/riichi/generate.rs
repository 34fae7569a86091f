//! Random hands and wins, as text.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::set::{Set, Shape};
use super::tile::{HONOUR_SUIT, KINDS};
use super::{Error, Hand, Rules, Situation, Tile, Tiles, Wind};

/// The columns of [`win`].
pub const WIN_COLUMNS: [&str; 9] = [
    "hand", "melds", "win_tile", "win", "seat", "round", "dora", "ura", "flags",
];

/// The cells of a win that scores under the default rules.
pub fn win(rng: &mut impl Rng) -> [String; WIN_COLUMNS.len()] {
    loop {
        if let Ok(cells) = try_win(rng) {
            return cells;
        }
    }
}

/// Thirteen tiles: a complete hand with anything from one to all of its tiles exchanged.
pub fn waiting_hand(rng: &mut impl Rng) -> Tiles {
    loop {
        let mut tiles: Vec<Tile> = (0..4)
            .flat_map(|_| tiles_of(random_set(rng, false)))
            .collect();
        tiles.extend([random_tile(rng); 2]);
        tiles.swap_remove(rng.random_range(0..14));
        for _ in 0..rng.random_range(0..16) {
            tiles[rng.random_range(0..13)] = random_tile(rng);
        }
        if let Ok(hand) = gather(&tiles, false) {
            return hand;
        }
    }
}

fn try_win(rng: &mut impl Rng) -> Result<[String; WIN_COLUMNS.len()], Error> {
    let calls = *[0, 0, 0, 0, 1, 1, 2, 3].choose(rng).expect("not empty");
    let melds: Vec<String> = (0..calls)
        .map(|_| random_set(rng, true).to_string())
        .collect();
    let mut tiles: Vec<Tile> = (calls..4)
        .flat_map(|_| tiles_of(random_set(rng, false)))
        .collect();
    tiles.extend([random_tile(rng); 2]);
    let (concealed, melds) = (
        gather(&tiles, rng.random_ratio(1, 4))?.to_string(),
        melds.join(" "),
    );
    let hand = Hand::new(&concealed, &melds)?;

    let win_tile = tiles[rng.random_range(0..tiles.len())];
    let win_by = if rng.random_ratio(2, 5) {
        "tsumo"
    } else {
        "ron"
    };
    let [seat, round] = [4, 2].map(|winds| ["E", "S", "W", "N"][rng.random_range(0..winds)]);
    let is_riichi = hand.is_closed() && rng.random_ratio(3, 4);
    let flags = match is_riichi {
        true if rng.random_ratio(1, 5) => "riichi ippatsu",
        true => "riichi",
        false => "",
    };
    let dora = random_tile(rng).to_string();
    let ura = if is_riichi {
        random_tile(rng).to_string()
    } else {
        String::new()
    };
    // The indicators come from the same wall as the hand.
    hand.all.join(&[&*dora, &ura].concat().parse()?)?;

    let mut situation = Situation::new(
        win_tile,
        win_by.parse()?,
        seat.parse::<Wind>()?,
        round.parse()?,
    );
    situation.flags = flags.parse()?;
    hand.score(&situation, Rules::default())?;
    let [win_by, seat, round, flags] = [win_by, seat, round, flags].map(String::from);
    Ok([
        concealed,
        melds,
        win_tile.to_string(),
        win_by,
        seat,
        round,
        dora,
        ura,
        flags,
    ])
}

fn random_tile(rng: &mut impl Rng) -> Tile {
    Tile(rng.random_range(0..KINDS))
}

fn random_set(rng: &mut impl Rng, is_meld: bool) -> Set {
    let (tile, shape) = match rng.random_range(0..20) {
        0 if is_meld => (random_tile(rng), Shape::Kan),
        0..6 => (random_tile(rng), Shape::Triplet),
        _ => (
            Tile::new(rng.random_range(0..HONOUR_SUIT), rng.random_range(1..=7)),
            Shape::Sequence,
        ),
    };
    let is_open = is_meld && (shape != Shape::Kan || rng.random());
    Set {
        tile,
        shape,
        is_open,
    }
}

fn tiles_of(set: Set) -> impl Iterator<Item = Tile> {
    set.numbers()
        .map(move |number| Tile::new(set.tile.suit(), number))
}

/// With `has_red`, the first five is red.
fn gather(list: &[Tile], mut has_red: bool) -> Result<Tiles, Error> {
    let mut tiles = Tiles::default();
    for tile in list {
        let is_five = tile.number() == 5 && tile.suit() != HONOUR_SUIT;
        tiles.add(
            tile.suit(),
            tile.number(),
            is_five && std::mem::take(&mut has_red),
        )?;
    }
    Ok(tiles)
}
