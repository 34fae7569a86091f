//! A file as a stream of text, decoded, with its start held for detection.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::csv::Dialect;
use super::encoding::{decode, is_line_end};
use super::unpack::{ByteReader, Meter, Unpacked, fill};
use super::{limits, sniff};

const HEAD_BYTES: usize = 64 << 10;
/// Room for a header and a row of the greatest length.
const LONG_HEAD_BYTES: usize = 2 * limits::RECORD_BYTES + HEAD_BYTES;
const ENOUGH_LINES: usize = 16;

pub struct Stream {
    name: String,
    head: Vec<u8>,
    /// `None` when the head is the whole stream.
    rest: Option<ByteReader>,
    /// What the text was decoded from, if that is known. Windows-1252 is then no way to read it.
    encoding: Option<&'static Encoding>,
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
        let (start, mut reader, meter) = (unpacked.start, unpacked.reader, unpacked.meter);
        let bom = Encoding::for_bom(&start);
        let encoding = match (asked, bom) {
            // A BOM knows its byte order better than a label such as `utf-16` does.
            (Some(asked), Some((marked, _))) if is_utf16(asked) => Some(marked),
            (None, Some((marked, _))) => Some(marked),
            _ => asked.or_else(|| sniff::bare_utf16(&start)),
        };
        let is_wide = encoding.is_some_and(is_utf16);
        if let Some(refusal) = sniff::refusal(&start, is_wide) {
            bail!(refusal);
        }
        let bom_len = bom.map_or(0, |(_, len)| len as u64);
        io::copy(&mut reader.by_ref().take(bom_len), &mut io::sink())?;
        if let Some(encoding) = encoding.filter(|&encoding| encoding != UTF_8) {
            let mut decoder = DecodeReaderBytesBuilder::new();
            reader = Box::new(decoder.encoding(Some(encoding)).build(reader));
        }
        let reader = meter.count_decoded(reader);
        let plain_len = unpacked
            .plain_len
            .map(|len| if is_wide { len / 2 } else { len });
        Ok(Self::new(reader, name, encoding, plain_len, meter)?)
    }

    /// About `len` bytes of UTF-8 that stand for a file of `stored_len`.
    pub(super) fn rendered(
        reader: ByteReader,
        line_end: u8,
        name: &str,
        len: u64,
        stored_len: u64,
    ) -> Self {
        let meter = Meter::fixed(stored_len, len);
        let stream = Self::new(reader, name, Some(UTF_8), Some(len), meter);
        let stream = stream.expect("it comes from memory");
        Self { line_end, ..stream }
    }

    fn new(
        mut reader: ByteReader,
        name: &str,
        encoding: Option<&'static Encoding>,
        plain_len: Option<u64>,
        meter: Meter,
    ) -> io::Result<Self> {
        let mut head = Vec::new();
        let mut has_more = fill(&mut reader, &mut head, HEAD_BYTES)?;
        // Long lines, or quotes that may span many, could leave detection without whole records.
        let mut line_ends = head.iter().filter(|&&byte| is_line_end(byte));
        if has_more && (line_ends.nth(ENOUGH_LINES).is_none() || head.contains(&b'"')) {
            has_more = fill(&mut reader, &mut head, LONG_HEAD_BYTES)?;
        }
        Ok(Self {
            name: name.to_owned(),
            line_end: line_end_of(&head),
            head,
            rest: has_more.then_some(reader),
            encoding,
            plain_len,
            meter,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// With a comma for its delimiter, until detection finds another.
    pub(super) fn dialect(&self) -> Dialect {
        Dialect {
            line_end: self.line_end,
            is_declared_utf8: self.encoding.is_some(),
            ..Dialect::default()
        }
    }

    /// The lines of a short text, from the first that is not blank to the last.
    pub fn filled_lines(&self) -> Option<usize> {
        let count = || self.head_text().trim().lines().count();
        self.is_all_in_head().then(count)
    }

    /// The file's encoding, as far as its start shows it.
    pub fn encoding(&self) -> &'static Encoding {
        // The head may end within a character.
        let is_invalid = str::from_utf8(&self.head).is_err_and(|error| error.error_len().is_some());
        let guess = if is_invalid { WINDOWS_1252 } else { UTF_8 };
        self.encoding.unwrap_or(guess)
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
    pub fn head_text(&self) -> Cow<'_, str> {
        decode(&self.head[..self.head.len().min(HEAD_BYTES)])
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

/// Excel for Mac ends rows with CR but may keep LF inside cells, so the first end decides.
fn line_end_of(head: &[u8]) -> u8 {
    let first_end = head.iter().skip_while(|&&byte| !is_line_end(byte));
    let mut first_end = first_end.take_while(|&&byte| is_line_end(byte)).peekable();
    let is_cr = first_end.peek().is_some() && first_end.all(|&byte| byte == b'\r');
    if is_cr { b'\r' } else { b'\n' }
}

fn is_utf16(encoding: &'static Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}
