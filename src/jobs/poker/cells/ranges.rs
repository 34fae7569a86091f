//! Reads the players' cells that hold a range in place of cards.

use std::collections::HashMap;
use std::rc::Rc;

use crate::poker::range_notation::is_range;
use crate::poker::{Cards, Error, Range, notation};
use crate::table::{Reject, excerpt};

/// How many parsed ranges a worker caches. A data set has few, and parsing one often takes longer
/// than counting it. Each takes up to 50 KiB.
const MOST_KNOWN: usize = 256;
/// The most bytes of text that a cached range may have.
const LONGEST_KNOWN: usize = 8 << 10;

#[derive(Default)]
pub struct RangeReader {
    known: HashMap<Rc<str>, Range>,
    /// The ranges of the current deal, each with its seat and its text.
    pub found: Vec<(usize, Rc<str>, Range)>,
}

impl RangeReader {
    /// Reads `text`, which failed as cards with `error`, as the range of `seat`, and returns an
    /// empty hand for that seat. Returns `error` if the text was meant as cards.
    pub fn read(&mut self, seat: usize, text: &str, error: Error) -> Result<Cards, Error> {
        if let Some((text, range)) = self.known.get_key_value(text) {
            self.found.push((seat, text.clone(), range.clone()));
            return Ok(Cards::EMPTY);
        }
        // `error` may be a repeated card, which a range allows, so look for a word that is not a
        // card.
        let Some(Error::NotACard(word)) = notation::cards(text).find_map(Result::err) else {
            return Err(error);
        };
        let is_meant_as_cards = || {
            let starts_as_cards = matches!(notation::cards(text).next(), Some(Ok(_)));
            (starts_as_cards || !text.contains(char::is_alphabetic)) && !is_range(&word)
        };
        let range: Range = match text.parse() {
            Err(Error::NotARange(_)) if is_meant_as_cards() => return Err(error),
            parsed => parsed?,
        };
        let text = Rc::<str>::from(text);
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        if text.len() <= LONGEST_KNOWN {
            self.known.insert(text.clone(), range.clone());
        }
        self.found.push((seat, text, range));
        Ok(Cards::EMPTY)
    }

    /// The text of a seat's range.
    pub fn text(&self, seat: usize) -> Option<&str> {
        let found = self.found.iter().find(|(other, ..)| *other == seat);
        found.map(|(_, text, _)| &**text)
    }

    /// A range for each seat: the one that was read, or else just the seat's hand in `hands`.
    pub fn with_hands(&self, hands: &[Cards]) -> Result<Vec<Range>, Error> {
        let seated = |(seat, &hand): (usize, &Cards)| {
            Range::try_from(hand).map_err(|error| error.at_seat(seat))
        };
        let mut ranges = Result::<Vec<_>, _>::from_iter(hands.iter().enumerate().map(seated))?;
        for (seat, _, range) in &self.found {
            ranges[*seat] = range.clone();
        }
        Ok(ranges)
    }

    /// The seats of the ranges, which must all be `random`.
    pub fn random_seats(&self) -> Result<Vec<usize>, Error> {
        let seat = |&(seat, _, ref range): &(usize, _, Range)| {
            let seat_if_random = range.is_random().then_some(seat);
            seat_if_random.ok_or_else(|| Error::NoRanges.at_seat(seat))
        };
        self.found.iter().map(seat).collect()
    }

    /// The rejection for `error`, quoting the range of the player at fault if there is one.
    pub fn rejection(&self, error: Error) -> Reject {
        match error {
            Error::Player { seat, cause } if let Some(text) = self.text(seat) => {
                let text = excerpt(text);
                Reject::from(*cause).within(format!("hand {}, {text:?}", seat + 1))
            }
            error => error.into(),
        }
    }
}
