//! `riichi-history`: replays game logs, into a row for each player of each hand, or for each discard.

mod ledger;
mod log;
mod rows;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::rules::Switches;
use super::yaku::YakuCounts;
use crate::jobs::ledger::players_table;
use crate::jobs::mahjong::cells::players::ONLY_FOR_FOUR;
use crate::jobs::mahjong::generate::GenerateRiichiFlags;
use crate::jobs::vocabulary::NO_TABLE;
use crate::jobs::{
    Charts, Claim, Command, Configured, Ending, Fit, Generator, NoItems, Refusal, parse,
};
use crate::mahjong::riichi::Players;
use crate::mahjong::riichi::history::{
    GameRecord, HandEnding, HandReplay, House, HouseRules, PaymentAudit, split,
};
use crate::scorer::{Job, Plan, Worker};
use crate::table::{
    Accounts, Column, ErrorKind, Framing, Item, Recogniser, Reject, Results, Sample, Totals,
};
use rows::HandRows;

pub static RIICHI_HISTORY: Command = Command {
    name: "riichi-history",
    game: "Mahjong",
    summary: "Replay riichi game logs in mjai or tenhou.net/6 JSON, and audit their payments",
    examples: [
        "logs/ -o hands.parquet --players players.csv --report report.html",
        "game.json --rules mahjong-soul --per discard -o discards.csv",
    ],
    reads_tables: false,
    add_flags: GameLogFlags::augment_args,
    configure: |matches| Ok(parse::<GameLogFlags>(matches).configure()),
    typed: None,
    generator: Generator {
        add_flags: GenerateRiichiFlags::augment_args,
        recipe: |matches| parse::<GenerateRiichiFlags>(matches).games(),
    },
    claim: Some(Claim {
        endings: &[Ending::Kept("mjson")],
        // No further check is needed: `fit` has found games, and a bad hand costs only its own row.
        vet: |_, _| Some(Ok(())),
        refusal: Refusal::IsFinal,
        ..Claim::of::<GameLogJob>(0, fit)
    }),
    charts: Charts {
        wholes: &[("audit", "hands"), ("ending", "hands"), ("yaku", "wins")],
        standings: Some(ledger::table),
        ..Charts::of("game")
    },
};

fn fit(sample: &Sample) -> Fit {
    let first = sample.passages.texts().next();
    Fit::good_if(first.is_some_and(|text| split::is_plainly_log(text.as_bytes())))
}

#[derive(Args)]
struct GameLogFlags {
    /// What gets a row: each player of a hand, or each discard that was a choice
    #[arg(long, value_name = "WHAT", default_value = "player")]
    #[arg(ignore_case = true, help_heading = "Output")]
    per: GameRowUnit,

    /// Also write a row for each player here, with their places and habits
    #[arg(long, value_name = "FILE", help_heading = "Output", value_parser = players_path)]
    players: Option<PathBuf>,

    #[command(flatten)]
    switches: Switches,
}

/// The other riichi commands take `--players 3`, which here would write a file called `3`.
fn players_path(text: &str) -> Result<PathBuf, &'static str> {
    match text {
        "3" | "4" => Err("expected a file for the table of players; a log says how many play"),
        _ => Ok(text.into()),
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum GameRowUnit {
    #[default]
    Player,
    Discard,
}

impl GameLogFlags {
    fn configure(self) -> Configured {
        Configured {
            job: Arc::new(GameLogJob {
                per: self.per,
                rules: self.switches.house_rules(),
                keeps_accounts: self.players.is_some(),
            }),
            side_table: self.players.map(|path| players_table(path, ledger::table)),
        }
    }
}

/// Every log is read alike, so the job is its own plan.
#[derive(Clone, Copy, Default)]
struct GameLogJob {
    per: GameRowUnit,
    rules: HouseRules,
    keeps_accounts: bool,
}

#[derive(Default)]
struct GameLogWorker {
    job: GameLogJob,
    games: u64,
    wins: u64,
    audits: [u64; PaymentAudit::NAMES.len()],
    endings: [u64; HandEnding::NAMES.len()],
    yaku: YakuCounts,
    accounts: Accounts,
}

impl Job for GameLogJob {
    fn recogniser(&self) -> &'static Recogniser {
        &NO_TABLE
    }

    fn framing(&self, head: &str) -> Framing {
        Framing::Log(log::framing(head))
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        match sample.framing {
            Framing::Log(_) => Ok(Box::new(*self)),
            _ => bail!(NoItems(log::NO_GAME_LOG.into())),
        }
    }
}

