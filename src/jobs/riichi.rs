//! `riichi`: the han, fu and payment of each win.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;

use super::cells::{append_number, names, spaced};
use super::{Scoring, tiles};
use crate::mahjong::riichi::notation::bare;
use crate::mahjong::riichi::{
    Error, Flags, Hand, Limit, Rules, Situation, Tile, Tiles, WinBy, Wind, Yaku,
};
use crate::pipeline::input::Recogniser;
use crate::pipeline::{
    Cells, Command, Job, Plan, Reject, Results, Row, Table, Totals, same_list, same_value,
};

/// The names of each column of a win but `hand`. The first four columns are required.
const FIELDS: [&[&str]; 10] = [
    &["win_tile", "winning_tile"],
    &["win", "win_type"],
    &["seat", "seat_wind"],
    &["round", "round_wind"],
    &tiles::MELD_NAMES,
    &["dora", "dora_indicators", "dora_indicator"],
    &[
        "ura",
        "ura_dora",
        "ura_indicators",
        "ura_indicator",
        "ura_dora_indicators",
    ],
    &["flags", "flag"],
    &["honba"],
    &["sticks", "riichi_sticks"],
];
const REQUIRED: usize = 4;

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

#[derive(clap::Args, Default)]
#[command(next_help_heading = "A typed win")]
#[group(requires = "hand")]
struct Typed {
    /// Score these concealed tiles, winning tile included, instead of a file
    #[arg(long, value_name = "TILES", conflicts_with_all = ["files", "totals"])]
    #[arg(requires_all = ["win_tile", "win", "seat", "round"])]
    hand: Option<String>,
    /// The tile that completed the hand
    #[arg(long, value_name = "TILE")]
    win_tile: Option<String>,
    /// ron or tsumo
    #[arg(long, value_name = "HOW")]
    win: Option<String>,
    /// The winner's wind: E (the dealer), S, W or N
    #[arg(long, value_name = "WIND")]
    seat: Option<String>,
    /// The round's wind
    #[arg(long, value_name = "WIND")]
    round: Option<String>,
    /// As in "chi:123m pon:555z kan:1111p ankan:9999s"
    #[arg(long)]
    melds: Option<String>,
    /// The dora indicators
    #[arg(long, value_name = "TILES")]
    dora: Option<String>,
    /// The ura-dora indicators
    #[arg(long, value_name = "TILES")]
    ura: Option<String>,
    /// Any of riichi double-riichi ippatsu rinshan chankan haitei houtei tenhou chiihou
    #[arg(long)]
    flags: Option<String>,
    /// The repeat counters
    #[arg(long, value_name = "N")]
    honba: Option<String>,
    /// The riichi sticks on the table
    #[arg(long, value_name = "N")]
    sticks: Option<String>,
}

#[derive(clap::Args, Default)]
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

/// Reads a win from its concealed tiles and the text of its [`FIELDS`].
#[inline]
fn read_win(concealed: Tiles, fields: [&[u8]; FIELDS.len()]) -> Result<(Hand, Situation), Reject> {
    let [
        win_tile,
        win,
        seat,
        round,
        melds,
        dora,
        ura,
        flags,
        honba,
        sticks,
    ] = fields;
    let named = |field: usize| move |error| Reject::from(error).within(FIELDS[field][0]);
    let hand = Hand::with_melds(concealed, melds)?;
    if concealed.len() == 0 || bare(win_tile).is_empty() {
        // A row without a win is incomplete, whatever else it lacks.
        hand.check_winning_count()?;
    }
    let situation = Situation {
        win_tile: Tile::from_bytes(win_tile).map_err(named(0))?,
        win_by: WinBy::from_bytes(win).map_err(named(1))?,
        seat: Wind::from_bytes(seat).map_err(named(2))?,
        round: Wind::from_bytes(round).map_err(named(3))?,
        dora: Tiles::from_bytes(dora).map_err(named(5))?,
        ura: Tiles::from_bytes(ura).map_err(named(6))?,
        flags: Flags::from_bytes(flags).map_err(named(7))?,
        honba: read_count(honba).map_err(named(8))?,
        sticks: read_count(sticks).map_err(named(9))?,
    };
    Ok((hand, situation))
}

#[inline]
fn read_count(text: &[u8]) -> Result<u16, Error> {
    match bare(text) {
        [] => Ok(0),
        digits => {
            let digits = str::from_utf8(digits.strip_suffix(b".0").unwrap_or(digits));
            let count = digits.ok().and_then(|digits| digits.parse().ok());
            count.ok_or_else(|| Error::unreadable("a count", text))
        }
    }
}

impl Scoring for Riichi {
    fn name(&self) -> &'static str {
        "riichi"
    }

    fn has_typed_item(&self) -> bool {
        self.typed.hand.is_some()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let Typed {
            hand,
            win_tile,
            win,
            seat,
            round,
            melds,
            dora,
            ura,
            flags,
            honba,
            sticks,
        } = &self.typed;
        let fields = [
            win_tile, win, seat, round, melds, dora, ura, flags, honba, sticks,
        ];
        let fields = fields.map(|text| text.as_deref().unwrap_or_default().as_bytes());
        let (hand, situation) = read_win(hand.as_deref().unwrap_or_default().parse()?, fields)?;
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
        let fields = FIELDS.map(|names| table.named(names));
        let missing = (0..REQUIRED).filter(|&field| fields[field].is_none());
        let missing: Vec<&str> = missing.map(|field| FIELDS[field][0]).collect();
        if !missing.is_empty() && !table.rows.is_empty() {
            bail!(
                "no column is named {}; the columns are {}",
                missing.join(" or "),
                table.listing()
            );
        }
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

/// A warning for a column that is named like part of a win, but is not read.
fn unread_column(rest: &Table) -> Option<String> {
    const PREFIXES: [&str; 7] = [
        "dora", "ura", "meld", "riichi", "ippatsu", "honba", "kyotaku",
    ];
    let is_like = |&column: &usize| {
        PREFIXES
            .iter()
            .any(|prefix| rest.key(column).starts_with(prefix))
    };
    let known = FIELDS.map(|names| names[0]).join(", ");
    let column = rest.describe(&[rest.columns().find(is_like)?]);
    Some(format!(
        "{column} is not read; a win's columns are hand, {known}"
    ))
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
        score.payment().write_to(out.cell());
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
