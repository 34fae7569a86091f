//! The limits that keep memory bounded whatever the input.

pub const RECORD_BYTES: usize = 1 << 20;
pub const COLUMNS: usize = 4096;
pub const JSON_BYTES: u64 = 256 << 20;

/// Input that cannot be read within the limits.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Exceeded {
    #[error("a record is longer than the limit of 1 MiB")]
    Record,
    #[error("a quote in this record is not closed within the limit of 1 MiB")]
    Quote,
    #[error("a group of rows is longer than the limit of 1 MiB")]
    Group,
    #[error("a row has more than the limit of 4096 columns")]
    Columns,
    #[error("a JSON file is larger than the limit of 256 MiB")]
    Json,
}
