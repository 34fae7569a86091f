//! `showdown`: who wins among the hands of a row.

use anyhow::{Result, ensure};

use super::ahead::DealsAhead;
use super::find::{Deals, RECOGNISER};
use super::options::{DealOptions, PlayerFlags};
use super::players::Players;
use super::ranking::SeatNames;
use super::row_rules::KnownGames;
use super::sample::{Board, TableFlags};
use super::{CATEGORIES, CATEGORY_NAMES, append_five, category_column, same_category, spaced};
use crate::jobs::{About, Claim, Fit, Job, Recipe, Refusal};
use crate::poker::{Cards, Category, Hand, ManyDeals, Standing};
use crate::table::{
    Cells, Column, Item, Items, Kind, Recogniser, Reject, Results, Table, Totals, same_value,
};

#[derive(clap::Args)]
pub struct Flags {
    /// Add each hand and its category, best first
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    players: PlayerFlags,
}

#[derive(Default)]
pub struct Options {
    deal: DealOptions,
    explain: bool,
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        Self {
            deal: flags.players.into(),
            explain: flags.explain,
        }
    }
}

pub struct Showdowns {
    deals: Deals,
    players: Players,
    names: SeatNames,
    explain: bool,
}

#[derive(Default)]
pub struct Worker {
    ahead: DealsAhead,
    hands: Vec<Cards>,
    games: KnownGames,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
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
    const HAS_SEATS: bool = true;

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = TableFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (rules, (hands, board)) = (flags.players.deal.rules(), flags.players.deal.typed()?);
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

    fn recogniser(options: &Options) -> &'static Recogniser {
        options.deal.recogniser()
    }

    fn plan(options: &Options, table: &mut Table) -> Result<Self> {
        let deals = options.deal.find_several(table)?;
        let most = Standing::SEATS;
        ensure!(deals.columns.players() <= most, "more than {most} seats");
        let players = Players::new(table, &deals.columns.seats, options.deal.by_name)?;
        Ok(Self {
            names: SeatNames::new(&players.names),
            players,
            deals,
            explain: options.explain,
        })
    }

    fn columns(&self) -> Vec<Column> {
        let text = |name| Column {
            starts_with_users_text: self.players.may_start_a_formula(),
            ..Column::new(name, Kind::Text)
        };
        let usual = [text("winners"), text("ranking"), category_column()];
        let explained = self.explain.then(|| text("hands"));
        usual.into_iter().chain(explained).collect()
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let rules = self.deals.rules.of(row, &mut worker.games)?;
        let board = self.deals.columns.read(row, &mut worker.hands)?;
        let hands = &worker.hands;
        let showdown = rules.showdown(hands, board)?;
        self.deals.columns.check_hole_cards(hands, board)?;
        let standings = showdown.standings().iter();
        let standings = standings.map(|&(seat, value)| Standing::new(seat, value));
        let mut cells = out.row(row);
        self.record(standings.clone(), &mut worker.counts, &mut cells);
        if self.explain {
            let hand = |seat: usize| Hand::new(rules, hands[seat], board);
            cells.text(|out| self.append_hands(standings, hand, out));
        }
        Ok(())
    }

    fn read_ahead(&self, worker: &mut Worker, items: &Items) {
        self.deals.rules.watch(items, &mut worker.games);
        if self.has_shortcut() {
            worker.ahead.read(&self.deals, &mut worker.games, items);
        }
    }

    fn score_usual(&self, worker: &mut Worker, items: &mut Items, out: &mut Results) {
        if !self.has_shortcut() {
            return;
        }
        let (deals, numbers) = (&worker.ahead.deals, worker.ahead.numbers(items));
        let places = deals.places();
        out.rows_while(
            items,
            numbers.zip(items.rows()),
            |(deal, row), mut cells| {
                (places[0][deal].is_hand() && places[1][deal].is_hand()).then_some(())?;
                let rules = self.deals.rules.of(row, &mut worker.games).ok()?;
                let standings = places.iter().map(|place| place[deal]);
                self.record(standings.clone(), &mut worker.counts, &mut cells);
                if self.explain {
                    let hand =
                        |seat: usize| Hand::new(rules, deals.seats[seat][deal], deals.boards[deal]);
                    cells.text(|out| self.append_hands(standings, hand, out));
                }
                Some(())
            },
        );
    }

    fn count(&self, Worker { counts, .. }: &Worker, totals: &mut Totals) {
        let players = self.players.names.iter();
        totals.add_group("wins", players.zip(counts.wins.iter().copied()));
        totals.add("splits", counts.splits);
        totals.add_group("category", Category::ALL.into_iter().zip(counts.categories));
    }

    fn warnings(&self, worker: &Worker) -> Vec<String> {
        self.deals.rules.warnings(&worker.games)
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "category" => same_category(result, label),
            "winners" => self.players.same_winners(result, label),
            "ranking" => self.players.same_ranking(result, label),
            _ => same_value(result, label),
        }
    }
}

impl Showdowns {
    fn has_shortcut(&self) -> bool {
        (2..=ManyDeals::MOST_SEATS).contains(&self.deals.columns.players())
    }

    /// Fills the usual cells from two standings or more, best first, and any empty seats.
    #[inline(always)]
    fn record(
        &self,
        standings: impl Iterator<Item = Standing> + Clone,
        counts: &mut Counts,
        cells: &mut Cells,
    ) {
        let mut rest = standings.clone();
        let [best, second] = [rest.next(), rest.next()].map(|next| next.expect("two hands"));
        let (class, is_winner) = (best.class(), |hand: &Standing| hand.rank() == best.rank());
        counts.categories[usize::from(class)] += 1;
        if is_winner(&second) {
            counts.splits += 1;
            let winners = standings.clone().take_while(is_winner);
            cells.text(|out| self.names.append(winners, *b"  ", out));
        } else {
            if counts.wins.len() <= best.seat() {
                counts.wins.resize(best.seat() + 1, 0);
            }
            counts.wins[best.seat()] += 1;
            cells.text(|out| self.names.append_one(best, out));
        }
        cells.text(|out| self.names.append(standings, *b">=", out));
        cells.word(class);
    }

    /// Appends each player's five cards and category, best first.
    #[inline(never)]
    fn append_hands(
        &self,
        standings: impl Iterator<Item = Standing>,
        hand_at: impl Fn(usize) -> Hand,
        out: &mut Vec<u8>,
    ) {
        for standing in standings.take_while(|standing| standing.is_hand()) {
            self.names.append_one(standing, out);
            out.push(b' ');
            append_five(hand_at(standing.seat()).best_five(), out);
            out.push(b' ');
            CATEGORY_NAMES.get(standing.class().into()).append_to(out);
            out.extend_from_slice(b"; ");
        }
        out.truncate(out.len() - "; ".len());
    }
}
