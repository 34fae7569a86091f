//! Writes text as the strings and keys of JSON.

use super::scan::plain_len;
use crate::table::{Padded, Words};

/// `"name":` for each name.
pub fn member_prefixes(names: impl IntoIterator<Item: AsRef<str>>) -> Words {
    let prefix = |name: &str| format!("{}:", serde_json::Value::from(name));
    Words::new(names.into_iter().map(|name| prefix(name.as_ref())))
}

/// Appends UTF-8 as a string.
#[inline(always)]
pub fn append_padded(text: Padded, out: &mut Vec<u8>) {
    // Whole words are quicker to search than the few bytes of a short text.
    let searched = if text.len() <= 16 {
        &text.window(0)[..16]
    } else {
        text.bytes()
    };
    if plain_len(searched) < text.len() {
        return append_string(text.bytes(), out);
    }
    out.push(b'"');
    text.append_to(out);
    out.push(b'"');
}

#[inline(never)]
pub fn append_string(text: &[u8], out: &mut Vec<u8>) {
    let written = serde_json::to_writer(out, &String::from_utf8_lossy(text));
    written.expect("a Vec takes any write");
}
