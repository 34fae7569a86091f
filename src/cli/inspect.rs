//! `inspect`: shows how files would be read, and scores nothing.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;

use super::job_args::parse_job;
use super::options::{ReadingOptions, TableOptions};
use super::{Exit, console};
use crate::files::{Compression, Sink};
use crate::folder::{self, Inspection};
use crate::formats::{Container, Document, PassedKind, Structure};
use crate::inputs::{InputFile, Listing, Opened, companion_kind, natural};
use crate::jobs::claims;
use crate::table::{Framing, LogFormat, Role, Sample, excerpt, for_shell, with_commas};

const SHOWN_PARTS: usize = 10;

#[derive(clap::Args)]
pub struct InspectOptions {
    /// Files, folders or zips to look at; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    table: TableOptions,

    #[command(flatten)]
    reading: ReadingOptions,
}

/// What a line is about, and what it says.
type Fact = (String, String);

pub fn inspect(options: &InspectOptions) -> Result<Exit> {
    let (mut exit, mut sections) = (Exit::Success, Vec::new());
    for path in &options.files {
        if let Err(error) = describe(path, options, &mut sections) {
            console::error(&error);
            exit = Exit::Failure;
        }
    }
    let mut lines = Vec::new();
    for (name, facts) in sections {
        lines.extend(lines.last().map(|_| String::new()));
        lines.push(name);
        let line = |(about, text): Fact| format!("  {about:<10} {text}");
        lines.extend(facts.into_iter().map(line));
    }
    Sink::open(None)?.publish(console::printable(lines).as_bytes())?;
    Ok(exit)
}

/// Adds a section for a file. A data set gets one for itself, and one for the part that would
/// choose its command in `run`.
fn describe(
    path: &Path,
    options: &InspectOptions,
    sections: &mut Vec<(String, Vec<Fact>)>,
) -> Result<()> {
    let overrides = options.table.overrides(&options.reading);
    let mut listing = Listing::default();
    listing.add(path, &options.reading.exclude)?;
    if listing.is_data_set {
        let facts = contents(&mut listing, &options.reading);
        sections.push((path.display().to_string(), facts));
    }
    let shown = if listing.is_data_set {
        folder::leading_part(&listing.files, &overrides)
    } else {
        listing.files.first()
    };
    if let Some(file) = shown {
        let found = folder::inspect(file, &overrides, &options.table.score_options(), parse_job)?;
        sections.push((file.name.clone(), facts(&found)));
    }
    Ok(())
}

/// Describes a data set. Opens every part, and leaves in the listing only the parts that would be
/// read.
fn contents(listing: &mut Listing, reading: &ReadingOptions) -> Vec<Fact> {
    let Listing { files, passed, .. } = listing;
    let jobs = Vec::from_iter(claims().map(|(_, claim)| (claim.job)()));
    let look = |file: &InputFile| match file.open(reading.encoding)? {
        Opened::Document(mut document) => {
            let mut kinds = jobs.iter().map(|job| companion_kind(&mut document, &**job));
            kinds.find_map(Result::transpose).transpose()
        }
        Opened::PassedOver(reason) => Ok(Some(reason)),
    };
    let looks: Vec<Result<_>> = files.par_iter().map(look).collect();
    let (mut looks, mut refusals) = (looks.into_iter(), Vec::new());
    files.retain(|file| {
        match looks.next() {
            Some(Ok(Some(reason))) => passed.push((file.name.clone(), reason)),
            Some(Err(cause)) => refusals.push(fact("refused", format!("{cause:#}"))),
            _ => return true,
        }
        false
    });
    let mut facts = vec![fact("parts", with_commas(files.len() as u128))];
    let shown = files.iter().take(SHOWN_PARTS);
    facts.extend(shown.map(|file| fact("part", &file.name)));
    if let Some(more @ 1..) = files.len().checked_sub(SHOWN_PARTS) {
        facts.push(fact("", format!("and {} more", with_commas(more as u128))));
    }
    passed.sort_by(|left, right| natural(&left.0, &right.0));
    let explained = |(name, reason)| fact("passed", format!("{name}: {reason}"));
    facts.extend(passed.drain(..).map(explained).chain(refusals));
    facts
}

