//! One worker's writer of rows, which fills the columns and hands them on as parcels.

use super::leaf::{Leaf, append_with_length};
use super::pages::Columns;
use crate::formats::{Buffer, Copied, Encoder, Layout};
use crate::table::{Kind, Results, Rows, Value};

pub struct Writer {
    columns: Columns,
    copies_records: bool,
    kinds: Vec<Kind>,
    parcels: Vec<u8>,
}

impl Writer {
    pub fn new(layout: &Layout) -> Self {
        Self {
            columns: Columns::new(layout),
            copies_records: matches!(layout.copied, Copied::Records(_)),
            kinds: layout.results.iter().map(|column| column.kind).collect(),
            parcels: Vec::new(),
        }
    }

    fn hand_on(&mut self, out: &mut Buffer) {
        out.extend(&self.parcels);
        self.parcels.clear();
    }
}

impl Encoder for Writer {
    fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        lengths: Option<&mut Vec<u32>>,
    ) {
        let first_result = self.columns.leaves.len() - self.kinds.len();
        let (copied, added) = self.columns.leaves.split_at_mut(first_result);
        let origins = || results.rows_from(0).map(|(origin, _)| origin);
        if self.copies_records {
            for mut record in origins().map(|origin| rows.originals.get(origin)) {
                copied
                    .iter_mut()
                    .for_each(|leaf| leaf.take_row(&mut record));
            }
        } else {
            for (column, leaf) in copied.iter_mut().enumerate() {
                origins().for_each(|origin| leaf.push_text(rows.row(origin).cell(column)));
            }
        }
        for (column, (leaf, &kind)) in added.iter_mut().zip(&self.kinds).enumerate() {
            add_results(results, column, kind, leaf);
        }
        self.columns.rows += results.len();
        match lengths {
            Some(lengths) => self
                .columns
                .take_records(&mut self.parcels, |len| lengths.push(len as u32)),
            None if self.columns.are_full() => self.columns.take_pages(&mut self.parcels),
            None => {}
        }
        self.hand_on(out);
    }

    fn flush(&mut self, out: &mut Buffer) {
        if self.columns.are_worth_pages() {
            self.columns.take_pages(&mut self.parcels);
        } else {
            self.columns.take_records(&mut self.parcels, |_| {});
        }
        self.hand_on(out);
    }
}

fn add_results(results: &Results, column: usize, kind: Kind, leaf: &mut Leaf) {
    let is_filled = |value: &Value| *value != Value::EMPTY;
    leaf.defs.extend(
        results
            .column(column)
            .map(|value| u8::from(is_filled(&value))),
    );
    let (filled, out) = (results.column(column).filter(is_filled), &mut leaf.values);
    match kind {
        Kind::Text => filled.for_each(|value| append_with_length(results.text(value).bytes(), out)),
        Kind::Word(words) if leaf.width.is_none() => filled
            .for_each(|value| append_with_length(words.get(value.number() as usize).bytes(), out)),
        Kind::Word(_) | Kind::Boolean => out.extend(filled.map(|value| value.number() as u8)),
        Kind::Integer => {
            filled.for_each(|value| out.extend_from_slice(&value.number().to_le_bytes()))
        }
        Kind::Decimal { places } => {
            // The nearest double, which is also what any reader makes of the decimal as text.
            let one = 10u64.pow(places) as f64;
            filled.for_each(|value| {
                out.extend_from_slice(&(value.number() as f64 / one).to_le_bytes())
            })
        }
    }
}
