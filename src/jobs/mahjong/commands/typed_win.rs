//! The flags that give `riichi` a win in place of a file.

use crate::jobs::mahjong::cells::hand::TileNotation;
use crate::jobs::mahjong::cells::values::read_kita;
use crate::jobs::mahjong::cells::win::{read_extras, read_situation};
use crate::jobs::mahjong::flags::refuse_parts_without_hand;
use crate::mahjong::riichi::{Hand, Rules, Situation};
use crate::table::Reject;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "A typed win (a file has columns of these names)")]
pub struct TypedWin {
    /// Score these concealed tiles instead of a file, winning tile included, as in
    /// 123m406p789s11777z: 0 is a red five, and 1z to 7z are winds and dragons
    #[arg(long, value_name = "TILES")]
    #[arg(requires_all = ["win_tile", "win", "seat", "round"])]
    hand: Option<String>,
    /// The tile that completed the hand
    #[arg(long, value_name = "TILE")]
    win_tile: Option<String>,
    /// How it was won: ron or tsumo
    #[arg(long, value_name = "HOW")]
    win: Option<String>,
    /// The winner's wind: E (the dealer), S, W or N
    #[arg(long, value_name = "WIND")]
    seat: Option<String>,
    /// The round's wind: E, S, W or N
    #[arg(long, value_name = "WIND")]
    round: Option<String>,
    /// The melds, as in "chi:123m pon:555z kan:1111p ankan:9999s"
    #[arg(long)]
    melds: Option<String>,
    /// The dora indicators
    #[arg(long, value_name = "TILES")]
    dora: Option<String>,
    /// The ura-dora indicators, which count only after riichi
    #[arg(long, value_name = "TILES")]
    ura: Option<String>,
    /// Any of riichi, double-riichi, ippatsu, rinshan, chankan, haitei, houtei, tenhou, chiihou and
    /// renhou, as in "riichi ippatsu"
    #[arg(long)]
    flags: Option<String>,
    /// The repeat counters
    #[arg(long, value_name = "N")]
    honba: Option<String>,
    /// The riichi sticks on the table
    #[arg(long, value_name = "N")]
    sticks: Option<String>,
    /// The norths set aside, with --players 3
    #[arg(long, value_name = "N")]
    kita: Option<String>,
}

impl TypedWin {
    /// The parts beside the hand, each with its flag's name.
    fn parts(&self) -> [(&str, &Option<String>); 11] {
        [
            ("win-tile", &self.win_tile),
            ("win", &self.win),
            ("seat", &self.seat),
            ("round", &self.round),
            ("melds", &self.melds),
            ("dora", &self.dora),
            ("ura", &self.ura),
            ("flags", &self.flags),
            ("honba", &self.honba),
            ("sticks", &self.sticks),
            ("kita", &self.kita),
        ]
    }

    pub fn check(&self) -> anyhow::Result<()> {
        refuse_parts_without_hand(&self.hand, &self.parts())
    }

    pub fn read(&self, notation: TileNotation, rules: Rules) -> Result<(Hand, Situation), Reject> {
        let texts = self.parts().map(|part| part.1.as_deref().unwrap_or(""));
        let [tile, win, seat, round, melds, extras @ .., kita] = texts;
        let [dora, ura, flags, honba, sticks] = extras;
        let [tile, dora, ura] = [tile, dora, ura].map(|text| notation.spelled(text.as_bytes()));
        let (tile, dora, ura) = (tile?, dora?, ura?);
        let [win, seat, round, flags, honba, sticks] =
            [win, seat, round, flags, honba, sticks].map(str::as_bytes);
        let [seat, round] =
            [seat, round].map(|text| notation.format.map_or(text, |format| format.wind(text)));
        let fields = [&*tile, win, seat, round, &dora, &ura, flags, honba, sticks];
        let hand = notation.typed(self.hand.as_deref().unwrap_or(""), melds)?;
        let mut situation = read_situation(&hand, &fields, rules)?;
        read_extras(&mut situation, &fields)?;
        situation.kita = read_kita(kita.as_bytes())?;
        Ok((hand, situation))
    }
}
