//! `shanten`: how far each hand is from a win, and the tiles that bring it nearer.

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::hand::{BracketFlags, HandColumns, Spelling};
use super::series::{MELDS, rivals};
use super::{digits, spaced, tiles};
use crate::jobs::choose::{fit_by_content, mostly};
use crate::jobs::poker::are_surely_numbered;
use crate::jobs::{About, Claim, Fit, Job, NoFlags, Recipe, Refusal};
use crate::mahjong::riichi::generate::waiting_hand;
use crate::mahjong::riichi::{Form, Tile};
use crate::table::{
    Blank, Cells, Column, ErrorKind, Item, Kind, Recogniser, Reject, Results, Role, Table, Totals,
    is_blank, same_value,
};

/// From -1 to 8.
const SHANTEN_VALUES: usize = 10;

#[derive(clap::Args)]
pub struct Flags {
    /// Measure these concealed tiles instead of a file; bare digits are one suit
    #[arg(long, value_name = "TILES")]
    hand: Option<String>,

    /// The melds of the typed hand, as in "chi:123m pon:555z"
    #[arg(long, requires = "hand")]
    melds: Option<String>,

    /// Accepted as for the other commands; the useful tiles are always shown
    #[arg(long, hide = true)]
    explain: bool,

    /// The winning shapes to measure against
    #[arg(long, default_value = "any", ignore_case = true)]
    form: FormName,

    /// Where the concealed tiles are: names, numbers from 1 or ranges, joined by commas
    #[arg(short, long, value_name = "COLS")]
    column: Option<String>,

    #[command(flatten)]
    brackets: BracketFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    /// Sets and a pair, seven pairs or thirteen orphans
    Any,
    /// Sets and a pair only
    Standard,
}

impl From<FormName> for Form {
    fn from(name: FormName) -> Self {
        match name {
            FormName::Any => Self::Any,
            FormName::Standard => Self::Standard,
        }
    }
}

#[derive(Default)]
pub struct Options {
    column: Option<String>,
    bracket_calls: bool,
    form: Form,
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        Self {
            column: flags.column,
            bracket_calls: flags.brackets.bracket_calls,
            form: flags.form.into(),
        }
    }
}

pub struct Shanten {
    hand: HandColumns,
    /// Columns that are blank in the first rows, and why a row is rejected if melds turn up there.
    watched: Vec<(usize, String)>,
    form: Form,
}

