//! The whole program on ordinary files, against `cat` on its output.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempPath;

use crate::race::{croupier, race};

const DISTINCT_ROWS: usize = 50_000;
const REPEATS: usize = 80;

/// What the rows are made from.
struct Deal<'a> {
    id: usize,
    /// Twenty different cards.
    cards: Vec<&'a str>,
    /// The category of the first five cards.
    category: &'a str,
    tiles: &'a str,
}

impl Deal<'_> {
    fn joined(&self, cards: std::ops::Range<usize>, gap: &str) -> String {
        self.cards[cards].join(gap)
    }

    fn plain(&self) -> String {
        format!("{},{}", self.id, self.joined(0..5, ""))
    }

    fn wide(&self) -> String {
        let (id, hole, flop) = (self.id, self.joined(0..2, " "), self.joined(2..5, " "));
        let (second, player, stack, net) = (id % 60, id % 997, id % 400, id as i32 % 41 - 20);
        let rest = self.joined(5..7, ",");
        format!(
            "{id},2024-03-01 12:00:{second:02},Alcor IV,player{player},BTN,{stack}.50,{hole},{flop},{rest},12.25,{net}.5"
        )
    }

    fn table(&self, has_folded: impl Fn(usize) -> bool) -> String {
        let seats = (0..6).map(|seat| {
            self.joined(
                2 * seat..2 * seat + if has_folded(seat) { 0 } else { 2 },
                "",
            )
        });
        format!(
            "{},{},{}",
            self.id,
            Vec::from_iter(seats).join(","),
            self.joined(12..17, "")
        )
    }

    fn numbered(&self) -> String {
        let place = |letters: &str, letter: &str| letters.find(letter).unwrap() + 1;
        let pair = |card: &&str| {
            format!(
                "{},{}",
                place("hsdc", &card[1..]),
                place("A23456789TJQK", &card[..1])
            )
        };
        Vec::from_iter(self.cards[..5].iter().map(pair)).join(",")
    }
}

/// A name, the arguments, the header and a row.
type Shape = (
    &'static str,
    &'static str,
    &'static str,
    fn(&Deal) -> String,
);

const WIDE: &str = "hand_id,ts,table,player,position,stack,hole,flop,turn,river,pot,net";
const TABLE: &str = "id,p1,p2,p3,p4,p5,p6,board";

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    ("five cards", "poker", "id,hand", |d| d.plain()),
    ("seven cards", "poker", "id,hand", |d| format!("{},{}", d.id, d.joined(0..7, ""))),
    ("single-suit mahjong", "mahjong", "id,hand", |d| format!("{},{}", d.id, d.tiles)),
    ("a card a column", "poker", "a,b,c,d,e", |d| d.joined(0..5, ",")),
    ("hole and board", "poker", "id,hole,board", |d| format!("{},{},{}", d.id, d.joined(0..2, ""), d.joined(2..7, ""))),
    ("12 columns", "poker", WIDE, |d| d.wide()),
    ("semicolons, CRLF, spaced cards", "poker", "id;hand\r", |d| format!("{};{}\r", d.id, d.joined(0..5, " "))),
    ("every cell quoted", "poker", "id,hand", |d| format!("\"{}\",\"{}\"", d.id, d.joined(0..5, ""))),
    ("a Python list", "poker", "id,hand", |d| format!("{},\"['{}']\"", d.id, d.joined(0..5, "', '"))),
    ("a JSON list", "poker", "id,hand", |d| format!("{},\"[\"\"{}\"\"]\"", d.id, d.joined(0..5, "\"\", \"\""))),
    ("tens as 10", "poker", "id,hand", |d| format!("{},{}", d.id, d.joined(0..5, " ").replace('T', "10"))),
    ("UCI's numbers", "poker", "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5", |d| d.numbered()),
    ("--no-wheel", "poker --no-wheel", "id,hand", |d| d.plain()),
    ("tabs as output", "poker --output-delimiter tab", "id,hand", |d| d.plain()),
    ("--expect", "poker --expect category=label", "id,hand,label", |d| format!("{},{}", d.plain(), d.category)),
    ("--explain", "poker --explain", "id,hand", |d| d.plain()),
    ("Omaha", "poker --game omaha", "id,hole,board", |d| format!("{},{},{}", d.id, d.joined(0..4, ""), d.joined(4..9, ""))),
    ("a street for each row", "poker --street-column at", "id,hole,board,at", |d| format!("{},{},{},{}", d.id, d.joined(0..2, ""), d.joined(2..7, ""), ["flop", "turn", "river"][d.tiles.as_bytes()[5] as usize % 3])),
    ("showdown of two hands", "showdown", "p1,p2", |d| format!("{},{}", d.joined(0..5, " "), d.joined(5..10, " "))),
    ("showdown of six and a board", "showdown", TABLE, |d| d.table(|_| false)),
    ("the same with empty seats", "showdown", TABLE, |d| d.table(|seat| seat > 1 && d.cards[2 * seat].ends_with(['c', 'd']))),
];

pub fn run() {
    // Files in memory keep the disk out of the figures.
    let folder = tempfile::tempdir_in("/dev/shm")
        .or_else(|_| tempfile::tempdir())
        .unwrap();
    let input = folder.path().join("in.csv");
    let tables = croupier(
        &format!("generate showdown --players 4 --count {DISTINCT_ROWS}"),
        None,
    );
    let tiles = croupier(&format!("generate mahjong --count {DISTINCT_ROWS}"), None);
    let cards = Vec::from_iter(tables.lines().skip(1).map(cards_of));
    fs::write(
        &input,
        String::from_iter(cards.iter().map(|cards| cards[..5].concat() + "\n")),
    )
    .unwrap();
    let scored = croupier("poker -q", Some(&input));
    let deals = cards
        .into_iter()
        .zip(second_cells(&scored).zip(second_cells(&tiles)));
    let deals = Vec::from_iter(
        deals
            .enumerate()
            .map(|(id, (cards, (category, tiles)))| Deal {
                id,
                cards,
                category,
                tiles,
            }),
    );

    for (name, args, header, row) in SHAPES {
        let rows = String::from_iter(deals.iter().map(|deal| row(deal) + "\n"));
        fs::write(&input, format!("{header}\n{}", rows.repeat(REPEATS))).unwrap();
        let ratio = times_cat(args, folder.path());
        println!("{name:<34} {ratio:.2} times as long as cat");
    }
}

/// The cards of a row that starts with an id.
fn cards_of(row: &str) -> Vec<&str> {
    let cells = row.split(',').skip(1);
    cells
        .flat_map(|cell| (0..cell.len()).step_by(2).map(move |at| &cell[at..at + 2]))
        .collect()
}

fn second_cells(table: &str) -> impl Iterator<Item = &str> {
    table
        .lines()
        .skip(1)
        .map(|row| row.split(',').nth(1).unwrap())
}

fn times_cat(args: &str, folder: &Path) -> f64 {
    let succeed = |command: &mut Command| {
        assert!(
            command.current_dir(folder).status().unwrap().success(),
            "{args}"
        )
    };
    let score = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_croupier"));
        succeed(
            command
                .args(args.split(' '))
                .args(["in.csv", "-o", "out.csv", "-q", "-j", "2"]),
        );
    };
    let copy = || {
        succeed(Command::new("sh").args(["-c", "cat out.csv >copy.csv"]));
        // The files are removed after the clock has stopped, so that neither side pays for freeing
        // them.
        ["out.csv", "copy.csv"].map(|name| TempPath::try_from_path(folder.join(name)).unwrap())
    };
    1.0 / race(score, copy)[2]
}
