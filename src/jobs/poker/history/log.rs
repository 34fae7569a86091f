//! Shows the formats of hand histories as logs.

use std::ops::Range;

use crate::poker::history::Format;
use crate::table::{Framing, LogFormat, LogFraming};

pub const NO_HISTORY: &str =
    "this is no hand history: it has no PHH, and no header of PokerStars or GGPoker";

pub fn framing(head: &str) -> Framing {
    let format = Format::of(head).map(|format| match format {
        Format::Phh => &Format::Phh as &dyn LogFormat,
        Format::Phhs => &Format::Phhs,
        Format::Site => &Format::Site,
    });
    Framing::Log(LogFraming {
        item_name: "hand",
        format,
        refusal: NO_HISTORY,
    })
}

impl LogFormat for Format {
    fn name(&self) -> &'static str {
        match self {
            Self::Phh | Self::Phhs => "PHH",
            Self::Site => "PokerStars or GGPoker",
        }
    }

    fn last_start(&self, text: &[u8]) -> usize {
        Format::last_start(*self, text)
    }

    fn first_item(&self, text: &[u8]) -> Option<Range<usize>> {
        self.first_hand(text)
    }

    fn id<'a>(&self, item: &'a str) -> Option<&'a str> {
        Format::id(*self, item)
    }
}
