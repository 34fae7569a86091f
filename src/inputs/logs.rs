//! Reads past the start of a file, where the start leaves open whether the file is a log.

use anyhow::Result;

use crate::formats::{Document, whole_characters};
use crate::scorer::Job;
use crate::table::{Framing, LogFraming};

/// The title of a log's companion file lies within this many bytes.
const TITLE_BYTES: usize = 256;
/// The most text that is searched for a log's first item. No companion file is nearly as long.
const SEARCHED_BYTES: usize = 16 << 20;

/// Loads more of the text, if the job reads logs and the start of the file shows none.
pub fn search_log(document: &mut Document, job: &dyn Job) -> Result<()> {
    let unread = document.text().filter(|stream| !stream.is_all_in_head());
    if let Some(Framing::Log(LogFraming { format: None, .. })) =
        unread.map(|stream| job.framing(stream.head_text()))
    {
        document.hold_text(SEARCHED_BYTES)?;
    }
    Ok(())
}

/// Describes the file, if it is a companion of the job's logs and so is passed over. The whole file
/// is searched, since items may follow a companion's text.
pub fn companion_kind(document: &mut Document, job: &dyn Job) -> Result<Option<&'static str>> {
    let kind_of = |text: &str| match job.framing(text) {
        Framing::Log(framing) => framing.companion,
        _ => None,
    };
    let head = document
        .text()
        .map_or(&[][..], |stream| stream.head().trim_ascii_start());
    if kind_of(whole_characters(&head[..head.len().min(TITLE_BYTES)])).is_none() {
        return Ok(None);
    }
    let whole = document.hold_text(SEARCHED_BYTES)?;
    Ok(whole.map(whole_characters).and_then(kind_of))
}
