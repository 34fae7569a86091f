//! `equity`: each player's exact share of the pot on an unfinished board.

use std::cmp::Reverse;
use std::sync::LazyLock;

use anyhow::{Result, ensure};

use super::find::{Deals, RECOGNISER};
use super::options::{DealOptions, PlayerFlags};
use super::players::Players;
use super::row_rules::KnownGames;
use super::sample::{Board, TableFlags};
use super::spaced;
use crate::jobs::{About, Job, Recipe};
use crate::poker::{Cards, EquityCache, Error};
use crate::table::{Column, Item, Items, Kind, Recogniser, Reject, Results, Table, Totals};

/// One for the process, so that its bound holds however many files are scored at once.
static CACHE: LazyLock<EquityCache> = LazyLock::new(EquityCache::default);

#[derive(clap::Args)]
pub struct Flags {
    /// Accepted as for the other commands; equities need no more columns
    #[arg(long, hide = true)]
    explain: bool,

    #[command(flatten)]
    players: PlayerFlags,
}

impl From<Flags> for DealOptions {
    fn from(flags: Flags) -> Self {
        flags.players.into()
    }
}

pub struct Equities {
    deals: Deals,
    players: Players,
}

#[derive(Default)]
pub struct Worker {
    hands: Vec<Cards>,
    games: KnownGames,
    boards: u128,
}

impl Job for Equities {
    const ABOUT: About = About {
        name: "equity",
        summary: "Give each player's exact share of the pot over every way to finish the board",
        examples: [
            "--hand AhKh --hand QsQd --board 2h7h9c",
            "deals.csv --game omaha -o equities.csv",
        ],
        typed_flag: "hands",
    };
    const RECOGNISER: &Recogniser = &RECOGNISER;
    /// A few milliseconds of preflop deals.
    const BLOCK_BYTES: usize = 512;
    const HAS_SEATS: bool = true;

    type Flags = Flags;
    type Options = DealOptions;
    type SampleFlags = TableFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (hands, board) = flags.players.deal.typed()?;
        let equity = flags.players.deal.rules().equity(&hands, board)?;
        for (seat, hand) in hands.iter().enumerate() {
            let mut cards: Vec<_> = hand.iter().collect();
            cards.sort_by_key(|card| Reverse(card.rank()));
            if let Some(millionths) = equity.millionths(seat) {
                let share = millionths as f64 / 1e6;
                lines.push(format!("hand {}  {}  {share:.6}", seat + 1, spaced(cards)));
            }
        }
        lines.push(format!("Boards: {}", equity.boards()));
        Ok(())
    }

    fn sample(flags: TableFlags) -> Result<Recipe> {
        flags.deals(Board::Unfinished)
    }

    fn recogniser(options: &DealOptions) -> &'static Recogniser {
        options.recogniser()
    }

    fn plan(options: &DealOptions, table: &mut Table) -> Result<Self> {
        let deals = options.find_several(table)?;
        let has_board = deals
            .rules
            .fixed()
            .is_none_or(|rules| rules.game.has_board());
        ensure!(has_board, Error::NoBoardToFinish);
        let players = Players::new(table, &deals.columns.seats, options.by_name)?;
        Ok(Self { deals, players })
    }

    fn columns(&self) -> Vec<Column> {
        let share = |name| Column::optional(format!("equity_{name}"), Kind::Decimal { places: 6 });
        let shares = self.players.names.iter().map(share);
        shares
            .chain([Column::new("boards", Kind::Integer)])
            .collect()
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let rules = self.deals.rules.of(row, &mut worker.games)?;
        let board = self.deals.columns.read(row, &mut worker.hands)?;
        let hands = &worker.hands;
        let equity = CACHE.equity(rules, hands, board)?;
        worker.boards += u128::from(equity.boards());

        let mut cells = out.row(row);
        for seat in 0..hands.len() {
            cells.maybe(equity.millionths(seat), |cells, share| {
                cells.decimal(share as i64)
            });
        }
        cells.integer(equity.boards() as i64);
        Ok(())
    }

    fn read_ahead(&self, worker: &mut Worker, items: &Items) {
        self.deals.rules.watch(items, &mut worker.games);
    }

    fn warnings(&self, worker: &Worker) -> Vec<String> {
        self.deals.rules.warnings(&worker.games)
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add("boards", worker.boards);
    }
}
