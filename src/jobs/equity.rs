//! `equity`: each player's exact share of the pot on an unfinished board.

use std::sync::LazyLock;

use anyhow::{Result, ensure};

use super::Scoring;
use super::cards::{self, CardOptions, KnownGames, Layout, RowRules};
use crate::pipeline::input::Recogniser;
use crate::pipeline::{Command, Job, Plan, Reject, Results, Row, Table, Totals};
use crate::poker::{Cards, EquityCache, Error};

/// One for the process, so that its bound holds however many files are scored at once.
static CACHE: LazyLock<EquityCache> = LazyLock::new(EquityCache::default);

#[derive(clap::Args)]
pub struct Equity {
    /// Accepted as for the other commands; equities need no more columns
    #[arg(long, hide = true)]
    explain: bool,

    #[command(flatten)]
    cards: CardOptions,
}

impl Scoring for Equity {
    fn name(&self) -> &'static str {
        "equity"
    }

    fn has_typed_item(&self) -> bool {
        self.cards.has_typed_hands()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let (hands, board) = self.cards.typed()?;
        let equity = self.cards.rules().equity(&hands, board)?;
        for (seat, hand) in hands.iter().enumerate() {
            let mut cards: Vec<_> = hand.iter().collect();
            cards.sort_by_key(|card| std::cmp::Reverse(card.rank()));
            let cards: Vec<_> = cards.iter().map(ToString::to_string).collect();
            if let Some(share) = equity.millionths(seat) {
                let share = decimal(share).escape_ascii().to_string();
                lines.push(format!("hand {}  {}  {share}", seat + 1, cards.join(" ")));
            }
        }
        lines.push(format!("Boards: {}", equity.boards()));
        Ok(())
    }
}

impl Command for Equity {
    fn recogniser(&self) -> Recogniser {
        cards::RECOGNISER
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let reading = self.cards.read_several(table)?;
        let has_board = reading
            .rules
            .fixed()
            .is_none_or(|rules| rules.game.has_board());
        ensure!(has_board, Error::NoBoardToFinish);
        let deals = Deals {
            layout: reading.layout,
            rules: reading.rules,
        };
        Ok(Plan::new(deals).warning(reading.warning))
    }
}

struct Deals {
    layout: Layout,
    rules: RowRules,
}

#[derive(Default)]
struct Worker {
    hands: Vec<Cards>,
    games: KnownGames,
    boards: u128,
}

impl Job for Deals {
    type Worker = Worker;

    /// A few milliseconds of preflop deals.
    const BLOCK_BYTES: usize = 512;

    fn columns(&self) -> Vec<String> {
        let shares = (1..=self.layout.players()).map(|number| format!("equity_p{number}"));
        shares.chain(["boards".to_owned()]).collect()
    }

    fn score(&self, worker: &mut Worker, row: Row, out: &mut Results) -> Result<(), Reject> {
        let rules = self.rules.of(row, &mut worker.games)?;
        let board = self.layout.read(row, &mut worker.hands)?;
        let equity = CACHE.equity(rules, &worker.hands, board)?;
        for seat in 0..worker.hands.len() {
            out.cell()
                .extend(equity.millionths(seat).into_iter().flat_map(decimal));
        }
        out.number(equity.boards());
        worker.boards += u128::from(equity.boards());
        Ok(())
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add("boards", worker.boards);
    }
}

/// A share of at most 1, with six decimals.
fn decimal(millionths: u64) -> [u8; 8] {
    let digit = |place: u32| b'0' + (millionths / 10u64.pow(place) % 10) as u8;
    [
        digit(6),
        b'.',
        digit(5),
        digit(4),
        digit(3),
        digit(2),
        digit(1),
        digit(0),
    ]
}
