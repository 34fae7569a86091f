//! How the players of generated games choose their moves.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::calls::{MOST_KANS, swapped_kinds};
use super::piece::Piece;
use super::record::{TablePlay, TileClaim};
use super::settlement::STICK;
use super::table::{GameTable, LastPlay};
use crate::mahjong::riichi::set::{Set, SetShape};
use crate::mahjong::riichi::tile::{HONOUR_SUIT, mask};
use crate::mahjong::riichi::{Form, Players, Rules, Tile, Tiles, View};

/// The seats that win on the tile that was just drawn or offered, in their order of play.
pub fn winners(table: &mut GameTable, rules: Rules) -> Vec<usize> {
    let (in_turn, no_ura) = (table.in_turn, Tiles::default());
    if let LastPlay::Draw {
        piece: Some(piece), ..
    } = table.last
    {
        return Vec::from_iter(
            table
                .score(in_turn, piece, no_ura, rules)
                .is_ok()
                .then_some(in_turn),
        );
    }
    let Some(piece) = table.last.offer() else {
        return Vec::new();
    };
    let others = table.others(in_turn);
    let wins = |&seat: &usize| {
        let waiting = table.seats[seat].concealed;
        let wins = table.seats[seat].may_ron(piece, table.players)
            && table.seats[seat].concealed.put(piece).is_ok()
            && table.score(seat, piece, no_ura, rules).is_ok();
        table.seats[seat].concealed = waiting;
        wins
    };
    others.filter(wins).collect()
}

/// A kan or a kita that the seat in turn may make. A seat in riichi makes no kan, which could change
/// its wait.
pub fn kan_or_kita(table: &GameTable) -> Option<TablePlay> {
    let (own, LastPlay::Draw { piece: drawn, .. }) = (&table.seats[table.in_turn], table.last)
    else {
        return None;
    };
    let is_free = own.riichi_turn.is_none();
    let has_north =
        drawn == Some(Piece::NORTH) || is_free && Tile::NORTH.is_in(own.concealed.kinds);
    let first_of = |kinds: u64| {
        Tile::in_mask(kinds)
            .next()
            .map(|tile| Vec::from_iter(own.concealed.pieces_of(tile)))
    };
    match () {
        () if table.draws_left == 0 => None,
        () if table.players == Players::Three && has_north => Some(TablePlay::Kita),
        () if !is_free || table.kans == MOST_KANS => None,
        () => match first_of(
            own.concealed.kinds_by_count_bit(2) | own.concealed.kinds & own.melded_triplets(),
        )?[..]
        {
            [a, b, c, d] => Some(TablePlay::ClosedKan([a, b, c, d])),
            [added] => Some(TablePlay::AddedKan(added)),
            _ => None,
        },
    }
}

/// The discard of the seat in turn, usually one of the best, and whether it leaves the hand ready.
pub fn discard(table: &GameTable, rng: &mut impl Rng) -> (Piece, bool) {
    let own = &table.seats[table.in_turn];
    let mut allowed = match table.last {
        LastPlay::Draw {
            piece: Some(piece), ..
        } if own.riichi_turn.is_some() => return (piece, true),
        LastPlay::Call { barred } => own.concealed.kinds & !barred,
        _ => own.concealed.kinds,
    };
    if rng.random_ratio(1, 12) {
        allowed = Tile::in_mask(allowed)
            .choose(rng)
            .map_or(allowed, Tile::bit);
    }
    let view = View {
        players: table.players,
        ..View::default()
    };
    let best = own.hand().and_then(|hand| {
        hand.best_discards_among(allowed, Form::Any, &view)
            .ok()?
            .choose(rng)
    });
    let best = best.expect("a call leaves a tile to discard");
    let piece = own
        .concealed
        .pieces_of(best.tile)
        .next()
        .expect("the tile is held");
    (piece, best.shanten == 0)
}

pub fn may_declare_riichi(table: &GameTable, score: i64) -> bool {
    let (own, has_next_draw) = (
        &table.seats[table.in_turn],
        usize::from(table.draws_left) >= table.players.count(),
    );
    own.riichi_turn.is_none() && own.calls() == 0 && score >= STICK && has_next_draw
}

/// The seat that calls a discard, and its call. Dragons are always called, and an open hand calls more
/// often than a closed one.
pub fn call(table: &GameTable, piece: Piece, rng: &mut impl Rng) -> Option<(usize, TablePlay)> {
    let (from, next) = (table.in_turn as u8, table.others(table.in_turn).next()?);
    let mut wants = |seat: usize| {
        let own = &table.seats[seat];
        let odds = if own.calls() > 0 { 3 } else { 20 };
        own.riichi_turn.is_none() && (piece.tile.is_in(mask::DRAGONS) || rng.random_ratio(1, odds))
    };
    for seat in table.others(table.in_turn) {
        let play = match Vec::from_iter(table.seats[seat].concealed.pieces_of(piece.tile))[..] {
            [a, b, c] if table.kans < MOST_KANS => TablePlay::OpenKan(TileClaim {
                from,
                piece,
                own: [a, b, c],
            }),
            [a, b, ..] => TablePlay::Pon(TileClaim {
                from,
                piece,
                own: [a, b],
            }),
            _ => continue,
        };
        if wants(seat) {
            return Some((seat, play));
        }
    }
    let own = chi_partners(table.seats[next].concealed, piece)?;
    (table.players == Players::Four && wants(next))
        .then_some((next, TablePlay::Chi(TileClaim { from, piece, own })))
}

/// Two held pieces that make a run with the discarded `piece`, and leave a tile that is not barred as
/// swap calling.
fn chi_partners(held: Tiles, piece: Piece) -> Option<[Piece; 2]> {
    let (suit, number) = (piece.tile.suit(), piece.tile.number());
    let lowest = (number.max(3) - 2..=number.min(7)).filter(|_| suit != HONOUR_SUIT);
    lowest
        .map(|lowest| Set::new(Tile::new(suit, lowest), SetShape::Sequence, true))
        .find_map(|run| {
            let mut partners = Tile::in_mask(run.kinds() & !piece.tile.bit())
                .map(|tile| held.pieces_of(tile).next());
            let own = [partners.next()??, partners.next()??];
            let left = held.without(own[0].tile).without(own[1].tile);
            (left.kinds & !swapped_kinds(run, piece.tile) != 0).then_some(own)
        })
}
