//! A file as a stream of text, decoded, with its start held for detection.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Context, Result, anyhow};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::csv::Dialect;
use super::encoding::{self, is_line_end, whole_characters};
use super::unpack::{ByteReader, Meter, Unpacked, fill};
use super::{limits, sniff};

const HEAD_BYTES: usize = 64 << 10;
/// Room for a header and a row of the greatest length.
const LONG_HEAD_BYTES: usize = 2 * limits::RECORD_BYTES + HEAD_BYTES;
/// A head with no more line ends than this grows to `LONG_HEAD_BYTES`.
const ENOUGH_LINES: usize = 16;

pub struct Stream {
    name: String,
    head: Vec<u8>,
    /// `None` when the head is the whole stream.
    rest: Option<ByteReader>,
    /// What the text was decoded from.
    pub encoding: &'static Encoding,
    pub has_bom: bool,
    /// The byte that lines are numbered by.
    line_end: u8,
    /// About how long the text is, if this is a plain file.
    pub(super) plain_len: Option<u64>,
    pub(super) meter: Meter,
}

impl Stream {
    pub(super) fn decode(
        unpacked: Unpacked,
        name: &str,
        asked: Option<&'static Encoding>,
    ) -> Result<Self> {
        let marked = Encoding::for_bom(&unpacked.start).map(|(marked, _)| marked);
        let encoding = marked.or(asked).unwrap_or(UTF_8);
        let is_wide = encoding == UTF_16LE || encoding == UTF_16BE;
        if let Some(refusal) = sniff::refusal(&unpacked.start, is_wide) {
            return Err(refusal).context(format!("cannot read {name}"));
        }
        let meter = unpacked.meter;
        let text = encoding::decoded(unpacked.reader, unpacked.plain_len, encoding);
        let reader = meter.count_decoded(text);
        let plain_len = unpacked
            .plain_len
            .map(|len| if is_wide { len / 2 } else { len });
        let (stream, has_bom) = (
            Self::new(reader, name, encoding, plain_len, meter)?,
            marked.is_some(),
        );
        Ok(Self { has_bom, ..stream })
    }

    /// A stream of about `len` bytes of UTF-8 that were made in memory from a file of `stored_len`
    /// bytes.
    pub(super) fn rendered(
        reader: ByteReader,
        line_end: u8,
        name: &str,
        len: u64,
        stored_len: u64,
    ) -> Self {
        let meter = Meter::fixed(stored_len, len);
        let stream = Self::new(reader, name, UTF_8, Some(len), meter);
        let stream = stream.expect("it comes from memory");
        Self { line_end, ..stream }
    }

    fn new(
        mut reader: ByteReader,
        name: &str,
        encoding: &'static Encoding,
        plain_len: Option<u64>,
        meter: Meter,
    ) -> Result<Self> {
        // One byte more, to find the end without growing.
        let room = plain_len.unwrap_or(0).min(HEAD_BYTES as u64) as usize + 1;
        let mut head = Vec::with_capacity(room);
        let has_more = fill_head(&mut reader, &mut head);
        let has_more = has_more.map_err(|error| read_fault(name, &head, &error))?;
        Ok(Self {
            name: name.to_owned(),
            line_end: line_end_of(&head),
            head,
            rest: has_more.then_some(reader),
            encoding,
            has_bom: false,
            plain_len,
            meter,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The dialect before detection: the stream's line end, and a comma.
    pub(super) fn dialect(&self) -> Dialect {
        Dialect {
            line_end: self.line_end,
            ..Dialect::default()
        }
    }

    /// The number of lines from the first filled one to the last; `None` unless the head is the
    /// whole text.
    pub fn filled_lines(&self) -> Option<usize> {
        let count = || self.head_text().trim().lines().count();
        self.is_all_in_head().then(count)
    }

    /// The start of the text, without a BOM.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The head from `start` on. If it is the whole text, it gets a line end for its last line.
    pub(super) fn ended_head(&self, start: usize) -> Cow<'_, [u8]> {
        let mut text = Cow::from(&self.head[start..]);
        if self.is_all_in_head() {
            text.to_mut().push(b'\n');
        }
        text
    }

    /// Enough of the start to tell the format by.
    pub fn head_text(&self) -> &str {
        whole_characters(&self.head[..self.head.len().min(HEAD_BYTES)])
    }

    /// Extends the head to `most` bytes, and says whether the head is the whole text.
    pub fn hold(&mut self, most: usize) -> Result<bool> {
        if let Some(rest) = &mut self.rest
            && self.head.len() < most
        {
            let has_more = fill(rest, &mut self.head, most);
            if !has_more.map_err(|error| read_fault(&self.name, &self.head, &error))? {
                self.rest = None;
            }
        }
        Ok(self.is_all_in_head())
    }

    pub fn is_all_in_head(&self) -> bool {
        self.rest.is_none()
    }

    /// The text from `offset` in the head to the end of the stream.
    pub(super) fn into_reader(self, offset: usize) -> Box<dyn BufRead + Send> {
        let mut head = Cursor::new(self.head);
        head.set_position(offset as u64);
        match self.rest {
            // The buffer is small, so that whole blocks are read past it and not through it.
            Some(rest) => Box::new(head.chain(BufReader::new(rest))),
            None => Box::new(head),
        }
    }
}

/// The error for a text that could be read only up to the end of `head`.
fn read_fault(name: &str, head: &[u8], error: &io::Error) -> anyhow::Error {
    let line = memchr::memchr_iter(line_end_of(head), head).count() + 1;
    anyhow!("{name}:{line}: {}", encoding::cause(error))
}

/// Reads enough for detection, and says whether there may be more.
fn fill_head(reader: &mut ByteReader, head: &mut Vec<u8>) -> io::Result<bool> {
    let has_more = fill(reader, head, HEAD_BYTES)?;
    // Long lines, or quotes that may span many, could leave detection without whole records.
    let mut line_ends = head.iter().filter(|&&byte| is_line_end(byte));
    if has_more && (line_ends.nth(ENOUGH_LINES).is_none() || head.contains(&b'"')) {
        return fill(reader, head, LONG_HEAD_BYTES);
    }
    Ok(has_more)
}

/// The byte that lines are numbered by. The first line end decides, since Excel for Mac ends rows
/// with CR but may keep LF inside cells.
fn line_end_of(head: &[u8]) -> u8 {
    let first_end = head.iter().skip_while(|&&byte| !is_line_end(byte));
    let mut first_end = first_end.take_while(|&&byte| is_line_end(byte)).peekable();
    let is_cr = first_end.peek().is_some() && first_end.all(|&byte| byte == b'\r');
    if is_cr { b'\r' } else { b'\n' }
}
