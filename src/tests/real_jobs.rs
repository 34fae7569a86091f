//! Every real job gives what the reference does, in tables of any width and dialect.

use proptest::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{config, on_threads};
use crate::formats::csv::with_each_level;
use crate::jobs::{self, COMMANDS, Recipe, Rng};
use crate::properties::reference::{assert_like_reference, first_row_as_text, run};
use crate::properties::task;
use crate::table::{Column, Kind, Results, Rows};

/// For each command: the flags that name its sample's columns, others that change its results, and
/// a result to audit.
const JOBS: [(&str, &str, &str, &str); 8] = [
    (
        "poker",
        "-c hand",
        "--explain --sort --no-wheel",
        "category",
    ),
    ("showdown", "-c p1 -c p2", "--explain", "winners"),
    ("equity", "-c p1 -c p2 --board-column board", "", "boards"),
    ("mahjong", "-c hand", "", "score"),
    ("riichi", "-c hand", "--explain --kiriage", "han"),
    ("shanten", "-c hand", "", "useful_count"),
    ("discard", "-c hand", "", "discard"),
    ("kakuro", "-c puzzle", "", "status"),
];
const NOTES: [&str; 14] = [
    "",
    " ",
    "7",
    "-12.5",
    "1,5",
    "=1+1",
    "-",
    "a;b",
    "say \"hi\"",
    "two\nlines",
    "Zoë",
    "Pair",
    "p1",
    "a note that is longer than any window, and that goes on, and on, and \"on\" for a while",
];

/// A header and some rows of a command's sample input.
pub fn table(name: &str, count: u64, rng: &mut Rng) -> Vec<Vec<String>> {
    let generator = &jobs::named(name).unwrap().generator;
    let flags = (generator.add_flags)(clap::Command::new("generate"));
    let recipe = (generator.recipe)(&flags.get_matches_from([name])).unwrap();
    let header = match &recipe {
        Recipe::Rows(names, _) => names.clone(),
        Recipe::Text(_) | Recipe::JsonLines(_) | Recipe::Distinct(_) => vec!["puzzle".to_owned()],
    };
    let origin = Rows::default();
    let columns = Vec::from_iter(header.iter().map(|name| Column::new(name, Kind::Text)));
    let mut row = |number| {
        let mut results = Results::new(&columns);
        let mut cells = results.row(origin.row(0));
        match &recipe {
            Recipe::Rows(_, make) => make(rng, number, &mut cells),
            Recipe::Text(make) | Recipe::JsonLines(make) => {
                _ = cells.text(|out| make(rng, number, out))
            }
            Recipe::Distinct(make) => drop(cells.display(make(rng).unwrap())),
        }
        first_row_as_text(&mut results, header.len())
    };
    // No item number is a multiple of 3, for which equity gets no board and is slow.
    let rows: Vec<_> = (0..count)
        .map(|number| row(1 + number * 3 + number % 2))
        .collect();
    [vec![header], rows].concat()
}

/// Adds columns, shuffles them, and spoils a few rows.
fn untidy(table: &mut [Vec<String>], extra: usize, rng: &mut Rng) {
    let notes = &NOTES[..rng.random_range(1..=NOTES.len())];
    table[0].extend((0..extra).map(|number| format!("note{number}")));
    let mut order: Vec<usize> = (0..table[0].len()).collect();
    order.shuffle(rng);
    for row in table.iter_mut() {
        row.resize_with(order.len(), || notes.choose(rng).unwrap().to_string());
        *row = order.iter().map(|&at| row[at].clone()).collect();
    }
    for row in &mut table[2..] {
        let at = rng.random_range(0..row.len());
        match rng.random_range(0..40) {
            0 => row[at].clear(),
            1 => row[at].push('?'),
            2 => row.truncate(at + 1),
            3 => row.push(NOTES.choose(rng).unwrap().to_string()),
            _ => {}
        }
    }
}

