//! `export`: converts and draws kakuro puzzles.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::inputs::{inputs_of, keep_off, total_size};
use super::options::{ReadingOptions, Running};
use super::{Exit, console};
use crate::engine::progress::Progress;
use crate::engine::{Inputs, for_each_text};
use crate::files::{Sink, staged};
use crate::jobs::{Converted, Export, ExportFlags};
use crate::table::counted;

#[derive(Args)]
#[group(skip)]
pub struct ExportOptions {
    /// Files of puzzles in any format that kakuro reads; - or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Where to write [default: standard output]; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    #[command(flatten)]
    flags: ExportFlags,

    #[command(flatten)]
    reading: ReadingOptions,

    #[command(flatten)]
    pub running: Running,
}

pub fn export(options: &ExportOptions) -> Result<Exit> {
    let (mut export, output) = (Export::new(&options.flags)?, options.output.as_deref());
    let inputs = inputs_of(&options.files, &options.running)?;
    keep_off(&inputs, "--output", output)?;
    let is_pdf = output
        .and_then(Path::extension)
        .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"));
    ensure!(
        !is_pdf,
        "export writes no PDF; write --to html, and print that from a browser"
    );
    let mut sink = Sink::open(output)?;
    let progress = Progress::start(
        options.running.progress(sink.is_terminal()),
        total_size(&inputs),
    );
    let (command, settings) = (options.flags.command(), options.reading.settings());
    let (mut faults, mut warnings) = (Vec::new(), Vec::new());
    Inputs::new(inputs, &*command, &settings)?.for_each(|document, reading| {
        let (file, mut number) = (document.name().to_owned(), 0);
        warnings.extend(
            reading
                .structure
                .sample
                .warnings
                .iter()
                .map(|text| format!("{file}: {text}")),
        );
        for_each_text(document, reading, &*command, &progress, |texts| {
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
    let count = export.count;
    ensure!(
        count > 0 || !faults.is_empty(),
        "there is no puzzle to export"
    );
    let staged = sink.stage(export.finish().as_bytes())?;
    // With every puzzle left out, an older output is worth more than an empty one.
    staged::publish(staged.filter(|_| count > 0))?;
    progress.finish();

    let exit = if faults.is_empty() {
        Exit::Success
    } else {
        Exit::BadRows
    };
    console::say(faults);
    console::warnings(&warnings);
    if output.is_some() && !options.running.quiet {
        console::say([format!("{} written", counted(count.into(), "puzzle"))]);
    }
    Ok(exit)
}
