//! The games of poker, and the names they go by.

use std::collections::HashMap;
use std::iter::repeat;
use std::str::FromStr;
use std::sync::LazyLock;

use super::Error;

/// A game: which cards play, and how hands compare. It is read from its common names.
///
/// ```
/// use croupier::poker::Game;
///
/// assert_eq!("No-Limit Hold'em".parse(), Ok(Game::High));
/// assert_eq!("PLO".parse(), Ok(Game::Omaha));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// The best five of five to seven cards: draw, stud and hold'em.
    #[default]
    High,
    /// Exactly two of four to six hole cards, and three from the board.
    Omaha,
    /// Cards from the six up. A-6-7-8-9 is a straight, and a flush beats a full house.
    ShortDeck,
    /// The lowest five cards win. The ace is high; straights and flushes count against a hand.
    DeuceSeven,
    /// The lowest five of five to seven win. The ace is low; straights and flushes do not count.
    Razz,
    /// Omaha in which the best [`Low`](super::Low), eight or better, takes half of the pot.
    OmahaHiLo,
    /// The best five of five to seven cards, with half of the pot for the best low.
    StudHiLo,
}

impl Game {
    /// Whether the game is dealt with a board, and so has equities.
    pub(crate) fn has_board(self) -> bool {
        !matches!(self, Self::DeuceSeven | Self::Razz | Self::StudHiLo)
    }

    /// The same game without its low half.
    pub(crate) fn high_half(self) -> Self {
        match self {
            Self::OmahaHiLo => Self::Omaha,
            Self::StudHiLo => Self::High,
            whole => whole,
        }
    }
}

/// Names in lower case, with nothing but letters, digits and `+`.
const NAMES: [(Game, &str); 6] = [
    (
        Game::High,
        "high hi holdem texas texasholdem he nlh nlhe nl lhe flhe plhe stud 7stud 7cardstud \
         sevencardstud studhi studhigh 5cardstud fivecardstud draw 5carddraw fivecarddraw",
    ),
    (
        Game::Omaha,
        "omaha omahahi omahahigh omahaholdem plo plo4 plo5 plo6 4cardplo 5cardplo 6cardplo \
         omaha4 omaha5 omaha6 4cardomaha 5cardomaha 6cardomaha fivecardomaha sixcardomaha",
    ),
    (
        Game::ShortDeck,
        "shortdeck short shortdeckholdem 6+ 6+holdem holdem6+ 6plus 6plusholdem sixplus sixplusholdem",
    ),
    (
        Game::DeuceSeven,
        "deuceseven deucetoseven 27 2to7 27td 27sd 27lowball lowball27 27draw 27tripledraw \
         27singledraw tripledraw27 deucetosevenlowball kansascity kansascitylowball",
    ),
    (
        Game::Razz,
        "razz 7cardrazz sevencardrazz a5 a5lowball acetofive acetofivelowball",
    ),
    (Game::OmahaHiLo, "bigo"),
];

/// Endings that make Omaha or stud a hi-lo game. An ending comes before any shorter one that ends
/// it.
const HI_LO: [&str; 13] = [
    "eightorbetter",
    "8orbetter",
    "highlowsplit",
    "hilosplit",
    "highlow",
    "hilow",
    "hilo",
    "hl",
    "split",
    "eight",
    "8ob",
    "8b",
    "8",
];

/// Text is cut to this length, which bounds the recursion of [`named`].
const LONGER_THAN_ANY_NAME: usize = 80;

/// Betting structures, which are dropped from either end of a name since they change no hand.
const BETTING: [&str; 7] = [
    "nolimit",
    "potlimit",
    "fixedlimit",
    "limit",
    "nl",
    "pl",
    "fl",
];

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let kept = text.chars().filter(|c| c.is_alphanumeric() || *c == '+');
        let kept = kept.take(LONGER_THAN_ANY_NAME);
        let name: String = kept.map(|c| c.to_ascii_lowercase()).collect();
        let without_betting = BETTING.iter().filter_map(|betting| {
            let without = name.strip_prefix(betting);
            without.or_else(|| name.strip_suffix(betting))
        });
        let found = std::iter::once(name.as_str())
            .chain(without_betting)
            .find_map(named);
        found.ok_or_else(|| Error::not_a_game(text))
    }
}

/// The game of a name in the form of [`NAMES`], with or without a hi-lo ending.
fn named(name: &str) -> Option<Game> {
    if let Some(rest) = HI_LO.iter().find_map(|ending| name.strip_suffix(ending)) {
        return match named(rest) {
            Some(Game::Omaha | Game::OmahaHiLo) => Some(Game::OmahaHiLo),
            Some(Game::High | Game::StudHiLo) if rest.contains("stud") => Some(Game::StudHiLo),
            _ => matches!(rest, "o" | "lo" | "5o").then_some(Game::OmahaHiLo),
        };
    }
    // A hash map, because finding a table's columns tries most of its cells as a game.
    static GAMES: LazyLock<HashMap<&str, Game>> = LazyLock::new(|| {
        let each = |(game, names): (Game, &'static str)| names.split(' ').zip(repeat(game));
        NAMES.into_iter().flat_map(each).collect()
    });
    GAMES.get(name).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_are_known_by_their_common_names() {
        for (game, names) in [
            (Game::High, ["Hold'em", "Stud", "Hold’em No Limit"]),
            (Game::Omaha, ["PLO", "Pot-Limit Omaha", "plo5"]),
            (Game::ShortDeck, ["6+", "short-deck", "NL Short Deck"]),
            (Game::DeuceSeven, ["2-7", "deuce-seven", "2-7 Triple Draw"]),
            (Game::Razz, ["Razz", "razz", "Limit Razz"]),
            (Game::OmahaHiLo, ["PLO8", "Omaha Hi/Lo Pot Limit", "FLO8"]),
            (Game::OmahaHiLo, ["O8", "Omaha H/L 8 or Better", "Big O"]),
            (
                Game::StudHiLo,
                ["Stud 8", "7 Card Stud Hi/Lo", "stud-hi-lo"],
            ),
        ] {
            assert_eq!(names.map(str::parse), [Ok(game), Ok(game), Ok(game)]);
        }
    }

    #[test]
    fn other_games_are_not_taken_for_those_that_they_resemble() {
        for name in ["Hold'em Hi-Lo", "Razz 8", "hi-lo", "8", "", "limit"] {
            assert!(name.parse::<Game>().is_err(), "{name}");
        }
    }
}
