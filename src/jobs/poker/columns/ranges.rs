//! Finds the columns of ranges that are players, and shows them as cards, so that seats are found in
//! one way. Many tables describe a hand as `AKs` beside its cards, and those columns are no players.

use super::names::{
    Family, is_board_name, is_hand_name, is_outcome_name, is_player_name, knows_name,
};
use super::pairs::find_pairs;
use super::resemble::{self, is_garbled};
use super::survey::{Content, cards_in, most_are_true};
use crate::jobs::choose::{ENOUGH_ROWS, filled_cells, mention};
use crate::jobs::lists::contains_any;
use crate::jobs::vocabulary::{VOCABULARY, is_blank, is_common_name};
use crate::poker::range::{is_range, parts};
use crate::poker::{Card, Cards, Error, Range, Rank, Suit};
use crate::table::{Recogniser, Sample};

pub static RECOGNISER: Recogniser = Recogniser {
    weigh,
    is_garbled,
    knows_name: |key| knows_name(key) || key.ends_with("range"),
    vocabulary: &VOCABULARY,
};

/// Each part of a range weighs as a hand does.
fn weigh(cells: &[String]) -> usize {
    resemble::weigh(cells) + 4 * cells.iter().map(|cell| telling_parts(cell)).sum::<usize>()
}

/// How many parts of a range a cell has that are nothing else: `at` is a name, and `88` a number.
pub fn telling_parts(cell: &str) -> usize {
    let is_telling = |part: &&str| {
        let is_upper_case =
            !part.starts_with(char::is_lowercase) && part.contains(char::is_alphabetic);
        is_upper_case || part.contains(['+', ':']) || part.eq_ignore_ascii_case("random")
    };
    if !holds_range(cell) {
        return 0;
    }
    parts(cell).filter(is_telling).count()
}

fn is_no_cards(cell: &str) -> bool {
    matches!(cell.parse::<Cards>(), Err(Error::NotACard(_))) && !is_blank(cell)
}

fn holds_range(cell: &str) -> bool {
    is_range(cell) && is_no_cards(cell)
}

/// `AKx` or `QQ+,oops`, which under a player's name must become errors.
fn is_bad_range(cell: &str) -> bool {
    let is_start = |start: &str| is_range(start) && !start.contains(char::is_lowercase);
    let starts_well = cell.get(..2).is_some_and(is_start);
    starts_well && cell.contains(|c: char| c.is_alphabetic() || c == '+') && is_no_cards(cell)
}

/// Gives the cells of the `chosen` players, or of enough columns to make the `wanted` players, two
/// cards in place of each range. The caller puts the rows back. Says whether there were any.
pub fn show_as_cards(sample: &mut Sample, chosen: &[Vec<usize>], wanted: usize) -> bool {
    let lone = chosen.iter().filter(|columns| columns.len() == 1).flatten();
    let columns = match chosen {
        [] => choose(sample, wanted),
        _ => Vec::from_iter(lone.copied().filter(|&at| has_ranges(sample, at, true))),
    };
    let in_cards = |row: &Vec<String>| {
        let held = row.iter().filter_map(|cell| cell.parse().ok());
        let held = held.fold(Cards::EMPTY, Cards::union);
        let of_rank = |rank| Suit::ALL.map(|suit| Card::new(rank, suit));
        let deck = Rank::ALL.into_iter().flat_map(of_rank);
        let mut free = deck.filter(|&card| !held.has_any(card.into())).cycle();
        let mut row = row.clone();
        for &at in &columns {
            if is_no_cards(&row[at]) {
                row[at] = free.by_ref().take(2).map(|card| card.to_string()).collect();
            }
        }
        row
    };
    if !columns.is_empty() {
        sample.rows = sample.rows.iter().map(in_cards).collect();
    }
    !columns.is_empty()
}

/// Whether a column has ranges, and mostly those or cards. A name may vouch for misspelled ones.
fn has_ranges(sample: &Sample, at: usize, is_named: bool) -> bool {
    let (mut ranges, mut cards, mut all) = (0, 0, 0);
    for cell in filled_cells(sample, at) {
        ranges += usize::from(holds_range(cell) || is_named && is_bad_range(cell));
        cards += usize::from(!is_no_cards(cell));
        all += 1;
    }
    ranges > 0 && 2 * (ranges + cards) >= all + usize::from(!is_named)
}

