//! The limits that keep memory bounded whatever the input.

pub const RECORD_BYTES: usize = 1 << 20;
/// The limit on an item, in place of `RECORD_BYTES`, for a log format that has long items.
pub const LONG_ITEM_BYTES: usize = 16 << 20;
pub const COLUMNS: usize = 4096;
pub const JSON_BYTES: u64 = 256 << 20;
/// How deep lists and objects may be nested.
pub const DEPTH: usize = 128;
pub const WORKBOOK_BYTES: u64 = 1 << 30;
/// The cells that a sheet gains where they are merged or repeated.
pub const COPIED_CELLS: u64 = 2_000_000;
/// Detection looks at no more of a table than these records and cells.
pub const SAMPLED_RECORDS: usize = 1000;
pub const SAMPLED_CELLS: usize = 100_000;

/// How many rows of a table this wide it takes to pass `SAMPLED_CELLS`.
pub fn sampled_rows(width: usize) -> usize {
    SAMPLED_CELLS / width.max(1) + 1
}

/// Input that cannot be read within the limits.
#[derive(Debug, thiserror::Error)]
pub enum Exceeded {
    #[error("a record is longer than the limit of 1 MiB")]
    Record,
    #[error("the item that starts here is longer than the limit of 16 MiB")]
    LongItem,
    #[error("a quote in this record is not closed within the limit of 1 MiB")]
    Quote,
    #[error("a group of rows is longer than the limit of 1 MiB")]
    Group,
    #[error("a row has more than the limit of 4096 columns")]
    Columns,
    #[error("a JSON collection is larger than the limit of 256 MiB")]
    Json,
    #[error("values are nested deeper than the limit of 128")]
    Depth,
    #[error("the workbook unpacks to more than the limit of 1 GiB; save the sheet as CSV")]
    Workbook,
    #[error("a sheet merges or repeats more than the limit of 2,000,000 cells; save it as CSV")]
    Copies,
}
