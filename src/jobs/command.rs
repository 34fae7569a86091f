//! A scoring command as the program around the scorer sees it: its help, its flags and its charts.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches};

use super::{Claim, Generator};
use crate::scorer::Job;
use crate::table::{Accounts, GeneratedTable, Reject};

/// The matches that `configure` and `typed` take must come from the flags that `add_flags` adds.
pub struct Command {
    pub name: &'static str,
    /// The heading above the command in the program's help.
    pub game: &'static str,
    pub summary: &'static str,
    /// The arguments after the name.
    pub examples: [&'static str; 2],
    /// Whether the command takes the flags that say how a table is read.
    pub reads_tables: bool,
    pub add_flags: fn(clap::Command) -> clap::Command,
    /// Makes the job, and refuses flags that contradict each other.
    pub configure: fn(&ArgMatches) -> Result<Configured>,
    pub typed: Option<Typed>,
    pub generator: Generator,
    /// `run` gives a command without a claim only the files that `croupier.toml` assigns to it.
    pub claim: Option<Claim>,
    pub charts: Charts,
}

/// What a command's flags ask for.
pub struct Configured {
    pub job: Arc<dyn Job>,
    pub side_table: Option<SideTable>,
}

impl<J: Job + 'static> From<J> for Configured {
    fn from(job: J) -> Self {
        Self {
            job: Arc::new(job),
            side_table: None,
        }
    }
}

/// A table about all the items of a run, which is written beside the results.
pub struct SideTable {
    /// The flag that asked for the table, and where it is to go.
    pub flag: &'static str,
    pub path: PathBuf,
    pub make: Box<MakeTable>,
}

/// Makes a table of the accounts that a run's workers kept.
type MakeTable = dyn Fn(&Accounts) -> Result<GeneratedTable> + Send + Sync;

/// How a command answers an item that is typed in place of files.
pub struct Typed {
    /// The id of the flag that gives the item.
    pub flag: &'static str,
    /// Whether an answer can take seconds, so that its progress is shown.
    pub can_be_slow: bool,
    /// A rejected item may still have some lines of answer.
    pub answer: fn(&ArgMatches, &mut Answer) -> Result<(), Reject>,
}

#[derive(Default)]
pub struct Answer {
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
}

/// How the summary and the report show a command's totals and items.
pub struct Charts {
    /// What one item is called.
    pub item: &'static str,
    /// The groups of totals that do not divide up the scored rows, each with the metric that it
    /// divides up instead.
    pub wholes: &'static [(&'static str, &'static str)],
    /// Draws one of a plan's exhibits.
    pub draw: fn(&str) -> Option<Drawing>,
    /// The names of the amounts in the command's [steps](crate::table::Step): the two that are
    /// summed, and the mean of the scaled one.
    pub amounts: [&'static str; 3],
    pub breakdowns: &'static [Breakdown],
    /// Makes a table of the workers' accounts, whose first rows are shown.
    pub standings: Option<fn(&Accounts) -> Result<GeneratedTable>>,
}

/// A way to divide up the items of an input's owner.
pub struct Breakdown {
    pub title: &'static str,
    pub parts: u8,
    pub name_of: fn(u8) -> String,
    /// How many parts make a row when they are drawn as a grid. `None` draws a table.
    pub grid_width: Option<u8>,
}

impl Charts {
    pub const fn of(item: &'static str) -> Self {
        Self {
            item,
            wholes: &[],
            draw: |_| None,
            amounts: [""; 3],
            breakdowns: &[],
            standings: None,
        }
    }

    /// The metric that a group of totals divides up.
    pub fn whole_of(&self, group: &str) -> &'static str {
        let mut wholes = [("error", "rows")].iter().chain(self.wholes);
        let found = wholes.find(|(known, _)| *known == group);
        found.map_or("scored", |&(_, whole)| whole)
    }
}

/// A picture of an item, which holds none of the user's text.
pub struct Drawing {
    pub svg: String,
    pub remark: &'static str,
}

pub fn parse<Flags: FromArgMatches>(matches: &ArgMatches) -> Flags {
    Flags::from_arg_matches(matches).expect("the matches are those of these flags")
}

/// Reads a time in seconds, which may have decimals.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, 0 or more")
}
