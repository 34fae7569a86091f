//! The table during one hand. It applies each move, and refuses an impossible one.

use super::LogFault;
use super::fault::require;
use super::piece::Piece;
use super::record::{DEALT_TILES, HandRound, OpeningDeal, SEATS, TablePlay};
use super::seat::PlayerSeat;
use crate::mahjong::riichi::set::SetShape;
use crate::mahjong::riichi::{Error, Flag, Players, Tiles, Wind};

/// What the seat in turn did last.
#[derive(Clone, Copy, PartialEq)]
pub enum LastPlay {
    Deal,
    Draw {
        piece: Option<Piece>,
        is_replacement: bool,
    },
    /// A chi or pon, with a bit for each kind whose discard would be swap calling.
    Call {
        barred: u64,
    },
    Discard(Piece),
    OpenKan,
    ClosedKan(Piece),
    AddedKan(Piece),
    Kita,
}

impl LastPlay {
    /// The tile that the play offers to the other seats for a ron. A closed kan offers none, since only
    /// thirteen orphans may rob it.
    pub fn offer(self) -> Option<Piece> {
        match self {
            Self::Discard(piece) | Self::AddedKan(piece) => Some(piece),
            Self::Kita => Some(Piece::NORTH),
            _ => None,
        }
    }
}

pub struct GameTable {
    pub players: Players,
    pub round: HandRound,
    pub dealer: usize,
    pub seats: [PlayerSeat; SEATS],
    pub in_turn: usize,
    pub last: LastPlay,
    /// Whether the next discard declares riichi.
    is_declaring: bool,
    pub draws_left: u8,
    pub kans: u8,
    /// Whether there has been any call, kan or kita.
    pub is_interrupted: bool,
    pub has_hidden_tiles: bool,
    pub indicators: Tiles,
    /// Discards, melds and kita.
    pub face_up: Tiles,
    /// Every tile that the log has shown, so that a fifth copy is noticed.
    shown: Tiles,
}

impl GameTable {
    pub fn new(deal: &OpeningDeal) -> Result<Self, LogFault> {
        let (players, dealer) = (deal.players, deal.dealer);
        require!(
            dealer < players.count(),
            "three players have no seat {dealer} to deal"
        );
        let mut table = Self {
            players,
            round: deal.round,
            dealer,
            seats: Default::default(),
            in_turn: dealer,
            last: LastPlay::Deal,
            is_declaring: false,
            draws_left: if players == Players::Three { 55 } else { 70 },
            kans: 0,
            is_interrupted: false,
            has_hidden_tiles: false,
            indicators: Tiles::default(),
            face_up: Tiles::default(),
            shown: Tiles::default(),
        };
        for (seat, hand) in deal.hands[..players.count()].iter().enumerate() {
            require!(
                hand.len() == DEALT_TILES,
                "seat {seat} is dealt {} tiles",
                hand.len()
            );
            hand.iter().try_for_each(|&piece| table.give(seat, piece))?;
        }
        table.turn_indicator(deal.indicator)?;
        Ok(table)
    }

    /// The seats that are taken.
    pub fn seated(&self) -> &[PlayerSeat] {
        &self.seats[..self.players.count()]
    }

    /// The other seats, in their order of play after `seat`.
    pub fn others(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        (seat + 1..self.players.count()).chain(0..seat)
    }

    pub fn wind(&self, seat: usize) -> Wind {
        let count = self.players.count();
        Wind::ALL[(seat + count - self.dealer) % count]
    }

    /// Whether a seat has yet to discard, with no call before it.
    pub fn is_first_turn(&self, seat: usize) -> bool {
        self.seats[seat].turns == 0 && !self.is_interrupted
    }

    #[inline(always)]
    pub fn play(&mut self, seat: usize, play: TablePlay) -> Result<(), LogFault> {
        require!(
            seat < self.players.count(),
            "three players have no seat {seat}"
        );
        match play {
            TablePlay::Draw(piece) => self.draw(seat, piece),
            TablePlay::Discard(piece) => self.discard(seat, piece),
            TablePlay::Riichi => self.declare_riichi(seat),
            TablePlay::Chi(claim) => self.call(seat, claim, SetShape::Sequence),
            TablePlay::Pon(claim) => self.call(seat, claim, SetShape::Triplet),
            TablePlay::OpenKan(claim) => self.call(seat, claim, SetShape::Kan),
            TablePlay::ClosedKan(own) => self.closed_kan(seat, own),
            TablePlay::AddedKan(piece) => self.added_kan(seat, piece),
            TablePlay::Kita => self.kita(seat),
            TablePlay::Indicator(piece) => self.turn_indicator(piece),
        }
    }

    #[inline(always)]
    fn draw(&mut self, seat: usize, piece: Option<Piece>) -> Result<(), LogFault> {
        let (due, is_replacement) = match self.last {
            LastPlay::Deal => (Some(self.dealer), false),
            LastPlay::Discard(_) => (self.others(self.in_turn).next(), false),
            LastPlay::Draw { .. } | LastPlay::Call { .. } => (None, false),
            _ => (Some(self.in_turn), true),
        };
        require!(due == Some(seat), "seat {seat} draws out of turn");
        require!(self.draws_left > 0, "seat {seat} draws from an empty wall");
        self.let_offer_pass();
        if is_replacement {
            self.interrupt();
        }
        (self.in_turn, self.last) = (
            seat,
            LastPlay::Draw {
                piece,
                is_replacement,
            },
        );
        self.draws_left -= 1;
        self.give(seat, piece)
    }

