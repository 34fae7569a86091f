//! `shanten`: how far each hand is from a win, and the tiles that bring it nearer.

use anyhow::Result;
use clap::ValueEnum;

use super::cells::{names, spaced};
use super::hand_column::mostly;
use super::{Scoring, digits, tiles};
use crate::mahjong::riichi::{Error, Form, Hand, Tiles};
use crate::mahjong::single_suit;
use crate::pipeline::input::Recogniser;
use crate::pipeline::{Cells, Command, Job, Plan, Reject, Results, Row, Table, Totals, same_value};

/// From -1 to 8.
const SHANTEN_VALUES: usize = 10;

#[derive(clap::Args, Default)]
pub struct Shanten {
    /// Measure these concealed tiles instead of a file; bare digits are one suit
    #[arg(long, value_name = "TILES", conflicts_with_all = ["files", "totals"])]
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

#[derive(Clone, Copy, Default, ValueEnum)]
enum FormName {
    /// Sets and a pair, seven pairs or thirteen orphans
    #[default]
    Any,
    /// Sets and a pair only
    Standard,
}

impl Shanten {
    fn form(&self) -> Form {
        match self.form {
            FormName::Any => Form::Any,
            FormName::Standard => Form::Standard,
        }
    }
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

impl Scoring for Shanten {
    fn name(&self) -> &'static str {
        "shanten"
    }

    fn has_typed_item(&self) -> bool {
        self.hand.is_some()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let [text, melds] =
            [&self.hand, &self.melds].map(|text| text.as_deref().unwrap_or_default().as_bytes());
        let tiles =
            Tiles::from_bytes(text).or_else(|error| or_bare_digits(error, [text].into_iter()))?;
        let hand = Hand::with_melds(tiles, melds)?;
        let (shanten, useful) = (hand.shanten(self.form())?, hand.useful(self.form())?);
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
}

impl Command for Shanten {
    fn recogniser(&self) -> Recogniser {
        Recogniser {
            weigh: |cells| match tiles::weigh(cells) {
                // A short hand of digits is told from an id only by being alone in its row.
                0 if matches!(cells, [only] if only.trim().parse::<u64>().is_ok()) => 1,
                0 => digits::weigh(cells),
                weight => weight,
            },
            knows_name: |name| {
                tiles::HAND.names.contains(&name) || tiles::MELD_NAMES.contains(&name)
            },
        }
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let has_tiles = table.rows.iter().any(|row| tiles::weigh(row) > 0);
        let is_bare =
            !has_tiles && self.column.is_none() && table.named(tiles::HAND.names).is_none();
        let mut melds = mostly(table, |cell| {
            Hand::with_melds(Tiles::default(), cell.as_bytes())
                .is_ok_and(|hand| hand != Hand::default())
        });
        Ok(Plan::new(Hands {
            hand: if is_bare {
                digits::find_hand(table, 13..=14)?
            } else {
                tiles::find_hand(table, self.column.as_deref())?
            },
            melds: table.named(&tiles::MELD_NAMES).or(melds.pop()),
            form: self.form(),
        }))
    }
}

struct Hands {
    hand: Vec<usize>,
    melds: Option<usize>,
    form: Form,
}

impl Job for Hands {
    type Worker = [u64; SHANTEN_VALUES];

    const BLOCK_BYTES: usize = 64 << 10;

    fn columns(&self) -> Vec<String> {
        names(&["shanten", "useful", "useful_count"])
    }

    fn score(&self, counts: &mut Self::Worker, row: Row, out: &mut Results) -> Result<(), Reject> {
        let cells = self.hand.iter().map(|&column| row.cell(column));
        let tiles = tiles::read(row, &self.hand).or_else(|error| or_bare_digits(error, cells))?;
        let hand = Hand::with_melds(tiles, self.melds.map_or(&[], |column| row.cell(column)))?;
        let (shanten, useful) = (hand.shanten(self.form)?, hand.useful(self.form)?);
        out.number(shanten);
        spaced(out.cell(), useful.tiles(), |out, tile| tile.append_to(out));
        if hand.is_waiting_to_draw() {
            out.small_number(useful.copies().into())
        } else {
            out.text("")
        }
        counts[(shanten + 1) as usize] += 1;
        Ok(())
    }

    fn count(&self, counts: &Self::Worker, totals: &mut Totals) {
        totals.add_group("shanten", (-1..).zip(*counts));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        let tiles = |text: &str| {
            let text = text.as_bytes();
            Tiles::from_bytes(text)
                .or_else(|error| or_bare_digits(error, [text].into_iter()))
                .ok()
        };
        match column {
            "useful" => tiles(result) == tiles(label),
            _ => same_value(result, label),
        }
    }
}
