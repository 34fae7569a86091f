//! The one trait that a scoring command implements.

use std::time::Duration;

use anyhow::Result;

use crate::table::{
    Cells, Column, Digest, Framing, Item, Items, Recogniser, Reject, Results, Sample, Totals,
    TrendColumns, same_value,
};

/// A scoring command. A value of the type is the command planned for one file.
pub trait Job: Send + Sync + Sized + 'static {
    const ABOUT: About;
    /// What its items look like, for finding a file's header and delimiter.
    const RECOGNISER: &'static Recogniser;
    /// When `run` gives it a file that `croupier.toml` does not speak of.
    const CLAIM: Option<Claim> = None;
    /// Input bytes in one unit of work. Costly items need far less than the default, or a short
    /// file runs on one thread.
    const BLOCK_BYTES: usize = 64 << 10;
    /// Whether its results number the columns of items, so that files given together must agree
    /// on those.
    const HAS_SEATS: bool = false;
    const TREND_COLUMNS: Option<TrendColumns> = None;

    /// Its own flags, as they are typed.
    type Flags: clap::Args;
    /// What those mean for scoring files.
    type Options: From<Self::Flags> + Default + Send + Sync;
    /// The flags of `generate` that apply to it.
    type SampleFlags: clap::Args;
    /// What a worker keeps between items: its counts and scratch space.
    type Worker: Default;

    /// Refuses flags that contradict each other, and may warn of one that has no effect.
    fn review(_flags: &Self::Flags) -> Result<Option<String>> {
        Ok(None)
    }

    /// Writes the lines that answer a typed item. A rejected item may still have some.
    fn answer(_flags: Self::Flags, _lines: &mut Vec<String>) -> Result<(), Reject> {
        unreachable!("a command with a flag for typed items answers them")
    }

    /// How `generate` makes its input.
    fn sample(flags: Self::SampleFlags) -> Result<Recipe>;

    /// What its items look like under these options.
    fn recogniser(_options: &Self::Options) -> &'static Recogniser {
        Self::RECOGNISER
    }

    /// How a file that starts with `head` holds its items.
    fn framing(_options: &Self::Options, _head: &str) -> Framing {
        Framing::Table
    }

    /// A table about all its items, if the options ask for one.
    fn digest(_options: &Self::Options) -> Option<&dyn Digest> {
        None
    }

    /// Chooses the columns to read from the first rows of a file, and gives each its role. Any other
    /// that it will look at, it marks as watched.
    fn plan(options: &Self::Options, sample: &mut Sample) -> Result<Self>;

    fn columns(&self) -> Vec<Column>;

    /// The input column in which neighbouring rows with the same value are one item.
    fn group_column(&self) -> Option<usize> {
        None
    }

    /// Whether each input row gets exactly one result row, which lets formats copy whole columns.
    fn is_row_for_row(&self) -> bool {
        true
    }

    /// The result column, of whole numbers below 65,534, that orders the output.
    fn sort_column(&self) -> Option<usize> {
        None
    }

    /// Adds any number of rows. A rejected item keeps those that it added; if there are none, it
    /// gets empty ones.
    fn score(&self, worker: &mut Self::Worker, item: Item, out: &mut Results)
    -> Result<(), Reject>;

    /// A shortcut for items that take only nanoseconds. It scores the next ones for as long as they
    /// are usual, exactly as `score` would, and leaves the first that is not to `score`.
    fn score_usual(&self, _worker: &mut Self::Worker, _items: &mut Items, _out: &mut Results) {}

    /// Reads the cells of the coming items for `score_usual`, a column at a time.
    fn read_ahead(&self, _worker: &mut Self::Worker, _items: &Items) {}

    /// For `run`, which asks whether a file is this command's: rejects what is no item of its kind
    /// as bad syntax, or as too many. A job whose items are costly should not score them.
    fn vet(&self, worker: &mut Self::Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        self.score(worker, item, out)
    }

    /// Adds what a worker counted to the totals.
    fn count(&self, worker: &Self::Worker, totals: &mut Totals);

    /// What a worker met that the first rows gave no sign of. Workers that say the same count once.
    fn warnings(&self, _worker: &Self::Worker) -> Vec<String> {
        Vec::new()
    }

    /// Whether a data set's `label` says the same as the `result` in `column`.
    fn agrees(&self, _column: &str, result: &str, label: &str) -> bool {
        same_value(result, label)
    }

    /// A few of a file's first items for the report, each with its number and as text for `draw`.
    fn exhibits(&self, _table: &Sample) -> Vec<(usize, String)> {
        Vec::new()
    }

    fn draw(_exhibit: &str) -> Option<Drawing> {
        None
    }

    /// The share of rows that each metric would count if the items were random.
    fn chance(&self) -> Vec<(String, f64)> {
        Vec::new()
    }
}

/// A picture of an item, which holds none of the user's text.
pub struct Drawing {
    pub svg: String,
    pub remark: &'static str,
}

/// A command as the help shows it.
pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    /// Arguments after the name.
    pub examples: [&'static str; 2],
    /// The id of the flag that gives an item in place of files.
    pub typed_flag: Option<&'static str>,
}

/// A command's claim to the files that `run` finds.
pub struct Claim {
    /// Commands are asked from the lowest up, and the first that fits well gets the file.
    pub turn: u8,
    pub fit: fn(&Sample) -> Fit,
    pub refusal: Refusal,
}

/// How well a command fits a file.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    No,
    /// A few of the rows resemble its items, or none does but the header has its names.
    Weak,
    Good,
}

/// What it means when a command fits a file but cannot find its columns.
#[derive(Clone, Copy)]
pub enum Refusal {
    /// The file is another command's.
    Passes,
    /// The file fails for this cause, unless a later command fits it well.
    Stands,
    /// The file fails.
    IsFinal,
}

/// Makes the item with this number, from 0.
type Make<Out> = Box<dyn Fn(&mut Rng, u64, &mut Out) + Sync>;
type MakeRow = Box<dyn Fn(&mut Rng, u64, &mut Cells) + Sync>;
pub type MakeLine = dyn Fn(&mut Rng) -> Result<String> + Sync;
pub type Rng = rand_pcg::Pcg64Mcg;

/// How to make sample input.
pub enum Recipe {
    /// A table with these columns of text, after an id.
    Rows(Vec<String>, MakeRow),
    /// Text, with a line end after each item.
    Text(Make<Vec<u8>>),
    /// Lines that must all differ. They are slow to make, and may not be found.
    Distinct(Box<MakeLine>),
}

impl Recipe {
    pub fn rows(
        names: impl IntoIterator<Item: Into<String>>,
        make: impl Fn(&mut Rng, u64, &mut Cells) + Sync + 'static,
    ) -> Self {
        Self::Rows(names.into_iter().map(Into::into).collect(), Box::new(make))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct NoFlags {}

/// Reads a time in seconds, which may have decimals.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, 0 or more")
}
