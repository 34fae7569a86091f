//! `poker`: the category and rank of one hand a row.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use anyhow::Result;
use clap::ValueEnum;

use super::Scoring;
use super::cards::{
    self, CardOptions, KnownGames, Layout, RowRules, SimpleLayout, read_five_pairs,
};
use super::cells::{names, spaced};
use crate::pipeline::input::Recogniser;
use crate::pipeline::{
    Cells, Chance, Command, ErrorKind, Job, Padded, Plan, Reject, Results, Row, Shortcut, Table,
    Totals, same_value,
};
use crate::poker::{Cards, Category, Hand, Rules, Value};

const CATEGORIES: usize = Category::ALL.len();

/// The `category` and `class` cells, by class.
static CATEGORY_CELLS: [Padded<32>; CATEGORIES] = {
    let mut cells = [Padded::EMPTY.and(b","); CATEGORIES];
    let mut class = 0;
    while class < CATEGORIES {
        let name = Category::ALL[class].name().as_bytes();
        cells[class] = cells[class].and(name).and(&[b',', b'0' + class as u8]);
        class += 1;
    }
    cells
};

#[derive(clap::Args, Default)]
pub struct Poker {
    /// Add the five cards that play, and a description
    #[arg(long)]
    explain: bool,

    /// Write rows from best hand to worst; ties keep their order and rejected rows come last
    #[arg(long, conflicts_with = "shard")]
    sort: bool,

    /// Overrule the detected layout
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    cards: CardOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Pairs of numbers for suit and rank, as in the UCI Poker Hand data set
    Uci,
}

impl Scoring for Poker {
    fn name(&self) -> &'static str {
        "poker"
    }

    fn has_typed_item(&self) -> bool {
        self.cards.has_typed_hands()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (hands, board) = self.cards.typed()?;
        let [hole] = hands[..] else {
            let cause = "poker scores one hand; `croupier showdown` compares several";
            return Err(Reject::new(ErrorKind::TooMany, cause));
        };
        let hand = self.cards.rules().deal(hole, board)?;
        lines.push(hand.value().category().to_string());
        if self.explain {
            lines.push(format!("{}  {}", best_five(&hand), hand.description()));
            lines.push(format!("Rank {}", hand.value().rank()));
        }
        Ok(())
    }
}

/// The five cards that play, with spaces between them.
pub fn best_five(hand: &Hand) -> String {
    hand.best_five().map(|card| card.to_string()).join(" ")
}

impl Command for Poker {
    fn recogniser(&self) -> Recogniser {
        cards::RECOGNISER
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let reading = self.cards.read_one(table, self.format.is_some())?;
        let chance = reading
            .rules
            .fixed()
            .map(|rules| chance(rules, reading.cards));
        let is_usual = reading.rules.fixed() == Some(Rules::default()) && !self.explain;
        let plan = Plan::new(Hands {
            simple: reading.layout.simple().filter(|_| is_usual),
            layout: reading.layout,
            rules: reading.rules,
            explain: self.explain,
        });
        Ok(plan
            .sorted(self.sort)
            .chance(chance)
            .warning(reading.warning))
    }
}

/// The share of each category among all hands of so many cards.
fn chance(rules: Rules, cards: usize) -> Chance {
    type Census = Option<[u64; CATEGORIES]>;
    // A folder may hold thousands of files of one kind.
    static KNOWN: LazyLock<Mutex<HashMap<(Rules, usize), Census>>> = LazyLock::new(Mutex::default);
    Box::new(move || {
        let mut known = KNOWN.lock().expect("counting does not panic");
        let counts = *known
            .entry((rules, cards))
            .or_insert_with(|| rules.census(cards));
        let all: u64 = counts.iter().flatten().sum();
        let share = |(category, count)| (format!("category:{category}"), count as f64 / all as f64);
        Category::ALL
            .into_iter()
            .zip(counts.into_iter().flatten())
            .map(share)
            .collect()
    })
}

#[derive(Default)]
struct Worker {
    categories: [u64; CATEGORIES],
    hands: Vec<Cards>,
    games: KnownGames,
}

struct Hands {
    layout: Layout,
    /// The layout again, if it is simple and the rules and the columns are the usual ones.
    simple: Option<SimpleLayout>,
    rules: RowRules,
    explain: bool,
}

#[inline(always)]
fn record(value: Value, worker: &mut Worker, out: &mut impl Cells) {
    let class = usize::from(value.category().class());
    worker.categories[class] += 1;
    out.padded(&CATEGORY_CELLS[class]);
    out.small_number(value.rank());
}

/// Scores the hands that `read` finds, under the default rules.
fn score_usual(rows: Shortcut, worker: &mut Worker, read: impl Fn(Row) -> Option<Cards>) {
    rows.score(
        #[inline(always)]
        move |row| {
            Some(
                Rules::default()
                    .deal(read(row)?, Cards::EMPTY)
                    .ok()?
                    .value(),
            )
        },
        #[inline(always)]
        |value, out| record(value, worker, out),
    );
}

impl Job for Hands {
    type Worker = Worker;

    fn columns(&self) -> Vec<String> {
        let all = ["category", "class", "rank", "best", "description"];
        names(if self.explain { &all } else { &all[..3] })
    }

    fn score(&self, worker: &mut Worker, row: Row, out: &mut Results) -> Result<(), Reject> {
        let rules = self.rules.of(row, &mut worker.games)?;
        let board = self.layout.read(row, &mut worker.hands)?;
        let hand = rules.deal(worker.hands[0], board)?;
        let value = hand.value();
        record(value, worker, out);
        out.sort_by(value.rank());
        if self.explain {
            spaced(out.cell(), hand.best_five(), |out, card| {
                out.extend(card.letters())
            });
            out.text(hand.description());
        }
        Ok(())
    }

    fn shortcut(&self, worker: &mut Worker, rows: Shortcut) {
        match self.simple {
            Some(SimpleLayout::Cell(column)) => score_usual(
                rows,
                worker,
                #[inline(always)]
                move |row| Cards::from_pairs(row.cell(column)),
            ),
            Some(SimpleLayout::Uci(first)) => {
                score_usual(rows, worker, move |row| read_five_pairs(row, first))
            }
            None => {}
        }
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add_group("category", Category::ALL.into_iter().zip(worker.categories));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "category" | "class" => cards::same_category(result, label),
            "best" => result.parse::<Cards>() == label.parse(),
            _ => same_value(result, label),
        }
    }
}
