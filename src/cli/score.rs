//! Runs a scoring command, on files or on a typed item.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::inputs::{inputs_of, is_output, keep_off, total_size};
use super::options::FileOptions;
use super::scoring::ScoringCommand;
use super::{Exit, console};
use crate::engine::progress::Progress;
use crate::engine::{Batch, Input, Inputs, Reading};
use crate::files::staged::{self, Staged};
use crate::files::{Sink, would_replace};
use crate::folder::Task;
use crate::formats::{Container, OutputFormat, totals, write_generated};
use crate::table::{Digest, Framing, Totals};

pub fn score(command: &ScoringCommand) -> Result<Exit> {
    if command.has_typed_item() {
        answer(command)
    } else {
        score_files(&command.task()?, &command.options)
    }
}

fn answer(command: &ScoringCommand) -> Result<Exit> {
    let (output, mut lines) = (command.options.output.as_deref(), Vec::new());
    console::warnings((command.listed.review)(&command.matches)?.as_slice());
    let verdict = (command.listed.answer)(&command.matches, &mut lines);
    if !lines.is_empty() {
        Sink::open(output)?.publish((lines.join("\n") + "\n").as_bytes())?;
    }
    let Err(reject) = verdict else {
        return Ok(Exit::Success);
    };
    console::error(&reject.into());
    Ok(Exit::BadRows)
}

fn score_files(task: &Task, options: &FileOptions) -> Result<Exit> {
    let started = Instant::now();
    let inputs = inputs_of(&options.files, &options.running)?;
    let mut total_bytes = total_size(&inputs);
    if let Some(shard) = options.shard {
        ensure!(
            matches!(&inputs[..], [only] if only.path != *"-"),
            "--shard needs one plain file"
        );
        total_bytes = total_bytes.map(|bytes| shard.share(bytes));
    }

    // All outputs are opened first, so that none can fail only after all the work.
    let beside = Beside::open(task, options, &inputs)?;
    let output = options.output.as_deref();
    let mut sink = Sink::open(output)?;
    if sink.is_in_place() {
        keep_off(&inputs, "--output", output)?;
    }
    ensure!(
        !sink.is_terminal() || task.settings.format != OutputFormat::Parquet,
        "Parquet is not for a terminal; add -o FILE"
    );
    let progress = Progress::start(options.running.progress(sink.is_terminal()), total_bytes);
    let mut batch = Batch::new(&*task.command, &task.settings, &progress, &mut sink)?;
    let mut replaced =
        Vec::from_iter(inputs.iter().map(|input| is_output(input, output))).into_iter();
    Inputs::new(inputs, &*task.command, &task.settings)?.for_each(|document, reading| {
        if replaced.next() == Some(true) {
            check_all_is_copied(document.name(), reading, options)?;
        }
        batch.add(document, reading)
    })?;
    let outcome = batch.finish()?;
    let results = sink.close()?;
    staged::publish(
        results
            .into_iter()
            .chain(beside.stage(task, &outcome.totals)?),
    )?;
    progress.finish();

    console::bad_rows(
        outcome.notes.iter().map(|(file, note)| (&**file, note)),
        &outcome.totals,
    );
    console::warnings(&outcome.warnings);
    if !options.running.quiet {
        console::summary(&outcome.totals, &outcome.columns_read, started.elapsed());
    }
    Ok(Exit::from(&outcome.totals))
}

/// Results may take the place of a `file` only if they hold all of its rows.
fn check_all_is_copied(file: &str, reading: &Reading, options: &FileOptions) -> Result<()> {
    let lost = match (&reading.structure.framing, &reading.structure.container) {
        _ if options.shard.is_some_and(|shard| !shard.is_whole()) => "the rows of the other shards",
        (Framing::Table, Container::Sheet { .. }) => "the rest of the workbook",
        (Framing::Table, _) => return Ok(()),
        _ => "its text, which the results do not copy",
    };
    bail!("--output would replace {file} and lose {lost}; give it a file of its own")
}

/// The outputs beside the results.
struct Beside<'a> {
    totals: Option<(&'a Path, Sink)>,
    digest: Option<(&'a dyn Digest, OutputFormat, Sink)>,
}

impl<'a> Beside<'a> {
    /// Refuses one that would take the place of an input or of another output.
    fn open(task: &'a Task, options: &'a FileOptions, inputs: &[Input]) -> Result<Self> {
        let results = options.output.as_deref().filter(|path| *path != "-");
        let mut taken = vec![results.unwrap_or("/dev/stdout".as_ref())];
        let mut open = |flag: &str, path: &'a Path| {
            keep_off(inputs, flag, Some(path))?;
            ensure!(
                path == "-" || !taken.iter().any(|other| would_replace(path, other)),
                "{flag} would overwrite {}; give it a file of its own",
                path.display()
            );
            taken.push(path);
            Sink::open(Some(path))
        };
        let (mut totals, mut digest) = (None, None);
        if let Some(path) = options.totals.as_deref() {
            totals = Some((path, open("--totals", path)?));
        }
        if let Some(wanted) = task.command.digest() {
            let (flag, path) = wanted.target();
            ensure!(
                path != "-" || results.is_some(),
                "{flag} and the results cannot share standard output; add -o FILE"
            );
            let format = OutputFormat::of(path)?;
            // This build may lack the format.
            format.output(task.settings.style, true)?;
            digest = Some((wanted, format, open(flag, path)?));
        }
        Ok(Self { totals, digest })
    }

    fn stage(self, task: &Task, sums: &Totals) -> Result<Vec<Staged>> {
        let mut files = Vec::new();
        if let Some((path, sink)) = self.totals {
            files.extend(sink.stage(&totals::to_bytes(sums, Some(path)))?);
        }
        if let Some((digest, format, mut sink)) = self.digest {
            let keep_formulas = task.settings.style.keep_formulas;
            write_generated(digest.table()?, format, keep_formulas, &mut sink)?;
            files.extend(sink.close()?);
        }
        Ok(files)
    }
}
