//! The patterns of `croupier.toml`, which match paths below the input folder.

use std::path::Path;

use globset::{Error, GlobBuilder, GlobMatcher};

pub struct Pattern {
    itself: GlobMatcher,
    /// Matches all that is in the folders that `itself` matches.
    below: GlobMatcher,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, Error> {
        let bare = text.trim_start_matches("./").trim_matches('/');
        Self::compile(bare, false)
    }

    fn compile(text: &str, in_any_case: bool) -> Result<Self, Error> {
        let matcher = |text: &str| {
            let mut builder = GlobBuilder::new(text);
            let glob = builder
                .literal_separator(true)
                .case_insensitive(in_any_case)
                .build();
            glob.map(|glob| glob.compile_matcher())
        };
        Ok(Self {
            itself: matcher(text)?,
            below: matcher(&format!("{text}/**"))?,
        })
    }

    pub fn text(&self) -> &str {
        self.itself.glob().glob()
    }

    /// The same in any letter case, and with every `**` crossing folders.
    pub fn loosened(&self) -> Option<Self> {
        // As part of a name, `**` would be a single `*`.
        let loosen = |part: &str| match part {
            "**" => part.to_owned(),
            _ => part.replace("**", "{*,*/**/*}"),
        };
        let parts: Vec<String> = self.text().split('/').map(loosen).collect();
        Self::compile(&parts.join("/"), true).ok()
    }

    /// Whether it matches the file, or a folder that it is in.
    pub fn covers(&self, file: &Path) -> bool {
        self.itself.is_match(file) || self.below.is_match(file)
    }

    /// Whether a job with this pattern gets the file.
    pub fn takes(&self, file: &Path) -> bool {
        // `*` alone must not take the files below a folder by matching the folder.
        if self.text().contains('*') {
            self.itself.is_match(file)
        } else {
            self.covers(file)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_a_file_if_it_matches_it_or_a_folder_above_it() {
        let files = [
            "a",
            "a/b.csv",
            "a/b/c.csv",
            "ab/c.csv",
            "b/a/c.csv",
            "b/old.1/c",
        ]
        .map(Path::new);
        for text in [
            "", "a", "./a/", "*", "**", "a/**", "**/a", "*/old.*", "{a,b}/a", "*.csv", "a?",
        ] {
            let pattern = Pattern::new(text).unwrap();
            for file in files {
                let is_matched = |path: &Path| path != "" && pattern.itself.is_match(path);
                assert_eq!(
                    pattern.covers(file),
                    file.ancestors().any(is_matched),
                    "{text} {file:?}"
                );
            }
        }
    }
}
