//! Derives the poker and riichi tables from the rules, so that the program has nothing to build when
//! it starts.

use std::path::PathBuf;
use std::{env, fs, io};

// The library shares these modules, and the build script uses only part of each.
#[allow(dead_code)]
#[path = "src/poker"]
mod poker {
    pub mod category;
    pub mod order;
    pub mod tables {
        pub mod derive;
        pub mod layout;
    }
}

#[path = "src/mahjong/riichi/derive/mod.rs"]
mod riichi;

fn main() -> io::Result<()> {
    for source in ["category", "order", "tables/derive", "tables/layout"] {
        println!("cargo::rerun-if-changed=src/poker/{source}.rs");
    }
    println!("cargo::rerun-if-changed=src/mahjong/riichi/derive");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut files = poker::tables::derive::derive()
        .into_iter()
        .chain(riichi::derive());
    files.try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
}
