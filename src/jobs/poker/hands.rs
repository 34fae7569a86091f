//! `poker`: the category and rank of one hand a row.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use anyhow::Result;

use super::ahead::DealsAhead;
use super::cells::{CATEGORIES, Extras, category_column, count_categories};
use super::deal::{Deals, Seen};
use super::find::RECOGNISER;
use super::options::{DealFlags, DealOptions};
use super::sample::{Board, HandFlags};
use super::{same_category, typed};
use crate::jobs::{About, Claim, Job, Recipe, Refusal};
use crate::poker::{Cards, Category, Hand, Rules, Standing};
use crate::table::{
    Cells, Column, Item, Items, Kind, Recogniser, Reject, Results, Sample, Totals, same_value,
};

const RANK_COLUMN: usize = 2;
const COLUMN_HELP: &str = "Where the hand is: names, numbers from 1 or ranges, joined by commas";

#[derive(clap::Args)]
// The shared flags speak of several players.
#[command(mut_arg("hands", |flag| flag.help("Score these cards instead of a file, as in AhKd7c7d2s")))]
#[command(mut_arg("columns", |flag| flag.help(COLUMN_HELP)))]
#[command(mut_arg("single_deck", |flag| flag.hide(true)))]
pub struct Flags {
    #[command(flatten)]
    deal: DealFlags,

    /// Add the five cards that play, and a description
    #[arg(long, help_heading = "Output")]
    explain: bool,

    /// Write rows from best hand to worst; ties keep their order and rejected rows come last
    #[arg(long, conflicts_with = "shard", help_heading = "Output")]
    sort: bool,
}

#[derive(Default)]
pub struct Options {
    deal: DealOptions,
    explain: bool,
    sort: bool,
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        Self {
            deal: flags.deal.into(),
            explain: flags.explain,
            sort: flags.sort,
        }
    }
}

pub struct Hands {
    deals: Deals,
    extras: Extras,
    sort: bool,
}

#[derive(Default)]
pub struct Worker {
    categories: [u64; CATEGORIES],
    seen: Seen,
    ahead: DealsAhead,
}

impl Job for Hands {
    const ABOUT: About = About {
        name: "poker",
        summary: "Give each poker hand its category and rank",
        examples: [
            "--hand TD,JD,KD,AD,QD",
            "hands.csv -o scored.csv --totals totals.csv",
        ],
        typed_flag: Some("hands"),
    };
    const RECOGNISER: &Recogniser = &RECOGNISER;
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 4,
        fit: super::fit,
        refusal: Refusal::Stands,
    });

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = HandFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        typed::hand(&flags.deal, flags.explain, lines)
    }

    fn sample(flags: HandFlags) -> Result<Recipe> {
        flags.deals(1, Board::Whole)
    }

    fn recogniser(options: &Options) -> &'static Recogniser {
        options.deal.recogniser()
    }

    fn plan(options: &Options, sample: &mut Sample) -> Result<Self> {
        let extras = Extras {
            low: options.deal.has_lows,
            explanation: options.explain,
        };
        Ok(Self {
            deals: options.deal.find_one(sample)?,
            extras,
            sort: options.sort,
        })
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![
            category_column(),
            Column::new("class", Kind::Integer),
            Column::new("rank", Kind::Integer),
        ];
        columns.extend(self.extras.columns());
        columns
    }

    fn sort_column(&self) -> Option<usize> {
        self.sort.then_some(RANK_COLUMN)
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let rules = self.deals.rules.of(row, &mut worker.seen.games)?;
        let board = self.deals.columns.read(row, &mut worker.seen.hands)?;
        let hand = rules.deal(worker.seen.hands[0], board)?;
        self.deals
            .columns
            .check_hole_cards(&worker.seen.hands, board)?;
        let standing = Standing::new(0, hand.value());
        self.record_in_full(standing, hand, &mut worker.categories, out.row(row));
        Ok(())
    }

    fn read_ahead(&self, worker: &mut Worker, items: &Items) {
        self.deals.watch(items, &mut worker.seen);
        worker
            .ahead
            .read(&self.deals, &mut worker.seen.games, items);
    }

    fn score_usual(&self, worker: &mut Worker, items: &mut Items, out: &mut Results) {
        let (deals, numbers) = (&worker.ahead.deals, worker.ahead.numbers(items));
        let (standings, categories) = (&deals.places()[0], &mut worker.categories);
        if !self.extras.explanation && !self.extras.low {
            return out.rows_while(items, standings[numbers].iter(), |&standing, mut cells| {
                standing
                    .is_hand()
                    .then(|| record(standing, categories, &mut cells))
            });
        }
        out.rows_while(items, numbers.zip(items.rows()), |(deal, row), cells| {
            let rules = self.deals.rules.of(row, &mut worker.seen.games).ok()?;
            let hand = Hand::new(rules, deals.seats[0][deal], deals.boards[deal]);
            let standing = standings[deal];
            standing
                .is_hand()
                .then(|| self.record_in_full(standing, hand, categories, cells))
        });
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        count_categories(worker.categories, totals);
    }

    fn warnings(&self, worker: &Worker) -> Vec<String> {
        Vec::from_iter(worker.seen.warnings.clone())
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "category" | "class" => same_category(result, label),
            "best" => result.parse::<Cards>() == label.parse(),
            _ => same_value(result, label),
        }
    }

    /// The share of each category among all hands of so many cards.
    fn chance(&self) -> Vec<(String, f64)> {
        let rules = self.deals.rules.fixed();
        let counts = rules.and_then(|rules| census(rules, self.deals.cards));
        let all: u64 = counts.iter().flatten().sum();
        let share = |(category, count)| (format!("category:{category}"), count as f64 / all as f64);
        let categories = Category::ALL.into_iter();
        categories
            .zip(counts.into_iter().flatten())
            .map(share)
            .collect()
    }
}

impl Hands {
    #[inline(always)]
    fn record_in_full(
        &self,
        standing: Standing,
        hand: Hand,
        categories: &mut [u64; CATEGORIES],
        mut cells: Cells,
    ) {
        record(standing, categories, &mut cells);
        self.extras.record(hand, standing.category(), &mut cells);
    }
}

#[inline(always)]
fn record(standing: Standing, categories: &mut [u64; CATEGORIES], cells: &mut Cells) {
    let class = standing.class();
    categories[usize::from(class)] += 1;
    cells.word(class).integer(class).integer(standing.rank());
}

/// Remembers what it counts, since a folder may hold thousands of files of one kind.
fn census(rules: Rules, cards: usize) -> Option<[u64; CATEGORIES]> {
    type Known = HashMap<(Rules, usize), Option<[u64; CATEGORIES]>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().expect("counting does not panic");
    *known
        .entry((rules, cards))
        .or_insert_with(|| rules.census(cards))
}
