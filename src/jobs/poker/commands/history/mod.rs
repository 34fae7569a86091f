//! `history`: replays hand histories, into a row for each player of each hand.

use std::any::Any;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail};
use clap::Args;

use super::ledger::{Accounts, Ledger};
use super::results::{category_column, users_text};
use crate::jobs::poker::generate::GenerateHistoryFlags;
use crate::jobs::vocabulary::VOCABULARY;
use crate::jobs::{
    Charts, Claim, Command, Configured, Ending, Fit, Generator, NoItems, Refusal, SideTable, parse,
};
use crate::poker::history::{Audit, Format, Money, Player, Position, Replay, Variant};
use crate::poker::{Card, Category};
use crate::scorer::{Job, Plan, Worker};
use crate::table::{
    Cells, Column, Framing, Item, Kind, LogFormat, LogFraming, Purpose, Recogniser, Reject,
    Results, Row, Sample, Totals, Words, excerpt,
};

const NO_HISTORY: &str =
    "this is no hand history: it has no PHH, and no header of PokerStars or GGPoker";

pub static HISTORY: Command = Command {
    name: "history",
    summary: "Replay hand histories in PHH, PokerStars or GGPoker text, and audit their payouts",
    examples: [
        "session.txt",
        "archive.zip -o hands.parquet --players players.csv",
    ],
    reads_tables: false,
    add_flags: HistoryFlags::augment_args,
    configure: |matches| Ok(parse::<HistoryFlags>(matches).configure()),
    typed: None,
    generator: Generator {
        add_flags: GenerateHistoryFlags::augment_args,
        recipe: |matches| parse::<GenerateHistoryFlags>(matches).recipe(),
    },
    claim: Some(Claim {
        endings: &[Ending::Kept("phh"), Ending::Kept("phhs")],
        // `fit` has seen that these are hands, and a bad one only costs its row.
        vet: |_, _| Some(Ok(())),
        refusal: Refusal::IsFinal,
        ..Claim::of::<HistoryJob>(0, fit)
    }),
    charts: Charts {
        wholes: &[("game", "hands"), ("audit", "hands")],
        ..Charts::of("hand")
    },
};

/// A table may have a hand's header for its title.
fn fit(sample: &Sample) -> Fit {
    let has_stacks = |text: &str| text.contains(" in chips") || text.contains("starting_stacks");
    Fit::good_if(sample.passages.texts().any(has_stacks))
}

/// Whether a text starts as the summary of a tournament does.
fn is_summary(text: &str) -> bool {
    let first = text.trim_start().split(',').next().unwrap_or_default();
    let is_title = |(title, number): (&str, &str)| {
        let titles = ["PokerStars Tournament ", "Tournament "];
        titles.iter().any(|known| known.eq_ignore_ascii_case(title))
            && number.parse::<u64>().is_ok()
    };
    first.split_once('#').is_some_and(is_title)
}

#[derive(Args)]
struct HistoryFlags {
    /// Also write a row for each player and currency here, with their results and habits
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    players: Option<PathBuf>,
}

impl HistoryFlags {
    fn configure(self) -> Configured {
        let ledger = self.players.is_some().then(Arc::<Ledger>::default);
        let side_table = |(path, ledger): (PathBuf, Arc<Ledger>)| SideTable {
            flag: "--players",
            path,
            make: Box::new(move || ledger.table()),
        };
        Configured {
            side_table: self.players.zip(ledger.clone()).map(side_table),
            job: Arc::new(HistoryJob { ledger }),
        }
    }
}

#[derive(Default)]
struct HistoryJob {
    ledger: Option<Arc<Ledger>>,
}

struct HistoryPlan {
    format: Format,
    ledger: Option<Arc<Ledger>>,
}

struct HistoryWorker<'a> {
    plan: &'a HistoryPlan,
    games: [u64; Variant::NAMES.len()],
    audits: [u64; Audit::NAMES.len()],
    accounts: Accounts,
}

impl Job for HistoryJob {
    fn recogniser(&self) -> &'static Recogniser {
        static NO_TABLE: Recogniser = Recogniser {
            weigh: |_| 0,
            is_garbled: |_| false,
            knows_name: |_| false,
            vocabulary: &VOCABULARY,
        };
        &NO_TABLE
    }

    fn framing(&self, head: &str) -> Framing {
        let format = Format::of(head).map(|format| match format {
            Format::Phh => &Format::Phh as &dyn LogFormat,
            Format::Phhs => &Format::Phhs,
            Format::Site => &Format::Site,
        });
        Framing::Log(LogFraming {
            item_name: "hand",
            format,
            refusal: NO_HISTORY,
            is_refusal_a_row: format.is_none(),
            companion: (format.is_none() && is_summary(head)).then_some("a tournament summary"),
        })
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let Framing::Log(LogFraming { format, .. }) = sample.framing else {
            bail!(NoItems(NO_HISTORY.into()));
        };
        let format = format.and_then(|format| (format as &dyn Any).downcast_ref());
        Ok(Box::new(HistoryPlan {
            // A blank file has no format, and no hand to read in one.
            format: format.copied().unwrap_or(Format::Site),
            ledger: self.ledger.clone(),
        }))
    }
}

