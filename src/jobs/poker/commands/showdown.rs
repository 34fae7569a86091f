//! `showdown`: who wins among the hands of a row.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;

use super::fit::fit;
use super::labels::same_category;
use super::places::{Places, WinCounts};
use super::players::PlayerNames;
use super::ranking::SeatNames;
use super::results::{
    CATEGORY_NAMES, Extras, append_five, category_column, count_categories, short_share,
};
use super::typed;
use crate::jobs::poker::cells::ahead::DealsAhead;
use crate::jobs::poker::cells::deals::{Deals, Seen};
use crate::jobs::poker::flags::{DealOptions, PlayerFlags};
use crate::jobs::poker::generate::{BoardStage, GenerateTableFlags};
use crate::jobs::text::spaced;
use crate::jobs::{Charts, Claim, Command, Fit, Generator, Refusal, Typed, parse};
use crate::poker::{Hand, ManyDeals, Showdown, Standing};
use crate::scorer::{Job, Plan, Worker, same_value, score_with_fast_path};
use crate::table::{Cells, Column, Item, Items, Kind, Recogniser, Reject, Results, Sample, Totals};

pub static SHOWDOWN: Command = Command {
    name: "showdown",
    game: "Poker",
    summary: "Find the winner among the poker hands of each row",
    examples: [
        "--hand AhKd --hand 7c7d --board Ad9c5h2sJd",
        "deals.csv -o winners.csv",
    ],
    reads_tables: true,
    add_flags: ShowdownJob::augment_args,
    configure: |matches| Ok(parse::<ShowdownJob>(matches).into()),
    typed: Some(Typed {
        flag: "hands",
        can_be_slow: false,
        answer: |matches, answer| {
            let job: ShowdownJob = parse(matches);
            let (deal, rules) = (&job.players.deal, job.options().rules);
            typed::showdown(deal, rules, job.explain, &mut answer.lines)
        },
    }),
    generator: Generator {
        add_flags: GenerateTableFlags::augment_args,
        recipe: |matches| parse::<GenerateTableFlags>(matches).deals(BoardStage::Whole),
    },
    claim: Some(Claim {
        refusal: Refusal::Passes,
        // Tried before `poker`, which would score only the one hand with a known name.
        ..Claim::of::<ShowdownJob>(3, |sample| match sample.named(&["p2", "player2"]) {
            None if sample.rows.is_empty() => Fit::No,
            _ => fit(sample),
        })
    }),
    charts: Charts::of("deal"),
};

#[derive(Args, Default)]
struct ShowdownJob {
    #[command(flatten)]
    players: PlayerFlags,

    /// Hands without a board may not share cards
    #[arg(long, help_heading = "Rules")]
    single_deck: bool,

    /// Add each hand's five cards and category, best first
    #[arg(long, help_heading = "Output")]
    explain: bool,
}

impl ShowdownJob {
    fn options(&self) -> DealOptions {
        let mut options = self.players.options();
        if self.single_deck {
            options.rules = options.rules.single_deck();
        }
        options
    }
}

struct ShowdownPlan {
    deals: Deals,
    players: PlayerNames,
    names: SeatNames,
    explain: bool,
}

struct ShowdownWorker<'a> {
    plan: &'a ShowdownPlan,
    ahead: DealsAhead,
    seen: Seen,
    counts: WinCounts,
}

impl Job for ShowdownJob {
    fn recogniser(&self) -> &'static Recogniser {
        self.players.deal.recogniser(false)
    }

    fn numbers_item_columns(&self) -> bool {
        true
    }

    fn has_groups_per_file(&self) -> bool {
        self.players.groups_per_file
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let options = self.options();
        let deals = options.find(sample)?;
        let most = Standing::SEATS;
        ensure!(deals.columns.players() <= most, "more than {most} seats");
        let players = PlayerNames::new(sample, &deals.columns.seats, options.by_name)?;
        Ok(Box::new(ShowdownPlan {
            names: SeatNames::new(&players.names),
            players,
            deals,
            explain: self.explain,
        }))
    }
}

impl Plan for ShowdownPlan {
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
        self.deals.group_column
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "category" => same_category(result, label),
            "winners" | "low_winners" => self.players.aliases.same_winners(result, label),
            "ranking" => self.players.aliases.same_ranking(result, label),
            _ => same_value(result, label),
        }
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(ShowdownWorker {
            plan: self,
            ahead: DealsAhead::default(),
            seen: Seen::default(),
            counts: WinCounts::default(),
        })
    }
}

