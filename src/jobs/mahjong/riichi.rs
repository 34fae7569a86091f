//! `riichi`: the han, fu and payment of each win.

use std::sync::LazyLock;

use anyhow::Result;

use super::hand::{HandFlags, Spelling};
use super::labels::{same_payment, same_yaku};
use super::players::SampleFlags;
use super::rules::Switches;
use super::win::Typed;
use super::win_columns::WinColumns;
use super::{spaced, tiles};
use crate::jobs::choose::has_known_name;
use crate::jobs::{About, Claim, Fit, Job, Recipe, Refusal};
use crate::mahjong::riichi::generate::WIN_COLUMNS;
use crate::mahjong::riichi::{Hand, Limit, Players, Rules, Score, Situation, Yaku};
use crate::table::{
    Cells, Column, Item, Kind, Recogniser, Reject, Results, Sample, Totals, Words, same_list,
    same_value,
};

static LIMITS: LazyLock<Words> = LazyLock::new(|| Words::new(Limit::ALL));
static YAKU: LazyLock<Words> = LazyLock::new(|| Words::new(Yaku::all()));

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    typed: Typed,

    #[command(flatten)]
    switches: Switches,

    #[command(flatten)]
    input: HandFlags,

    /// Add the sets, and where each fu comes from
    #[arg(long, help_heading = "Output")]
    explain: bool,
}

impl Flags {
    fn spelling(&self) -> Spelling {
        Spelling {
            bracket_calls: self.input.bracket_calls,
            allows_digits: false,
        }
    }
}

#[derive(Default)]
pub struct Options {
    column: Option<String>,
    spelling: Spelling,
    /// As the flag gave them.
    players: Option<Players>,
    rules: Rules,
    explain: bool,
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        Self {
            rules: flags.switches.rules(),
            players: flags.switches.seating.players,
            spelling: flags.spelling(),
            column: flags.input.column,
            explain: flags.explain,
        }
    }
}

pub struct Wins {
    columns: WinColumns,
    rules: Rules,
    explain: bool,
}

pub struct Counts {
    points: u128,
    yaku: [u64; Yaku::COUNT],
}

impl Default for Counts {
    fn default() -> Self {
        Self {
            points: 0,
            yaku: [0; Yaku::COUNT],
        }
    }
}

impl Wins {
    #[inline(always)]
    fn fill(
        &self,
        score: &Score,
        (hand, situation): (&Hand, &Situation),
        counts: &mut Counts,
        mut cells: Cells,
    ) {
        counts.points += u128::from(score.points());

        let append_yaku = |(yaku, han): (Yaku, u8), out: &mut Vec<u8>| {
            counts.yaku[yaku as usize] += 1;
            YAKU.get(yaku as usize).append_to(out);
            match han {
                ..10 => out.extend_from_slice(&[b':', b'0' + han]),
                _ => out.extend(format!(":{han}").bytes()),
            }
        };
        cells
            .integer(score.han())
            .integer(score.fu())
            .integer(score.points())
            .maybe(score.limit(), |cells, limit| cells.word(limit as usize))
            .text(|out| score.payment().append_to(out))
            .integer(score.total())
            .text(|out| spaced(score.yaku(), out, append_yaku));
        if self.explain {
            let (sets, fu) = score.explain(hand, situation);
            cells.display(sets).display(fu);
        }
    }
}

impl Job for Wins {
    const ABOUT: About = About {
        name: "riichi",
        summary: "Score riichi mahjong wins: han, fu, payment and yaku",
        examples: [
            "--hand 234m234567p23455s --win-tile 2m --win ron --seat S --round E",
            "wins.csv -o scored.csv",
        ],
        typed_flag: Some("hand"),
    };
    const RECOGNISER: &Recogniser = &Recogniser {
        weigh: tiles::weigh,
        is_garbled: tiles::is_garbled,
        knows_name: |name| matches!(name, "wintile" | "winningtile"),
    };
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 2,
        fit: |sample| {
            if has_known_name(sample, Self::RECOGNISER) {
                Fit::Good
            } else {
                Fit::No
            }
        },
        // Wins that lack a column must not pass for hands to measure.
        refusal: Refusal::IsFinal,
    });

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = SampleFlags;
    type Worker = Counts;

    fn review(flags: &Flags) -> Result<Option<String>> {
        flags.typed.check()?;
        flags.switches.check().map(|()| None)
    }

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let rules = flags.switches.rules();
        let (hand, situation) = flags.typed.read(flags.spelling(), rules)?;
        let score = hand.score(&situation, rules)?;

        let limit = score
            .limit()
            .map(|limit| format!(", {limit}"))
            .unwrap_or_default();
        let (han, fu, points) = (score.han(), score.fu(), score.points());
        lines.push(format!(
            "{han} han {fu} fu{limit}: {points} points ({})",
            score.payment()
        ));
        let yaku: Vec<_> = score
            .yaku()
            .map(|(yaku, han)| format!("{yaku}:{han}"))
            .collect();
        lines.push(yaku.join(" "));
        if score.total() != points {
            lines.push(format!("With honba and sticks: {}", score.total()));
        }
        if flags.explain {
            let (sets, fu) = score.explain(&hand, &situation);
            lines.extend([format!("Sets: {sets}"), format!("Fu: {fu}")]);
        }
        Ok(())
    }

    fn sample(flags: SampleFlags) -> Result<Recipe> {
        flags.recipe(WIN_COLUMNS, |wall| wall.win())
    }

    fn plan(options: &Options, sample: &mut Sample) -> Result<Self> {
        let chosen = options.column.as_deref();
        Ok(Self {
            columns: WinColumns::find(sample, chosen, options.spelling, options.players)?,
            rules: options.rules,
            explain: options.explain,
        })
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![
            Column::new("han", Kind::Integer),
            Column::new("fu", Kind::Integer),
            Column::new("points", Kind::Integer),
            Column::optional("limit_name", Kind::Word(&LIMITS)),
            Column::new("payment", Kind::Text),
            Column::new("total", Kind::Integer),
            Column::new("yaku", Kind::Text),
        ];
        if self.explain {
            columns.extend(["sets", "fu_detail"].map(|name| Column::new(name, Kind::Text)));
        }
        columns
    }

    fn score(&self, counts: &mut Counts, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        self.columns.read(row, self.rules, |hand, situation| {
            let score = hand.score(situation, self.rules);
            self.fill(
                score.as_ref().map_err(Clone::clone)?,
                (hand, situation),
                counts,
                out.row(row),
            );
            Ok(())
        })
    }

    fn count(&self, counts: &Counts, totals: &mut Totals) {
        totals.add("points_sum", counts.points);
        totals.add_group("yaku", Yaku::all().zip(counts.yaku));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "yaku" => same_yaku(result, label),
            "payment" => same_payment(result, label),
            "sets" | "fu_detail" => same_list(result, label, |entry| {
                entry.to_lowercase().replace('_', "-")
            }),
            _ => same_value(result, label),
        }
    }
}
