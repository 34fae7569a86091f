//! `history`: replays hand histories, into a row for each player of each hand.

mod ledger;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail};

use super::cells::category_column;
use super::sample::GameFlag;
use crate::jobs::{About, Claim, Fit, Job, NoItems, Recipe, Refusal};
use crate::poker::history::{
    self, Audit, Fault, Format, Money, Player, Position, Replay, Variant, generate, write,
};
use crate::poker::{Card, Game};
use crate::table::{
    Cells, Column, Digest, ErrorKind, Framing, Item, Kind, LogFormat, LogFraming, Recogniser,
    Reject, Results, Row, Sample, Totals, TrendColumns, Words, excerpt,
};
use ledger::{Accounts, Ledger};

const NO_HISTORY: &str =
    "this is no hand history: it has no PHH, and no header of PokerStars or GGPoker";

#[derive(clap::Args)]
pub struct Flags {
    /// Also write a row for each player and currency here, with their results and habits
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    players: Option<PathBuf>,
}

#[derive(Default)]
pub struct Options {
    ledger: Option<Arc<Ledger>>,
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        let ledger = flags.players.map(Ledger::new).map(Arc::new);
        Self { ledger }
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct SampleFlags {
    #[command(flatten)]
    game: GameFlag,

    /// History: write PHH instead of PokerStars' text
    #[arg(long)]
    phh: bool,
}

pub struct Histories {
    format: Format,
    /// The cell with a hand's text. The next has its first line.
    column: usize,
    ledger: Option<Arc<Ledger>>,
}

#[derive(Default)]
pub struct Worker {
    games: [u64; Variant::NAMES.len()],
    audits: [u64; Audit::NAMES.len()],
    accounts: Accounts,
}

impl Job for Histories {
    const ABOUT: About = About {
        name: "history",
        summary: "Replay hand histories in PHH, PokerStars or GGPoker text, and audit their payouts",
        examples: [
            "session.txt",
            "2024/*.txt -o hands.parquet --players players.csv",
        ],
        typed_flag: None,
    };
    const RECOGNISER: &Recogniser = &Recogniser {
        weigh: |_| 0,
        is_garbled: |_| false,
        knows_name: |_| false,
    };
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 0,
        // A table may have a hand's header for its title.
        fit: |sample| {
            let has_stacks =
                |text: &String| text.contains(" in chips") || text.contains("starting_stacks");
            let mut hands = sample
                .rows
                .iter()
                .filter_map(|row| row.get(sample.item_column?));
            if hands.any(has_stacks) {
                Fit::Good
            } else {
                Fit::No
            }
        },
        refusal: Refusal::IsFinal,
    });
    /// By `player` and `currency`: `net` and `allin_net`.
    const TREND_COLUMNS: Option<TrendColumns> = Some(TrendColumns {
        subject: 4,
        unit: 2,
        amounts: [17, 18],
    });

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = SampleFlags;
    type Worker = Worker;

    fn sample(flags: SampleFlags) -> Result<Recipe> {
        let variant = match flags.game.game() {
            Game::High => Variant::Holdem,
            Game::ShortDeck => Variant::ShortDeck,
            Game::Omaha => Variant::Omaha,
            Game::OmahaHiLo => Variant::OmahaHiLo,
            _ => bail!(
                "histories are made of games with a flop: high (hold'em), short-deck, omaha \
                 and omaha-hi-lo"
            ),
        };
        let write = if flags.phh { write::phh } else { write::site };
        Ok(Recipe::Text(Box::new(move |rng, number, out| {
            let mut text = String::new();
            write(&generate::hand(variant, number, rng), number + 1, &mut text)
                .expect("a String takes any write");
            out.extend_from_slice(text.as_bytes());
        })))
    }

    fn framing(_: &Options, head: &str) -> Framing {
        let format = Format::of(head).map(|format| match format {
            Format::Phh => &Format::Phh as &dyn LogFormat,
            Format::Phhs => &Format::Phhs,
            Format::Site => &Format::Site,
        });
        Framing::Log(LogFraming {
            item_name: "hand",
            format,
            refusal: NO_HISTORY,
        })
    }

    fn digest(options: &Options) -> Option<&dyn Digest> {
        options.ledger.as_deref().map(|ledger| ledger as _)
    }

    fn plan(options: &Options, sample: &mut Sample) -> Result<Self> {
        let Some(column) = sample.item_column else {
            bail!(NoItems(NO_HISTORY.into()));
        };
        let formats = [Format::Phh, Format::Site];
        let format = formats
            .into_iter()
            .find(|format| Some(LogFormat::name(format)) == sample.log_format);
        Ok(Self {
            format: format.unwrap_or(Format::Site),
            column,
            ledger: options.ledger.clone(),
        })
    }

    fn columns(&self) -> Vec<Column> {
        static WORDS: LazyLock<[Words; 3]> = LazyLock::new(|| {
            [&Variant::NAMES[..], &Position::NAMES, &Audit::NAMES].map(Words::new)
        });
        let [games, positions, audits] = WORDS.each_ref().map(Kind::Word);
        vec![
            Column::new("time", Kind::Text),
            Column::new("game", games),
            users_text("currency"),
            Column::new("big_blind", Kind::Amount),
            users_text("player"),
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
            Column::new("net", Kind::Amount),
            Column::new("allin_net", Kind::Amount),
            Column::new("audit", audits),
        ]
    }

    fn is_row_for_row(&self) -> bool {
        false
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let first_line = row
            .trimmed(self.column + 1)
            .parse()
            .expect("a log numbers its items' lines");
        let text = simdutf8::basic::from_utf8(row.cell(self.column)).expect("cells are UTF-8");
        let record = self.format.read(text, first_line)?;
        let replay = record.replay()?;
        worker.games[replay.variant as usize] += 1;
        worker.audits[replay.audit as usize] += 1;
        for player in &replay.players {
            fill(&replay, player, &mut out.row(row));
        }
        if self.ledger.is_some() {
            worker.accounts.add(&replay);
        }
        note_dispute(&replay, row, out);
        Ok(())
    }

    /// The claim has seen to it that these are hands, and a bad one only costs its row.
    fn vet(&self, _: &mut Worker, _: Item, _: &mut Results) -> Result<(), Reject> {
        Ok(())
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add("hands", worker.games.iter().sum::<u64>());
        totals.add_group("game", Variant::NAMES.into_iter().zip(worker.games));
        totals.add_group("audit", Audit::NAMES.into_iter().zip(worker.audits));
        if let Some(ledger) = &self.ledger {
            ledger.add(&worker.accounts);
        }
    }
}