impl Worker for ShowdownWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let plan = self.plan;
        if let Some(places) = plan.places() {
            return places.score(&mut self.seen, &mut self.counts, item, out);
        }
        let row = item.row();
        let rules = plan.deals.rules.of(row, &mut self.seen.games)?;
        let board = plan.deals.columns.read(row, &mut self.seen.hands)?;
        let hands = &self.seen.hands;
        plan.deals.rules.check_game(row, hands, board)?;
        let showdown = rules.showdown(hands, board)?;
        plan.deals.columns.check_hole_cards(hands, board)?;
        let standings = showdown.standings().iter();
        let standings = standings.map(|&(seat, value)| Standing::new(seat, value));
        let mut cells = out.row(row);
        plan.record(standings.clone(), &mut self.counts, &mut cells);
        if plan.deals.rules.has_lows {
            plan.record_halves(&showdown, &mut cells);
        }
        if plan.explain {
            let hand = |seat: usize| Hand::new(rules, hands[seat], board);
            cells.text(|out| plan.append_hands(standings, hand, out));
        }
        Ok(())
    }

    fn score_batch(&mut self, items: Items, out: &mut Results) {
        let (deals, has_fast_path) = (&self.plan.deals, self.plan.has_fast_path());
        if has_fast_path {
            self.ahead.read(deals, &mut self.seen.games, &items);
        }
        score_with_fast_path(self, items, out, |worker, items, out| {
            if has_fast_path {
                worker.fast_path(items, out);
            }
        });
    }

    fn count(&self, totals: &mut Totals) {
        let counts = &self.counts;
        if self.plan.deals.group_column.is_some() {
            totals.add("deals", counts.deals);
        }
        let players = self.plan.players.names.iter();
        totals.add_group("wins", players.zip(counts.wins.iter().copied()));
        totals.add("splits", counts.splits);
        count_categories(counts.categories, totals);
    }
}

impl ShowdownWorker<'_> {
    /// Scores the next rows for as long as their deals were read ahead.
    fn fast_path(&mut self, items: &mut Items, out: &mut Results) {
        let (deals, numbers) = (&self.ahead.deals, self.ahead.numbers(items));
        let (plan, places, rows) = (self.plan, deals.places(), numbers.zip(items.rows()));
        out.rows_while(items, rows, |(deal, row), mut cells| {
            (places[0][deal].is_hand() && places[1][deal].is_hand()).then_some(())?;
            let explained_by =
                (plan.explain).then(|| plan.deals.rules.of(row, &mut self.seen.games));
            let explained_by = explained_by.transpose().ok()?;
            let standings = places.iter().map(|place| place[deal]);
            plan.record(standings.clone(), &mut self.counts, &mut cells);
            if let Some(rules) = explained_by {
                let hand =
                    |seat: usize| Hand::new(rules, deals.seats[seat][deal], deals.boards[deal]);
                cells.text(|out| plan.append_hands(standings, hand, out));
            }
            Some(())
        });
    }
}

impl ShowdownPlan {
    fn has_fast_path(&self) -> bool {
        (2..=ManyDeals::MOST_SEATS).contains(&self.deals.columns.players())
            && !self.deals.rules.has_lows
    }

    fn places(&self) -> Option<Places<'_>> {
        self.deals.group_column.map(|_| Places {
            deals: &self.deals,
            extras: Extras {
                low: self.deals.rules.has_lows,
                explanation: self.explain,
            },
        })
    }

    /// Fills in who has the best low, and what each player takes.
    fn record_halves(&self, showdown: &Showdown, cells: &mut Cells) {
        let names = &self.players.names;
        let name = |seat: usize, out: &mut Vec<u8>| out.extend(names[seat].bytes());
        cells.text(|out| spaced(showdown.low_winners(), out, name));
        let shares = (0..names.len()).map(|seat| (seat, showdown.share(seat)));
        let shares = shares.filter(|&(_, share)| share > 0.0);
        let name_and_share = |(seat, share): (usize, f64), out: &mut Vec<u8>| {
            write!(out, "{}:{}", names[seat], short_share(share)).expect("a Vec takes any write");
        };
        cells.text(|out| spaced(shares, out, name_and_share));
    }

    /// Fills `winners`, `ranking` and `category`. `standings` has two hands or more, best first,
    /// and then any empty seats.
    #[inline(always)]
    fn record(
        &self,
        standings: impl Iterator<Item = Standing> + Clone,
        counts: &mut WinCounts,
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
