//! Tells from a file's content which command scores it.

use anyhow::{Error, Result, anyhow, bail};

use super::Task;
use super::vet::{ADVICE, surely_holds_items, vet};
use crate::engine::{Reading, Settings};
use crate::formats::{Container, Detector, Document, PassedKind, Structure};
use crate::jobs::{COMMANDS, Claim, Fit, NoItems, Refusal};
use crate::table::{Command, Framing, Recogniser};

/// Why no command takes a file.
pub struct Unclaimed {
    pub cause: Error,
    /// The file as the command that came closest sees it.
    pub structure: Option<Box<Structure>>,
    /// Whether it holds something else, rather than items that cannot be read as they stand.
    pub is_foreign: bool,
}

impl From<Error> for Unclaimed {
    fn from(cause: Error) -> Self {
        Self {
            cause,
            structure: None,
            is_foreign: false,
        }
    }
}

/// The first command, with its default options, that fits the file, and how it reads it.
pub fn recognise(document: &Document, settings: Settings) -> Result<(Task, Reading), Unclaimed> {
    let (command, reading) = match first_claim(document, &settings)? {
        Some(chosen) => chosen,
        None => {
            let command = (COMMANDS[0].with_defaults)();
            let structure = Detector::new(document, &settings.overrides).detect(&*command)?;
            let is_bare = document.text().is_none_or(|text| text.is_one_line());
            if !is_bare || structure.refusal.is_some() || !structure.sample.rows.is_empty() {
                return Err(Unclaimed {
                    cause: anyhow!(
                        "{}: its first rows hold no poker hands or histories, mahjong hands or kakuro \
                         puzzles; {ADVICE}",
                        document.name()
                    ),
                    structure: Some(Box::new(structure)),
                    is_foreign: true,
                });
            }
            // With no rows, any command gives the same nothing.
            let reading = Reading::new(document.name(), structure, &*command, &settings)?;
            (command, reading)
        }
    };
    refuse_rival_sheet(document, &reading.structure, &settings)?;
    Ok((Task { command, settings }, reading))
}

/// Whether a file has items for its job or for any command. So it may, if it is damaged.
pub fn holds_items(document: &Document, job: Option<&Task>) -> bool {
    let fits = |Task { command, settings }: &Task| {
        let reading = Reading::of(document, &**command, settings);
        reading.is_ok_and(|reading| surely_holds_items(&**command, &reading))
    };
    job.is_some_and(fits)
        || match recognise(document, Settings::default()) {
            Ok((task, reading)) => surely_holds_items(&*task.command, &reading),
            Err(unclaimed) => !unclaimed.is_foreign,
        }
}

/// One command's sheet is no choice if another command has its items in another.
fn refuse_rival_sheet(document: &Document, chosen: &Structure, settings: &Settings) -> Result<()> {
    let Container::Sheet { name, .. } = &chosen.container else {
        return Ok(());
    };
    for listed in COMMANDS.iter() {
        let command = (listed.with_defaults)();
        if let Some(claim) = &listed.claim
            && let Ok(reading) = Reading::of(document, &*command, settings)
            && let Container::Sheet { name: other, .. } = &reading.structure.container
            && other != name
            && fit(&reading.structure, claim) == Fit::Good
            && surely_holds_items(&*command, &reading)
        {
            bail!(
                "{}: the sheets {name:?} and {other:?} both hold items; give it a job with --sheet NAME in croupier.toml",
                document.name()
            );
        }
    }
    Ok(())
}

type Chosen = (Box<dyn Command>, Reading);

fn first_claim(document: &Document, settings: &Settings) -> Result<Option<Chosen>, Unclaimed> {
    let claims = COMMANDS
        .iter()
        .filter_map(|listed| Some((listed, listed.claim.as_ref()?)));
    let mut claims: Vec<_> = claims.collect();
    claims.sort_by_key(|(_, claim)| claim.turn);

    let mut detector = Detector::new(document, &settings.overrides);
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
        let reading = Reading::new(document.name(), seen.clone(), &*command, settings);
        let is_foreign = reading.as_ref().err().is_none_or(Error::is::<NoItems>);
        let unclaimed = |cause| Unclaimed {
            cause,
            structure: Some(Box::new(seen.clone())),
            is_foreign,
        };
        let vetted = reading.map(|reading| (vet(document.name(), &*command, &reading), reading));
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
    let items = structure.sample.rows.iter().filter_map(|row| row.last());
    match structure.framing {
        Framing::Table | Framing::Log(_) => (claim.fit)(&structure.sample),
        // One line of a table may look like an item, and leave all the others as its titles.
        Framing::Text(_) if titles.count() >= items.flat_map(|text| text.lines()).count() => {
            Fit::Weak
        }
        _ => Fit::Good,
    }
}
