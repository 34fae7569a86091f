//! `inspect`: shows how files would be read, and scores nothing.

use std::path::PathBuf;

use anyhow::Result;

use super::job_args::parse_job;
use super::options::{ReadingOptions, TableOptions};
use super::{Exit, console};

use crate::files::{Compression, Sink};
use crate::folder::{self, Inspection};
use crate::formats::{Container, Document, PassedKind, Structure};
use crate::inputs::name_and_metadata;
use crate::table::{Framing, LogFormat, Role, Sample, excerpt, for_shell};

#[derive(clap::Args)]
pub struct InspectOptions {
    /// Files to look at; - for standard input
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
    let overrides = options.table.overrides(&options.reading);
    let score_options = options.table.score_options();
    let (mut exit, mut lines) = (Exit::Success, Vec::new());
    for path in &options.files {
        let look = |(name, _): (String, _)| {
            let found = folder::inspect(path, &name, &overrides, &score_options, parse_job)?;
            Ok((found, name))
        };
        match name_and_metadata(path).and_then(look) {
            Ok((found, name)) => {
                lines.extend(lines.last().map(|_| String::new()));
                lines.push(name);
                let line = |(about, text): Fact| format!("  {about:<10} {text}");
                lines.extend(facts(&found).into_iter().map(line));
            }
            Err(error) => {
                console::error(&error);
                exit = Exit::Failure;
            }
        }
    }
    Sink::open(None)?.publish(console::printable(lines).as_bytes())?;
    Ok(exit)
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
