//! Guards against cards in unread columns, which could be a player's, the board's or dead.

use super::names::{Family, Topic};
use super::profile::{Content, Profile};
use super::ranges::{describes, holds_range, is_bare_range, resembles_range, unambiguous_parts};
use super::resemble::{Likeness, is_mistyped, likeness};
use super::survey::Survey;
use crate::jobs::choose::filled_cells;
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::poker::cells::deals::{Deals, rows_of_deal};
use crate::jobs::poker::cells::notation::CardNotation;
use crate::jobs::unread::{Bearing, is_filled};
use crate::jobs::vocabulary::Blank;
use crate::poker::Cards;
use crate::table::Row;

/// The deal as it was found, against which other cards are judged.
pub struct Strays<'a> {
    survey: &'a Survey<'a>,
    deals: &'a Deals,
    /// How many cards a player and the board usually have.
    held: usize,
    shared: usize,
    /// The columns right after a short board that could hold its later streets.
    streets_to_come: Vec<usize>,
}

impl<'a> Strays<'a> {
    pub fn new(survey: &'a Survey, deals: &'a Deals) -> Self {
        let held = survey.usual_hand(&deals.columns.seats);
        let (board, mut streets_to_come) = (&deals.columns.board, Vec::new());
        let shared = survey.usual_count(board);
        let mut dealt = shared;
        for next in survey.all(|each| board.last().is_some_and(|&last| last < each.at)) {
            dealt += next.cards.max(1);
            let is_open = next.topic == Topic::Unknown || next.is_filled() && next.is_plain_data();
            if dealt > 5 || !is_open {
                break;
            }
            streets_to_come.extend(&next.columns);
        }
        Self {
            survey,
            deals,
            held,
            shared,
            streets_to_come,
        }
    }

    /// The guard for column `at` of `source`. `None` if no cards or ranges there could change a
    /// result.
    pub fn bearing(&self, source: &Profile, at: usize) -> Option<Bearing> {
        let (options, deal) = (self.survey.options, self.deals.columns.clone());
        let is_street = self.streets_to_come.contains(&at);
        let is_data = source.is_plain_data();
        // A name or a time may spell one card by chance.
        let least = match source.content {
            Content::Cards | Content::Ranges => 1,
            Content::Vacant(Blank::Empty) if source.topic != Topic::Label => 1,
            _ if is_data => return None,
            Content::Text | Content::Data if !is_street => 2,
            _ => 1,
        };
        let is_seat_open = !is_data && options.columns.is_empty();
        let checks_ranges = is_seat_open && (options.takes_ranges || self.deals.is_comparing());
        let checks_bare_ranges =
            checks_ranges && options.takes_ranges && source.names_a_player(&self.survey.sample, at);
        let is_numbers = matches!(deal.notation, CardNotation::Numbers(..));
        // In a column that could hold only cards, any filled cell counts, whatever its notation.
        let is_any = deal.notation.covers(at)
            || source.has_ranges()
            || is_numbers && source.is_vacant() && !is_data;
        let is_misspelled = source.is_filled() && source.topic != Topic::Outcome;
        let counts =
            move |found: Likeness| found.cards >= least && (found.is_clean || is_misspelled);
        let is_cards = move |cell: &str| {
            is_any && is_filled(cell.as_bytes())
                || likeness(cell).is_some_and(counts)
                || least == 1 && is_mistyped(cell)
                || checks_ranges && unambiguous_parts(cell) > 0
                || checks_bare_ranges && is_bare_range(cell)
        };
        // If this column turns out to be a seat, all earlier rows have numbered their players
        // wrongly.
        let is_numbered = deal.players() > 1 && !options.by_name;
        let is_before_a_seat = is_numbered && deal.seats.columns().last() > Some(&at);
        let shifts_seats = is_before_a_seat && is_seat_open && source.is_vacant() && !is_street;
        let is_new = move |row: Row| {
            // Two players may have the same range.
            if checks_bare_ranges && is_bare_range(row.trimmed(at)) {
                return true;
            }
            if deal.has_cell_like(row, at) {
                return false;
            }
            let dealt = rows_of_deal(row).map(|row| deal.all_cards(row));
            let dealt = dealt.fold(Cards::EMPTY, Cards::union);
            let cards = deal.notation.read(row, at);
            !cards.is_ok_and(|cards| dealt.has_all(cards)) && !describes(row.trimmed(at), dealt)
        };
        let things = if checks_ranges {
            "cards or ranges"
        } else {
            "cards"
        };
        let bearing = Bearing::new(things, self.readings(source, at)?, is_cards);
        Some(bearing.only_where(is_new).stopping_run(shifts_seats))
    }

