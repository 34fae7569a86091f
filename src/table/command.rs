//! What formats and the engine ask of a scoring command, without knowing which it is.
//!
//! Commands do not implement these traits themselves: `jobs` makes them from its one trait.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use super::{Cells, Column, Item, Items, Reject, Results, Sample, Totals};

/// A scoring command with its options, before it has seen a file.
pub trait Command: Send + Sync {
    /// The name on the command line.
    fn name(&self) -> &'static str;

    fn recogniser(&self) -> &'static Recogniser;

    /// How a file that starts with `head` holds its items.
    fn framing(&self, head: &str) -> Framing;

    /// Whether its results number the columns of items, so that files given together must agree
    /// on those.
    fn has_seats(&self) -> bool;

    /// Chooses the columns to read from the first rows of a file.
    fn plan(&self, sample: &mut Sample) -> Result<Plan>;

    fn digest(&self) -> Option<&dyn Digest>;
}

/// A table about all the items of a run, which the user has asked for beside the results.
pub trait Digest {
    /// The flag that asks for it, and where it is to go.
    fn target(&self) -> (&'static str, &Path);

    /// The table, once the last item has been counted.
    fn table(&self) -> Result<GeneratedTable>;
}

/// A table that copies nothing from an input.
pub struct GeneratedTable {
    pub columns: Vec<Column>,
    pub rows: usize,
    /// Fills the row of a number.
    pub fill: Box<FillRow>,
}

pub type FillRow = dyn Fn(u64, &mut Cells);

/// What detection needs to know about a command's items.
pub struct Recogniser {
    /// How much a row resembles an item: 0 for not at all, and more when its cells read cleanly
    /// than when they hold an item among other text.
    pub weigh: fn(&[String]) -> usize,
    /// Whether a cell that is no item seems meant as one, rather than as a column's name.
    pub is_garbled: fn(&str) -> bool,
    /// Whether a name, in its [`Sample::plain`] form, is usual for this command's columns.
    pub knows_name: fn(&str) -> bool,
}

/// How a file holds its items.
#[derive(Clone, Copy)]
pub enum Framing {
    Table,
    Text(TextFraming),
    Json(JsonFraming),
    Log(LogFraming),
}

/// How a command's logs hold their items, each of many lines and with a start that can be searched for.
#[derive(Clone, Copy)]
pub struct LogFraming {
    /// The name of the column for the ids.
    pub item_name: &'static str,
    /// `None` if the file is no such log, and what is then said unless it is blank.
    pub format: Option<&'static dyn LogFormat>,
    pub refusal: &'static str,
}

pub trait LogFormat: Sync {
    /// What the user calls it.
    fn name(&self) -> &'static str;

    /// Where the last item starts that the text is sure to have; 0 if none does after its start.
    fn last_start(&self, text: &[u8]) -> usize;

    /// Where the first item is in text that ends with a whole one.
    fn first_item(&self, text: &[u8]) -> Option<Range<usize>>;

    /// `None` for an item that goes by the name of its file.
    fn id<'a>(&self, item: &'a str) -> Option<&'a str>;
}

/// Result columns by which `run` charts two running sums of amounts, for the commonest subjects.
#[derive(Clone, Copy)]
pub struct TrendColumns {
    /// Two columns of text, which together name a subject.
    pub subject: usize,
    pub unit: usize,
    pub amounts: [usize; 2],
}

/// How a command's text files hold their items.
#[derive(Clone, Copy)]
pub struct TextFraming {
    /// What the user calls the items' notation.
    pub format: &'static str,
    /// The name of the column that numbers the items.
    pub item_name: &'static str,
    /// Whether an item runs to the next blank line.
    pub is_paragraphs: bool,
    /// Whether a line of commas or semicolons is blank, as spreadsheets save one.
    pub has_padded_blanks: bool,
    pub is_comment: fn(&str) -> bool,
    /// Whether a line is part of an item, even a malformed one. Others are titles above the first
    /// item, and between paragraphs.
    pub resembles_item: fn(&str) -> bool,
}

/// Where a command's JSON files hold their items.
#[derive(Clone, Copy)]
pub struct JsonFraming {
    /// The name of the column for the ids.
    pub item_name: &'static str,
    pub collection: &'static str,
    pub field: &'static str,
}

/// A job that is ready to run on one file.
pub struct Plan {
    pub job: Box<dyn Planned>,
    pub columns: Vec<Column>,
    /// Input bytes in one unit of work.
    pub block_bytes: usize,
    /// Neighbouring rows with the same value in this input column are one item.
    pub group_column: Option<usize>,
    /// Whether each input row gets exactly one result row.
    pub is_row_for_row: bool,
    /// The output is ordered by this result column, of whole numbers below 65,534.
    pub sort_column: Option<usize>,
    pub trend_columns: Option<TrendColumns>,
}

/// The job of a [`Plan`].
pub trait Planned: Send + Sync {
    /// One for each worker.
    fn scorer(&self) -> Box<dyn Scorer + '_>;

    /// Whether a data set's `label` says the same as the `result` in `column`.
    fn agrees(&self, column: &str, result: &str, label: &str) -> bool;

    /// A few of a file's first items for the report, each with its number.
    fn exhibits(&self, sample: &Sample) -> Vec<(usize, String)>;

    /// The share of rows that each metric would count if the items were random.
    fn chance(&self) -> Vec<(String, f64)>;
}

/// A job in the hands of one worker. It takes many items a call, so that the loop over them is
/// compiled for the job.
pub trait Scorer {
    fn score(&mut self, items: Items, out: &mut Results);

    /// The same without the job's shortcut, which is held to it.
    #[cfg(any(test, fuzzing))]
    fn score_one_by_one(&mut self, items: Items, out: &mut Results);

    /// Rejects what is no item of its kind as bad syntax, or as too many.
    fn vet(&mut self, item: Item, out: &mut Results) -> Result<(), Reject>;

    /// Adds what it counted to the totals.
    fn count(&self, totals: &mut Totals);

    /// What it met that the first rows gave no sign of.
    fn warnings(&self) -> Vec<String>;
}
