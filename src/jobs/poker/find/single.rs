//! Finds the one hand of each row.

use anyhow::{Result, bail, ensure};

use super::columns::{Column, Survey, places, total};
use super::resemble::HAND_NAMES;
use crate::jobs::choose::{Wanted, mostly};
use crate::jobs::poker::deal::Seats;
use crate::jobs::poker::deal::uci_number;
use crate::poker::Game;
use crate::table::Table;

const HAND: Wanted = Wanted {
    item: "poker hand",
    names: &HAND_NAMES,
};
const UCI_COLUMNS: usize = 10;

/// Chooses the hand's columns, and moves to the board any that turn out to be it.
pub fn find_hand(table: &Table, survey: &mut Survey, game: Game) -> Result<Seats> {
    let one = |columns: Vec<usize>| Ok(Seats::Columns(vec![columns]));
    drop_strays(table, survey);
    let filled = survey.filled();
    let has_board = !survey.board.is_empty();
    let named = survey.named_hand(table);
    let are_single = filled.iter().all(|column| column.cards == 1);

    match filled[..] {
        [] if total(&survey.board) >= 5 && table.named(&HAND_NAMES).is_none() => one(Vec::new()),
        [] => match find_uci(table)? {
            Some(columns) => Ok(Seats::Uci(columns)),
            None => one(HAND.choose(table, Vec::new())?),
        },
        _ if total(&filled) == 10 && !has_board && (are_single || filled.len() == 1) => bail!(
            "each row holds ten cards, which is two hands; compare them with `croupier showdown`{}",
            match filled.len() {
                1 => String::new(),
                _ => format!(
                    ", or score one with --column {} or --column {}",
                    table.spell(&places(&filled[..5])),
                    table.spell(&places(&filled[5..]))
                ),
            }
        ),
        [only] if !are_single => one(vec![only.at]),
        _ if are_single
            && !has_board
            && game == Game::Omaha
            && (9..=11).contains(&filled.len()) =>
        {
            bail!("cannot tell the hole cards from the board; add --column and --board-column")
        }
        _ if are_single => one(places(&survey.others)),
        _ if let Some(hand) = named
            && (has_board || (hand.cards >= 5 && game != Game::Omaha)) =>
        {
            one(vec![hand.at])
        }
        _ if !has_board && let Some(hole) = find_hole(&filled, named, game) => {
            survey.board = survey
                .others
                .iter()
                .copied()
                .filter(|c| !hole.contains(&c.at))
                .collect();
            one(hole)
        }
        _ => {
            let mut whole = filled.iter().filter(|column| column.cards > 1);
            let first = whole.next().map_or(filled[0].at, |column| column.at);
            let second = whole
                .chain(&filled)
                .map(|column| column.at)
                .find(|&at| at != first);
            let choice = HAND.ambiguity(table, &[first], second.as_slice());
            bail!("{choice}, with --board-column for a board; `croupier showdown` compares hands")
        }
    }
}

/// Beside a whole hand as `card1` to `card5`, a lone column of single cards is something else.
fn drop_strays(table: &Table, survey: &mut Survey) {
    let stems: Vec<String> = survey
        .others
        .iter()
        .map(|column| table.stem(column.at))
        .collect();
    let series = |stem: &String| stems.iter().filter(|other| *other == stem).count();
    if stems.iter().any(|stem| series(stem) >= 5) {
        survey
            .others
            .retain(|column| column.cards != 1 || series(&table.stem(column.at)) > 1);
    }
}

/// The hole cards, when the other columns can only be their board.
fn find_hole(columns: &[Column], named: Option<Column>, game: Game) -> Option<Vec<usize>> {
    let hole: Vec<Column> = match (game, named) {
        (_, Some(named)) => vec![named],
        (Game::Omaha, _) => columns
            .iter()
            .copied()
            .filter(|c| matches!(c.cards, 4 | 6))
            .collect(),
        _ if columns[0].cards == 1 => columns
            .iter()
            .copied()
            .take_while(|c| c.cards == 1)
            .collect(),
        _ => columns
            .iter()
            .copied()
            .filter(|c| matches!(c.cards, 2 | 4))
            .take(1)
            .collect(),
    };
    let is_hole = |column: &&Column| hole.iter().any(|other| other.at == column.at);
    let board: Vec<Column> = columns.iter().filter(|c| !is_hole(c)).copied().collect();
    // Two cards beside the hole cards are another player's.
    let is_board = (3..=5).contains(&total(&board)) && board.iter().all(|column| column.cards != 2);
    (total(&hole) >= 2 && is_board).then(|| places(&hole))
}

/// The ten columns of UCI's five `suit,rank` pairs, if the table has them.
pub fn find_uci(table: &Table) -> Result<Option<Vec<usize>>> {
    let up_to = |most: u8| {
        mostly(table, |cell| {
            (1..=most).contains(&uci_number(cell.as_bytes()))
        })
    };
    let (suits, ranks) = (up_to(4), up_to(13));
    let fits = |&first: &usize| {
        let mut pairs = (first..first + UCI_COLUMNS).step_by(2);
        pairs.all(|at| suits.contains(&at) && ranks.contains(&(at + 1)))
    };
    let mut firsts: Vec<usize> = suits.iter().copied().filter(fits).collect();
    let named = table.named(&["s1", "suit1"]);
    if table
        .named(&["r1", "rank1"])
        .zip(named)
        .is_some_and(|(rank, suit)| rank < suit)
    {
        // Ranks before suits are some other data set's numbers.
        return Ok(None);
    }
    if let Some(named) = named.filter(|named| firsts.contains(named) || table.rows.len() < 3) {
        firsts = Vec::from_iter((named + UCI_COLUMNS <= table.width()).then_some(named));
    } else if up_to(9).len() >= 14 {
        // These are a mahjong hand's tiles.
        return Ok(None);
    }
    let columns = |first: usize| Vec::from_iter(first..first + UCI_COLUMNS);
    match firsts[..] {
        [] => Ok(None),
        [first] => Ok(Some(columns(first))),
        [first, second, ..] => bail!(HAND.ambiguity(table, &columns(first), &columns(second))),
    }
}

/// The hand for `--format uci`, in the `chosen` columns or else wherever it fits.
pub fn uci_seats(table: &Table, chosen: Option<Vec<usize>>) -> Result<Seats> {
    let columns = match chosen {
        Some(columns) => columns,
        None => find_uci(table)?.unwrap_or_else(|| (0..UCI_COLUMNS).collect()),
    };
    ensure!(
        columns.len() % 2 == 0
            && (table.rows.is_empty() || columns.iter().all(|&at| at < table.width())),
        "--format uci needs a suit and a rank column for each card; the columns are {}",
        table.listing()
    );
    Ok(Seats::Uci(columns))
}

/// Whether `columns` hold UCI's numbers rather than spelled cards.
pub fn are_uci(table: &Table, columns: &[usize]) -> bool {
    let numeric = mostly(table, |cell| uci_number(cell.as_bytes()) > 0);
    columns.len() == UCI_COLUMNS && columns.iter().all(|column| numeric.contains(column))
}
