//! Tables of every command with columns whose names the program does not know. Each row gets the
//! result that its whole content calls for, or none.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::real_jobs::table;
use crate::jobs::Rng;
use crate::poker::Rules;
use crate::poker::generate::Deck;
use crate::properties::reference::run;
use crate::properties::task;

const TABLES_A_JOB: usize = 12;
/// More rows than the sample takes.
const LATE: usize = 1010;
const NAMES: &str = "Spalte,Übrig,weitere Angabe,colonne,reste,añadido,sobra,kolumna 2,столбец,\
    ещё,その他,欄,追加 1,其他,추가,στήλη,عمود,zork,x7,Turner,Winston";
/// What a column may hold that changes no result. Each row takes one of the cells.
const HARMLESS: [&str; 7] = [
    "1250|870|12000",
    "0.25|-3.5|1e-3",
    "2024-03-01 20:15|2024-03-02 09:00",
    "gut gespielt||zu früh",
    "よし|残念|",
    "true|false",
    "",
];

/// A command, its table, the columns that may lose their names, and the flags that read them. A
/// poker table lists `NAME:CELL`, where a number stands for so many cards and `a|b` for one of
/// those words. An empty table is left to the command's generator.
const JOBS: [(&str, &str, &str, &str); 13] = [
    ("poker", "hole:2,flop:3,turn:1,river:1", "turn river", ""),
    (
        "poker",
        "hole:2,board:5,at:Flop|Turn|River",
        "at",
        "--street-column at --street river",
    ),
    ("poker", "game:Razz|Stud|2-7,hand:5", "game", ""),
    ("showdown", "p1:2,p2:2,p3:2,flop:3,turn:1", "p3 turn", ""),
    ("showdown", "p1:5,p2:5,game:Razz|Stud", "game", ""),
    (
        "showdown",
        "p1:2,p2:2,p3:2,board:5,p3_folded:fold|call",
        "p3_folded",
        "",
    ),
    ("equity", "p1:2,p2:2,board:4,dead:3", "dead", ""),
    ("equity", "p1:2,p2:2,board:5,p3:random|22+", "p3", ""),
    ("riichi", "", "melds dora ura flags", ""),
    ("shanten", "", "", ""),
    ("discard", "", "seen dora", ""),
    ("mahjong", "", "", ""),
    ("kakuro", "", "", ""),
];

type Table = Vec<Vec<String>>;

fn pick(choices: &str, between: char, rng: &mut Rng) -> String {
    let choices = Vec::from_iter(choices.split(between));
    choices.choose(rng).unwrap().to_string()
}

fn deals(layout: &str, count: usize, rng: &mut Rng) -> Table {
    let columns = Vec::from_iter(layout.split(',').map(|each| each.split_once(':').unwrap()));
    let header = Vec::from_iter(columns.iter().map(|(name, _)| name.to_string()));
    let row = |_| {
        let mut deck = Deck::new(Rules::default());
        let cell = |(_, cell): &(&str, &str)| match cell.parse::<usize>() {
            Ok(cards) => (0..cards).map(|_| deck.draw(rng).to_string()).collect(),
            Err(_) => pick(cell, '|', rng),
        };
        columns.iter().map(cell).collect()
    };
    [header].into_iter().chain((0..count).map(row)).collect()
}

/// The results of each row, which a rejected one lacks. `None` if the file is refused.
fn results(args: &str, table: &Table) -> Option<Vec<Option<Vec<String>>>> {
    let mut file = csv::Writer::from_writer(Vec::new());
    table.iter().for_each(|row| file.write_record(row).unwrap());
    let output = run(&task(args), &file.into_inner().unwrap(), 1 << 16).ok()?;
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader
        .has_headers(false)
        .from_reader(output.text.as_bytes());
    let result = |row: csv::Result<csv::StringRecord>| {
        let mut cells = Vec::from_iter(row.unwrap().iter().skip(table[0].len()).map(String::from));
        let is_scored = cells.pop().unwrap().is_empty();
        // An equity's further results go by the number of seats.
        cells.truncate(if args.starts_with("equity") {
            2
        } else {
            cells.len()
        });
        is_scored.then_some(cells)
    };
    Some(reader.records().map(result).collect())
}

#[test]
fn each_row_gets_the_result_that_its_whole_content_calls_for_or_none() {
    let mut scored_beside_hidden = 0;
    for (seed, (command, layout, bearing, flags)) in (0..).zip(JOBS.repeat(TABLES_A_JOB)) {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut clean = match layout {
            "" => table(command, if command == "kakuro" { 2 } else { 20 }, rng),
            _ => deals(layout, 20, rng),
        };
        let hidden = pick(bearing, ' ', rng);
        let hidden = clean[0].iter().position(|name| *name == hidden);
        let hidden = hidden.filter(|_| !flags.is_empty() || rng.random_ratio(3, 4));
        if let Some(at) = hidden.filter(|_| rng.random_ratio(1, 3)) {
            let mut early = clean[1].clone();
            early[at].clear();
            clean.splice(1..1, vec![early; LATE]);
        }
        let wanted = results(&format!("{command} {flags}"), &clean).unwrap();

        let mut untidy = clean.clone();
        if let Some(at) = hidden {
            untidy[0][at] = pick(NAMES, ',', rng);
        }
        for _ in 0..rng.random_range(1..=3) {
            let (at, cells) = (
                rng.random_range(0..=untidy[0].len()),
                HARMLESS.choose(rng).unwrap(),
            );
            untidy
                .iter_mut()
                .for_each(|row| row.insert(at, pick(cells, '|', rng)));
            untidy[0][at] = pick(NAMES, ',', rng);
        }
        let case = format!("seed {seed}: {command} {:?} {:?}", untidy[0], untidy.last());
        let found = results(command, &untidy);
        if hidden.is_none() {
            assert_eq!(found.as_ref(), Some(&wanted), "{case}");
            continue;
        }
        let Some(found) = found else { continue };
        assert_eq!(found.len(), wanted.len(), "{case}");
        for (found, wanted) in found
            .iter()
            .zip(&wanted)
            .filter(|(found, _)| found.is_some())
        {
            assert_eq!(found, wanted, "{case}");
            scored_beside_hidden += 1;
        }
    }
    assert!(scored_beside_hidden > 10 * LATE, "{scored_beside_hidden}");
}
