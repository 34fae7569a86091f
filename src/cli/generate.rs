//! `generate`: sample input for the scoring commands.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use rand::{Rng as _, SeedableRng};
use rayon::prelude::*;

use super::generator_flags::GeneratorFlags;
use super::running::Running;
use crate::engine::progress::Progress;
use crate::files::{Sink, staged};
use crate::formats::{Layout, OutputFormat, ROWS_PER_PIECE, check_ending};
use crate::jobs::{self, COMMANDS, MakeLine, Recipe, Rng};
use crate::table::{Cells, Column, Kind};

/// Items made between two writes.
const ITEMS_PER_ROUND: u64 = 1 << 16;
const LONG_ITEMS_PER_ROUND: u64 = 1 << 8;
/// After this many repeats in a row, there are taken to be no more distinct items.
const MOST_REPEATS: u32 = 10_000;

#[derive(Args)]
#[group(skip)]
pub struct GenerateOptions {
    /// The command that the input is for
    #[arg(value_parser = PossibleValuesParser::new(COMMANDS.iter().map(|each| each.name)))]
    kind: String,

    /// How many hands, deals, games or puzzles
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: u64,

    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    flags: GeneratorFlags,

    /// Where to write [default: standard output]; a table gets the format of its ending, and .gz and .zst compress
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub running: Running,
}

pub fn generate(options: &GenerateOptions) -> Result<()> {
    let command = jobs::named(&options.kind).expect("the parser knows the commands");
    let recipe = options.flags.recipe(command)?;
    let stream = Rng::seed_from_u64(options.seed).next_u64();
    let path = options.output.as_deref();
    let as_text = || check_ending(path, "plain text", &["txt"]);
    let (names, format, per_round) = match &recipe {
        Recipe::Rows(names, _) => (&names[..], OutputFormat::for_table(path)?, ITEMS_PER_ROUND),
        Recipe::Text(_) => {
            as_text()?;
            (&[][..], OutputFormat::Csv, ITEMS_PER_ROUND)
        }
        Recipe::JsonLines(_) => {
            check_ending(path, "JSON Lines", &["jsonl", "ndjson", "json"])?;
            (&[][..], OutputFormat::Csv, LONG_ITEMS_PER_ROUND)
        }
        Recipe::Distinct(make) => {
            return as_text().and_then(|()| write_distinct(make, stream, options));
        }
    };
    let layout = layout(names, format);
    let mut output = format.output(layout.style, !names.is_empty())?;
    let mut sink = Sink::open(path)?;
    let progress = Progress::start(
        options.running.progress(sink.is_terminal()),
        Some(options.count),
    );
    output.begin(&layout, &mut sink)?;
    for first in (0..options.count).step_by(per_round as usize) {
        let numbers = first..options.count.min(first.saturating_add(per_round));
        for piece in make(&recipe, &layout, stream, numbers, &progress) {
            output.write(&piece, &mut sink)?;
        }
    }
    output.finish(&mut sink)?;
    staged::publish(sink.close()?)?;
    progress.finish();
    Ok(())
}

/// Each item has its own random number generator, so the number of threads cannot change the
/// output.
fn rng_of(stream: u64, number: u64) -> Rng {
    Rng::seed_from_u64(stream.wrapping_add(number))
}

/// Nothing is written until all the lines are found.
fn write_distinct(make: &MakeLine, stream: u64, options: &GenerateOptions) -> Result<()> {
    let sink = Sink::open(options.output.as_deref())?;
    let progress = Progress::start(options.running.progress(false), Some(options.count));
    let (mut text, mut found) = (String::new(), HashSet::new());
    let (mut tried, mut repeats) = (0, 0);
    while let missing @ 1.. = options.count - found.len() as u64 {
        let is_first_pass = tried < options.count;
        let numbers = tried..tried + missing.min(MOST_REPEATS.into());
        tried = numbers.end;
        let line = |number| {
            let line = make(&mut rng_of(stream, number));
            progress.advance(is_first_pass.into(), is_first_pass.into());
            line
        };
        let lines: Result<Vec<_>> = numbers.into_par_iter().map(line).collect();
        for line in lines? {
            repeats += 1;
            if !found.contains(&line) {
                text.extend([&line, "\n"]);
                found.insert(line);
                repeats = 0;
            }
        }
        ensure!(
            repeats < MOST_REPEATS,
            "only {} different ones were found; ask for fewer, or for a larger --size",
            found.len()
        );
    }
    progress.finish();
    sink.publish(text.as_bytes())
}

/// The layout of a generated table: an id, and a text column for each name.
fn layout(names: &[String], format: OutputFormat) -> Layout {
    let texts = names.iter().map(|name| Column::new(name, Kind::Text));
    let columns = [Column::new("id", Kind::Integer)].into_iter().chain(texts);
    Layout::generated(format, false, columns.collect())
}

/// The bytes of the items with these numbers, in pieces.
fn make(
    recipe: &Recipe,
    layout: &Layout,
    stream: u64,
    numbers: Range<u64>,
    progress: &Progress,
) -> Vec<Vec<u8>> {
    let rng = |number| rng_of(stream, number);
    match recipe {
        Recipe::Distinct(_) => unreachable!("those are not made in rounds"),
        Recipe::Text(make) | Recipe::JsonLines(make) => {
            let add = |mut text: Vec<u8>, number| {
                make(&mut rng(number), number, &mut text);
                text.push(b'\n');
                progress.advance(1, 1);
                text
            };
            numbers.into_par_iter().fold(Vec::new, add).collect()
        }
        Recipe::Rows(_, make) => {
            let fill = |number: u64, cells: &mut Cells| {
                make(&mut rng(number), number, cells.integer(number as i64 + 1));
            };
            let numbers = Vec::from_iter(numbers);
            let encode = |numbers: &[u64]| {
                let bytes = layout.encode_generated(numbers, fill);
                progress.advance(numbers.len() as u64, numbers.len() as u64);
                bytes
            };
            numbers.par_chunks(ROWS_PER_PIECE).map(encode).collect()
        }
    }
}
