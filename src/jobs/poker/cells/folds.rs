//! Reads whether a player has folded, from a yes or no, or from an action.

use crate::jobs::lists::is_among;
use crate::jobs::vocabulary::{Blank, yes_or_no};

const FOLDS: &str = "fold folds folded muck mucks mucked out inactive";
/// The actions and states that leave a player in the hand.
const LIVE: &str = "call calls called raise raises raised reraise bet bets check checks checked \
    limp limps all allin shove jam push open active live playing in show shows showed shown \
    showdown win wins won winner lose loses lost loss loser tie split";
/// A street alone says when a player folded.
const STREETS: &str = "pre preflop flop turn river";
const FILLERS: &str = "to and is bb on at before after the hand cards sat sitting";

/// A column that says whether the player in a seat has folded.
pub struct Fold {
    pub seat: usize,
    pub column: usize,
}

/// Whether a cell says that its player has folded. `None` if it says neither yes nor no.
#[inline]
pub fn is_folded(cell: &[u8]) -> Option<bool> {
    if cell.is_empty() {
        return Some(false);
    }
    yes_or_no(cell).or_else(|| match Blank::of(cell) {
        Some(Blank::Empty) => Some(false),
        // Marks for a withheld hand mean a fold here too, except `?` and `*`, which mean unknown.
        Some(Blank::Withheld) => (!cell.iter().any(|byte| b"?*".contains(byte))).then_some(true),
        _ => by_words(cell),
    })
}

/// Reads `raises to 6`, `check-fold` or `flop`.
fn by_words(cell: &[u8]) -> Option<bool> {
    let text = String::from_utf8_lossy(cell).to_lowercase();
    let has = |list: &str| words(&text).any(|word| is_among(list, word));
    let is_known = |word| {
        [LIVE, FOLDS, STREETS, FILLERS]
            .iter()
            .any(|list| is_among(list, word))
    };
    let is_out = has(FOLDS) || has(STREETS) && !has(LIVE);
    (words(&text).all(is_known) && (is_out || has(LIVE))).then_some(is_out)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| !word.is_empty())
}

/// Whether a cell has a word such as `fold`, `mucked` or `out`, or is the `f` of `x/f`.
pub fn mentions_fold(cell: &str) -> bool {
    words(&cell.to_lowercase()).any(|word| word == "f" || is_among(FOLDS, word))
}

/// Whether a cell reports a fold in words, and has no unknown word.
pub fn says_folded(cell: &str) -> bool {
    mentions_fold(cell) && by_words(cell.as_bytes()) == Some(true)
}

/// Whether a cell may start with `fold`, `muck` or `out`. The test is quick enough for every cell.
#[inline(always)]
pub fn may_say_folded(cell: &[u8]) -> bool {
    let &[first, second, ..] = cell else {
        return false;
    };
    // The words of a column are unpredictable, so the tests are joined without branches.
    let start = [first | 0x20, second | 0x20];
    let is_wrapped = (first == b' ') | (first == b'(') | (first == b'[');
    (start == *b"fo") | (start == *b"mu") | (start == *b"ou") | is_wrapped
}
