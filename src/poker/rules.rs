//! A game with its house rules, and the deck that it is played with.

use super::cards::cards_in;
use super::order::{HandOrder, ORDERS, OrderName};
use super::tables::ValueTable;
use super::{Cards, Error, Game, Suit};

/// A game and its house rules. By default A-2-3-4-5 is a straight and a royal may be of any suit.
///
/// ```
/// use croupier::poker::{Cards, Category, Rules, Suit};
///
/// let house = Rules::default().royal_suit(Suit::Diamonds).no_wheel();
/// let spades = house.deal("Ts Js Qs Ks As".parse()?, Cards::EMPTY)?;
/// let wheel = house.deal("As 2d".parse()?, "3c 4h 5s".parse()?)?;
/// assert_eq!(spades.value().category(), Category::StraightFlush);
/// assert_eq!(wheel.value().category(), Category::HighCard);
/// # Ok::<(), croupier::poker::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The game, or the high half of a hi-lo game.
    pub(crate) game: Game,
    pub(crate) has_low: bool,
    pub(super) order: OrderName,
    has_wheel: bool,
    pub(super) royal_suit: Option<Suit>,
    pub(super) is_single_deck: bool,
}

impl Default for Rules {
    #[inline]
    fn default() -> Self {
        Self::new(Game::High)
    }
}

impl Rules {
    /// The standard rules of `game`.
    #[inline]
    pub fn new(game: Game) -> Self {
        let standard = Self {
            game,
            has_low: false,
            order: OrderName::High,
            has_wheel: true,
            royal_suit: None,
            is_single_deck: false,
        };
        standard.with_game(game)
    }

    /// The same house rules for another game.
    #[inline]
    pub(crate) fn with_game(self, game: Game) -> Self {
        let order = match (game, self.has_wheel) {
            (Game::ShortDeck, true) => OrderName::ShortDeck,
            (Game::ShortDeck, false) => OrderName::ShortDeckNoWheel,
            (Game::DeuceSeven, _) => OrderName::DeuceSeven,
            (Game::Razz, _) => OrderName::Razz,
            (_, true) => OrderName::High,
            (_, false) => OrderName::HighNoWheel,
        };
        Self {
            game: game.high_half(),
            has_low: game != game.high_half(),
            order,
            ..self
        }
    }

    /// The game as it was given, which is hi-lo where `game` is only the high half.
    pub(crate) fn whole_game(self) -> Game {
        match self.game {
            Game::Omaha if self.has_low => Game::OmahaHiLo,
            Game::High if self.has_low => Game::StudHiLo,
            game => game,
        }
    }

    /// Ten to ace is royal only in `suit`; in another it is a straight flush, one rank apart.
    #[must_use]
    pub fn royal_suit(self, suit: Suit) -> Self {
        Self {
            royal_suit: Some(suit),
            ..self
        }
    }

    /// The ace cannot be the low end of a straight. The lowball games never allow that anyway.
    #[must_use]
    pub fn no_wheel(self) -> Self {
        let rules = Self {
            has_wheel: false,
            ..self
        };
        rules.with_game(self.whole_game())
    }

    /// Hands compared without a board may not share cards. With a board they never may.
    #[must_use]
    pub fn single_deck(self) -> Self {
        Self {
            is_single_deck: true,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn check_deck(self, cards: Cards) -> Result<(), Error> {
        match cards_in(cards.bits() & !self.deck()).next() {
            Some(card) if self.game == Game::ShortDeck => Err(Error::NotInDeck(card)),
            _ => Ok(()),
        }
    }

    /// The bits of the cards that the game is played with.
    #[inline(always)]
    pub(super) fn deck(self) -> u64 {
        match self.game {
            Game::ShortDeck => Cards::TWOS * 0x1FF0,
            _ => Cards::TWOS * 0x1FFF,
        }
    }

    #[inline(always)]
    pub(super) fn table(self) -> ValueTable {
        ValueTable::of(self.order)
    }

    #[inline(always)]
    pub(super) fn order(self) -> HandOrder {
        ORDERS[self.order as usize]
    }
}
