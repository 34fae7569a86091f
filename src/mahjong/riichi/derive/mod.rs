//! Derives the riichi tables from the rules. Only the build script compiles this folder.

mod index;
mod shanten;
mod splits;

use index::Tables;

pub fn derive() -> Tables {
    let index = index::Index::new();
    let (shanten, splits) = (shanten::tables(&index), splits::tables(&index));
    [index.tables(), shanten, splits].concat()
}
