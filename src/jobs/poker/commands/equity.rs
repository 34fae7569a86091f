//! `equity`: each player's share of the pot on an unfinished board.

use anyhow::{Result, ensure};
use clap::Args;

use super::players::PlayerNames;
use super::results::SHARE;
use super::shares::{ShareFlags, Shares};
use super::typed;
use crate::jobs::poker::cells::deals::{Deals, Seen};
use crate::jobs::poker::cells::group::add_rows;
use crate::jobs::poker::cells::ranges::RangeReader;
use crate::jobs::poker::flags::PlayerFlags;
use crate::jobs::poker::generate::{BoardStage, GenerateTableFlags};
use crate::jobs::vocabulary::Blank;
use crate::jobs::{Charts, Command, Generator, Typed, parse};
use crate::poker::numbers::small_number;
use crate::poker::{Cards, Error, Game};
use crate::scorer::{Job, Plan, Worker};
use crate::table::{
    Cells, Column, ErrorKind, Item, Kind, Recogniser, Reject, Results, Row, Sample, Totals, excerpt,
};

const HAND_HELP: &str = "Score these cards or this range instead of a file, as in AhKd, QQ+,AKs or \
    random; once for each player";
const GAME_HELP: &str =
    "The game: high (hold'em), omaha, omaha-hi-lo or short-deck [default: high]";

pub static EQUITY: Command = Command {
    name: "equity",
    game: "Poker",
    summary: "Give each hand or range its share of the pot over every way to finish the board",
    examples: [
        "--hand AhKh --hand QQ+,AKs --board 2h7h9c",
        "deals.csv --game omaha -o equities.csv",
    ],
    reads_tables: true,
    add_flags: EquityJob::augment_args,
    configure: |matches| Ok(parse::<EquityJob>(matches).into()),
    typed: Some(Typed {
        flag: "hands",
        can_be_slow: true,
        answer: |matches, answer| {
            let EquityJob { players, shares } = parse(matches);
            typed::equity(&players.deal, &shares, &mut answer.lines)
        },
    }),
    generator: Generator {
        add_flags: GenerateTableFlags::augment_args,
        recipe: |matches| parse::<GenerateTableFlags>(matches).deals(BoardStage::Unfinished),
    },
    claim: None,
    charts: Charts::of("deal"),
};

#[derive(Args)]
#[command(mut_arg("hands", |flag| flag.help(HAND_HELP)))]
#[command(mut_arg("game", |flag| flag.help(GAME_HELP).hide_possible_values(true)))]
#[command(mut_arg("low", |flag| flag.help("Score the hi-lo games of --game-column")))]
struct EquityJob {
    #[command(flatten)]
    players: PlayerFlags,

    #[command(flatten)]
    shares: ShareFlags,
}

struct EquityPlan {
    deals: Deals,
    /// What ends the names of each seat's columns.
    endings: Vec<String>,
    flags: ShareFlags,
}

struct EquityWorker<'a> {
    plan: &'a EquityPlan,
    seen: Seen,
    ranges: RangeReader,
    boards: u128,
    sampled: u64,
}

impl Job for EquityJob {
    fn recogniser(&self) -> &'static Recogniser {
        self.players.deal.recogniser(true)
    }

    fn numbers_item_columns(&self) -> bool {
        true
    }

    fn has_groups_per_file(&self) -> bool {
        self.players.groups_per_file
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let (mut deal, mut shares) = (self.players.options(), self.shares.clone());
        deal.takes_ranges = true;
        deal.opponents_column.clone_from(&shares.opponents_column);
        deal.dead_column.clone_from(&shares.dead_column);
        deal.is_one_hand |= shares.has_opponents();
        let deals = deal.find(sample)?;
        if let Some(column) = deals.opponents_column {
            shares.opponents_column = Some(sample.names[column].clone());
        }
        if let Some(rules) = deals.rules.fixed() {
            ensure!(rules.whole_game().has_board(), Error::NoBoardToFinish);
        }
        let endings = if deals.group_column.is_some() {
            vec![String::new()]
        } else {
            let names = PlayerNames::new(sample, &deals.columns.seats, deal.by_name)?.names;
            let seated = names.iter().take(deals.columns.players());
            seated.map(|name| format!("_{name}")).collect()
        };
        Ok(Box::new(EquityPlan {
            deals,
            endings,
            flags: shares,
        }))
    }
}

