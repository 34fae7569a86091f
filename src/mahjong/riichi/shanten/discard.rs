//! Which tile to give up.

use arrayvec::ArrayVec;

use super::standard::Measured;
use super::{Form, Useful, View};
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
        let (visible, whole) = (view.with(self)?, Measured::new(self, view.players));
        let discard = |tile: Tile| {
            let distance = whole.without(tile).to(form);
            Discard {
                tile,
                shanten: distance.shanten(),
                useful: Useful::new(distance.useful, &visible),
            }
        };
        let mut all: ArrayVec<Discard, 14> = self.concealed.kinds().map(discard).collect();
        all.sort_unstable_by_key(|each| {
            i32::from_be_bytes([each.shanten as u8, !each.useful.copies, each.tile.0, 0])
        });
        Ok(all.into_iter())
    }
}
