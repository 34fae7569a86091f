//! `history --players`: each player's results and habits over all their hands. Every sum is a whole
//! number, so the order in which workers add their sums makes no difference.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::results::users_text;
use crate::poker::history::{Money, Player, Replay};
use crate::table::{Cells, Column, GeneratedTable, Kind, excerpt};

/// The columns after `hands`. The first two are sums, and the rest are means.
const FIGURES: [&str; 8] = [
    "net",
    "allin_net",
    "bb_per_100",
    "vpip",
    "pfr",
    "three_bet",
    "wtsd",
    "wsd",
];
const SUMS: usize = 2;
const PLACES: u32 = 4;
/// What is averaged is this much finer than the last place of its mean.
const FINER: i128 = 1_000_000;
const ONE: i128 = 10i128.pow(PLACES) * FINER;

#[derive(Default)]
pub struct Ledger(Mutex<Accounts>);

/// The accounts, keyed by a currency and a name with a zero byte between them.
#[derive(Default)]
pub struct Accounts {
    by_key: HashMap<String, Account>,
    /// A buffer for building a key, so that a look-up allocates nothing.
    key: String,
}

#[derive(Clone, Copy, Default)]
struct Account {
    /// Where the name starts in its key.
    name_at: usize,
    hands: u64,
    /// For each of the figures: its sum, and the hands that had a value for it.
    sums: [i128; FIGURES.len()],
    counts: [u64; FIGURES.len()],
}

fn figures(hand: &Replay, player: &Player) -> [Option<i128>; FIGURES.len()] {
    let units = |amount: Option<Money>| amount.map(|amount| i128::from(amount.ten_thousandths()));
    let share = |fact: Option<bool>| fact.map(|fact| ONE * i128::from(fact));
    let blinds = units(player.net()).zip(units(hand.big_blind));
    let won_at_showdown = player.won.filter(|_| player.showdown);
    [
        units(player.net()),
        units(player.allin_net),
        blinds.and_then(|(net, blind)| (100 * ONE * net).checked_div(blind)),
        share(player.vpip),
        share(player.pfr),
        share(player.three_bet),
        share((player.saw_flop == Some(true)).then_some(player.showdown)),
        share(won_at_showdown.map(|won| won > Money::ZERO)),
    ]
}

impl Accounts {
    pub fn add(&mut self, hand: &Replay) {
        let currency = hand.currency.unwrap_or_default();
        for player in &hand.players {
            self.key.clear();
            self.key.extend([currency, "\0", player.name]);
            let figures = figures(hand, player);
            let one = Account {
                name_at: currency.len() + 1,
                hands: 1,
                sums: figures.map(Option::unwrap_or_default),
                counts: figures.map(|figure| figure.is_some().into()),
            };
            merge(&mut self.by_key, &self.key, &one);
        }
    }
}

fn merge(accounts: &mut HashMap<String, Account>, key: &str, more: &Account) {
    let Some(account) = accounts.get_mut(key) else {
        accounts.insert(key.to_owned(), *more);
        return;
    };
    account.hands += more.hands;
    for at in 0..FIGURES.len() {
        account.sums[at] = account.sums[at].saturating_add(more.sums[at]);
        account.counts[at] += more.counts[at];
    }
}

impl Ledger {
    pub fn add(&self, more: &Accounts) {
        let all = &mut self.0.lock().expect("no worker panics").by_key;
        for (key, account) in &more.by_key {
            merge(all, key, account);
        }
    }

    /// Takes the sums out, as a row for each player and currency.
    pub fn table(&self) -> Result<GeneratedTable> {
        let accounts = std::mem::take(&mut self.0.lock().expect("no worker panics").by_key);
        let mut rows = Result::<Vec<_>>::from_iter(accounts.into_iter().map(LedgerRow::new))?;
        rows.sort_unstable_by(|a, b| {
            (b.hands, &a.player, &a.currency).cmp(&(a.hands, &b.player, &b.currency))
        });
        let mut columns = vec![
            users_text("player"),
            users_text("currency"),
            Column::new("hands", Kind::Integer),
        ];
        let (sums, means) = FIGURES.split_at(SUMS);
        let mean = Kind::Decimal { places: PLACES };
        columns.extend(sums.iter().map(|&name| Column::new(name, Kind::Amount)));
        columns.extend(means.iter().map(|&name| Column::new(name, mean)));
        Ok(GeneratedTable {
            columns,
            rows: rows.len(),
            fill: Box::new(move |number, cells: &mut Cells| {
                let row = &rows[number as usize];
                cells.display(&row.player).display(&row.currency);
                cells.integer(row.hands as i64);
                for figure in row.figures {
                    cells.maybe(figure, Cells::decimal);
                }
            }),
        })
    }
}

/// One row of the table.
struct LedgerRow {
    player: String,
    currency: String,
    hands: u64,
    figures: [Option<i64>; FIGURES.len()],
}

impl LedgerRow {
    fn new((key, account): (String, Account)) -> Result<Self> {
        let (player, mut figures) = (&key[account.name_at..], [None; _]);
        for (at, figure) in figures.iter_mut().enumerate() {
            let (sum, count) = (account.sums[at], i128::from(account.counts[at]));
            if count == 0 {
                continue;
            }
            let divisor = if at < SUMS { 1 } else { FINER * count };
            let rounded = sum.saturating_add(sum.signum() * (divisor / 2)) / divisor;
            // Parquet's decimals have 18 digits.
            ensure!(
                rounded.unsigned_abs() < 10u128.pow(18),
                "the {} of {} has more than 14 digits",
                FIGURES[at],
                excerpt(player)
            );
            *figure = Some(rounded as i64);
        }
        Ok(Self {
            player: player.into(),
            currency: key[..account.name_at - 1].into(),
            hands: account.hands,
            figures,
        })
    }
}
