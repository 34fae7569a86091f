//! `showdown --group`: each player's place and share, in their own row.

use super::results::{CATEGORIES, Extras, SHARE, category_column, count_categories, millionths};
use crate::jobs::poker::cells::deals::{Deals, GroupColumns, Seen};
use crate::jobs::poker::cells::group::{Shared, add_rows};
use crate::poker::{Hand, Showdown, Value};
use crate::table::{Column, ErrorKind, Item, Kind, Reject, Results, Totals};

pub struct Places<'a> {
    pub deals: &'a Deals,
    pub groups: &'a GroupColumns,
    pub extras: Extras,
}

#[derive(Default)]
pub struct PlaceCounts {
    deals: u64,
    splits: u64,
    categories: [u64; CATEGORIES],
}

impl PlaceCounts {
    pub fn add_to(&self, totals: &mut Totals) {
        totals.add("deals", self.deals);
        totals.add("splits", self.splits);
        count_categories(self.categories, totals);
    }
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
        counts: &mut PlaceCounts,
        item: Item,
        out: &mut Results,
    ) -> Result<(), Reject> {
        let read = self.groups.read(self.deals, item, seen, None);
        let scored = read.and_then(|shared| self.add_places(shared, seen, counts, item, out));
        scored.inspect_err(|_| add_rows(item, &seen.is_live, out, |_, _| {}))
    }

    fn add_places(
        &self,
        Shared { rules, board, .. }: Shared,
        seen: &Seen,
        counts: &mut PlaceCounts,
        item: Item,
        out: &mut Results,
    ) -> Result<(), Reject> {
        if let Some(seat) = seen.hands.iter().position(|hand| hand.len() == 1) {
            let cause = format!("hand {} has only 1 hole card", seat + 1);
            return Err(Reject::new(ErrorKind::Incomplete, cause));
        }
        let showdown = rules.showdown(&seen.hands, board)?;
        let standings = showdown.standings();
        add_rows(item, &seen.is_live, out, |seat, mut cells| {
            let &(_, value) = standings
                .iter()
                .find(|(other, _)| *other == seat)
                .expect("it is live");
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
}

/// A hand's place, from 1. Hands that tie share a place, and leave the next ones empty.
pub fn place_of(value: Value, showdown: &Showdown) -> usize {
    let standings = showdown.standings().iter();
    1 + standings.filter(|(_, other)| *other > value).count()
}
