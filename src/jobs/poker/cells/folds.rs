//! Reads whether a player has folded, from a yes or no, or from an action.

use crate::jobs::lists::is_among;
use crate::jobs::vocabulary::{Blank, yes_or_no};
use crate::table::Sample;

/// The first words of the actions and states that leave a player in the hand.
const LIVE: &str = "call calls called raise raises raised reraise bet bets check checks checked \
    limp limps all allin shove jam push open active live playing in show shows showed shown \
    showdown win wins won winner lose loses lost loss loser tie split";

/// A column that says whether the player in a seat has folded.
pub struct Fold {
    pub seat: usize,
    pub column: usize,
}

/// `None` for a word that says neither.
#[inline]
pub fn is_folded(cell: &[u8]) -> Option<bool> {
    if cell.is_empty() {
        return Some(false);
    }
    yes_or_no(cell).or_else(|| match Blank::of(cell) {
        Some(Blank::Empty) => Some(false),
        // The marks for a hand that is out say the same here.
        Some(Blank::Withheld) => cell
            .iter()
            .all(|byte| !b"?*".contains(byte))
            .then_some(true),
        _ if says_folded(cell) => Some(true),
        _ => is_live(cell).then_some(false),
    })
}

/// `call`, `all-in` or `raises to 6`, but not `check-fold`.
fn is_live(cell: &[u8]) -> bool {
    let text = String::from_utf8_lossy(cell).to_ascii_lowercase();
    let mut words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    words.next().is_some_and(|first| is_among(LIVE, first))
        && words.all(|word| is_among(LIVE, word) || is_among("to and is bb", word))
}

/// Whether a cell by itself says `fold`, `mucked`, `out` or the like.
pub fn says_folded(cell: &[u8]) -> bool {
    const WORDS: &str = "fold folds folded muck mucks mucked on at before after the to pre preflop \
        flop turn river hand cards";
    if !may_say_folded(cell) {
        return false;
    }
    let words = Sample::words(&String::from_utf8_lossy(cell));
    let is_fold = |word: &String| word.starts_with("fold") || word.starts_with("muck");
    words == ["out"]
        || words.first().is_some_and(is_fold) && words.iter().all(|word| is_among(WORDS, word))
}

/// Whether a cell may say so. The test is quick enough for every cell.
#[inline(always)]
pub fn may_say_folded(cell: &[u8]) -> bool {
    let &[first, second, ..] = cell else {
        return false;
    };
    // Other words come at random, so no branch may depend on them.
    let start = [first | 0x20, second | 0x20];
    let is_wrapped = (first == b' ') | (first == b'(') | (first == b'[');
    (start == *b"fo") | (start == *b"mu") | (start == *b"ou") | is_wrapped
}
