//! What the caller of a pipeline decides.

use crate::formats::csv::Style;
use crate::formats::{OutputFormat, Shard};

/// Which rows are written, and how.
#[derive(Clone, Copy, Default)]
pub struct PipelineOptions {
    pub shard: Option<Shard>,
    pub format: OutputFormat,
    pub style: Style,
    pub omit_header: bool,
    /// Whether the trends of a job that has any are wanted.
    pub follows_trends: bool,
    /// Whether every bad row is noted, so that new ones can be told from old.
    pub marks_bad_rows: bool,
}
