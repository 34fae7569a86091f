//! `mahjong`: scores single-suit hands.

use std::sync::LazyLock;

use anyhow::Result;
use clap::Args;

use super::evidence::holds_digits;
use crate::jobs::choose::{fit_by_content, most_rows};
use crate::jobs::lookalikes::has_melds;
use crate::jobs::mahjong::columns::digits;
use crate::jobs::mahjong::recognise;
use crate::jobs::poker::are_surely_numbered;
use crate::jobs::{Answer, Charts, Claim, Command, Fit, Generator, Recipe, Typed, parse};
use crate::mahjong::single_suit::{Condition, Hand, TileCounts, Win, random_win};
use crate::scorer::{Job, Plan, Worker, same_list, same_value, score_with_fast_path};
use crate::table::{
    Cells, Column, Item, Items, Kind, Recogniser, Reject, Results, Role, SEPARATOR, Sample, Totals,
    Words,
};

const CONDITION_SETS: usize = 1 << Condition::ALL.len();

pub static MAHJONG: Command = Command {
    name: "mahjong",
    game: "Mahjong",
    summary: "Score single-suit mahjong hands",
    examples: ["--hand 22233355777888 --explain", "hands.csv -o scored.csv"],
    reads_tables: true,
    add_flags: MahjongJob::augment_args,
    configure: |matches| Ok(parse::<MahjongJob>(matches).into()),
    typed: Some(Typed {
        flag: "hand",
        can_be_slow: false,
        answer: |matches, answer| parse::<MahjongJob>(matches).answer(answer),
    }),
    generator: Generator {
        add_flags: |command| command,
        recipe: |_| {
            Ok(Recipe::rows(["hand"], |rng, _, cells| {
                cells.text(|out| random_win(rng).append_to(out));
            }))
        },
    },
    claim: Some(Claim::of::<MahjongJob>(5, fit)),
    charts: Charts::of("hand"),
};

fn fit(sample: &Sample) -> Fit {
    // Digits with a suit letter are riichi tiles, though this command could read them.
    let is_riichi = most_rows(sample, |row| recognise::weigh_tiles(row) > 1) || has_melds(sample);
    if is_riichi || are_surely_numbered(sample) || !holds_digits(sample) {
        return Fit::No;
    }
    fit_by_content(sample, &recognise::DIGITS)
}

#[derive(Args, Default)]
struct MahjongJob {
    /// Score this hand instead of a file: 14 tiles from 1 to 9, in any order
    #[arg(long, value_name = "TILES", help_heading = "A typed hand")]
    hand: Option<String>,

    /// Show the split and the conditions of a typed hand, which a file's rows always get
    #[arg(long, help_heading = "A typed hand")]
    explain: bool,

    /// Where the hand is: names, numbers from 1 or ranges, joined by commas
    #[arg(short, long, value_name = "COLS", help_heading = "Input")]
    column: Option<String>,
}

struct MahjongPlan {
    hand: Vec<usize>,
    /// The score for each set of conditions.
    scores: [u8; CONDITION_SETS],
}

/// The number of hands with each set of conditions, from which every total follows.
type ConditionCounts = [u64; CONDITION_SETS];

struct MahjongWorker<'a> {
    plan: &'a MahjongPlan,
    counts: ConditionCounts,
    /// For each row of the batch, the hand if the fast path could read it, and its win.
    hands: Vec<Hand>,
    wins: Vec<Win>,
}

impl MahjongJob {
    fn answer(self, Answer { lines, .. }: &mut Answer) -> Result<(), Reject> {
        let win = self.hand.unwrap_or_default().parse::<Hand>()?.score()?;
        lines.push(win.points().to_string());
        if self.explain {
            lines.push(win.split().to_string());
            let conditions = win.conditions();
            lines.extend(conditions.map(|met| format!("{}  {met}", met.points())));
        }
        Ok(())
    }
}

