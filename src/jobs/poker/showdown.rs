//! `showdown`: who wins among the hands of a row.

use std::io::Write;

use anyhow::{Result, ensure};

use super::ahead::DealsAhead;
use super::cells::{
    CATEGORIES, CATEGORY_NAMES, Extras, append_five, category_column, count_categories, short_share,
};
use super::deal::{Deals, Seen};
use super::find::RECOGNISER;
use super::options::{DealOptions, PlayerFlags};
use super::places::{self, Places};
use super::players::Players;
use super::ranking::SeatNames;
use super::sample::{Board, TableFlags};
use super::{same_category, typed};
use crate::jobs::{About, Claim, Fit, Job, Recipe, Refusal};
use crate::poker::{Hand, ManyDeals, Showdown, Standing};
use crate::table::{
    Cells, Column, Item, Items, Kind, Recogniser, Reject, Results, Sample, Totals, same_value,
};

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    players: PlayerFlags,

    /// Add each hand's five cards and category, best first
    #[arg(long, help_heading = "Output")]
    explain: bool,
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
    seen: Seen,
    counts: Counts,
    by_row: places::Counts,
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
        typed_flag: Some("hands"),
    };
    const RECOGNISER: &Recogniser = &RECOGNISER;
    // Before `poker`, which would pick the hand with the usual name from among several.
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 3,
        fit: |sample| match sample.named(&["p2", "player2"]) {
            None if sample.rows.is_empty() => Fit::No,
            _ => super::fit(sample),
        },
        refusal: Refusal::Passes,
    });
    const HAS_SEATS: bool = true;

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = TableFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        typed::showdown(&flags.players.deal, flags.explain, lines)
    }

    fn sample(flags: TableFlags) -> Result<Recipe> {
        flags.deals(Board::Whole)
    }

    fn recogniser(options: &Options) -> &'static Recogniser {
        options.deal.recogniser()
    }

    fn plan(options: &Options, sample: &mut Sample) -> Result<Self> {
        let deals = options.deal.find_several(sample)?;
        let most = Standing::SEATS;
        ensure!(deals.columns.players() <= most, "more than {most} seats");
        let players = Players::new(sample, &deals.columns.seats, options.deal.by_name)?;
        Ok(Self {
            names: SeatNames::new(&players.names),
            players,
            deals,
            explain: options.explain,
        })
    }

    fn columns(&self) -> Vec<Column> {
        if let Some(places) = self.places() {
            return places.columns();
        }
        let text = |name| Column {
            starts_with_users_text: self.players.may_start_a_formula(),
            ..Column::new(name, Kind::Text)
        };
        let mut columns = vec![text("winners"), text("ranking"), category_column()];
        if self.deals.rules.has_lows {
            columns.push(Column {
                is_optional: true,
                ..text("low_winners")
            });
            columns.push(text("shares"));
        }
        columns.extend(self.explain.then(|| text("hands")));
        columns
    }

    fn group_column(&self) -> Option<usize> {
        self.deals.group_column()
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        if let Some(places) = self.places() {
            return places.score(&mut worker.seen, &mut worker.by_row, item, out);
        }
        let row = item.row();
        let rules = self.deals.rules.of(row, &mut worker.seen.games)?;
        let board = self.deals.columns.read(row, &mut worker.seen.hands)?;
        let hands = &worker.seen.hands;
        let showdown = rules.showdown(hands, board)?;
        self.deals.columns.check_hole_cards(hands, board)?;
        let standings = showdown.standings().iter();
        let standings = standings.map(|&(seat, value)| Standing::new(seat, value));
        let mut cells = out.row(row);
        self.record(standings.clone(), &mut worker.counts, &mut cells);
        if self.deals.rules.has_lows {
            self.record_halves(&showdown, &mut cells);
        }
        if self.explain {
            let hand = |seat: usize| Hand::new(rules, hands[seat], board);
            cells.text(|out| self.append_hands(standings, hand, out));
        }
        Ok(())
    }

    fn read_ahead(&self, worker: &mut Worker, items: &Items) {
        self.deals.watch(items, &mut worker.seen);
        if self.has_shortcut() {
            worker
                .ahead
                .read(&self.deals, &mut worker.seen.games, items);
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
                let rules = self.deals.rules.of(row, &mut worker.seen.games).ok()?;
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

    fn count(&self, Worker { counts, by_row, .. }: &Worker, totals: &mut Totals) {
        if self.deals.groups.is_some() {
            return by_row.add_to(totals);
        }
        let players = self.players.names.iter();
        totals.add_group("wins", players.zip(counts.wins.iter().copied()));
        totals.add("splits", counts.splits);
        count_categories(counts.categories, totals);
    }

    fn warnings(&self, worker: &Worker) -> Vec<String> {
        Vec::from_iter(worker.seen.warnings.clone())
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "category" => same_category(result, label),
            "winners" | "low_winners" => self.players.same_winners(result, label),
            "ranking" => self.players.same_ranking(result, label),
            _ => same_value(result, label),
        }
    }
}

impl Showdowns {
    fn has_shortcut(&self) -> bool {
        (2..=ManyDeals::MOST_SEATS).contains(&self.deals.columns.players())
            && !self.deals.rules.has_lows
    }

    fn places(&self) -> Option<Places<'_>> {
        Some(Places {
            deals: &self.deals,
            groups: self.deals.groups.as_ref()?,
            extras: Extras {
                low: self.deals.rules.has_lows,
                explanation: self.explain,
            },
        })
    }

    /// Fills in who has the best low, and what each player takes.
    fn record_halves(&self, showdown: &Showdown, cells: &mut Cells) {
        let names = &self.players.names;
        cells.text(|out| {
            append_spaced(showdown.low_winners(), out, |seat, out| {
                out.extend(names[seat].bytes())
            })
        });
        let shares = (0..names.len()).map(|seat| (seat, showdown.share(seat)));
        cells.text(|out| {
            append_spaced(
                shares.filter(|&(_, share)| share > 0.0),
                out,
                |(seat, share), out| {
                    write!(out, "{}:{}", names[seat], short_share(share))
                        .expect("a Vec takes any write");
                },
            );
        });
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

fn append_spaced<T>(
    entries: impl Iterator<Item = T>,
    out: &mut Vec<u8>,
    append: impl Fn(T, &mut Vec<u8>),
) {
    for (at, entry) in entries.enumerate() {
        out.extend((at > 0).then_some(b' '));
        append(entry, out);
    }
}
