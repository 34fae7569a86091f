//! `--expect`: compares results with the labels that a data set carries.

use std::str::FromStr;

use anyhow::{Context, Result};

use super::Plan;
use crate::table::{
    CellValue, Column, Kind, Padded, RESULT_PREFIX, Results, Role, Row, Rows, Sample, excerpt,
};

/// How many verdicts on a result and a label a worker caches for each check.
const CACHE_SLOTS: usize = 1 << 10;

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
    /// Finds the column of the labels, and gives it that role.
    pub(super) fn take_label(&self, sample: &mut Sample) -> Result<usize> {
        let column = sample.select_one(&self.label).context("--expect")?;
        sample.assign(&[column], Role::Label(self.result.clone()))?;
        Ok(column)
    }

    pub(super) fn check(&self, results: &[Column], label: usize) -> Result<Check> {
        let name = self.result.trim_start_matches(RESULT_PREFIX);
        let is_named = |result: &Column| result.name.to_lowercase() == name;
        let result = results.iter().position(is_named).with_context(|| {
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

/// The result rows of a batch that did not agree with a label, in order.
#[derive(Default)]
pub struct Findings {
    pub mismatched: Vec<usize>,
    pub unlabelled: Vec<usize>,
}

/// Runs a [`Check`] on one thread. It caches verdicts, since reading a label costs far more than
/// scoring an item, and a data set has few distinct labels.
pub struct Auditor<'a> {
    check: &'a Check,
    plan: &'a dyn Plan,
    remembered: Vec<((ShortCell, ShortCell), Option<bool>)>,
    result_text: Vec<u8>,
}

impl<'a> Auditor<'a> {
    pub fn new(check: &'a Check, plan: &'a dyn Plan) -> Self {
        Self {
            check,
            plan,
            remembered: vec![((VACANT, VACANT), None); CACHE_SLOTS],
            result_text: Vec::new(),
        }
    }

    /// Compares the result rows that are true in `match_column` with their labels.
    #[inline(never)]
    pub fn audit(&mut self, rows: &Rows, results: &Results, match_column: usize) -> Findings {
        let mut findings = Findings::default();
        for (at, (origin, values)) in results.rows_from(0).enumerate() {
            let (value, row) = (values[self.check.result], rows.row(origin));
            if values[match_column] == CellValue::TRUE {
                match self.agrees(results, at, value, row) {
                    Some(true) => {}
                    Some(false) => findings.mismatched.push(at),
                    None => findings.unlabelled.push(at),
                }
            }
        }
        findings
    }

    /// Whether `value`, from the result row `at`, agrees with its label in `row`. `None` if there
    /// is no label.
    #[inline(always)]
    fn agrees(&mut self, results: &Results, at: usize, value: CellValue, row: Row) -> Option<bool> {
        let result = match self.check.column.kind {
            Kind::Text => short(results.text(value)),
            _ => Some([value.0, 0, 0]),
        };
        let Some(pair) = result.zip(short(row.padded(self.check.label))) else {
            return self.compare(results, at, row);
        };
        let place = slot_of(pair);
        if self.remembered[place].0 != pair {
            self.remembered[place] = (pair, self.compare(results, at, row));
        }
        self.remembered[place].1
    }

    #[inline(never)]
    fn compare(&mut self, results: &Results, at: usize, row: Row) -> Option<bool> {
        let (plan, Check { column, label, .. }) = (self.plan, self.check);
        let (result, label) = (self.text_of(results, at), row.trimmed(*label));
        let is_labelled = !label.is_empty() || column.is_optional;
        is_labelled.then(|| result == label || plan.agrees(&column.name, result, label))
    }

    /// What the user is told of a row that does not agree.
    pub fn describe(&mut self, results: &Results, at: usize, row: Row) -> String {
        let (name, label) = (&self.check.column.name, row.trimmed(self.check.label));
        let (result, label) = (self.text_of(results, at), excerpt(label));
        format!("{name} is {result:?}, the label {label:?}")
    }

    fn text_of(&mut self, results: &Results, at: usize) -> &str {
        let column = self.check.result;
        self.result_text.clear();
        results.append(results.value(at, column), column, &mut self.result_text);
        str::from_utf8(&self.result_text).expect("results are UTF-8")
    }
}

/// A cache key: a number, or a cell of up to 23 bytes with its length in the last byte.
type ShortCell = [u64; 3];
/// The key of an unused cache slot. No cell has a length of 255 here.
const VACANT: ShortCell = [u64::MAX; 3];

#[inline(always)]
fn short(text: Padded) -> Option<ShortCell> {
    static ONES_THEN_ZEROS: [[u8; size_of::<ShortCell>()]; 2] = [[0xFF; _], [0; _]];
    (text.len() < size_of::<ShortCell>()).then_some(())?;
    let masks = &ONES_THEN_ZEROS.as_flattened()[size_of::<ShortCell>() - text.len()..];
    let ((masks, _), (words, _)) = (masks.as_chunks(), text.window(0).as_chunks());
    let word = |at: usize| u64::from_le_bytes(words[at]) & u64::from_le_bytes(masks[at]);
    Some([word(0), word(1), word(2) | (text.len() as u64) << 56])
}

#[inline(always)]
fn slot_of((result, label): (ShortCell, ShortCell)) -> usize {
    let fold = |[a, b, c]: ShortCell| a ^ b.rotate_left(13) ^ c;
    let mix = |bits: u64| bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(fold(result)) ^ fold(label)) >> (64 - CACHE_SLOTS.ilog2())) as usize
}
