//! The flags that several mahjong commands share.

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::cells::hand::TileNotation;
use super::cells::numbers::TileFormat;
use super::cells::values::{add_tiles, read_kita};
use super::names::HANDS;
use crate::mahjong::riichi::{Form, Hand, Players, Tiles, View};
use crate::table::{Reject, Role, Sample};

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct HandFlags {
    /// Where the concealed tiles are: names, numbers from 1 or ranges, joined by commas
    #[arg(short, long, value_name = "COLS", help_heading = "Input")]
    pub column: Option<String>,

    /// Read a set in brackets, as in 234m55s(567p)[111z], as an open meld
    #[arg(long, help_heading = "Input")]
    bracket_calls: bool,

    /// Say how numbers stand for tiles
    #[arg(long, ignore_case = true, help_heading = "Input")]
    format: Option<TileFormat>,
}

impl HandFlags {
    /// The columns that `--column` names, which get their role whatever their names.
    pub fn chosen(&self, sample: &mut Sample) -> Result<Option<Vec<usize>>> {
        let list = self.column.as_ref().filter(|_| sample.width() > 0);
        let columns = list.map(|list| sample.select(list)).transpose()?;
        sample.assign(
            columns.as_deref().unwrap_or_default(),
            Role::Item("hand".into()),
        )?;
        Ok(columns)
    }

    pub fn notation(&self) -> TileNotation {
        TileNotation {
            bracket_calls: self.bracket_calls,
            format: self.format,
            ..TileNotation::default()
        }
    }
}

/// Refuses flags such as `--dora` without `--hand`, since beside a file they would go unread. `parts`
/// has the name and the value of each flag.
pub fn refuse_parts_without_hand(
    hand: &Option<String>,
    parts: &[(&str, &Option<String>)],
) -> Result<()> {
    let given = parts.iter().find(|(_, text)| text.is_some());
    let Some(&(name, _)) = given.filter(|_| hand.is_none()) else {
        return Ok(());
    };
    let column = name.replace('-', "_");
    bail!("--{name} is for a typed --hand; a file gives it for each row, in a column {column}")
}

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct PlayersFlag {
    /// The number of players; three have no 2m to 8m and no chi, and may have kita [default: each row's
    /// column players, or 4]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["3", "4"]).map(parse))]
    #[arg(help_heading = "Rules")]
    pub players: Option<Players>,
}

fn parse(number: String) -> Players {
    match &*number {
        "3" => Players::Three,
        _ => Players::Four,
    }
}

const TYPED_HEADING: &str = "A typed hand";

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct MeasureFlags {
    /// Measure these concealed tiles instead of a file, as in 123m406p23s11777z: 0 is a red five, 1z
    /// to 7z are winds and dragons, and bare digits are one suit
    #[arg(long, value_name = "TILES", help_heading = TYPED_HEADING)]
    hand: Option<String>,

    /// The melds, as in "chi:123m pon:555z kan:1111p ankan:9999s"
    #[arg(long, help_heading = TYPED_HEADING)]
    melds: Option<String>,

    /// The other visible tiles, which come off the count of useful ones
    #[arg(long, value_name = "TILES", help_heading = TYPED_HEADING)]
    seen: Option<String>,

    /// The dora indicators, which are visible tiles too
    #[arg(long, value_name = "TILES", help_heading = TYPED_HEADING)]
    dora: Option<String>,

    /// The norths set aside, with --players 3
    #[arg(long, value_name = "N", help_heading = TYPED_HEADING)]
    kita: Option<String>,

    /// The winning shapes to measure against; standard leaves out seven pairs and thirteen orphans
    #[arg(long, default_value = "any", ignore_case = true)]
    #[arg(help_heading = "Rules")]
    form: FormName,

    #[command(flatten)]
    pub seating: PlayersFlag,

    #[command(flatten)]
    pub input: HandFlags,

    /// Where the other visible tiles are, which come off useful_count [default: seen, discards
    /// or the like]
    #[arg(long, value_name = "COLS", conflicts_with = "hand")]
    #[arg(help_heading = "Input")]
    pub seen_column: Option<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FormName {
    #[default]
    Any,
    Standard,
}

impl MeasureFlags {
    pub fn form(&self) -> Form {
        match self.form {
            FormName::Any => Form::Any,
            FormName::Standard => Form::Standard,
        }
    }

    pub fn notation(&self) -> TileNotation {
        TileNotation {
            allows_digits: true,
            ..self.input.notation()
        }
    }

    /// The columns that `--seen-column` names, which get their role.
    pub fn chosen_seen(&self, sample: &mut Sample) -> Result<Option<Vec<usize>>> {
        let Some(list) = self.seen_column.as_ref().filter(|_| sample.width() > 0) else {
            return Ok(None);
        };
        let mut columns = sample.select(list)?;
        columns.sort_unstable();
        columns.dedup();
        let hand = sample.item_columns().find(|at| columns.contains(at));
        let named = sample.named(HANDS).filter(|_| self.input.column.is_none());
        if let Some(hand) = hand.or(named).filter(|at| columns.contains(at)) {
            bail!(
                "--seen-column is for tiles outside the hand, and takes in {}",
                sample.describe(&[hand])
            );
        }
        sample.assign(&columns, Role::Detail("seen"))?;
        Ok(Some(columns))
    }

    /// Refuses the parts of a typed hand beside a file.
    pub fn check(&self) -> Result<()> {
        let parts = [
            ("melds", &self.melds),
            ("seen", &self.seen),
            ("dora", &self.dora),
            ("kita", &self.kita),
        ];
        refuse_parts_without_hand(&self.hand, &parts)
    }

    pub fn typed(&self) -> Result<(Hand, View), Reject> {
        let [hand, melds, seen, dora, kita] =
            [&self.hand, &self.melds, &self.seen, &self.dora, &self.kita]
                .map(|text| text.as_deref().unwrap_or_default());
        let mut view = View {
            players: self.seating.players.unwrap_or_default(),
            seen: Tiles::default(),
            kita: read_kita(kita.as_bytes())?,
        };
        for (tiles, part) in [(seen, "seen"), (dora, "dora")] {
            add_tiles(
                &mut view.seen,
                &self.notation().spelled(tiles.as_bytes())?,
                part,
            )?;
        }
        Ok((self.notation().typed(hand, melds)?, view))
    }
}
