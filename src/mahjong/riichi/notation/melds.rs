//! Reads melds, such as `chi:123m pon:555z`.

use std::hint::select_unpredictable;

use super::{bare, is_separator};
use crate::mahjong::riichi::error::excerpt;
use crate::mahjong::riichi::set::{Set, SetShape};
use crate::mahjong::riichi::{Error, Hand, Tiles};

impl Hand {
    #[inline]
    pub(crate) fn with_melds(concealed: Tiles, melds: &[u8]) -> Result<Self, Error> {
        let mut hand = Self::concealing(concealed);
        hand.add_melds(melds).map(|()| hand)
    }

    /// A hand with no melds.
    #[inline]
    pub(crate) fn concealing(concealed: Tiles) -> Self {
        Self {
            concealed,
            all: concealed,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn add_melds(&mut self, melds: &[u8]) -> Result<(), Error> {
        let mut rest = melds;
        while let Some((meld, tiles, after)) = read_meld_fast(rest) {
            self.add_meld(meld, &tiles, &rest[..8])?;
            rest = after;
        }
        if rest.is_empty() {
            return Ok(());
        }
        self.add_any_melds(rest)
    }

    fn add_any_melds(&mut self, melds: &[u8]) -> Result<(), Error> {
        let mut rest = bare(melds);
        while !rest.is_empty() {
            let (text, after) = rest.split_at(meld_len(rest));
            let (meld, tiles) = read_meld(bare(text))?;
            self.add_meld(meld, &tiles, text)?;
            rest = after;
        }
        Ok(())
    }

    /// Adds the open meld that `tiles` make, which were written as `text`.
    pub(crate) fn add_call(&mut self, tiles: &Tiles, text: &[u8]) -> Result<(), Error> {
        let meld = tiles.as_call();
        let meld = meld.ok_or_else(|| bad_meld(text, "it is no chi, pon or kan"))?;
        self.add_meld(meld, tiles, text)
    }

    #[inline(always)]
    fn add_meld(&mut self, meld: Set, tiles: &Tiles, text: &[u8]) -> Result<(), Error> {
        let added = self.melds.add(meld);
        added.ok_or_else(|| bad_meld(text, "a hand has at most four melds"))?;
        let joined = self.all.join(tiles);
        self.all = joined.map_err(|fifth_copy| match self.concealed.len() {
            // Melds that are also written in the hand make fifth copies; the count names the real fault.
            13.. => self.check_winning_count().err().unwrap_or(fifth_copy),
            _ => fifth_copy,
        })?;
        Ok(())
    }
}

impl Tiles {
    /// Whether the tiles are a sequence, a triplet or a kan.
    pub(crate) fn is_set(&self) -> bool {
        self.as_call().is_some()
    }

    fn as_call(&self) -> Option<Set> {
        let mut shapes = [SetShape::Sequence, SetShape::Triplet, SetShape::Kan].into_iter();
        shapes.find_map(|shape| Set::from_tiles(self, shape, true))
    }
}

/// Reads a leading chi or pon that is written as `chi:123m`, and gives the text after it.
#[inline(always)]
fn read_meld_fast(text: &[u8]) -> Option<(Set, Tiles, &[u8])> {
    let (name, rest) = text.split_first_chunk()?;
    let (&tiles, rest) = rest.split_first_chunk()?;
    let after = match rest {
        [] => rest,
        [b' ', after @ ..] if after.get(3) == Some(&b':') && after[0].is_ascii_alphabetic() => {
            after
        }
        _ => return None,
    };
    let is_chi = name == b"chi:";
    (is_chi | (name == b"pon:")).then_some(())?;
    let shape = select_unpredictable(is_chi, SetShape::Sequence, SetShape::Triplet);
    let tiles = Tiles::three_from_mpsz(tiles)?;
    Some((Set::from_tiles(&tiles, shape, true)?, tiles, after))
}

/// The length of the first meld, which runs to the word before the next meld's colon.
fn meld_len(text: &[u8]) -> usize {
    let second = (0..text.len()).filter(|&at| text[at] == b':').nth(1);
    let gap = second.and_then(|colon| text[..colon].iter().rposition(is_separator));
    gap.map_or(text.len(), |gap| gap + 1)
}

fn read_meld(text: &[u8]) -> Result<(Set, Tiles), Error> {
    const KANS: [&str; 6] = ["kan", "ankan", "minkan", "daiminkan", "shouminkan", "kakan"];
    const UNNAMED: &str = "it must start with chi:, pon:, kan: or ankan:";
    let (name, tiles) = text.split_at(text.iter().position(|&byte| byte == b':').unwrap_or(0));
    let is_named = |call: &str| call.as_bytes().eq_ignore_ascii_case(name);
    let (shape, rule) = if is_named("chi") {
        (
            SetShape::Sequence,
            "a chi is three tiles in a row of one suit",
        )
    } else if is_named("pon") {
        (SetShape::Triplet, "a pon is three of one tile")
    } else if KANS.into_iter().any(is_named) {
        (SetShape::Kan, "a kan is four of one tile")
    } else {
        return Err(bad_meld(text, UNNAMED));
    };
    let is_open = !is_named("ankan");
    let tiles = Tiles::from_bytes(&tiles[1..])?;
    let set = Set::from_tiles(&tiles, shape, is_open).ok_or_else(|| bad_meld(text, rule))?;
    Ok((set, tiles))
}

#[cold]
fn bad_meld(text: &[u8], rule: &'static str) -> Error {
    let text = excerpt(text);
    Error::BadMeld { text, rule }
}
