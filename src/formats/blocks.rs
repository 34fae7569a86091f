//! Cuts text into blocks that end where an item ends, and hands them to the workers in turn.

use std::io::{self, BufRead};
use std::ops::{Range, RangeInclusive};
use std::sync::Mutex;

use super::csv::Dialect;
use super::limits::RECORD_BYTES;
use super::unpack::Meter;
use super::{Buffer, Stream, encoding};
use crate::table::Note;

/// Lets the blocks of a large file grow beyond the size that the job asks for.
pub struct BlockSizing {
    /// How many blocks are enough to keep the workers busy.
    pub enough_blocks: usize,
    /// A block is at most this many times the size that the job asks for.
    pub most_growth: usize,
}

impl BlockSizing {
    pub fn block_bytes(&self, file_bytes: usize, asked: usize) -> usize {
        (file_bytes / self.enough_blocks).clamp(asked, self.most_growth * asked)
    }
}

/// Knows where a format's items end. Each `text` starts where an item does.
pub trait Boundary: Send {
    /// The end of the last whole item; 0 if there is none. `is_all` says that no text follows.
    fn last_item_end(&self, text: &[u8], is_all: bool) -> usize;

    /// Whether a last line without a line end gets one.
    fn ends_last_line(&self) -> bool {
        true
    }

    /// How many items a block has, for a format that numbers its items.
    fn count_items(&self, _text: &[u8]) -> u64 {
        0
    }

    /// The greatest length of an item.
    fn most_bytes(&self) -> usize {
        RECORD_BYTES
    }

    /// Why text of more than the greatest length has no whole item.
    fn too_long(&self, text: &[u8]) -> Note;

    /// Why the text at the end of the file is no whole item.
    fn unfinished(&self, text: &[u8]) -> Note;
}

/// The blocks of a text, or of one shard of it.
pub struct Blocks {
    pub first_line: u64,
    /// Whether earlier shards have any blocks.
    pub follows_others: bool,
    /// The items of earlier shards, where those are counted.
    pub earlier_items: u64,
    unread: Mutex<(Cutter, Meter)>,
}

impl Blocks {
    /// Blocks of the items that end within the byte range `part`. The first item is at `start` in
    /// the stream's head.
    ///
    /// Only reading from the start can tell a line end from one inside quotes, so earlier parts
    /// are cut too, and dropped.
    pub fn new(
        stream: Stream,
        start: usize,
        boundary: Box<dyn Boundary>,
        read_bytes: RangeInclusive<usize>,
        part: Range<u64>,
    ) -> Result<Self, Note> {
        let (dialect, mut meter) = (stream.dialect(), stream.meter.clone());
        let mut first_line = dialect.count_lines(&stream.head()[..start]) + 1;
        let mut cutter = Cutter::new(stream.into_reader(start), dialect, boundary, read_bytes);
        (cutter.offset, cutter.stop_at) = (start as u64, part.start);
        let (mut block, mut follows_others, mut earlier_items) = (Buffer::default(), false, 0);
        while cutter
            .next(&mut block)
            .map_err(|fault| Note::new(first_line + fault.line, fault.text))?
        {
            first_line += dialect.count_lines(&block);
            follows_others = true;
            earlier_items += cutter.boundary.count_items(&block);
        }
        meter.advance_to(part.start);
        cutter.stop_at = part.end;
        let unread = Mutex::new((cutter, meter));
        Ok(Self {
            first_line,
            follows_others,
            earlier_items,
            unread,
        })
    }

    /// Takes the next block, if there is one, and says how many bytes of the file it stands for.
    pub fn take(&self, block: &mut Buffer) -> Result<Option<u64>, Note> {
        let (cutter, meter) = &mut *self.unread.lock().expect("a panic ends the intake");
        let has_more = cutter.next(block)?;
        Ok(has_more.then(|| meter.advance_to(cutter.offset)))
    }
}

/// Reads text, and cuts it where items end.
struct Cutter {
    reader: Box<dyn BufRead + Send>,
    dialect: Dialect,
    boundary: Box<dyn Boundary>,
    /// The least and the most that is read at once.
    read_bytes: RangeInclusive<usize>,
    /// The start of an item that the last block left over.
    carried: Vec<u8>,
    /// How far the text has been read.
    offset: u64,
    /// Items that are not known to end by this offset are left unread.
    stop_at: u64,
    at_end: bool,
}

impl Cutter {
    fn new(
        reader: Box<dyn BufRead + Send>,
        dialect: Dialect,
        boundary: Box<dyn Boundary>,
        read_bytes: RangeInclusive<usize>,
    ) -> Self {
        Self {
            reader,
            dialect,
            boundary,
            read_bytes,
            carried: Vec::new(),
            offset: 0,
            stop_at: u64::MAX,
            at_end: false,
        }
    }

    /// Fills `block` with whole items, and says whether there were any.
    fn next(&mut self, block: &mut Buffer) -> Result<bool, Note> {
        block.truncate(0);
        block.extend(&self.carried);
        while !self.at_end && self.offset < self.stop_at {
            // Reads grow with a long item, so that it is not searched again and again.
            let (len, most_bytes) = (block.len(), self.boundary.most_bytes());
            let wanted = match len {
                ..=RECORD_BYTES => len.clamp(*self.read_bytes.start(), *self.read_bytes.end()),
                _ => len,
            };
            // Never reading past the limit makes it exact, wherever the blocks are cut.
            let wanted = wanted.min(most_bytes + 1 - len);
            let wanted = (wanted as u64).min(self.stop_at - self.offset) as usize;
            self.fill(block, wanted).map_err(|error| {
                Note::new(self.dialect.count_lines(block), encoding::cause(&error))
            })?;
            if self.at_end && !block.is_empty() && self.boundary.ends_last_line() {
                block.extend(b"\n");
            }
            let end = self.boundary.last_item_end(block, self.at_end);
            if end > 0 {
                self.carried.clear();
                self.carried.extend_from_slice(&block[end..]);
                block.truncate(end);
                return Ok(true);
            }
            if block.len() > most_bytes {
                return Err(self.boundary.too_long(block));
            }
        }
        if self.at_end && !block.is_empty() {
            return Err(self.boundary.unfinished(block));
        }
        self.carried = block.to_vec();
        Ok(false)
    }

    /// Reads exactly `wanted` bytes, or to the end. Stopping at a short read would make the cuts
    /// differ between runs.
    fn fill(&mut self, block: &mut Buffer, mut wanted: usize) -> io::Result<()> {
        while wanted > 0 && !self.at_end {
            match self.reader.read(&mut block.room(wanted)[..wanted]) {
                Ok(0) => self.at_end = true,
                Ok(read) => {
                    block.advance(read);
                    self.offset += read as u64;
                    wanted -= read;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::csv::RecordEnds;
    use super::*;

    #[test]
    fn a_long_record_brings_few_others_into_its_block() {
        let text = "x".repeat(70_000) + &"\n1".repeat(70_000);
        let (dialect, group_column) = (Dialect::default(), None);
        let records = Box::new(RecordEnds {
            dialect,
            screen: Default::default(),
            group_column,
        });
        let mut cutter = Cutter::new(Box::new(io::Cursor::new(text)), dialect, records, 10..=100);
        let (mut block, mut lines) = (Buffer::default(), Vec::new());
        while cutter.next(&mut block).unwrap() {
            lines.push(dialect.count_lines(&block));
        }
        assert_eq!(lines.iter().sum::<u64>(), 70_001);
        assert!(lines.iter().all(|&lines| lines <= 50));
    }
}
