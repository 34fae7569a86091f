//! `showdown`: who wins among the hands of a row.

use anyhow::Result;

use super::find::{Deals, RECOGNISER};
use super::options::{DealFlags, DealOptions};
use super::row_rules::KnownGames;
use super::sample::{Board, TableFlags};
use super::{CATEGORIES, append_five, category_column, same_category, spaced};
use crate::jobs::{About, Claim, Fit, Job, Recipe, Refusal};
use crate::poker::{Cards, Category, Rules, Value};
use crate::table::{
    Column, Item, Kind, Recogniser, Reject, Results, Table, Totals, same_list, same_value,
};

#[derive(clap::Args)]
pub struct Flags {
    /// Add each hand and its category, best first
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    deal: DealFlags,
}

#[derive(Default)]
pub struct Options {
    deal: DealOptions,
    explain: bool,
}

impl From<Flags> for Options {
    fn from(Flags { deal, explain }: Flags) -> Self {
        let deal = deal.into();
        Self { deal, explain }
    }
}

pub struct Showdowns {
    deals: Deals,
    explain: bool,
}

#[derive(Default)]
pub struct Worker {
    hands: Vec<Cards>,
    games: KnownGames,
    wins: Vec<u64>,
    splits: u64,
    categories: [u64; CATEGORIES],
}

impl Job for Showdowns {
    const ABOUT: About = About {
        name: "showdown",
        summary: "Find the winner among the poker hands of each row",
        examples: [
            "--hand AhKd --hand 7c7d --board Ad9c5h2sJd",
            "deals.csv -o winners.csv",
        ],
        typed_flag: "hands",
    };
    const RECOGNISER: &Recogniser = &RECOGNISER;
    // Before `poker`, which would pick the hand with the usual name from among several.
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 3,
        fit: |table| match table.named(&["p2", "player2"]) {
            None if table.rows.is_empty() => Fit::No,
            _ => super::fit(table),
        },
        refusal: Refusal::Passes,
    });

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = TableFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (rules, (hands, board)) = (flags.deal.rules(), flags.deal.typed()?);
        let showdown = rules.showdown(&hands, board)?;
        let winners: Vec<_> = showdown
            .winners()
            .map(|seat| (seat + 1).to_string())
            .collect();
        lines.push(match winners.split_last() {
            Some((last, others @ [_, ..])) => {
                format!("Split: hands {} and {last}", others.join(", "))
            }
            _ => format!("Winner: hand {}", winners[0]),
        });
        let standings = showdown.standings();
        for &(seat, value) in standings {
            let place = 1 + standings.iter().filter(|(_, other)| *other > value).count();
            let hand = rules.deal(hands[seat], board)?;
            let name = if flags.explain {
                hand.description()
            } else {
                value.category().to_string()
            };
            lines.push(format!(
                "{place}. hand {}  {}  {name}",
                seat + 1,
                spaced(hand.best_five())
            ));
        }
        Ok(())
    }

    fn sample(flags: TableFlags) -> Result<Recipe> {
        flags.deals(Board::Whole)
    }

    fn plan(options: &Options, table: &mut Table) -> Result<Self> {
        Ok(Self {
            deals: options.deal.find_several(table)?,
            explain: options.explain,
        })
    }

    fn columns(&self) -> Vec<Column> {
        let text = |name| Column::new(name, Kind::Text);
        let usual = [text("winners"), text("ranking"), category_column()];
        let explained = self.explain.then(|| text("hands"));
        usual.into_iter().chain(explained).collect()
    }

    #[inline(always)]
    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (row, players) = (item.row(), self.deals.columns.players());
        if worker.hands.len() != players {
            (worker.hands, worker.wins) = (vec![Cards::EMPTY; players], vec![0; players]);
        }
        let rules = self.deals.rules.of(row, &mut worker.games)?;
        let board = self.deals.columns.read(row, &mut worker.hands)?;
        let showdown = rules.showdown(&worker.hands, board)?;
        let standings = showdown.standings();
        let (first, best) = standings[0];
        let (class, is_split) = (best.category().class(), standings[1].1 == best);
        worker.categories[usize::from(class)] += 1;
        worker.splits += u64::from(is_split);
        worker.wins[first] += u64::from(!is_split);

        let mut cells = out.row(row);
        cells.text(|out| {
            append_player(b"", first, out);
            for seat in showdown.winners().skip(1) {
                append_player(b" ", seat, out);
            }
        });
        cells.text(|out| {
            append_player(b"", first, out);
            for ((_, above), &(seat, value)) in standings.iter().zip(&standings[1..]) {
                append_player(&[if *above == value { b'=' } else { b'>' }], seat, out);
            }
        });
        cells.word(class);
        if self.explain {
            cells.text(|out| append_hands(standings, rules, &worker.hands, board, out));
        }
        Ok(())
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        let players = (1..).map(|number| format!("p{number}"));
        totals.add_group("wins", players.zip(worker.wins.iter().copied()));
        totals.add("splits", worker.splits);
        totals.add_group("category", Category::ALL.into_iter().zip(worker.categories));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "category" => same_category(result, label),
            "winners" if ["tie", "split", "chop"].contains(&&*label.to_lowercase()) => {
                result.contains(' ')
            }
            "winners" => same_players(result, label),
            "ranking" => {
                let (ours, theirs) = (result.split('>'), label.split('>'));
                let same_tier = |(ours, theirs): (&str, &str)| {
                    same_players(&ours.replace('=', " "), &theirs.replace('=', " "))
                };
                ours.clone().count() == theirs.clone().count() && ours.zip(theirs).all(same_tier)
            }
            _ => same_value(result, label),
        }
    }
}

/// Appends `p1` for the first seat, after `gap`.
#[inline(always)]
fn append_player<const N: usize>(gap: &[u8; N], seat: usize, out: &mut Vec<u8>) {
    out.extend_from_slice(gap);
    if seat < 9 {
        out.extend_from_slice(&[b'p', b'1' + seat as u8]);
    } else {
        out.push(b'p');
        out.extend_from_slice(itoa::Buffer::new().format(seat + 1).as_bytes());
    }
}

/// Appends each player's five cards and category, best first.
fn append_hands(
    standings: &[(usize, Value)],
    rules: Rules,
    hands: &[Cards],
    board: Cards,
    out: &mut Vec<u8>,
) {
    for &(seat, value) in standings {
        let hand = rules
            .deal(hands[seat], board)
            .expect("the showdown dealt it");
        append_player(b"", seat, out);
        out.push(b' ');
        append_five(hand.best_five(), out);
        out.push(b' ');
        out.extend_from_slice(value.category().name().as_bytes());
        out.extend_from_slice(b"; ");
    }
    out.truncate(out.len() - "; ".len());
}

/// Whether two lists name the same players, as `p2`, `Player 2` or `2`.
fn same_players(result: &str, label: &str) -> bool {
    let label = label
        .to_lowercase()
        .replace("player", " ")
        .replace("hand", " ")
        .replace(" and ", " ");
    same_list(result, &label, |player| {
        player
            .trim_start_matches('p')
            .trim_end_matches(".0")
            .to_owned()
    })
}
