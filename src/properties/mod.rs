//! What must hold for any bytes at all. Seeded tests and the fuzzers in `.ci/fuzz/` share these checks.

mod logs;
mod notations;
pub(crate) mod reference;

use std::panic;
use std::sync::Once;

use crate::cli::parse_job;
use crate::folder::{Invocation, recognise};
use crate::formats::is_guarded;
pub use logs::{game_logs, histories};
pub use notations::notations;
use reference::{assert_like_reference, open};

const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

/// Each command that reads files, with the options that make it quick and thorough.
const COMMANDS: [&str; 10] = [
    "riichi-history --per discard",
    "history",
    "riichi --explain",
    "shanten",
    "discard --players 3",
    "equity --game short-deck",
    "poker --explain --sort",
    "showdown --explain",
    "mahjong --output-delimiter :",
    "kakuro --timeout 0",
];

pub(crate) fn task(args: &str) -> Invocation {
    let args: Vec<String> = args
        .split(' ')
        .filter(|arg| !arg.is_empty())
        .map(String::from)
        .collect();
    parse_job(&args).expect("valid options")
}

/// Any bytes below a header are read and written as the csv crate would. The first three bytes
/// choose the dialects, the block size and the width.
pub fn blocks(data: &[u8]) {
    let [choice, block_bytes, width, rows @ ..] = data else {
        return;
    };
    let [input, output] = [choice % 4, choice / 4 % 4].map(|at| DELIMITERS[usize::from(at)]);
    let formulas = ["", "--keep-formulas"][usize::from(choice / 16 % 2)];
    let task = task(&format!(
        "mahjong -c 1 --input-header yes --delimiter {input} --output-delimiter {output} {formulas}"
    ));
    let names = (0..width % 8).map(|number| format!("{input}h{number}"));
    // The filler keeps arbitrary rows from making the file look binary.
    let start = format!("hand{}\n{}\n", String::from_iter(names), "x".repeat(1024));
    let file = [start.as_bytes(), rows].concat();
    assert_like_reference(&task, &file, 1 + usize::from(*block_bytes));
}

/// No file makes detection or any command panic, and every row is accounted for.
pub fn files(data: &[u8]) {
    if cfg!(fuzzing) {
        let_guarded_panics_unwind();
    }
    let Ok(document) = open(data) else { return };
    let _ = recognise(&document, &Default::default(), &Default::default());
    for args in COMMANDS {
        assert_like_reference(&task(args), data, 64);
    }
}

/// libFuzzer's hook aborts at any panic, even one in a library that the program turns into an error.
fn let_guarded_panics_unwind() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let abort = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_guarded() {
                abort(panic);
            }
        }));
    });
}
