//! The columns of `riichi-history`, for a player of a hand and for a discard.

use std::sync::LazyLock;

use crate::jobs::mahjong::commands::yaku::append_yaku;
use crate::jobs::text::spaced;
use crate::mahjong::riichi::history::{
    CalledSet, DiscardChoice, GameReplay, HandEnding, HandReplay, PaymentAudit, PlayerSeat,
};
use crate::table::{Cells, Column, Kind, Words};

const WINDS: [&str; 4] = ["E", "S", "W", "N"];
static SEATS: LazyLock<Words> = LazyLock::new(|| Words::new(WINDS));
static ROUNDS: LazyLock<Words> = LazyLock::new(|| {
    Words::new(
        WINDS
            .iter()
            .flat_map(|wind| (1..=4).map(move |number| format!("{wind}{number}"))),
    )
});
static ENDINGS: LazyLock<Words> = LazyLock::new(|| Words::new(HandEnding::NAMES));
static AUDITS: LazyLock<Words> = LazyLock::new(|| Words::new(PaymentAudit::NAMES));

fn leading_columns() -> Vec<Column> {
    let groups = [
        Column::several("game deal players", Kind::Integer),
        Column::several("round", Kind::Word(&ROUNDS)),
        Column::several("honba", Kind::Integer),
        vec![Column::users_text("player")],
        Column::several("seat", Kind::Word(&SEATS)),
    ];
    groups.concat()
}

pub fn player_columns() -> Vec<Column> {
    let groups = [
        leading_columns(),
        Column::several("score dealt_shanten turns calls riichi_turn", Kind::Integer),
        Column::several("ending", Kind::Word(&ENDINGS)),
        Column::several("won dealt_in tenpai", Kind::Integer),
        Column::several("hand melds win_tile", Kind::Text),
        Column::several("han fu points", Kind::Integer),
        Column::several("yaku", Kind::Text),
        Column::several("net final_score place", Kind::Integer),
        Column::several("audit", Kind::Word(&AUDITS)),
    ];
    groups.concat()
}

pub fn discard_columns() -> Vec<Column> {
    let groups = [
        leading_columns(),
        Column::several("turn", Kind::Integer),
        Column::several("hand melds", Kind::Text),
        Column::several("kita", Kind::Integer),
        Column::several("dora seen played", Kind::Text),
        Column::several("shanten useful_count", Kind::Integer),
        Column::several("best", Kind::Text),
        Column::several(
            "shanten_loss useful_loss threats genbutsu dealt_in",
            Kind::Integer,
        ),
    ];
    groups.concat()
}

/// The numbers of a game and of its hand, which even a rejected hand has.
pub fn fill_numbers(game: u64, deal: Option<u32>, cells: &mut Cells) {
    cells.integer(game as i64).maybe(deal, Cells::integer);
}

/// Fills the rows of one hand.
pub struct HandRows<'a> {
    pub game: &'a GameReplay,
    /// The game's number in its file.
    pub number: u64,
    /// The hand's number in its game.
    pub deal: Option<u32>,
    pub hand: &'a HandReplay,
}

impl HandRows<'_> {
    fn fill_leading(&self, seat: usize, cells: &mut Cells) {
        let (round, name) = (self.hand.round, &self.game.names[seat]);
        fill_numbers(self.number, self.deal, cells);
        cells
            .integer(self.hand.seats.len() as i64)
            .word(4 * round.wind as u8 + round.number - 1)
            .integer(round.honba)
            .text(|out| out.extend_from_slice(name.as_bytes()))
            .word(self.hand.seats[seat].wind as u8);
    }

    pub fn fill_player(&self, seat: usize, cells: &mut Cells) {
        let (own, ending) = (&self.hand.seats[seat], self.hand.ending);
        let (piece, score) = (
            own.win.and_then(|win| win.piece),
            own.win.and_then(|win| win.score),
        );
        let standing = self.game.standings.map(|standings| standings[seat]);
        self.fill_leading(seat, cells);
        cells
            .maybe(own.score, Cells::integer)
            .maybe(own.dealt_shanten, Cells::integer)
            .integer(own.at_end.turns)
            .integer(own.at_end.calls())
            .maybe(own.at_end.riichi_turn, Cells::integer)
            .maybe(ending, |cells, ending| cells.word(ending as u8))
            .maybe(ending.map(|_| own.win.is_some()), Cells::integer)
            .maybe(ending.map(|_| own.dealt_in), Cells::integer)
            .maybe(own.is_ready, Cells::integer);
        fill_hand(&own.at_end, cells);
        cells
            .maybe(piece, |cells, piece| cells.text(|out| piece.append_to(out)))
            .maybe(score.map(|score| score.han()), Cells::integer)
            .maybe(score.map(|score| score.fu()), Cells::integer)
            .maybe(score.map(|score| score.points()), Cells::integer)
            .maybe(score, |cells, score| {
                cells.text(|out| spaced(score.yaku(), out, append_yaku))
            })
            .maybe(own.net, Cells::integer)
            .maybe(standing.map(|(score, _)| score), Cells::integer)
            .maybe(standing.map(|(_, place)| place), Cells::integer)
            .word(self.hand.audit as u8);
    }

    pub fn fill_discard(&self, choice: &DiscardChoice, cells: &mut Cells) {
        let ranked = choice.rank();
        let (played, best) = ranked
            .as_ref()
            .map(|ranked| (ranked.played, &ranked.best))
            .unzip();
        let both = played.zip(best.and_then(|best| best.first()));
        let as_near = both.filter(|(played, best)| played.shanten == best.shanten);
        self.fill_leading(choice.seat, cells);
        cells.integer(choice.before.turns + 1);
        fill_hand(&choice.before, cells);
        cells
            .integer(choice.before.kita)
            .text(|out| choice.indicators.append_to(out))
            .text(|out| choice.seen.append_to(out))
            .text(|out| choice.played.append_to(out))
            .maybe(played.map(|played| played.shanten), Cells::integer)
            .maybe(played.map(|played| played.useful.copies()), Cells::integer)
            .text(|out| {
                spaced(best.into_iter().flatten(), out, |each, out| {
                    each.tile.append_to(out)
                })
            })
            .maybe(
                both.map(|(played, best)| played.shanten - best.shanten),
                Cells::integer,
            )
            .maybe(
                as_near.map(|(played, best)| best.useful.copies() - played.useful.copies()),
                Cells::integer,
            )
            .integer(choice.threats)
            .maybe(choice.is_genbutsu, Cells::integer)
            .maybe(choice.dealt_in, Cells::integer);
    }
}

/// Fills the columns `hand` and `melds`.
fn fill_hand(seat: &PlayerSeat, cells: &mut Cells) {
    cells
        .text(|out| seat.concealed().unwrap_or_default().append_to(out))
        .text(|out| spaced(&seat.melds, out, CalledSet::append_to));
}
