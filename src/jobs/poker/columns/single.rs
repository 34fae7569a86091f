//! Finds the one hand of each row. Each layout is a function that proposes it.

use anyhow::{Result, bail, ensure};

use super::board::unnamed_board;
use super::names::{self, HAND, Name};
use super::profile::{Content, Profile, Survey};
use super::resemble::is_garbled;
use super::uci::find_uci;
use crate::jobs::choose::{mention, mostly};
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::poker::flags::DealOptions;
use crate::jobs::vocabulary::Blank;
use crate::poker::{Cards, Game};
use crate::table::Sample;

struct Choice<'a> {
    survey: &'a Survey,
    /// The sources that hold cards and may be the hand.
    holders: Vec<&'a Profile>,
    has_board: bool,
    is_omaha: bool,
}

pub fn find_hand(
    sample: &Sample,
    survey: &Survey,
    board: &[usize],
    options: &DealOptions,
) -> Result<Seats> {
    let choice = Choice {
        survey,
        holders: holders(survey, board),
        has_board: !board.is_empty(),
        is_omaha: options.rules.game == Game::Omaha,
    };
    let layouts = [
        Choice::hidden,
        Choice::named,
        Choice::alone,
        Choice::hole_beside_board,
    ];
    let columns = match (
        layouts.iter().find_map(|layout| layout(&choice)),
        &choice.holders[..],
    ) {
        (Some(hand), _) if board.is_empty() && hand.cards == 10 && !hand.has_ranges => {
            bail!(ten_cards(sample, options, &hand.columns))
        }
        (Some(hand), _) => {
            let is_whole_deal = choice.is_omaha && board.is_empty() && hand.columns.len() >= 9;
            ensure!(
                !is_whole_deal,
                "cannot tell the hole cards from the board; add --column and --board-column"
            );
            hand.columns.clone()
        }
        (None, [first, second, ..]) => bail!(two_hands(sample, options, first, second)),
        // In a group a row without hole cards is skipped, so a board alone would score nothing.
        _ if survey.usual_count(board) >= 5
            && sample.named(HAND.names).is_none()
            && options.group_column.is_none() =>
        {
            refuse_hidden_hand(sample, survey)?;
            Vec::new()
        }
        _ => match find_uci(sample)? {
            Some(columns) => return Ok(Seats::Uci(columns)),
            None => HAND.choose(sample, Vec::new())?,
        },
    };
    Ok(Seats::Columns(vec![columns]))
}

/// Cards under the name of an outcome or an id are the hand only where no others are.
fn holders<'a>(survey: &'a Survey, board: &[usize]) -> Vec<&'a Profile> {
    let is_open = |each: &&Profile| each.name != Name::Board;
    let mut holders = Vec::from_iter(survey.filled().filter(is_open));
    let is_likely = |each: &&Profile| each.may_be_held() && each.name != Name::Outcome;
    if holders.iter().any(is_likely) {
        holders.retain(is_likely);
    }
    holders.retain(|each| each.cards > 1 || board.is_empty() || is_likely(each));
    // `AKs` may only describe the cards beside it.
    let cards = holders.clone();
    let describes = |class: &Profile, hand: &&Profile| {
        !hand.has_ranges && survey.share(&hand.columns, &class.columns, Cards::has_all) > 0.5
    };
    holders.retain(|each| !each.has_ranges || !cards.iter().any(|hand| describes(each, hand)));
    holders
}

/// How sure a name is for the hand, from 0.
fn sureness(profile: &Profile) -> Option<usize> {
    let known = HAND
        .names
        .iter()
        .position(|name| *name == profile.words.concat());
    let is_own = profile.name == Name::Hand || names::owner(&profile.words) == ["hero"];
    known.or(is_own.then_some(HAND.names.len()))
}

