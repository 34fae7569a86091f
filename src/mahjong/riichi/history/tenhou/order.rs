//! Puts the seats' moves in the order of play, which the notation does not store.
//!
//! A seat may let a tile pass and call another copy later. So a call that fits is only tried, and the
//! search backtracks if it fails.

use crate::mahjong::riichi::history::LogFault;
use crate::mahjong::riichi::history::piece::Piece;
use crate::mahjong::riichi::history::record::{
    LoggedMove, OpeningDeal, SEATS, TablePlay, USUAL_MOVES,
};

/// A real hand takes about 100 turns, with the failed tries. A damaged hand could branch at every
/// discard.
const MOST_TURNS_TRIED: usize = 5000;

/// What a seat took and what it then gave, turn by turn.
#[derive(Default)]
pub struct SeatLists {
    pub took: Vec<TablePlay>,
    pub gave: Vec<Given>,
}

#[derive(Clone, Copy)]
pub enum Given {
    /// A discard. `piece` is `None` for the tile just drawn.
    Discard {
        piece: Option<Piece>,
        is_riichi: bool,
    },
    /// A closed kan, an added kan or a kita.
    ForReplacement(TablePlay),
    /// The filler after an open kan.
    Nothing,
}

/// A point of the hand at which a seat is to take a tile.
#[derive(Clone, Copy)]
struct TurnPoint {
    seat: usize,
    is_call: bool,
    /// How many turns each seat has had.
    turns: [usize; SEATS],
    /// How many moves have been made.
    moves: usize,
}

/// The moves of a hand, with the indicators that its kans turned.
pub fn moves(
    seats: &[SeatLists; SEATS],
    deal: &OpeningDeal,
    indicators: &[Piece],
) -> Result<Vec<LoggedMove>, LogFault> {
    let start = TurnPoint {
        seat: deal.dealer,
        is_call: false,
        turns: [0; SEATS],
        moves: 0,
    };
    let (mut untried, mut furthest) = (vec![start], start);
    let mut moves = Vec::with_capacity(USUAL_MOVES);
    for _ in 0..MOST_TURNS_TRIED {
        let Some(mut point) = untried.pop() else {
            break;
        };
        if point.moves > furthest.moves {
            furthest = point;
        }
        moves.truncate(point.moves);
        let (seat, turn) = (point.seat, point.turns[point.seat]);
        let (took, gave) = (seats[seat].took.get(turn), seats[seat].gave.get(turn));
        if let Some(&took) = took {
            if point.is_call == matches!(took, TablePlay::Draw(_))
                || add_turn(seat, took, gave, &mut moves).is_none()
            {
                continue;
            }
            (point.turns[seat], point.moves) = (turn + 1, moves.len());
        }
        let is_used_up =
            |(own, turns): (&SeatLists, usize)| own.took.len() == turns && own.gave.len() <= turns;
        if seats.iter().zip(point.turns).all(is_used_up) {
            return Ok(with_indicators(moves, indicators));
        }
        if took.is_some() && gave.is_some() {
            let last = moves.last().expect("a turn has a move").play;
            add_next_turns(point, last, seats, deal.players.count(), &mut untried);
        }
    }
    let (seat, turn) = (furthest.seat, furthest.turns[furthest.seat] + 1);
    let cause =
        format!("the seats' lists fit no order of play; they stop at item {turn} of seat {seat}");
    Err(LogFault::impossible(cause).at(format_args!("move {}", furthest.moves + 1)))
}

/// Adds the moves of one turn; `None` if what the seat gave cannot follow what it took.
fn add_turn(
    seat: usize,
    took: TablePlay,
    gave: Option<&Given>,
    moves: &mut Vec<LoggedMove>,
) -> Option<()> {
    let (seat, line) = (seat as u8, 0);
    let mut add = |play| moves.push(LoggedMove { seat, play, line });
    add(took);
    match (took, gave) {
        (_, None) | (TablePlay::OpenKan(_), Some(Given::Nothing)) => {}
        (_, Some(Given::Nothing)) => return None,
        (_, Some(&Given::ForReplacement(play))) => add(play),
        (_, Some(&Given::Discard { piece, is_riichi })) => {
            let drawn = if let TablePlay::Draw(drawn) = took {
                drawn
            } else {
                None
            };
            if is_riichi {
                add(TablePlay::Riichi);
            }
            add(TablePlay::Discard(piece.or(drawn)?));
        }
    }
    Some(())
}

/// Pushes the turns that may follow the `last` play, with the likeliest on top: a pon or kan, then a
/// chi, then a draw.
fn add_next_turns(
    point: TurnPoint,
    last: TablePlay,
    seats: &[SeatLists],
    players: usize,
    untried: &mut Vec<TurnPoint>,
) {
    let TurnPoint { turns, moves, .. } = point;
    let turn_of = |seat, is_call| TurnPoint {
        seat,
        is_call,
        turns,
        moves,
    };
    let TablePlay::Discard(discard) = last else {
        return untried.push(turn_of(point.seat, false));
    };
    untried.push(turn_of((point.seat + 1) % players, false));
    for is_chi in [true, false] {
        let callers = (0..players).filter(|&seat| {
            let called = match seats[seat].took.get(turns[seat]) {
                Some(TablePlay::Chi(chi)) if is_chi => (chi.from, chi.piece),
                Some(TablePlay::Pon(pon)) if !is_chi => (pon.from, pon.piece),
                Some(TablePlay::OpenKan(kan)) if !is_chi => (kan.from, kan.piece),
                _ => return false,
            };
            called == (point.seat as u8, discard)
        });
        untried.extend(callers.map(|seat| turn_of(seat, true)));
    }
}

/// Inserts the dora indicators: each kan's before the next discard, and any that are left at the end.
fn with_indicators(moves: Vec<LoggedMove>, indicators: &[Piece]) -> Vec<LoggedMove> {
    if indicators.is_empty() {
        return moves;
    }
    let turned = |&piece| LoggedMove {
        seat: 0,
        play: TablePlay::Indicator(piece),
        line: 0,
    };
    let (mut all, mut indicators, mut due) = (Vec::new(), indicators.iter().map(turned), 0);
    for each in moves {
        match each.play {
            TablePlay::OpenKan(_) | TablePlay::ClosedKan(_) | TablePlay::AddedKan(_) => due += 1,
            TablePlay::Discard(_) => all.extend(indicators.by_ref().take(std::mem::take(&mut due))),
            _ => {}
        }
        all.push(each);
    }
    all.extend(indicators);
    all
}
