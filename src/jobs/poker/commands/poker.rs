//! `poker`: the category and rank of one hand a row.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use anyhow::Result;
use clap::Args;

use super::fit::fit;
use super::labels::same_category;
use super::results::{CATEGORIES, Extras, category_column, count_categories};
use super::typed;
use crate::jobs::poker::cells::ahead::DealsAhead;
use crate::jobs::poker::cells::deals::{Deals, Seen};
use crate::jobs::poker::flags::DealFlags;
use crate::jobs::poker::generate::{BoardStage, GenerateHandFlags};
use crate::jobs::{Charts, Claim, Command, Generator, Typed, parse};
use crate::poker::{Cards, Category, Hand, Rules, Standing};
use crate::scorer::{Illustration, Job, Plan, Worker, same_value, score_with_fast_path};
use crate::table::{Cells, Column, Item, Items, Kind, Recogniser, Reject, Results, Sample, Totals};

const COLUMN_HELP: &str = "Where the hand is: names, numbers from 1 or ranges, joined by commas";

pub static POKER: Command = Command {
    name: "poker",
    game: "Poker",
    summary: "Give each poker hand its category and rank",
    examples: [
        "--hand TD,JD,KD,AD,QD",
        "hands.csv -o scored.csv --totals totals.csv",
    ],
    reads_tables: true,
    add_flags: PokerJob::augment_args,
    configure: |matches| Ok(parse::<PokerJob>(matches).into()),
    typed: Some(Typed {
        flag: "hands",
        can_be_slow: false,
        answer: |matches, answer| {
            let PokerJob { deal, explain, .. } = parse(matches);
            typed::hand(&deal, explain, &mut answer.lines)
        },
    }),
    generator: Generator {
        add_flags: GenerateHandFlags::augment_args,
        recipe: |matches| parse::<GenerateHandFlags>(matches).deals(1, BoardStage::Whole),
    },
    claim: Some(Claim::of::<PokerJob>(4, fit)),
    charts: Charts::of("hand"),
};

#[derive(Args, Default)]
// The help of the shared flags speaks of several players, so it is replaced.
#[command(mut_arg("hands", |flag| flag.help("Score these cards instead of a file, as in AhKd7c7d2s")))]
#[command(mut_arg("columns", |flag| flag.help(COLUMN_HELP)))]
struct PokerJob {
    #[command(flatten)]
    deal: DealFlags,

    /// Add the five cards that play, and a description
    #[arg(long, help_heading = "Output")]
    explain: bool,

    /// Write rows from best hand to worst; ties keep their order and rejected rows come last
    #[arg(long, conflicts_with = "shard", help_heading = "Output")]
    sort: bool,
}

struct PokerPlan {
    deals: Deals,
    extras: Extras,
    sort: bool,
}

/// A count for each of the 16 classes that a standing's bits can hold, so that counting needs no
/// bounds check.
type ClassCounts = [u64; 16];

struct PokerWorker<'a> {
    plan: &'a PokerPlan,
    categories: ClassCounts,
    seen: Seen,
    ahead: DealsAhead,
}

impl Job for PokerJob {
    fn recogniser(&self) -> &'static Recogniser {
        self.deal.recogniser(false)
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let options = self.deal.options();
        let extras = Extras {
            low: options.has_lows,
            explanation: self.explain,
        };
        let mut deals = options.find(sample)?;
        // A lone hand's rank is that of its high half, with or without the columns for its low.
        deals.rules.takes_hi_lo = true;
        Ok(Box::new(PokerPlan {
            deals,
            extras,
            sort: self.sort,
        }))
    }
}

impl Plan for PokerPlan {
    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![
            category_column(),
            Column::new("class", Kind::Integer),
            Column {
                is_sort_key: self.sort,
                ..Column::new("rank", Kind::Integer)
            },
        ];
        columns.extend(self.extras.columns());
        columns
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "category" | "class" => same_category(result, label),
            "best" => result.parse::<Cards>() == label.parse(),
            _ => same_value(result, label),
        }
    }

    /// The share of each category among all hands of so many cards.
    fn illustration(&self, _: &Sample) -> Illustration {
        let rules = self.deals.rules.fixed();
        let counts = rules.and_then(|rules| census(rules, self.deals.cards));
        let all: u64 = counts.iter().flatten().sum();
        let share = |(category, count)| (format!("category:{category}"), count as f64 / all as f64);
        let counts = Category::ALL.into_iter().zip(counts.into_iter().flatten());
        Illustration {
            chance: counts.map(share).collect(),
            ..Illustration::default()
        }
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(PokerWorker {
            plan: self,
            categories: [0; _],
            seen: Seen::default(),
            ahead: DealsAhead::default(),
        })
    }
}

impl Worker for PokerWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (plan, row, seen) = (self.plan, item.row(), &mut self.seen);
        let rules = plan.deals.rules.of(row, &mut seen.games)?;
        let board = plan.deals.columns.read(row, &mut seen.hands)?;
        plan.deals.rules.check_game(row, &seen.hands, board)?;
        let hand = rules.deal(seen.hands[0], board)?;
        plan.deals.columns.check_hole_cards(&seen.hands, board)?;
        let standing = Standing::new(0, hand.value());
        plan.record_in_full(standing, hand, &mut self.categories, out.row(row));
        Ok(())
    }

    fn score_batch(&mut self, items: Items, out: &mut Results) {
        let plan = self.plan;
        self.ahead.read(&plan.deals, &mut self.seen.games, &items);
        score_with_fast_path(self, items, out, Self::fast_path);
    }

    fn count(&self, totals: &mut Totals) {
        count_categories(std::array::from_fn(|class| self.categories[class]), totals);
    }
}

impl PokerWorker<'_> {
    /// Scores the next rows for as long as their hands were read ahead.
    fn fast_path(&mut self, items: &mut Items, out: &mut Results) {
        let (deals, numbers) = (&self.ahead.deals, self.ahead.numbers(items));
        let (standings, categories) = (&deals.places()[0], &mut self.categories);
        if !self.plan.extras.explanation && !self.plan.extras.low {
            return out.rows_while(items, standings[numbers].iter(), |&standing, mut cells| {
                standing
                    .is_hand()
                    .then(|| record(standing, categories, &mut cells))
            });
        }
        out.rows_while(items, numbers.zip(items.rows()), |(deal, row), cells| {
            let rules = self.plan.deals.rules.of(row, &mut self.seen.games).ok()?;
            let hand = Hand::new(rules, deals.seats[0][deal], deals.boards[deal]);
            let standing = standings[deal];
            standing
                .is_hand()
                .then(|| self.plan.record_in_full(standing, hand, categories, cells))
        });
    }
}

impl PokerPlan {
    #[inline(always)]
    fn record_in_full(
        &self,
        standing: Standing,
        hand: Hand,
        categories: &mut ClassCounts,
        mut cells: Cells,
    ) {
        record(standing, categories, &mut cells);
        self.extras.record(hand, standing.category(), &mut cells);
    }
}

#[inline(always)]
fn record(standing: Standing, categories: &mut ClassCounts, cells: &mut Cells) {
    let class = standing.class();
    categories[usize::from(class)] += 1;
    cells.word(class).integer(class).integer(standing.rank());
}

/// Counts the hands of each category, and caches the counts, since a folder may hold thousands of
/// files of one kind.
fn census(rules: Rules, cards: usize) -> Option<[u64; CATEGORIES]> {
    type Known = HashMap<(Rules, usize), Option<[u64; CATEGORIES]>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().expect("counting does not panic");
    let count = || rules.census(cards);
    *known.entry((rules, cards)).or_insert_with(count)
}
