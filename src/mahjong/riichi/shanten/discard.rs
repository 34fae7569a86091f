//! Which tile to give up.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::tables::Suit;
use super::{Form, Useful, View, standard};
use crate::mahjong::riichi::{Error, Hand, Tile};

/// A tile to give up, and the hand that is left without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Discard {
    /// A red five is a five.
    pub tile: Tile,
    /// As [`Hand::shanten`] gives it.
    pub shanten: i8,
    /// The tile that was given up is no longer among their copies.
    pub useful: Useful,
}

impl Discard {
    /// Whether the two leave the same shanten and as many useful copies.
    #[inline]
    pub fn ties_with(&self, other: &Self) -> bool {
        (self.shanten, self.useful.copies) == (other.shanten, other.useful.copies)
    }
}

impl Hand {
    /// Each kind of concealed tile as the discard from a hand of 14, with three for each meld. The
    /// lowest shanten comes first, then the most useful copies, then the tiles' own order.
    ///
    /// ```
    /// use croupier::mahjong::riichi::{Form, Hand, View};
    ///
    /// let mut view = View::default();
    /// view.seen = "1p".parse()?;
    /// let hand = Hand::new("123456789m1155p7z", "")?;
    /// let best = hand.discards(Form::Any, &view)?.next().unwrap();
    /// assert_eq!((best.tile, best.shanten, best.useful.copies()), ("7z".parse()?, 0, 3));
    /// # Ok::<(), croupier::mahjong::riichi::Error>(())
    /// ```
    pub fn discards(
        &self,
        form: Form,
        view: &View,
    ) -> Result<impl ExactSizeIterator<Item = Discard> + use<>, Error> {
        match self.concealed.len() + 3 * self.melds.len() {
            14 => {}
            all => return Err(Error::DrawnTileCount(all)),
        }
        let (visible, players) = (view.with(self)?, view.players);
        let whole_suits = standard::suits_of(self, players);
        let discard = |tile: Tile| {
            let left = Self {
                concealed: self.concealed.without(tile),
                melds: self.melds.clone(),
                all: self.all.without(tile),
            };
            let (suit, mut suits) = (tile.suit(), whole_suits);
            suits[suit] = Suit::of(players, suit, left.concealed.suits[suit]);
            let distance = left.distance(&suits, form, players);
            Discard {
                tile,
                shanten: distance.shanten(),
                useful: Useful::new(distance.useful, &visible),
            }
        };
        let mut all: ArrayVec<Discard, 14> = self.concealed.kinds().map(discard).collect();
        all.sort_unstable_by_key(|each| (each.shanten, Reverse(each.useful.copies), each.tile));
        Ok(all.into_iter())
    }
}
