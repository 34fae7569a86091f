//! The moves that interrupt the turns: chi, pon, the three kans, and kita.

use super::LogFault;
use super::fault::require;
use super::piece::Piece;
use super::record::TileClaim;
use super::seat::CalledSet;
use super::table::{GameTable, LastPlay};
use crate::mahjong::riichi::set::{Set, SetShape};
use crate::mahjong::riichi::tile::mask;
use crate::mahjong::riichi::{Error, Players, Tile, Tiles};

pub const MOST_KANS: u8 = 4;

impl GameTable {
    pub fn call<const OWN: usize>(
        &mut self,
        seat: usize,
        claim: TileClaim<OWN>,
        shape: SetShape,
    ) -> Result<(), LogFault> {
        let (from, piece) = (usize::from(claim.from), claim.piece);
        let is_on_offer =
            self.last == LastPlay::Discard(piece) && from == self.in_turn && from != seat;
        require!(
            is_on_offer,
            "seat {seat} calls a {piece} that seat {from} has not just discarded"
        );
        require!(
            self.seats[seat].riichi_turn.is_none(),
            "seat {seat} calls in riichi"
        );
        require!(self.draws_left > 0, "seat {seat} calls the last discard");
        if shape == SetShape::Sequence {
            require!(self.players == Players::Four, "three players call no chi");
            require!(
                self.others(from).next() == Some(seat),
                "seat {seat} calls chi out of turn"
            );
        }
        let set = self.meld(seat, &claim.own, Some(piece), shape)?;
        self.let_offer_pass();
        self.interrupt();
        self.seats[from].was_called_from = true;
        let own = &mut self.seats[seat];
        let completes =
            |group: u64| piece.tile.is_in(group) && own.melded_triplets() & group == group;
        if completes(mask::DRAGONS) || completes(mask::WINDS) {
            own.liable = Some(from);
        }
        self.in_turn = seat;
        self.last = match shape {
            SetShape::Kan => LastPlay::OpenKan,
            _ => LastPlay::Call {
                barred: swapped_kinds(set, piece.tile),
            },
        };
        Ok(())
    }

    pub fn closed_kan(&mut self, seat: usize, own: [Piece; 4]) -> Result<(), LogFault> {
        self.drawn(seat, "makes a kan")?;
        self.meld(seat, &own, None, SetShape::Kan)?;
        self.last = LastPlay::ClosedKan(own[0]);
        Ok(())
    }

    pub fn added_kan(&mut self, seat: usize, piece: Piece) -> Result<(), LogFault> {
        self.drawn(seat, "makes a kan")?;
        self.lay_down(seat, piece)?;
        self.count_kan()?;
        let pon = Set::new(piece.tile, SetShape::Triplet, true);
        let meld = self.seats[seat]
            .melds
            .iter_mut()
            .find(|meld| meld.set == pon);
        let meld = meld.ok_or_else(|| {
            LogFault::impossible(format_args!("seat {seat} has no pon to add a {piece} to"))
        })?;
        meld.set.shape = SetShape::Kan;
        self.last = LastPlay::AddedKan(piece);
        Ok(meld.tiles.put(piece)?)
    }

    pub fn kita(&mut self, seat: usize) -> Result<(), LogFault> {
        require!(self.players == Players::Three, "{}", Error::KitaWithFour);
        self.drawn(seat, "sets a north aside")?;
        self.lay_down(seat, Piece::NORTH)?;
        self.seats[seat].kita += 1;
        self.last = LastPlay::Kita;
        Ok(())
    }

    /// Lays down a seat's `own` tiles as a set, with the `called` tile if the set is open.
    fn meld(
        &mut self,
        seat: usize,
        own: &[Piece],
        called: Option<Piece>,
        shape: SetShape,
    ) -> Result<Set, LogFault> {
        let tiles = Tiles::of_pieces(own.iter().copied().chain(called))?;
        let set = Set::from_tiles(&tiles, shape, called.is_some());
        let set = set.ok_or_else(|| {
            LogFault::impossible(format_args!(
                "seat {seat} melds {tiles}, which is no such set"
            ))
        })?;
        own.iter()
            .try_for_each(|&piece| self.lay_down(seat, piece))?;
        let has_room = self.seats[seat]
            .melds
            .try_push(CalledSet { set, tiles })
            .is_ok();
        require!(has_room, "seat {seat} makes a fifth meld");
        if shape == SetShape::Kan {
            self.count_kan()?;
        }
        Ok(set)
    }

    fn count_kan(&mut self) -> Result<(), LogFault> {
        self.kans += 1;
        require!(self.kans <= MOST_KANS, "a fifth kan");
        Ok(())
    }
}

/// A bit for each kind whose discard would be swap calling: the `called` kind, and after a chi on the
/// end of a run the tile beyond its other end.
pub fn swapped_kinds(set: Set, called: Tile) -> u64 {
    let beyond = match called.0 - set.tile.0 {
        0 if set.shape == SetShape::Sequence && called.number() < 7 => called.bit() << 3,
        2 if called.number() > 3 => called.bit() >> 3,
        _ => 0,
    };
    called.bit() | beyond
}