impl Plan for HistoryPlan {
    fn columns(&self) -> Vec<Column> {
        static WORDS: LazyLock<[Words; 3]> = LazyLock::new(|| {
            [&Variant::NAMES[..], &Position::NAMES, &Audit::NAMES].map(Words::new)
        });
        let [games, positions, audits] = WORDS.each_ref().map(Kind::Word);
        vec![
            Column::new("time", Kind::Text),
            Column::new("game", games),
            users_text("currency").used_as(Purpose::TrendUnit),
            Column::new("big_blind", Kind::Amount),
            users_text("player").used_as(Purpose::TrendSubject),
            Column::new("stack", Kind::Amount),
            Column::new("position", positions),
            Column::new("cards", Kind::Text),
            Column::new("board", Kind::Text),
            category_column(),
            Column::new("vpip", Kind::Integer),
            Column::new("pfr", Kind::Integer),
            Column::new("three_bet", Kind::Integer),
            Column::new("saw_flop", Kind::Integer),
            Column::new("showdown", Kind::Integer),
            Column::new("invested", Kind::Amount),
            Column::new("won", Kind::Amount),
            Column::new("net", Kind::Amount).used_as(Purpose::TrendAmount),
            Column::new("allin_net", Kind::Amount).used_as(Purpose::TrendAmount),
            Column::new("audit", audits),
        ]
    }

    fn is_row_for_row(&self) -> bool {
        false
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(HistoryWorker {
            plan: self,
            games: [0; _],
            audits: [0; _],
            accounts: Accounts::default(),
        })
    }
}

impl Worker for HistoryWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let hand = row.passage();
        let record = self.plan.format.read(hand.text, hand.line)?;
        let replay = record.replay()?;
        self.games[replay.variant as usize] += 1;
        self.audits[replay.audit as usize] += 1;
        for player in &replay.players {
            fill(&replay, player, &mut out.row(row));
        }
        if self.plan.ledger.is_some() {
            self.accounts.add(&replay);
        }
        note_dispute(&replay, row, out);
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        totals.add("hands", self.games.iter().sum::<u64>());
        totals.add_group("game", Variant::NAMES.into_iter().zip(self.games));
        totals.add_group("audit", Audit::NAMES.into_iter().zip(self.audits));
        if let Some(ledger) = &self.plan.ledger {
            ledger.add(&self.accounts);
        }
    }
}

#[inline]
fn fill(hand: &Replay, player: &Player, cells: &mut Cells) {
    let text = |cells: &mut Cells, text: Option<&str>| {
        cells.text(|out| out.extend_from_slice(text.unwrap_or_default().as_bytes()));
    };
    let money = |cells: &mut Cells, amount: Option<Money>| {
        cells.maybe(amount.map(Money::ten_thousandths), Cells::decimal);
    };
    text(cells, hand.time);
    cells.word(hand.variant as usize);
    text(cells, hand.currency);
    money(cells, hand.big_blind);
    text(cells, Some(player.name));
    money(cells, player.stack);
    cells.maybe(player.position.map(|place| place as usize), Cells::word);
    cells.text(|out| append_cards(player.cards(), out));
    cells.text(|out| append_cards(hand.board(), out));
    cells.maybe(player.category.map(Category::class), Cells::word);
    for fact in [player.vpip, player.pfr, player.three_bet, player.saw_flop] {
        cells.maybe(fact, Cells::integer);
    }
    cells.integer(player.showdown);
    money(cells, Some(player.invested));
    for amount in [player.won, player.net(), player.allin_net] {
        money(cells, amount);
    }
    cells.word(hand.audit as usize);
}

#[inline]
fn append_cards(cards: &[Card], out: &mut Vec<u8>) {
    for [rank, suit] in cards.iter().map(|card| card.letters()) {
        out.extend_from_slice(&[rank, suit.to_ascii_lowercase()]);
    }
}

fn note_dispute(hand: &Replay, row: Row, out: &mut Results) {
    let players = hand.players.iter();
    let mut disputes = players.filter_map(|player| Some((player.name, player.dispute?)));
    if let Some((name, [paid, award])) = disputes.next() {
        let (name, rake) = (excerpt(name), hand.rake);
        let text =
            format!("the log pays {name:?} {paid}, and the cards {award} before a rake of {rake}");
        out.mismatches.push((row.index, text));
    }
}

impl LogFormat for Format {
    fn name(&self) -> &'static str {
        match self {
            Self::Phh | Self::Phhs => "PHH",
            Self::Site => "PokerStars or GGPoker",
        }
    }

    fn is(&self, other: &dyn LogFormat) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn last_start(&self, text: &[u8]) -> usize {
        Format::last_start(*self, text)
    }

    fn first_item(&self, text: &[u8]) -> Option<Range<usize>> {
        self.first_hand(text)
    }

    fn id<'a>(&self, item: &'a str) -> Option<&'a str> {
        Format::id(*self, item)
    }
}
