//! `equity`: each player's share of the pot on an unfinished board.

use anyhow::{Context, Result, ensure};

use super::cells::SHARE;
use super::deal::{Deals, Seen};
use super::find::RANGE_RECOGNISER;
use super::group::add_rows;
use super::options::{DealOptions, PlayerFlags};
use super::players::Players;
use super::ranges::RangeReader;
use super::sample::{Board, TableFlags};
use super::shares::{ShareFlags, Shares};
use super::typed;
use crate::jobs::{About, Job, Recipe};
use crate::poker::numbers::small_number;
use crate::poker::{Cards, Error};
use crate::table::{
    Blank, Cells, Column, ErrorKind, Item, Items, Kind, Recogniser, Reject, Results, Row, Sample,
    Totals, excerpt,
};

const HAND_HELP: &str = "Score these cards or this range instead of a file, as in AhKd, QQ+,AKs or \
    random; once for each player";
const GAME_HELP: &str =
    "The game: high (hold'em), omaha, omaha-hi-lo or short-deck [default: high]";

#[derive(clap::Args)]
#[command(mut_arg("hands", |flag| flag.help(HAND_HELP)))]
#[command(mut_arg("game", |flag| flag.help(GAME_HELP).hide_possible_values(true)))]
#[command(mut_arg("low", |flag| flag.help("Score the hi-lo games of --game-column")))]
#[command(mut_arg("single_deck", |flag| flag.hide(true)))]
pub struct Flags {
    /// Accepted as for the other commands; equities need no more columns
    #[arg(long, hide = true)]
    explain: bool,

    #[command(flatten)]
    players: PlayerFlags,

    #[command(flatten)]
    shares: ShareFlags,
}

pub struct Options {
    deal: DealOptions,
    shares: ShareFlags,
}

impl Options {
    fn new(deal: DealOptions, shares: ShareFlags) -> Self {
        let deal = DealOptions {
            takes_ranges: true,
            ..deal
        };
        Self { deal, shares }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new(DealOptions::default(), ShareFlags::default())
    }
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        Self::new(flags.players.into(), flags.shares)
    }
}

pub struct Equities {
    deals: Deals,
    /// What ends the names of each seat's columns.
    endings: Vec<String>,
    flags: ShareFlags,
    opponents_column: Option<usize>,
}

#[derive(Default)]
pub struct Worker {
    seen: Seen,
    ranges: RangeReader,
    boards: u128,
    sampled: u64,
}