    /// The guard for a `source` beside the players that is named as a position, or as they are.
    /// There `88`, `15%` or `*` could be one more player's range, as well as chips, odds or a mark.
    pub fn doubtful_ranges(&self, source: &Profile, at: usize) -> Option<Bearing> {
        let (survey, deal) = (self.survey, &self.deals.columns);
        if deal.players() < 2 || !survey.options.columns.is_empty() || source.is_filled() {
            return None;
        }
        let seats = deal.seats.columns();
        let is_kin = |each: &Profile| each.family == source.family && seats.contains(&each.at);
        let is_named_alike = source.family.is_some() && survey.profiles.iter().any(is_kin);
        if !(source.is_position() || is_named_alike) || self.is_one_of_two_blinds(source) {
            return None;
        }
        let takes_bare = survey.options.takes_ranges
            && source.is_position()
            && !survey.sample.heading(at).contains('%');
        let is_range = move |cell: &str| resembles_range(cell) || takes_bare && is_bare_range(cell);
        let as_a_player = self.readings(source, at)?.into_iter().take(1);
        Some(Bearing::new("what may be ranges", as_a_player, is_range))
    }

    /// Whether `source` is named as a blind, and another such column holds amounts. The `75`
    /// of blinds of 75 and 150 is no range.
    fn is_one_of_two_blinds(&self, source: &Profile) -> bool {
        let is_amount = |cell: &str| cell.parse::<f64>().is_ok() && !holds_range(cell);
        let has_amounts = |other: &Profile| {
            (other.at != source.at && other.is_blind() && other.content == Content::Data)
                && filled_cells(&self.survey.sample, other.at).any(is_amount)
        };
        source.is_blind()
            && source.content == Content::Data
            && self.survey.profiles.iter().any(has_amounts)
    }

    /// Whether the name of a source, or a flag, says that its cards are no part of the deal.
    fn is_excused(&self, source: &Profile) -> bool {
        let (options, is_sized) = (self.survey.options, source.cards == self.held);
        let is_board = source.topic == Topic::Board || (3..=5).contains(&source.cards) && !is_sized;
        let (is_hand, dealt) = (is_sized || source.cards == 0, self.held + self.shared);
        match (source.topic, &source.family) {
            (Topic::Dead, _) => true,
            _ if is_board && options.board_column.is_some() => true,
            (topic, _) if self.deals.is_comparing() || options.takes_ranges => {
                topic == Topic::Spare && !is_sized
            }
            (Topic::Outcome, _) => dealt >= 5 || source.cards < 5,
            // `hand2` and `later_cards` are another player's only if they have no other use.
            (Topic::Seat, _) => source.owner != ["hero"] && (is_hand || !source.has("hand")),
            (Topic::Unknown, Some(Family::Owned(_))) => is_hand && self.held < 5 && dealt >= 7,
            (topic, _) => topic == Topic::Spare,
        }
    }

    /// A remedy with the flags for each way to read a column. `None` if the column is certainly no
    /// part of the deal.
    fn readings(&self, source: &Profile, at: usize) -> Option<Vec<String>> {
        let (options, deal, topic) = (self.survey.options, &self.deals.columns, source.topic);
        let mut own = source.columns.clone();
        own.retain(|&other| source.is_filled() || other == at);
        let flag = |lists: &[&[usize]]| self.survey.sample.flag_value(&lists.concat());
        let is_open = !self.is_excused(source);
        let is_unseated = is_open && options.columns.is_empty();
        let may_be_shared = topic != Topic::Seat && !source.has_ranges();
        let is_sized = source.cards == self.held || !source.is_filled();
        let mut readings = Vec::new();
        let mut offer =
            |flags: String, case| readings.push(format!("add --{flags} if it is {case}"));

        match &deal.seats {
            _ if !is_unseated || topic == Topic::Board => {}
            Seats::Columns(seats) if seats.len() > 1 && is_sized => {
                let mut all = Vec::from_iter(seats.iter().chain([&own]));
                all.sort();
                let all = Vec::from_iter(all.iter().map(|each| flag(&[each])));
                offer(format!("column {}", all.join(" --column ")), "a player's");
            }
            _ if deal.players() > 1 => {}
            Seats::Columns(hand) if source.cards < 2 => offer(
                format!("column {}", flag(&[&hand[0], &own])),
                "part of the hand",
            ),
            _ => offer(format!("column {}", flag(&[&own])), "the hand"),
        }
        let has_room = self.shared + source.cards.max(1) <= 5 && source.cards != self.held;
        let board = match self.streets_to_come.contains(&at) {
            true if source.is_filled() => Some(flag(&[&deal.board, &self.streets_to_come])),
            _ if topic == Topic::Board => Some(flag(&[&own])),
            is_street => (is_street || has_room).then(|| flag(&[&deal.board, &own])),
        };
        let needs_board = self.shared > 0 || options.needs_board(self.held);
        let lacks_flag = options.board_column.is_none();
        if let Some(board) = board.filter(|_| is_open && may_be_shared && needs_board && lacks_flag)
        {
            offer(format!("board-column {board}"), "the board's");
        }
        let may_be_dead =
            may_be_shared && (is_unseated || matches!(topic, Topic::Dead | Topic::Spare));
        if may_be_dead && options.takes_ranges && options.dead_column.is_none() {
            offer(format!("dead-column {}", flag(&[&own])), "out of the deck");
        }
        (is_unseated || !readings.is_empty()).then_some(readings)
    }
}
