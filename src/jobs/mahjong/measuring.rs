//! What `shanten` and `discard` share: their flags, reading a hand and the table around it, and
//! the columns that measure it.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use super::cells::{add_tiles, read_kita};
use super::hand::{HandColumns, HandFlags, Spelling, need_typed};
use super::players::{PlayersFlag, doubts};
use super::series::{MELDS, rivals};
use super::{digits, spaced, tiles};
use crate::jobs::choose::mostly;
use crate::jobs::vocabulary::{Blank, VOCABULARY, is_blank};
use crate::mahjong::riichi::{Form, Hand, Players, Tile, Tiles, Useful, View};
use crate::scorer::same_value;
use crate::table::{Cells, Column, ErrorKind, Kind, Recogniser, Reject, Role, Row, Sample, Totals};

pub static RECOGNISER: Recogniser = Recogniser {
    weigh: |cells| match tiles::weigh(cells) {
        // A short hand of digits is told from an id only by being alone in its row.
        0 if matches!(cells, [only] if only.trim().parse::<u64>().is_ok()) => 1,
        0 => digits::weigh(cells),
        weight => weight,
    },
    is_garbled: tiles::is_garbled,
    knows_name: |name| tiles::HAND.names.contains(&name) || MELDS.names.contains(&name),
    vocabulary: &VOCABULARY,
};

pub const TYPED_HEADING: &str = "A typed hand";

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

    /// The norths set aside, with --players 3
    #[arg(long, value_name = "N", help_heading = TYPED_HEADING)]
    kita: Option<String>,

    /// The winning shapes to measure against; standard leaves out seven pairs and thirteen orphans
    #[arg(long, default_value = "any", ignore_case = true)]
    #[arg(help_heading = "Rules")]
    form: FormName,

    #[command(flatten)]
    seating: PlayersFlag,

    #[command(flatten)]
    input: HandFlags,

    /// Where the other visible tiles are, which come off useful_count
    #[arg(long, value_name = "COLS", conflicts_with = "hand")]
    #[arg(help_heading = "Input")]
    seen_column: Option<String>,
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

    pub fn players(&self) -> Players {
        self.seating.players.unwrap_or_default()
    }

    fn spelling(&self) -> Spelling {
        Spelling {
            bracket_calls: self.input.bracket_calls,
            allows_digits: true,
        }
    }

    /// Refuses the parts of a typed hand beside a file. `more` are the command's own.
    pub fn check(&self, more: &[(&str, &Option<String>)]) -> Result<()> {
        let parts = [
            ("melds", &self.melds),
            ("seen", &self.seen),
            ("kita", &self.kita),
        ];
        need_typed(&self.hand, &[&parts, more].concat())
    }

    pub fn typed(&self) -> Result<(Hand, View), Reject> {
        let [hand, melds, seen, kita] = [&self.hand, &self.melds, &self.seen, &self.kita]
            .map(|text| text.as_deref().unwrap_or_default());
        let mut view = View {
            players: self.players(),
            seen: Tiles::default(),
            kita: read_kita(kita.as_bytes())?,
        };
        add_tiles(&mut view.seen, seen.as_bytes(), "seen")?;
        Ok((self.spelling().typed(hand, melds)?, view))
    }

    /// The columns that `--seen-column` names, which get their role.
    pub fn seen_columns(&self, sample: &mut Sample) -> Result<Vec<usize>> {
        let list = self.seen_column.as_ref().filter(|_| sample.width() > 0);
        let mut columns = list.map_or(Ok(Vec::new()), |list| sample.select(list))?;
        columns.sort_unstable();
        columns.dedup();
        let hand = sample
            .named(tiles::HAND.names)
            .filter(|_| self.input.column.is_none());
        ensure!(
            hand.is_none_or(|hand| !columns.contains(&hand)),
            "--seen-column is for tiles outside the hand, and takes in {}",
            sample.describe(hand.as_slice())
        );
        sample.assign(&columns, Role::Detail("seen"))?;
        Ok(columns)
    }
}

