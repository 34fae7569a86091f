//! What one player holds, and has done, during a hand.

use arrayvec::ArrayVec;

use super::piece::Piece;
use crate::mahjong::riichi::set::{Set, SetShape};
use crate::mahjong::riichi::tile::mask;
use crate::mahjong::riichi::{Flag, Form, Hand, Players, Tiles, View};

/// A meld with its red fives.
#[derive(Clone, Copy)]
pub struct CalledSet {
    pub(super) set: Set,
    pub(super) tiles: Tiles,
}

impl CalledSet {
    /// Appends the meld as in `chi:406m`.
    pub fn append_to(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.set.call().as_bytes());
        self.tiles.append_to(out);
    }
}

#[derive(Clone, Default)]
pub struct PlayerSeat {
    /// The concealed tiles that the log shows.
    pub(super) concealed: Tiles,
    /// How many concealed tiles the log hides.
    pub(super) hidden: u8,
    pub melds: ArrayVec<CalledSet, 4>,
    pub kita: u8,
    /// The number of discards made.
    pub turns: u8,
    /// The number, from 1, of the discard that declared riichi.
    pub riichi_turn: Option<u8>,
    pub(super) riichi_flag: Option<Flag>,
    pub(super) has_ippatsu: bool,
    pub(super) has_paid_stick: bool,
    /// A bit for each kind that the player has discarded.
    pub(super) discarded: u64,
    /// A bit for each kind that the player did not win on when another offered it, since their own last
    /// discard or since their riichi.
    pub(super) passed: u64,
    /// Whether any of the player's discards was called, which rules out nagashi mangan.
    pub(super) was_called_from: bool,
    /// The seat that is liable by pao: it fed the last set of three dragons or four winds.
    pub(super) liable: Option<usize>,
}

impl PlayerSeat {
    /// The concealed tiles; `None` if any is hidden.
    pub fn concealed(&self) -> Option<Tiles> {
        (self.hidden == 0).then_some(self.concealed)
    }

    /// The number of melds other than closed kans.
    pub fn calls(&self) -> u8 {
        self.melds.iter().filter(|meld| meld.set.is_open).count() as u8
    }

    pub(super) fn hand(&self) -> Option<Hand> {
        let mut hand = Hand::concealing(self.concealed()?);
        for meld in &self.melds {
            hand.all = hand.all.join(&meld.tiles).ok()?;
            hand.melds.add(meld.set)?;
        }
        Some(hand)
    }

    /// The shanten, and a bit for each useful kind. Only the concealed tiles are measured, so a wait
    /// counts even if the player's melds have used it up.
    fn measure(&self, players: Players) -> Option<(i8, u64)> {
        let view = View {
            players,
            ..View::default()
        };
        let (shanten, useful) = Hand::concealing(self.concealed()?)
            .measure(Form::Any, &view)
            .ok()?;
        Some((
            shanten,
            useful.tiles().fold(0, |kinds, tile| kinds | tile.bit()),
        ))
    }

    /// The shanten of the concealed tiles. Among four it is found without the useful tiles, which is
    /// faster.
    pub(super) fn shanten(&self, players: Players) -> Option<i8> {
        match players {
            Players::Four => Hand::concealing(self.concealed()?).shanten(Form::Any).ok(),
            Players::Three => Some(self.measure(players)?.0),
        }
    }

    /// A bit for each kind that completes the hand; `None` if any concealed tile is hidden.
    pub(super) fn waits(&self, players: Players) -> Option<u64> {
        self.measure(players)
            .map(|(shanten, kinds)| if shanten == 0 { kinds } else { 0 })
    }

    /// A bit for each kind that the player cannot ron on, since waiting on it would be furiten.
    pub(super) fn furiten_kinds(&self) -> u64 {
        self.discarded | self.passed
    }

    pub(super) fn may_ron(&self, piece: Piece, players: Players) -> bool {
        let waits = self.waits(players).unwrap_or(0);
        piece.tile.is_in(waits) && waits & self.furiten_kinds() == 0
    }

    pub(super) fn has_nagashi(&self) -> bool {
        self.turns > 0 && self.discarded & !mask::ORPHANS == 0 && !self.was_called_from
    }

    /// A bit for each kind of which a triplet or a kan is among the melds.
    pub(super) fn melded_triplets(&self) -> u64 {
        let triplets = self
            .melds
            .iter()
            .filter(|meld| meld.set.shape != SetShape::Sequence);
        triplets.fold(0, |kinds, meld| kinds | meld.set.tile.bit())
    }
}
