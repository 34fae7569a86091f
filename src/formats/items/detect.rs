//! Samples the first items of a file.

use std::io::Cursor;

use anyhow::Result;

use super::framer::{FramedItem, Framer};
use super::log::item_ranges;
use super::{JsonItems, TextItems};
use crate::formats::encoding::whole_characters;
use crate::formats::{Container, Stream, Structure};
use crate::table::{Framing, LogFraming, Passages};

/// Enough items to tell what a file holds.
const SAMPLED_ITEMS: usize = 20;

/// The structure of a text whose items are not the rows of a table.
pub fn detect(stream: &Stream, framing: Framing) -> Result<Structure> {
    let (mut passages, mut passed, mut refusal) = (Passages::default(), Vec::new(), None);
    let is_blank = stream.head_text().trim().is_empty();
    let id_column = match framing {
        Framing::Table => unreachable!("a table's items are its rows"),
        Framing::Text(framing) => {
            let mut items = TextItems::of_head(stream, framing);
            add_first_items(&mut items, &mut passages);
            passed = items.passed;
            Some(framing.item_name)
        }
        Framing::Json(framing) => {
            let head = Box::new(Cursor::new(stream.head().to_vec()));
            add_first_items(&mut JsonItems::new(head, framing)?, &mut passages);
            Some(framing.item_name)
        }
        Framing::Log(framing) => {
            let (head, mut line, mut counted) = (whole_characters(stream.head()), 1, 0);
            let ranges = framing.format.map(|format| item_ranges(format, head));
            for range in ranges.into_iter().flatten().take(SAMPLED_ITEMS) {
                line += stream
                    .dialect()
                    .count_lines(&stream.head()[counted..range.start]);
                counted = range.start;
                passages.push(&head[range], line);
            }
            let is_refused = framing.format.is_none() && !is_blank && !framing.is_refusal_a_row;
            refusal = is_refused.then(|| framing.refusal.into());
            framing.id_column
        }
    };
    let names = column_names(id_column);
    let rows = vec![vec![String::new(); names.len()]; passages.texts().count()];
    let is_text = matches!(framing, Framing::Text(_));
    let lacks_rows = is_text && rows.is_empty() && !is_blank && stream.is_all_in_head();
    let mut structure = Structure {
        dialect: stream.dialect(),
        passed,
        refusal,
        ..Structure::of_columns(Container::Text, names, rows)
    };
    let sample = &mut structure.sample;
    (sample.framing, sample.passages) = (framing, passages);
    if lacks_rows {
        structure.note_lack_of_rows("if it is a comment, put # before it");
    }
    Ok(structure)
}

/// The structure of a log without any sampled items. That is enough to read the log, but not to plan.
pub fn outline(stream: &Stream, framing: LogFraming) -> Structure {
    let names = column_names(framing.id_column);
    let mut structure = Structure::of_columns(Container::Text, names, Vec::new());
    (structure.dialect, structure.sample.framing) = (stream.dialect(), Framing::Log(framing));
    structure
}

fn column_names(id_column: Option<&str>) -> Vec<String> {
    ["file"]
        .into_iter()
        .chain(id_column)
        .map(String::from)
        .collect()
}

/// A fault ends the sample, and is reported when the file is read.
fn add_first_items(framer: &mut dyn Framer, passages: &mut Passages) {
    let mut item = FramedItem::default();
    for _ in 0..SAMPLED_ITEMS {
        if framer.next(&mut item) != Ok(true) {
            return;
        }
        passages.push(&item.text, item.line);
    }
}
