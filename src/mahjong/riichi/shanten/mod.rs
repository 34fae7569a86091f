//! How far a hand is from winning, and which tiles bring it nearer.

mod closed_forms;
mod discard;
mod distance;
mod search;
mod standard;
mod tables;
#[cfg(test)]
mod tests;

use super::tile::HONOUR_SUIT;
use super::{Error, Hand, Players, Tile, Tiles};
pub use discard::Discard;
use distance::Distance;
use standard::Measured;
use tables::DistanceClass;

/// The winning shapes to measure against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Sets and a pair, seven pairs, or thirteen orphans.
    #[default]
    Any,
    /// Sets and a pair.
    Standard,
}

/// What a player can see beside their hand and its melds. The default is a table of four on which
/// nothing lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// How many sit at the table.
    pub players: Players,
    /// Discards, the others' melds and kita, and dora indicators.
    pub seen: Tiles,
    /// The norths that the player has set aside, among three players.
    pub kita: u8,
}

impl View {
    /// The tiles of the view and the `hand` together. Fails if one table could not hold them.
    #[inline(always)]
    fn visible_with(&self, hand: &Hand) -> Result<Visible, Error> {
        self.players.check(hand, self.seen.kinds, self.kita)?;
        let mut tiles = hand.all.join(&self.seen)?;
        for _ in 0..self.kita {
            tiles.add(HONOUR_SUIT, Tile::NORTH.number(), false)?;
        }
        Ok(Visible([0, 1, 2].map(|bit| tiles.kinds_by_count_bit(bit))))
    }
}

/// The counts of the visible tiles, as a mask of kinds for each binary digit. Three population counts
/// then add up the copies of any set of kinds.
struct Visible([u64; 3]);

impl Visible {
    #[inline]
    fn copies_left(&self, kinds: u64) -> u8 {
        let [ones, twos, fours] = self.0;
        let among = |some: u64| (kinds & some).count_ones();
        (4 * among(!fours) - 2 * among(twos) - among(ones)) as u8
    }
}

/// The tiles that lower a hand's shanten. For a ready hand they are its waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Useful {
    kinds: u64,
    copies: u8,
}

impl Useful {
    #[inline]
    fn new(kinds: u64, visible: &Visible) -> Self {
        let copies = visible.copies_left(kinds);
        Self { kinds, copies }
    }

    /// The kinds of tile, in order.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        Tile::in_mask(self.kinds)
    }

    /// How many copies of these tiles are not in the hand, its melds or the [`View`].
    pub fn copies(self) -> u8 {
        self.copies
    }
}

impl Hand {
    /// The draws that the hand needs to be ready: 0 when it is, and -1 when it is complete. A tile
    /// of which the hand and its melds hold all four completes nothing. A hand of fewer than 13
    /// tiles is measured as if its other sets were complete.
    #[inline]
    pub fn shanten(&self, form: Form) -> Result<i8, Error> {
        let (tiles, sets) = (&self.concealed, self.sets_to_make()?);
        if !self.melds.list.is_empty() {
            return Ok(self.measure(form, &View::default())?.0);
        }
        let [a, b, c, d] = std::array::from_fn(|suit| DistanceClass::of(suit, tiles.suits[suit]));
        let mut lacking = a.and(b).and(c.and(d)).distance(sets);
        if form == Form::Any && sets == 4 {
            lacking = lacking.min(closed_forms::tiles_lacking(tiles));
        }
        Ok(lacking as i8 - 1)
    }

    /// The tiles that lower the shanten. There are none unless the hand is waiting to draw.
    pub fn useful(&self, form: Form) -> Result<Useful, Error> {
        let (_, useful) = self.measure(form, &View::default())?;
        Ok(useful)
    }

    /// The [`shanten`](Self::shanten) and the [`useful`](Self::useful) tiles at a table, where more
    /// tiles can be seen. A useful tile with no copy left is still among them.
    pub fn measure(&self, form: Form, view: &View) -> Result<(i8, Useful), Error> {
        self.sets_to_make()?;
        let visible = view.visible_with(self)?;
        let distance = Measured::new(self, view.players).to(form);
        let kinds = distance.useful * u64::from(self.is_waiting_to_draw());
        Ok((distance.shanten(), Useful::new(kinds, &visible)))
    }

    pub(crate) fn is_waiting_to_draw(&self) -> bool {
        self.concealed.len() % 3 == 1
    }

    #[inline]
    fn sets_to_make(&self) -> Result<usize, Error> {
        match self.size() {
            all if all > 14 || all.is_multiple_of(3) => Err(Error::TileCount(all)),
            _ => Ok(self.concealed.len() / 3),
        }
    }
}

impl Measured<'_> {
    /// A lower bound on the tiles lacking for `form` once `tile` is discarded.
    #[inline(always)]
    fn least_lacking_without(&self, tile: Tile, form: Form) -> u8 {
        let least = self.least_to_sets_and_pair(tile);
        if form == Form::Any && self.tiles.len() == 14 {
            least.min(closed_forms::tiles_lacking(&self.tiles.without(tile)))
        } else {
            least
        }
    }

    /// The distance to the nearest shape that `form` allows.
    #[inline(always)]
    fn to(self, form: Form) -> Distance {
        let (tiles, mut best) = (&self.tiles, self.to_sets_and_pair());
        let has_other_forms = form == Form::Any && tiles.len() >= 13;
        if has_other_forms && closed_forms::tiles_lacking(tiles) <= best.tiles {
            best = best.nearer(closed_forms::distance(tiles));
            best.useful &= self.players.kinds();
        }
        best
    }
}
