//! `shanten`: how far each hand is from a win, and the tiles that bring it nearer.

use anyhow::Result;
use clap::ValueEnum;

use super::{digits, spaced, tiles};
use crate::jobs::choose::{fit_by_content, mostly};
use crate::jobs::{About, Claim, Job, NoFlags, Recipe, Refusal};
use crate::mahjong::riichi::generate::waiting_hand;
use crate::mahjong::riichi::{Error, Form, Hand, Tile, Tiles};
use crate::mahjong::single_suit;
use crate::table::{
    Cells, Column, Item, Kind, Recogniser, Reject, Results, Table, Totals, same_value,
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
    form: Form,
}

impl From<Flags> for Options {
    fn from(Flags { column, form, .. }: Flags) -> Self {
        let form = form.into();
        Self { column, form }
    }
}

pub struct Shanten {
    hand: Vec<usize>,
    melds: Option<usize>,
    form: Form,
}

impl Job for Shanten {
    const ABOUT: About = About {
        name: "shanten",
        summary: "Give each mahjong hand its shanten, and its useful tiles or waits",
        examples: ["--hand 1112345678999", "hands.csv -o measured.csv"],
        typed_flag: "hand",
    };
    const RECOGNISER: &Recogniser = &Recogniser {
        weigh: |cells| match tiles::weigh(cells) {
            // A short hand of digits is told from an id only by being alone in its row.
            0 if matches!(cells, [only] if only.trim().parse::<u64>().is_ok()) => 1,
            0 => digits::weigh(cells),
            weight => weight,
        },
        is_garbled: tiles::is_garbled,
        knows_name: |name| tiles::HAND.names.contains(&name) || tiles::MELD_NAMES.contains(&name),
    };
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 6,
        fit: |table| fit_by_content(table, Self::RECOGNISER),
        refusal: Refusal::Stands,
    });

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = NoFlags;
    type Worker = [u64; SHANTEN_VALUES];

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let [text, melds] = [flags.hand, flags.melds].map(Option::unwrap_or_default);
        let (hand, form) = (
            Hand::with_melds(read_text(&text)?, melds.as_bytes())?,
            flags.form.into(),
        );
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
        let has_tiles = table.rows.iter().any(|row| tiles::weigh(row) > 0);
        let is_bare =
            !has_tiles && options.column.is_none() && table.named(tiles::HAND.names).is_none();
        let mut melds = mostly(table, |cell| {
            Hand::with_melds(Tiles::default(), cell.as_bytes())
                .is_ok_and(|hand| hand != Hand::default())
        });
        Ok(Self {
            hand: if is_bare {
                digits::find_hand(table, 13..=14)?
            } else {
                tiles::find_hand(table, options.column.as_deref())?
            },
            melds: table.named(&tiles::MELD_NAMES).or(melds.pop()),
            form: options.form,
        })
    }

    fn columns(&self) -> Vec<Column> {
        vec![
            Column::new("shanten", Kind::Integer),
            Column::new("useful", Kind::Text),
            Column::new("useful_count", Kind::Integer),
        ]
    }

    fn score(
        &self,
        counts: &mut Self::Worker,
        item: Item,
        out: &mut Results,
    ) -> Result<(), Reject> {
        let row = item.row();
        let cells = self.hand.iter().map(|&column| row.cell(column));
        let tiles = tiles::read(row, &self.hand).or_else(|error| or_bare_digits(error, cells))?;
        let hand = Hand::with_melds(tiles, self.melds.map_or(&[], |column| row.cell(column)))?;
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

    fn count(&self, counts: &Self::Worker, totals: &mut Totals) {
        totals.add_group("shanten", (-1..).zip(*counts));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "useful" => read_text(result).ok() == read_text(label).ok(),
            _ => same_value(result, label),
        }
    }
}

fn read_text(text: &str) -> Result<Tiles, Reject> {
    let cells = [text.as_bytes()].into_iter();
    text.parse().or_else(|error| or_bare_digits(error, cells))
}

/// Tries cells that are no riichi tiles as bare digits, in the forms that `mahjong` reads.
fn or_bare_digits<'a>(
    error: Error,
    mut cells: impl Iterator<Item = &'a [u8]>,
) -> Result<Tiles, Reject> {
    match (
        cells.try_fold(single_suit::Tiles::default(), single_suit::Tiles::and),
        &error,
    ) {
        (Ok(digits), Error::Unreadable { .. }) => Ok(Tiles::from_single_suit(digits)?),
        (Err(rounded @ single_suit::Error::Rounded(_)), _) => Err(rounded.into()),
        _ => Err(error.into()),
    }
}
