//! The options for a typed win, and the rule switches.

use clap::builder::PossibleValuesParser;

use super::fields::read_win;
use crate::mahjong::riichi::{Hand, Rules, Situation};
use crate::pipeline::Reject;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "A typed win")]
#[group(requires = "hand")]
pub struct Typed {
    /// Score these concealed tiles, winning tile included, instead of a file
    #[arg(long, value_name = "TILES", conflicts_with_all = ["files", "totals"])]
    #[arg(requires_all = ["win_tile", "win", "seat", "round"])]
    hand: Option<String>,
    /// The tile that completed the hand
    #[arg(long, value_name = "TILE")]
    win_tile: Option<String>,
    /// ron or tsumo
    #[arg(long, value_name = "HOW")]
    win: Option<String>,
    /// The winner's wind: E (the dealer), S, W or N
    #[arg(long, value_name = "WIND")]
    seat: Option<String>,
    /// The round's wind
    #[arg(long, value_name = "WIND")]
    round: Option<String>,
    /// As in "chi:123m pon:555z kan:1111p ankan:9999s"
    #[arg(long)]
    melds: Option<String>,
    /// The dora indicators
    #[arg(long, value_name = "TILES")]
    dora: Option<String>,
    /// The ura-dora indicators
    #[arg(long, value_name = "TILES")]
    ura: Option<String>,
    /// Any of riichi double-riichi ippatsu rinshan chankan haitei houtei tenhou chiihou
    #[arg(long)]
    flags: Option<String>,
    /// The repeat counters
    #[arg(long, value_name = "N")]
    honba: Option<String>,
    /// The riichi sticks on the table
    #[arg(long, value_name = "N")]
    sticks: Option<String>,
}

impl Typed {
    pub fn is_given(&self) -> bool {
        self.hand.is_some()
    }

    pub fn read(&self) -> Result<(Hand, Situation), Reject> {
        let fields = [
            &self.win_tile,
            &self.win,
            &self.seat,
            &self.round,
            &self.melds,
            &self.dora,
            &self.ura,
            &self.flags,
            &self.honba,
            &self.sticks,
        ];
        let fields = fields.map(|text| text.as_deref().unwrap_or_default().as_bytes());
        read_win(self.hand.as_deref().unwrap_or_default().parse()?, fields)
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Rules")]
pub struct Switches {
    /// Round 4 han 30 fu and 3 han 60 fu up to mangan
    #[arg(long)]
    kiriage: bool,
    /// Count suuankou-tanki, junsei-chuuren, kokushi-13 and daisuushii twice
    #[arg(long)]
    double_yakuman: bool,
    /// Pay 13 or more counted han as a sanbaiman
    #[arg(long)]
    no_counted_yakuman: bool,
    /// Allow tanyao only in a closed hand
    #[arg(long)]
    no_open_tanyao: bool,
    /// Read 0 as a plain five
    #[arg(long)]
    no_red_fives: bool,
    /// The fu of a pair of the wind of both seat and round [default: 4]
    #[arg(long, value_name = "FU", value_parser = PossibleValuesParser::new(["2", "4"]))]
    double_wind_fu: Option<String>,
}

impl Switches {
    pub fn rules(&self) -> Rules {
        Rules {
            kiriage: self.kiriage,
            double_yakuman: self.double_yakuman,
            counted_yakuman: !self.no_counted_yakuman,
            open_tanyao: !self.no_open_tanyao,
            red_fives: !self.no_red_fives,
            double_wind_is_4_fu: self.double_wind_fu.as_deref() != Some("2"),
        }
    }
}
