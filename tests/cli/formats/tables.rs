//! Writes and reads tables in each format with other code than the program's.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::Path;

use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::record::{Field, Row};
use parquet::schema::parser::parse_message_type;
use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::workbook_files::{ods, xlsx};

/// A header and rows.
pub type Cells = Vec<Vec<String>>;

pub fn from_delimited(text: &str, delimiter: u8) -> Cells {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

/// The table as a file with this ending.
pub fn written(table: &Cells, ending: &str) -> Vec<u8> {
    let object = |row: &Vec<String>| {
        let members = table[0]
            .iter()
            .zip(row)
            .filter(|(_, cell)| !cell.is_empty() || row == &table[1]);
        let members = members
            .map(|(name, cell)| format!("{}: {}", Value::from(&**name), Value::from(&**cell)));
        format!("{{{}}}", Vec::from_iter(members).join(", "))
    };
    let objects = Vec::from_iter(table[1..].iter().map(object));
    match ending {
        "csv" | "tsv" => {
            let delimiter = if ending == "csv" { b',' } else { b'\t' };
            let mut writer = csv::WriterBuilder::new()
                .delimiter(delimiter)
                .from_writer(Vec::new());
            table
                .iter()
                .for_each(|row| writer.write_record(row).unwrap());
            writer.into_inner().unwrap()
        }
        "jsonl" => objects.join("\n").into(),
        "json" => format!("[{}]", objects.join(",\n").replace(", \"", ",\n  \"")).into(),
        "parquet" => {
            let fields = table[0]
                .iter()
                .map(|name| format!("optional binary {name} (STRING);"));
            let row = |row: &Vec<String>| {
                row.iter()
                    .map(|cell| vec![(0, (!cell.is_empty()).into(), cell.clone())])
                    .collect()
            };
            parquet(
                &String::from_iter(fields),
                &Vec::from_iter(table[1..].iter().map(row)),
                70,
                WriterProperties::default(),
            )
        }
        "xlsx" => xlsx(&[("Sheet1", table.clone())]),
        _ => ods(table),
    }
}

/// For each leaf of a row, its entries: the two levels, and the value if there is one.
pub type Leaves = Vec<Vec<(i16, i16, String)>>;

pub fn parquet(
    fields: &str,
    rows: &[Leaves],
    group_rows: usize,
    properties: WriterProperties,
) -> Vec<u8> {
    let schema = parse_message_type(&format!("message m {{ {fields} }}")).unwrap();
    let mut file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.into()).unwrap();
    let leaves = file.schema_descr().columns().to_vec();
    for rows in rows.chunks(group_rows) {
        let mut group = file.next_row_group().unwrap();
        for (at, leaf) in leaves.iter().enumerate() {
            let entries = rows.iter().flat_map(|row| &row[at]);
            let (reps, defs): (Vec<i16>, Vec<i16>) =
                entries.clone().map(|entry| (entry.0, entry.1)).unzip();
            let texts = entries
                .filter(|entry| entry.1 == leaf.max_def_level())
                .map(|entry| &*entry.2);
            let (mut column, defs, reps) = (
                group.next_column().unwrap().unwrap(),
                Some(&defs[..]),
                Some(&reps[..]),
            );
            match column.untyped() {
                ColumnWriter::BoolColumnWriter(out) => out.write_batch(&parsed(texts), defs, reps),
                ColumnWriter::Int32ColumnWriter(out) => out.write_batch(&parsed(texts), defs, reps),
                ColumnWriter::Int64ColumnWriter(out) => out.write_batch(&parsed(texts), defs, reps),
                ColumnWriter::DoubleColumnWriter(out) => {
                    out.write_batch(&parsed(texts), defs, reps)
                }
                ColumnWriter::ByteArrayColumnWriter(out) => {
                    out.write_batch(&Vec::from_iter(texts.map(ByteArray::from)), defs, reps)
                }
                _ => panic!("no test has such a column"),
            }
            .unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

fn parsed<'a, T: std::str::FromStr<Err: std::fmt::Debug>>(
    texts: impl Iterator<Item = &'a str>,
) -> Vec<T> {
    texts.map(|text| text.parse().unwrap()).collect()
}

pub fn parquet_rows(path: &Path) -> Vec<Row> {
    let file = SerializedFileReader::new(File::open(path).unwrap()).unwrap();
    file.get_row_iter(None)
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

/// The cells of an output under these names, as CSV spells them. Decimals have six places.
pub fn read(path: &Path, names: &[String]) -> Cells {
    let text = || std::fs::read_to_string(path).unwrap();
    let cells = |object: Value| {
        assert!(
            object
                .as_object()
                .unwrap()
                .keys()
                .all(|key| names.contains(key))
        );
        let cell = |name: &String| match &object[name] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number if number.is_f64() => format!("{:.6}", number.as_f64().unwrap()),
            other => other.to_string(),
        };
        names.iter().map(cell).collect()
    };
    let fields = |row: Row| {
        assert!(row.get_column_iter().map(|(name, _)| name).eq(names));
        let cell = |(_, field): (_, Field)| match field {
            Field::Null => String::new(),
            Field::Str(text) => text,
            Field::Double(number) => format!("{number:.6}"),
            other => other.to_string(),
        };
        row.into_columns().into_iter().map(cell).collect()
    };
    match path.extension().unwrap().to_str().unwrap() {
        "csv" => from_delimited(&text(), b',').split_off(1),
        "tsv" => from_delimited(&text(), b'\t').split_off(1),
        "jsonl" => text()
            .lines()
            .map(|line| cells(line.parse().unwrap()))
            .collect(),
        "json" => serde_json::from_str::<Vec<Value>>(&text())
            .unwrap()
            .into_iter()
            .map(cells)
            .collect(),
        _ => parquet_rows(path).into_iter().map(fields).collect(),
    }
}

pub fn zipped(parts: impl IntoIterator<Item = (impl ToString, String)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(name.to_string(), SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