fn fact(about: &str, text: impl Into<String>) -> Fact {
    (about.to_owned(), text.into())
}

fn facts(found: &Inspection) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some((document, structure)) = found.document.as_ref().zip(found.structure.as_ref()) {
        facts.extend(layout(document, structure));
        let warnings = structure.sample.warnings.iter();
        facts.extend(warnings.map(|warning| fact("warning", warning)));
    }
    if !found.args.is_empty() {
        let words: Vec<_> = found.args.iter().map(|word| for_shell(word)).collect();
        facts.push(fact("command", format!("croupier {}", words.join(" "))));
    }
    facts.extend(found.job_place.iter().map(|place| fact("job", place)));
    if let Some(refusal) = &found.refusal {
        facts.push(if found.args.is_empty() {
            fact("command", format!("none: {refusal:#}"))
        } else {
            fact("refused", format!("{refusal:#}"))
        });
    }
    let passed_over = found.ignored.map(|why| format!("passes it over: {why}"));
    facts.extend(passed_over.map(|text| fact("run", text)));
    facts
}

fn layout(document: &Document, structure: &Structure) -> Vec<Fact> {
    let format = match (&structure.container, structure.sample.framing) {
        (Container::Parquet, _) => "Parquet".to_owned(),
        (Container::Json(shape), _) => shape.name().to_owned(),
        (Container::Sheet { .. }, _) => "workbook".to_owned(),
        (Container::Text, _) if structure.dialect.ruling.is_some() => "ruled table".to_owned(),
        (Container::Text, Framing::Table) => "CSV".to_owned(),
        (Container::Text, Framing::Text(framing)) => format!("text ({})", framing.format),
        (Container::Text, Framing::Log(framing)) => format!(
            "log ({})",
            framing.format.map_or("of no known kind", LogFormat::name)
        ),
        (Container::Text, Framing::Json(_)) => "JSON".to_owned(),
    };
    let archive = match document.compression {
        None => "",
        Some(Compression::Gzip) => ", in gzip",
        Some(Compression::Zstd) => ", in zstd",
    };
    let mut facts = vec![fact("format", format + archive)];
    let encoding = document.text().map(|text| text.encoding.name());
    facts.extend(encoding.map(|name| fact("encoding", name)));
    let is_table = structure.sample.is_table();
    let delimiter = delimiter_name(structure.dialect.delimiter);
    match &structure.container {
        Container::Sheet { name, .. } => facts.push(fact("sheet", name)),
        Container::Text if is_table => facts.push(fact("delimiter", delimiter)),
        _ => {}
    }
    facts.extend(structure.passed.iter().map(|line| {
        let text = match line.kind {
            PassedKind::Title => format!("title: {}", line.text),
            PassedKind::Comment => format!("comment: {}", line.text),
            PassedKind::Blank => "blank".to_owned(),
        };
        (format!("line {}", line.line), text)
    }));
    if is_table {
        match structure.header_line {
            Some(line) => facts.push(fact("header", format!("line {line}"))),
            None if !structure.sample.has_header => facts.push(fact("header", "none")),
            None => {}
        }
        facts.extend(columns(&structure.sample));
    }
    facts
}

fn columns(sample: &Sample) -> impl Iterator<Item = Fact> {
    let names = sample.names.iter().map(|name| excerpt(name.trim()));
    let width = console::widest(names.clone());
    names.enumerate().map(move |(at, name)| {
        let role = match sample.roles.get(&at) {
            None => "copied".to_owned(),
            _ if sample.file_column == Some(at) => "copied, by --file-column".to_owned(),
            Some(Role::Ignored) => "copied, by --ignore-column".to_owned(),
            Some(role) => format!("read as {role}"),
        };
        let about = format!("column {}", at + 1);
        let is_of_path = at >= sample.own_width();
        let origin = if is_of_path { " (from the path)" } else { "" };
        (about, format!("{name:width$}  {role}{origin}"))
    })
}

fn delimiter_name(delimiter: u8) -> String {
    match delimiter {
        b',' => "comma (,)".into(),
        b';' => "semicolon (;)".into(),
        b'\t' => "tab".into(),
        b' ' => "space".into(),
        other => char::from(other).into(),
    }
}
