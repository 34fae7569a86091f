//! How `generate` makes input for a command.

use anyhow::Result;
use clap::ArgMatches;

use crate::table::Cells;

pub struct Generator {
    /// Adds the flags of `generate` that apply to the command.
    pub add_flags: fn(clap::Command) -> clap::Command,
    pub recipe: fn(&ArgMatches) -> Result<Recipe>,
}

pub type Rng = rand_pcg::Pcg64Mcg;
/// `MakeRow` and `MakeText` make the item with the given number, from 0.
type MakeRow = dyn Fn(&mut Rng, u64, &mut Cells) + Sync;
type MakeText = dyn Fn(&mut Rng, u64, &mut Vec<u8>) + Sync;
pub type MakeLine = dyn Fn(&mut Rng) -> Result<String> + Sync;

pub enum Recipe {
    /// A table with these columns of text, after an id.
    Rows(Vec<String>, Box<MakeRow>),
    /// Text, with a line end after each item.
    Text(Box<MakeText>),
    /// Like `Text`, but each item is many lines of JSON.
    JsonLines(Box<MakeText>),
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
