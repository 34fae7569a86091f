//! The one [`Source`] for texts of items, logs and JSON collections.

use std::sync::Mutex;

use super::framer::FramedBlocks;
use super::log::{LogBlock, LogBlocks};
use crate::formats::{Reader, Source};
use crate::table::{LogFormat, Note, Rows};

pub struct ItemSource {
    pub file: String,
    pub path_cells: Vec<String>,
    pub blocks: ItemBlocks,
}

pub enum ItemBlocks {
    /// Workers take turns to find the items.
    Framed(Mutex<FramedBlocks>),
    /// Workers take turns only to cut blocks, and find the items side by side.
    Log(LogBlocks),
}

impl ItemSource {
    fn has_ids(&self) -> bool {
        !matches!(&self.blocks, ItemBlocks::Log(blocks) if blocks.framing.id_column.is_none())
    }

    fn add_to(&self, rows: &mut Rows) -> impl FnMut(&str, &str, u64) {
        |id, text, line| {
            let of_path = self.path_cells.iter().map(String::as_str);
            let id = self.has_ids().then_some(id);
            rows.push([&*self.file].into_iter().chain(id).chain(of_path));
            rows.passages.push(text, line);
        }
    }
}

impl Source for ItemSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(ItemReader {
            source: self,
            log_block: LogBlock::default(),
        })
    }

    /// A passage knows its line in the file, so nothing is added to it.
    fn first_line(&self) -> u64 {
        0
    }
}

struct ItemReader<'a> {
    source: &'a ItemSource,
    log_block: LogBlock,
}

impl Reader for ItemReader<'_> {
    fn take(&mut self, rows: &mut Rows) -> Result<Option<u64>, Note> {
        rows.reset(1 + usize::from(self.source.has_ids()) + self.source.path_cells.len());
        match &self.source.blocks {
            ItemBlocks::Framed(blocks) => {
                let mut blocks = blocks.lock().expect("a panic ends the intake");
                blocks.take(&mut self.source.add_to(rows))
            }
            ItemBlocks::Log(blocks) => blocks.take(&mut self.log_block),
        }
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        if let ItemBlocks::Log(blocks) = &self.source.blocks {
            let refusal = blocks.split(&self.log_block, &mut self.source.add_to(rows))?;
            rows.passages.earlier = self.log_block.earlier_items;
            rows.unreadable.extend(refusal.map(|reject| (0, reject)));
            if let Some(of_text) = blocks.framing.format.and_then(LogFormat::fingerprinter) {
                rows.passages.take_fingerprints(of_text);
            }
        }
        Ok(0)
    }

    fn line(&self, rows: &Rows, row: usize) -> u64 {
        rows.row(row).passage().line
    }
}
