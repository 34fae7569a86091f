//! `history --players`: each player's results and habits over all their hands. Every sum is a whole
//! number, so the order in which workers add their sums makes no difference.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::facets::{Facet, FacetValue, format_of};
use crate::jobs::poker::commands::results::users_text;
use crate::poker::history::{Money, Player, Replay};
use crate::table::{Cells, Column, GeneratedTable, Kind, excerpt};

const PLACES: u32 = 4;
/// What is averaged is this much finer than the last place of its mean.
const FINER: i128 = 1_000_000;
const ONE: i128 = 10i128.pow(PLACES) * FINER;

/// What one hand adds to a figure, if it counts towards it.
type Addend = fn(&Replay, &Player) -> Option<i128>;

/// The columns after `hands`, each with whether it is a mean rather than a sum of money.
const FIGURES: [(&str, bool, Addend); 13] = [
    ("net", false, |_, player| units(player.net())),
    ("allin_net", false, |_, player| units(player.allin_net)),
    ("bb_per_100", true, |hand, player| {
        (100 * ONE * units(player.net())?).checked_div(units(hand.big_blind)?)
    }),
    ("vpip", true, |_, player| share(player.vpip)),
    ("pfr", true, |_, player| share(player.pfr)),
    ("three_bet", true, |_, player| share(player.three_bet)),
    ("wtsd", true, |_, player| {
        share(player.saw_flop?.then_some(player.showdown))
    }),
    ("wsd", true, |_, player| share(player.won_showdown)),
    ("rake", false, |_, player| units(player.rake)),
    ("steal", true, |_, player| share(player.steal)),
    ("fold_to_three_bet", true, |_, player| {
        share(player.fold_to_three_bet)
    }),
    ("cbet", true, |_, player| share(player.cbet)),
    ("fold_to_cbet", true, |_, player| share(player.fold_to_cbet)),
];
/// `site` and `format` stand after so many of the figures.
const BEFORE_SITE: usize = 8;
/// A key starts with the player, the currency, the site and the format.
const BANKROLL_WORDS: usize = 4;
/// Ends each word of a key. UTF-8 has no such byte.
const GAP: u8 = 0xFF;

fn units(amount: Option<Money>) -> Option<i128> {
    amount.map(|amount| amount.ten_thousandths().into())
}

fn share(fact: Option<bool>) -> Option<i128> {
    fact.map(|fact| ONE * i128::from(fact))
}

pub struct Ledger {
    facets: Vec<Facet>,
    accounts: Mutex<Accounts>,
}

#[derive(Default)]
pub struct Accounts {
    by_key: HashMap<Box<[u8]>, Box<Account>>,
    /// A buffer for building a key, so that a look-up allocates nothing.
    key: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    hands: u64,
    /// For each of the figures: its sum, and the hands that had a value for it.
    sums: [i128; FIGURES.len()],
    counts: [u64; FIGURES.len()],
}

impl Account {
    fn add(&mut self, more: &Self) {
        self.hands += more.hands;
        for at in 0..FIGURES.len() {
            self.sums[at] = self.sums[at].saturating_add(more.sums[at]);
            self.counts[at] += more.counts[at];
        }
    }

    fn figures(&self, player: &str) -> Result<[Option<i64>; FIGURES.len()]> {
        let mut figures = [None; _];
        for (at, (name, is_mean, _)) in FIGURES
            .into_iter()
            .enumerate()
            .filter(|&(at, _)| self.counts[at] > 0)
        {
            let (sum, count) = (self.sums[at], i128::from(self.counts[at]));
            let divisor = if is_mean { FINER * count } else { 1 };
            let rounded = sum.saturating_add(sum.signum() * (divisor / 2)) / divisor;
            // Parquet's decimals have 18 digits.
            let fits = rounded.unsigned_abs() < 10u128.pow(18);
            ensure!(
                fits,
                "the {name} of {} has more than 14 digits",
                excerpt(player)
            );
            figures[at] = Some(rounded as i64);
        }
        Ok(figures)
    }
}

fn merge(accounts: &mut HashMap<Box<[u8]>, Box<Account>>, key: &[u8], more: &Account) {
    match accounts.get_mut(key) {
        Some(account) => account.add(more),
        None => drop(accounts.insert(key.into(), Box::new(*more))),
    }
}

fn words_of(key: &[u8]) -> impl Iterator<Item = &str> {
    key.split(|&byte| byte == GAP)
        .map(|word| str::from_utf8(word).expect("a key is made of texts"))
}

impl Ledger {
    pub fn new(asked: &[Facet]) -> Self {
        let firsts = (0..asked.len()).filter(|&at| !asked[..at].contains(&asked[at]));
        let facets = firsts.map(|at| asked[at]).collect();
        let accounts = Mutex::default();
        Self { facets, accounts }
    }

