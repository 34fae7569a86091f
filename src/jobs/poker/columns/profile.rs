//! Describes each source of cards once: its name, its cells and its usual count. A source is one
//! column, or a series of columns with a card each.

use super::names::{self, Family, Name};
use super::pairs::RANK_WORDS;
use super::ranges::{describes, holds_range, is_bad_range, telling_parts};
use super::resemble::{is_first_of_series, is_mistyped, likeness};
use crate::jobs::choose::{ENOUGH_ROWS, filled_cells};
use crate::jobs::lists::is_among;
use crate::jobs::poker::cells::notation::CardNotation;
use crate::jobs::vocabulary::{Blank, yes_or_no};
use crate::poker::Cards;
use crate::table::{Row, Rows, Sample, commonest};

/// What a column holds in the first rows, blanks aside.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Most cells hold cards, or ranges where those are read.
    Cards,
    /// A few do.
    SomeCards,
    /// Only blanks, of which this says most, and mistyped cards.
    Vacant(Blank),
    Text,
    /// Numbers, flags or ids.
    Data,
}

#[derive(Clone)]
pub struct Profile {
    pub columns: Vec<usize>,
    /// Of its name, or those that the names of a series share.
    pub words: Vec<String>,
    pub name: Name,
    pub content: Content,
    /// How many its cells usually hold together, if they hold any. A range counts as two.
    pub cards: usize,
    pub has_ranges: bool,
}

impl Profile {
    pub fn at(&self) -> usize {
        self.columns[0]
    }

    pub fn is_filled(&self) -> bool {
        self.content == Content::Cards
    }

    pub fn family(&self) -> Option<Family> {
        Family::of(&self.words)
    }

    /// Whether its name leaves room for a hand.
    pub fn may_be_held(&self) -> bool {
        use Name::*;
        !matches!(self.name, Board | Dead | Spare | Note | Id)
    }
}

pub fn columns_of<'a>(profiles: impl IntoIterator<Item = &'a Profile>) -> Vec<usize> {
    let mut columns = Vec::from_iter(profiles.into_iter().flat_map(|each| each.columns.clone()));
    columns.sort_unstable();
    columns
}

/// The sources of a table that have no role and are not named by a flag, in order.
pub struct Survey {
    pub profiles: Vec<Profile>,
    pub notation: CardNotation,
    pub rows: Rows,
    takes_ranges: bool,
}

impl Survey {
    pub fn of(
        sample: &Sample,
        given: &[usize],
        notation: CardNotation,
        takes_ranges: bool,
    ) -> Self {
        let mut survey = Self {
            profiles: Vec::new(),
            rows: sample.to_rows(),
            notation,
            takes_ranges,
        };
        let is_free =
            |at: &usize| !given.contains(at) && survey.notation.rank_column(*at).is_none();
        let columns = sample.columns().filter(is_free);
        let columns = Vec::from_iter(columns.map(|at| survey.profile(sample, at)));
        survey.profiles = join_loose_cards(join_series(columns));
        survey
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.items(0..self.rows.len).rows()
    }

    pub fn filled(&self) -> impl Iterator<Item = &Profile> {
        self.profiles.iter().filter(|each| each.is_filled())
    }

    /// The number of cards that most rows hold in `columns` together, of those that hold any.
    pub fn usual_count(&self, columns: &[usize]) -> usize {
        let count = |row: Row, at: usize| match row.trimmed(at) {
            _ if self.notation.covers(at) => self.notation.list(at, |at| row.trimmed(at)).len(),
            cell if self.takes_ranges && (holds_range(cell) || is_bad_range(cell)) => 2,
            cell => likeness(cell).map_or(0, |found| found.cards),
        };
        let in_row = |row| columns.iter().map(|&at| count(row, at)).sum();
        let counts = self.rows().map(in_row).filter(|&count| count > 0);
        commonest(counts.take(ENOUGH_ROWS)).unwrap_or(0)
    }

