//! Random hands and wins, as text.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::set::{Set, SetShape};
use super::tile::{HONOUR_SUIT, KINDS};
use super::{Error, Hand, Players, Rules, Situation, Tile, Tiles};

/// The columns of a [`Wall::win`]. `kita` is only for three players.
pub const WIN_COLUMNS: [&str; 10] = [
    "hand", "melds", "win_tile", "win", "seat", "round", "dora", "ura", "flags", "kita",
];
/// The columns of a [`Wall::turn`].
pub const TURN_COLUMNS: [&str; 5] = ["hand", "melds", "seen", "dora", "kita"];

/// An endless supply of the tiles of a game.
pub struct Wall<'a, R> {
    pub rng: &'a mut R,
    pub players: Players,
}

impl<R: Rng> Wall<'_, R> {
    /// The cells of a win that scores under the default rules.
    pub fn win(&mut self) -> [String; WIN_COLUMNS.len()] {
        self.retry(Self::try_win)
    }

    /// Thirteen tiles of a complete hand, some exchanged at random so that the shanten varies.
    pub fn waiting_hand(&mut self) -> Tiles {
        self.retry(|wall| {
            let mut tiles = wall.sets_and_pair(4);
            tiles.swap_remove(wall.rng.random_range(0..14));
            wall.exchange(&mut tiles, 16);
            gather(&tiles, false)
        })
    }

    /// The cells of a hand that has just drawn, and of the table around it.
    pub fn turn(&mut self) -> [String; TURN_COLUMNS.len()] {
        self.retry(|wall| {
            let (calls, melds) = wall.melds();
            let mut tiles = wall.sets_and_pair(4 - calls);
            wall.exchange(&mut tiles, 12 - 3 * calls);
            let concealed = gather(&tiles, wall.rng.random_ratio(1, 4))?.to_string();
            let (dora, kita) = (wall.tile(), wall.kita());
            let indicator_and_kita = format!("{dora}{}", "4z".repeat(kita.into()));
            let hand = Hand::new(&concealed, &melds)?;
            let mut visible = hand.all.join(&indicator_and_kita.parse()?)?;
            let mut seen = Vec::new();
            for _ in 0..wall.rng.random_range(0..48) {
                let tile = wall.tile();
                if visible.add(tile.suit(), tile.number(), false).is_ok() {
                    seen.push(tile);
                }
            }
            let seen = gather(&seen, false)?.to_string();
            Ok([concealed, melds, seen, dora.to_string(), kita.to_string()])
        })
    }

    fn retry<T>(&mut self, attempt: impl Fn(&mut Self) -> Result<T, Error>) -> T {
        loop {
            if let Ok(made) = attempt(self) {
                return made;
            }
        }
    }

    fn try_win(&mut self) -> Result<[String; WIN_COLUMNS.len()], Error> {
        let (calls, melds) = self.melds();
        let tiles = self.sets_and_pair(4 - calls);
        let concealed = gather(&tiles, self.rng.random_ratio(1, 4))?.to_string();
        let hand = Hand::new(&concealed, &melds)?;

        let win_tile = tiles[self.rng.random_range(0..tiles.len())];
        let win_by = ["ron", "tsumo"][usize::from(self.rng.random_ratio(2, 5))];
        let seats = self.players.count();
        let [seat, round] =
            [seats, 2].map(|winds| ["E", "S", "W", "N"][self.rng.random_range(0..winds)]);
        let is_riichi = hand.is_closed() && self.rng.random_ratio(3, 4);
        let flags = match is_riichi {
            true if self.rng.random_ratio(1, 5) => "riichi ippatsu",
            true => "riichi",
            false => "",
        };
        let dora = self.tile().to_string();
        let ura = is_riichi.then(|| self.tile().to_string());
        let ura = ura.unwrap_or_default();
        let kita = self.kita();
        // The indicators and the kita come from the same wall as the hand.
        hand.all
            .join(&[&*dora, &ura, &"4z".repeat(kita.into())].concat().parse()?)?;

        let mut situation =
            Situation::new(win_tile, win_by.parse()?, seat.parse()?, round.parse()?);
        situation.flags = flags.parse()?;
        hand.score(&situation, Rules::default())?;
        let [win_by, seat, round, flags] = [win_by, seat, round, flags].map(String::from);
        let (win_tile, kita) = (win_tile.to_string(), kita.to_string());
        Ok([
            concealed, melds, win_tile, win_by, seat, round, dora, ura, flags, kita,
        ])
    }

    /// The number of some random melds, and their text.
    fn melds(&mut self) -> (usize, String) {
        const CALLS: [usize; 8] = [0, 0, 0, 0, 1, 1, 2, 3];
        let calls = *CALLS.choose(self.rng).expect("not empty");
        let melds = Vec::from_iter((0..calls).map(|_| self.set(true).to_string()));
        (calls, melds.join(" "))
    }

    fn sets_and_pair(&mut self, sets: usize) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for set in (0..sets).map(|_| self.set(false)) {
            let suit = set.tile.suit();
            tiles.extend(set.numbers().map(|number| Tile::new(suit, number)));
        }
        tiles.extend([self.tile(); 2]);
        tiles
    }

    /// Replaces a random number of the `tiles`, below `fewer_than`, with random ones.
    fn exchange(&mut self, tiles: &mut [Tile], fewer_than: usize) {
        for _ in 0..self.rng.random_range(0..fewer_than) {
            let tile = self.tile();
            tiles[self.rng.random_range(0..tiles.len())] = tile;
        }
    }

    fn kita(&mut self) -> u8 {
        match self.players {
            Players::Four => 0,
            Players::Three => *[0, 0, 0, 1, 1, 2, 3].choose(self.rng).expect("not empty"),
        }
    }

    fn tile(&mut self) -> Tile {
        loop {
            let tile = Tile(self.rng.random_range(0..KINDS));
            if tile.is_in(self.players.kinds()) {
                return tile;
            }
        }
    }

    fn set(&mut self, is_meld: bool) -> Set {
        let is_three = self.players == Players::Three;
        let (tile, shape) = match self.rng.random_range(0..20) {
            0 if is_meld => (self.tile(), SetShape::Kan),
            lot if lot < 6 || is_meld && is_three => (self.tile(), SetShape::Triplet),
            _ => {
                let suit = self.rng.random_range(is_three.into()..HONOUR_SUIT);
                let lowest = Tile::new(suit, self.rng.random_range(1..=7));
                (lowest, SetShape::Sequence)
            }
        };
        let is_open = is_meld && (shape != SetShape::Kan || self.rng.random());
        Set::new(tile, shape, is_open)
    }
}

/// Collects a `list` of tiles. With `has_red`, its first five becomes a red five.
fn gather(list: &[Tile], mut has_red: bool) -> Result<Tiles, Error> {
    let mut tiles = Tiles::default();
    for tile in list {
        let is_five = tile.number() == 5 && tile.suit() != HONOUR_SUIT;
        let is_red = is_five && std::mem::take(&mut has_red);
        tiles.add(tile.suit(), tile.number(), is_red)?;
    }
    Ok(tiles)
}
