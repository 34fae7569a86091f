//! The poker commands: `poker` in `hands`, `showdown`, `equity` and `history`. Here are the files
//! that they claim, the labels that name categories, and how their errors are counted.

mod ahead;
mod cells;
mod deal;
mod equity;
mod find;
mod group;
mod hands;
mod history;
mod options;
mod places;
mod players;
mod ranges;
mod ranking;
mod row_rules;
mod sample;
mod shares;
mod showdown;
mod spelling;
mod stencil;
mod street;
mod typed;
mod watch;

pub use equity::EQUITY;
pub(super) use find::are_surely_numbered;
pub use hands::POKER;
pub use history::HISTORY;
pub use showdown::SHOWDOWN;

use super::Fit;
use super::choose::{fit_by_content, most_rows};
use super::mahjong::{has_melds, is_beyond_cards};
use crate::poker::{Category, Error};
use crate::scorer::same_value;
use crate::table::{ErrorKind, Reject, Sample};

fn fit(sample: &Sample) -> Fit {
    if most_rows(sample, is_beyond_cards) || has_melds(sample) {
        return Fit::No;
    }
    match fit_by_content(sample, &find::RECOGNISER) {
        // Numbers that are named as cards are a file to refuse, and not one to pass over.
        Fit::No | Fit::Weak if find::are_surely_numbered(sample) => Fit::Good,
        fit => fit,
    }
}

/// Whether a label names the same category as a `category` or `class` cell.
fn same_category(result: &str, label: &str) -> bool {
    let (ours, theirs) = (category_named(result), category_named(label));
    // A royal is a straight flush by name, but has a number of its own.
    let is_royal_by_name = (ours, theirs)
        == (
            Some(Category::RoyalStraightFlush),
            Some(Category::StraightFlush),
        )
        && label.contains(char::is_alphabetic);
    ours == theirs || is_royal_by_name || same_value(result, label)
}

/// The category that a data set's label names, by a usual name or by its class.
fn category_named(label: &str) -> Option<Category> {
    const NAMES: [&str; 10] = [
        "0 highcard high nothing nothinginhand nopair none",
        "1 pair onepair 1pair apair",
        "2 twopairs twopair 2pair 2pairs",
        "3 threeofakind threeofkind 3ofakind threekind 3kind trips set triple",
        "4 straight",
        "5 flush",
        "6 fullhouse boat",
        "7 fourofakind fourofkind 4ofakind fourkind 4kind quads",
        "8 straightflush",
        "9 royalstraightflush royalflush royal",
    ];
    let kept = label
        .trim_end_matches(".0")
        .chars()
        .filter(|c| c.is_alphanumeric());
    let name: String = kept.flat_map(char::to_lowercase).collect();
    let class = NAMES
        .iter()
        .position(|names| names.split(' ').any(|known| known == name));
    class.map(|class| Category::ALL[class])
}

impl From<Error> for Reject {
    #[cold]
    fn from(error: Error) -> Self {
        match hint(&error) {
            Some(hint) => Self::new(kind(&error), format!("{error}; {hint}")),
            None => Self::new(kind(&error), error),
        }
    }
}

fn hint(error: &Error) -> Option<&'static str> {
    match error {
        Error::Player { cause, .. } => hint(cause),
        Error::HoldemHoleCards(4..=6)
        | Error::TooManyCards {
            found: 9..=11,
            most: 7,
        } => Some("for Omaha add --game omaha"),
        // Other numbers are more likely a card without its suit.
        Error::NotACard(word) if matches!(word.parse(), Ok(0 | 11..=51)) => {
            Some("for numbered cards add --format rank-major or --format suit-major")
        }
        Error::TooManyDeals => Some("add --margin 0.001 to sample them"),
        _ => None,
    }
}

fn kind(error: &Error) -> ErrorKind {
    match error {
        Error::NotACard(_) | Error::NotAGame(_) | Error::NotARange(_) => ErrorKind::Syntax,
        Error::Duplicate(_) => ErrorKind::Duplicate,
        Error::TooFewCards(_)
        | Error::TooFewPlayers(_)
        | Error::ShortBoard(_)
        | Error::HoldemHoleCards(..2)
        | Error::OmahaHoleCards(..2) => ErrorKind::Incomplete,
        Error::TooManyCards { .. }
        | Error::TooManyPlayers(_)
        | Error::TooManyDeals
        | Error::LongBoard(_)
        | Error::HoldemHoleCards(_)
        | Error::OmahaHoleCards(7..) => ErrorKind::TooMany,
        Error::NotInDeck(_)
        | Error::OmahaHoleCards(_)
        | Error::NoBoardToFinish
        | Error::NoRanges
        | Error::Blocked
        | Error::NoDeal
        | Error::DeckExhausted => ErrorKind::Illegal,
        Error::Player { cause, .. } => kind(cause),
    }
}