    /// The share of the rows with both in which the cards of `first` and `second` pass `test`.
    pub fn share(&self, first: &[usize], second: &[usize], test: fn(Cards, Cards) -> bool) -> f64 {
        let cards = |row, at| Some(self.notation.all(row, at)).filter(|cards| !cards.is_empty());
        let verdict = |row| match (cards(row, first)?, second) {
            (held, &[at]) if holds_range(row.trimmed(at)) => Some(describes(row.trimmed(at), held)),
            (held, _) => Some(test(held, cards(row, second)?)),
        };
        let verdicts = Vec::from_iter(self.rows().filter_map(verdict).take(ENOUGH_ROWS));
        let passed = verdicts.iter().filter(|&&passes| passes).count();
        passed as f64 / verdicts.len().max(1) as f64
    }

    fn profile(&self, sample: &Sample, at: usize) -> Profile {
        let mut words = names::words(sample.heading(at));
        if self.notation.suit_column(at).is_some() {
            words.retain(|word| !is_among(RANK_WORDS, word));
        }
        let mut name = Name::of(&words);
        let has_ranges = self.takes_ranges && has_ranges(sample, at, name, &words);
        let (mut content, cards) = if has_ranges || self.notation.covers(at) {
            match self.usual_count(&[at]) {
                0 => (Content::Vacant(Blank::Empty), 0),
                cards => (Content::Cards, cards),
            }
        } else {
            lettered_content(sample, at, name)
        };
        match (name, &*words.concat()) {
            (Name::Label, _) | (_, "dealer") if cards == 1 => content = Content::Data,
            (Name::Label, _) if cards > 1 && !has_ranges => name = Name::Unknown,
            // Two cards are no street, but a player may have this name.
            (_, "turn" | "river") if cards == 2 => name = Name::Unknown,
            // What `showdown --explain` wrote.
            (_, "hands") if sample.named(&["winners"]).is_some() => name = Name::Outcome,
            _ => {}
        }
        Profile {
            columns: vec![at],
            words,
            name,
            content,
            cards,
            has_ranges,
        }
    }
}

/// Whether a column has ranges, and mostly those or cards. Only a player's name vouches for `88`.
fn has_ranges(sample: &Sample, at: usize, name: Name, words: &[String]) -> bool {
    // A number under `bb` is the blind.
    let is_seat = name == Name::Seat && Family::of(words) != Some(Family::Position);
    let is_named = is_seat || words.last().is_some_and(|word| word == "range");
    let cells = || filled_cells(sample, at);
    let is_range = |cell: &&str| holds_range(cell) || is_bad_range(cell);
    let is_telling = |cell: &str| telling_parts(cell) > 0 || is_named && is_range(&cell);
    let hands = cells().filter(|cell| is_range(cell) || likeness(cell).is_some());
    let is_player_name = !matches!(name, Name::Label | Name::Data | Name::Board);
    is_player_name && cells().any(is_telling) && 2 * hands.count() >= cells().count()
}

/// What a column holds if its cards are written with letters, and how many usually.
pub fn lettered_content(sample: &Sample, at: usize, name: Name) -> (Content, usize) {
    let filled = Vec::from_iter(filled_cells(sample, at));
    if filled.is_empty() {
        let blanks = sample
            .cells(at)
            .filter_map(|cell| Blank::of(cell.as_bytes()));
        return (Content::Vacant(blanks.max().unwrap_or(Blank::Empty)), 0);
    }
    let cards = filled.iter().filter_map(|cell| likeness(cell));
    let cards = Vec::from_iter(cards.filter(|found| found.is_clean || name != Name::Note));
    let is_data = |cell: &&str| yes_or_no(cell.as_bytes()).is_some() || cell.parse::<f64>().is_ok();
    match commonest(cards.iter().map(|found| found.cards)) {
        Some(1) if filled.iter().any(|cell| is_first_of_series(cell)) => (Content::Data, 0),
        Some(count) if 2 * cards.len() >= filled.len() + usize::from(name == Name::Note) => {
            let clean = cards.iter().filter(|found| found.is_clean);
            let usual = commonest(clean.map(|found| found.cards));
            (Content::Cards, usual.unwrap_or(count))
        }
        Some(count @ 2..) => (Content::SomeCards, count),
        _ if filled.iter().all(is_data) => (Content::Data, 0),
        // Only a hand can be mistyped so, and its rows must become errors.
        _ if filled.iter().all(|cell| is_mistyped(cell)) => (Content::Vacant(Blank::Withheld), 0),
        _ => (Content::Text, 0),
    }
}

