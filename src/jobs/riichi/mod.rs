//! `riichi`: the han, fu and payment of each win.

mod fields;
mod options;

use std::sync::LazyLock;

use anyhow::Result;

use super::cells::{append_number, names, spaced};
use super::{Scoring, tiles};
use crate::mahjong::riichi::{Limit, Rules, Yaku};
use crate::pipeline::input::Recogniser;
use crate::pipeline::{
    Cells, Command, Job, Plan, Reject, Results, Row, Table, Totals, same_list, same_value,
};
use fields::{FIELDS, read_win, unread_column};
use options::{Switches, Typed};

/// Each yaku's name and its colon, padded so that copying one is a move of fixed size.
static YAKU_NAMES: LazyLock<Vec<([u8; 16], usize)>> = LazyLock::new(|| {
    let pad = |yaku| {
        let name = format!("{yaku}:");
        (
            std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0)),
            name.len(),
        )
    };
    Yaku::all().map(pad).collect()
});

#[derive(clap::Args, Default)]
pub struct Riichi {
    /// Add the sets, and where each fu comes from
    #[arg(long)]
    explain: bool,

    /// Where the concealed tiles are: names, numbers from 1 or ranges, joined by commas
    #[arg(short, long, value_name = "COLS")]
    column: Option<String>,

    #[command(flatten)]
    typed: Typed,

    #[command(flatten)]
    switches: Switches,
}

impl Scoring for Riichi {
    fn name(&self) -> &'static str {
        "riichi"
    }

    fn has_typed_item(&self) -> bool {
        self.typed.is_given()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (hand, situation) = self.typed.read()?;
        let score = hand.score(&situation, self.switches.rules())?;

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
        if self.explain {
            let (sets, fu) = score.explain(&hand, &situation);
            lines.extend([format!("Sets: {sets}"), format!("Fu: {fu}")]);
        }
        Ok(())
    }
}

impl Command for Riichi {
    fn recogniser(&self) -> Recogniser {
        Recogniser {
            weigh: tiles::weigh,
            knows_name: |name| matches!(name, "wintile" | "winningtile"),
        }
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let fields = fields::find(table)?;
        // The other columns of tiles are not the hand, however many they hold.
        let mut rest = table.clone();
        rest.labels.extend(fields.iter().flatten());
        Ok(Plan::new(Wins {
            hand: tiles::find_hand(&rest, self.column.as_deref())?,
            fields,
            rules: self.switches.rules(),
            explain: self.explain,
        })
        .warning(unread_column(&rest)))
    }
}

struct Wins {
    hand: Vec<usize>,
    fields: [Option<usize>; FIELDS.len()],
    rules: Rules,
    explain: bool,
}

struct Counts {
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
    type Worker = Counts;

    const BLOCK_BYTES: usize = 64 << 10;

    fn columns(&self) -> Vec<String> {
        let all = [
            "han",
            "fu",
            "points",
            "limit_name",
            "payment",
            "total",
            "yaku",
            "sets",
            "fu_detail",
        ];
        names(if self.explain { &all } else { &all[..7] })
    }

    fn score(&self, counts: &mut Counts, row: Row, out: &mut Results) -> Result<(), Reject> {
        let fields = self
            .fields
            .map(|column| column.map_or(&[][..], |column| row.cell(column)));
        let (hand, situation) = read_win(tiles::read(row, &self.hand)?, fields)?;
        let score = hand.score(&situation, self.rules)?;
        out.small_number(score.han());
        out.small_number(score.fu().into());
        out.number(score.points());
        out.cell()
            .extend_from_slice(score.limit().map_or("", Limit::name).as_bytes());
        score.payment().append_to(out.cell());
        out.number(score.total());
        spaced(out.cell(), score.yaku(), |out, (yaku, han)| {
            counts.yaku[yaku as usize] += 1;
            let (name, len) = &YAKU_NAMES[yaku as usize];
            let end = out.len() + len;
            out.extend_from_slice(name);
            out.truncate(end);
            match han {
                ..10 => out.push(b'0' + han),
                _ => append_number(out, han),
            }
        });
        counts.points += u128::from(score.points());
        if self.explain {
            let (sets, fu) = score.explain(&hand, &situation);
            out.text(sets);
            out.text(fu);
        }
        Ok(())
    }

    fn count(&self, counts: &Counts, totals: &mut Totals) {
        totals.add("points_sum", counts.points);
        totals.add_group("yaku", Yaku::all().zip(counts.yaku));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            // Labels may name the yaku without their han.
            "yaku" if !label.contains(':') => same_list(result, label, |yaku| {
                Table::plain(yaku.split(':').next().unwrap_or_default())
            }),
            "yaku" | "sets" | "fu_detail" => same_list(result, label, |entry| {
                entry.to_lowercase().replace('_', "-")
            }),
            _ => same_value(result, label),
        }
    }
}
