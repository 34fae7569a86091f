//! What the tables of `--players` share: the keys of their accounts, and the figures made of the sums.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::SideTable;
use crate::table::{Accounts, Cells, Column, CountedSum, GeneratedTable, KEY_GAP, Kind, excerpt};

/// The decimal places of a mean.
const PLACES: u32 = 4;
/// Addends are this much finer than the last place of their mean, so that rounding them does not show.
const EXTRA_PRECISION: i128 = 1_000_000;
/// The number 1 as an addend of a mean.
pub const ONE: i128 = 10i128.pow(PLACES) * EXTRA_PRECISION;

/// The table that `--players` writes to `path`.
pub fn players_table(
    path: PathBuf,
    make: impl Fn(&Accounts) -> Result<GeneratedTable> + Send + Sync + 'static,
) -> SideTable {
    SideTable {
        flag: "--players",
        path,
        make: Box::new(make),
    }
}

/// The addend of a fact whose mean is a share from 0 to 1.
pub fn share(fact: Option<bool>) -> Option<i128> {
    fact.map(|fact| ONE * i128::from(fact))
}

/// Appends a word to an account's key. The first word is the player's name.
pub fn add_word(key: &mut Vec<u8>, word: &str) {
    key.extend_from_slice(word.as_bytes());
    key.push(KEY_GAP);
}

pub fn words_of(key: &[u8]) -> impl Iterator<Item = &str> {
    key.split(|&byte| byte == KEY_GAP)
        .map(|word| str::from_utf8(word).expect("a key is made of texts"))
}

/// How a column combines its addends.
#[derive(Clone, Copy, PartialEq)]
pub enum Aggregate {
    IntegerSum,
    /// A sum of ten-thousandths.
    AmountSum,
    /// A mean of addends in units of [`ONE`].
    Mean,
}

/// A column's name and its aggregate, and the function that gives its addends.
pub struct Figure<Addend>(pub &'static str, pub Aggregate, pub Addend);

impl<Addend> Figure<Addend> {
    pub fn column(&self) -> Column {
        let kind = match self.1 {
            Aggregate::IntegerSum => Kind::Integer,
            Aggregate::AmountSum => Kind::Amount,
            Aggregate::Mean => Kind::Decimal { places: PLACES },
        };
        Column::new(self.0, kind)
    }

    pub fn fill(&self, value: Option<i64>, cells: &mut Cells) {
        match self.1 {
            Aggregate::IntegerSum => cells.maybe(value, Cells::integer),
            _ => cells.maybe(value, Cells::decimal),
        };
    }

    /// The figure's value in units of its last place; `None` if it had no addends.
    fn value(&self, CountedSum { total, count }: CountedSum, player: &str) -> Result<Option<i64>> {
        let divisor = match self.1 {
            _ if count == 0 => return Ok(None),
            Aggregate::Mean => EXTRA_PRECISION * i128::from(count),
            _ => 1,
        };
        let rounded = total.saturating_add(total.signum() * (divisor / 2)) / divisor;
        // Parquet's decimals have 18 digits.
        let fits = rounded.unsigned_abs() < 10u128.pow(18);
        ensure!(
            fits,
            "the {} of {} has more than 14 digits",
            self.0,
            excerpt(player)
        );
        Ok(Some(rounded as i64))
    }
}

/// One key with the value of each figure.
pub struct LedgerRow<const FIGURES: usize> {
    pub key: Box<[u8]>,
    pub values: [Option<i64>; FIGURES],
}

/// A row for each account, in no order.
pub fn rows<Addend, const FIGURES: usize>(
    accounts: &Accounts,
    figures: &[Figure<Addend>; FIGURES],
) -> Result<Vec<LedgerRow<FIGURES>>> {
    let row = |(key, sums): (&[u8], &[CountedSum])| {
        let (player, mut values) = (words_of(key).next().unwrap_or_default(), [None; FIGURES]);
        for (at, figure) in figures.iter().enumerate() {
            values[at] = figure.value(sums[at], player)?;
        }
        let key = key.into();
        Ok(LedgerRow { key, values })
    };
    accounts.iter().map(row).collect()
}
