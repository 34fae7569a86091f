//! The flags that the poker commands share, and the options that they become.

use clap::ValueEnum;

use super::cells::street::Street;
use crate::poker::numbers::Numbering;
use crate::poker::words::suit_alone;
use crate::poker::{Game, Rules, Suit};

pub const OMAHA_HINT: &str = "for Omaha add --game omaha, or --game high to play any five";
const TYPED: &str = "A typed deal";

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct DealFlags {
    /// Score these cards instead of a file, as in AhKd; once for each player
    #[arg(long = "hand", value_name = "CARDS", help_heading = TYPED)]
    pub hands: Vec<String>,

    /// The board of the typed hands
    #[arg(long, value_name = "CARDS", help_heading = TYPED)]
    #[arg(requires = "hands", conflicts_with = "files")]
    pub board: Option<String>,

    /// Where a hand is: names, numbers from 1 or ranges, joined by commas; once for each player
    #[arg(short, long = "column", value_name = "COLS", help_heading = "Input")]
    columns: Vec<String>,

    /// Where the board is, as in flop,turn,river
    #[arg(long, value_name = "COLS", help_heading = "Input")]
    board_column: Option<String>,

    /// Use only the board cards that were dealt by this street
    #[arg(long, ignore_case = true, help_heading = "Input")]
    pub street: Option<Street>,

    /// Each row names its street in this column; an empty cell means --street
    #[arg(long, value_name = "COL", conflicts_with = "hands")]
    #[arg(help_heading = "Input")]
    street_column: Option<String>,

    /// Say how numbers stand for cards
    #[arg(long, ignore_case = true, help_heading = "Input")]
    pub format: Option<CardFormat>,

    /// The game [default: high]
    #[arg(long, help_heading = "Rules", ignore_case = true)]
    pub game: Option<GameName>,

    /// Each row names its game in this column; an empty cell means --game
    #[arg(long, value_name = "COL", help_heading = "Rules")]
    game_column: Option<String>,

    /// Add the columns for lows, for the hi-lo games of --game-column
    #[arg(long, help_heading = "Rules")]
    low: bool,

    /// Ten to ace is royal only in this suit: hearts, diamonds, clubs or spades
    #[arg(long, value_name = "SUIT", value_parser = parse_suit, help_heading = "Rules")]
    royal_suit: Option<Suit>,

    /// The ace is only high, so A-2-3-4-5 is no straight
    #[arg(long, help_heading = "Rules")]
    no_wheel: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CardFormat {
    /// Pairs of numbers for suit and rank, as in the UCI Poker Hand data set
    Uci,
    /// 0 to 51 as rank × 4 + suit: 2c, 2d, 2h, 2s, 3c…
    RankMajor,
    /// 0 to 51 as suit × 13 + rank: 2c to Ac, then diamonds, hearts and spades
    SuitMajor,
}

impl CardFormat {
    pub fn numbering(self) -> Option<Numbering> {
        match self {
            Self::Uci => None,
            Self::RankMajor => Some(Numbering::RankMajor),
            Self::SuitMajor => Some(Numbering::SuitMajor),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GameName {
    /// Best five of 5 to 7 cards: draw, stud, hold'em
    #[value(alias = "holdem")]
    High,
    /// Two of 4 to 6 hole cards and three of the board
    #[value(alias = "plo")]
    Omaha,
    /// From the six up; a flush beats a full house
    ShortDeck,
    /// Lowest five; the ace is high, straights and flushes count
    DeuceSeven,
    /// Lowest five of 5 to 7; the ace is low
    Razz,
    /// Omaha, with half the pot for a low of eight or better
    #[value(alias = "plo8")]
    OmahaHiLo,
    /// Best five of 5 to 7, with half the pot for a low of eight or better
    StudHiLo,
}

impl From<GameName> for Game {
    fn from(name: GameName) -> Self {
        match name {
            GameName::High => Self::High,
            GameName::Omaha => Self::Omaha,
            GameName::ShortDeck => Self::ShortDeck,
            GameName::DeuceSeven => Self::DeuceSeven,
            GameName::Razz => Self::Razz,
            GameName::OmahaHiLo => Self::OmahaHiLo,
            GameName::StudHiLo => Self::StudHiLo,
        }
    }
}

fn parse_suit(text: &str) -> Result<Suit, &'static str> {
    suit_alone(text).ok_or("expected hearts, diamonds, clubs or spades")
}

/// Where the user says that the cards are, and how they are played.
#[derive(Default)]
pub struct DealOptions {
    pub columns: Vec<String>,
    pub board_column: Option<String>,
    pub game_column: Option<String>,
    pub street: Option<Street>,
    pub street_column: Option<String>,
    pub group_column: Option<String>,
    pub folded_column: Option<String>,
    pub opponents_column: Option<String>,
    pub dead_column: Option<String>,
    pub format: Option<CardFormat>,
    pub rules: Rules,
    pub is_game_given: bool,
    /// Whether results call the players by their columns' names.
    pub by_name: bool,
    /// Whether results have the columns for lows.
    pub has_lows: bool,
    /// Whether each row has one hand, and not several.
    pub is_one_hand: bool,
    /// Whether a player's cell may be a range.
    pub takes_ranges: bool,
}

impl DealOptions {
    /// Whether a hand of `held` cards is incomplete without a board.
    pub fn needs_board(&self, held: usize) -> bool {
        held < 5 || self.rules.game == Game::Omaha
    }

    /// The flag that asked for one hand a row, for messages. `None` for `poker`, which needs no
    /// flag.
    pub fn one_hand_flag(&self) -> Option<&'static str> {
        if self.group_column.is_some() {
            Some("--group")
        } else {
            self.takes_ranges.then_some("--opponents")
        }
    }
}

/// The flags of a command that compares players.
#[derive(clap::Args, Default)]
#[group(skip)]
pub struct PlayerFlags {
    #[command(flatten)]
    pub deal: DealFlags,

    /// Each player has a row, and neighbouring rows with the same value in this column are one deal
    #[arg(long, value_name = "COL", help_heading = "Input")]
    #[arg(conflicts_with_all = ["hands", "names"])]
    group: Option<String>,

    /// With --group: each file numbers its own deals, so a value may be in several files
    #[arg(long, requires = "group", help_heading = "Input")]
    pub groups_per_file: bool,

    /// With --group: skip a row that says true or fold in these columns; its cards stay out of the deck
    #[arg(long, value_name = "COLS", requires = "group", help_heading = "Input")]
    folded: Option<String>,

    /// Call the players by their columns' names instead of p1, p2…
    #[arg(long, help_heading = "Output")]
    names: bool,
}

impl PlayerFlags {
    pub fn options(&self) -> DealOptions {
        DealOptions {
            by_name: self.names,
            is_one_hand: self.group.is_some(),
            group_column: self.group.clone(),
            folded_column: self.folded.clone(),
            ..self.deal.options()
        }
    }
}

impl DealFlags {
    pub fn options(&self) -> DealOptions {
        DealOptions {
            rules: self.rules(),
            is_game_given: self.game.is_some(),
            has_lows: self.low || self.rules().has_low,
            street: self.street,
            street_column: self.street_column.clone(),
            columns: self.columns.clone(),
            board_column: self.board_column.clone(),
            game_column: self.game_column.clone(),
            format: self.format,
            is_one_hand: true,
            ..DealOptions::default()
        }
    }

    pub fn rules(&self) -> Rules {
        let mut rules = Rules::new(self.game.map_or(Game::High, Game::from));
        if let Some(suit) = self.royal_suit {
            rules = rules.royal_suit(suit);
        }
        if self.no_wheel {
            rules = rules.no_wheel();
        }
        rules
    }
}
