//! Tells from a file's content which command scores it.

use anyhow::{Result, bail};

use super::Task;
use crate::engine::{Reading, Settings};
use crate::formats::{Detector, Stream, Structure};
use crate::jobs::{COMMANDS, Fit, Refusal};
use crate::table::{Command, Framing, Recogniser};

/// The first command, with its default options, that fits the file, and how it reads it.
pub fn recognise(stream: &Stream) -> Result<(Task, Reading)> {
    let settings = Settings::default();
    let (command, reading) = match first_claim(stream, &settings)? {
        Some((command, reading)) => (command, reading),
        // With no rows, any command gives the same nothing.
        None if stream.is_all_in_head() && stream.head_text().trim().lines().count() <= 1 => {
            let command = (COMMANDS[0].with_defaults)();
            let reading = Reading::of(stream, &*command, &settings)?;
            (command, reading)
        }
        None => bail!(
            "{}: its first rows hold no poker hands, mahjong hands or kakuro puzzles; \
             give it a job in croupier.toml, or exclude it there",
            stream.name()
        ),
    };
    Ok((Task { command, settings }, reading))
}

type Chosen = (Box<dyn Command>, Reading);

fn first_claim(stream: &Stream, settings: &Settings) -> Result<Option<Chosen>> {
    let claims = COMMANDS
        .iter()
        .filter_map(|listed| Some((listed, listed.claim.as_ref()?)));
    let mut claims: Vec<_> = claims.collect();
    claims.sort_by_key(|(_, claim)| claim.turn);

    let mut detector = Detector::new(stream, settings.overrides);
    let mut last: Option<(&Recogniser, Structure)> = None;
    let (mut refusal, mut weak) = (None, None);
    for (listed, claim) in claims {
        let command = (listed.with_defaults)();
        // Commands that share a recogniser see the same table.
        let seen = last.filter(|(recogniser, _)| std::ptr::eq(*recogniser, command.recogniser()));
        let structure = seen.map_or_else(|| detector.detect(&*command), |(_, seen)| Ok(seen))?;
        last = Some((command.recogniser(), structure.clone()));
        let fit = match structure.framing {
            Framing::Table => (claim.fit)(&structure.table),
            _ => Fit::Good,
        };
        if fit == Fit::No {
            continue;
        }
        let reading = Reading::new(stream.name(), structure, &*command, settings);
        match (reading, fit, claim.refusal) {
            (Ok(reading), Fit::Good, _) => return Ok(Some((command, reading))),
            (Ok(reading), ..) => weak = weak.or(Some((command, reading))),
            (Err(error), _, Refusal::IsFinal) => return Err(error),
            (Err(error), Fit::Good, Refusal::Stands) => refusal = refusal.or(Some(error)),
            (Err(_), ..) => {}
        }
    }
    refusal.map_or(Ok(weak), Err)
}
