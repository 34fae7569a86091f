//! What is known of a hand while its lines are read.

use arrayvec::ArrayVec;

use super::names::Names;
use crate::poker::history::Record;
use crate::poker::history::record::Action;
use crate::poker::showdown::MOST_SEATS;

pub struct SiteReader<'r, 'a> {
    /// The record has every seat, dealt in or not, until `finish` removes the idle ones.
    pub record: &'r mut Record<'a>,
    pub names: Names<'a>,
    /// The log's number for each seat.
    pub numbers: ArrayVec<u32, MOST_SEATS>,
    /// A bit for each seat that has taken part.
    pub dealt_in: u32,
    /// A bit for each seat that has had a `Dealt to` line with cards.
    pub with_cards: u32,
    /// Where the line that is being read starts.
    pub offset: usize,
    pub has_small_blind: bool,
    /// Whether a small blind was posted before the big blind. A small blind after it is a newcomer's.
    pub has_blind_in_turn: bool,
    pub has_big_blind: bool,
    /// The first seat that posts a big blind.
    pub big_blind_seat: Option<usize>,
    /// The log's number for the button's seat.
    pub button: Option<u32>,
}

impl<'r, 'a> SiteReader<'r, 'a> {
    #[inline]
    pub fn new(record: &'r mut Record<'a>) -> Self {
        record.events.reserve(32);
        record.seats.reserve(9);
        Self {
            record,
            names: Names::default(),
            numbers: ArrayVec::new(),
            dealt_in: 0,
            with_cards: 0,
            offset: 0,
            has_small_blind: false,
            has_blind_in_turn: false,
            has_big_blind: false,
            big_blind_seat: None,
            button: None,
        }
    }

    #[inline]
    pub fn add(&mut self, seat: usize, action: Action) {
        self.dealt_in |= 1 << seat;
        self.record.add_action(self.offset, seat, action);
    }
}