    /// Adds a player's hand to one worker's `accounts`.
    pub fn enter(&self, hand: &Replay, player: &Player, accounts: &mut Accounts) {
        let key = &mut accounts.key;
        key.clear();
        let bankroll: [_; BANKROLL_WORDS] =
            [Some(player.name), hand.currency, hand.site, format_of(hand)];
        let facets = self.facets.iter().map(|facet| facet.of(hand, player));
        for value in bankroll
            .into_iter()
            .map(|word| word.map(FacetValue::Text))
            .chain(facets)
        {
            match value {
                Some(FacetValue::Text(text)) => key.extend(text.bytes()),
                Some(FacetValue::Number(number)) => {
                    key.extend(itoa::Buffer::new().format(number).bytes())
                }
                None => {}
            }
            key.push(GAP);
        }
        let addends = FIGURES.map(|(_, _, addend)| addend(hand, player));
        let one = Account {
            hands: 1,
            sums: addends.map(Option::unwrap_or_default),
            counts: addends.map(|addend| addend.is_some().into()),
        };
        merge(&mut accounts.by_key, key, &one);
    }

    pub fn add(&self, more: &Accounts) {
        let all = &mut self.accounts.lock().expect("no worker panics").by_key;
        for (key, account) in &more.by_key {
            merge(all, key, account);
        }
    }

    /// Takes the sums out. The players with most hands come first, and each one's rows stay together.
    pub fn table(&self) -> Result<GeneratedTable> {
        let accounts = std::mem::take(&mut self.accounts.lock().expect("no worker panics").by_key);
        let facets = Vec::from_iter(self.facets.iter().map(|facet| facet.column()));
        let kinds = Vec::from_iter(facets.iter().map(|column| column.kind));
        let row = |(key, account): (Box<[u8]>, Box<Account>)| {
            let figures = account.figures(words_of(&key).next().unwrap_or_default())?;
            Ok(LedgerRow {
                key,
                hands: account.hands,
                bankroll_hands: 0,
                figures,
            })
        };
        let mut rows = Result::<Vec<_>>::from_iter(accounts.into_iter().map(row))?;
        rows.sort_unstable_by(|left, right| {
            let by_facets = || left.facet_values(&kinds).cmp(right.facet_values(&kinds));
            left.bankroll().cmp(right.bankroll()).then_with(by_facets)
        });
        for parts in rows.chunk_by_mut(|left, right| left.bankroll().eq(right.bankroll())) {
            let hands = parts.iter().map(|row| row.hands).sum();
            parts.iter_mut().for_each(|row| row.bankroll_hands = hands);
        }
        rows.sort_by_key(|row| Reverse(row.bankroll_hands));

        let figure = |(name, is_mean, _)| {
            Column::new(
                name,
                if is_mean {
                    Kind::Decimal { places: PLACES }
                } else {
                    Kind::Amount
                },
            )
        };
        let figures = FIGURES.map(figure);
        let columns = [
            &["player", "currency"].map(users_text)[..],
            &facets,
            &[Column::new("hands", Kind::Integer)],
            &figures[..BEFORE_SITE],
            &["site", "format"].map(users_text),
            &figures[BEFORE_SITE..],
        ];
        Ok(GeneratedTable {
            columns: columns.concat(),
            rows: rows.len(),
            fill: Box::new(move |number, cells: &mut Cells| {
                rows[number as usize].fill(&kinds, cells)
            }),
        })
    }
}

/// One row of the table.
struct LedgerRow {
    key: Box<[u8]>,
    hands: u64,
    /// Those of all the player's rows.
    bankroll_hands: u64,
    figures: [Option<i64>; FIGURES.len()],
}

impl LedgerRow {
    fn bankroll(&self) -> impl Iterator<Item = &str> {
        words_of(&self.key).take(BANKROLL_WORDS)
    }

    /// An empty number is an empty text, which comes after all numbers.
    fn facet_values<'a>(&'a self, kinds: &'a [Kind]) -> impl Iterator<Item = FacetValue<'a>> {
        words_of(&self.key)
            .skip(BANKROLL_WORDS)
            .zip(kinds)
            .map(|(word, &kind)| match word.parse() {
                Ok(number) if kind != Kind::Text => FacetValue::Number(number),
                _ => FacetValue::Text(word),
            })
    }

    fn fill(&self, kinds: &[Kind], cells: &mut Cells) {
        self.bankroll()
            .take(2)
            .for_each(|word| _ = cells.display(word));
        for (value, kind) in self.facet_values(kinds).zip(kinds) {
            match (value, kind) {
                (FacetValue::Text(text), _) => cells.display(text),
                (FacetValue::Number(number), Kind::Word(_)) => cells.word(number as usize),
                (FacetValue::Number(number), Kind::Integer) => cells.integer(number),
                (FacetValue::Number(units), _) => cells.decimal(units),
            };
        }
        cells.integer(self.hands as i64);
        for (at, &figure) in self.figures.iter().enumerate() {
            if at == BEFORE_SITE {
                self.bankroll()
                    .skip(2)
                    .for_each(|word| _ = cells.display(word));
            }
            cells.maybe(figure, Cells::decimal);
        }
    }
}
