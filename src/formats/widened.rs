//! Appends the cells of a file's path to each row of a table, so that later steps treat them like any
//! other cells. A file whose path gives no columns is not wrapped, and pays nothing.

use std::mem::swap;

use super::{Copied, Layout, Reader, Source};
use crate::table::{Note, Padded, Row, Rows, SEPARATOR, Sample};

pub struct WidenedSource<'a> {
    source: Box<dyn Source + 'a>,
    /// The path's cells, with a separator before the first and after each.
    text: Vec<u8>,
    /// For each cell, the offset in `text` just past its separator.
    ends: Vec<u32>,
    /// The path's cells as the members of a JSON object, if the writer copies members.
    members: Option<String>,
}

impl<'a> WidenedSource<'a> {
    pub fn new(source: Box<dyn Source + 'a>, sample: &Sample, layout: &Layout) -> Self {
        let (mut text, mut ends) = (vec![SEPARATOR], Vec::new());
        for cell in &sample.path_cells {
            text.extend(cell.bytes().chain([SEPARATOR]));
            ends.push(text.len() as u32);
        }
        let member = |(name, cell): (&String, &String)| {
            let value = Some(&**cell).filter(|cell| !cell.is_empty());
            let [name, value] = [Some(&**name), value].map(serde_json::Value::from);
            format!("{name}:{value},")
        };
        let names = layout.copied_names[sample.own_width()..].iter();
        let members = names.zip(&sample.path_cells).map(member);
        Self {
            source,
            text,
            ends,
            members: matches!(layout.copied, Copied::Members).then(|| members.collect()),
        }
    }

    fn widen(&self, own: &mut Rows, rows: &mut Rows) {
        own.finish(None);
        rows.reset(own.width + self.ends.len());
        rows.len = own.len;
        for row in 0..own.len {
            let starts = own.row(row).starts();
            let (first, end) = (starts[0], starts[own.width] - 1);
            let shift = (rows.text.len() as u32).wrapping_sub(first);
            let moved = |start: u32| start.wrapping_add(shift);
            Padded::between(&own.text, first, end).append_to(&mut rows.text);
            rows.text.extend_from_slice(&self.text);
            rows.starts.extend(starts.iter().map(|&start| moved(start)));
            rows.starts
                .extend(self.ends.iter().map(|cell_end| moved(end + cell_end)));
        }
        swap(&mut rows.unreadable, &mut own.unreadable);
        swap(&mut rows.late_cells, &mut own.late_cells);
        let Some(members) = &self.members else {
            return swap(&mut rows.originals, &mut own.originals);
        };
        for row in 0..own.len {
            rows.originals.push(|out| {
                out.extend_from_slice(own.originals.get(row));
                out.extend_from_slice(members.as_bytes());
            });
        }
    }
}

impl Source for WidenedSource<'_> {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(WidenedReader {
            source: self,
            reader: self.source.reader(),
            own: Rows::default(),
        })
    }

    fn first_line(&self) -> u64 {
        self.source.first_line()
    }
}

struct WidenedReader<'a> {
    source: &'a WidenedSource<'a>,
    reader: Box<dyn Reader + 'a>,
    /// The rows without the path's cells. The inner reader needs them to find a row's line.
    own: Rows,
}

impl Reader for WidenedReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        self.reader.take(&mut self.own)
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        let lines = self.reader.split(&mut self.own);
        self.source.widen(&mut self.own, rows);
        lines
    }

    fn has_more(&self) -> bool {
        self.reader.has_more()
    }

    fn warnings(&self) -> Vec<String> {
        self.reader.warnings()
    }

    fn check_rejected(&self, row: Row) -> Result<(), &'static str> {
        self.reader.check_rejected(self.own.row(row.index))
    }

    fn first_loss(&self) -> Option<(u64, &'static str)> {
        self.reader.first_loss()
    }

    fn line(&self, _: &Rows, row: usize) -> u64 {
        self.reader.line(&self.own, row)
    }
}
