//! Writes text as the strings and keys of JSON.

use super::scan::plain_len;
use crate::formats::Buffer;
use crate::table::{Padded, Words};

/// `"name":` for each name.
pub fn member_prefixes(names: impl IntoIterator<Item: AsRef<str>>) -> Words {
    let prefix = |name: &str| format!("{}:", serde_json::Value::from(name));
    Words::new(names.into_iter().map(|name| prefix(name.as_ref())))
}

/// Whether text can stand between quotes as it is. The search never stops early, so that the
/// compiler can vectorise it.
pub fn needs_no_escape(text: &[u8]) -> bool {
    let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    !text.iter().fold(false, |any, &byte| any | is_special(byte))
}

/// As [`needs_no_escape`], and quicker for a short text.
#[inline(always)]
fn is_plain(text: Padded) -> bool {
    // Whole words are quicker to search than the few bytes of a short text.
    let searched = if text.len() <= 16 {
        &text.window(0)[..16]
    } else {
        text.bytes()
    };
    plain_len(searched) >= text.len()
}

/// Appends UTF-8 as a JSON string.
#[inline(always)]
pub fn append_padded(text: Padded, out: &mut Vec<u8>) {
    if !is_plain(text) {
        return append_string(text.bytes(), out);
    }
    out.push(b'"');
    text.append_to(out);
    out.push(b'"');
}

/// As [`append_padded`], for a [`Buffer`]. Text that needs an escape passes through `scratch`.
#[inline(always)]
pub fn buffer_padded(text: Padded, scratch: &mut Vec<u8>, out: &mut Buffer) {
    if is_plain(text) {
        out.extend(b"\"");
        out.append(text);
        out.extend(b"\"");
    } else {
        scratch.clear();
        append_string(text.bytes(), scratch);
        out.extend(scratch);
    }
}

/// Appends any bytes as a JSON string, with U+FFFD for those that are not UTF-8.
#[inline(never)]
pub fn append_string(text: &[u8], out: &mut Vec<u8>) {
    let written = serde_json::to_writer(out, &String::from_utf8_lossy(text));
    written.expect("a Vec takes any write");
}
