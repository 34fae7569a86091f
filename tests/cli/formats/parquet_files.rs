//! Builds small Parquet files, and looks into the `out.parquet` that a run made of them.

use std::fs::File;

use parquet::file::metadata::{FileMetaData, KeyValue, ParquetMetaDataReader};
use parquet::file::properties::WriterProperties;

use super::tables::{Leaves, parquet, parquet_rows};
use crate::sandbox::Sandbox;

pub const PAIR: &str = "2h2d5c9sKd";
const ROYAL: &str = "AsKsQsJsTs";

/// The repetition level, the definition level and the value of each entry that one leaf has in a row.
pub type Entries<'a> = &'a [(i16, i16, &'a str)];

/// A file whose hands are a pair and a royal in turn. The `rows` fill a second column, if `field`
/// declares one, and the `pairs` are the file's metadata.
pub fn file(field: &str, rows: &[Entries], pairs: &[(&str, &str)]) -> Vec<u8> {
    let row = |(entries, hand): (&Entries, &str)| -> Leaves {
        let entries = entries
            .iter()
            .map(|&(rep, def, text)| (rep, def, text.into()));
        vec![vec![(0, 1, hand.into())], entries.collect()]
    };
    let rows = Vec::from_iter(rows.iter().zip([PAIR, ROYAL].into_iter().cycle()).map(row));
    let pairs = pairs
        .iter()
        .map(|&(key, value)| KeyValue::new(key.into(), value.to_owned()));
    let properties = WriterProperties::builder().set_key_value_metadata(Some(pairs.collect()));
    parquet(
        &format!("optional binary hand (STRING); {field}"),
        &rows,
        3,
        properties.build(),
    )
}

/// The footer of the output.
pub fn footer(sandbox: &Sandbox) -> FileMetaData {
    let file = File::open(sandbox.path("out.parquet")).unwrap();
    let metadata = ParquetMetaDataReader::new()
        .parse_and_finish(&file)
        .unwrap();
    metadata.file_metadata().clone()
}

/// The value of a `key` in the output's metadata.
pub fn stored(sandbox: &Sandbox, key: &str) -> Option<String> {
    let pairs = footer(sandbox).key_value_metadata()?.clone();
    pairs.into_iter().find(|pair| pair.key == key)?.value
}

/// The second column of the output, as the parquet crate reads it.
pub fn second_column(sandbox: &Sandbox) -> Vec<String> {
    let rows = parquet_rows(&sandbox.path("out.parquet")).into_iter();
    rows.map(|row| row.into_columns()[1].1.to_string())
        .collect()
}