impl Plan for GameLogJob {
    fn columns(&self) -> Vec<Column> {
        match self.per {
            GameRowUnit::Player => rows::player_columns(),
            GameRowUnit::Discard => rows::discard_columns(),
        }
    }

    fn is_row_for_row(&self) -> bool {
        false
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(GameLogWorker {
            job: *self,
            ..GameLogWorker::default()
        })
    }
}

impl Worker for GameLogWorker {
    /// A bad hand is rejected on its own, and the other hands of its game are still scored.
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (row, job) = (item.row(), self.job);
        let (passage, is_per_discard) = (row.passage(), job.per == GameRowUnit::Discard);
        let game = GameRecord::read(passage.text, passage.line).replay(job.rules, is_per_discard);
        let mut is_first = true;
        for (deal, hand) in &game.hands {
            let hand = match hand {
                Ok(hand)
                    if hand.players == Players::Three && job.rules.house == House::Tournament =>
                {
                    Err(Reject::new(ErrorKind::Illegal, ONLY_FOR_FOUR))
                }
                hand => hand.as_ref().map_err(|fault| fault.clone().into()),
            };
            let (number, deal) = (passage.number, *deal);
            let hand = match hand {
                Ok(hand) => hand,
                Err(reject) => {
                    let mark = out.mark();
                    rows::fill_numbers(number, deal, &mut out.row(row));
                    out.reject(item, mark, reject);
                    continue;
                }
            };
            self.count_hand(hand, is_first);
            if let Some((dispute, deal)) = hand.dispute.as_ref().zip(deal) {
                let text = format!("game {number}, deal {deal}: {dispute}");
                out.mismatches.push((row.index, text));
            }
            let hand_rows = HandRows {
                game: &game,
                number,
                deal,
                hand,
            };
            for seat in (0..hand.seats.len()).filter(|_| !is_per_discard) {
                hand_rows.fill_player(seat, &mut out.row(row));
            }
            for choice in &hand.choices {
                hand_rows.fill_discard(choice, &mut out.row(row));
            }
            if job.keeps_accounts || out.is_for_report() {
                ledger::enter(&game, hand, is_first, &mut self.accounts);
            }
            is_first = false;
        }
        Ok(())
    }

    fn count(&self, totals: &mut Totals) {
        totals.add("games", self.games);
        totals.add("hands", self.audits.iter().sum::<u64>());
        totals.add("wins", self.wins);
        totals.add_group("audit", PaymentAudit::NAMES.into_iter().zip(self.audits));
        totals.add_group("ending", HandEnding::NAMES.into_iter().zip(self.endings));
        self.yaku.add_to(totals);
    }

    fn take_accounts(&mut self) -> Accounts {
        std::mem::take(&mut self.accounts)
    }
}

impl GameLogWorker {
    fn count_hand(&mut self, hand: &HandReplay, is_first_of_game: bool) {
        self.games += u64::from(is_first_of_game);
        self.audits[hand.audit as usize] += 1;
        if let Some(ending) = hand.ending {
            self.endings[ending as usize] += 1;
        }
        for score in hand.seats.iter().filter_map(|seat| seat.win?.score) {
            self.wins += 1;
            score.yaku().for_each(|(yaku, _)| self.yaku.add(yaku));
        }
    }
}
