//! The patterns of `--exclude` and `croupier.toml`, which match paths inside a folder or a zip.

use std::path::{Path, PathBuf};

use globset::{Error, GlobBuilder, GlobMatcher};

use crate::files::Compression;

#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    matcher: GlobMatcher,
    /// Is put before every path that is matched.
    base: PathBuf,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, Error> {
        let bare = text.trim_start_matches("./").trim_matches('/');
        // An error must quote the pattern as it was written.
        GlobBuilder::new(bare).build()?;
        let glob = lowercase_beyond_ascii(&crossing_folders(bare));
        let mut builder = GlobBuilder::new(&glob);
        builder.literal_separator(true).case_insensitive(true);
        let (text, matcher) = (text.to_owned(), builder.build()?.compile_matcher());
        let base = PathBuf::new();
        Ok(Self {
            text,
            matcher,
            base,
        })
    }

    /// A copy of the pattern that takes paths relative to the folder or zip at `base`.
    pub fn inside(&self, base: &Path) -> Self {
        let base = base.to_owned();
        Self {
            base,
            ..self.clone()
        }
    }

    /// Whether the pattern matches the file, with or without its `.gz` or `.zst`, or a folder above
    /// the file.
    pub fn matches(&self, file: &Path) -> bool {
        let plain = Compression::strip_extension(file);
        let is_below = file.parent().is_some_and(|folder| self.covers(folder));
        is_below
            || [file, &plain]
                .iter()
                .any(|path| self.is_match(&self.base.join(path)))
    }

    /// Whether the pattern matches the folder or one above it.
    pub fn covers(&self, folder: &Path) -> bool {
        let folder = self.base.join(folder);
        // A final `*` stays within one folder, so it must not take deeper files by matching their
        // folder.
        let takes_folders = self.text.rsplit('/').next() != Some("*");
        let mut folders = folder.ancestors().filter(|folder| *folder != "");
        takes_folders && folders.any(|folder| self.is_match(folder))
    }

    fn is_match(&self, path: &Path) -> bool {
        self.matcher
            .is_match(lowercase_beyond_ascii(&path.to_string_lossy()))
    }
}

/// Rewrites each `**` within a name so that it crosses folders. globset would read it as `*`.
fn crossing_folders(text: &str) -> String {
    let mut pieces = text.split("**");
    let mut glob = pieces.next().unwrap_or_default().to_owned();
    for after in pieces {
        let stays = match (glob.chars().last(), after.chars().next()) {
            // The first star is escaped.
            (Some('\\'), _) => true,
            (Some('/'), None | Some('/' | ',' | '}')) => true,
            (None | Some('{' | ','), Some('/')) => true,
            _ => false,
        };
        glob.extend([if stays { "**" } else { "{*,*/**/*}" }, after]);
    }
    glob
}

/// globset folds the case of ASCII alone.
fn lowercase_beyond_ascii(text: &str) -> String {
    let fold = |letter: char| match letter.to_lowercase().next() {
        Some(lower) if !letter.is_ascii() => lower,
        _ => letter,
    };
    text.chars().map(fold).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_files_and_the_folders_that_they_are_in() {
        let files = "a.csv A.CSV.GZ a/b.csv a/b/c.csv.zst ab/c.txt b/a/c.csv Ü/*x";
        for (pattern, wanted) in [
            ("", ""),
            ("*", "a.csv A.CSV.GZ"),
            ("*.csv", "a.csv A.CSV.GZ"),
            ("*.gz", "A.CSV.GZ"),
            ("./A/", "a/b.csv a/b/c.csv.zst"),
            ("a/*", "a/b.csv"),
            ("a/**", "a/b.csv a/b/c.csv.zst"),
            ("a/**.csv", "a/b.csv a/b/c.csv.zst"),
            ("a**c.*", "a/b/c.csv.zst ab/c.txt"),
            ("**/a", "a/b.csv a/b/c.csv.zst b/a/c.csv"),
            ("a?", "ab/c.txt"),
            ("{**/c.txt,**/a.csv}", "a.csv A.CSV.GZ ab/c.txt"),
            ("b/*/", "b/a/c.csv"),
            ("{ab,b/**}", "ab/c.txt b/a/c.csv"),
            (r"ü/\**", "Ü/*x"),
            ("**", files),
        ] {
            let compiled = Pattern::new(pattern).unwrap();
            let found = files
                .split(' ')
                .filter(|file| compiled.matches(file.as_ref()));
            assert_eq!(Vec::from_iter(found).join(" "), wanted, "{pattern}");
        }
    }
}
