//! Decodes the common pages, plain or with a dictionary, straight into a leaf. The parquet crate's
//! readers make a counted reference of every text, which takes longer than scoring it. They take
//! any page that this decoder gives up on, and only they report errors.

use bytes::Bytes;
use parquet::basic::Encoding::{self, PLAIN, PLAIN_DICTIONARY, RLE, RLE_DICTIONARY};
use parquet::column::page::{Page, PageReader};

use super::bits::{read_hybrid, width_of};
use super::leaf::{LENGTH_BYTES, Leaf, take_with_length};
use crate::table::{Padded, Span, WINDOW};

/// A page with more entries than this is left to the parquet crate, which does not hold all its
/// levels at once.
const MOST_ENTRIES: usize = 4 << 20;

/// Reads one column chunk from start to end.
pub struct PageDecoder {
    pages: Box<dyn PageReader>,
    /// The dictionary's values, padded, and where each lies.
    dictionary: Vec<u8>,
    spans: Vec<Span>,
    /// The levels of the open page, and how many of them have been consumed.
    defs: Vec<u8>,
    reps: Vec<u8>,
    passed: usize,
    values: PageValues,
}

/// What is left of a page's values.
enum PageValues {
    Plain(Bytes),
    Numbered(std::vec::IntoIter<u32>),
}

impl PageDecoder {
    pub fn new(pages: Box<dyn PageReader>) -> Self {
        Self {
            pages,
            dictionary: Vec::new(),
            spans: Vec::new(),
            defs: Vec::new(),
            reps: Vec::new(),
            passed: 0,
            values: PageValues::Plain(Bytes::new()),
        }
    }

    /// Skips `skipped` rows, and puts the next `rows` into an empty leaf. Gives `None` on giving
    /// up.
    pub fn read(&mut self, skipped: usize, rows: usize, leaf: &mut Leaf) -> Option<()> {
        self.advance(skipped, leaf, false)?;
        self.advance(rows, leaf, true)
    }

    fn advance(&mut self, mut rows: usize, leaf: &mut Leaf, keeps: bool) -> Option<()> {
        let is_flat = leaf.max_rep == 0;
        loop {
            let left = self.defs.len() - self.passed;
            let count = if is_flat {
                let count = rows.min(left);
                rows -= count;
                count
            } else {
                // A row ends only where the next starts, which may be in a later page.
                let is_taken = |&&rep: &&u8| {
                    rep > 0 || rows.checked_sub(1).map(|fewer| rows = fewer).is_some()
                };
                self.reps[self.passed..].iter().take_while(is_taken).count()
            };
            self.take(count, leaf, keeps)?;
            if count < left || is_flat && rows == 0 {
                return Some(());
            }
            match self.pages.peek_next_page().ok()? {
                None => return (rows == 0).then_some(()),
                Some(page) => match page.num_levels.filter(|_| is_flat && !keeps) {
                    Some(entries) if entries <= rows => {
                        rows -= entries;
                        self.pages.skip_next_page().ok()?;
                    }
                    _ => self.open_page(leaf)?,
                },
            }
        }
    }

    /// Consumes `count` entries of the open page, and adds them to the leaf if it `keeps` them.
    fn take(&mut self, count: usize, leaf: &mut Leaf, keeps: bool) -> Option<()> {
        let entries = self.passed..self.passed + count;
        let filled = filled(&self.defs[entries.clone()], leaf);
        self.passed = entries.end;
        if keeps {
            leaf.defs.extend_from_slice(&self.defs[entries.clone()]);
            leaf.reps
                .extend_from_slice(self.reps.get(entries).unwrap_or_default());
        }
        match &mut self.values {
            PageValues::Plain(bytes) => {
                let mut rest = &bytes[..];
                match leaf.width {
                    Some(width) => rest = rest.get(filled * width..)?,
                    None => (0..filled).try_for_each(|_| take_with_length(&mut rest).map(drop))?,
                }
                let taken = bytes.split_to(bytes.len() - rest.len());
                leaf.values
                    .extend_from_slice(if keeps { &taken } else { &[] });
            }
            PageValues::Numbered(numbers) => {
                for number in numbers.take(filled).filter(|_| keeps) {
                    Padded::new(&self.dictionary, *self.spans.get(number as usize)?)
                        .append_to(&mut leaf.values);
                }
            }
        }
        Some(())
    }

    fn open_page(&mut self, leaf: &Leaf) -> Option<()> {
        let page = self.pages.get_next_page().ok()??;
        let (mut rest, count) = (&page.buffer()[..], page.num_values() as usize);
        if page.is_dictionary_page() {
            matches!(page.encoding(), PLAIN | PLAIN_DICTIONARY).then_some(())?;
            return self.keep_dictionary(rest, count, leaf);
        }
        let is_rle = |most: u8, encoding: Encoding| most == 0 || encoding == RLE;
        let (rep_bytes, def_bytes) = match page {
            Page::DataPage {
                def_level_encoding: defs,
                rep_level_encoding: reps,
                ..
            } if is_rle(leaf.max_def, defs) && is_rle(leaf.max_rep, reps) => (None, None),
            Page::DataPageV2 {
                def_levels_byte_len: defs,
                rep_levels_byte_len: reps,
                ..
            } => (Some(reps), Some(defs)),
            _ => return None,
        };
        (count <= MOST_ENTRIES).then_some(())?;
        let rep_count = if leaf.max_rep == 0 { 0 } else { count };
        self.reps = take_levels(&mut rest, rep_bytes, leaf.max_rep, rep_count)?;
        self.defs = take_levels(&mut rest, def_bytes, leaf.max_def, count)?;
        self.passed = 0;
        self.values = match (page.encoding(), rest) {
            (PLAIN, _) => PageValues::Plain(page.buffer().slice_ref(rest)),
            (RLE_DICTIONARY | PLAIN_DICTIONARY, [width @ 0..=32, runs @ ..]) => {
                let filled = filled(&self.defs, leaf);
                let numbers = read_hybrid(runs, (*width).into(), filled, |number| number)?;
                PageValues::Numbered(numbers.into_iter())
            }
            _ => return None,
        };
        Some(())
    }

    fn keep_dictionary(&mut self, bytes: &[u8], count: usize, leaf: &Leaf) -> Option<()> {
        let mut rest = bytes;
        let span = |_| {
            let start = (bytes.len() - rest.len()) as u32;
            let len = match leaf.width {
                Some(width) => rest.split_off(..width).filter(|_| width > 0)?.len(),
                None => LENGTH_BYTES + take_with_length(&mut rest)?.len(),
            } as u32;
            Some(Span { start, len })
        };
        self.spans = (0..count).map(span).collect::<Option<_>>()?;
        self.dictionary = [bytes, &[0; WINDOW]].concat();
        Some(())
    }
}

/// How many entries have a value.
fn filled(defs: &[u8], leaf: &Leaf) -> usize {
    memchr::memchr_iter(leaf.max_def, defs).count()
}

/// Takes one kind of levels from the start of a page. Their length in bytes is `len`, or else
/// stands before them.
fn take_levels(page: &mut &[u8], len: Option<u32>, most: u8, count: usize) -> Option<Vec<u8>> {
    let runs = match len {
        Some(len) => page.split_off(..len as usize)?,
        None if most == 0 => &[],
        None => take_with_length(page)?,
    };
    if most == 0 {
        return Some(vec![0; count]);
    }
    let levels = read_hybrid(runs, width_of(most.into()), count, |level| level as u8)?;
    (levels.iter().fold(0, |all, &level| level.max(all)) <= most).then_some(levels)
}
