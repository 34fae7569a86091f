//! Each part of the crate uses only what `docs/architecture.md` allows it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// What only the parts that do the work on files may use.
const FILE_WORK: &str = "calamine csv flate2 parquet rayon rustix signal_hook tempfile walkdir zstd \
    std::fs std::net std::os std::process std::thread";
const CLAP: &str = "clap clap_complete clap_mangen";

/// Each part, the others that it may use, and the crates or parts of `std` that it may not.
const WALLS: [(&str, &str, [&str; 2]); 10] = [
    ("poker", "", [FILE_WORK, CLAP]),
    ("mahjong", "", [FILE_WORK, CLAP]),
    ("kakuro", "", [FILE_WORK, CLAP]),
    ("table", "", [FILE_WORK, CLAP]),
    ("jobs", "poker mahjong kakuro table", [FILE_WORK, ""]),
    ("files", "", ["csv", CLAP]),
    ("formats", "files table", ["", CLAP]),
    ("engine", "formats files table", ["", CLAP]),
    ("folder", "jobs engine formats files table", ["", CLAP]),
    ("cli", "folder jobs engine formats files table", ["", ""]),
];
/// Folders of tests may use everything.
const TESTS: [&str; 2] = ["properties", "tests"];

type Segments = Vec<String>;

/// Collects every path in the code of `module`, with groups spread out and `super` resolved. A path
/// within the crate starts with `crate`.
fn find_paths(code: TokenStream, module: &[String], prefix: &[String], found: &mut Vec<Segments>) {
    let (mut path, mut words) = (prefix.to_vec(), Vec::new());
    let mut is_joined = !prefix.is_empty();
    for token in code {
        let goes_on = std::mem::take(&mut is_joined);
        match token {
            TokenTree::Ident(word) => {
                if !goes_on {
                    path.clear();
                }
                if path.is_empty() && (word == "super" || word == "self") {
                    path = module.to_vec();
                }
                if word == "super" {
                    path.pop();
                } else if word != "self" {
                    path.push(word.to_string());
                }
                words.push(word.to_string());
                found.push(path.clone());
            }
            TokenTree::Punct(mark) if mark.as_char() == ':' => {
                // Only the first of two colons is joint.
                let is_first = mark.spacing() == proc_macro2::Spacing::Joint;
                is_joined = is_first || goes_on;
            }
            TokenTree::Punct(mark) if mark.as_char() == '*' && goes_on => {
                found.push([&path[..], &["*".to_owned()]].concat());
            }
            TokenTree::Group(group) if goes_on && group.delimiter() == Delimiter::Brace => {
                find_paths(group.stream(), module, &path, found);
            }
            TokenTree::Group(group) => {
                let inner = match &words[..] {
                    [.., keyword, name] if keyword == "mod" => std::slice::from_ref(name),
                    _ => &[],
                };
                find_paths(group.stream(), &[module, inner].concat(), &[], found);
            }
            _ => (path, is_joined) = (prefix.to_vec(), !prefix.is_empty()),
        }
    }
}

/// What the code of the file at `relative` uses that its part may not.
fn breaches(relative: &Path, code: &str) -> BTreeSet<String> {
    let file = relative.with_extension("");
    let names = file.iter().map(|name| name.to_str().unwrap());
    let module = ["crate"]
        .into_iter()
        .chain(names.filter(|&name| name != "mod"));
    let module: Segments = module.map(String::from).collect();
    let wall = WALLS.iter().find(|wall| wall.0 == module[1]);
    let (part, allowed, banned) = wall.unwrap_or_else(|| panic!("{} has no wall", module[1]));

    let mut paths = Vec::new();
    find_paths(code.parse().unwrap(), &module, &[], &mut paths);
    let is_among = |names: &str, name: &str| names.split(' ').any(|other| other == name);
    let is_banned = |name: &str| banned.iter().any(|names| is_among(names, name));
    let breach = |path: &Segments| match &path[..] {
        [root, used, ..] if root == "crate" => {
            (used != part && !is_among(allowed, used)).then(|| format!("crate::{used}"))
        }
        // A path that starts with `::` is joined to the word before it.
        _ => path
            .windows(2)
            .find(|pair| is_banned(&pair[0]) || is_banned(&pair.join("::")))
            .map(|pair| pair.join("::")),
    };
    paths.iter().filter_map(breach).collect()
}

#[test]
fn no_part_reaches_through_its_wall() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut parts = BTreeSet::new();
    for file in walkdir::WalkDir::new(&src).min_depth(2) {
        let path = file.unwrap().into_path();
        let relative = path.strip_prefix(&src).unwrap();
        let is_test = relative
            .iter()
            .any(|name| TESTS.iter().any(|test| name == *test));
        if path.extension().is_some_and(|ending| ending == "rs") && !is_test {
            let found = breaches(relative, &fs::read_to_string(&path).unwrap());
            assert!(found.is_empty(), "{} uses {found:?}", relative.display());
            parts.insert(relative.iter().next().unwrap().to_owned());
        }
    }
    assert_eq!(parts.len(), WALLS.len());
}

#[test]
fn every_way_to_name_another_part_is_seen() {
    let found = |code| Vec::from_iter(breaches(Path::new("engine/sorter.rs"), code));
    for code in [
        "use crate::poker::Cards;",
        "use crate::{files::Sink, poker::{self, Cards}};",
        "use super::super::poker as game;",
        "use super::{batch, super::{poker}};",
        "mod tests { use super::super::super::poker::*; }",
        "fn f(cards: crate::poker::Cards) {}",
        "fn f() { format!(\"{}\", crate::poker::Card::new()); }",
    ] {
        assert_eq!(found(code), ["crate::poker"], "{code}");
    }
    assert_eq!(found("use crate::*;"), ["crate::*"]);
    assert_eq!(found("#[derive(clap::Args)] struct A;"), ["clap::Args"]);
    for (code, wanted) in [
        ("use std::{fmt, fs::File};", "std::fs"),
        ("use ::csv::Reader;", "csv::Reader"),
        ("fn f() { tempfile::tempfile(); }", "tempfile::tempfile"),
    ] {
        let found = breaches(Path::new("jobs/mod.rs"), code);
        assert_eq!(Vec::from_iter(found), [wanted]);
    }
    for code in [
        "use super::batch::Batch; // not crate::poker",
        "mod tests { use super::super::poker; }",
        "use crate::{files::Sink, table::{self, Rows}};",
    ] {
        assert_eq!(found(code), [""; 0], "{code}");
    }
}
