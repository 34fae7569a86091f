//! What a log says of a game, in terms that are the same for both notations.

use arrayvec::ArrayVec;

use super::fault::require;
use super::piece::Piece;
use super::{LogFault, StatedRules};
use crate::mahjong::riichi::{Players, Wind};

/// The seats of a log. Three players leave the last one empty.
pub const SEATS: usize = 4;
pub const DEALT_TILES: usize = 13;
/// Room for the moves of nearly any hand.
pub const USUAL_MOVES: usize = 160;
/// Far more than any game has. It bounds the memory that a damaged log can take.
pub const MOST_HANDS: usize = 1000;

/// Scores, or changes of score, by seat.
pub type Points = [i64; SEATS];

pub fn sum(left: Points, right: Points) -> Points {
    std::array::from_fn(|seat| left[seat] + right[seat])
}

pub fn difference(left: Points, right: Points) -> Points {
    sum(left, right.map(|points| -points))
}

#[derive(Default)]
pub struct GameRecord {
    pub(super) names: Vec<String>,
    pub(super) rules: StatedRules,
    /// The hands, and between them the faults of any text that belongs to none.
    pub(super) parts: Vec<Result<HandRecord, LogFault>>,
    /// Whether the log goes on to the end of the game.
    pub(super) is_finished: bool,
    pub(super) final_scores: Option<Points>,
}

impl GameRecord {
    pub(super) fn too_many_hands() -> LogFault {
        LogFault::unreadable("a game has more than the limit of 1,000 hands; the rest is not read")
    }
}

/// A damaged hand keeps what could be read of it, since its scores serve its neighbours.
#[derive(Default)]
pub struct HandRecord {
    pub deal: Option<OpeningDeal>,
    pub moves: Vec<LoggedMove>,
    pub result: HandResult,
    /// Whether the log goes on after the hand, so that it was not cut off there.
    pub has_end: bool,
    /// The first thing that could not be read.
    pub fault: Option<LogFault>,
    /// The lines of the hand's start and of its last event.
    pub lines: [u64; 2],
    /// Whether the moves have no lines of their own, and go by their numbers.
    pub numbers_moves: bool,
}

impl HandRecord {
    /// Adds the place of the move with this index to a fault.
    pub fn at_move(&self, at: usize, fault: LogFault) -> LogFault {
        if self.numbers_moves {
            return fault
                .at(format_args!("move {}", at + 1))
                .on_line(self.lines[0]);
        }
        fault.on_line(self.moves[at].line)
    }
}

pub struct OpeningDeal {
    pub players: Players,
    pub round: HandRound,
    pub dealer: usize,
    pub sticks: Option<u16>,
    pub scores: Option<Points>,
    pub indicator: Piece,
    pub hands: DealtHands,
}

/// `None` is a tile that the log's owner could not see.
pub type DealtHands = [ArrayVec<Option<Piece>, DEALT_TILES>; SEATS];

/// Refuses more hands, or more tiles, than there is room for.
pub fn dealt_hands(
    lists: impl Iterator<Item: ExactSizeIterator<Item = Option<Piece>>>,
) -> Result<DealtHands, LogFault> {
    let mut hands = DealtHands::default();
    for (seat, tiles) in lists.enumerate() {
        require!(seat < SEATS, "more than four hands are dealt");
        require!(
            tiles.len() <= DEALT_TILES,
            "seat {seat} is dealt {} tiles",
            tiles.len()
        );
        hands[seat].extend(tiles);
    }
    Ok(hands)
}

pub fn players_of(hands: &DealtHands) -> Players {
    if hands[SEATS - 1].is_empty() {
        Players::Three
    } else {
        Players::Four
    }
}

/// As in East 2 with 1 honba.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandRound {
    pub wind: Wind,
    pub number: u8,
    pub honba: u16,
}

impl HandRound {
    pub const FIRST: Self = Self {
        wind: Wind::East,
        number: 1,
        honba: 0,
    };

    /// Whether the `next` may be played straight after this one.
    pub fn leads_to(self, next: Self, seats: usize) -> bool {
        let turn = |round: Self| round.wind as usize * seats + usize::from(round.number);
        let has_more_honba = self.honba.checked_add(1) == Some(next.honba);
        match turn(next).checked_sub(turn(self)) {
            Some(0) => has_more_honba,
            Some(1) => has_more_honba || next.honba == 0,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoggedMove {
    pub seat: u8,
    pub play: TablePlay,
    pub line: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TablePlay {
    Draw(Option<Piece>),
    Discard(Piece),
    /// The seat's next discard declares riichi.
    Riichi,
    Chi(TileClaim<2>),
    Pon(TileClaim<2>),
    OpenKan(TileClaim<3>),
    ClosedKan([Piece; 4]),
    AddedKan(Piece),
    Kita,
    /// One more dora indicator, which is nobody's move.
    Indicator(Piece),
}

/// The call of a discard, with the caller's own tiles that make the set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileClaim<const OWN: usize> {
    pub from: u8,
    pub piece: Piece,
    pub own: [Piece; OWN],
}

#[derive(Default)]
pub struct HandResult {
    pub wins: Vec<LoggedWin>,
    pub draw: Option<LoggedDraw>,
    /// The sum of all payments, without this hand's riichi sticks.
    pub payments: Option<Points>,
    pub scores_after: Option<Points>,
}

impl HandResult {
    pub fn is_logged(&self) -> bool {
        !self.wins.is_empty() || self.draw.is_some()
    }
}

#[derive(Default)]
pub struct LoggedWin {
    pub winner: usize,
    /// The winner's own seat on a tsumo.
    pub from: usize,
    pub ura: Option<Vec<Piece>>,
    /// The winning tile and the concealed tiles, which count only where tiles were hidden.
    pub shown: Option<(Piece, Vec<Piece>)>,
}

#[derive(Default)]
pub struct LoggedDraw {
    pub reason: Option<String>,
    /// Who showed a ready hand.
    pub ready: Option<Vec<bool>>,
}
