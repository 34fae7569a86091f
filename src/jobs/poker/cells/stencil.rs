//! Reads the cards of many rows at the offsets that they have in one model row. A file writes all
//! its hands alike, so one loop serves `AsKd`, `As Kd`, `['As', 'Kd']` and a card a column.

use std::ops::Range;

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};

use crate::poker::Cards;
use crate::poker::separators::is_gap;
use crate::table::{Items, Row, SEPARATOR, WINDOW};

/// The most cards of a row: two hands of five.
const MOST_CARDS: usize = 10;
/// Of the first `ROWS_TRIED` rows, the first `MODELS_COMPARED` that can be a model are compared,
/// and the one with the most cards wins.
const ROWS_TRIED: usize = 12;
const MODELS_COMPARED: usize = 3;
/// Gaps are compared in words of eight bytes, and most texts end within the first few.
const WORDS: usize = WINDOW / 8;
const SHORT_WORDS: usize = 2;

/// The places of the two-letter cards in some neighbouring cells, and all the bytes between them.
pub struct Stencil {
    columns: Range<usize>,
    len: usize,
    places: ArrayVec<usize, MOST_CARDS>,
    model: [u8; WINDOW],
    /// All ones at each gap of the model.
    gaps: [u8; WINDOW],
}

impl Stencil {
    /// Takes a model from the first `items`. The stencil has no cards if those items have another
    /// notation.
    pub fn among(items: &Items, columns: Range<usize>) -> Self {
        let texts = items.stretch(columns.clone()).take(ROWS_TRIED);
        let stencils = texts.filter_map(|text| Self::of(text.bytes(), columns.clone()));
        let fullest = stencils.take(MODELS_COMPARED).max_by_key(Self::cards);
        fullest.unwrap_or_else(|| Self::blank(columns))
    }

    fn blank(columns: Range<usize>) -> Self {
        Self {
            columns,
            len: 0,
            places: ArrayVec::new(),
            model: [0; _],
            gaps: [0; _],
        }
    }

    fn of(text: &[u8], columns: Range<usize>) -> Option<Self> {
        let (mut stencil, mut at) = (Self::blank(columns), 0);
        stencil.model.get_mut(..text.len())?.copy_from_slice(text);
        stencil.len = text.len();
        while let Some(&byte) = text.get(at) {
            if is_gap(byte) || byte == SEPARATOR {
                stencil.gaps[at] = u8::MAX;
                at += 1;
            } else {
                let letters = *text[at..].first_chunk()?;
                Cards::from_letters(1, |_| letters)?;
                stencil.places.try_push(at).ok()?;
                at += 2;
            }
        }
        Some(stencil)
    }

    pub fn cards(&self) -> usize {
        self.places.len()
    }

    /// Fills `out` with each row's cards at the `wanted` indices. `otherwise` reads the rows that
    /// do not fit the stencil.
    pub fn read(
        &self,
        wanted: Range<usize>,
        items: &Items,
        out: &mut [Cards],
        otherwise: &dyn Fn(Row) -> Cards,
    ) {
        let read_fitting = match wanted.len() {
            1 => Self::read_fitting::<1>,
            2 => Self::read_fitting::<2>,
            3 => Self::read_fitting::<3>,
            4 => Self::read_fitting::<4>,
            5 => Self::read_fitting::<5>,
            6 => Self::read_fitting::<6>,
            7 => Self::read_fitting::<7>,
            _ => |_: &Self, _, _: &Items, out: &mut [Cards]| {
                out.fill(Cards::UNREAD);
                false
            },
        };
        if !read_fitting(self, wanted.start, items, out) {
            for (cards, row) in out.iter_mut().zip(items.rows()) {
                if *cards == Cards::UNREAD {
                    *cards = otherwise(row);
                }
            }
        }
    }

    /// Reads the rows that are empty, or have the model's gaps and different cards between them.
    /// Leaves any other row unread, and says whether all were read.
    fn read_fitting<const CARDS: usize>(
        &self,
        first: usize,
        items: &Items,
        out: &mut [Cards],
    ) -> bool {
        let places = *self.places[first..]
            .first_chunk::<CARDS>()
            .expect("so many cards");
        let has_gaps = self.len > 2 * self.cards();
        // The dispatch is for `count_ones`, which is one instruction only in the newer instruction
        // sets.
        dispatch!(Level::new(), _ => if has_gaps || first > 0 {
            self.read_at::<CARDS, true>(places, items, out)
        } else {
            self.read_at::<CARDS, false>(std::array::from_fn(|card| 2 * card), items, out)
        })
    }

    #[inline(always)]
    fn read_at<const CARDS: usize, const HAS_GAPS: bool>(
        &self,
        places: [usize; CARDS],
        items: &Items,
        out: &mut [Cards],
    ) -> bool {
        // Checking the places here spares the loop its bounds checks.
        for place in places {
            assert!(place < WINDOW - 1);
        }
        let (len, model, gaps) = (self.len, words(&self.model), words(&self.gaps));
        let (is_long, mut all_fit) = (len > 8 * SHORT_WORDS, true);
        for (cards, text) in out.iter_mut().zip(items.stretch(self.columns.clone())) {
            let (window, found) = (text.window(0), words(text.window(0)));
            let agree = |words: Range<usize>| {
                words.fold(0, |bits, at| bits | (found[at] ^ model[at]) & gaps[at]) == 0
            };
            let letters = |card: usize| [window[places[card]], window[places[card] + 1]];
            if text.len() == len
                && (!HAS_GAPS || agree(0..SHORT_WORDS) && (!is_long || agree(SHORT_WORDS..WORDS)))
                && let Some(read) = Cards::from_letters(CARDS, letters)
            {
                *cards = read;
            } else if text.len() == 0 {
                *cards = Cards::EMPTY;
            } else {
                std::hint::cold_path();
                (*cards, all_fit) = (Cards::UNREAD, false);
            }
        }
        all_fit
    }
}

#[inline(always)]
fn words(window: &[u8; WINDOW]) -> [u64; WORDS] {
    std::array::from_fn(|at| u64::from_le_bytes(window.as_chunks().0[at]))
}
