//! Turns bytes into text.

use std::io::{self, BufReader};

use encoding_rs::Encoding;
use encoding_rs_rw::{DecodingReader, MalformedError};

use super::unpack::ByteReader;

/// The byte order mark. It also turns up inside a text, where files were joined end to end.
pub const BOM: &str = "\u{feff}";
/// The size of a block, so that one read fills a block.
const READ_BYTES: u64 = 64 << 10;

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Decodes a stream of about `len` bytes to UTF-8, without a BOM. Reading fails where the bytes do
/// not fit the encoding.
pub fn decoded(bytes: ByteReader, len: Option<u64>, encoding: &'static Encoding) -> ByteReader {
    let room = len.map_or(READ_BYTES, |len| len.clamp(1 << 10, READ_BYTES));
    let bytes = BufReader::with_capacity(room as usize, bytes);
    Box::new(DecodingReader::new(bytes, encoding.new_decoder()))
}

/// Why reading text failed, in the user's words.
pub fn cause(error: &io::Error) -> String {
    match MalformedError::wrapped_in(error) {
        Some(_) => "these bytes do not fit the encoding, which is UTF-8 unless a BOM or --encoding \
            says otherwise; give the file's own, as in --encoding windows-1252 or --encoding shift_jis"
            .into(),
        None => error.to_string(),
    }
}

/// A piece of decoded text, up to any character that its end cuts in two.
pub fn whole_characters(text: &[u8]) -> &str {
    simdutf8::compat::from_utf8(text)
        .unwrap_or_else(|cut| whole_characters(&text[..cut.valid_up_to()]))
}
