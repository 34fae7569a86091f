//! A zip among the inputs, whose members are scored as one data set.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::Xxh3Default;

use super::config::Config;
use super::find::FoundFile;
use super::recognise::recognise;
use super::request::Invocation;
use crate::formats::Overrides;
use crate::inputs::{InputFile, Listing, Opened};
use crate::scorer::ScoreOptions;

/// The parts of the file at `path`, or `None` if it is no zip of parts.
pub fn list(path: &Path, file: &FoundFile, config: &Config) -> Result<Option<Listing>> {
    let job = config.job(&file.relative);
    let encoding = job.and_then(|job| job.invocation.overrides.encoding);
    let mut listing = Listing::default();
    listing.add(path, &config.excluded_in(&file.relative))?;
    if !listing.is_data_set {
        return Ok(None);
    }
    // Names reach the results, which must not depend on how the input folder was spelled.
    let spelled = ..path.to_string_lossy().len();
    for part in &mut listing.files {
        part.name.replace_range(spelled, &file.name);
    }
    let is_read = |part: &InputFile| !matches!(part.open(encoding), Ok(Opened::PassedOver(_)));
    ensure!(
        listing.files.iter().any(is_read),
        "{} holds no file to read; exclude it in croupier.toml",
        file.name
    );
    Ok(Some(listing))
}

/// A hash of the parts' names, which changes with what is excluded.
pub fn digest(listing: &Listing) -> String {
    let mut hasher = Xxh3Default::new();
    for part in &listing.files {
        hasher.update(part.name.as_bytes());
        hasher.update(b"\0");
    }
    format!("{:032x}", hasher.digest128())
}

/// The command of the first part that plainly holds items. The parts before it are left for that
/// command to judge, as it may pass over them.
pub fn recognise_parts(parts: &[InputFile]) -> Result<Invocation> {
    let (mut refusal, mut rowless) = (None, None);
    for part in parts {
        let Opened::Document(document) = part.open(None)? else {
            continue;
        };
        let (invocation, structure) =
            match recognise(&document, &Overrides::default(), &ScoreOptions::default()) {
                Ok((invocation, plan)) => (invocation, plan.structure),
                Err(unclaimed) => {
                    refusal.get_or_insert(unclaimed.cause);
                    continue;
                }
            };
        let sample = &structure.sample;
        if !sample.rows.is_empty() || sample.passages.texts().next().is_some() {
            return Ok(invocation);
        }
        // A header says more about the command than an empty part.
        if rowless.is_none() || !structure.is_empty {
            rowless = Some(invocation);
        }
    }
    match refusal {
        Some(cause) => Err(cause),
        None => rowless.context("it holds no file to read"),
    }
}
