//! Runs a scoring command, on files or on a typed item.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::options::{FileOptions, Running};
use super::scoring::ScoringCommand;
use super::{Exit, console};
use crate::engine::progress::Progress;
use crate::engine::{Batch, Input, Inputs};
use crate::files::{Sink, staged, would_replace};
use crate::folder::Task;
use crate::formats::{Format, totals, write_made};
use crate::table::Digest;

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
    Inputs::new(inputs, &*task.command, &task.settings)?
        .for_each(|document, reading| batch.add(document, reading))?;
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

/// The files that were named, or else standard input.
pub fn inputs_of(files: &[PathBuf], running: &Running) -> Result<Vec<Input>> {
    if files.is_empty() && io::stdin().is_terminal() && !running.quiet {
        console::say([
            "Reading rows from the keyboard; Ctrl-D ends them. See --help for files.".into(),
        ]);
    }
    let input = |path: PathBuf| {
        let (name, size) = (name_of(&path), size_of_file(&path)?);
        Ok(Input { path, name, size })
    };
    let standard_input = files.is_empty().then(|| "-".into());
    files
        .iter()
        .cloned()
        .chain(standard_input)
        .map(input)
        .collect()
}

/// `None` if any is a pipe.
pub fn total_size(inputs: &[Input]) -> Option<u64> {
    inputs.iter().map(|input| input.size).sum()
}

pub fn would_replace_input(output: &Path, inputs: &[Input]) -> bool {
    let replaces = |Input { path, .. }: &Input| {
        would_replace(
            output,
            if path == "-" {
                "/dev/stdin".as_ref()
            } else {
                path
            },
        )
    };
    output != "-" && inputs.iter().any(replaces)
}

/// How messages and results name an input.
pub fn name_of(path: &Path) -> String {
    if path == "-" {
        "stdin".to_owned()
    } else {
        path.display().to_string()
    }
}

/// `None` for a pipe. A missing file fails here, before any output.
pub fn size_of_file(path: &Path) -> Result<Option<u64>> {
    let found = if path == "-" {
        fs::metadata("/dev/stdin").ok()
    } else {
        Some(fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?)
    };
    let is_folder = found.as_ref().is_some_and(fs::Metadata::is_dir);
    ensure!(
        !is_folder,
        "{} is a folder; `croupier run` scores folders",
        path.display()
    );
    Ok(found.filter(fs::Metadata::is_file).map(|found| found.len()))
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
