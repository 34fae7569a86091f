//! `export`: converts and draws kakuro puzzles.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::inputs::{inputs_of, keep_off};
use super::options::{ReadingOptions, TableOptions};
use super::running::Running;
use super::{Exit, console};
use crate::engine::for_each_text;
use crate::engine::progress::Progress;
use crate::files::{Sink, staged};
use crate::formats::check_ending;
use crate::inputs::InputSet;
use crate::jobs::{Converted, Export, ExportFlags};
use crate::scorer::Task;
use crate::table::counted;

#[derive(Args)]
#[group(skip)]
pub struct ExportOptions {
    /// Files, folders or zips of puzzles in any format that kakuro reads; - or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Where to write [default: standard output]; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    #[command(flatten)]
    flags: ExportFlags,

    #[command(flatten)]
    table: TableOptions,

    #[command(flatten)]
    reading: ReadingOptions,

    #[command(flatten)]
    pub running: Running,
}

pub fn export(options: &ExportOptions) -> Result<Exit> {
    let (mut export, output) = (Export::new(&options.flags)?, options.output.as_deref());
    let inputs = inputs_of(&options.files, &options.reading, &options.running)?;
    keep_off(&inputs, "--output", output)?;
    let (content, endings) = options.flags.content();
    check_ending(output, content, endings)?;
    let mut sink = Sink::open(output)?;
    let mode = options.running.progress(sink.is_terminal());
    let progress = Progress::start(mode, inputs.total_size());
    let task = Task {
        job: options.flags.job(),
        options: options.table.score_options(),
    };
    let overrides = options.table.overrides(&options.reading);
    let (mut faults, mut warnings) = (Vec::new(), Vec::new());
    InputSet::new(inputs, &task, &overrides).for_each(|document, plan| {
        let (file, mut number) = (document.name().to_owned(), 0);
        let of_sample = plan.structure.sample.warnings.iter();
        warnings.extend(of_sample.map(|text| format!("{file}: {text}")));
        for_each_text(document, plan, &progress, |texts| {
            let convert = |(line, text)| (line, options.flags.convert(text));
            let all: Vec<(u64, Converted)> = texts.into_par_iter().map(convert).collect();
            let mut out = String::new();
            for (line, converted) in all {
                number += 1;
                let placed = |text: &String| format!("{file}:{line}: puzzle {number}: {text}");
                faults.extend(converted.fault.as_ref().map(placed));
                warnings.extend(converted.warning.as_ref().map(placed));
                export.add(converted, &mut out)?;
            }
            sink.write(out.as_bytes())
        })
    })?;
    let (count, has_faults) = (export.count, !faults.is_empty());
    ensure!(count > 0 || has_faults, "there is no puzzle to export");
    let staged = sink.stage(export.finish().as_bytes())?;
    // With every puzzle left out, an older output is worth more than an empty one.
    staged::publish(staged.filter(|_| count > 0))?;
    progress.finish();

    console::say(faults);
    console::warnings(&warnings);
    if output.is_some() && !options.running.quiet {
        console::say([format!("{} written", counted(count.into(), "puzzle"))]);
    }
    Ok(Exit::complete(has_faults))
}
