//! The result rows of a hand: one for each player, or one for each action.

use std::sync::LazyLock;

use super::starting_hands::{STARTING_HANDS, starting_hand};
use crate::jobs::poker::commands::results::category_column;
use crate::poker::history::{
    Audit, Choice, Decision, Money, Player, Position, Replay, Round, Variant,
};
use crate::poker::{Card, Category};
use crate::table::{Cells, Column, Kind, Words};

pub static GAMES: LazyLock<Words> = LazyLock::new(|| Words::new(Variant::NAMES));
static POSITIONS: LazyLock<Words> = LazyLock::new(|| Words::new(Position::NAMES));

pub fn player_columns() -> Vec<Column> {
    static AUDITS: LazyLock<Words> = LazyLock::new(|| Words::new(Audit::NAMES));
    [
        Column::several("time", Kind::Text),
        Column::several("game", Kind::Word(&GAMES)),
        vec![Column::users_text("currency")],
        Column::several("big_blind", Kind::Amount),
        vec![Column::users_text("player")],
        Column::several("stack", Kind::Amount),
        Column::several("position", Kind::Word(&POSITIONS)),
        Column::several("cards board", Kind::Text),
        vec![category_column()],
        Column::several("vpip pfr three_bet saw_flop showdown", Kind::Integer),
        Column::several("invested won net allin_net", Kind::Amount),
        ["site", "table", "tournament"]
            .map(Column::users_text)
            .into(),
        Column::several("seats hero", Kind::Integer),
        Column::several("starting_hand", Kind::Word(&STARTING_HANDS)),
        Column::several("rake", Kind::Amount),
        Column::several("steal fold_to_three_bet cbet fold_to_cbet", Kind::Integer),
        Column::several("audit", Kind::Word(&AUDITS)),
    ]
    .concat()
}

#[inline]
pub fn fill_player(hand: &Replay, player: &Player, cells: &mut Cells) {
    text(cells, hand.time);
    cells.word(hand.variant as usize);
    text(cells, hand.currency);
    money(cells, hand.big_blind);
    text(cells, Some(player.name));
    money(cells, player.stack);
    cells.maybe(player.position.map(|place| place as usize), Cells::word);
    cards(cells, player.cards());
    cards(cells, hand.board());
    cells.maybe(player.category.map(Category::class), Cells::word);
    for fact in [player.vpip, player.pfr, player.three_bet, player.saw_flop] {
        cells.maybe(fact, Cells::integer);
    }
    cells.integer(player.showdown);
    for amount in [
        Some(player.invested),
        player.won,
        player.net(),
        player.allin_net,
    ] {
        money(cells, amount);
    }
    for name in [hand.site, hand.table, hand.tournament] {
        text(cells, name);
    }
    cells.integer(hand.players.len() as i64);
    cells.maybe(player.is_hero, Cells::integer);
    cells.maybe(starting_hand(hand, player), Cells::word);
    money(cells, player.rake);
    for fact in [
        player.steal,
        player.fold_to_three_bet,
        player.cbet,
        player.fold_to_cbet,
    ] {
        cells.maybe(fact, Cells::integer);
    }
    cells.word(hand.audit as usize);
}

pub fn action_columns() -> Vec<Column> {
    static STREETS: LazyLock<Words> = LazyLock::new(|| Words::new(Round::NAMES));
    static ACTIONS: LazyLock<Words> = LazyLock::new(|| Words::new(Choice::NAMES));
    [
        Column::several("game", Kind::Word(&GAMES)),
        vec![Column::users_text("player")],
        Column::several("position", Kind::Word(&POSITIONS)),
        Column::several("street", Kind::Word(&STREETS)),
        Column::several("cards board", Kind::Text),
        Column::several("action", Kind::Word(&ACTIONS)),
        Column::several("amount to_call pot stack", Kind::Amount),
        Column::several("live", Kind::Integer),
    ]
    .concat()
}

#[inline]
pub fn fill_action(hand: &Replay, decision: &Decision, cells: &mut Cells) {
    let player = &hand.players[decision.seat];
    cells.word(hand.variant as usize);
    text(cells, Some(player.name));
    cells.maybe(player.position.map(|place| place as usize), Cells::word);
    cells.word(decision.round as usize);
    cards(cells, decision.cards());
    cards(cells, &hand.board()[..decision.board_cards]);
    cells.word(decision.choice as usize);
    for amount in [decision.amount, decision.to_call, decision.pot] {
        money(cells, Some(amount));
    }
    money(cells, decision.stack);
    cells.integer(decision.live as i64);
}

#[inline(always)]
fn text(cells: &mut Cells, text: Option<&str>) {
    cells.text(|out| out.extend_from_slice(text.unwrap_or_default().as_bytes()));
}

#[inline(always)]
fn money(cells: &mut Cells, amount: Option<Money>) {
    cells.maybe(amount.map(Money::ten_thousandths), Cells::decimal);
}

#[inline(always)]
fn cards(cells: &mut Cells, cards: &[Card]) {
    cells.text(|out| {
        for [rank, suit] in cards.iter().map(|card| card.letters()) {
            out.extend_from_slice(&[rank, suit.to_ascii_lowercase()]);
        }
    });
}
