//! The digits that the letters of a cryptic puzzle stand for.

use std::fmt;

use super::cell::{LETTERS, Letter};

/// The digit of each letter that a cryptic puzzle uses, and of the tenth if it uses nine.
///
/// ```
/// use croupier::kakuro::{Outcome, Puzzle};
/// use std::time::Duration;
///
/// let puzzle: Puzzle = "6,X,X,(vCC),(vI),X,X,X,(hH),B,O,(vCA),(vJE),X,(hFE,vD),O,O,O,O,\
///     (hA),O,I,(hJC,vB),O,O,(hJC),H,O,O,O,X,X,X,(hJE),O,O,X".parse()?;
/// let Outcome::Unique(solution) = puzzle.solve(Duration::MAX) else { panic!() };
/// let key = solution.key().expect("the puzzle is cryptic");
/// assert_eq!(key.digit('A'), Some(8));
/// assert_eq!(key.answer(), Some(8426039571));
/// assert_eq!(key.to_string(), "A=8 B=4 C=2 D=6 E=0 F=3 G=9 H=5 I=7 J=1");
/// # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key([Option<u8>; LETTERS]);

impl Key {
    /// Takes distinct digits for the letters in use. If only one letter is unused, it gets the tenth digit.
    pub(super) fn new(mut digits: [Option<u8>; LETTERS]) -> Self {
        let left_over = (0..=9).sum::<u8>() - digits.iter().flatten().sum::<u8>();
        let mut unknown = digits.iter_mut().filter(|digit| digit.is_none());
        if let (Some(tenth), None) = (unknown.next(), unknown.next()) {
            *tenth = Some(left_over);
        }
        Self(digits)
    }

    /// The digit of a capital letter from A to J, if the puzzle settles it.
    pub fn digit(&self, letter: char) -> Option<u8> {
        self.0[Letter::from_ascii(letter.try_into().ok()?)?.index()]
    }

    /// The digits of A to J read as one number, if the puzzle uses at least nine letters.
    ///
    /// A may stand for 0, so format it with `{:010}`.
    pub fn answer(&self) -> Option<u64> {
        self.0
            .iter()
            .try_fold(0, |answer, &digit| Some(answer * 10 + u64::from(digit?)))
    }

    /// Appends the text that `Display` gives.
    pub fn append_to(&self, out: &mut Vec<u8>) {
        let known = Letter::all().filter_map(|letter| Some((letter, self.0[letter.index()]?)));
        for (index, (letter, digit)) in known.enumerate() {
            if index > 0 {
                out.push(b' ');
            }
            out.extend([letter.to_ascii(), b'=', b'0' + digit]);
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
