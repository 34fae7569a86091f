//! `poker`: the category and rank of one hand a row.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use anyhow::Result;

use super::ahead::DealsAhead;
use super::find::{Deals, RECOGNISER};
use super::options::{DealFlags, DealOptions};
use super::row_rules::KnownGames;
use super::sample::{Board, HandFlags};
use super::{CATEGORIES, append_five, category_column, same_category, spaced};
use crate::jobs::{About, Claim, Job, Recipe, Refusal};
use crate::poker::{Cards, Category, Description, Hand, Rules, Standing};
use crate::table::{
    Cells, Column, ErrorKind, Item, Items, Kind, Recogniser, Reject, Results, Table, Totals, Words,
    same_value,
};

const RANK_COLUMN: usize = 2;

#[derive(clap::Args)]
pub struct Flags {
    /// Add the five cards that play, and a description
    #[arg(long)]
    explain: bool,

    /// Write rows from best hand to worst; ties keep their order and rejected rows come last
    #[arg(long, conflicts_with = "shard")]
    sort: bool,

    #[command(flatten)]
    deal: DealFlags,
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
    explain: bool,
    sort: bool,
}

#[derive(Default)]
pub struct Worker {
    categories: [u64; CATEGORIES],
    games: KnownGames,
    ahead: DealsAhead,
    hands: Vec<Cards>,
}

impl Job for Hands {
    const ABOUT: About = About {
        name: "poker",
        summary: "Give each poker hand its category and rank",
        examples: [
            "--hand TD,JD,KD,AD,QD",
            "hands.csv -o scored.csv --totals totals.csv",
        ],
        typed_flag: "hands",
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
        let (hands, board) = flags.deal.typed()?;
        let [hole] = hands[..] else {
            let cause = "poker scores one hand; `croupier showdown` compares several";
            return Err(Reject::new(ErrorKind::TooMany, cause));
        };
        let hand = flags.deal.rules().deal(hole, board)?;
        lines.push(hand.value().category().to_string());
        if flags.explain {
            lines.push(format!(
                "{}  {}",
                spaced(hand.best_five()),
                hand.description()
            ));
            lines.push(format!("Rank {}", hand.value().rank()));
        }
        Ok(())
    }

    fn sample(flags: HandFlags) -> Result<Recipe> {
        flags.deals(1, Board::Whole)
    }

    fn recogniser(options: &Options) -> &'static Recogniser {
        options.deal.recogniser()
    }

    fn plan(options: &Options, table: &mut Table) -> Result<Self> {
        Ok(Self {
            deals: options.deal.find_one(table)?,
            explain: options.explain,
            sort: options.sort,
        })
    }

    fn columns(&self) -> Vec<Column> {
        static DESCRIPTIONS: LazyLock<Words> = LazyLock::new(|| Words::new(Description::all()));
        let mut columns = vec![
            category_column(),
            Column::new("class", Kind::Integer),
            Column::new("rank", Kind::Integer),
        ];
        if self.explain {
            columns.push(Column::new("best", Kind::Text));
            columns.push(Column::new("description", Kind::Word(&DESCRIPTIONS)));
        }
        columns
    }

    fn sort_column(&self) -> Option<usize> {
        self.sort.then_some(RANK_COLUMN)
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let rules = self.deals.rules.of(row, &mut worker.games)?;
        let board = self.deals.columns.read(row, &mut worker.hands)?;
        let hand = rules.deal(worker.hands[0], board)?;
        self.deals.columns.check_hole_cards(&worker.hands, board)?;
        let standing = Standing::new(0, hand.value());
        let explained = self.explain.then_some(hand);
        record(standing, explained, &mut worker.categories, out.row(row));
        Ok(())
    }

    fn read_ahead(&self, worker: &mut Worker, items: &Items) {
        self.deals.rules.watch(items, &mut worker.games);
        worker.ahead.read(&self.deals, &mut worker.games, items);
    }

    fn score_usual(&self, worker: &mut Worker, items: &mut Items, out: &mut Results) {
        let (deals, numbers) = (&worker.ahead.deals, worker.ahead.numbers(items));
        let (standings, categories) = (&deals.places()[0], &mut worker.categories);
        if !self.explain {
            return out.rows_while(items, standings[numbers].iter(), |&standing, cells| {
                standing
                    .is_hand()
                    .then(|| record(standing, None, categories, cells))
            });
        }
        out.rows_while(items, numbers.zip(items.rows()), |(deal, row), cells| {
            let rules = self.deals.rules.of(row, &mut worker.games).ok()?;
            let hand = Hand::new(rules, deals.seats[0][deal], deals.boards[deal]);
            let standing = standings[deal];
            standing
                .is_hand()
                .then(|| record(standing, Some(hand), categories, cells))
        });
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add_group("category", Category::ALL.into_iter().zip(worker.categories));
    }

    fn warnings(&self, worker: &Worker) -> Vec<String> {
        self.deals.rules.warnings(&worker.games)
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

#[inline(always)]
fn record(
    standing: Standing,
    explained: Option<Hand>,
    categories: &mut [u64; CATEGORIES],
    mut cells: Cells,
) {
    let class = standing.class();
    categories[usize::from(class)] += 1;
    cells.word(class).integer(class).integer(standing.rank());
    if let Some(hand) = explained {
        let five = hand.best_five();
        cells.text(|out| append_five(five, out));
        cells.word(hand.describe(standing.category(), five).0);
    }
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