impl<'a> Choice<'a> {
    /// Hole cards that are hidden or mistyped in all the first rows.
    fn hidden(&self) -> Option<&'a Profile> {
        let are_others = self
            .holders
            .iter()
            .all(|each| each.name == Name::Seat && sureness(each).is_none());
        let is_board = !self.has_board
            && self.holders.iter().all(|each| sureness(each).is_none())
            && unnamed_board(self.survey, &[]).is_some();
        let is_hole = |each: &&Profile| {
            let is_withheld =
                each.content == Content::Vacant(Blank::Withheld) && each.name == Name::Unknown;
            let is_named = matches!(each.content, Content::Vacant(_)) && sureness(each).is_some();
            match self.holders.first() {
                None => self.has_board && (is_named || is_withheld),
                Some(_) if are_others => is_named,
                Some(first) => {
                    let needs_board = each
                        .words
                        .iter()
                        .any(|word| word == "hole" || word == "pocket");
                    let is_next = (each.at() + 1..=each.at() + 2).contains(&first.at());
                    is_board && (is_named && needs_board || is_withheld && is_next)
                }
            }
        };
        let holes = self.survey.profiles.iter().filter(is_hole);
        holes.min_by_key(|each| sureness(each).unwrap_or(usize::MAX))
    }

    /// The surest name for a hand, unless another source has it too.
    fn named(&self) -> Option<&'a Profile> {
        let named = self.holders.iter().filter(|each| each.cards > 1);
        let named = Vec::from_iter(named.filter_map(|each| Some((sureness(each)?, *each))));
        let &(surest, hand) = named.iter().min_by_key(|(sureness, _)| *sureness)?;
        let is_twin = |(sureness, other): &&(usize, &Profile)| {
            *sureness == surest && (other.cards == hand.cards || other.cards.min(hand.cards) >= 5)
        };
        (named.iter().filter(is_twin).count() == 1).then_some(hand)
    }

    /// The only source, or the only one of several cards.
    fn alone(&self) -> Option<&'a Profile> {
        only(&self.holders, |_| true).or(only(&self.holders, |each| each.cards > 1))
    }

    /// The only source with the size of hole cards, where the rest have the shape of a board.
    fn hole_beside_board(&self) -> Option<&'a Profile> {
        let sizes = if self.is_omaha { [4, 6] } else { [2, 4] };
        let hole = sizes
            .iter()
            .find_map(|&size| only(&self.holders, |each| each.cards == size));
        hole.filter(|hole| !self.has_board && unnamed_board(self.survey, &hole.columns).is_some())
    }
}

fn only<'a>(profiles: &[&'a Profile], test: impl Fn(&Profile) -> bool) -> Option<&'a Profile> {
    let mut passed = profiles.iter().filter(|each| test(each));
    passed.next().filter(|_| passed.next().is_none()).copied()
}

/// A board is scored alone only if no column can be the hand that it lacks.
fn refuse_hidden_hand(sample: &Sample, survey: &Survey) -> Result<()> {
    let garbled = mostly(sample, is_garbled);
    let could_be_hand = |each: &&Profile| {
        let is_garbled = each.content == Content::Text && garbled.contains(&each.at());
        (is_garbled || matches!(each.content, Content::Vacant(_)))
            && matches!(each.name, Name::Unknown | Name::Seat | Name::Hand)
    };
    if let Some(hand) = survey.profiles.iter().find(could_be_hand) {
        let (column, flag) = mention(sample, hand.at());
        bail!(
            "{column} could be the hand, but holds no cards in the first rows; add --column {flag} \
             if it is, or --ignore-column {flag} to score the board alone"
        );
    }
    Ok(())
}

fn ten_cards(sample: &Sample, options: &DealOptions, columns: &[usize]) -> String {
    let mut text = "each row holds ten cards, which is two hands; compare them ".to_owned();
    text += &match options.one_hand_flag() {
        Some(flag) => format!("without {flag}"),
        None => "with `croupier showdown`".into(),
    };
    if let Some((first, second)) = columns.split_at_checked(5) {
        let [first, second] = [first, second].map(|hand| sample.flag_value(hand));
        text += &format!(", or score one with --column {first} or --column {second}");
    }
    text
}

fn two_hands(sample: &Sample, options: &DealOptions, first: &Profile, second: &Profile) -> String {
    let choice = HAND.ambiguity(sample, &first.columns, &second.columns);
    match options.one_hand_flag() {
        Some(flag) => format!(
            "with {flag} a row has one hand, so leave it out to compare the hands of a row. \
             Otherwise {choice}"
        ),
        None => {
            format!("{choice}, with --board-column for a board; `croupier showdown` compares hands")
        }
    }
}
