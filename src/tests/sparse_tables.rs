//! Deals written as people keep them give what the same deals written cleanly do, or an error.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::jobs::Rng;
use crate::poker::Rules;
use crate::poker::generate::Deck;
use crate::properties::reference::run;
use crate::properties::task;

const TABLES: u64 = 150;
const SEATS: [[&str; 4]; 6] = [
    ["p1", "p2", "p3", "p4"],
    ["ann", "bob", "cy", "di"],
    ["Seat 1", "Seat 2", "Seat 3", "Seat 4"],
    ["sb", "bb", "co", "btn"],
    ["hero", "villain1", "villain2", "villain3"],
    ["ann_cards", "bob_cards", "cy_cards", "di_cards"],
];
const HOLES: [&str; 4] = ["hole", "hand", "Holding", "hero_cards"];
const MARKS: [&str; 9] = [
    "", "0", "False", "??", "--", "n/a", "Fold", "folded", "MUCKED",
];
const TITLES: [&str; 5] = [
    "",
    "Club night\n\n",
    "# as dealt\n",
    "Name,Friday,,,\n,,,,\n",
    "2024 12\n",
];
const NOTES: [[&str; 2]; 5] = [
    ["pot", "12.5"],
    ["note", "lost (very close)"],
    ["table", "Ac II"],
    ["comment", ""],
    ["action", "call"],
];

/// A cell for each seat, then the flop, the turn and the river.
type Deal = Vec<String>;

/// In the first `usual` deals one seat, or the last streets, hold no cards; elsewhere a few do not.
fn deals(seats: usize, usual: usize, rng: &mut Rng) -> Vec<Deal> {
    let sparse = rng.random_range(0..seats + 2);
    let deal = |number: usize| {
        let mut deck = Deck::new(Rules::default());
        let sizes = [vec![2; seats], vec![3, 1, 1]].concat();
        let cell = |(at, size): (usize, usize)| {
            let is_sparse = if sparse < seats {
                at == sparse
            } else {
                at > sparse
            };
            let is_dealt = !(is_sparse && number < usual || at < seats && rng.random_ratio(1, 8));
            let cards = (0..size * usize::from(is_dealt)).map(|_| deck.draw(rng));
            cards.map(|card| card.to_string()).collect()
        };
        sizes.into_iter().enumerate().map(cell).collect()
    };
    (0..usual + 8).map(deal).collect()
}

fn clean(deals: &[Deal]) -> String {
    let line = |deal: &Deal| {
        let (hands, board) = deal.split_at(deal.len() - 3);
        format!("-,{},{}\n", hands.join(","), board.concat())
    };
    deals.iter().map(line).collect()
}

fn untidy(deals: &[Deal], seats: &[&str], rng: &mut Rng) -> String {
    let (mark, [name, note]) = (*MARKS.choose(rng).unwrap(), *NOTES.choose(rng).unwrap());
    let place = *[1, 1 + seats.len(), 4 + seats.len()].choose(rng).unwrap();
    let delimiter = *[",", ";", "\t"].choose(rng).unwrap();
    let line = |mut cells: Vec<&str>, note| {
        cells.insert(place, note);
        cells.join(delimiter) + "\n"
    };
    let mut text = TITLES.choose(rng).unwrap().replace(',', delimiter);
    text += &line([&["id"], seats, &["flop", "turn", "river"]].concat(), name);
    for (id, deal) in deals.iter().enumerate() {
        let (id, cells) = (id.to_string(), deal.iter().map(String::as_str));
        let cells = cells.map(|cell| if cell.is_empty() { mark } else { cell });
        text += &line([&*id].into_iter().chain(cells).collect(), note);
    }
    text
}

/// The three results of each row, which a rejected one lacks. `None` if the file is refused.
fn results(args: &str, file: &str) -> Option<Vec<Option<Vec<String>>>> {
    let text = run(&task(args), file.as_bytes(), 1 << 16).ok()?.text;
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    let result = |row: csv::Result<csv::StringRecord>| {
        let mut cells = Vec::from_iter(row.unwrap().iter().map(String::from));
        cells
            .pop()
            .unwrap()
            .is_empty()
            .then(|| cells.split_off(cells.len() - 3))
    };
    Some(reader.records().map(result).collect())
}

#[test]
fn each_row_gets_the_clean_files_result_or_an_error_and_nearly_all_get_the_result() {
    let (mut scorable, mut scored) = (0, 0);
    for seed in 0..TABLES {
        let rng = &mut Rng::seed_from_u64(seed);
        let (command, seats) = match rng.random_range(1..=4) {
            1 | 2 => ("poker", vec![*HOLES.choose(rng).unwrap()]),
            count => ("showdown", SEATS.choose(rng).unwrap()[..count].to_vec()),
        };
        let mut deals = deals(seats.len(), *[3, 150, 1100].choose(rng).unwrap(), rng);
        if rng.random_ratio(1, 3) {
            deals.shuffle(rng);
        }
        let columns = String::from_iter((0..seats.len()).map(|seat| format!(" -c {}", seat + 2)));
        let told = format!(
            "{command}{columns} --board-column {} --input-header no",
            seats.len() + 2
        );
        let wanted = results(&told, &clean(&deals)).unwrap();
        scorable += wanted.iter().flatten().count();

        let file = untidy(&deals, &seats, rng);
        let Some(found) = results(command, &file) else {
            continue;
        };
        assert_eq!(found.len(), wanted.len(), "seed {seed}: {file:.300}");
        for (found, wanted) in found
            .iter()
            .zip(&wanted)
            .filter(|(found, _)| found.is_some())
        {
            assert_eq!(found, wanted, "seed {seed}: {file:.300}");
            scored += 1;
        }
    }
    assert!(100 * scored >= 97 * scorable, "{scored} of {scorable}");
}
