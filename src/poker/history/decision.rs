//! Each choice that a player made, and how the hand stood just before it.

use arrayvec::ArrayVec;

use super::Money;
use crate::poker::Card;

/// One fold, check, call, bet or raise.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The player's place among the [`players`](super::Replay::players).
    pub seat: usize,
    /// The round of betting.
    pub round: Round,
    /// How many cards of the [`board`](super::Replay::board) had been dealt.
    pub board_cards: usize,
    /// What the player did.
    pub choice: Choice,
    /// What that added to the pot.
    pub amount: Money,
    /// What a call would have cost, which is no more than the stack.
    pub to_call: Money,
    /// All that had been put in.
    pub pot: Money,
    /// The player's chips behind, if they are known.
    pub stack: Option<Money>,
    /// How many players had not folded, including the one who decides.
    pub live: usize,
    pub(super) cards: ArrayVec<Card, 7>,
    /// How often the player had drawn cards.
    pub(super) draws: usize,
}

impl Decision {
    /// The player's cards that the log shows at any point. In a draw game, only the cards held in this
    /// round.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }
}

/// What a player can do in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Choice {
    Fold,
    Check,
    Call,
    Bet,
    Raise,
}

impl Choice {
    /// The name of each variant, in the order of their declaration.
    pub(crate) const NAMES: [&str; 5] = ["fold", "check", "call", "bet", "raise"];

    pub(super) fn is_aggressive(self) -> bool {
        matches!(self, Self::Bet | Self::Raise)
    }
}

/// The rounds of betting in games with a flop, in stud and in draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Round {
    Preflop,
    Flop,
    Turn,
    River,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Predraw,
    FirstDraw,
    SecondDraw,
    ThirdDraw,
}

impl Round {
    /// The name of each variant, in the order of their declaration.
    pub(crate) const NAMES: [&str; 13] = [
        "preflop",
        "flop",
        "turn",
        "river",
        "third",
        "fourth",
        "fifth",
        "sixth",
        "seventh",
        "predraw",
        "first-draw",
        "second-draw",
        "third-draw",
    ];
    pub(super) const OF_STUD: [Self; 5] = [
        Self::Third,
        Self::Fourth,
        Self::Fifth,
        Self::Sixth,
        Self::Seventh,
    ];
    pub(super) const OF_DRAW: [Self; 4] = [
        Self::Predraw,
        Self::FirstDraw,
        Self::SecondDraw,
        Self::ThirdDraw,
    ];

    pub(super) fn of_board(cards: usize) -> Self {
        match cards {
            0 => Self::Preflop,
            1..=3 => Self::Flop,
            4 => Self::Turn,
            _ => Self::River,
        }
    }
}
