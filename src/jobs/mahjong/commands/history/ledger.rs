//! `riichi-history --players`: each player's places and statistics, apart for tables of three and of
//! four.

use anyhow::Result;

use crate::jobs::ledger::Aggregate::{IntegerSum, Mean};
use crate::jobs::ledger::{self, Figure, ONE, add_word, share, words_of};
use crate::mahjong::riichi::history::{GameReplay, HandReplay, SeatReplay};
use crate::table::{Accounts, Cells, Column, GeneratedTable, Kind};

/// One player's hand.
struct SeatedHand<'a> {
    hand: &'a HandReplay,
    own: &'a SeatReplay,
    /// Whether this is the game's first hand, which alone counts the game and the player's place in it.
    is_first: bool,
    place: Option<u8>,
}

/// What one hand adds to a figure, if it counts towards it.
type RiichiAddend = fn(&SeatedHand) -> Option<i128>;

const FIGURES: [Figure<RiichiAddend>; 14] = [
    Figure("games", IntegerSum, |seat| Some(seat.is_first.into())),
    Figure("hands", IntegerSum, |_| Some(1)),
    Figure("mean_place", Mean, |seat| {
        Some(ONE * i128::from(seat.place?))
    }),
    Figure("first", Mean, |seat| share(Some(seat.place? == 1))),
    Figure("second", Mean, |seat| share(Some(seat.place? == 2))),
    Figure("third", Mean, |seat| share(Some(seat.place? == 3))),
    Figure("fourth", Mean, |seat| share(Some(seat.place? == 4))),
    Figure("net", IntegerSum, |seat| seat.own.net.map(i128::from)),
    Figure("win", Mean, |seat| {
        share(seat.hand.ending.map(|_| seat.own.win.is_some()))
    }),
    Figure("deal_in", Mean, |seat| {
        share(seat.hand.ending.map(|_| seat.own.dealt_in))
    }),
    Figure("riichi", Mean, |seat| {
        share(Some(seat.own.at_end.riichi_turn.is_some()))
    }),
    Figure("call", Mean, |seat| {
        share(Some(seat.own.at_end.calls() > 0))
    }),
    Figure("mean_win", Mean, |seat| points(seat.own)),
    Figure("mean_deal_in", Mean, |seat| {
        let winners = seat.hand.seats.iter().filter(|other| other.win.is_some());
        seat.own.dealt_in.then(|| winners.map(points).sum())?
    }),
];

fn points(winner: &SeatReplay) -> Option<i128> {
    Some(ONE * i128::from(winner.win?.score?.points()))
}

/// Adds a hand to the account of each of its players.
pub fn enter(game: &GameReplay, hand: &HandReplay, is_first: bool, accounts: &mut Accounts) {
    let mut key = Vec::new();
    for (seat, own) in hand.seats.iter().enumerate() {
        key.clear();
        add_word(&mut key, &game.names[seat]);
        add_word(&mut key, itoa::Buffer::new().format(hand.seats.len()));
        let place = game
            .standings
            .filter(|_| is_first)
            .map(|standings| standings[seat].1);
        let seated = SeatedHand {
            hand,
            own,
            is_first,
            place,
        };
        accounts.enter(&key, FIGURES.map(|Figure(_, _, addend)| addend(&seated)));
    }
}

/// The table, with the players who have most games first.
pub fn table(accounts: &Accounts) -> Result<GeneratedTable> {
    let mut rows = ledger::rows(accounts, &FIGURES)?;
    rows.sort_unstable_by(|left, right| {
        let by_name = || words_of(&left.key).cmp(words_of(&right.key));
        right.values[0].cmp(&left.values[0]).then_with(by_name)
    });
    let keys = [
        Column::users_text("player"),
        Column::new("players", Kind::Integer),
    ];
    Ok(GeneratedTable {
        columns: keys
            .into_iter()
            .chain(FIGURES.each_ref().map(Figure::column))
            .collect(),
        rows: rows.len(),
        fill: Box::new(move |number, cells| {
            let row = &rows[number as usize];
            let mut words = words_of(&row.key);
            cells.display(words.next().unwrap_or_default());
            cells.maybe(
                words.next().and_then(|players| players.parse::<u8>().ok()),
                Cells::integer,
            );
            FIGURES
                .iter()
                .zip(row.values)
                .for_each(|(figure, value)| figure.fill(value, cells));
        }),
    })
}
