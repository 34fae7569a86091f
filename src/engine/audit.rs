//! `--expect`: compares results with the labels that a data set carries.

use std::str::FromStr;

use anyhow::{Context, Result};

use crate::table::{Column, Padded, Planned, Results, Row, Table, Value};

/// The pairs of result and label that a worker remembers for each check.
const REMEMBERED: usize = 1 << 10;

/// A result column and the input column that should say the same.
#[derive(Clone, Debug)]
pub struct Expectation {
    result: String,
    label: String,
}

impl FromStr for Expectation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (result, label) = text
            .split_once('=')
            .ok_or("expected RESULT=COL, as in category=label")?;
        Ok(Self {
            result: result.trim().to_lowercase(),
            label: label.to_owned(),
        })
    }
}

/// An [`Expectation`] whose columns have been found.
pub struct Check {
    pub column: Column,
    pub result: usize,
    pub label: usize,
}

impl Expectation {
    pub(super) fn label_column(&self, table: &Table) -> Result<usize> {
        table.select_one(&self.label).context("--expect")
    }

    pub(super) fn check(&self, results: &[Column], label: usize) -> Result<Check> {
        let name = self.result.trim_start_matches("croupier_");
        let result = results.iter().position(|result| result.name == name);
        let result = result.with_context(|| {
            let names: Vec<&str> = results.iter().map(|result| &*result.name).collect();
            let names = names.join(", ");
            format!("--expect: no result column {name:?}; the results are {names}")
        })?;
        Ok(Check {
            column: results[result].clone(),
            result,
            label,
        })
    }
}

/// One worker's side of a [`Check`]. Reading a label costs far more than scoring a hand, and a
/// data set has few labels, so it remembers its verdicts.
pub struct Auditor<'a> {
    check: &'a Check,
    job: &'a dyn Planned,
    remembered: Vec<Option<([Short; 2], bool)>>,
    spelled: Vec<u8>,
}

impl<'a> Auditor<'a> {
    pub fn new(check: &'a Check, job: &'a dyn Planned) -> Self {
        Self {
            check,
            job,
            remembered: vec![None; REMEMBERED],
            spelled: Vec::new(),
        }
    }

    /// Whether the result row `at` agrees with its label in `row`.
    #[inline(always)]
    pub fn agrees(&mut self, results: &Results, at: usize, row: Row) -> bool {
        let result = Short::of_value(results, results.value(at, self.check.result));
        let Some(pair) = result.zip(Short::of_text(row.padded(self.check.label))) else {
            return self.compare(results, at, row);
        };
        let pair = <[Short; 2]>::from(pair);
        let place = place_of(&pair);
        match self.remembered[place] {
            Some((known, agrees)) if known == pair => agrees,
            _ => {
                let agrees = self.compare(results, at, row);
                self.remembered[place] = Some((pair, agrees));
                agrees
            }
        }
    }

    #[inline(never)]
    fn compare(&mut self, results: &Results, at: usize, row: Row) -> bool {
        let (job, check) = (self.job, self.check);
        let (result, label) = (self.spell(results, at), row.trimmed(check.label));
        result == label || job.agrees(&check.column.name, result, label)
    }

    /// What the user is told of a row that does not agree.
    pub fn describe(&mut self, results: &Results, at: usize, row: Row) -> String {
        let (name, label) = (&self.check.column.name, row.trimmed(self.check.label));
        format!(
            "{name} is {:?}, the label {label:?}",
            self.spell(results, at)
        )
    }

    fn spell(&mut self, results: &Results, at: usize) -> &str {
        let (value, kind) = (results.value(at, self.check.result), self.check.column.kind);
        self.spelled.clear();
        results.append(value, kind, &mut self.spelled);
        str::from_utf8(&self.spelled).expect("results are UTF-8")
    }
}

/// A cell of up to 31 bytes, with its length in the last; or a number, with a length that no text
/// has.
#[derive(Clone, Copy, PartialEq)]
struct Short([u64; 4]);

impl Short {
    const BYTES: usize = size_of::<Self>();

    #[inline(always)]
    fn of_text(text: Padded) -> Option<Self> {
        static ONES_THEN_ZEROS: [[u8; Short::BYTES]; 2] = [[0xFF; _], [0; _]];
        let spare = Self::BYTES
            .checked_sub(text.len())
            .filter(|&spare| spare > 0)?;
        let (masks, _) = ONES_THEN_ZEROS.as_flattened()[spare..][..Self::BYTES].as_chunks();
        let (words, _) = text.window(0).as_chunks();
        let word = |at: usize| u64::from_le_bytes(words[at]) & u64::from_le_bytes(masks[at]);
        Some(Self([
            word(0),
            word(1),
            word(2),
            word(3) | (text.len() as u64) << 56,
        ]))
    }

    #[inline(always)]
    fn of_value(results: &Results, value: Value) -> Option<Self> {
        let number = match value {
            Value::Empty => return Some(Self([0; 4])),
            Value::Text(span) => return Self::of_text(results.text(span)),
            Value::Word(number) => number as u64,
            Value::Integer(number) | Value::Decimal(number) => number as u64,
            Value::Boolean(truth) => truth.into(),
        };
        Some(Self([number, 0, 0, u64::MAX]))
    }
}

#[inline(always)]
fn place_of([result, label]: &[Short; 2]) -> usize {
    let fold = |Short([a, b, c, d]): &Short| a ^ b.rotate_left(13) ^ c.rotate_left(29) ^ d;
    let mix = |bits: u64| bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(fold(result)) ^ fold(label)) >> (64 - REMEMBERED.ilog2())) as usize
}
