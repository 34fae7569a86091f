//! `riichi`: the han, fu and payment of each win.

use std::sync::LazyLock;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use super::hand::{BracketFlags, Spelling};
use super::labels::{same_payment, same_yaku};
use super::win::Typed;
use super::win_columns::WinColumns;
use super::{spaced, tiles};
use crate::jobs::choose::has_known_name;
use crate::jobs::{About, Claim, Fit, Job, NoFlags, Recipe, Refusal};
use crate::mahjong::riichi::generate::{WIN_COLUMNS, win};
use crate::mahjong::riichi::{Limit, Rules, Yaku};
use crate::table::{
    Column, Item, Kind, Recogniser, Reject, Results, Table, Totals, Words, same_list, same_value,
};

static LIMITS: LazyLock<Words> = LazyLock::new(|| Words::new(Limit::ALL));
static YAKU: LazyLock<Words> = LazyLock::new(|| Words::new(Yaku::all()));

#[derive(clap::Args)]
pub struct Flags {
    /// Add the sets, and where each fu comes from
    #[arg(long)]
    explain: bool,

    /// Where the concealed tiles are: names, numbers from 1 or ranges, joined by commas
    #[arg(short, long, value_name = "COLS")]
    column: Option<String>,

    #[command(flatten)]
    brackets: BracketFlags,

    #[command(flatten)]
    typed: Typed,

    #[command(flatten)]
    switches: Switches,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
struct Switches {
    /// Round 4 han 30 fu and 3 han 60 fu up to mangan
    #[arg(long)]
    kiriage: bool,
    /// Count suuankou-tanki, junsei-chuuren, kokushi-13 and daisuushii twice
    #[arg(long)]
    double_yakuman: bool,
    /// Pay 13 or more counted han as a sanbaiman
    #[arg(long)]
    no_counted_yakuman: bool,
    /// Allow tanyao only in a closed hand
    #[arg(long)]
    no_open_tanyao: bool,
    /// Read 0 as a plain five
    #[arg(long)]
    no_red_fives: bool,
    /// The fu of a pair of the wind of both seat and round [default: 4]
    #[arg(long, value_name = "FU", value_parser = PossibleValuesParser::new(["2", "4"]))]
    double_wind_fu: Option<String>,
}

impl Flags {
    fn spelling(&self) -> Spelling {
        Spelling {
            bracket_calls: self.brackets.bracket_calls,
            allows_digits: false,
        }
    }
}

impl Switches {
    fn rules(&self) -> Rules {
        Rules {
            kiriage: self.kiriage,
            double_yakuman: self.double_yakuman,
            counted_yakuman: !self.no_counted_yakuman,
            open_tanyao: !self.no_open_tanyao,
            red_fives: !self.no_red_fives,
            double_wind_is_4_fu: self.double_wind_fu.as_deref() != Some("2"),
        }
    }
}

#[derive(Default)]
pub struct Options {
    column: Option<String>,
    spelling: Spelling,
    rules: Rules,
    explain: bool,
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        Self {
            rules: flags.switches.rules(),
            spelling: flags.spelling(),
            column: flags.column,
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
        fit: |table| {
            if has_known_name(table, Self::RECOGNISER) {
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
    type SampleFlags = NoFlags;
    type Worker = Counts;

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

    fn sample(_: NoFlags) -> Result<Recipe> {
        Ok(Recipe::rows(WIN_COLUMNS, |rng, _, cells| {
            for cell in win(rng) {
                cells.display(cell);
            }
        }))
    }

    fn plan(options: &Options, table: &mut Table) -> Result<Self> {
        Ok(Self {
            columns: WinColumns::find(table, options.column.as_deref(), options.spelling)?,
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
        let (hand, situation) = self.columns.read(row, self.rules)?;
        let score = hand.score(&situation, self.rules)?;
        counts.points += u128::from(score.points());

        let append_yaku = |(yaku, han): (Yaku, u8), out: &mut Vec<u8>| {
            counts.yaku[yaku as usize] += 1;
            YAKU.get(yaku as usize).append_to(out);
            match han {
                ..10 => out.extend_from_slice(&[b':', b'0' + han]),
                _ => out.extend(format!(":{han}").bytes()),
            }
        };
        let mut cells = out.row(row);
        cells
            .integer(score.han())
            .integer(score.fu())
            .integer(score.points())
            .maybe(score.limit(), |cells, limit| cells.word(limit as usize))
            .text(|out| score.payment().append_to(out))
            .integer(score.total())
            .text(|out| spaced(score.yaku(), out, append_yaku));
        if self.explain {
            let (sets, fu) = score.explain(&hand, &situation);
            cells.display(sets).display(fu);
        }
        Ok(())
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
