//! What the players are called in results.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::aliases::SeatAliases;
use crate::jobs::lists::is_among;
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::poker::columns::names::{Heading, Topic};
use crate::table::Sample;

pub struct PlayerNames {
    /// The players' names, as results have them.
    pub names: Vec<String>,
    pub aliases: SeatAliases,
}

impl PlayerNames {
    pub fn new(sample: &mut Sample, seats: &Seats, by_name: bool) -> Result<Self> {
        let own: Vec<String> = match seats {
            Seats::Columns(players) => players
                .iter()
                .map(|each| shared_name(sample, each))
                .collect(),
            _ => vec![String::new(); 2],
        };
        let name = |(number, own): (usize, &String)| match &**own {
            name if by_name && !name.is_empty() => own.clone(),
            _ => format!("p{number}"),
        };
        let names: Vec<String> = (1..).zip(&own).map(name).collect();
        let mut seen = BTreeSet::new();
        if let Some(twice) = names.iter().find(|name| !seen.insert(name.to_lowercase())) {
            bail!("--names: two players are called {twice:?}; rename one of their columns");
        }
        let numbers = numbers_in(&own).filter(|_| sample.has_header);
        if !by_name && let Some(numbers) = &numbers {
            sample.warnings.extend(numbering_warning(&own, numbers));
        }
        let numbers = numbers.filter(|_| by_name);
        let aliases = SeatAliases::new(&names, &own, numbers.unwrap_or((1..=own.len()).collect()));
        Ok(Self { names, aliases })
    }

    /// Whether a name could make a spreadsheet take a cell that starts with it for a formula.
    pub fn may_start_a_formula(&self) -> bool {
        let mut names = self.names.iter();
        names.any(|name| !name.starts_with(char::is_alphanumeric))
    }
}

/// The name of a player's column, or what their columns' names share. It may be empty.
fn shared_name(sample: &Sample, columns: &[usize]) -> String {
    // An empty file has no column, even for its hand.
    let name = |at: &usize| {
        let name = sample.shared_items.get(at).or(sample.names.get(*at));
        name.map_or("", |name| name.trim())
    };
    let [first, rest @ ..] = &Vec::from_iter(columns.iter().map(name))[..] else {
        return String::new();
    };
    if rest.is_empty() {
        return (*first).to_owned();
    }
    let mut shared = *first;
    while !rest.iter().all(|name| name.starts_with(shared)) {
        shared = &shared[..shared.floor_char_boundary(shared.len() - 1)];
    }
    // A shared prefix such as `ann_card` or `p1c` still ends in the word for a card, which is
    // dropped.
    let mut words = Sample::words(shared);
    while words.pop_if(|word| is_among("c card hole", word)).is_some() {
        let trimmed = shared.trim_end_matches(|c: char| !c.is_alphanumeric());
        let letters = Sample::plain(trimmed).len() - words.concat().len();
        shared = &trimmed[..trimmed.len() - letters];
    }
    match shared.trim_end_matches(|c: char| !c.is_alphanumeric()) {
        "" => match Heading::of(first).series() {
            shared if shared.topic == Topic::Seat => shared.owner.concat(),
            _ => String::new(),
        },
        shared => shared.to_owned(),
    }
}

/// The number in each name, if the names differ in nothing else.
fn numbers_in(names: &[String]) -> Option<Vec<usize>> {
    let parts = |name: &str| {
        let is_number = |word: &String| word.starts_with(char::is_numeric);
        let (numbers, words): (Vec<_>, Vec<_>) =
            Sample::words(name).into_iter().partition(is_number);
        Some((numbers.first()?.parse::<usize>().ok()?, words))
    };
    let (_, pattern) = parts(names.first()?)?;
    let number = |name: &String| parts(name).filter(|(_, words)| *words == pattern);
    names.iter().map(|name| Some(number(name)?.0)).collect()
}

fn numbering_warning(names: &[String], numbers: &[usize]) -> Option<String> {
    let seat = (0..numbers.len()).find(|&seat| numbers[seat] != seat + 1)?;
    Some(format!(
        "the player in {:?} is called p{} in the results; add --names to call players by their \
         columns' names",
        names[seat],
        seat + 1
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn players(header: &str, held: usize, by_name: bool) -> (PlayerNames, Vec<String>) {
        let mut sample = Sample::of(header);
        let columns = Vec::from_iter(sample.columns());
        let seats = Seats::Columns(columns.chunks(held).map(Vec::from).collect());
        let players = PlayerNames::new(&mut sample, &seats, by_name).unwrap();
        (players, sample.warnings)
    }

    #[test]
    fn a_player_with_a_column_a_card_is_called_what_those_share() {
        for (header, wanted) in [
            ("hand1_0,hand1_1,hand2_0,hand2_1", ["hand1", "hand2"]),
            ("Zoë_card1,Zoë_card2,p2c1,p2c2", ["Zoë", "p2"]),
            ("Al hole card 1,Al hole card 2,x,y", ["Al", "p2"]),
            ("card1_p3,card2_p3,marc1,marc2", ["p3", "marc"]),
        ] {
            assert_eq!(players(header, 2, true).0.names, wanted);
        }
    }

    #[test]
    fn only_other_numbers_get_a_warning() {
        for (header, by_name, warnings) in [
            ("p0,p1", false, 1),
            ("seat1,seat3", false, 1),
            ("p0,p1", true, 0),
            ("Player 1,Player 2", false, 0),
            ("hero,villain1", false, 0),
        ] {
            assert_eq!(players(header, 1, by_name).1.len(), warnings, "{header}");
        }
    }

    #[test]
    fn labels_name_players_by_column_or_by_number() {
        for (header, by_name, result, right, wrong) in [
            (
                "hero,villain",
                false,
                "p1",
                "Hero~1~Player 1~['p1']",
                "villain~2~tie~~heroine",
            ),
            (
                "ann_cards,bob_cards",
                false,
                "p1 p2",
                "Tie~ann and bob~2.0|1",
                "ann",
            ),
            ("p0,p1", false, "p1", "p1~p0~1", "p2"),
            ("p0,p1", true, "p0", "p0~0", "p1~1"),
            ("Al B,Al", true, "Al B", "al b~1", "Al~split"),
        ] {
            let (players, _) = players(header, 1, by_name);
            for (labels, wanted) in [(right, true), (wrong, false)] {
                for label in labels.split('~') {
                    assert_eq!(
                        players.aliases.same_winners(result, label),
                        wanted,
                        "{header} {label}"
                    );
                }
            }
        }
    }
}
