//! The crate has the shape that `docs/architecture.md` gives it. Code for tests is exempt.

#[path = "walls/imports.rs"]
mod imports;
#[path = "walls/source.rs"]
mod source;
#[path = "walls/words.rs"]
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use imports::Modules;
use source::{ItemKind, Segments, Source};
use words::is_among;

/// Opening files, printing and starting threads.
const IO: &str = "calamine csv flate2 parquet rayon rustix tempfile walkdir zip zstd \
    std::fs std::net std::os std::process std::thread io::stdin io::stdout io::stderr \
    print! println! eprint! eprintln! dbg!";
const CLAP: &str = "clap clap_complete clap_mangen";
/// What acts on the whole process, which only `cli/` may do.
const PROCESS: &str = "signal_hook process::exit process::abort panic::set_hook";

/// Each folder, the folders that it may use, and the crates, paths and macros that it may not use.
#[rustfmt::skip]
const WALLS: &[(&str, &str, &[&str])] = &[
    ("poker",   "",                                                            &[IO, CLAP]),
    ("mahjong", "",                                                            &[IO, CLAP]),
    ("kakuro",  "",                                                            &[IO, CLAP]),
    ("table",   "",                                                            &[IO, CLAP]),
    ("scorer",  "table",                                                       &[IO, CLAP]),
    ("jobs",    "poker mahjong kakuro scorer table",                           &[IO]),
    ("files",   "",                                                            &["csv", CLAP]),
    ("formats", "files table",                                                 &[CLAP]),
    ("inputs",  "formats files scorer table",                                  &[CLAP]),
    ("engine",  "inputs formats files scorer table",                           &[CLAP]),
    ("report",  "jobs engine formats table",                                   &[IO, CLAP]),
    ("folder",  "report jobs engine inputs formats files scorer table",        &[CLAP]),
    ("cli",     "folder report jobs engine inputs formats files scorer table", &[]),
    ("python",  "cli jobs engine inputs formats files scorer table",           &[]),
];
/// The folders that hold no word of a game.
const GAMELESS: &str = "table scorer formats inputs engine files folder report python";

/// Cargo runs tests in the root of the package.
static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| source::read_tree(Path::new("src")));

#[track_caller]
fn assert_none(rule: &str, offenders: Vec<String>) {
    assert!(offenders.is_empty(), "{rule}:\n{}\n", offenders.join("\n"));
}

/// A crate of these files, each with its code.
fn planted(files: &[(&str, &str)]) -> Vec<Source> {
    Vec::from_iter(files.iter().map(|(name, code)| Source::new(name, code)))
}

/// The part of a path outside this crate that is among `banned`.
fn banned_part(path: &Segments, banned: &str) -> Option<String> {
    let pairs = path.windows(2).map(|pair| pair.join("::"));
    let is_crate_or_macro = path.len() > 1 || path[0].ends_with('!');
    let first = is_crate_or_macro.then(|| path[0].clone());
    let mut parts = first.into_iter().chain(pairs);
    parts.find(|part| path[0] != "crate" && is_among(banned, part))
}

/// A line for each file in whose paths `breach` finds anything.
fn breaches(sources: &[Source], breach: impl Fn(&str, &Segments) -> Option<String>) -> Vec<String> {
    let lines = sources.iter().filter_map(|source| {
        let found = source
            .paths()
            .filter_map(|path| breach(source.folder(), path));
        let found = Vec::from_iter(BTreeSet::from_iter(found));
        (!found.is_empty()).then(|| format!("{} uses {}", source.name, found.join(", ")))
    });
    lines.collect()
}

fn wall_breaches(sources: &[Source]) -> Vec<String> {
    breaches(sources, |folder, path| {
        let (_, allowed, banned) = WALLS.iter().find(|wall| wall.0 == folder)?;
        match &path[..] {
            [root, used, ..] if root == "crate" => {
                (used != folder && !is_among(allowed, used)).then(|| format!("crate::{used}"))
            }
            _ => banned.iter().find_map(|banned| banned_part(path, banned)),
        }
    })
}

fn process_breaches(sources: &[Source]) -> Vec<String> {
    breaches(sources, |folder, path| {
        banned_part(path, PROCESS).filter(|_| folder != "cli")
    })
}

