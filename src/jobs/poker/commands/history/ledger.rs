//! `history --players`: each player's results and statistics over all their hands.

use std::cmp::Reverse;

use anyhow::Result;

use super::facets::{Facet, FacetValue, format_of};
use crate::jobs::ledger::Aggregate::{AmountSum, IntegerSum, Mean};
use crate::jobs::ledger::{self, Figure, LedgerRow, ONE, add_word, share, words_of};
use crate::poker::history::{Money, Player, Replay};
use crate::table::{Accounts, Cells, Column, GeneratedTable, Kind};

/// What one hand adds to a figure, if it counts towards it.
type PokerAddend = fn(&Replay, &Player) -> Option<i128>;

const FIGURES: [Figure<PokerAddend>; 14] = [
    Figure("hands", IntegerSum, |_, _| Some(1)),
    Figure("net", AmountSum, |_, player| units(player.net())),
    Figure("allin_net", AmountSum, |_, player| units(player.allin_net)),
    Figure("bb_per_100", Mean, |hand, player| {
        (100 * ONE * units(player.net())?).checked_div(units(hand.big_blind)?)
    }),
    Figure("vpip", Mean, |_, player| share(player.vpip)),
    Figure("pfr", Mean, |_, player| share(player.pfr)),
    Figure("three_bet", Mean, |_, player| share(player.three_bet)),
    Figure("wtsd", Mean, |_, player| {
        share(player.saw_flop?.then_some(player.showdown))
    }),
    Figure("wsd", Mean, |_, player| share(player.won_showdown)),
    Figure("rake", AmountSum, |_, player| units(player.rake)),
    Figure("steal", Mean, |_, player| share(player.steal)),
    Figure("fold_to_three_bet", Mean, |_, player| {
        share(player.fold_to_three_bet)
    }),
    Figure("cbet", Mean, |_, player| share(player.cbet)),
    Figure("fold_to_cbet", Mean, |_, player| share(player.fold_to_cbet)),
];
/// How many figures come before the columns `site` and `format`.
const BEFORE_SITE: usize = 9;
/// A key starts with the words that name a bankroll: the player, the currency, the site and the format.
const BANKROLL_WORDS: usize = 4;

type BankrollRow = LedgerRow<{ FIGURES.len() }>;

fn units(amount: Option<Money>) -> Option<i128> {
    amount.map(|amount| amount.ten_thousandths().into())
}

/// The table of players, with the facets that split its rows.
#[derive(Clone)]
pub struct Ledger {
    facets: Vec<Facet>,
}

impl Ledger {
    /// A facet that is asked for twice counts once.
    pub fn new(asked: &[Facet]) -> Self {
        let firsts = (0..asked.len()).filter(|&at| !asked[..at].contains(&asked[at]));
        let facets = firsts.map(|at| asked[at]).collect();
        Self { facets }
    }

    /// Adds a player's hand to the `accounts`. `key` is only a buffer.
    pub fn enter(
        &self,
        hand: &Replay,
        player: &Player,
        key: &mut Vec<u8>,
        accounts: &mut Accounts,
    ) {
        key.clear();
        let bankroll: [_; BANKROLL_WORDS] =
            [Some(player.name), hand.currency, hand.site, format_of(hand)];
        for word in bankroll {
            add_word(key, word.unwrap_or_default());
        }
        for facet in &self.facets {
            match facet.of(hand, player) {
                Some(FacetValue::Text(text)) => add_word(key, text),
                Some(FacetValue::Number(number)) => {
                    add_word(key, itoa::Buffer::new().format(number))
                }
                None => add_word(key, ""),
            }
        }
        accounts.enter(
            key,
            FIGURES.map(|Figure(_, _, addend)| addend(hand, player)),
        );
    }

    /// The table, with the players who have most hands first. Each player's rows stay together.
    pub fn table(&self, accounts: &Accounts) -> Result<GeneratedTable> {
        let facets = Vec::from_iter(self.facets.iter().map(|facet| facet.column()));
        let kinds = Vec::from_iter(facets.iter().map(|column| column.kind));
        let mut rows = ledger::rows(accounts, &FIGURES)?;
        rows.sort_unstable_by(|left, right| {
            let by_facets = || facet_values(left, &kinds).cmp(facet_values(right, &kinds));
            bankroll(left).cmp(bankroll(right)).then_with(by_facets)
        });
        let mut order = Vec::with_capacity(rows.len());
        for parts in rows.chunk_by(|left, right| bankroll(left).eq(bankroll(right))) {
            let hands: i64 = parts.iter().filter_map(|row| row.values[0]).sum();
            let places = order.len()..order.len() + parts.len();
            order.extend(places.map(|at| (Reverse(hands), at)));
        }
        order.sort_unstable();

        let figures = FIGURES.each_ref().map(Figure::column);
        let columns = [
            &["player", "currency"].map(Column::users_text)[..],
            &facets,
            &figures[..BEFORE_SITE],
            &["site", "format"].map(Column::users_text),
            &figures[BEFORE_SITE..],
        ];
        Ok(GeneratedTable {
            columns: columns.concat(),
            rows: rows.len(),
            fill: Box::new(move |number, cells| {
                fill(&rows[order[number as usize].1], &kinds, cells)
            }),
        })
    }
}

fn bankroll(row: &BankrollRow) -> impl Iterator<Item = &str> {
    words_of(&row.key).take(BANKROLL_WORDS)
}

/// The facets' values in a row's key. A missing number is an empty text, which sorts after all numbers.
fn facet_values<'a>(
    row: &'a BankrollRow,
    kinds: &'a [Kind],
) -> impl Iterator<Item = FacetValue<'a>> {
    words_of(&row.key)
        .skip(BANKROLL_WORDS)
        .zip(kinds)
        .map(|(word, &kind)| match word.parse() {
            Ok(number) if kind != Kind::Text => FacetValue::Number(number),
            _ => FacetValue::Text(word),
        })
}

fn fill(row: &BankrollRow, kinds: &[Kind], cells: &mut Cells) {
    bankroll(row)
        .take(2)
        .for_each(|word| _ = cells.display(word));
    for (value, kind) in facet_values(row, kinds).zip(kinds) {
        match (value, kind) {
            (FacetValue::Text(text), _) => cells.display(text),
            (FacetValue::Number(number), Kind::Word(_)) => cells.word(number as usize),
            (FacetValue::Number(number), Kind::Integer) => cells.integer(number),
            (FacetValue::Number(units), _) => cells.decimal(units),
        };
    }
    for (at, (figure, &value)) in FIGURES.iter().zip(&row.values).enumerate() {
        if at == BEFORE_SITE {
            bankroll(row)
                .skip(2)
                .for_each(|word| _ = cells.display(word));
        }
        figure.fill(value, cells);
    }
}