impl Plan for EquityPlan {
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
        self.deals.group_column
    }

    /// A block holds a few milliseconds of preflop deals, or about a second of sampled ones.
    fn block_bytes(&self) -> usize {
        self.flags.margin().map_or(512, |_| 128)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(EquityWorker {
            plan: self,
            seen: Seen::default(),
            ranges: RangeReader::default(),
            boards: 0,
            sampled: 0,
        })
    }
}

impl Worker for EquityWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (plan, seen, ranges) = (self.plan, &mut self.seen, &mut self.ranges);
        ranges.found.clear();
        let shares = if plan.deals.group_column.is_some() {
            let shared = plan.deals.read_group(item, seen, Some(ranges));
            let shares = shared.and_then(|shared| {
                let mut question = plan.flags.question(shared.board);
                question.dead = question.dead.union(shared.folded).union(shared.dead);
                Shares::of(shared.rules, &seen.hands, ranges, question)
            });
            add_rows(item, &seen.is_live, out, |seat, cells| {
                if let Ok(shares) = &shares {
                    plan.record(shares, seat..seat + 1, cells);
                }
            });
            shares?
        } else {
            let shares = plan.of_row(item.row(), seen, ranges)?;
            plan.record(&shares, 0..plan.endings.len(), out.row(item.row()));
            shares
        };
        self.boards += u128::from(shares.boards().unwrap_or(0));
        self.sampled += u64::from(shares.margin() > 0);
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        totals.add("boards", self.boards);
        if self.plan.flags.margin().is_some() {
            totals.add("sampled", self.sampled);
        }
    }
}

impl EquityPlan {
    fn of_row(
        &self,
        row: Row,
        seen: &mut Seen,
        ranges: &mut RangeReader,
    ) -> Result<Shares, Reject> {
        let Deals { columns, rules, .. } = &self.deals;
        let rules = rules.of(row, &mut seen.games)?;
        seen.hands.clear();
        let folded = columns.add_hands(row, &mut seen.hands, Some(ranges))?;
        let mut question = self.flags.question(columns.read_board(row)?);
        question.dead = question.dead.union(folded).union(columns.read_dead(row)?);
        if let Some(column) = self.deals.opponents_column {
            question.opponents = self.opponents(row, column)?.into();
        }
        if self.flags.has_opponents() && ranges.found.is_empty() && seen.hands == [Cards::EMPTY] {
            return Err(match rules.game {
                Game::Omaha => Error::OmahaHoleCards(0).into(),
                _ => Error::HoldemHoleCards(0).into(),
            });
        }
        Shares::of(rules, &seen.hands, ranges, question)
    }

    fn opponents(&self, row: Row, column: usize) -> Result<u8, Reject> {
        let cell = row.cell(column);
        if Blank::of(cell) == Some(Blank::Empty) {
            let cause = "the row has no number of opponents; add --opponents for such rows";
            let given = self.flags.opponents;
            return given.ok_or_else(|| Reject::new(ErrorKind::Incomplete, cause));
        }
        small_number(cell).ok_or_else(|| {
            let text = excerpt(row.trimmed(column));
            let cause = format!("not a number of opponents: {text:?}");
            Reject::new(ErrorKind::Syntax, cause)
        })
    }

    fn record(&self, shares: &Shares, seats: std::ops::Range<usize>, mut cells: Cells) {
        let add = |cells: &mut Cells, seat: usize, part: usize| {
            let share = shares.of_seat(seat).map(|parts| parts[part] as i64);
            cells.maybe(share, Cells::decimal);
        };
        seats.clone().for_each(|seat| add(&mut cells, seat, 0));
        cells.maybe(shares.boards().map(|boards| boards as i64), Cells::integer);
        for seat in seats.filter(|_| self.flags.outcomes) {
            add(&mut cells, seat, 1);
            add(&mut cells, seat, 2);
        }
        if self.flags.margin().is_some() {
            cells.decimal(shares.margin() as i64);
        }
    }
}
