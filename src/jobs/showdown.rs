//! `showdown`: who wins among the hands of a row.

use anyhow::Result;

use super::Scoring;
use super::cards::{self, CardOptions, KnownGames, Layout, RowRules};
use super::cells::{append_number, names, spaced};
use super::poker::best_five;
use crate::pipeline::input::Recogniser;
use crate::pipeline::{
    Command, Job, Plan, Reject, Results, Row, Table, Totals, same_list, same_value,
};
use crate::poker::{Cards, Category};

#[derive(clap::Args, Default)]
pub struct Showdown {
    /// Add each hand and its category, best first
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    cards: CardOptions,
}

impl Scoring for Showdown {
    fn name(&self) -> &'static str {
        "showdown"
    }

    fn has_typed_item(&self) -> bool {
        self.cards.has_typed_hands()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (rules, (hands, board)) = (self.cards.rules(), self.cards.typed()?);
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
            let name = if self.explain {
                hand.description()
            } else {
                value.category().to_string()
            };
            lines.push(format!(
                "{place}. hand {}  {}  {name}",
                seat + 1,
                best_five(&hand)
            ));
        }
        Ok(())
    }
}

impl Command for Showdown {
    fn recogniser(&self) -> Recogniser {
        cards::RECOGNISER
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let reading = self.cards.read_several(table)?;
        let deals = Deals {
            layout: reading.layout,
            rules: reading.rules,
            explain: self.explain,
        };
        Ok(Plan::new(deals).warning(reading.warning))
    }
}

struct Deals {
    layout: Layout,
    rules: RowRules,
    explain: bool,
}

#[derive(Default)]
struct Worker {
    hands: Vec<Cards>,
    games: KnownGames,
    wins: Vec<u64>,
    splits: u64,
    categories: [u64; Category::ALL.len()],
}

impl Job for Deals {
    type Worker = Worker;

    fn columns(&self) -> Vec<String> {
        let all = ["winners", "ranking", "category", "hands"];
        names(if self.explain { &all } else { &all[..3] })
    }

    fn score(&self, worker: &mut Worker, row: Row, out: &mut Results) -> Result<(), Reject> {
        let rules = self.rules.of(row, &mut worker.games)?;
        let board = self.layout.read(row, &mut worker.hands)?;
        let showdown = rules.showdown(&worker.hands, board)?;
        let standings = showdown.standings();
        let (first, best) = standings[0];

        spaced(out.cell(), showdown.winners(), append_player);
        let ranking = out.cell();
        append_player(ranking, first);
        for ((_, above), &(seat, value)) in standings.iter().zip(&standings[1..]) {
            ranking.push(if *above == value { b'=' } else { b'>' });
            append_player(ranking, seat);
        }
        out.cell()
            .extend_from_slice(best.category().name().as_bytes());
        if self.explain {
            let describe = |&(seat, value): &(usize, crate::poker::Value)| {
                let hand = rules
                    .deal(worker.hands[seat], board)
                    .expect("the showdown dealt it");
                format!("p{} {} {}", seat + 1, best_five(&hand), value.category())
            };
            out.text(
                standings
                    .iter()
                    .map(describe)
                    .collect::<Vec<_>>()
                    .join("; "),
            );
        }

        worker.categories[usize::from(best.category().class())] += 1;
        worker.wins.resize(worker.hands.len(), 0);
        if standings[1].1 == best {
            worker.splits += 1
        } else {
            worker.wins[first] += 1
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
            "category" => cards::same_category(result, label),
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

#[inline]
fn append_player(out: &mut Vec<u8>, seat: usize) {
    match seat {
        ..9 => out.extend([b'p', b'1' + seat as u8]),
        _ => {
            out.push(b'p');
            append_number(out, seat + 1);
        }
    }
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
