//! Runs a scoring command, on files or on a typed item.

use std::path::Path;
use std::time::Instant;

use anyhow::{Error, Result, anyhow, ensure};

use super::inputs::{OWN_FILE, inputs_of, keep_off};
use super::options::FileOptions;
use super::scoring::ScoringCommand;
use super::signals::NEVER_CANCELLED;
use super::{Exit, console, report};
use crate::engine::progress::Progress;
use crate::engine::{Pipeline, RunSummary};
use crate::files::staged::{self, Staged};
use crate::files::{ClosedPipe, Sink, means_standard_output, would_replace};
use crate::folder::Invocation;
use crate::formats::csv::Style;
use crate::formats::{OutputFormat, check_ending, totals, write_generated};
use crate::inputs::{InputSet, Listing};
use crate::jobs::{Answer, SideTable, Typed};

pub fn score(command: &ScoringCommand) -> Result<Exit> {
    match command.typed() {
        Some(typed) => answer(command, typed),
        None => {
            let (invocation, side_table) = command.invocation()?;
            let (options, side_table) = (&command.options, side_table.as_ref());
            score_files(&invocation, side_table, options)
                .map_err(|error| name_unwritten(error, side_table, options))
        }
    }
}

/// A reader that goes away is a failure if that costs a file which was asked for.
fn name_unwritten(error: Error, side_table: Option<&SideTable>, options: &FileOptions) -> Error {
    let beside = side_table.map(|table| &table.path);
    let asked = options.output.iter().chain(&options.totals).chain(beside);
    let asked = asked.chain(&options.report);
    let files = asked.filter(|path| !means_standard_output(path));
    let names = Vec::from_iter(files.map(|path| path.display().to_string()));
    if names.is_empty() || !error.is::<ClosedPipe>() {
        return error;
    }
    anyhow!(
        "the reader of standard output went away before the end, so nothing was written to {}",
        names.join(" or ")
    )
}

fn answer(command: &ScoringCommand, typed: &Typed) -> Result<Exit> {
    let (output, mut answer) = (command.options.output.as_deref(), Answer::default());
    (command.command.configure)(&command.matches)?;
    check_ending(output, "a typed item's answer as plain text", &["txt"])?;
    let start = || Progress::start(command.options.running.progress(false), None);
    let progress = typed.can_be_slow.then(start);
    let verdict = (typed.answer)(&command.matches, &mut answer);
    progress.into_iter().for_each(Progress::finish_item);
    console::warnings(&answer.warnings);
    if !answer.lines.is_empty() {
        Sink::open(output)?.publish((answer.lines.join("\n") + "\n").as_bytes())?;
    }
    let Err(reject) = verdict else {
        return Ok(Exit::Success);
    };
    console::error(&reject.into());
    Ok(Exit::BadRows)
}

fn score_files(
    invocation: &Invocation,
    side_table: Option<&SideTable>,
    options: &FileOptions,
) -> Result<Exit> {
    let started = Instant::now();
    let inputs = inputs_of(&options.files, &options.reading, &options.running)?;
    let total_bytes = inputs.size_of(options.shard)?;

    // All outputs are opened first, so that none can fail only after all the work.
    let side_outputs = SideOutputs::open(side_table, options, &inputs)?;
    let output = options.output.as_deref();
    output.map_or(Ok(()), |path| inputs.keep_out("--output", path))?;
    let mut sink = Sink::open(output)?;
    if sink.is_in_place() {
        keep_off(&inputs, "--output", output)?;
    }
    ensure!(
        !sink.is_terminal() || invocation.output.format != OutputFormat::Parquet,
        "Parquet is not for a terminal; add -o FILE"
    );
    let progress = Progress::start(options.running.progress(sink.is_terminal()), total_bytes);

    let mut pipeline = Pipeline::new(invocation.output, &progress, &NEVER_CANCELLED, &mut sink)?;
    let inputs = InputSet::new(inputs, &invocation.task, &invocation.overrides);
    pipeline.add_all(inputs, output)?;
    let summary = pipeline.finish(&invocation.task)?;
    let (results, totals) = (sink.close()?, &summary.totals);
    let page = || report::page(invocation.command, options, &summary, started.elapsed());
    let beside = side_outputs.stage(&summary, invocation.output.style, page)?;
    staged::publish(results.into_iter().chain(beside))?;
    progress.finish();

    let bad_rows = summary.bad_rows.iter().map(|(file, note)| (&**file, note));
    console::say(console::bad_row_lines(bad_rows, totals.bad_rows()));
    console::warnings(&summary.warnings);
    if !options.running.quiet {
        let charts = &invocation.command.charts;
        console::summary(totals, &summary.columns_read, charts, started.elapsed());
    }
    Ok(Exit::complete(totals.has_bad_rows()))
}

/// The outputs beside the results.
pub struct SideOutputs<'a> {
    totals: Option<(&'a Path, Sink)>,
    table: Option<(&'a SideTable, OutputFormat, Sink)>,
    report: Option<Sink>,
}

impl<'a> SideOutputs<'a> {
    /// Refuses an output that would take the place of an input or of another output.
    pub fn open(
        side_table: Option<&'a SideTable>,
        options: &'a FileOptions,
        inputs: &Listing,
    ) -> Result<Self> {
        let results = options.output.as_deref().filter(|path| *path != "-");
        let mut taken = vec![results.unwrap_or("/dev/stdout".as_ref())];
        let mut open = |flag: &str, path: &'a Path| {
            keep_off(inputs, flag, Some(path))?;
            ensure!(
                path == "-" || !taken.iter().any(|other| would_replace(path, other)),
                "{flag} would overwrite {}; {OWN_FILE}",
                path.display()
            );
            taken.push(path);
            Sink::open(Some(path))
        };
        let (mut totals, mut table, mut report) = (None, None, None);
        if let Some(path) = options.totals.as_deref() {
            totals::check_path(Some(path))?;
            totals = Some((path, open("--totals", path)?));
        }
        if let Some(wanted @ SideTable { flag, path, .. }) = side_table {
            ensure!(
                path != "-" || results.is_some(),
                "{flag} and the results cannot share standard output; add -o FILE"
            );
            let format = OutputFormat::for_table(Some(path))?;
            // This build may lack the format.
            format.output(Style::default(), true)?;
            table = Some((wanted, format, open(flag, path)?));
        }
        if let Some(path) = options.report.as_deref() {
            report::check_path(path, options, side_table)?;
            report = Some(open("--report", path)?);
        }
        Ok(Self {
            totals,
            table,
            report,
        })
    }

    pub fn stage(
        self,
        summary: &RunSummary,
        style: Style,
        page: impl Fn() -> String,
    ) -> Result<Vec<Staged>> {
        let mut files = Vec::new();
        if let Some((path, sink)) = self.totals {
            files.extend(sink.stage(&totals::to_bytes(&summary.totals, Some(path)))?);
        }
        if let Some((table, format, mut sink)) = self.table {
            write_generated(
                (table.make)(&summary.accounts)?,
                format,
                style.keep_formulas,
                &mut sink,
            )?;
            files.extend(sink.close()?);
        }
        if let Some(sink) = self.report {
            files.extend(sink.stage(page().as_bytes())?);
        }
        Ok(files)
    }
}
