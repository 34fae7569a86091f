//! The 17 lists of a hand: its round, scores and indicators, three for each seat, and its result.

use arrayvec::ArrayVec;
use serde::Deserialize;
use serde_json::Value;

use super::order::{self, Given, SeatLists};
use crate::mahjong::riichi::Wind;
use crate::mahjong::riichi::error::excerpt;
use crate::mahjong::riichi::history::LogFault;
use crate::mahjong::riichi::history::fault::require;
use crate::mahjong::riichi::history::json::{WholeNumber, points};
use crate::mahjong::riichi::history::piece::Piece;
use crate::mahjong::riichi::history::record::{
    HandRecord, HandResult, HandRound, LoggedDraw, LoggedWin, OpeningDeal, SEATS, TablePlay,
    TileClaim, dealt_hands, players_of, sum,
};

const LISTS: usize = 17;
/// The limit on a hand's JSON: twenty times what a hand needs.
const MOST_BYTES: usize = 256 << 10;
/// The discard that stands for the tile just drawn.
const DRAWN: u64 = 60;
/// The placeholder for the discard that an open kan lacks.
const FILLER: u64 = 0;

/// Fills the `hand` from its JSON, as far as that can be read.
pub fn read(text: &str, hand: &mut HandRecord) -> Result<(), LogFault> {
    require!(
        text.len() <= MOST_BYTES,
        "a hand is longer than the limit of 256 KiB"
    );
    let lists: Vec<Vec<Value>> = serde_json::from_str(text)?;
    if lists.len() != LISTS {
        let fault = if lists.len() < LISTS {
            LogFault::cut_off
        } else {
            LogFault::unreadable
        };
        return Err(fault(format!(
            "a hand has {LISTS} lists, and this has {}",
            lists.len()
        )));
    }
    let (indicators, ura) = (pieces(&lists[2])?, pieces(&lists[3])?);
    let deal = hand.deal.insert(deal(&lists, &indicators)?);
    hand.result = result(&lists[LISTS - 1], ura)?;
    let mut seats: [SeatLists; SEATS] = Default::default();
    for (seat, own) in seats.iter_mut().enumerate() {
        let took = read_moves(&lists[5 + 3 * seat], |item| taken(item, seat));
        own.took = took.map_err(|fault| fault.at(format_args!("what seat {seat} took")))?;
        let gave = read_moves(&lists[6 + 3 * seat], given);
        own.gave = gave.map_err(|fault| fault.at(format_args!("what seat {seat} gave")))?;
    }
    hand.moves = order::moves(&seats, deal, &indicators[1..])?;
    Ok(())
}

fn deal(lists: &[Vec<Value>], indicators: &[Piece]) -> Result<OpeningDeal, LogFault> {
    let [round, honba, sticks] = numbers(&lists[0])?[..] else {
        return Err(LogFault::unreadable(
            "a hand starts with its round, its honba and its sticks",
        ));
    };
    let round = usize::from(round.up_to(15, "the round")?);
    require!(!indicators.is_empty(), "the hand has no dora indicator");
    let dealt =
        Result::<Vec<_>, _>::from_iter((0..SEATS).map(|seat| pieces(&lists[4 + 3 * seat])))?;
    let hands = dealt_hands(dealt.into_iter().map(|tiles| tiles.into_iter().map(Some)))?;
    Ok(OpeningDeal {
        players: players_of(&hands),
        round: HandRound {
            wind: Wind::ALL[round / SEATS],
            number: (round % SEATS) as u8 + 1,
            honba: honba.up_to(u16::MAX, "the honba")?,
        },
        dealer: round % SEATS,
        sticks: Some(sticks.up_to(u16::MAX, "the sticks")?),
        scores: Some(points(&numbers(&lists[1])?)?),
        indicator: indicators[0],
        hands,
    })
}

/// Reads a hand's last list. Converters translate its tag, so a win is recognised by having details.
fn result(list: &[Value], ura: Vec<Piece>) -> Result<HandResult, LogFault> {
    let mut result = HandResult::default();
    let Some((tag, parts)) = list.split_first() else {
        return Ok(result);
    };
    let mut payments = [0; SEATS];
    for part in parts.chunks(2) {
        let deltas = points(&Vec::deserialize(&part[0])?)?;
        payments = sum(payments, deltas);
        let Some(detail) = part.get(1) else {
            require!(parts.len() == 1 && tag != "和了", "a win lacks its details");
            break;
        };
        result.wins.push(LoggedWin {
            winner: WholeNumber::deserialize(&detail[0])?.seat()?,
            from: WholeNumber::deserialize(&detail[1])?.seat()?,
            ura: Some(ura.clone()),
            shown: None,
        });
        require!(result.wins.len() < SEATS, "more than three players win");
    }
    result.payments = Some(payments);
    result.draw = result.wins.is_empty().then(|| LoggedDraw {
        reason: tag.as_str().map(str::to_owned),
        ready: None,
    });
    Ok(result)
}