impl Job for MahjongJob {
    fn recogniser(&self) -> &'static Recogniser {
        &recognise::DIGITS
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let hand = match &self.column {
            Some(list) if sample.width() > 0 => sample.select(list)?,
            _ => digits::find_hand(sample, 14..=14)?,
        };
        digits::refuse_spaced_id(sample, &hand, self.column.is_some())?;
        sample.assign(&hand, Role::Item("hand".into()))?;
        let score = |bits| Win::conditions_in(bits).map(Condition::points).sum();
        let scores = std::array::from_fn(score);
        Ok(Box::new(MahjongPlan { hand, scores }))
    }
}

impl Plan for MahjongPlan {
    fn columns(&self) -> Vec<Column> {
        static CONDITIONS: LazyLock<Words> = LazyLock::new(|| {
            let names = |bits| Win::conditions_in(bits).map(Condition::name);
            Words::new((0..CONDITION_SETS).map(|bits| Vec::from_iter(names(bits)).join(" ")))
        });
        vec![
            Column::new("score", Kind::Integer),
            Column::new("sets", Kind::Text),
            Column::new("conditions", Kind::Word(&CONDITIONS)),
        ]
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "score" => same_value(result, label),
            "conditions" => {
                let label = label.to_lowercase().replace("all ", "all");
                let label = label.replace("identical ", "identical");
                same_list(result, &label, Sample::plain)
            }
            _ => same_list(result, label, Sample::plain),
        }
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(MahjongWorker {
            plan: self,
            counts: [0; _],
            hands: Vec::new(),
            wins: Vec::new(),
        })
    }
}

impl Worker for MahjongWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (plan, row) = (self.plan, item.row());
        let mut tiles = TileCounts::default();
        for &column in &plan.hand {
            tiles = tiles.and(row.cell(column))?;
        }
        plan.record(tiles.into_hand()?.score()?, &mut self.counts, out.row(row));
        Ok(())
    }

    fn score_batch(&mut self, items: Items, out: &mut Results) {
        const { assert!(SEPARATOR == 0xFF, "`of_joined` knows this joint") };
        let (plan, hands, wins) = (self.plan, &mut self.hands, &mut self.wins);
        // If the columns are not side by side, all stay unread.
        hands.resize(items.indices().len(), Hand::UNREAD);
        if let [first, ..] = plan.hand[..]
            && plan.hand.is_sorted_by(|left, right| left + 1 == *right)
        {
            let texts = items.stretch(first..first + plan.hand.len());
            for (hand, text) in hands.iter_mut().zip(texts) {
                let read = TileCounts::of_joined(text.bytes()).map(TileCounts::into_hand);
                *hand = read.and_then(Result::ok).unwrap_or(Hand::UNREAD);
            }
        }
        Hand::score_all(hands, wins);
        score_with_fast_path(self, items, out, |worker, items, out| {
            let wins = &worker.wins[worker.wins.len() - items.indices().len()..];
            out.rows_while(items, wins.iter(), |&win, cells| {
                win.is_win()
                    .then(|| worker.plan.record(win, &mut worker.counts, cells))
            });
        });
    }

    fn count(&self, totals: &mut Totals) {
        let Self { plan, counts, .. } = self;
        totals.add("score_sum", 0u8);
        for (bits, &hands) in counts.iter().enumerate().filter(|(_, hands)| **hands > 0) {
            totals.add("score_sum", hands * u64::from(plan.scores[bits]));
            totals.add_group("score", [(plan.scores[bits], hands)].into_iter());
            let conditions = Win::conditions_in(bits).map(|met| (met, hands));
            totals.add_group("condition", conditions);
        }
    }
}

impl MahjongPlan {
    #[inline(always)]
    fn record(&self, win: Win, counts: &mut ConditionCounts, mut cells: Cells) {
        let conditions = win.condition_bits();
        counts[conditions] += 1;
        cells
            .integer(self.scores[conditions])
            .text(|out| win.split().append_to(out))
            .word(conditions);
    }
}
