//! Runs a scoring command, on files or on a typed item.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::inputs::{inputs_of, total_size, would_replace_input};
use super::options::FileOptions;
use super::scoring::ScoringCommand;
use super::{Exit, console};
use crate::engine::progress::Progress;
use crate::engine::{Batch, Input, Inputs, Reading};
use crate::files::{Sink, staged, would_replace};
use crate::folder::Task;
use crate::formats::{Container, Format, totals, write_made};
use crate::table::{Digest, Framing};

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
        Sink::publish(output, (lines.join("\n") + "\n").as_bytes())?;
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
    let (totals_path, digest) = (options.totals.as_deref(), task.command.digest());
    let mut totals_sink = totals_path
        .map(|path| open_beside("--totals", path, &inputs, options, None))
        .transpose()?;
    let open_digest = |(flag, path): (_, &Path)| {
        ensure!(
            path != "-" || options.output.is_some(),
            "{flag} and the results cannot share standard output; add -o FILE"
        );
        let format = Format::of(path)?;
        format.output(task.settings.style, true)?;
        Ok((
            format,
            open_beside(flag, path, &inputs, options, totals_path)?,
        ))
    };
    let mut digest_sink = digest.map(Digest::target).map(open_digest).transpose()?;
    let mut sink = Sink::open(options.output.as_deref())?;
    let shares_terminal = options.output.is_none() && io::stdout().is_terminal();
    ensure!(
        !shares_terminal || task.settings.format != Format::Parquet,
        "Parquet is not for a terminal; add -o FILE"
    );
    let progress = Progress::start(options.running.progress(shares_terminal), total_bytes);
    let mut batch = Batch::new(&*task.command, &task.settings, &progress, &mut sink)?;
    let is_replaced = |input: &Input| {
        let output = options.output.as_deref();
        output.is_some_and(|output| would_replace_input(output, std::slice::from_ref(input)))
    };
    let mut replaced = Vec::from_iter(inputs.iter().map(is_replaced)).into_iter();
    Inputs::new(inputs, &*task.command, &task.settings)?.for_each(|document, reading| {
        if replaced.next() == Some(true) {
            check_all_is_copied(document.name(), reading, options)?;
        }
        batch.add(document, reading)
    })?;
    let outcome = batch.finish()?;
    let results = sink.close()?;
    if let Some(sink) = &mut totals_sink {
        sink.write(&totals::to_bytes(&outcome.totals, totals_path))?;
    }
    let totals = totals_sink.map(Sink::close).transpose()?.flatten();
    if let Some((digest, (format, sink))) = digest.zip(digest_sink.as_mut()) {
        write_made(
            digest.table()?,
            *format,
            task.settings.style.keep_formulas,
            sink,
        )?;
    }
    let digest = digest_sink
        .map(|(_, sink)| sink.close())
        .transpose()?
        .flatten();
    staged::publish(results.into_iter().chain(totals).chain(digest))?;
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

/// Opens an output beside the results. In place of those, an input or a `third` output, it would lose them.
fn open_beside(
    flag: &str,
    path: &Path,
    inputs: &[Input],
    options: &FileOptions,
    third: Option<&Path>,
) -> Result<Sink> {
    let results = options.output.as_deref().filter(|path| *path != "-");
    let mut outputs = [results.unwrap_or("/dev/stdout".as_ref())]
        .into_iter()
        .chain(third);
    let is_taken =
        would_replace_input(path, inputs) || outputs.any(|other| would_replace(path, other));
    ensure!(
        path == "-" || !is_taken,
        "{flag} would overwrite {}; give it a file of its own",
        path.display()
    );
    Sink::open(Some(path))
}
