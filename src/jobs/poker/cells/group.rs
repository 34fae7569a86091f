//! Deals that have a row for each player.

use anyhow::Result;

use super::deals::{Deals, Seen};
use super::ranges::RangeReader;
use super::street::{Street, Streets};
use crate::poker::{Cards, Rules};
use crate::table::{Cells, ErrorKind, Item, Reject, Results, Row, group_of};

/// What the rows of a deal have in common.
#[derive(Default)]
pub struct Shared {
    pub rules: Rules,
    pub board: Cards,
    /// The cards of the players who are out.
    pub folded: Cards,
    pub dead: Cards,
}

impl Deals {
    /// Reads a deal with a seat in `seen.hands` for each row. `seen.is_live` is filled for every
    /// row even if the deal is rejected.
    pub fn read_group(
        &self,
        item: Item,
        seen: &mut Seen,
        mut ranges: Option<&mut RangeReader>,
    ) -> Result<Shared, Reject> {
        seen.hands.clear();
        seen.is_live.clear();
        let (mut shared, mut fault) = (Shared::default(), None);
        for (seat, row) in item.rows().enumerate() {
            let added = self.add_player(row, seen, ranges.as_deref_mut());
            let joined = added.and_then(|folded| Ok(shared.folded.join(folded)?));
            match joined.map_err(|reject| reject.within(format!("hand {}", seat + 1))) {
                Ok(folded) => shared.folded = folded,
                Err(reject) => fault = fault.or(Some(reject)),
            }
        }
        if self
            .group_column
            .is_some_and(|at| group_of(item.row().cell(at)).is_empty())
        {
            let cause = "the row names no deal in the --group column";
            return Err(Reject::new(ErrorKind::Incomplete, cause));
        }
        fault.map_or(Ok(()), Err)?;
        let (mut rules, columns) = (None, &self.columns);
        let streets = columns.streets.as_ref();
        let street = streets.map(|streets| street_of(streets, item, &seen.is_live));
        let street = street.transpose()?;
        for row in item.rows() {
            shared.dead = shared.dead.union(columns.read_dead(row)?);
            let board = match streets.zip(street) {
                Some((streets, named)) => streets.read_at(named, row, &columns.notation)?,
                None => columns.read_board(row)?,
            };
            if shared.board.is_empty() {
                shared.board = board;
            } else if !board.is_empty() && board != shared.board {
                let cause = "the rows of the deal have different boards";
                return Err(Reject::new(ErrorKind::Illegal, cause));
            }
            if self.rules.is_named_in(row) {
                let named = self.rules.of(row, &mut seen.games)?;
                if *rules.get_or_insert(named) != named {
                    let cause = "the rows of the deal name different games";
                    return Err(Reject::new(ErrorKind::Illegal, cause));
                }
            }
        }
        if rules.is_none() {
            self.rules
                .check_game(item.row(), &seen.hands, shared.board)?;
        }
        shared.rules = rules.unwrap_or(self.rules.given).single_deck();
        let known = shared.folded.join(shared.board)?;
        for (seat, hand) in seen.hands.iter().enumerate() {
            hand.join(known).map_err(|error| error.at_seat(seat))?;
        }
        Ok(shared)
    }

    /// Seats the row's player. A player who has folded gets an empty seat, and their cards are
    /// returned.
    fn add_player(
        &self,
        row: Row,
        seen: &mut Seen,
        mut ranges: Option<&mut RangeReader>,
    ) -> Result<Cards, Reject> {
        let (seat, columns) = (seen.hands.len(), &self.columns);
        let folded = columns.add_hands(row, &mut seen.hands, ranges.as_deref_mut());
        seen.hands.resize(seat + 1, Cards::EMPTY);
        let has_range = ranges.is_some_and(|ranges| ranges.text(seat).is_some());
        let is_faulty = folded.is_err() && !columns.has_folded(row, 0);
        seen.is_live
            .push(is_faulty || has_range || !seen.hands[seat].is_empty());
        folded
    }
}

/// The street that the live rows name, or else the last that any other row names. A folded player's
/// row may give the street of the fold.
fn street_of(streets: &Streets, item: Item, is_live: &[bool]) -> Result<Option<Street>, Reject> {
    let (mut of_live, mut of_others) = (None, None);
    for (row, &is_live) in item.rows().zip(is_live) {
        match streets.named_in(row)? {
            Some(street) if is_live && *of_live.get_or_insert(street) != street => {
                let cause = "the rows of the deal name different streets";
                return Err(Reject::new(ErrorKind::Illegal, cause));
            }
            named => of_others = of_others.max(named),
        }
    }
    Ok(of_live.or(of_others))
}

/// Adds a result row for each player. `fill` completes a live player's row, and the other rows are
/// skipped.
pub fn add_rows(
    item: Item,
    is_live: &[bool],
    out: &mut Results,
    mut fill: impl FnMut(usize, Cells),
) {
    for (seat, row) in item.rows().enumerate() {
        if is_live[seat] {
            fill(seat, out.row(row));
        } else {
            out.skip(row);
        }
    }
}
