//! `mahjong`: scores single-suit hands.

use std::sync::LazyLock;

use anyhow::Result;

use super::{digits, tiles};
use crate::jobs::choose::{fit_by_content, most_rows};
use crate::jobs::poker::are_surely_numbered;
use crate::jobs::{About, Claim, Fit, Job, NoFlags, Recipe, Refusal};
use crate::mahjong::single_suit::{Condition, Error, Hand, Tiles, Win, random_win};
use crate::table::{
    Cells, Column, ErrorKind, Item, Items, Kind, Recogniser, Reject, Results, Role, SEPARATOR,
    Sample, Totals, Words, same_list, same_value,
};

const CONDITION_SETS: usize = 1 << Condition::ALL.len();

#[derive(clap::Args)]
pub struct Flags {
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

#[derive(Default)]
pub struct Options {
    column: Option<String>,
}

impl From<Flags> for Options {
    fn from(Flags { column, .. }: Flags) -> Self {
        Self { column }
    }
}

pub struct SingleSuit {
    hand: Vec<usize>,
    /// The score for each set of conditions.
    scores: [u8; CONDITION_SETS],
}

#[derive(Default)]
pub struct Worker {
    counts: Counts,
    /// What was read ahead.
    hands: Vec<Option<Hand>>,
    wins: Vec<Option<Win>>,
}

/// Hands by their set of conditions, from which every total follows.
struct Counts([u64; CONDITION_SETS]);

impl Default for Counts {
    fn default() -> Self {
        Self([0; CONDITION_SETS])
    }
}

impl Job for SingleSuit {
    const ABOUT: About = About {
        name: "mahjong",
        summary: "Score single-suit mahjong hands",
        examples: ["--hand 22233355777888 --explain", "hands.csv -o scored.csv"],
        typed_flag: Some("hand"),
    };
    const RECOGNISER: &Recogniser = &Recogniser {
        weigh: digits::weigh,
        is_garbled: tiles::is_garbled,
        knows_name: |name| digits::HAND.names.contains(&name),
    };
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 5,
        fit: |sample| {
            if are_surely_numbered(sample) {
                return Fit::No;
            }
            // Digits with a suit letter are riichi tiles, though this command could read them.
            if most_rows(sample, |row| tiles::weigh(row) > 1) || tiles::has_melds(sample) {
                return Fit::No;
            }
            fit_by_content(sample, Self::RECOGNISER)
        },
        refusal: Refusal::Stands,
    });

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = NoFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let win = flags.hand.unwrap_or_default().parse::<Hand>()?.score()?;
        lines.push(win.points().to_string());
        if flags.explain {
            lines.push(win.split().to_string());
            let conditions = win.conditions();
            lines.extend(conditions.map(|met| format!("{}  {met}", met.points())));
        }
        Ok(())
    }

    fn sample(_: NoFlags) -> Result<Recipe> {
        Ok(Recipe::rows(["hand"], |rng, _, cells| {
            cells.text(|out| random_win(rng).append_to(out));
        }))
    }

    fn plan(options: &Options, sample: &mut Sample) -> Result<Self> {
        let hand = match &options.column {
            Some(list) if sample.width() > 0 => sample.select(list)?,
            _ => digits::find_hand(sample, 14..=14)?,
        };
        digits::refuse_spaced_id(sample, &hand)?;
        digits::suspect_row_numbers(sample, &hand);
        sample.assign(&hand, Role::Item("hand".into()))?;
        let score = |bits| Win::conditions_in(bits).map(Condition::points).sum();
        let scores = std::array::from_fn(score);
        Ok(Self { hand, scores })
    }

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

    fn score(
        &self,
        Worker { counts, .. }: &mut Worker,
        item: Item,
        out: &mut Results,
    ) -> Result<(), Reject> {
        let (row, mut tiles) = (item.row(), Tiles::default());
        for &column in &self.hand {
            tiles = tiles.and(row.cell(column))?;
        }
        self.record(tiles.into_hand()?.score()?, counts, out.row(row));
        Ok(())
    }

    fn read_ahead(&self, worker: &mut Worker, items: &Items) {
        const { assert!(SEPARATOR == 0xFF, "`of_joined` knows this joint") };
        let Worker { hands, wins, .. } = worker;
        hands.clear();
        if let [first, ..] = self.hand[..]
            && self.hand.is_sorted_by(|left, right| left + 1 == *right)
        {
            let texts = items.stretch(first..first + self.hand.len());
            hands.extend(texts.map(|text| Tiles::of_joined(text.bytes())?.into_hand().ok()));
        }
        hands.resize(items.indices().len(), None);
        Hand::score_all(hands, wins);
    }

    fn score_usual(&self, worker: &mut Worker, items: &mut Items, out: &mut Results) {
        let wins = &worker.wins[worker.wins.len() - items.indices().len()..];
        out.rows_while(items, wins.iter(), |win, cells| {
            win.map(|win| self.record(win, &mut worker.counts, cells))
        });
    }

    fn count(&self, Worker { counts, .. }: &Worker, totals: &mut Totals) {
        totals.add("score_sum", 0u8);
        for (bits, &hands) in counts.0.iter().enumerate().filter(|(_, hands)| **hands > 0) {
            totals.add("score_sum", hands * u64::from(self.scores[bits]));
            totals.add_group("score", [(self.scores[bits], hands)].into_iter());
            totals.add_group(
                "condition",
                Win::conditions_in(bits).map(|met| (met, hands)),
            );
        }
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "score" => same_value(result, label),
            "conditions" => same_list(
                result,
                &label
                    .to_lowercase()
                    .replace("all ", "all")
                    .replace("identical ", "identical"),
                Sample::plain,
            ),
            // A split may hold one set twice.
            _ => {
                same_list(result, label, Sample::plain)
                    && Sample::plain(result).len() == Sample::plain(label).len()
            }
        }
    }
}

impl SingleSuit {
    #[inline(always)]
    fn record(&self, win: Win, counts: &mut Counts, mut cells: Cells) {
        let conditions = win.condition_bits();
        counts.0[conditions] += 1;
        cells
            .integer(self.scores[conditions])
            .text(|out| win.split().append_to(out))
            .word(conditions);
    }
}

impl From<Error> for Reject {
    #[cold]
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::NotATile(_) | Error::Rounded(_) => ErrorKind::Syntax,
            Error::TileCount(..14) => ErrorKind::Incomplete,
            Error::TileCount(_) => ErrorKind::TooMany,
            Error::FifthCopy(_) => ErrorKind::Duplicate,
            Error::NoSplit(_) => ErrorKind::NoWin,
        };
        Self::new(kind, error)
    }
}
