//! `showdown --group`: each player's place and share, in their own row.

use super::results::{CATEGORIES, Extras, SHARE, category_column, millionths};
use crate::jobs::poker::cells::deals::{Deals, Seen};
use crate::jobs::poker::cells::group::{Shared, add_rows};
use crate::poker::{Hand, Showdown, Value};
use crate::table::{Column, ErrorKind, Item, Kind, Reject, Results};

/// Scores the deals of `showdown --group`.
pub struct Places<'a> {
    pub deals: &'a Deals,
    pub extras: Extras,
}

/// The totals of `showdown`. `deals` is counted only under `--group`, and `wins` by seat only
/// without it.
#[derive(Default)]
pub struct WinCounts {
    pub deals: u64,
    pub wins: Vec<u64>,
    pub splits: u64,
    pub categories: [u64; CATEGORIES],
}

impl Places<'_> {
    pub fn columns(&self) -> Vec<Column> {
        let mut columns = vec![
            Column::new("place", Kind::Integer),
            Column::new("share", SHARE),
            category_column(),
        ];
        columns.extend(self.extras.columns());
        columns
    }

    pub fn score(
        &self,
        seen: &mut Seen,
        counts: &mut WinCounts,
        item: Item,
        out: &mut Results,
    ) -> Result<(), Reject> {
        let settled = self.settle(item, seen);
        let (Shared { rules, board, .. }, showdown) =
            settled.inspect_err(|_| add_rows(item, &seen.is_live, out, |_, _| {}))?;
        let standings = showdown.standings();
        add_rows(item, &seen.is_live, out, |seat, mut cells| {
            let standing = standings.iter().find(|(other, _)| *other == seat);
            let &(_, value) = standing.expect("it is live");
            let class = value.category().class();
            counts.categories[usize::from(class)] += 1;
            cells
                .integer(place_of(value, &showdown) as i64)
                .decimal(millionths(showdown.share(seat)) as i64)
                .word(class);
            let hand = Hand::new(rules, seen.hands[seat], board);
            self.extras.record(hand, value.category(), &mut cells);
        });
        counts.deals += 1;
        counts.splits += u64::from(standings[0].1 == standings[1].1);
        Ok(())
    }

    fn settle(&self, item: Item, seen: &mut Seen) -> Result<(Shared, Showdown), Reject> {
        let shared = self.deals.read_group(item, seen, None)?;
        if let Some(seat) = seen.hands.iter().position(|hand| hand.len() == 1) {
            let cause = format!("hand {} has only 1 hole card", seat + 1);
            return Err(Reject::new(ErrorKind::Incomplete, cause));
        }
        let showdown = shared.rules.showdown(&seen.hands, shared.board)?;
        Ok((shared, showdown))
    }
}

/// A hand's place, from 1. Hands that tie share a place, and leave the next ones empty.
pub fn place_of(value: Value, showdown: &Showdown) -> usize {
    let standings = showdown.standings().iter();
    1 + standings.filter(|(_, other)| *other > value).count()
}
