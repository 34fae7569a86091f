//! What a log says of a game, in terms that are the same for both notations.

use arrayvec::ArrayVec;

use super::fault::require;
use super::piece::Piece;
use super::{LogFault, StatedRules};
use crate::mahjong::riichi::{Players, Wind};

/// The number of seats in a log. Three players leave the last seat empty.
pub const SEATS: usize = 4;
pub const DEALT_TILES: usize = 13;
/// Room for the moves of nearly any hand.
pub const USUAL_MOVES: usize = 160;
/// Far more hands than any game has. The limit bounds the memory that a damaged log can take.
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
    /// The hands in order, and a fault for each stretch of text between them that belongs to no hand.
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

/// One hand of a log. A damaged hand keeps what could be read, since its scores may fill gaps in the
/// hands around it.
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
    /// Whether a fault cites a move by its number, since the moves have no lines of their own.
    pub cites_moves_by_number: bool,
}

impl HandRecord {
    /// Adds the line or the number of the move at index `at` to a fault.
    pub fn at_move(&self, at: usize, fault: LogFault) -> LogFault {
        if self.cites_moves_by_number {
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

/// Each seat's first tiles. `None` is a tile that the log's owner could not see.
pub type DealtHands = [ArrayVec<Option<Piece>, DEALT_TILES>; SEATS];

/// Collects the seats' first tiles, and refuses more than four hands or more than 13 tiles.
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

/// Which hand of the game is played, such as East 2 with 1 honba.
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

    /// Whether the `next` hand may be played straight after this hand.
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
    /// The seat that gave the winning tile, which on a tsumo is the winner's own.
    pub from: usize,
    /// The ura indicators; `None` if the log leaves them out.
    pub ura: Option<Vec<Piece>>,
    /// The winning tile and the winner's concealed tiles. They are used only if the log hid the tiles
    /// during play.
    pub shown: Option<(Piece, Vec<Piece>)>,
}

#[derive(Default)]
pub struct LoggedDraw {
    pub reason: Option<String>,
    /// Who showed a ready hand.
    pub ready: Option<Vec<bool>>,
}
