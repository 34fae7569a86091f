//! The flags of `equity`, and the shares that they ask for, of hands or of ranges.

use super::results::millionths;
use crate::jobs::poker::cells::ranges::RangeReader;
use crate::poker::{
    Cards, Equity, EquityCache, Error, Game, LEAST_MARGIN, MOST_WITH_EQUITY, Outcome, Question,
    RangeEquity, Rules,
};
use crate::table::Reject;

/// The default of `--margin` under `--opponents`.
const MARGIN_OF_OPPONENTS: f64 = 0.001;

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Equity")]
pub struct ShareFlags {
    /// Play one hand or range against so many random opponents
    #[arg(long, value_name = "N", conflicts_with = "group")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MOST_WITH_EQUITY as i64 - 1))]
    pub opponents: Option<u8>,

    /// Each row has its number of opponents in this column; an empty cell means --opponents
    #[arg(long, value_name = "COL", conflicts_with_all = ["group", "hands"])]
    pub opponents_column: Option<String>,

    /// Take these cards out of the deck, as in 2c7d
    #[arg(long, value_name = "CARDS")]
    dead: Option<Cards>,

    /// Each row has cards that are out of the deck in these columns
    #[arg(long, value_name = "COLS", conflicts_with = "hands")]
    pub dead_column: Option<String>,

    /// Add the fractions of deals that each player wins outright, and ties
    #[arg(long)]
    pub outcomes: bool,

    /// Sample a row that has too many deals to count, until each share's 95% interval is within X
    /// [default with --opponents: 0.001]
    #[arg(long, value_name = "X", value_parser = parse_margin)]
    margin: Option<f64>,
}

fn parse_margin(text: &str) -> Result<f64, String> {
    let is_allowed = |margin: &f64| (LEAST_MARGIN..=0.5).contains(margin);
    let margin = text.parse().ok().filter(is_allowed);
    let margin: f64 = margin.ok_or(format!(
        "expected a fraction of the pot from {LEAST_MARGIN} to 0.5, such as 0.001"
    ))?;
    // The margin that is reached is rounded up to six places, and must still be within this one.
    Ok((margin * 1e6 + 1e-6).floor() / 1e6)
}

impl ShareFlags {
    pub fn has_opponents(&self) -> bool {
        self.opponents.is_some() || self.opponents_column.is_some()
    }

    pub fn margin(&self) -> Option<f64> {
        self.margin
            .or(self.has_opponents().then_some(MARGIN_OF_OPPONENTS))
    }

    /// The [`Question`] that the flags ask about a deal with this board.
    pub fn question(&self, board: Cards) -> Question {
        Question {
            board,
            dead: self.dead.unwrap_or_default(),
            opponents: self.opponents.unwrap_or(0).into(),
            margin: self.margin(),
            has_outcomes: self.outcomes,
        }
    }
}

#[allow(
    clippy::large_enum_variant,
    reason = "it lives for one row, and a box would cost more"
)]
pub enum Shares {
    OfHands(Equity),
    OfRanges(RangeEquity),
}

impl Shares {
    pub fn of(
        rules: Rules,
        hands: &[Cards],
        ranges: &RangeReader,
        question: Question,
    ) -> Result<Self, Reject> {
        let is_unseated = ranges.found.is_empty() && hands == [Cards::EMPTY];
        if is_unseated && question.opponents > 0 && rules.whole_game().has_board() {
            return Err(match rules.game {
                Game::Omaha => Error::OmahaHoleCards(0).into(),
                _ => Error::HoldemHoleCards(0).into(),
            });
        }
        let cache = EquityCache::shared();
        let shares = if ranges.found.is_empty() && question.opponents == 0 {
            let equity = cache.equity(rules, hands, question.board, question.dead);
            equity.map(Self::OfHands)
        } else if rules.game == Game::Omaha {
            let of_seats =
                |seats: Vec<_>| cache.against_random_omaha(rules, hands, &seats, question);
            ranges.random_seats().and_then(of_seats).map(Self::OfRanges)
        } else {
            let all = rules.allow_ranges().and_then(|()| ranges.with_hands(hands));
            let equity = all.and_then(|all| cache.range_equity(rules, &all, question));
            equity.map(Self::OfRanges)
        };
        shares.map_err(|error| rejection(error, ranges))
    }

    /// A seat's share, wins and ties, in millionths.
    pub fn of_seat(&self, seat: usize) -> Option<[u64; 3]> {
        match self {
            Self::OfHands(equity) => equity.millionths(seat),
            Self::OfRanges(equity) => {
                let Outcome { share, win, tie } = equity.outcome(seat)?;
                Some([share, win, tie].map(millionths))
            }
        }
    }

    pub fn boards(&self) -> Option<u64> {
        match self {
            Self::OfHands(equity) => Some(equity.boards()),
            Self::OfRanges(_) => None,
        }
    }

    /// The margin of the sampled shares, in millionths.
    pub fn margin(&self) -> u64 {
        match self {
            Self::OfHands(_) => 0,
            Self::OfRanges(equity) => (equity.margin() * 1e6).ceil() as u64,
        }
    }
}

/// The rejection for `error`, with the remarks that apply only to `equity`.
fn rejection(error: Error, ranges: &RangeReader) -> Reject {
    let remark = match &error {
        // A card that a hand repeats comes as `Error::Player`, so this one is dead or folded.
        Error::Duplicate(_) => ", once among the dead or folded cards",
        Error::Player { cause, .. } if matches!(**cause, Error::HoldemHoleCards(held @ 4..) if held % 2 == 0) => {
            "; a range of such hands needs a weight, as in AhKh:1,AdKd"
        }
        _ => "",
    };
    let Reject { kind, cause, .. } = ranges.rejection(error);
    Reject::new(kind, format!("{cause}{remark}"))
}
