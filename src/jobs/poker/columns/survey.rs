//! Profiles all the sources of cards in a table, whatever their notation.

use super::names::{Heading, Topic};
use super::pairs::RANK_WORDS;
use super::profile::{Content, Profile};
use super::ranges::{describes, holds_range, is_bare_range, resembles_range};
use super::resemble::likeness;
use super::series::{join_loose_cards, join_series};
use crate::jobs::choose::ENOUGH_ROWS;
use crate::jobs::lists::is_among;
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::notation::CardNotation;
use crate::jobs::poker::flags::DealOptions;
use crate::jobs::vocabulary::Blank;
use crate::poker::{Cards, Game};
use crate::table::{Row, Rows, Sample, commonest};

/// A sample with a profile of each source of cards, which every step of finding columns consults.
pub struct Survey<'a> {
    pub sample: Sample,
    pub rows: Rows,
    pub options: &'a DealOptions,
    pub notation: CardNotation,
    /// The sources that have no role and are not named by a flag, in order.
    pub profiles: Vec<Profile>,
    /// How many cards a range counts as.
    range_cards: usize,
}

impl<'a> Survey<'a> {
    /// Profiles every column without a role, except the columns of `deal`, which flags have named.
    pub fn of(sample: &Sample, options: &'a DealOptions, deal: &DealColumns) -> Self {
        let mut survey = Self {
            sample: sample.clone(),
            rows: sample.to_rows(),
            options,
            notation: deal.notation.clone(),
            profiles: Vec::new(),
            range_cards: 2,
        };
        let chosen = deal.card_columns();
        let is_free = |at: &usize| !chosen.contains(at) && deal.notation.rank_column(*at).is_none();
        let columns = sample
            .columns()
            .filter(is_free)
            .map(|at| survey.profile(at));
        survey.profiles = join_loose_cards(join_series(columns.collect()));
        if options.takes_ranges {
            survey.size_random_hands();
        }
        survey
    }

    /// In Omaha a random hand has as many cards as the first known one.
    fn size_random_hands(&mut self) {
        let is_omaha = self.options.rules.game == Game::Omaha;
        // Where a column gives the game, only a player's name tells four cards from a board.
        let is_hand = |each: &Profile| match each.topic {
            _ if is_omaha => each.is_filled() && each.may_be_held(),
            topic => matches!(topic, Topic::Seat | Topic::Hand) && each.content == Content::Cards,
        };
        self.range_cards = 0;
        let hands = self.all(is_hand);
        let mut sizes = hands.iter().map(|each| self.usual_count(&each.columns));
        let size = sizes.find(|size| (4..=6).contains(size));
        self.range_cards = size.unwrap_or(if is_omaha { 4 } else { 2 });
        for ranged in self.profiles.iter_mut().filter(|each| each.has_ranges()) {
            ranged.cards = self.range_cards;
        }
    }

    /// The players' `columns` in which `*` or a percentage alone is a range.
    pub fn with_bare_ranges(&self, columns: &[usize]) -> Vec<usize> {
        let (sample, options) = (&self.sample, self.options);
        let is_named = |at: usize| Heading::of(sample.heading(at)).names_a_player(sample, at);
        // An empty file has no column.
        let takes_bare = |&at: &usize| {
            options.takes_ranges
                && at < sample.width()
                && (!options.columns.is_empty() || is_named(at))
        };
        columns.iter().copied().filter(takes_bare).collect()
    }

    fn profile(&self, at: usize) -> Profile {
        if !self.notation.covers(at) {
            let takes_ranges = self.options.takes_ranges && self.options.format.is_none();
            return Profile::of_letters(&self.sample, at, takes_ranges);
        }
        let mut words = Heading::of(self.sample.heading(at)).words;
        // `card1_rank` is `card1`, and so is `rank1`.
        let is_numbered = words.iter().any(|word| word.starts_with(char::is_numeric));
        words.pop_if(|last| is_numbered && is_among(RANK_WORDS, last));
        for word in words.iter_mut().filter(|word| is_among(RANK_WORDS, word)) {
            "card".clone_into(word);
        }
        let content = match self.usual_count(&[at]) {
            0 => (Content::Vacant(Blank::Empty), 0),
            cards => (Content::Cards, cards),
        };
        Profile::new(at, Heading::from_words(words), content)
    }

    /// The sources that pass `test`.
    pub fn all(&self, test: impl Fn(&Profile) -> bool) -> Vec<&Profile> {
        Vec::from_iter(self.profiles.iter().filter(|each| test(each)))
    }

    /// Each column, with its source.
    pub fn columns(&self) -> impl Iterator<Item = (&Profile, usize)> {
        let sources = self.profiles.iter();
        sources.flat_map(|each| each.columns.iter().map(move |&at| (each, at)))
    }

    /// How many cards the first player who has any usually holds.
    pub fn usual_hand(&self, seats: &Seats) -> usize {
        match seats {
            Seats::Columns(players) => {
                let mut counts = players.iter().map(|each| self.usual_count(each));
                counts.find(|&count| count > 0).unwrap_or(0)
            }
            Seats::Uci(columns) => columns.len() / 2,
            Seats::TenCards(_) => 5,
        }
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.items(0..self.rows.len).rows()
    }

    /// The commonest number of cards in `columns` together, among the rows that hold any.
    pub fn usual_count(&self, columns: &[usize]) -> usize {
        let with_bare = self.with_bare_ranges(columns);
        let is_range = |cell: &str, at: usize| {
            resembles_range(cell) || with_bare == [at] && is_bare_range(cell)
        };
        let count = |row: Row, at: usize| match row.trimmed(at) {
            _ if self.notation.covers(at) => self.notation.list(at, |at| row.trimmed(at)).len(),
            cell if self.options.takes_ranges && is_range(cell, at) => self.range_cards,
            cell => likeness(cell).map_or(0, |found| found.cards),
        };
        let in_row = |row| columns.iter().map(|&at| count(row, at)).sum();
        let counts = self.rows().map(in_row).filter(|&count| count > 0);
        commonest(counts.take(ENOUGH_ROWS)).unwrap_or(0)
    }

    /// Of the rows with cards in both `first` and `second`, the fraction whose cards pass `test`. A
    /// range in `second` passes if it describes the cards in `first`.
    pub fn fraction_of_rows(
        &self,
        first: &[usize],
        second: &[usize],
        test: fn(Cards, Cards) -> bool,
    ) -> f64 {
        let cards = |row, at| Some(self.notation.all(row, at)).filter(|cards| !cards.is_empty());
        let verdict = |row| match (cards(row, first)?, second) {
            (held, &[at]) if holds_range(row.trimmed(at)) => Some(describes(row.trimmed(at), held)),
            (held, _) => Some(test(held, cards(row, second)?)),
        };
        let verdicts = Vec::from_iter(self.rows().filter_map(verdict).take(ENOUGH_ROWS));
        verdicts.iter().filter(|&&passes| passes).count() as f64 / verdicts.len().max(1) as f64
    }
}