fn save(table: &[Vec<String>], delimiter: u8, rng: &mut Rng) -> Vec<u8> {
    use csv::{QuoteStyle, Terminator};
    let mut builder = csv::WriterBuilder::new();
    builder.flexible(true).delimiter(delimiter);
    builder.terminator(
        *[Terminator::CRLF, Terminator::Any(b'\n')]
            .choose(rng)
            .unwrap(),
    );
    let styles = [
        QuoteStyle::Necessary,
        QuoteStyle::Necessary,
        QuoteStyle::Always,
    ];
    let mut writer = builder
        .quote_style(*styles.choose(rng).unwrap())
        .from_writer(Vec::new());
    table
        .iter()
        .for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

#[test]
fn every_command_is_tried() {
    // Histories are no tables.
    let names = COMMANDS.iter().map(|command| command.name);
    let names = Vec::from_iter(names.filter(|&name| !name.ends_with("history")));
    assert_eq!(names, JOBS.map(|job| job.0));
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn each_job_at_any_width_gives_what_the_reference_does(
        seed: u64,
        extra in prop_oneof![0..2usize, 0..20usize],
        block_bytes in prop_oneof![1..300usize, Just(1 << 16)],
    ) {
        let rng = &mut Rng::seed_from_u64(seed);
        for (name, columns, rules, audited) in JOBS {
            let count = if name == "kakuro" { 3 } else { *[20, 20, 20, 300].choose(rng).unwrap() };
            let mut table = table(name, count, rng);
            untidy(&mut table, extra, rng);
            let [input, output] = [b",,;\t".as_slice(), b",,,;\t.1p-e"].map(|all| *all.choose(rng).unwrap());
            let file = save(&table, input, rng);

            let expect = format!("--expect {audited}=note0");
            let optional = [rules, "--skip-incomplete", if extra > 0 { &expect } else { "" }];
            let optional = optional.map(|flags| if rng.random() { flags } else { "" }).join(" ");
            let (input, output) = (char::from(input), char::from(output));
            let dialect = format!("--delimiter {input} --output-delimiter {output} --input-header yes");
            let task = task(&format!("{name} {columns} {dialect} {optional}"));
            let output = on_threads(3, || assert_like_reference(&task, &file, block_bytes));
            prop_assert!(output.as_ref().is_some_and(|output| output.totals.get("scored") > 0), "{name}");
            on_threads(1, || with_each_level(|| assert_eq!(run(&task, &file, block_bytes).ok(), output)));
        }
    }

    /// The jobs read the usual spellings quickly, and words the slow way.
    #[test]
    fn cards_score_the_same_however_they_are_spelled_and_spread(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut deck: Vec<[usize; 2]> = (0..52).map(|card| [card % 13, card / 13]).collect();
        let deals: Vec<_> = (0..30).map(|_| deck.partial_shuffle(rng, 10).0.to_vec()).collect();
        let results = |args: &str, cards: usize, gap: &str, text_of: &dyn Fn([usize; 2]) -> String| {
            let line = |deal: &Vec<_>| Vec::from_iter(deal[..cards].iter().copied().map(text_of)).join(gap);
            let file = Vec::from_iter(deals.iter().map(line)).join("\n");
            let output = run(&task(args), file.as_bytes(), 1 << 16).unwrap();
            assert_eq!(output.totals.get("scored"), 30, "{file}");
            let last_cells = |line: &str| line.rsplit(',').take(4).map(String::from).collect();
            output.text.lines().map(last_cells).collect::<Vec<Vec<_>>>()
        };
        let rank = |at: usize| &"A23456789TJQK"[at..=at];
        let letters = |[at, suit]: [usize; 2]| format!("{}{}", rank(at), &"hsdc"[suit..=suit]);
        let symbols = |[at, suit]: [usize; 2]| rank(at).replace('T', "10") + ["♥", "♠", "♦", "♣"][suit];
        let words = |[at, suit]: [usize; 2]| {
            format!("{} of {}", rank(at), ["hearts", "spades", "diamonds", "clubs"][suit])
        };
        for (args, cards) in [("poker", 5), ("poker", 6), ("poker", 7), ("showdown", 10)] {
            let wanted = results(args, cards, " ", &words);
            for gap in ["", " ", ",", "  "] {
                prop_assert_eq!(&results(args, cards, gap, &letters), &wanted);
                prop_assert_eq!(&results(args, cards, gap, &symbols), &wanted);
            }
        }
        let numbers = |[at, suit]: [usize; 2]| format!("{},{}", suit + 1, at + 1);
        prop_assert_eq!(results("poker", 5, ",", &numbers), results("poker", 5, " ", &words));
    }
}