impl Job for Equities {
    const ABOUT: About = About {
        name: "equity",
        summary: "Give each hand or range its share of the pot over every way to finish the board",
        examples: [
            "--hand AhKh --hand QQ+,AKs --board 2h7h9c",
            "deals.csv --game omaha -o equities.csv",
        ],
        typed_flag: Some("hands"),
    };
    const RECOGNISER: &Recogniser = &RANGE_RECOGNISER;
    /// A few milliseconds of preflop deals.
    const BLOCK_BYTES: usize = 512;
    const HAS_SEATS: bool = true;

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = TableFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        typed::equity(&flags.players.deal, &flags.shares, lines)
    }

    fn sample(flags: TableFlags) -> Result<Recipe> {
        flags.deals(Board::Unfinished)
    }

    fn recogniser(options: &Options) -> &'static Recogniser {
        options.deal.recogniser()
    }

    fn plan(Options { deal, shares }: &Options, sample: &mut Sample) -> Result<Self> {
        let opponents_column = sample
            .take(&shares.opponents_column, "opponents")
            .context("--opponents-column")?;
        let deals = if shares.has_opponents() {
            deal.find_one(sample)?
        } else {
            deal.find_several(sample)?
        };
        if let Some(rules) = deals.rules.fixed() {
            ensure!(rules.whole_game().has_board(), Error::NoBoardToFinish);
            ensure!(
                !shares.has_opponents() || rules.allow_ranges().is_ok(),
                Error::NoRanges
            );
        }
        let endings = if deals.groups.is_some() {
            vec![String::new()]
        } else {
            let names = Players::new(sample, &deals.columns.seats, deal.by_name)?.names;
            names
                .iter()
                .take(deals.columns.players())
                .map(|name| format!("_{name}"))
                .collect()
        };
        Ok(Self {
            deals,
            endings,
            flags: shares.clone(),
            opponents_column,
        })
    }

    fn columns(&self) -> Vec<Column> {
        let column = |name: &str, ending: &str| Column::optional(format!("{name}{ending}"), SHARE);
        let mut columns =
            Vec::from_iter(self.endings.iter().map(|ending| column("equity", ending)));
        columns.push(Column::new("boards", Kind::Integer));
        for ending in self.endings.iter().filter(|_| self.flags.outcomes) {
            columns.extend([column("win", ending), column("tie", ending)]);
        }
        columns.extend(self.flags.margin().map(|_| Column::new("margin", SHARE)));
        columns
    }

    fn group_column(&self) -> Option<usize> {
        self.deals.group_column()
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let Worker { seen, ranges, .. } = worker;
        ranges.found.clear();
        let shares = if let Some(groups) = &self.deals.groups {
            let shares = groups
                .read(&self.deals, item, seen, Some(ranges))
                .and_then(|shared| {
                    let mut question = self.flags.question(shared.board);
                    question.dead = question.dead.union(shared.folded);
                    Shares::of(shared.rules, &seen.hands, ranges, question)
                });
            add_rows(item, &seen.is_live, out, |seat, cells| {
                if let Ok(shares) = &shares {
                    self.record(shares, seat..seat + 1, cells);
                }
            });
            shares?
        } else {
            let shares = self.of_row(item.row(), seen, ranges)?;
            self.record(&shares, 0..self.endings.len(), out.row(item.row()));
            shares
        };
        worker.boards += u128::from(shares.boards().unwrap_or(0));
        worker.sampled += u64::from(shares.margin() > 0);
        Ok(())
    }

    fn read_ahead(&self, worker: &mut Worker, items: &Items) {
        self.deals.watch(items, &mut worker.seen);
    }

    fn warnings(&self, worker: &Worker) -> Vec<String> {
        Vec::from_iter(worker.seen.warnings.clone())
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add("boards", worker.boards);
        if self.flags.margin().is_some() {
            totals.add("sampled", worker.sampled);
        }
    }
}

impl Equities {
    fn of_row(
        &self,
        row: Row,
        seen: &mut Seen,
        ranges: &mut RangeReader,
    ) -> Result<Shares, Reject> {
        let rules = self.deals.rules.of(row, &mut seen.games)?;
        seen.hands.clear();
        self.deals
            .columns
            .add_hands(row, &mut seen.hands, Some(ranges))?;
        let mut question = self.flags.question(self.deals.columns.read_rest(row)?);
        if let Some(column) = self.opponents_column {
            question.opponents = self.opponents(row, column)?.into();
        }
        if self.flags.has_opponents() && ranges.found.is_empty() && seen.hands == [Cards::EMPTY] {
            return Err(Error::HoldemHoleCards(0).into());
        }
        Shares::of(rules, &seen.hands, ranges, question)
    }

    fn opponents(&self, row: Row, column: usize) -> Result<u8, Reject> {
        let cell = row.cell(column);
        if Blank::of(cell) == Some(Blank::Empty) {
            let cause = "the row has no number of opponents; add --opponents for such rows";
            return self
                .flags
                .opponents
                .ok_or_else(|| Reject::new(ErrorKind::Incomplete, cause));
        }
        small_number(cell).ok_or_else(|| {
            let text = excerpt(row.trimmed(column));
            Reject::new(
                ErrorKind::Syntax,
                format!("not a number of opponents: {text:?}"),
            )
        })
    }

    fn record(&self, shares: &Shares, seats: std::ops::Range<usize>, mut cells: Cells) {
        let add = |cells: &mut Cells, seat: usize, part: usize| {
            cells.maybe(shares.of_seat(seat), |cells, parts| {
                cells.decimal(parts[part] as i64)
            });
        };
        seats.clone().for_each(|seat| add(&mut cells, seat, 0));
        cells.maybe(shares.boards(), |cells, boards| {
            cells.integer(boards as i64)
        });
        for seat in seats.filter(|_| self.flags.outcomes) {
            add(&mut cells, seat, 1);
            add(&mut cells, seat, 2);
        }
        if self.flags.margin().is_some() {
            cells.decimal(shares.margin() as i64);
        }
    }
}
