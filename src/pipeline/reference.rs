//! The pipeline's defining property: whatever the bytes, the block size and the threads, it writes
//! what the csv crate would, reading and writing one record at a time.

use std::io::Cursor;

use super::input::{Overrides, Recogniser, Stream};
use super::output::cell::Style;
use super::progress::{Display, Progress};
use super::{
    Batch, Cells, Command, ErrorKind, Job, Plan, Reject, Results, Row, Settings, Shortcut, Table,
    Totals,
};
use crate::files::Sink;

const HEADER: [&str; 3] = ["a", "b", "c"];

/// Gives the length of a row's first cell, and rejects a row without one.
struct Measure {
    block_bytes: usize,
}

impl Command for Measure {
    fn recogniser(&self) -> Recogniser {
        Recogniser {
            weigh: |cells| (cells != HEADER).into(),
            knows_name: |name| HEADER.contains(&name),
        }
    }

    fn plan(&self, _: &Table) -> anyhow::Result<Plan> {
        let mut plan = Plan::new(Self { ..*self });
        plan.block_bytes = self.block_bytes;
        Ok(plan)
    }
}

impl Job for Measure {
    type Worker = ();

    fn columns(&self) -> Vec<String> {
        vec!["length".to_owned()]
    }

    fn score(&self, (): &mut (), row: Row, out: &mut Results) -> Result<(), Reject> {
        if row.cell(0).trim_ascii().is_empty() {
            return Err(Reject::new(ErrorKind::Incomplete, "no first cell"));
        }
        out.text(row.cell(0).len());
        Ok(())
    }

    fn shortcut(&self, (): &mut (), rows: Shortcut) {
        // It declines some rows that it could take, so that both paths meet.
        let length = |row: Row| {
            let cell = row.cell(0);
            (cell.len() != 2 && !cell.contains(&b'"') && !cell.trim_ascii().is_empty())
                .then_some(cell.len() as u16)
        };
        rows.score(length, |length, out| out.small_number(length));
    }

    fn count(&self, (): &(), _: &mut Totals) {}
}

/// Panics unless the pipeline, on the current rayon pool, treats `rows` as the csv crate does.
pub fn assert_like_csv_crate(rows: &[u8], delimiter: u8, output_delimiter: u8, block_bytes: usize) {
    // The filler keeps arbitrary rows from making the file look binary.
    let (filler, separator) = ("x".repeat(1024), char::from(delimiter).to_string());
    let text = [
        format!("{}\n{filler}\n", HEADER.join(&separator)).as_bytes(),
        rows,
    ]
    .concat();
    let settings = Settings {
        overrides: Overrides {
            delimiter: Some(delimiter),
            ..Overrides::default()
        },
        style: Style {
            delimiter: output_delimiter,
            keep_formulas: true,
        },
        ..Settings::default()
    };
    let folder = tempfile::tempdir().expect("a temporary folder");
    let run = || {
        let mut sink = Sink::open(Some(&folder.path().join("out")))?;
        let (command, progress) = (
            Measure { block_bytes },
            Progress::start(Display::Hidden, None),
        );
        let mut batch = Batch::new(&command, &settings, &progress, &mut sink);
        batch.add(Stream::new(
            Box::new(Cursor::new(text.clone())),
            None,
            "in",
            None,
        )?)?;
        batch.finish()?;
        anyhow::Ok(std::fs::read(
            sink.close()?.expect("a regular file").path(),
        )?)
    };
    let readable = |bytes: Vec<u8>| String::from_utf8(bytes).expect("output is UTF-8");
    let wanted = (!ends_inside_quotes(&text, delimiter))
        .then(|| serially(&text, delimiter, output_delimiter));
    assert_eq!(run().ok().map(readable), wanted.map(readable));
}

fn records(text: &[u8], delimiter: u8) -> Vec<csv::ByteRecord> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text);
    reader
        .into_byte_records()
        .map(|record| record.expect("any bytes are records"))
        .collect()
}

/// The csv crate reports no such error, but it shows: one more line does not make one more record.
fn ends_inside_quotes(text: &[u8], delimiter: u8) -> bool {
    records(&[text, b"\nmore"].concat(), delimiter).len() == records(text, delimiter).len()
}

fn serially(text: &[u8], delimiter: u8, output_delimiter: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(output_delimiter)
        .from_writer(Vec::new());
    writer
        .write_record(HEADER.iter().chain(&["length", "error"]))
        .expect("in memory");
    let records = records(text, delimiter);
    let starts = records
        .iter()
        .map(|record| record.position().expect("it was read").byte() as usize);
    for (record, end) in records.iter().zip(starts.skip(1).chain([text.len()])) {
        let start = record.position().expect("it was read").byte() as usize;
        let encoding = match str::from_utf8(&text[start..end]) {
            Ok(_) => encoding_rs::UTF_8,
            Err(_) => encoding_rs::WINDOWS_1252,
        };
        let decode = |cell| encoding.decode_without_bom_handling(cell).0.into_owned();
        let mut cells: Vec<String> = record.iter().map(decode).collect();
        let is_blank = |cells: &[String]| cells.iter().all(|cell| cell.trim_ascii().is_empty());
        if is_blank(&cells) {
            continue;
        }
        let extra = cells.split_off(cells.len().min(HEADER.len()));
        cells.resize(HEADER.len(), String::new());
        cells.extend(if !is_blank(&extra) {
            let (found, extra) = (record.len(), extra.join(","));
            [
                String::new(),
                format!("{found} cells where the table has 3; the extra cells are: {extra}"),
            ]
        } else if is_blank(&cells[..1]) {
            [String::new(), "no first cell".to_owned()]
        } else {
            [cells[0].len().to_string(), String::new()]
        });
        writer.write_record(&cells).expect("in memory");
    }
    writer.into_inner().expect("in memory")
}
