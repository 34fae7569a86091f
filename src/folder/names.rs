//! The names of inputs as text, and of the outputs that they get.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use crate::files::Compression;

pub const REPORT: &str = "report.html";
pub const SUMMARY: &str = "summary.csv";

/// The results and totals files for the input at `relative`.
pub fn output_paths(outputs: &Path, relative: &Path) -> [PathBuf; 2] {
    let plain = Compression::strip_extension(relative);
    ["results.csv", "totals.csv"].map(|ending| outputs.join(plain.with_extension(ending)))
}

/// A path as text. Bytes that are not UTF-8 become `\xe9`, so that no two files share a name.
pub fn to_text(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}

/// The path that [`to_text`] gave this text for.
pub fn to_path(text: &str) -> PathBuf {
    let mut pieces = text.split("\\x");
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .get(..2)
            .and_then(|hex| u8::from_str_radix(hex, 16).ok())
        {
            Some(byte @ 0x80..) => bytes.extend([byte].into_iter().chain(piece.bytes().skip(2))),
            _ => bytes.extend("\\x".bytes().chain(piece.bytes())),
        }
    }
    OsString::from_vec(bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_from_its_text() {
        for name in [&b"caf\xe9.csv"[..], "café.csv".as_bytes(), b"a\\x41\\x.csv"] {
            let path = PathBuf::from(OsString::from_vec(name.to_vec()));
            assert_eq!(to_path(&to_text(&path)), path);
        }
    }
}
