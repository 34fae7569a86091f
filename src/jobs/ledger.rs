//! What the tables of `--players` share: the keys of their accounts, and the figures made of the sums.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::SideTable;
use crate::table::{Accounts, Cells, Column, CountedSum, GeneratedTable, Kind, excerpt};

const PLACES: u32 = 4;
/// What is averaged is this much finer than the last place of its mean.
const FINER: i128 = 1_000_000;
/// The addend of a mean for the number 1.
pub const ONE: i128 = 10i128.pow(PLACES) * FINER;
/// Ends each word of a key. UTF-8 has no such byte.
const GAP: u8 = 0xFF;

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

pub fn share(fact: Option<bool>) -> Option<i128> {
    fact.map(|fact| ONE * i128::from(fact))
}

/// A key is a list of words, of which the player's name is the first.
pub fn add_word(key: &mut Vec<u8>, word: &str) {
    key.extend_from_slice(word.as_bytes());
    key.push(GAP);
}

pub fn words_of(key: &[u8]) -> impl Iterator<Item = &str> {
    key.split(|&byte| byte == GAP)
        .map(|word| str::from_utf8(word).expect("a key is made of texts"))
}

/// What a column makes of its addends.
#[derive(Clone, Copy, PartialEq)]
pub enum Aggregate {
    Whole,
    /// A sum of ten-thousandths.
    Money,
    /// Of addends that count in [`ONE`].
    Mean,
}

/// A column's name and its aggregate, and the function that gives its addends.
pub struct Figure<Addend>(pub &'static str, pub Aggregate, pub Addend);

impl<Addend> Figure<Addend> {
    pub fn column(&self) -> Column {
        let kind = match self.1 {
            Aggregate::Whole => Kind::Integer,
            Aggregate::Money => Kind::Amount,
            Aggregate::Mean => Kind::Decimal { places: PLACES },
        };
        Column::new(self.0, kind)
    }

    pub fn fill(&self, value: Option<i64>, cells: &mut Cells) {
        match self.1 {
            Aggregate::Whole => cells.maybe(value, Cells::integer),
            _ => cells.maybe(value, Cells::decimal),
        };
    }

    /// `None` if nothing counted towards it.
    fn value(&self, CountedSum { total, count }: CountedSum, player: &str) -> Result<Option<i64>> {
        let divisor = match self.1 {
            _ if count == 0 => return Ok(None),
            Aggregate::Mean => FINER * i128::from(count),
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

/// In no order.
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
