//! Derives the riichi tables from the rules. Only the build script compiles this folder.

mod index;
mod shanten;
mod splits;

/// Tables by the names of their files.
type Tables = Vec<(&'static str, Vec<u8>)>;

pub fn derive() -> Tables {
    let index = index::Index::new();
    [
        index.tables(),
        shanten::tables(&index),
        splits::tables(&index),
    ]
    .concat()
}
