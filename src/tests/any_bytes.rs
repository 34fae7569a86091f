//! The checks of `properties` on seeded input.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{config, on_threads};
use crate::formats::csv::with_each_level;
use crate::properties;
use crate::properties::reference::assert_like_reference;

/// Text made of these pieces, which `~` divides, with now and then any byte of ASCII.
fn text(pieces: &str, most: usize) -> impl Strategy<Value = Vec<u8>> + use<> {
    let pieces: Vec<Vec<u8>> = pieces.split('~').map(Vec::from).collect();
    let piece = prop_oneof![60 => select(pieces), 1 => vec(0..0x80u8, 1)];
    vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

const ANY_CSV: &str = "a~bc~é~ ~,~,~;~\t~|~\"~\"\"~\n~\r\n~\r~\u{feff}~=~-~+~1~.";
/// Quotes only around whole cells, which keeps blocks on the fast path.
const TIDY_CSV: &str =
    "a,~longer text,~,~\"b,;\",~\"\",~\"x\r\ny\",~\"e\"\"\",~c\n~\"d\"\r\n~\n~a,b,c\n~é,=,\r";
/// Mostly whole rows of two or three cells.
const PLAIN_CSV: &str = "a,b,c\n~abc,,é\r\n~a;b;c\n~x,y,z\n~x,y,z\r~ab,c,d\n~\"a\",\"b,\"\"\",\"\"\n~1,5;\"x\";\n~a,~\n~a,b\n~\
        22233355777888,-1.5\n~hand\n~HAND,h0\n~ hand , H0,h1\r\n~one longer first cell ";
/// Scraps of every game's notation.
const ITEMS: &str = "As~Kd~10h~2c~7♠~Ace of Spades~ ~,~,~;~\n~\n~\"~1~3~13~222~33355777888~hand~board~p1~p2~\
        c1~#~-~3,X,(v17),(v8),(h16),O,O,(h9),O,O~X~O~(hA)~\\~17\\~_~|~{\"data\":{\"1\":{\"problem\":~}~\
        123m~406p~11z~1111~8z~0z~m~s~E~ron~win_tile~chi:";

/// Cells that are numbers or nearly, since only a formula gets a `'`.
const SIGNED_CSV: &str = "-~+~-1~+2~-3.5~0~12~.~e~,~,~,~;~;~\n~ ~@";

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_csv_at_any_width_block_size_and_thread_count_is_written_as_the_csv_crate_would(
        choice in prop_oneof![Just(0u8), any::<u8>()],
        block_bytes: u8,
        width in prop_oneof![0..3u8, any::<u8>()],
        rows in prop_oneof![
            text(ANY_CSV, 120),
            text(TIDY_CSV, 120),
            text(PLAIN_CSV, 120),
            text(SIGNED_CSV, 120),
        ],
        threads in 2usize..5,
    ) {
        let data = [&[choice, block_bytes, width], &rows[..]].concat();
        on_threads(threads, || properties::blocks(&data));
        on_threads(1, || with_each_level(|| properties::blocks(&data)));
    }

    #[test]
    fn no_file_makes_a_command_panic(file in text(ITEMS, 60)) {
        properties::files(&file);
    }

    #[test]
    fn no_text_makes_a_notation_panic(texts in vec(text(ITEMS, 8), 20)) {
        texts.iter().for_each(|text| properties::notations(text));
    }
}

#[test]
fn a_guard_rejects_a_sampled_row_in_the_engine_and_the_reference_alike() {
    let rows = ["one", "two", "three", "2c3d"].map(|cell| format!("{cell},AsKsQsJsTs\n"));
    let file = format!("x,hand\n{}", rows.concat());
    let output = assert_like_reference(&properties::task("poker"), file.as_bytes(), 64);
    assert_eq!(output.unwrap().totals.get("rejected"), 1);
}
