//! How data sets name players, for comparing winners and rankings under `--expect`.

use std::collections::BTreeSet;

use crate::jobs::lists::{is_among, without_ending};
use crate::table::Sample;

/// Each name that a label may use, in lower case, with its seat. The longest comes first, and of two
/// equal names the earlier counts.
pub struct SeatAliases(Vec<(String, usize)>);

impl SeatAliases {
    /// For each seat: its name in results, the name of its `own` columns, and its number.
    pub fn new(names: &[String], own: &[String], numbers: Vec<usize>) -> Self {
        let own = own.iter().map(|name| name.to_lowercase()).zip(0..);
        let shortened = own.clone().filter_map(|(name, seat)| {
            let start = without_ending(&name, "cards hand hole")?;
            Some((start.trim_end_matches([' ', '_', '-']).to_owned(), seat))
        });
        let numbered = numbers.into_iter().zip(0..).flat_map(|(number, seat)| {
            let starts = ["", "p", "player", "player ", "hand", "hand "];
            starts.map(|start| (format!("{start}{number}"), seat))
        });
        let ours = names.iter().map(|name| name.to_lowercase()).zip(0..);
        let mut aliases = Vec::from_iter(ours.chain(own).chain(shortened).chain(numbered));
        aliases.retain(|(alias, _)| !alias.is_empty());
        aliases.sort_by_key(|(alias, _)| std::cmp::Reverse(alias.len()));
        Self(aliases)
    }

    /// Whether a label names the winners in a result, or rightly says that there are several.
    pub fn same_winners(&self, result: &str, label: &str) -> bool {
        const TIES: &str = "tie tied split splitpot chop chopped draw push";
        match (self.seats_in(result), self.seats_in(label)) {
            (Some(ours), None) => ours.len() > 1 && is_among(TIES, &Sample::plain(label)),
            (ours, theirs) => ours == theirs,
        }
    }

    pub fn same_ranking(&self, result: &str, label: &str) -> bool {
        let tiers = |text: &str| Vec::from_iter(text.split('>').map(|tier| self.seats_in(tier)));
        let theirs = tiers(label);
        !theirs.contains(&None) && tiers(result) == theirs
    }

    /// The seats that a list names, unless the list names anything else.
    fn seats_in(&self, list: &str) -> Option<BTreeSet<usize>> {
        let is_gap = |c: char| c.is_whitespace() || ",;|/+&=[]()'\"".contains(c);
        let (list, mut seats) = (list.to_lowercase(), BTreeSet::new());
        let mut rest = &*list;
        while !rest.is_empty() {
            let after = |word: &str| {
                let after = rest.strip_prefix(word)?;
                let after = after.strip_prefix(".0").unwrap_or(after);
                after.chars().next().is_none_or(is_gap).then_some(after)
            };
            let mut aliases = self.0.iter();
            rest = match aliases.find_map(|(alias, seat)| Some((after(alias)?, *seat))) {
                Some((after, seat)) => {
                    seats.insert(seat);
                    after
                }
                None => rest.strip_prefix(is_gap).or_else(|| after("and"))?,
            };
        }
        Some(seats)
    }
}
