//! How a file holds hand histories.

use std::any::Any;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::jobs::vocabulary::VOCABULARY;
use crate::poker::history::{self, Format};
use crate::table::{Fingerprint, LogFormat, LogFraming};

pub const NO_HISTORY: &str =
    "this is no hand history: it has no PHH, and no header of PokerStars, GGPoker or Betfair";

/// The framing of a file that starts with `head`.
pub fn framing(head: &str) -> LogFraming {
    let format = Format::of(head).map(|format| match format {
        Format::Phh => &Format::Phh as &dyn LogFormat,
        Format::Phhs => &Format::Phhs,
        Format::Site => &Format::Site,
    });
    LogFraming {
        id_column: Some("hand"),
        format,
        refusal: (VOCABULARY.foreign_log)(head).unwrap_or(NO_HISTORY),
        is_refusal_a_row: format.is_none(),
        companion: (format.is_none() && is_summary(head)).then_some("a tournament summary"),
    }
}

/// Whether a text starts like a tournament summary, which sites export beside the hands.
fn is_summary(text: &str) -> bool {
    let first = text.trim_start().split(',').next().unwrap_or_default();
    let is_title = |(title, number): (&str, &str)| {
        let titles = [
            "PokerStars Tournament ",
            "Betfair Tournament ",
            "Tournament ",
        ];
        titles.iter().any(|known| known.eq_ignore_ascii_case(title))
            && number.parse::<u64>().is_ok()
    };
    first.split_once('#').is_some_and(is_title)
}

impl LogFormat for Format {
    fn name(&self) -> &'static str {
        match self {
            Self::Phh | Self::Phhs => "PHH",
            Self::Site => "PokerStars, GGPoker or Betfair",
        }
    }

    fn is(&self, other: &dyn LogFormat) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn last_end(&self, text: &[u8]) -> usize {
        Format::last_end(*self, text)
    }

    fn first_item(&self, text: &str) -> Option<Range<usize>> {
        Format::first_item(*self, text)
    }

    fn is_other_text(&self, item: &str) -> bool {
        !self.is_hand(item)
    }

    fn id<'a>(&self, item: &'a str) -> Option<&'a str> {
        Format::id(*self, item)
    }

    /// Hands in PHH have no fingerprint, since their names are unique only within a file.
    fn fingerprinter(&self) -> Option<fn(&str) -> Option<Fingerprint>> {
        (*self == Self::Site).then_some(fingerprint)
    }
}

fn fingerprint(hand: &str) -> Option<Fingerprint> {
    let (site, id, start_time) = history::identity(hand)?;
    // A start time has 14 digits, which leaves a byte for the site's first letter. No two sites share
    // one.
    let seed = start_time << 8 | u64::from(site.as_bytes()[0]);
    // A hand that ends right after its total, or inside brackets, may be cut off. Only parsing it can
    // tell.
    let is_whole = |end: usize| {
        let summary = hand.as_bytes()[end..].trim_ascii();
        let is_open = memchr::memrchr2(b'[', b']', summary).is_some_and(|at| summary[at] == b'[');
        !summary.is_empty() && !is_open || Format::Site.read(hand, 1).is_ok()
    };
    Some(Fingerprint {
        hash: xxh3_128_with_seed(id.as_bytes(), seed),
        is_whole: history::total_end(hand).is_some_and(is_whole),
    })
}
