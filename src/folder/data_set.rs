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
use crate::table::Sample;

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
    let mut parts = listing.files.iter();
    ensure!(
        parts.any(|part| !part.is_passed_over(encoding)),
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

/// The part that chooses the command: the first that plainly holds items. Earlier parts are left
/// for that command to judge, as it may pass them over. If no part holds items, the first refused
/// part is taken, else the first with only a header, else the first empty one.
pub fn leading_part<'a>(parts: &'a [InputFile], overrides: &Overrides) -> Option<&'a InputFile> {
    let (mut refused, mut header_alone, mut empty) = (None, None, None);
    for part in parts {
        let structure = match part.open(overrides.encoding) {
            Ok(Opened::PassedOver(_)) => continue,
            Ok(Opened::Document(document)) => {
                let recognised = recognise(&document, overrides, &ScoreOptions::default());
                recognised.ok().map(|(_, plan)| plan.structure)
            }
            Err(_) => None,
        };
        let first_of_its_kind = match structure {
            None => &mut refused,
            Some(structure) if has_items(&structure.sample) => return Some(part),
            Some(structure) if structure.is_empty => &mut empty,
            Some(_) => &mut header_alone,
        };
        first_of_its_kind.get_or_insert(part);
    }
    refused.or(header_alone).or(empty)
}

fn has_items(sample: &Sample) -> bool {
    !sample.rows.is_empty() || sample.passages.texts().next().is_some()
}

/// The command of the [`leading_part`].
pub fn recognise_parts(parts: &[InputFile]) -> Result<Invocation> {
    let overrides = Overrides::default();
    let part = leading_part(parts, &overrides).context("it holds no file to read")?;
    let recognised = recognise(&part.document(None)?, &overrides, &ScoreOptions::default());
    Ok(recognised.map_err(|unclaimed| unclaimed.cause)?.0)
}
