//! Each part of the crate uses only the parts below it.

use std::fs;
use std::path::Path;

const FILE_WORK: [&str; 5] = ["clap", "csv::", "rayon", "std::fs", "std::thread"];

#[test]
fn no_part_reaches_through_its_wall() {
    let parts = [
        "poker", "mahjong", "kakuro", "pipeline", "jobs", "folder", "cli",
    ];
    for (level, part) in parts.into_iter().enumerate() {
        // The games and the pipeline stand side by side; the others stand on all before them.
        let allowed = if level <= 3 {
            &parts[level..=level]
        } else {
            &parts[..=level]
        };
        let others = parts.iter().filter(|other| !allowed.contains(other));
        let mut banned: Vec<String> = others.map(|other| format!("crate::{other}")).collect();
        banned.extend(
            FILE_WORK
                .iter()
                .filter(|_| level < 3)
                .map(|name| name.to_string()),
        );

        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(part);
        for file in walkdir::WalkDir::new(folder)
            .into_iter()
            .map(Result::unwrap)
        {
            if file.file_type().is_file() && !file.path().parent().unwrap().ends_with("tests") {
                let source = fs::read_to_string(file.path()).unwrap();
                let found = banned.iter().find(|name| source.contains(name.as_str()));
                assert_eq!(found, None, "{}", file.path().display());
            }
        }
    }
}
