//! Each level of gzip against the usual one, on results in pieces of the size that workers make.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

use crate::race::{croupier, race};

const PIECE_BYTES: usize = 128 << 10;

pub fn run() {
    for kind in ["poker", "mahjong", "riichi"] {
        let input = NamedTempFile::new().unwrap();
        std::fs::write(
            &input,
            croupier(&format!("generate {kind} --count 100000"), None),
        )
        .unwrap();
        let results = croupier(&format!("{kind} -q"), Some(input.path()));
        let usual = || packed_len(&results, Compression::default());
        for level in 1..=7 {
            let own = || packed_len(&results, Compression::new(level));
            let ([.., faster], larger) = (race(own, usual), own() as f64 / usual() as f64);
            println!(
                "{kind:<8} gzip level {level}  {faster:.2} times as fast as 6, {larger:.2} times the size"
            );
        }
    }
}

fn packed_len(text: &str, level: Compression) -> usize {
    let len = |piece: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), level);
        encoder.write_all(piece).unwrap();
        encoder.finish().unwrap().len()
    };
    text.as_bytes().chunks(PIECE_BYTES).map(len).sum()
}
