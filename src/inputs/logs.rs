//! Reads past the start of a file, where the start leaves open whether the file is a log.

use anyhow::Result;

use crate::formats::{Document, whole_characters};
use crate::scorer::Job;
use crate::table::{Framing, LogFraming};

/// A log's companion shows itself within so many bytes.
const TITLE_BYTES: usize = 256;
/// Far more than any companion has, and the most other text that may come before a log's first item.
const SEARCHED_BYTES: usize = 16 << 20;

/// Reads on where a job wants a log and the start of the text shows none.
pub fn search_log(document: &mut Document, job: &dyn Job) -> Result<()> {
    let unread = document.text().filter(|stream| !stream.is_all_in_head());
    if let Some(Framing::Log(LogFraming { format: None, .. })) =
        unread.map(|stream| job.framing(stream.head_text()))
    {
        document.hold_text(SEARCHED_BYTES)?;
    }
    Ok(())
}

/// What a file is, if `job` passes it over. All of it is looked at, since items may follow.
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
