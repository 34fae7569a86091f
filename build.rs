//! Derives the poker lookup tables from the rules, so that the program has nothing to build when
//! it starts.

use std::path::PathBuf;
use std::{env, fs, io};

// These modules serve the library too, which uses the parts that this script does not.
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

fn main() -> io::Result<()> {
    for source in ["category", "order", "tables/derive", "tables/layout"] {
        println!("cargo::rerun-if-changed=src/poker/{source}.rs");
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let derived = poker::tables::derive::derive();
    fs::write(
        folder.join("rank_keys.rs"),
        format!("{:?}", derived.rank_keys),
    )?;
    fs::write(folder.join("displacements.bin"), derived.displacements)?;
    fs::write(folder.join("tables.bin"), derived.tables)
}