/// The columns of a hand and of the table around it.
pub struct Columns {
    pub hand: HandColumns,
    /// Each with the name of what it holds.
    visible: Vec<(usize, &'static str)>,
    kita: Option<usize>,
    players: Players,
    /// Columns that are blank in the first rows, and why a row is rejected if melds turn up there.
    watched: Vec<(usize, String)>,
}

impl Columns {
    /// Finds the hand among the columns that have no role yet.
    pub fn find(
        flags: &MeasureFlags,
        sample: &mut Sample,
        visible: Vec<(usize, &'static str)>,
        kita: Option<usize>,
    ) -> Result<Self> {
        sample.assign(kita.as_slice(), Role::Detail("kita"))?;
        let melds = find_melds(sample)?;
        let has_tiles = sample.rows.iter().any(|row| {
            let cells: Vec<String> = sample.columns().map(|at| row[at].clone()).collect();
            tiles::weigh(&cells) > 0
        });
        let is_bare =
            !has_tiles && flags.input.column.is_none() && sample.named(tiles::HAND.names).is_none();
        let tiles = if is_bare {
            let tiles = digits::find_hand(sample, 13..=14)?;
            digits::refuse_spaced_id(sample, &tiles)?;
            tiles
        } else {
            tiles::find_hand(sample, flags.input.column.as_deref())?
        };
        digits::suspect_row_numbers(sample, &tiles);
        sample.assign(&tiles, Role::Item("hand".into()))?;
        if flags.input.column.is_none() {
            sample.warnings.extend(unread_draw(sample, &tiles));
        }
        let vacant = sample
            .columns()
            .filter(|&at| sample.cells(at).all(is_blank));
        let vacant = Vec::from_iter(vacant);
        sample.watched.extend(&vacant);
        let hand = HandColumns {
            tiles,
            melds,
            spelling: flags.spelling(),
        };
        sample
            .warnings
            .extend(doubts(sample, &hand, flags.seating.players));
        let watch = |at| (at, unread_melds(sample, at));
        Ok(Self {
            hand,
            visible,
            kita,
            players: flags.players(),
            watched: vacant.into_iter().map(watch).collect(),
        })
    }

    #[inline(always)]
    pub fn read(&self, row: Row) -> Result<(Hand, View), Reject> {
        let mut hand = Hand::default();
        self.hand.read(row, &mut hand)?;
        for (column, cause) in &self.watched {
            if row.cell(*column).contains(&b':') && (MELDS.holds)(row.trimmed(*column)) {
                return Err(Reject::new(ErrorKind::Illegal, cause.clone()));
            }
        }
        let mut view = View {
            players: self.players,
            seen: Tiles::default(),
            kita: self.kita.map_or(Ok(0), |at| read_kita(row.cell(at)))?,
        };
        for &(column, part) in &self.visible {
            add_tiles(&mut view.seen, row.cell(column), part)?;
        }
        Ok((hand, view))
    }

    pub fn tiles_in(&self, text: &str) -> Option<Tiles> {
        self.hand.spelling.tiles_in(text.as_bytes()).ok()
    }

    /// Whether a label says the same as a result in one of the [`measures`].
    pub fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "useful" => self.tiles_in(result) == self.tiles_in(label),
            _ => same_value(result, label),
        }
    }
}

pub fn measures() -> Vec<Column> {
    vec![
        Column::new("shanten", Kind::Integer),
        Column::optional("useful", Kind::Text),
        Column::optional("useful_count", Kind::Integer),
    ]
}

/// Fills the [`measures`]. A hand that is not waiting to draw has no useful tiles.
#[inline]
pub fn fill_measures(cells: &mut Cells, shanten: i8, useful: Option<Useful>) {
    cells.integer(shanten);
    if let Some(useful) = useful {
        cells
            .text(|out| spaced(useful.tiles(), out, Tile::append_to))
            .integer(useful.copies());
    }
}

/// As in `Waits: 1s 4s (8 left)`.
pub fn describe_useful(shanten: i8, useful: Useful) -> String {
    let tiles = Vec::from_iter(useful.tiles().map(|tile| tile.to_string())).join(" ");
    let name = if shanten == 0 { "Waits" } else { "Useful" };
    format!("{name}: {tiles} ({} left)", useful.copies())
}

/// The hands of each shanten, from -1 to 8.
#[derive(Default)]
pub struct Counts([u64; 10]);

impl Counts {
    #[inline]
    pub fn add(&mut self, shanten: i8) {
        self.0[(shanten + 1) as usize] += 1;
    }

    pub fn add_to(&self, totals: &mut Totals) {
        totals.add_group("shanten", (-1..).zip(self.0));
    }
}

/// The columns of the melds, by their names or else by what they hold.
fn find_melds(sample: &mut Sample) -> Result<Vec<usize>> {
    let named = MELDS.find(sample)?;
    let others = mostly(sample, MELDS.holds);
    if !named.is_empty() {
        let unread: Vec<_> = others.iter().map(|&at| unread_melds(sample, at)).collect();
        sample.warnings.extend(unread);
        return Ok(named);
    }
    if let Some(&rival) = others
        .iter()
        .find(|&&at| sample.stem(at) != sample.stem(others[0]))
    {
        bail!(rivals(sample, others[0], rival, "melds"));
    }
    sample.assign(&others, Role::Detail("melds"))?;
    Ok(others)
}

/// A warning for a tile that was drawn to the hand, which the result may be meant to have.
fn unread_draw(sample: &Sample, hand: &[usize]) -> Option<String> {
    const NAMES: [&str; 6] = [
        "draw",
        "drawn",
        "draw_tile",
        "drawn_tile",
        "tsumo",
        "tsumo_tile",
    ];
    let holds_tiles = |&at: &usize| {
        let mut cells = sample.cells(at);
        cells.all(|cell| {
            cell.parse::<Tile>().is_ok() || Blank::of(cell.as_bytes()) == Some(Blank::Empty)
        })
    };
    let draw = sample.named(&NAMES).filter(holds_tiles)?;
    Some(format!(
        "{} is named as a drawn tile, but is not read; add --column {}, or --ignore-column {}",
        sample.describe(&[draw]),
        sample.flag_value(&[hand, &[draw]].concat()),
        sample.flag_value(&[draw])
    ))
}

fn unread_melds(sample: &Sample, column: usize) -> String {
    format!(
        "{} holds melds, but is not read; name the melds' columns meld1, meld2…, or add \
         --ignore-column {}",
        sample.describe(&[column]),
        sample.flag_value(&[column])
    )
}
