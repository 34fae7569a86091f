//! `run`: its options, and what it tells the user.

use std::cmp::Reverse;
use std::iter::zip;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::job_args::parse_job;
use super::running::Running;
use super::signals::NEVER_CANCELLED;
use super::{Exit, console};
use crate::engine::FILE_COUNTS;
use crate::folder;
use crate::jobs::parse_seconds;
use crate::report::{self, BadRow, Entry, State, Trouble};
use crate::table::{Totals, clipped, counted, excerpt, with_commas};

/// The files that get a line on the screen; `summary.csv` has them all.
const FILES_SHOWN: usize = 20;
/// Longer paths are clipped, since one would widen every line of the table.
const NAME_BYTES: usize = 100;

#[derive(clap::Args)]
pub struct RunOptions {
    /// The folder to read, with those below it
    #[arg(default_value = "inputs")]
    inputs: PathBuf,

    /// The folder for results, totals, summary.csv and report.html
    #[arg(short, long, value_name = "OUTPUTS", default_value = "outputs")]
    output: PathBuf,

    /// Score unchanged files again
    #[arg(long)]
    force: bool,

    /// Also read what links lead to outside the input folder
    #[arg(long)]
    follow_links: bool,

    /// Leave files that changed less than this long ago, as they may still be uploading
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "0")]
    min_age: Duration,

    /// Print only the bad rows that a file did not have when it was last scored
    #[arg(long)]
    only_new: bool,

    #[command(flatten)]
    pub running: Running,
}

pub fn run(options: &RunOptions) -> Result<Exit> {
    let started = Instant::now();
    let request = folder::RunRequest {
        inputs: &options.inputs,
        outputs: &options.output,
        force: options.force,
        follows_links: options.follow_links,
        min_age: options.min_age,
        progress: options.running.progress(false),
        cancel: &NEVER_CANCELLED,
        parse_job,
    };
    let summary = folder::run(&request)?;
    let (entries, failures) = (summary.entries, summary.failures);

    for entry in &entries {
        if let (State::Failed, Some(error)) = (entry.state, &entry.error) {
            console::say([format!("croupier: {error}")]);
        }
        if let (State::Done, Some(score)) = (entry.state, &entry.score) {
            let path_of = |row: &BadRow| {
                options
                    .inputs
                    .join(row.file.as_ref().unwrap_or(&entry.file))
            };
            let (notes, all) = match &score.news {
                (first, count) if options.only_new => (first, u128::from(*count)),
                _ => (&score.notes, score.totals.bad_rows()),
            };
            let files = Vec::from_iter(notes.iter().map(|row| path_of(row).display().to_string()));
            let rows = zip(&files, notes).map(|(file, row)| (&**file, &row.note));
            console::say(console::bad_row_lines(rows, all));
            console::warnings(&score.warnings);
        }
    }
    console::warnings(&summary.warnings);
    failures.iter().for_each(console::error);
    if !options.running.quiet {
        console::say(table(&entries, &options.output.join(folder::SUMMARY)));
        console::say([format!(
            "{} in {:.2} s{}. See {}",
            counted(entries.len() as u128, "file"),
            started.elapsed().as_secs_f64(),
            tally(&entries),
            options.output.join(folder::REPORT).display()
        )]);
    }
    let of_failures = failures.iter().map(|_| Exit::Failure);
    let exits = entries.iter().map(exit).chain(of_failures);
    Ok(exits.max().unwrap_or(Exit::Success))
}

fn exit(entry: &Entry) -> Exit {
    match entry.trouble() {
        Some(Trouble::Failed) => Exit::Failure,
        Some(Trouble::BadRows) => Exit::BadRows,
        None => Exit::Success,
    }
}

/// A line for each file, trouble first. Past `FILES_SHOWN` files, only those with trouble or new
/// results are listed.
fn table(entries: &[Entry], summary: &Path) -> Vec<String> {
    let is_shown = |entry: &&Entry| {
        entries.len() <= FILES_SHOWN
            || entry.state == State::Done
            || entry.trouble().is_some()
            || entry.error.is_some()
    };
    let mut shown = Vec::from_iter(entries.iter().filter(is_shown));
    shown.sort_by_key(|entry| Reverse(entry.trouble()));
    let rows: Vec<[String; 5]> = shown.into_iter().take(FILES_SHOWN).map(cells).collect();
    let widest = |at: usize| console::widest(rows.iter().map(|row| &row[at]));
    let [file, command, state, count] = [0, 1, 2, 3].map(widest);
    let line = |[a, b, c, d, e]: &[String; 5]| {
        format!("{a:file$}  {b:command$}  {c:state$}  {d:>count$}  {e}")
    };
    let more = (entries.len() - rows.len()) as u128;
    let rest = (more > 0 && !rows.is_empty())
        .then(|| format!("… and {} more in {}", with_commas(more), summary.display()));
    rows.iter().map(line).chain(rest).collect()
}

fn cells(entry: &Entry) -> [String; 5] {
    let (command, rows, headline) = entry.score.as_ref().map_or_else(Default::default, |score| {
        let rows = counted(score.totals.get("rows"), "row");
        (score.command.clone(), rows, headline(&score.totals))
    });
    let reason = entry
        .error
        .clone()
        .filter(|_| entry.state == State::Ignored);
    let file = clipped(entry.file.clone(), NAME_BYTES);
    [
        file,
        command,
        entry.state.name().into(),
        rows,
        reason.unwrap_or(headline),
    ]
}

/// The counts of bad rows and the command's sums. If there are neither, the first two members of
/// the last group.
fn headline(totals: &Totals) -> String {
    let bad_rows = totals
        .exceptions()
        .filter(|(metric, _)| *metric != "skipped");
    let bad_rows = bad_rows.map(|(metric, count)| format!("{} {metric}", with_commas(count)));
    let is_result = |&(name, sum): &(&str, u128)| sum > 0 && !FILE_COUNTS.contains(&name);
    let sums = totals.sums().into_iter().filter(is_result);
    let mut parts = Vec::from_iter(bad_rows.chain(sums.map(|(name, sum)| format!("{name} {sum}"))));
    if let Some((group, members)) = totals.groups().pop().filter(|_| parts.is_empty()) {
        for &(member, count) in members.iter().take(2) {
            let is_name = member.starts_with(char::is_uppercase);
            let prefix = if is_name { "" } else { &format!("{group}:") };
            parts.push(format!(
                "{prefix}{} {}",
                excerpt(member),
                with_commas(count)
            ));
        }
    }
    parts.join(", ")
}

/// `: 3 done, 1 failed`, or nothing for no files.
fn tally(entries: &[Entry]) -> String {
    let counts = report::count_states(entries.iter()).into_iter();
    let counts = counts.map(|(state, n)| format!("{} {}", with_commas(n as u128), state.name()));
    let colon = if entries.is_empty() { "" } else { ": " };
    format!("{colon}{}", Vec::from_iter(counts).join(", "))
}
