//! Accounts for the columns that are left once the deal has been found. One that could be part of
//! the deal stops the run, one with other cards gets a warning, and the rest are watched.

use anyhow::{Result, bail};

use super::names::{Family, is_board_name, is_id_name, is_outcome_name};
use super::survey::{CardColumn, Content, Survey, mostly_holds, places, total};
use crate::jobs::choose::mention;
use crate::jobs::lists::starts_with_any;
use crate::jobs::poker::cells::watch::Watched;
use crate::jobs::vocabulary::{Blank, is_common_name};
use crate::poker::Cards;
use crate::table::Sample;

/// The deal's columns, and how they were chosen.
pub struct Found<'a> {
    pub survey: &'a Survey,
    /// The columns of all the players.
    pub hands: Vec<usize>,
    /// How many cards the first player usually holds.
    pub held: usize,
    /// The column of the last player, if results call the players by number.
    pub last_numbered_seat: Option<usize>,
    pub are_hands_chosen: bool,
    pub is_board_chosen: bool,
    /// Whether the results would change with the cards of a player who is not read.
    pub do_rivals_matter: bool,
}

/// Dead cards would pass for a player's.
pub fn refuse_dead_cards(sample: &Sample) -> Result<()> {
    let is_dead = |&at: &usize| {
        sample.key(at).starts_with("dead") && Content::of(sample, at) == Content::Cards(2)
    };
    if let Some(at) = sample.columns().find(is_dead) {
        let (column, flag) = mention(sample, at);
        bail!(
            "{column} seems to hold dead cards, which only equity's --dead takes; add \
             --ignore-column {flag}, or give --column once for each player"
        );
    }
    Ok(())
}

impl Found<'_> {
    /// Five cards beside hole cards that they repeat are no board, but the five that play.
    pub fn refuse_best_five(&self, sample: &Sample) -> Result<()> {
        let board = places(&self.survey.board);
        let is_guessed = |at: &usize| !is_board_name(&sample.key(*at));
        let mut contents = self.survey.contents.iter();
        let first_five = contents.find(|(_, found)| *found == Content::Cards(5));
        let five = match &board[..] {
            _ if self.is_board_chosen || self.are_hands_chosen || self.held >= 5 => return Ok(()),
            [] => Vec::from_iter(first_five.map(|&(at, _)| at)),
            _ if total(&self.survey.board) == 5 && board.iter().all(is_guessed) => board,
            _ => return Ok(()),
        };
        if mostly_holds(sample, &five, &self.hands, Cards::has_any) {
            let (names, flag) = (sample.describe(&five), sample.flag_value(&five));
            bail!(
                "the five cards in {names} repeat the hole cards in most rows, so they seem to be \
                 the best five and no board; score them with `croupier poker --column {flag}`, or \
                 add --board-column {flag}"
            );
        }
        Ok(())
    }

    /// Looks at the columns that have no role, and gives those in which cards may yet turn up.
    pub fn account_for_the_rest(&self, sample: &mut Sample) -> Result<Vec<Watched>> {
        let mut watched = Vec::new();
        for &(at, content) in &self.survey.contents {
            let (name, key) = (sample.heading(at), sample.key(at));
            if sample.roles.contains_key(&at) || is_outcome_name(&key) || is_id_name(name) {
                continue;
            }
            if let Content::Cards(cards) = content {
                let warning = self.doubt(sample, at, cards)?;
                sample.warnings.extend(warning);
            } else if let Some(least) = self.fewest_that_matter(sample, at, content) {
                let mut column = Watched::new(sample, at, least);
                column.shifts_seats = matches!(content, Content::Vacant(_))
                    && !self.are_hands_chosen
                    && !is_common_name(name)
                    && !self.may_be_street(sample, at)
                    && Some(at) < self.last_numbered_seat;
                watched.push(column);
                sample.watched.insert(at);
            }
        }
        Ok(watched)
    }

    /// Whether a column stands where the board's next card would.
    fn may_be_street(&self, sample: &Sample, at: usize) -> bool {
        let board = &self.survey.board;
        let missing = 5usize.saturating_sub(total(board));
        let is_next = |last: &CardColumn| (last.at + 1..=last.at + missing).contains(&at);
        !self.is_board_chosen && board.last().is_some_and(is_next) && !is_named_as_seat(sample, at)
    }

    fn lacks_board(&self) -> bool {
        self.survey.board.is_empty() && self.held < 5
    }

    /// What there is to say of a column that holds cards.
    fn doubt(&self, sample: &Sample, at: usize, cards: usize) -> Result<Option<String>> {
        let deal = [self.hands.clone(), places(&self.survey.board)].concat();
        if mostly_holds(sample, &deal, &[at], Cards::has_all) {
            return Ok(None);
        }
        let (column, flag) = mention(sample, at);
        if cards == 1 && self.may_be_street(sample, at) {
            bail!(
                "{column} could be part of the board; name the board's columns with \
                 --board-column, or add --ignore-column {flag}"
            );
        }
        let is_plainly_unread = if self.are_hands_chosen {
            !self.lacks_board() || cards == self.held
        } else {
            cards == 1 && is_common_name(sample.heading(at))
        };
        if is_plainly_unread || is_named_as_seat(sample, at) && !self.do_rivals_matter {
            return Ok(None);
        }
        Ok(Some(format!(
            "{column} holds cards, but is not read; name the columns to read with --column and \
             --board-column, or add --ignore-column {flag}"
        )))
    }

    /// How many cards in a later cell would contradict the reading, if any number would. A name or
    /// a time may spell one card by chance.
    fn fewest_that_matter(&self, sample: &Sample, at: usize, content: Content) -> Option<usize> {
        let is_common = is_common_name(sample.heading(at));
        let is_street = !is_common && self.may_be_street(sample, at);
        match content {
            _ if is_street => Some(1),
            _ if self.are_hands_chosen => {
                (self.lacks_board() && !is_named_as_seat(sample, at)).then_some(3)
            }
            Content::Data | Content::Vacant(Blank::Zero) if is_common => None,
            Content::Vacant(_) | Content::SomeCards(_) => Some(1),
            _ => Some(2),
        }
    }
}

fn is_named_as_seat(sample: &Sample, at: usize) -> bool {
    match Family::of(sample.heading(at)) {
        Some(Family::Numbered(name)) => starts_with_any(&name, "p seat hand"),
        family => family.is_some(),
    }
}