/// For each circle, its size and then a line for each import within it.
fn import_circles(sources: &[Source]) -> Vec<String> {
    let imports = Modules::new(sources).imports();
    let mut lines = Vec::new();
    for files in imports::circles(&imports) {
        lines.push(format!("a circle of {} files", files.len()));
        for file in &files {
            for (other, names) in imports[file].iter().filter(|to| files.contains(to.0)) {
                let names = Vec::from_iter(names.iter().cloned()).join(", ");
                lines.push(format!("  {file} -> {other}: {names}"));
            }
        }
    }
    lines
}

fn game_words(sources: &[Source]) -> Vec<String> {
    let gameless = sources.iter().filter(|at| is_among(GAMELESS, at.folder()));
    let lines = gameless.flat_map(|source| {
        let found = words::game_words(&source.text).into_iter();
        found.map(|(line, word)| format!("{}:{line}: {word}", source.name))
    });
    lines.collect()
}

/// A line for each name of several types, unless all of them are public.
fn shared_type_names(sources: &[Source]) -> Vec<String> {
    let exports = Modules::new(sources).exports(&["crate".to_owned()]);
    let mut types: BTreeMap<&str, Vec<(&str, bool)>> = BTreeMap::new();
    for source in sources {
        for item in source.items.iter().filter(|at| at.kind == ItemKind::Type) {
            let place = (&*source.name, exports.contains(&item.path));
            types.entry(&item.name).or_default().push(place);
        }
    }
    types.retain(|_, places| places.len() > 1 && places.iter().any(|&(_, is_public)| !is_public));
    let lines = types.iter().map(|(name, places)| {
        let files = places.iter().map(|&(file, is_public)| {
            format!("{file}{}", if is_public { " (public)" } else { "" })
        });
        format!("{name}: {}", Vec::from_iter(files).join(", "))
    });
    lines.collect()
}

#[test]
fn every_folder_has_a_wall() {
    let mut folders = BTreeSet::from_iter(SOURCES.iter().map(Source::folder));
    folders.remove("");
    let walls = BTreeSet::from_iter(WALLS.iter().map(|wall| wall.0));
    let unmatched = folders.symmetric_difference(&walls).copied();
    let rule = "each of these has a folder or a wall, but not both";
    assert_none(rule, unmatched.map(String::from).collect());
}

#[test]
fn no_folder_reaches_through_its_wall() {
    assert_none("these files breach a wall", wall_breaches(&SOURCES));
}

#[test]
fn only_the_command_line_acts_on_the_process() {
    let rule = "only cli/ may handle signals, end the process or set the panic hook";
    assert_none(rule, process_breaches(&SOURCES));
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    assert_none("imports must run one way", import_circles(&SOURCES));
}

#[test]
fn the_core_holds_no_word_of_a_game() {
    let rule = "these words belong in a game or a job";
    assert_none(rule, game_words(&SOURCES));
}

#[test]
fn no_two_types_share_a_name() {
    let rule = "only the games' public types may share a name";
    assert_none(rule, shared_type_names(&SOURCES));
}

#[test]
fn every_way_through_a_wall_is_seen() {
    let found = |code| wall_breaches(&planted(&[("scorer/audit.rs", code)]));
    for (code, wanted) in [
        ("use crate::poker::Cards;", "crate::poker"),
        ("use crate::{table::Rows, poker::{self}};", "crate::poker"),
        ("use super::super::poker as game;", "crate::poker"),
        ("use super::{batch, super::{poker}};", "crate::poker"),
        ("mod a { use super::super::super::jobs::*; }", "crate::jobs"),
        ("fn f(cards: crate::poker::Cards) {}", "crate::poker"),
        ("fn f() { g!(\"{}\", crate::jobs::h()); }", "crate::jobs"),
        ("use crate::*;", "crate::*"),
        ("#[derive(clap::Args)] struct A;", "clap"),
        ("use std::{fmt, fs::File};", "std::fs"),
        ("use ::csv::Reader;", "csv"),
        ("fn f() { std::thread::spawn(g); }", "std::thread"),
        ("fn f() { eprintln!(\"oh\"); }", "eprintln!"),
        ("fn f() { io::stdout().flush(); }", "io::stdout"),
    ] {
        assert_eq!(found(code), [format!("scorer/audit.rs uses {wanted}")]);
    }
    for code in [
        "use super::batch::Batch; // not crate::poker",
        "mod inner { use super::super::poker; }",
        "use crate::table::{self, Rows};",
        "fn f(csv: u8) { let print = csv; }",
        "#[cfg(test)]\nmod tests {\n    use crate::poker;\n}",
    ] {
        assert_eq!(found(code), [""; 0], "{code}");
    }
}

