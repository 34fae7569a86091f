//! What must hold for any bytes at all. Seeded tests and the fuzzers in `.ci/fuzz/` share these checks.

use std::io::Cursor;
use std::path::Path;

use crate::cli::parse_job;
use crate::files::Sink;
use crate::jobs::recognise;
use crate::mahjong::{riichi, single_suit};
use crate::pipeline::input::Stream;
use crate::pipeline::progress::{Display, Progress};
use crate::pipeline::{Batch, reference};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Each command that reads files, with the options that make it quick and thorough.
const COMMANDS: [&str; 7] = [
    "riichi --explain",
    "shanten",
    "equity --game short-deck",
    "poker --explain --sort",
    "showdown --explain",
    "mahjong --output-delimiter :",
    "kakuro --timeout 0",
];

/// The output is the csv crate's. The first two bytes choose the delimiters and the block size.
pub fn blocks(data: &[u8]) {
    if let [choice, block_bytes, rows @ ..] = data {
        let [input, output] = [choice % 4, choice / 4 % 4].map(|at| DELIMITERS[usize::from(at)]);
        reference::assert_like_csv_crate(rows, input, output, 1 + usize::from(*block_bytes));
    }
}

/// No file makes detection or any command panic, and every row is accounted for.
pub fn files(data: &[u8]) {
    let open = || Stream::new(Box::new(Cursor::new(data.to_vec())), None, "in", None);
    let Ok(stream) = open() else { return };
    let _ = recognise(&stream);
    for args in COMMANDS {
        let task = parse_job(&args.split(' ').map(String::from).collect::<Vec<_>>())
            .expect("valid options");
        let mut sink = Sink::open(Some(Path::new("/dev/null"))).expect("the null device");
        let progress = Progress::start(Display::Hidden, None);
        let mut batch = Batch::new(&*task.command, &task.settings, &progress, &mut sink);
        if let Ok(outcome) = open()
            .and_then(|stream| batch.add(stream))
            .and_then(|()| batch.finish())
        {
            let total = |metric| outcome.totals.get(metric);
            assert_eq!(total("rows"), total("scored") + total("rejected"), "{args}");
        }
    }
}

/// No text makes a notation panic, and what is read can be written and read again.
pub fn notations(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let spelled = crate::poker::notation::cards(&text).collect::<Result<Vec<_>, _>>();
    let cards = text.parse::<crate::poker::Cards>().ok();
    assert_eq!(
        cards,
        spelled
            .and_then(|cards| crate::poker::Cards::new(&cards))
            .ok()
    );
    let digits = single_suit::Tiles::default().and_any_spelling(data);
    let hand = single_suit::Hand::from_bytes(data);
    assert_eq!(hand, digits.and_then(single_suit::Tiles::into_hand));
    if let Ok(hand) = hand {
        assert_eq!(hand.to_string().parse(), Ok(hand));
    }
    let (concealed, melds) = text.split_once('/').unwrap_or((&text, ""));
    assert_eq!(
        concealed.parse(),
        riichi::Tiles::from_any_notation(concealed.as_bytes())
    );
    if let Ok(tiles) = concealed.parse::<riichi::Tiles>() {
        assert_eq!(tiles.to_string().parse(), Ok(tiles));
    }
    if let Ok(hand) = riichi::Hand::new(concealed, melds) {
        let shanten = hand.shanten(riichi::Form::Any);
        assert_eq!(hand.useful(riichi::Form::Any).is_ok(), shanten.is_ok());
        let first = concealed
            .split_inclusive(['m', 'p', 's', 'z'])
            .next()
            .unwrap_or_default();
        if let Some(Ok(tile)) = first.get(first.len().saturating_sub(2)..).map(str::parse) {
            let east = riichi::Wind::East;
            let score = hand.score(
                &riichi::Situation::new(tile, riichi::WinBy::Tsumo, east, east),
                Default::default(),
            );
            assert!(score.is_err() || shanten == Ok(-1));
            assert!(score.err() != Some(riichi::Error::NotComplete) || shanten != Ok(-1));
        }
    }
    if let Ok(puzzle) = text.parse::<crate::kakuro::Puzzle>() {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    fn config(cases: u32) -> ProptestConfig {
        ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(cases)
        }
    }

    /// Text made of these pieces, with now and then any byte.
    fn text(pieces: &str, most: usize) -> impl Strategy<Value = Vec<u8>> + use<> {
        let pieces: Vec<Vec<u8>> = pieces.split('~').map(Vec::from).collect();
        let piece = prop_oneof![60 => select(pieces), 1 => vec(any::<u8>(), 1)];
        vec(piece, 0..most).prop_map(|pieces| pieces.concat())
    }

    const ANY_CSV: &str = "a~bc~é~ ~,~,~;~\t~|~\"~\"\"~\n~\r\n~\r~\u{feff}~=";
    /// Quotes only around whole cells, which keeps blocks on the fast path.
    const TIDY_CSV: &str =
        "a,~longer text,~,~\"b,;\",~\"\",~\"x\r\ny\",~\"e\"\"\",~c\n~\"d\"\r\n~\n~a,b,c\n~é,=,\r";
    /// Mostly whole rows, which keeps blocks in the tight loop.
    const PLAIN_CSV: &str = "a,b,c\n~abc,,é\r\n~a;b;c\n~x,y,z\n~x,y,z\r~ab,c,d\n~\"a\",\"b,\"\"\",\"\"\n~1,5;\"x\";\n~a,~\n~one longer first cell ";
    const ITEMS: &str = "As~Kd~10h~2c~7♠~Ace of Spades~ ~,~,~;~\n~\n~\"~1~3~13~222~33355777888~hand~board~p1~p2~\
        c1~#~-~3,X,(v17),(v8),(h16),O,O,(h9),O,O~X~O~(hA)~\\~17\\~_~|~{\"data\":{\"1\":{\"problem\":~}~\
        123m~406p~11z~1111~8z~0z~m~s~E~ron~win_tile~chi:";

    proptest! {
        #![proptest_config(config(600))]

        #[test]
        fn any_csv_at_any_block_size_and_thread_count_is_written_as_the_csv_crate_would(
            choice in prop_oneof![Just(0u8), any::<u8>()],
            block_bytes: u8,
            rows in prop_oneof![text(ANY_CSV, 120), text(TIDY_CSV, 120), text(PLAIN_CSV, 120)],
            threads in 1usize..5,
        ) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| super::blocks(&[&[choice, block_bytes], &rows[..]].concat()));
        }

        #[test]
        fn no_file_makes_a_command_panic(file in text(ITEMS, 60)) {
            super::files(&file);
        }

        #[test]
        fn no_text_makes_a_notation_panic(texts in vec(text(ITEMS, 8), 20)) {
            texts.iter().for_each(|text| super::notations(text));
        }
    }
}
