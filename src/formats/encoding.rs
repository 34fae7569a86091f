//! Turns bytes into text.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Text as UTF-8 if it is that, else as Windows-1252.
pub fn decode(text: &[u8]) -> Cow<'_, str> {
    str::from_utf8(text).map_or_else(|_| windows_1252(text), Cow::Borrowed)
}

pub fn windows_1252(text: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(text).0
}

/// Records as Windows-1252, unless one of them might be UTF-8 that reads otherwise.
pub fn as_windows_1252(text: &[u8]) -> Option<Cow<'_, str>> {
    let decodes_alike = text.utf8_chunks().all(|chunk| chunk.valid().is_ascii());
    decodes_alike.then(|| windows_1252(text))
}