fn numbers(list: &[Value]) -> Result<Vec<WholeNumber>, serde_json::Error> {
    list.iter().map(WholeNumber::deserialize).collect()
}

fn pieces(list: &[Value]) -> Result<Vec<Piece>, LogFault> {
    let no_tile = |item| LogFault::unreadable(format_args!("not a tile: {}", quoted(item)));
    list.iter()
        .map(|item| item.as_u64().and_then(piece).ok_or_else(|| no_tile(item)))
        .collect()
}

/// Decodes a tile. The tens are its suit, but 51 to 53 are the red fives.
fn piece(number: u64) -> Option<Piece> {
    match (number / 10, number % 10) {
        (5, suit @ 1..=3) => Piece::numbered(suit as usize - 1, 0),
        (suit @ 1..=4, number @ 1..) => Piece::numbered(suit as usize - 1, number as u8),
        _ => None,
    }
}

fn read_moves<T>(list: &[Value], read: impl Fn(&Value) -> Option<T>) -> Result<Vec<T>, LogFault> {
    let mut moves = Vec::with_capacity(list.len());
    for (number, item) in (1..).zip(list) {
        let no_move =
            || LogFault::unreadable(format_args!("item {number} is no move: {}", quoted(item)));
        moves.push(read(item).ok_or_else(no_move)?);
    }
    Ok(moves)
}

fn quoted(item: &Value) -> String {
    excerpt(item.to_string().as_bytes())
}

/// Splits a meld such as `45p4545` into its letter, the number of tiles before the letter, and all its
/// tiles.
fn split_meld(text: &str) -> Option<(u8, usize, ArrayVec<Piece, 4>)> {
    let text = text.as_bytes();
    let at = text.iter().position(u8::is_ascii_alphabetic)?;
    let mut pieces = ArrayVec::new();
    for digits in text[..at].chunks(2).chain(text[at + 1..].chunks(2)) {
        pieces
            .try_push(piece(str::from_utf8(digits).ok()?.parse().ok()?)?)
            .ok()?;
    }
    Some((text[at], at / 2, pieces))
}

/// A draw or a call. The called tile follows the letter, whose place says who discarded it.
fn taken(item: &Value, seat: usize) -> Option<TablePlay> {
    fn claim<const OWN: usize>(from: u8, piece: Piece, own: &[Piece]) -> Option<TileClaim<OWN>> {
        let own = own.try_into().ok()?;
        Some(TileClaim { from, piece, own })
    }

    let Some(text) = item.as_str() else {
        return Some(TablePlay::Draw(Some(piece(item.as_u64()?)?)));
    };
    let (letter, before, mut own) = split_meld(text)?;
    let (piece, from) = (
        own.pop_at(before)?,
        ((seat + SEATS - 1 - before.min(2)) % SEATS) as u8,
    );
    match letter {
        b'c' => claim(from, piece, &own).map(TablePlay::Chi),
        b'p' => claim(from, piece, &own).map(TablePlay::Pon),
        b'm' => claim(from, piece, &own).map(TablePlay::OpenKan),
        _ => None,
    }
}

/// A discard, a closed or added kan, a kita, or the filler after an open kan.
fn given(item: &Value) -> Option<Given> {
    let discard = |number, is_riichi| {
        let piece = if number == DRAWN {
            None
        } else {
            Some(piece(number)?)
        };
        Some(Given::Discard { piece, is_riichi })
    };
    let Some(text) = item.as_str() else {
        return match item.as_u64()? {
            FILLER => Some(Given::Nothing),
            number => discard(number, false),
        };
    };
    if let Some(number) = text.strip_prefix('r') {
        return discard(number.parse().ok()?, true);
    }
    let play = match split_meld(text)? {
        (b'a', _, own) => TablePlay::ClosedKan(own.into_inner().ok()?),
        (b'k', before, own) if own.is_full() => TablePlay::AddedKan(*own.get(before)?),
        (b'f', _, own) if own[..] == [Piece::NORTH] => TablePlay::Kita,
        _ => return None,
    };
    Some(Given::ForReplacement(play))
}