    #[inline(always)]
    fn discard(&mut self, seat: usize, piece: Piece) -> Result<(), LogFault> {
        let drawn = match self.last {
            LastPlay::Call { .. } if seat == self.in_turn => None,
            _ => self.drawn(seat, "discards")?,
        };
        self.lay_down(seat, piece)?;
        let (is_first, own) = (self.is_first_turn(seat), &mut self.seats[seat]);
        if own.riichi_turn.is_some() {
            let is_drawn = drawn.is_none_or(|drawn| drawn.tile == piece.tile);
            require!(
                is_drawn,
                "seat {seat} is in riichi, and discards a {piece} that it did not just draw"
            );
        } else {
            own.passed = 0;
        }
        own.turns += 1;
        own.discarded |= piece.tile.bit();
        own.has_ippatsu = std::mem::take(&mut self.is_declaring);
        if own.has_ippatsu {
            own.riichi_turn = Some(own.turns);
            own.riichi_flag = Some(if is_first {
                Flag::DoubleRiichi
            } else {
                Flag::Riichi
            });
        }
        self.last = LastPlay::Discard(piece);
        Ok(())
    }

    fn declare_riichi(&mut self, seat: usize) -> Result<(), LogFault> {
        self.drawn(seat, "declares riichi")?;
        let own = &self.seats[seat];
        require!(
            own.riichi_turn.is_none(),
            "seat {seat} declares riichi twice"
        );
        require!(
            own.calls() == 0,
            "seat {seat} declares riichi with an open hand"
        );
        self.is_declaring = true;
        Ok(())
    }

    fn turn_indicator(&mut self, piece: Piece) -> Result<(), LogFault> {
        self.show(piece)?;
        Ok(self.indicators.put(piece)?)
    }

    /// The tile that a seat has just drawn, or `None` if it is hidden. A seat that has not drawn is a
    /// fault, whose message says that it `acts`.
    #[inline(always)]
    pub fn drawn(&mut self, seat: usize, acts: &str) -> Result<Option<Piece>, LogFault> {
        // Some logs leave out the first draw of a dealer whose tiles they hide.
        if matches!(self.last, LastPlay::Deal) && self.seats[seat].hidden > 0 {
            self.draw(seat, None)?;
        }
        match self.last {
            LastPlay::Draw { piece, .. } if seat == self.in_turn => Ok(piece),
            _ => Err(LogFault::impossible(format_args!(
                "seat {seat} {acts} without having drawn"
            ))),
        }
    }

    /// Notes that nobody won on the offered tile. It then counts for the others' furiten, and a riichi
    /// declared with it pays its stick.
    #[inline(always)]
    pub fn let_offer_pass(&mut self) {
        let Some(piece) = self.last.offer() else {
            return;
        };
        let own_passed = self.seats[self.in_turn].passed;
        self.seats
            .iter_mut()
            .for_each(|seat| seat.passed |= piece.tile.bit());
        let own = &mut self.seats[self.in_turn];
        (own.passed, own.has_paid_stick) = (own_passed, own.riichi_turn.is_some());
    }

    /// Notes a call, a kan or a kita, which ends ippatsu and the first turn for everyone.
    pub fn interrupt(&mut self) {
        self.is_interrupted = true;
        self.seats
            .iter_mut()
            .for_each(|seat| seat.has_ippatsu = false);
    }

    /// Adds a dealt or drawn piece to a seat's concealed tiles.
    #[inline(always)]
    fn give(&mut self, seat: usize, piece: Option<Piece>) -> Result<(), LogFault> {
        let Some(piece) = piece else {
            self.has_hidden_tiles = true;
            self.seats[seat].hidden += 1;
            return Ok(());
        };
        self.show(piece)?;
        Ok(self.seats[seat].concealed.put(piece)?)
    }

    /// Moves a piece from a seat's concealed tiles into everybody's sight.
    #[inline(always)]
    pub fn lay_down(&mut self, seat: usize, piece: Piece) -> Result<(), LogFault> {
        let own = &mut self.seats[seat];
        if !own.concealed.take(piece) {
            require!(own.hidden > 0, "seat {seat} does not hold a {piece}");
            own.hidden -= 1;
            self.show(piece)?;
        }
        Ok(self.face_up.put(piece)?)
    }

    /// Counts a piece that the log shows for the first time, and refuses a fifth copy or a tile that is
    /// not in the game.
    #[inline(always)]
    fn show(&mut self, piece: Piece) -> Result<(), LogFault> {
        require!(
            piece.tile.is_in(self.players.kinds()),
            "{}",
            Error::AbsentTile(piece.tile)
        );
        Ok(self.shown.put(piece)?)
    }
}
