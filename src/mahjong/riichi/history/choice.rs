//! A discard that was a choice, with what the player could see, and how good it was.

use arrayvec::ArrayVec;

use super::piece::Piece;
use super::seat::PlayerSeat;
use super::table::{GameTable, LastPlay};
use crate::mahjong::riichi::{Discard, Form, Players, Tiles, View};

pub struct DiscardChoice {
    pub seat: usize,
    /// The seat just before the discard.
    pub before: PlayerSeat,
    pub indicators: Tiles,
    /// Every tile in sight but the indicators and the seat's own hand, melds and kita.
    pub seen: Tiles,
    pub played: Piece,
    /// How many opponents are in riichi.
    pub threats: u8,
    /// Whether furiten bars every opponent in riichi from winning on the tile; `None` if there is no
    /// such opponent.
    pub is_genbutsu: Option<bool>,
    /// `None` for the last discard of a hand whose log gives no result.
    pub dealt_in: Option<bool>,
    players: Players,
    /// A bit for each kind that swap calling rules out.
    barred: u64,
}

/// The discard that was played, and each discard that ties for best.
pub struct RankedChoice {
    pub played: Discard,
    pub best: ArrayVec<Discard, 14>,
}

impl DiscardChoice {
    /// `None` for a seat in riichi, which has no choice.
    pub(super) fn new(table: &GameTable, seat: usize, played: Piece) -> Option<Self> {
        let own = table
            .seated()
            .get(seat)
            .filter(|own| own.riichi_turn.is_none())?;
        let mut seen = table.face_up;
        let melded = own.melds.iter().flat_map(|meld| meld.tiles.pieces());
        let kita = std::iter::repeat_n(Piece::NORTH, own.kita.into());
        melded.chain(kita).for_each(|piece| _ = seen.take(piece));
        let threats = || {
            table
                .seats
                .iter()
                .filter(|other| other.riichi_turn.is_some())
        };
        Some(Self {
            seat,
            before: own.clone(),
            indicators: table.indicators,
            seen,
            played,
            threats: threats().count() as u8,
            is_genbutsu: threats()
                .map(|other| played.tile.is_in(other.furiten_kinds()))
                .min(),
            dealt_in: Some(false),
            players: table.players,
            barred: match table.last {
                // If the player did discard a barred tile, the table allows swap calling.
                LastPlay::Call { barred } if !played.tile.is_in(barred) => barred,
                _ => 0,
            },
        })
    }

    /// `None` if the hand is hidden.
    pub fn rank(&self) -> Option<RankedChoice> {
        let view = View {
            players: self.players,
            seen: self.seen.join(&self.indicators).ok()?,
            kita: self.before.kita,
        };
        let (hand, tile) = (self.before.hand()?, self.played.tile);
        let best = ArrayVec::from_iter(
            hand.best_discards_among(!self.barred, Form::Any, &view)
                .ok()?,
        );
        let among_best = best
            .iter()
            .copied()
            .find(|each: &Discard| each.tile == tile);
        let played = among_best.or_else(|| {
            hand.best_discards_among(tile.bit(), Form::Any, &view)
                .ok()?
                .next()
        })?;
        Some(RankedChoice { played, best })
    }
}
