//! Which tile to give up.

use arrayvec::ArrayVec;

use super::standard::Measured;
use super::{Form, Useful, View, Visible};
use crate::mahjong::riichi::{Error, Hand, Tile};

/// A tile to give up, and the hand that is left without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Discard {
    /// The kind of tile. A red five counts as a plain five.
    pub tile: Tile,
    /// The [`Hand::shanten`] after the discard.
    pub shanten: i8,
    /// The useful tiles after the discard. The discarded copy counts as visible.
    pub useful: Useful,
}

impl Discard {
    #[inline(always)]
    fn of(tile: Tile, whole: &Measured, form: Form, visible: &Visible) -> Self {
        let distance = whole.without(tile).to(form);
        let useful = Useful::new(distance.useful, visible);
        Self {
            tile,
            shanten: distance.shanten(),
            useful,
        }
    }

    /// A sort key that puts the lowest shanten first, and then the most useful copies.
    #[inline]
    fn rank(&self) -> u16 {
        u16::from_be_bytes([self.shanten as u8, !self.useful.copies])
    }
}

/// A hand has at most 14 kinds of tile.
type DiscardList = ArrayVec<Discard, 14>;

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
        let (whole, visible) = (self.drawn(view)?, view.visible_with(self)?);
        let discard = |tile| Discard::of(tile, &whole, form, &visible);
        let mut all: DiscardList = self.concealed.kinds().map(discard).collect();
        all.sort_unstable_by_key(|each| (each.rank(), each.tile));
        Ok(all.into_iter())
    }

    /// The [`discards`](Self::discards) that tie for best. This is faster than ranking them all.
    pub fn best_discards(
        &self,
        form: Form,
        view: &View,
    ) -> Result<impl ExactSizeIterator<Item = Discard> + use<>, Error> {
        self.best_discards_among(u64::MAX, form, view)
    }

    /// The best discards among the kinds that have a bit in `allowed`.
    #[inline]
    pub(in crate::mahjong::riichi) fn best_discards_among(
        &self,
        allowed: u64,
        form: Form,
        view: &View,
    ) -> Result<impl ExactSizeIterator<Item = Discard> + use<>, Error> {
        let (whole, visible) = (self.drawn(view)?, view.visible_with(self)?);
        // A lower bound on the distance after a discard is cheap. The kinds are measured in order of
        // that bound, until it exceeds the best distance found.
        let mut by_least = [0; 15];
        for tile in Tile::in_mask(self.concealed.kinds & allowed) {
            by_least[usize::from(whole.least_lacking_without(tile, form))] |= tile.bit();
        }
        let (mut best, mut best_rank) = (DiscardList::new(), u16::MAX);
        for (least, kinds) in (0..).zip(by_least) {
            if best.first().is_some_and(|best| best.shanten + 1 < least) {
                break;
            }
            for tile in Tile::in_mask(kinds) {
                let discard = Discard::of(tile, &whole, form, &visible);
                if discard.rank() < best_rank {
                    best_rank = discard.rank();
                    best.clear();
                }
                best.extend((discard.rank() == best_rank).then_some(discard));
            }
        }
        best.sort_unstable_by_key(|each| each.tile);
        Ok(best.into_iter())
    }

    /// Looks up the hand in the tables. Fails unless it has just drawn.
    #[inline(always)]
    fn drawn(&self, view: &View) -> Result<Measured<'_>, Error> {
        match self.size() {
            14 => Ok(Measured::new(self, view.players)),
            all => Err(Error::DrawnTileCount(all)),
        }
    }
}
