//! The rules of each row, in files whose rows may name their own game.

use crate::jobs::lists::is_among;
use crate::jobs::poker::flags::{DealOptions, OMAHA_HINT};
use crate::jobs::vocabulary::Blank;
use crate::poker::{Cards, Error, Game, Rules};
use crate::table::{ErrorKind, Reject, Row, Sample};

/// How many game names a worker caches, since reading one costs more than scoring a hand.
const MOST_KNOWN: usize = 32;

/// The rules of each row.
pub struct RowRules {
    /// The rules that the flags give, which hold for a row that names no game.
    pub given: Rules,
    /// Whether `--game` was given.
    is_given: bool,
    pub column: Option<usize>,
    /// The `--ignore-column` flag to suggest for a bad cell, if the column was found without a
    /// flag.
    ignore_flag: Option<String>,
    /// Whether results have the columns for lows.
    pub has_lows: bool,
    /// Whether a row may name a hi-lo game. Without lows its pot would seem to be all high.
    pub takes_hi_lo: bool,
}

/// The game names that a worker has met.
#[derive(Default)]
pub struct KnownGames(Vec<(Vec<u8>, Rules)>);

impl RowRules {
    /// `column` is the column of games, if there is one. Warns of a `--low` that can find no lows.
    pub fn new(options: &DealOptions, column: Option<usize>, sample: &mut Sample) -> Self {
        if options.has_lows && !options.rules.has_low && column.is_none() {
            let warning = "--low finds no lows in this game; add --game omaha-hi-lo or \
                stud-hi-lo, or --game-column";
            sample.warnings.push(warning.into());
        }
        let found = column.filter(|_| options.game_column.is_none());
        Self {
            given: options.rules,
            is_given: options.is_game_given,
            column,
            ignore_flag: found.map(|at| format!("--ignore-column {}", sample.flag_value(&[at]))),
            has_lows: options.has_lows,
            takes_hi_lo: options.has_lows,
        }
    }

    /// The rules of every row, unless each names its own game.
    pub fn fixed(&self) -> Option<Rules> {
        self.column.is_none().then_some(self.given)
    }

    #[inline(always)]
    pub fn of(&self, row: Row, known: &mut KnownGames) -> Result<Rules, Reject> {
        match self.column {
            None => Ok(self.given),
            Some(column) => self.named(row, column, known),
        }
    }

    /// Whether a row says what its game is.
    pub fn is_named_in(&self, row: Row) -> bool {
        self.column
            .is_some_and(|column| Blank::of(row.cell(column)) != Some(Blank::Empty))
    }

    #[inline(never)]
    fn named(&self, row: Row, column: usize, known: &mut KnownGames) -> Result<Rules, Reject> {
        let cell = row.cell(column);
        if let Some((_, rules)) = known.0.iter().find(|(name, _)| name == cell) {
            return Ok(*rules);
        }
        let unknown = |error: Error| match &self.ignore_flag {
            Some(flag) => Reject::new(
                ErrorKind::Syntax,
                format!("{error}; mend it, or add {flag}"),
            ),
            None => error.into(),
        };
        let rules = if self.is_named_in(row) {
            self.given
                .with_game(game_of(row.trimmed(column)).map_err(unknown)?)
        } else {
            self.given
        };
        if rules.has_low && !self.takes_hi_lo {
            let name = row.trimmed(column);
            let cause = format!("the game {name:?} is hi-lo; add --low to score it");
            return Err(Reject::new(ErrorKind::Syntax, cause));
        }
        if known.0.len() < MOST_KNOWN {
            known.0.push((cell.to_vec(), rules));
        }
        Ok(rules)
    }

    /// Whether a flag or the row says what the row's game is.
    pub fn is_stated(&self, row: Row) -> bool {
        self.is_given || self.is_named_in(row)
    }

    /// Refuses four hole cards and a board with no game, since hold'em and Omaha differ on them.
    #[inline]
    pub fn check_game(&self, row: Row, hands: &[Cards], board: Cards) -> Result<(), Reject> {
        let has_four = board.len() >= 3 && hands.iter().any(|hand| hand.len() == 4);
        if has_four && !self.is_stated(row) {
            let cause = format!("4 hole cards and a board: {OMAHA_HINT}");
            return Err(Reject::new(ErrorKind::Illegal, cause));
        }
        Ok(())
    }
}

/// The game in a cell that may also give the stakes or the kind of table, as `Stud 4/8` and `NL100
/// Zoom` do.
pub fn game_of(cell: &str) -> Result<Game, Error> {
    const TABLES: &str = "cash zoom tournament mtt sng bounty turbo 6max 9max usd eur";
    let is_stake = |word: &str| {
        let is_amount = word.chars().all(|c| !c.is_alphabetic()) && word != "2/7";
        is_amount && word.contains(['/', '$', '€', '£']) || is_limit_stake(word)
    };
    let is_kept = |word: &&str| !is_stake(word) && !is_among(TABLES, &Sample::plain(word));
    let name = Vec::from_iter(cell.split_whitespace().filter(is_kept)).join(" ");
    let start = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_buy_in =
        name.ends_with(['0', '5']) && is_among("nl nlh nlhe plo", &start.to_lowercase());
    let game = name
        .parse()
        .ok()
        .or_else(|| start.parse().ok().filter(|_| has_buy_in));
    game.ok_or_else(|| Error::not_a_game(cell))
}

/// Whether a word is a small bet and its double, as in `Omaha 4-8`, whose 8 does not mean hi-lo.
fn is_limit_stake(word: &str) -> bool {
    let bet = |text: &str| text.parse::<u32>().ok().map(u64::from);
    let bets = word
        .split_once('-')
        .and_then(|(small, big)| bet(small).zip(bet(big)));
    bets.is_some_and(|(small, big)| 2 * small == big)
}
