//! Puts the cells of a file's path after those of each row that a table's reader gives. From there
//! on they are cells like any other, and a file without them never comes this way.

use std::mem::swap;

use super::{Copied, Layout, Reader, Source};
use crate::table::{Note, Padded, Row, Rows, SEPARATOR, Sample};

pub struct WidenedSource<'a> {
    source: Box<dyn Source + 'a>,
    /// The cells, with a separator before the first and after each.
    text: Vec<u8>,
    /// Where in that text each cell's successor starts.
    nexts: Vec<u32>,
    /// The same as members of an object, if the writer copies those.
    members: Option<String>,
}

impl<'a> WidenedSource<'a> {
    pub fn new(source: Box<dyn Source + 'a>, sample: &Sample, layout: &Layout) -> Self {
        let (mut text, mut nexts) = (vec![SEPARATOR], Vec::new());
        for cell in &sample.path_cells {
            text.extend(cell.bytes().chain([SEPARATOR]));
            nexts.push(text.len() as u32);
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
            nexts,
            members: matches!(layout.copied, Copied::Members).then(|| members.collect()),
        }
    }

    fn widen(&self, own: &mut Rows, rows: &mut Rows) {
        own.finish(None);
        rows.reset(own.width + self.nexts.len());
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
                .extend(self.nexts.iter().map(|next| moved(end + next)));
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
    /// The rows as the file has them, in which its reader finds their lines.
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