#[test]
fn acts_on_the_process_are_seen() {
    for code in [
        "use signal_hook::consts::SIGINT;",
        "use std::process::{self, abort};",
        "fn f() { process::exit(1) }",
        "fn f() { std::panic::set_hook(hook) }",
    ] {
        let found = process_breaches(&planted(&[("cli/a.rs", code), ("files/a.rs", code)]));
        assert!(
            matches!(&found[..], [one] if one.starts_with("files/")),
            "{code}"
        );
    }
}

#[test]
fn a_circle_is_seen_through_re_exports() {
    let found = |module: &str, second| {
        let module = format!("mod a; mod b; pub use a::A; pub use b::B; {module}");
        import_circles(&planted(&[
            ("lib.rs", "mod table;"),
            ("table/mod.rs", &module),
            ("table/a.rs", "use crate::table::B; pub struct A(B);"),
            ("table/b.rs", second),
        ]))
    };
    for code in [
        "use super::A;",
        "use super::a::A as Other;",
        "use crate::table; fn f(a: table::A) {}",
        "#[cfg(test)]\nuse std::fs;\nfn f() { super::a::A::new(); }",
    ] {
        let wanted = [
            "a circle of 2 files",
            "  table/a.rs -> table/b.rs: B",
            "  table/b.rs -> table/a.rs: A",
        ];
        assert_eq!(found("", code), wanted, "{code}");
    }
    assert_eq!(found("", "#[cfg(test)]\nuse super::A;"), [""; 0]);
    assert_eq!(found("struct C;", "use super::C;"), [""; 0]);
    assert_eq!(
        found("struct C(A);", "use super::C;")[0],
        "a circle of 3 files"
    );
}

#[test]
fn words_of_a_game_are_told_from_plain_english() {
    let found = |code| game_words(&planted(&[("table/a.rs", code), ("jobs/a.rs", code)]));
    for (code, word) in [
        ("const A: &str = \"rake\";", "rake"),
        ("// `fold` or `mucked`", "mucked"),
        ("fn f() { get(\"hands\") }", "hands"),
        ("/// Scores a hand on a worker.", "hand"),
        ("fn f() { get(\"status:timeout\") }", "timeout"),
        ("struct SharedSeats;", "seats"),
        ("const P1_CARD2: u8 = 0;", "card"),
    ] {
        assert_eq!(found(code), [format!("table/a.rs:1: {word}")]);
    }
    for code in [
        "/// Hands the block in hand to a worker, which hands\n/// it on.\nfn hand_on() {}",
        "// Discards what is wanted, and deals with a volatile keyboard.",
        "fn f() { rows.fold(0, add); queue.recv_timeout(wait); }",
        "/// A poker hand.\n#[cfg(test)]\nfn card() {\n    deal();\n}",
    ] {
        assert_eq!(found(code), [""; 0], "{code}");
    }
}

#[test]
fn a_shared_name_is_seen_unless_all_its_types_are_public() {
    let found = |code| {
        shared_type_names(&planted(&[
            ("lib.rs", "pub mod poker; pub mod mahjong; mod table;"),
            ("poker/mod.rs", "mod hand; pub use hand::Hand;"),
            ("poker/hand.rs", "pub struct Hand; pub struct Shape;"),
            ("mahjong/mod.rs", "pub struct Hand;"),
            ("table/mod.rs", code),
        ]))
    };
    for code in [
        "pub enum Shape {}",
        "trait Shape {}",
        "fn f() { type Shape = u8; }",
    ] {
        assert_eq!(found(code), ["Shape: poker/hand.rs, table/mod.rs"]);
    }
    assert_eq!(found("pub struct Hand;").len(), 1);
    for code in [
        "impl Job for A { type Shape = u8; } trait Job { type Shape; }",
        "#[cfg(test)]\nstruct Shape;",
    ] {
        assert_eq!(found(code), [""; 0], "{code}");
    }
}
