//! Tells from a file's content which command scores it.

use anyhow::{Error, Result, anyhow, ensure};

use super::Task;
use crate::engine::{Reading, Settings};
use crate::formats::{Detector, PassedKind, Stream, Structure};
use crate::jobs::{COMMANDS, Claim, Fit, Refusal};
use crate::table::{Command, ErrorKind, Framing, Recogniser, Results, Rows, is_blank};

const ADVICE: &str = "give it a job in croupier.toml, or exclude it there";

/// Why no command takes a file.
pub struct Unclaimed {
    pub cause: Error,
    /// The file as the command that came closest sees it.
    pub structure: Option<Box<Structure>>,
}

impl From<Error> for Unclaimed {
    fn from(cause: Error) -> Self {
        let structure = None;
        Self { cause, structure }
    }
}

/// The first command, with its default options, that fits the file, and how it reads it.
pub fn recognise(stream: &Stream, settings: Settings) -> Result<(Task, Reading), Unclaimed> {
    let (command, reading) = match first_claim(stream, &settings)? {
        Some(chosen) => chosen,
        None => {
            let command = (COMMANDS[0].with_defaults)();
            let structure = Detector::new(stream, settings.overrides).detect(&*command)?;
            let is_one_line =
                stream.is_all_in_head() && stream.head_text().trim().lines().count() <= 1;
            if !is_one_line || !structure.table.rows.is_empty() {
                return Err(Unclaimed {
                    cause: anyhow!(
                        "{}: its first rows hold no poker hands, mahjong hands or kakuro \
                         puzzles; {ADVICE}",
                        stream.name()
                    ),
                    structure: Some(Box::new(structure)),
                });
            }
            // With no rows, any command gives the same nothing.
            let reading = Reading::new(stream.name(), structure, &*command, &settings)?;
            (command, reading)
        }
    };
    Ok((Task { command, settings }, reading))
}

type Chosen = (Box<dyn Command>, Reading);

fn first_claim(stream: &Stream, settings: &Settings) -> Result<Option<Chosen>, Unclaimed> {
    let claims = COMMANDS
        .iter()
        .filter_map(|listed| Some((listed, listed.claim.as_ref()?)));
    let mut claims: Vec<_> = claims.collect();
    claims.sort_by_key(|(_, claim)| claim.turn);

    let mut detector = Detector::new(stream, settings.overrides);
    let mut last: Option<(&Recogniser, Structure)> = None;
    let (mut refusal, mut weak, mut weak_refusal) = (None, None, None);
    for (listed, claim) in claims {
        let command = (listed.with_defaults)();
        // Commands that share a recogniser see the same table.
        let seen = last
            .take()
            .filter(|(recogniser, _)| std::ptr::eq(*recogniser, command.recogniser()));
        let structure = seen.map_or_else(|| detector.detect(&*command), |(_, seen)| Ok(seen))?;
        let (_, seen) = &*last.insert((command.recogniser(), structure));
        let fit = fit(seen, claim);
        if fit == Fit::No {
            continue;
        }
        let unclaimed = |cause| Unclaimed {
            cause,
            structure: Some(Box::new(seen.clone())),
        };
        let reading = Reading::new(stream.name(), seen.clone(), &*command, settings);
        let vetted = reading.map(|reading| (vet(stream.name(), &*command, &reading), reading));
        match (vetted, claim.refusal) {
            (Ok((Ok(()), reading)), _) if fit == Fit::Good => return Ok(Some((command, reading))),
            (Ok((Ok(()), reading)), _) => weak = weak.or(Some((command, reading))),
            (Err(cause) | Ok((Err(cause), _)), Refusal::IsFinal) => return Err(unclaimed(cause)),
            (Err(cause), Refusal::Stands) | (Ok((Err(cause), _)), _) if fit == Fit::Good => {
                refusal = refusal.or(Some(unclaimed(cause)));
            }
            (Ok((Err(cause), _)), _) => weak_refusal = weak_refusal.or(Some(unclaimed(cause))),
            (Err(_), _) => {}
        }
    }
    match refusal.or(weak_refusal.filter(|_| weak.is_none())) {
        Some(refusal) => Err(refusal),
        None => Ok(weak),
    }
}

fn fit(structure: &Structure, claim: &Claim) -> Fit {
    let titles = structure
        .passed
        .iter()
        .filter(|line| line.kind == PassedKind::Title);
    let items = structure.table.rows.iter().filter_map(|row| row.last());
    match structure.framing {
        Framing::Table => (claim.fit)(&structure.table),
        // One line of a table may look like an item, and leave all the others as its titles.
        Framing::Text(_) if titles.count() >= items.flat_map(|text| text.lines()).count() => {
            Fit::Weak
        }
        _ => Fit::Good,
    }
}

/// Refuses a reading under which fewer than half of the sampled rows are the command's items, whole
/// or not. Rows that say that they have none do not count.
fn vet(file: &str, command: &dyn Command, reading: &Reading) -> Result<()> {
    let (table, mut rows) = (&reading.structure.table, Rows::default());
    let columns: Vec<usize> = table.item_columns().collect();
    let has_none =
        |row: &[String]| !columns.is_empty() && columns.iter().all(|&at| is_blank(&row[at]));
    rows.reset(table.rows.first().map_or(0, Vec::len));
    for row in table.rows.iter().filter(|row| !has_none(row)) {
        rows.push(row);
    }
    rows.finish(None);

    let (mut job, mut results) = (
        reading.plan.job.scorer(),
        Results::new(&reading.plan.columns),
    );
    let rejects = rows
        .items(0..rows.len)
        .filter_map(|item| job.vet(item, &mut results).err());
    let mut others =
        rejects.filter(|reject| matches!(reject.kind, ErrorKind::Syntax | ErrorKind::TooMany));
    let Some(first) = others.next() else {
        return Ok(());
    };
    let items = rows.len - 1 - others.count();
    ensure!(
        2 * items >= rows.len,
        "{file}: it is most like a file for `{}`, but that reads only {items} of the first {} \
         rows ({}); {ADVICE}",
        command.name(),
        rows.len,
        first.cause
    );
    Ok(())
}
