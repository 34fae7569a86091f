//! Accounts for the columns that are left once the deal has been found. One that could be part of
//! the deal stops the run, one with other cards gets a warning, and the rest are watched.

use anyhow::{Result, bail};

use super::columns::{Column, Content, Survey, mostly_holds, places, total};
use super::names::{Family, is_board_name, is_id_name, is_outcome_name};
use crate::jobs::poker::watch::Watched;
use crate::poker::Cards;
use crate::table::{Blank, Table, is_common_name};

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
pub fn refuse_dead_cards(table: &Table) -> Result<()> {
    let is_dead = |&at: &usize| {
        table.key(at).starts_with("dead") && Content::of(table, at) == Content::Cards(2)
    };
    if let Some(at) = table.columns().find(is_dead) {
        let (column, flag) = (table.describe(&[at]), table.spell(&[at]));
        bail!(
            "{column} seems to hold dead cards, which only equity's --dead takes; add \
             --ignore-column {flag}, or give --column once for each player"
        );
    }
    Ok(())
}

impl Found<'_> {
    /// Five cards beside hole cards that they repeat are no board, but the five that play.
    pub fn refuse_best_five(&self, table: &Table) -> Result<()> {
        let board = places(&self.survey.board);
        let is_guessed = |at: &usize| !is_board_name(&table.key(*at));
        let mut fives = self
            .survey
            .contents
            .iter()
            .filter(|(_, found)| *found == Content::Cards(5));
        let five = match &board[..] {
            _ if self.is_board_chosen || self.are_hands_chosen || self.held >= 5 => return Ok(()),
            [] => Vec::from_iter(fives.next().map(|&(at, _)| at)),
            _ if total(&self.survey.board) == 5 && board.iter().all(is_guessed) => board,
            _ => return Ok(()),
        };
        if mostly_holds(table, &five, &self.hands, Cards::has_any) {
            let (names, flag) = (table.describe(&five), table.spell(&five));
            bail!(
                "the five cards in {names} repeat the hole cards in most rows, so they seem to be \
                 the best five and no board; score them with `croupier poker --column {flag}`, or \
                 add --board-column {flag}"
            );
        }
        Ok(())
    }

    /// Looks at the columns that have no role, and gives those in which cards may yet turn up.
    pub fn account_for_the_rest(&self, table: &mut Table) -> Result<Vec<Watched>> {
        let mut watched = Vec::new();
        for &(at, content) in &self.survey.contents {
            let (name, key) = (table.heading(at), table.key(at));
            if table.roles.contains_key(&at) || is_outcome_name(&key) || is_id_name(name) {
                continue;
            }
            if let Content::Cards(cards) = content {
                let warning = self.doubt(table, at, cards)?;
                table.warnings.extend(warning);
            } else if let Some(least) = self.fewest_that_matter(table, at, content) {
                let mut column = Watched::new(table, at, least);
                column.shifts_seats = matches!(content, Content::Vacant(_))
                    && !self.are_hands_chosen
                    && !is_common_name(name)
                    && !self.may_be_street(table, at)
                    && Some(at) < self.last_numbered_seat;
                watched.push(column);
                table.watched.insert(at);
            }
        }
        Ok(watched)
    }

    /// Whether a column stands where the board's next card would.
    fn may_be_street(&self, table: &Table, at: usize) -> bool {
        let board = &self.survey.board;
        let missing = 5usize.saturating_sub(total(board));
        let is_next = |last: &Column| (last.at + 1..=last.at + missing).contains(&at);
        !self.is_board_chosen && board.last().is_some_and(is_next) && !is_named_as_seat(table, at)
    }

    fn lacks_board(&self) -> bool {
        self.survey.board.is_empty() && self.held < 5
    }

    /// What there is to say of a column that holds cards.
    fn doubt(&self, table: &Table, at: usize, cards: usize) -> Result<Option<String>> {
        let deal = [self.hands.clone(), places(&self.survey.board)].concat();
        if mostly_holds(table, &deal, &[at], Cards::has_all) {
            return Ok(None);
        }
        let (column, flag) = (table.describe(&[at]), table.spell(&[at]));
        if cards == 1 && self.may_be_street(table, at) {
            bail!(
                "{column} could be part of the board; name the board's columns with \
                 --board-column, or add --ignore-column {flag}"
            );
        }
        let is_plainly_unread = if self.are_hands_chosen {
            !self.lacks_board() || cards == self.held
        } else {
            cards == 1 && is_common_name(table.heading(at))
        };
        if is_plainly_unread || is_named_as_seat(table, at) && !self.do_rivals_matter {
            return Ok(None);
        }
        Ok(Some(format!(
            "{column} holds cards, but is not read; name the columns to read with --column and \
             --board-column, or add --ignore-column {flag}"
        )))
    }

    /// How many cards in a later cell would contradict the reading, if any number would. A name or
    /// a time may spell one card by chance.
    fn fewest_that_matter(&self, table: &Table, at: usize, content: Content) -> Option<usize> {
        let is_common = is_common_name(table.heading(at));
        let is_street = !is_common && self.may_be_street(table, at);
        match content {
            _ if is_street => Some(1),
            _ if self.are_hands_chosen => {
                (self.lacks_board() && !is_named_as_seat(table, at)).then_some(3)
            }
            Content::Data | Content::Vacant(Blank::Zero) if is_common => None,
            Content::Vacant(_) | Content::SomeCards(_) => Some(1),
            _ => Some(2),
        }
    }
}

fn is_named_as_seat(table: &Table, at: usize) -> bool {
    match Family::of(table.heading(at)) {
        Some(Family::Numbered(name)) => ["p", "seat", "hand"]
            .iter()
            .any(|start| name.starts_with(start)),
        family => family.is_some(),
    }
}
