//! Finds how a table writes its cards, and shows it as if they were letters, so that hands and
//! boards are found in one way.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::columns::Content;
use super::numbered::{ORDERS, find_numbered, suspect_numbered};
use super::pairs::{are_deals, columns_of, find_pairs};
use super::uci::{are_uci, find_uci, pairs_in};
use crate::jobs::poker::options::Format;
use crate::jobs::poker::spelling::Spelling;
use crate::poker::Card;
use crate::table::{Role, Table};

/// What the user has said of the cards.
pub struct Said<'a> {
    pub format: Option<Format>,
    /// The hands' columns and the board's, as far as they are given.
    pub columns: &'a [usize],
    pub are_hands_chosen: bool,
    /// Whether a row has one hand, which UCI's own layout may be.
    pub is_one_hand: bool,
}

pub fn find_spelling(table: &mut Table, said: &Said) -> Result<Spelling> {
    if let Some(numbering) = said.format.and_then(Format::numbering) {
        let columns = find_numbered(table, said.columns, said.are_hands_chosen)?;
        return Ok(Spelling::Numbers(numbering, columns));
    }
    let hands = if said.are_hands_chosen {
        said.columns
    } else {
        &[]
    };
    let mut columns = table
        .columns()
        .filter(|at| hands.is_empty() || hands.contains(at));
    // `As` is also a rank.
    let has_letters = columns.any(|at| {
        matches!(Content::of(table, at), Content::Cards(_))
            && !table.cells(at).all(|cell| cell.eq_ignore_ascii_case("as"))
    });
    if has_letters || said.is_one_hand && said.format == Some(Format::Uci) {
        return Ok(Spelling::Letters);
    }
    let uci = match hands {
        _ if !said.is_one_hand => None,
        [] => find_uci(table).ok().flatten(),
        _ => are_uci(table, hands).then(|| hands.to_vec()),
    };
    let pairs = match (find_pairs(table, hands), &uci) {
        (Ok(pairs), _) if pairs.is_empty() => None,
        (Ok(pairs), Some(uci)) if pairs == pairs_in(uci) => None,
        // Names know better than UCI's order does, but nothing else.
        (Ok(pairs), Some(uci)) if columns_of(&pairs) == *uci && table.has_header => Some(pairs),
        (_, Some(uci)) if are_deals(table, &pairs_in(uci)) => None,
        // UCI's layout has its own words for its own doubts.
        (_, None) if said.is_one_hand && hands.is_empty() && find_uci(table).is_err() => None,
        (pairs, _) => Some(pairs?),
    };
    if let Some(pairs) = pairs {
        return Ok(Spelling::Pairs(pairs));
    }
    if uci.is_none()
        && let Some((columns, _)) = suspect_numbered(table, hands)
    {
        bail!(
            "the cards in {} seem to be numbers, which have two orders; {ORDERS}",
            table.describe(&columns)
        );
    }
    Ok(Spelling::Letters)
}

/// A table while its cards are shown as letters.
pub struct Translated {
    rows: Arc<[Vec<String>]>,
    /// The columns of ranks, each with that of its suits, which is hidden.
    pairs: Vec<(usize, usize)>,
}

impl Translated {
    pub fn new(table: &mut Table, spelling: &Spelling) -> Self {
        let covered = Vec::from_iter((0..table.width()).filter(|&at| spelling.covers(at)));
        let in_letters = |row: &Vec<String>| {
            let mut letters = row.clone();
            for &at in &covered {
                if let Ok(cards) = spelling.list(at, |column| &row[column]) {
                    letters[at] = cards.iter().map(Card::to_string).collect();
                }
            }
            letters
        };
        let rows = table.rows.clone();
        if !covered.is_empty() {
            table.rows = rows.iter().map(in_letters).collect();
        }
        let pairs = Vec::from_iter(
            covered
                .iter()
                .filter_map(|&at| Some((at, spelling.suit_column(at)?))),
        );
        table
            .roles
            .extend(pairs.iter().map(|&(_, suit)| (suit, Role::Ignored)));
        Self { rows, pairs }
    }

    /// Puts each rank's column in place of its suit's, once.
    pub fn without_suits(&self, columns: &mut Vec<usize>) {
        let given = std::mem::take(columns);
        for at in given.iter().copied() {
            match self.pairs.iter().find(|&&(_, suit)| suit == at) {
                Some((rank, _)) if given.contains(rank) => {}
                pair => columns.push(pair.map_or(at, |&(rank, _)| rank)),
            }
        }
    }

    /// Gives the table its cells back, and each suit's column the use of its rank's.
    pub fn undo(self, table: &mut Table) {
        table.rows = self.rows;
        for (rank, suit) in self.pairs {
            table.roles.remove(&suit);
            table
                .roles
                .extend(table.roles.get(&rank).cloned().map(|role| (suit, role)));
            table
                .watched
                .extend(table.watched.contains(&rank).then_some(suit));
        }
    }
}