/// Joins the columns of a card each whose names make a series, as `p1_c1` and `p1_c2` do.
fn join_series(columns: Vec<Profile>) -> Vec<Profile> {
    let is_whole = |column: &Profile| column.is_filled() && column.cards > 1;
    let first_whole = columns
        .iter()
        .find(|each| is_whole(each) && each.may_be_held());
    let first_whole = first_whole.map_or(usize::MAX, Profile::at);
    let is_single = |column: &Profile| column.is_filled() && column.cards == 1;
    let has_a_card_each = first_whole == usize::MAX && columns.iter().any(is_single);
    let mut sources: Vec<Profile> = Vec::new();
    // The place among the `sources` of each series that may go on.
    let mut open: Vec<(Vec<String>, usize)> = Vec::new();
    for column in columns {
        let shared = names::series(&column.words).to_vec();
        let is_numbered = shared != column.words;
        let known = open.iter().rfind(|(words, _)| *words == shared);
        let series = known.map(|&(_, at)| &mut sources[at]);
        let is_next = series.as_ref().and_then(|each| each.columns.last())
            == Some(&column.at().wrapping_sub(1));
        let belongs = match column.content {
            // After a cell of several cards, lone ones are the turn and the river.
            Content::Cards => {
                is_single(&column) && (column.name != Name::Unknown || column.at() < first_whole)
            }
            Content::Vacant(_) if is_numbered => {
                has_a_card_each && column.name != Name::Data
                    || column.name == Name::Hand && first_whole == usize::MAX
            }
            Content::Vacant(blank) => is_next && blank == Blank::Empty,
            // Misspelled cards must become errors, not a column that is left out.
            Content::Text | Content::SomeCards => is_next && is_numbered,
            Content::Data => false,
        };
        match series.filter(|_| belongs) {
            Some(series) => {
                series.columns.push(column.at());
                if column.is_filled() {
                    (series.content, series.cards) = (Content::Cards, series.cards + 1);
                }
                (series.name, series.words) = (Name::of(&shared), shared);
            }
            None => {
                // A name that comes again after another is a new player's, unless it has a number.
                if belongs {
                    open.retain(|(words, _)| Name::of(words) == Name::Seat);
                    open.push((shared, sources.len()));
                }
                sources.push(column);
            }
        }
    }
    sources
}

/// Joins the lone cards with which a table starts, as in `first,second`. Three could be two and a stray.
fn join_loose_cards(mut sources: Vec<Profile>) -> Vec<Profile> {
    let filled = sources
        .iter()
        .filter(|each| each.is_filled() && each.name != Name::Id);
    let is_loose = |each: &&Profile| {
        (each.columns.len(), each.cards) == (1, 1)
            && matches!(each.name, Name::Unknown | Name::Hand)
    };
    let loose = filled
        .skip_while(|each| each.name == Name::Board)
        .take_while(is_loose);
    let loose = columns_of(loose);
    if let [first, _, ..] = loose[..]
        && loose.len() != 3
    {
        sources.retain(|each| !loose[1..].contains(&each.at()));
        let joined = sources.iter_mut().find(|each| each.at() == first);
        let joined = joined.expect("it was kept");
        (joined.cards, joined.columns) = (loose.len(), loose);
    }
    sources
}
