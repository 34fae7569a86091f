//! The files of a data set that are passed over for their names.

use std::path::{Component, Path};

use super::Pattern;

/// The settings of `run`.
pub const CONFIG_FILE: &str = "croupier.toml";
const HIDDEN: &str = "a name that starts with . or _";
const EXCLUDED: &str = "matched by --exclude";
const NOTES: [(&str, &str); 5] = [
    ("README", "a README"),
    ("LICENSE", "a licence"),
    ("LICENCE", "a licence"),
    ("UNLICENSE", "a licence"),
    ("COPYING", "a licence"),
];

/// Why a file is passed over, judged by its path inside the set.
pub fn reason_against(file: &Path, excluded: &[Pattern]) -> Option<&'static str> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    if is_hidden(file) {
        Some(HIDDEN)
    } else if excluded.iter().any(|pattern| pattern.matches(file)) {
        Some(EXCLUDED)
    } else if name == CONFIG_FILE {
        Some("the settings of `run`")
    } else if name.starts_with("~$") {
        Some("the lock of an open workbook")
    } else {
        let note = NOTES.iter().find(|note| is_note(&name, note.0));
        note.map(|note| note.1)
    }
}

/// Why everything below a folder is passed over, judged by its path inside the set.
pub fn reason_against_all(folder: &Path, excluded: &[Pattern]) -> Option<&'static str> {
    let is_excluded = excluded.iter().any(|pattern| pattern.covers(folder));
    is_hidden(folder)
        .then_some(HIDDEN)
        .or(is_excluded.then_some(EXCLUDED))
}

fn is_hidden(path: &Path) -> bool {
    path.components().any(|name| match name {
        Component::Normal(name) => matches!(name.as_encoded_bytes(), [b'.' | b'_', ..]),
        _ => false,
    })
}

/// `Readme.txt` and `LICENSE-MIT` are notes, but `license-holders.csv` is data.
fn is_note(name: &str, word: &str) -> bool {
    name.split_at_checked(word.len())
        .is_some_and(|(start, rest)| match rest.as_bytes() {
            [] | [b'.', ..] => start.eq_ignore_ascii_case(word),
            [b'-' | b'_' | b' ', ..] => start == word,
            _ => false,
        })
}
