//! `--rules`, and the switches that overrule it.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValuesParser;

use crate::jobs::mahjong::cells::players::ONLY_FOR_FOUR;
use crate::mahjong::riichi::history::{House, HouseRules, StatedRules};
use crate::mahjong::riichi::{Players, Rules};

#[derive(Clone, Copy, Default, ValueEnum)]
enum Preset {
    #[default]
    Tenhou,
    MahjongSoul,
    Ema,
    Wrc,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Rules")]
pub struct Switches {
    /// The rule set. It turns on the switches that name it below, and any that are given overrule it
    #[arg(long, value_name = "NAME", default_value = "tenhou")]
    #[arg(ignore_case = true)]
    rules: Preset,

    /// Round 4 han 30 fu and 3 han 60 fu up to mangan (ema, wrc)
    #[arg(long, overrides_with = "no_kiriage")]
    kiriage: bool,
    /// Pay 4 han 30 fu and 3 han 60 fu unrounded
    #[arg(long)]
    no_kiriage: bool,

    /// Count suuankou-tanki, junsei-chuuren, kokushi-13 and daisuushii twice (mahjong-soul)
    #[arg(long, overrides_with = "no_double_yakuman")]
    double_yakuman: bool,
    /// Count every yakuman once
    #[arg(long)]
    no_double_yakuman: bool,

    /// Pay 13 or more counted han as a yakuman (tenhou, mahjong-soul, wrc)
    #[arg(long, overrides_with = "no_counted_yakuman")]
    counted_yakuman: bool,
    /// Pay 13 or more counted han as a sanbaiman
    #[arg(long)]
    no_counted_yakuman: bool,

    /// Add up different yakuman (tenhou, mahjong-soul, wrc)
    #[arg(long, overrides_with = "no_yakuman_stacking")]
    yakuman_stacking: bool,
    /// Pay only the largest yakuman
    #[arg(long)]
    no_yakuman_stacking: bool,

    /// Allow tanyao in an open hand (every rule set)
    #[arg(long, overrides_with = "no_open_tanyao")]
    open_tanyao: bool,
    /// Allow tanyao only in a closed hand
    #[arg(long)]
    no_open_tanyao: bool,

    /// Count 0, a red five, as a dora (tenhou, mahjong-soul)
    #[arg(long, overrides_with = "no_red_fives")]
    red_fives: bool,
    /// Read 0 as a plain five
    #[arg(long)]
    no_red_fives: bool,

    /// Pay at least a mangan for a win with the flag renhou (ema, wrc)
    #[arg(long, overrides_with = "no_renhou")]
    renhou: bool,
    /// Add nothing for the flag renhou
    #[arg(long)]
    no_renhou: bool,

    /// The fu of a pair of the wind of both seat and round [default: 4; ema and wrc: 2]
    #[arg(long, value_name = "FU", value_parser = PossibleValuesParser::new(["2", "4"]))]
    double_wind_fu: Option<String>,
}

impl Switches {
    pub fn check(&self, players: Option<Players>) -> Result<()> {
        ensure!(
            !self.need_four() || players != Some(Players::Three),
            ONLY_FOR_FOUR
        );
        Ok(())
    }

    pub fn need_four(&self) -> bool {
        matches!(self.rules, Preset::Ema | Preset::Wrc)
    }

    /// The rules for scoring a log. The log itself gives the number of players, and may state red fives
    /// and open tanyao, which a switch overrules.
    pub fn house_rules(&self) -> HouseRules {
        HouseRules {
            house: match self.rules {
                Preset::Tenhou => House::Tenhou,
                Preset::MahjongSoul => House::MahjongSoul,
                Preset::Ema | Preset::Wrc => House::Tournament,
            },
            scoring: self.rules(None),
            insisted: StatedRules {
                red_fives: given(self.red_fives, self.no_red_fives),
                open_tanyao: given(self.open_tanyao, self.no_open_tanyao),
            },
        }
    }

    pub fn rules(&self, players: Option<Players>) -> Rules {
        let mut rules = match self.rules {
            Preset::Tenhou => Rules::TENHOU,
            Preset::MahjongSoul => Rules::MAHJONG_SOUL,
            Preset::Ema => Rules::EMA,
            Preset::Wrc => Rules::WRC,
        };
        for (rule, on, off) in [
            (&mut rules.kiriage, self.kiriage, self.no_kiriage),
            (
                &mut rules.double_yakuman,
                self.double_yakuman,
                self.no_double_yakuman,
            ),
            (
                &mut rules.counted_yakuman,
                self.counted_yakuman,
                self.no_counted_yakuman,
            ),
            (
                &mut rules.yakuman_stacking,
                self.yakuman_stacking,
                self.no_yakuman_stacking,
            ),
            (
                &mut rules.open_tanyao,
                self.open_tanyao,
                self.no_open_tanyao,
            ),
            (&mut rules.red_fives, self.red_fives, self.no_red_fives),
            (&mut rules.renhou, self.renhou, self.no_renhou),
        ] {
            *rule = given(on, off).unwrap_or(*rule);
        }
        if let Some(fu) = &self.double_wind_fu {
            rules.double_wind_is_4_fu = fu == "4";
        }
        rules.players = players.unwrap_or_default();
        rules
    }
}

/// The setting that a switch and its opposite ask for, if either is given.
fn given(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}