impl Job for Shanten {
    const ABOUT: About = About {
        name: "shanten",
        summary: "Give each mahjong hand its shanten, and its useful tiles or waits",
        examples: ["--hand 1112345678999", "hands.csv -o measured.csv"],
        typed_flag: Some("hand"),
    };
    const RECOGNISER: &Recogniser = &Recogniser {
        weigh: |cells| match tiles::weigh(cells) {
            // A short hand of digits is told from an id only by being alone in its row.
            0 if matches!(cells, [only] if only.trim().parse::<u64>().is_ok()) => 1,
            0 => digits::weigh(cells),
            weight => weight,
        },
        is_garbled: tiles::is_garbled,
        knows_name: |name| tiles::HAND.names.contains(&name) || MELDS.names.contains(&name),
    };
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 6,
        fit: |table| {
            if are_surely_numbered(table) {
                Fit::No
            } else {
                fit_by_content(table, Self::RECOGNISER)
            }
        },
        refusal: Refusal::Stands,
    });

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = NoFlags;
    type Worker = [u64; SHANTEN_VALUES];

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let [text, melds] = [flags.hand, flags.melds].map(Option::unwrap_or_default);
        let hand = spelling(flags.brackets.bracket_calls).typed(&text, &melds)?;
        let form = flags.form.into();
        let (shanten, useful) = (hand.shanten(form)?, hand.useful(form)?);
        lines.push(shanten.to_string());
        if hand.is_waiting_to_draw() {
            let tiles: Vec<_> = useful.tiles().map(|tile| tile.to_string()).collect();
            let name = if shanten == 0 { "Waits" } else { "Useful" };
            lines.push(format!(
                "{name}: {} ({} left)",
                tiles.join(" "),
                useful.copies()
            ));
        }
        Ok(())
    }

    fn sample(_: NoFlags) -> Result<Recipe> {
        Ok(Recipe::rows(["hand"], |rng, _, cells| {
            cells.text(|out| waiting_hand(rng).append_to(out));
        }))
    }

    fn plan(options: &Options, table: &mut Table) -> Result<Self> {
        let melds = find_melds(table)?;
        let has_tiles = table.rows.iter().any(|row| {
            let cells: Vec<String> = table.columns().map(|at| row[at].clone()).collect();
            tiles::weigh(&cells) > 0
        });
        let is_bare =
            !has_tiles && options.column.is_none() && table.named(tiles::HAND.names).is_none();
        let tiles = if is_bare {
            digits::find_hand(table, 13..=14)?
        } else {
            tiles::find_hand(table, options.column.as_deref())?
        };
        digits::refuse_spaced_id(table, &tiles)?;
        digits::suspect_row_numbers(table, &tiles);
        table.assign(&tiles, Role::Item("hand".into()))?;
        if options.column.is_none() {
            table.warnings.extend(unread_draw(table, &tiles));
        }
        let vacant = table.columns().filter(|&at| table.cells(at).all(is_blank));
        let vacant = Vec::from_iter(vacant);
        table.watched.extend(&vacant);
        Ok(Self {
            watched: vacant
                .into_iter()
                .map(|at| (at, unread_melds(table, at)))
                .collect(),
            hand: HandColumns {
                tiles,
                melds,
                spelling: spelling(options.bracket_calls),
            },
            form: options.form,
        })
    }

    fn columns(&self) -> Vec<Column> {
        vec![
            Column::new("shanten", Kind::Integer),
            Column::optional("useful", Kind::Text),
            Column::optional("useful_count", Kind::Integer),
        ]
    }

    fn score(
        &self,
        counts: &mut Self::Worker,
        item: Item,
        out: &mut Results,
    ) -> Result<(), Reject> {
        let row = item.row();
        let hand = self.hand.read(row)?;
        for (column, cause) in &self.watched {
            if row.cell(*column).contains(&b':') && (MELDS.holds)(row.trimmed(*column)) {
                return Err(Reject::new(ErrorKind::Illegal, cause.clone()));
            }
        }
        let (shanten, useful) = (hand.shanten(self.form)?, hand.useful(self.form)?);
        counts[(shanten + 1) as usize] += 1;
        out.row(row)
            .integer(shanten)
            .text(|out| spaced(useful.tiles(), out, Tile::append_to))
            .maybe(
                hand.is_waiting_to_draw().then(|| useful.copies()),
                Cells::integer,
            );
        Ok(())
    }

    fn vet(&self, counts: &mut Self::Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let has_melds = self.hand.melds.iter().any(|&at| !is_blank(row.trimmed(at)));
        // Poker's starting hands `92s` and `88` are also two tiles, and a small number may be one.
        if let [only] = self.hand.tiles[..]
            && let text = row.trimmed(only)
            && let number = text.strip_suffix('s').unwrap_or(text)
            && number.len() <= 2
            && number.parse::<u8>().is_ok()
            && !has_melds
        {
            return Err(Reject::new(
                ErrorKind::Syntax,
                format!("too short for a hand: {text:?}"),
            ));
        }
        self.score(counts, item, out)
    }

    fn count(&self, counts: &Self::Worker, totals: &mut Totals) {
        totals.add_group("shanten", (-1..).zip(*counts));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        let tiles = |text: &str| self.hand.spelling.tiles_in(text.as_bytes()).ok();
        match column {
            "useful" => tiles(result) == tiles(label),
            _ => same_value(result, label),
        }
    }
}

fn spelling(bracket_calls: bool) -> Spelling {
    Spelling {
        bracket_calls,
        allows_digits: true,
    }
}

/// The columns of the melds, by their names or else by what they hold.
fn find_melds(table: &mut Table) -> Result<Vec<usize>> {
    let named = MELDS.find(table)?;
    let others = mostly(table, MELDS.holds);
    if !named.is_empty() {
        let unread: Vec<_> = others.iter().map(|&at| unread_melds(table, at)).collect();
        table.warnings.extend(unread);
        return Ok(named);
    }
    if let Some(&rival) = others
        .iter()
        .find(|&&at| table.stem(at) != table.stem(others[0]))
    {
        bail!(rivals(table, others[0], rival, "melds"));
    }
    table.assign(&others, Role::Detail("melds"))?;
    Ok(others)
}

/// A warning for a tile that was drawn to the hand, which the result may be meant to have.
fn unread_draw(table: &Table, hand: &[usize]) -> Option<String> {
    const NAMES: [&str; 6] = [
        "draw",
        "drawn",
        "draw_tile",
        "drawn_tile",
        "tsumo",
        "tsumo_tile",
    ];
    let holds_tiles = |&at: &usize| {
        let mut cells = table.cells(at);
        cells.all(|cell| {
            cell.parse::<Tile>().is_ok() || Blank::of(cell.as_bytes()) == Some(Blank::Empty)
        })
    };
    let draw = table.named(&NAMES).filter(holds_tiles)?;
    Some(format!(
        "{} is named as a drawn tile, but is not read; add --column {}, or --ignore-column {}",
        table.describe(&[draw]),
        table.spell(&[hand, &[draw]].concat()),
        table.spell(&[draw])
    ))
}

fn unread_melds(table: &Table, column: usize) -> String {
    format!(
        "{} holds melds, but is not read; name the melds' columns meld1, meld2…, or add \
         --ignore-column {}",
        table.describe(&[column]),
        table.spell(&[column])
    )
}