/// The columns of ranges that are players, with a warning for each that may be one but is left out.
fn choose(sample: &mut Sample, wanted: usize) -> Vec<usize> {
    let is_free =
        |&at: &usize| !is_board_name(&sample.key(at)) && !is_outcome_name(&sample.key(at));
    let is_ranges = |&at: &usize| has_ranges(sample, at, is_named(sample, at));
    let mut left = Vec::from_iter(sample.columns().filter(is_free).filter(is_ranges));
    if left.is_empty() {
        return left;
    }
    let size = |at: usize| match Content::of(sample, at) {
        Content::Cards(_) if left.contains(&at) => Some((at, 2)),
        Content::Cards(cards) => Some((at, cards)),
        _ => None,
    };
    let (holders, sizes): (Vec<_>, Vec<_>) =
        sample.columns().filter(is_free).filter_map(size).unzip();
    let holding = |cards: &[usize]| sizes.iter().filter(|size| cards.contains(size)).count();
    let single_cards = holding(&[1]) + find_pairs(sample, &[]).map_or(0, |pairs| pairs.len());
    // One column of more cards is a board.
    let mut players = holding(&[2]) + single_cards / 2 + holding(&[4, 5, 6]) / 2 * 2;
    let mut taken = Vec::from_iter(left.extract_if(.., |at| holders.contains(at)));

    let claim_of = |at| Some((at, RangeClaim::of(sample, at, &holders)?));
    let mut left = Vec::from_iter(left.into_iter().filter_map(claim_of));
    for claim in [
        RangeClaim::Seat,
        RangeClaim::Named,
        RangeClaim::Unnamed,
        RangeClaim::NamedNumbers,
    ] {
        let count = left.iter().filter(|(_, own)| *own == claim).count();
        let lacking = wanted.saturating_sub(players);
        let is_needed = lacking > 0 && (claim != RangeClaim::NamedNumbers || count == lacking);
        if claim == RangeClaim::Seat || is_needed {
            let claimed = left.extract_if(.., |(_, own)| *own == claim);
            taken.extend(claimed.map(|(at, _)| at));
            players += count;
        }
    }
    left.retain(|(_, claim)| *claim != RangeClaim::NamedNumbers);
    for (at, _) in left {
        let (column, flag) = mention(sample, at);
        sample.warnings.push(format!(
            "{column} holds ranges, but is no player; give --column once for each player, or add \
             --ignore-column {flag}"
        ));
    }
    taken
}

fn is_named(sample: &Sample, at: usize) -> bool {
    let key = sample.key(at);
    key.contains("range") || is_hand_name(&key) || Family::of(sample.heading(at)).is_some()
}

/// What speaks for a column of ranges as a player. A seat always is one; the next three are, in turn,
/// while players are lacking.
#[derive(Clone, Copy, PartialEq)]
enum RangeClaim {
    Seat,
    Named,
    Unnamed,
    /// `88` is a pair, or a size.
    NamedNumbers,
    /// It belongs to a player whose cards are known.
    Owned,
}

impl RangeClaim {
    /// `None` if the column is plainly something else. The `holders` are those of cards.
    fn of(sample: &Sample, at: usize, holders: &[usize]) -> Option<Self> {
        let (key, family) = (sample.key(at), Family::of(sample.heading(at)));
        let has_family = |&other: &usize| Family::of(sample.heading(other)) == family;
        let is_kin = family.is_some() && holders.iter().any(has_family);
        let is_numbers = sample.cells(at).all(|cell| cell.parse::<f64>().is_ok());
        let is_rival = contains_any(&key, "range villain opp");
        let is_player = |&other: &usize| is_player_name(&sample.key(other));
        let owner = |at: usize| {
            let mut words = Sample::words(sample.heading(at));
            words.retain(|word| !matches!(&**word, "card" | "cards" | "hand" | "hole" | "range"));
            Some(words).filter(|words| !words.is_empty())
        };
        Some(match (is_numbers, is_named(sample, at)) {
            // A number under `bb` is the blind.
            _ if is_kin && !(is_numbers && family == Some(Family::Position)) => Self::Seat,
            _ if is_common_name(sample.heading(at)) || key == "player" => return None,
            _ if !is_rival && describes_a_hand(sample, at, holders) => return None,
            _ if is_player(&at) && !holders.iter().any(is_player) => Self::Seat,
            (true, true) => Self::NamedNumbers,
            (true, false) => return None,
            _ if owner(at).is_some() && holders.iter().any(|&other| owner(other) == owner(at)) => {
                Self::Owned
            }
            (false, true) => Self::Named,
            (false, false) => Self::Unnamed,
        })
    }
}

/// Whether a column mostly has the class, such as `AKs`, of a hand in one of the `holders`.
fn describes_a_hand(sample: &Sample, at: usize, holders: &[usize]) -> bool {
    const LARGEST_CLASS: usize = 16;
    let describes = |row: &Vec<String>| {
        let class = row[at].parse::<Range>().ok()?;
        let held = cards_in(row, holders);
        let is_class = class.iter().count() <= LARGEST_CLASS;
        Some(is_class && class.iter().any(|(hand, _)| held.has_all(hand)))
    };
    most_are_true(sample.rows.iter().filter_map(describes).take(ENOUGH_ROWS))
}