/// A column of text that is copied from the log.
fn users_text(name: &str) -> Column {
    Column {
        starts_with_users_text: true,
        ..Column::new(name, Kind::Text)
    }
}

#[inline]
fn fill(hand: &Replay, player: &Player, cells: &mut Cells) {
    let text = |cells: &mut Cells, text: Option<&str>| {
        cells.text(|out| out.extend_from_slice(text.unwrap_or_default().as_bytes()));
    };
    let money = |cells: &mut Cells, amount: Option<Money>| {
        cells.maybe(amount, |cells, amount| {
            cells.decimal(amount.ten_thousandths())
        });
    };
    text(cells, hand.time);
    cells.word(hand.variant as usize);
    text(cells, hand.currency);
    money(cells, hand.big_blind);
    text(cells, Some(player.name));
    money(cells, player.stack);
    cells.maybe(player.position, |cells, position| {
        cells.word(position as usize)
    });
    cells.text(|out| append_cards(player.cards(), out));
    cells.text(|out| append_cards(hand.board(), out));
    cells.maybe(player.category, |cells, category| {
        cells.word(category.class())
    });
    for fact in [
        player.vpip,
        player.pfr,
        player.three_bet,
        player.saw_flop,
        Some(player.showdown),
    ] {
        cells.maybe(fact, |cells, fact| cells.integer(fact));
    }
    for amount in [
        Some(player.invested),
        player.won,
        player.net(),
        player.allin_net,
    ] {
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
    let mut disputes = hand
        .players
        .iter()
        .filter_map(|player| Some((player.name, player.dispute?)));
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

impl From<history::Error> for Reject {
    #[cold]
    fn from(error: history::Error) -> Self {
        let kind = match error.fault {
            Fault::Unreadable => ErrorKind::Syntax,
            Fault::Unfinished => ErrorKind::Incomplete,
            Fault::CardTwice => ErrorKind::Duplicate,
            Fault::Impossible => ErrorKind::Illegal,
        };
        Self::new(kind, error)
    }
}
