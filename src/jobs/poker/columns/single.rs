//! Finds the one hand of each row, by trying the layouts of `Holders` in turn.

use anyhow::{Result, bail};

use super::names::{HAND, Topic};
use super::profile::{Content, Profile, columns_of};
use super::resemble::is_garbled;
use super::survey::Survey;
use super::uci::find_uci;
use crate::jobs::choose::{mention, mostly};
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::vocabulary::Blank;
use crate::poker::{Cards, Game};

/// The sources that hold cards and may be the hand.
struct Holders<'a> {
    survey: &'a Survey<'a>,
    all: Vec<&'a Profile>,
    has_board: bool,
}

pub fn find_hand(survey: &Survey, board: &[usize]) -> Result<Seats> {
    let (sample, options) = (&survey.sample, survey.options);
    let holders = Holders::of(survey, !board.is_empty());
    let layouts = [Holders::hidden, Holders::named, Holders::hole];
    let hand = layouts.iter().find_map(|layout| layout(&holders));
    let comparing = match options.one_hand_flag() {
        Some(flag) => format!("leave out {flag} to compare the hands of a row"),
        None => "`croupier showdown` compares hands".into(),
    };
    let is_omaha = options.rules.game == Game::Omaha;
    // In a group a row without hole cards is skipped, so a board alone would score nothing.
    let may_play_board = sample.named(HAND.names).is_none() && options.group_column.is_none();
    let columns = match (hand, &holders.all[..]) {
        (Some(hand), _) if board.is_empty() && hand.cards == 10 => {
            let either = |(first, second)| HAND.ambiguity(sample, first, second) + "; ";
            let halves = hand.columns.split_at_checked(5).map(either);
            let halves = halves.unwrap_or_default();
            bail!("each row holds ten cards, which is two hands; {halves}{comparing}")
        }
        (Some(hand), _) if board.is_empty() && is_omaha && hand.columns.len() >= 9 => {
            bail!("cannot tell the hole cards from the board; add --column and --board-column")
        }
        (Some(hand), _) => hand.columns.clone(),
        (None, [first, second, ..]) => {
            let choice = HAND.ambiguity(sample, &first.columns, &second.columns);
            bail!("{choice}, with --board-column for a board; {comparing}")
        }
        _ if may_play_board && survey.usual_count(board) >= 5 => {
            refuse_possible_hand(survey)?;
            Vec::new()
        }
        _ => match find_uci(sample)? {
            Some(columns) => return Ok(Seats::Uci(columns)),
            None => HAND.choose(sample, Vec::new())?,
        },
    };
    Ok(Seats::Columns(vec![columns]))
}

/// How strongly a source's name says that it is the hand, with 0 the strongest. `None` if it does
/// not.
fn name_priority(source: &Profile) -> Option<usize> {
    let key = source.words.concat();
    let is_own = source.topic == Topic::Hand || source.owner == ["hero"];
    let known = HAND.names.iter().position(|name| *name == key);
    known.or(is_own.then_some(HAND.names.len()))
}

/// Whether a source's name allows a hand, and is not that of an outcome.
fn is_likely(source: &Profile) -> bool {
    source.may_be_held() && source.topic != Topic::Outcome
}

impl<'a> Holders<'a> {
    /// Cards under the name of an outcome or an id are the hand only where no others are.
    fn of(survey: &'a Survey, has_board: bool) -> Self {
        let mut all = survey.all(|each| each.is_filled() && is_likely(each));
        // `AKs` may only describe the cards beside it.
        let held = columns_of(all.iter().copied().filter(|each| !each.has_ranges()));
        let describes =
            |each: &Profile| survey.fraction_of_rows(&held, &each.columns, Cards::has_all) > 0.5;
        all.retain(|each| !each.has_ranges() || !describes(each));
        if all.is_empty() {
            let is_hole = |each: &Profile| each.topic == Topic::Outcome && each.cards > 1;
            all = survey.all(|each| each.is_filled() && (!has_board || is_hole(each)));
        }
        Self {
            survey,
            all,
            has_board,
        }
    }

    /// Hole cards that are hidden or mistyped in all the first rows.
    fn hidden(&self) -> Option<&'a Profile> {
        let is_others = |each: &&Profile| each.topic == Topic::Seat || !is_likely(each);
        let are_others = self.all.iter().all(is_others);
        let is_board = !self.has_board && self.survey.unnamed_board(&[]).is_some();
        let is_hole = |each: &Profile| {
            let is_named = each.is_vacant() && name_priority(each).is_some();
            let is_hidden = each.content == Content::Vacant(Blank::Withheld);
            match (self.all.first(), is_hidden && each.topic == Topic::Unknown) {
                (None, is_hidden) => self.has_board && (is_named || is_hidden),
                _ if are_others => is_named,
                (Some(board), true) => is_board && (each.at..each.at + 3).contains(&board.at),
                _ => is_board && is_named && each.has("hole pocket"),
            }
        };
        let holes = self.survey.all(is_hole).into_iter();
        let hole = holes.min_by_key(|each| name_priority(each).unwrap_or(usize::MAX));
        hole.filter(|_| self.all.iter().all(|each| name_priority(each).is_none()))
    }

    /// The source whose name says most strongly that it is the hand, unless a similar one ties with
    /// it.
    fn named(&self) -> Option<&'a Profile> {
        let is_named = |each: &&&Profile| each.cards > 1 && name_priority(each).is_some();
        let named = self.all.iter().filter(is_named);
        let hand = named.min_by_key(|each| name_priority(each))?;
        let is_alike = |cards: usize| cards.min(5) == hand.cards.min(5);
        self.only(|other| name_priority(other) == name_priority(hand) && is_alike(other.cards))
    }

    /// The only source, or the only one with several cards. Failing that, the only one with the
    /// size of hole cards, if the other sources have the shape of a board.
    fn hole(&self) -> Option<&'a Profile> {
        let is_omaha = self.survey.options.rules.game == Game::Omaha;
        let sizes = if is_omaha { [4, 6] } else { [2, 4] };
        let [usual, other] = sizes.map(|size| self.only(|each| each.cards == size));
        let leaves_board = |hole: &&Profile| self.survey.unnamed_board(&hole.columns).is_some();
        let hole = usual.or(other).filter(|_| !self.has_board);
        let alone = self.only(|_| true).or(self.only(|each| each.cards > 1));
        alone.or(hole.filter(leaves_board))
    }

    /// The source that passes `test`, if exactly one does.
    fn only(&self, test: impl Fn(&Profile) -> bool) -> Option<&'a Profile> {
        let mut passed = self.all.iter().filter(|each| test(each));
        passed.next().filter(|_| passed.next().is_none()).copied()
    }
}

/// Stops the run if some column could be the missing hand, before a board is scored alone.
fn refuse_possible_hand(survey: &Survey) -> Result<()> {
    let garbled = mostly(&survey.sample, is_garbled);
    let is_garbled = |each: &Profile| each.content == Content::Text && garbled.contains(&each.at);
    let mut open = survey.all(|each| each.is_vacant() || is_garbled(each));
    open.retain(|each| matches!(each.topic, Topic::Unknown | Topic::Seat | Topic::Hand));
    if let Some((column, flag)) = open.first().map(|hand| mention(&survey.sample, hand.at)) {
        bail!(
            "{column} could be the hand, but holds no cards in the first rows; add --column {flag} \
             if it is, or --ignore-column {flag} to score the board alone"
        );
    }
    Ok(())
}
