//! `discard`: the best tile to give up from each hand, or a ranking of all.

use anyhow::{Result, ensure};

use super::cells::add_tiles;
use super::measuring::{self, Columns, Counts, TYPED_HEADING, describe_useful, fill_measures};
use super::players::{SampleFlags, find_kita};
use super::series::{DORA, SEEN};
use super::spaced;
use crate::jobs::choose::mostly;
use crate::jobs::{About, Job, Recipe};
use crate::mahjong::riichi::generate::TURN_COLUMNS;
use crate::mahjong::riichi::{Discard, Form};
use crate::table::{Cells, Column, Item, Kind, Recogniser, Reject, Results, Role, Sample, Totals};

/// Words in the name of a column whose tiles lie on the table.
const VISIBLE: [&str; 11] = [
    "seen",
    "visible",
    "river",
    "rivers",
    "pond",
    "ponds",
    "discards",
    "discarded",
    "kawa",
    "sutehai",
    "dora",
];
const VISIBLE_IN_JAPANESE: [&str; 3] = ["捨", "河", "ドラ"];

#[derive(clap::Args, Default)]
pub struct Flags {
    #[command(flatten)]
    measuring: measuring::Flags,

    /// The dora indicators, which are visible tiles too
    #[arg(long, value_name = "TILES", help_heading = TYPED_HEADING)]
    dora: Option<String>,

    /// Give a row for each discard, best first, as a typed hand always gets
    #[arg(long, help_heading = "Output")]
    all: bool,
}

pub struct Discards {
    columns: Columns,
    form: Form,
    lists_all: bool,
}

impl Job for Discards {
    const ABOUT: About = About {
        name: "discard",
        summary: "Find the best tile to discard from each mahjong hand that has just drawn",
        examples: [
            "--hand 123456789m1155p7z",
            "turns.csv --expect discard=played",
        ],
        typed_flag: Some("hand"),
    };
    const RECOGNISER: &Recogniser = measuring::RECOGNISER;

    type Flags = Flags;
    type Options = Flags;
    type SampleFlags = SampleFlags;
    type Worker = Counts;

    fn review(flags: &Flags) -> Result<Option<String>> {
        flags
            .measuring
            .check(&[("dora", &flags.dora)])
            .map(|()| None)
    }

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (hand, mut view) = flags.measuring.typed()?;
        add_tiles(
            &mut view.seen,
            flags.dora.unwrap_or_default().as_bytes(),
            "dora",
        )?;
        let line = |Discard {
                        tile,
                        shanten,
                        useful,
                    }| {
            format!(
                "{tile}  shanten {shanten}  {}",
                describe_useful(shanten, useful)
            )
        };
        lines.extend(hand.discards(flags.measuring.form(), &view)?.map(line));
        Ok(())
    }

    fn sample(flags: SampleFlags) -> Result<Recipe> {
        flags.recipe(TURN_COLUMNS, |wall| wall.turn())
    }

    fn plan(flags: &Flags, sample: &mut Sample) -> Result<Self> {
        let mut roles = sample.roles.values();
        ensure!(
            !flags.all || !roles.any(|role| matches!(role, Role::Label(_))),
            "--expect compares a label with the best discards, and --all lists the others too; drop --all"
        );
        let mut seen = flags.measuring.seen_columns(sample)?;
        let is_chosen = !seen.is_empty();
        if !is_chosen {
            seen = SEEN.find(sample)?;
        }
        let dora = DORA.find(sample)?.into_iter().map(|at| (at, "dora"));
        let visible = seen
            .into_iter()
            .map(|at| (at, "seen"))
            .chain(dora)
            .collect();
        let kita = find_kita(sample, flags.measuring.players());
        let columns = Columns::find(&flags.measuring, sample, visible, kita)?;
        sample.warnings.extend(unread_visible(sample, is_chosen));
        Ok(Self {
            columns,
            form: flags.measuring.form(),
            lists_all: flags.all,
        })
    }

    fn columns(&self) -> Vec<Column> {
        [
            vec![Column::new("discard", Kind::Text)],
            measuring::measures(),
        ]
        .concat()
    }

    fn is_row_for_row(&self) -> bool {
        !self.lists_all
    }

    fn score(&self, counts: &mut Counts, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let (hand, view) = self.columns.read(row)?;
        if self.lists_all {
            let all = hand.discards(self.form, &view)?;
            out.uncounted += all.len() - 1;
            for (place, each) in all.enumerate() {
                if place == 0 {
                    counts.add(each.shanten);
                }
                fill(out.row(row), each, std::iter::empty());
            }
        } else {
            let mut tied = hand.best_discards(self.form, &view)?;
            let first = tied.next().expect("a hand that has drawn holds a tile");
            counts.add(first.shanten);
            fill(out.row(row), first, tied);
        }
        Ok(())
    }

    fn count(&self, counts: &Counts, totals: &mut Totals) {
        counts.add_to(totals);
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        if column != "discard" {
            return self.columns.agrees(column, result, label);
        }
        let [best, chosen] =
            [result, label].map(|text| self.columns.tiles_in(text).unwrap_or_default());
        chosen.len() > 0
            && chosen
                .kinds()
                .all(|tile| best.kinds().any(|each| each == tile))
    }
}

#[inline]
fn fill(mut cells: Cells, first: Discard, tied: impl Iterator<Item = Discard>) {
    let all = [first].into_iter().chain(tied);
    cells.text(|out| spaced(all, out, |each, out| each.tile.append_to(out)));
    fill_measures(&mut cells, first.shanten, Some(first.useful));
}

/// A warning for columns of tiles that are named as lying on the table. Unless others were chosen,
/// one of the series `seen` is left out only if it repeats another.
fn unread_visible(sample: &Sample, is_chosen: bool) -> Option<String> {
    let is_named = |&at: &usize| {
        let words = Sample::words(sample.heading(at));
        let is_visible = words.iter().any(|word| VISIBLE.contains(&&**word))
            || VISIBLE_IN_JAPANESE
                .iter()
                .any(|word| sample.heading(at).contains(word));
        is_visible && (is_chosen || sample.stem(at) != "seen")
    };
    let unread = Vec::from_iter(mostly(sample, SEEN.holds).into_iter().filter(is_named));
    let (described, spelled) = (sample.describe(&unread), sample.flag_value(&unread));
    (!unread.is_empty()).then(|| {
        format!(
            "the tiles in {described} seem to be visible, but do not come off useful_count; name \
             them beside any others, as in --seen-column {spelled}, or add --ignore-column {spelled}"
        )
    })
}
