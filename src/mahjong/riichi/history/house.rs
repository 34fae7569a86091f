//! The rules of a whole game, beyond those that score a win.

use crate::mahjong::riichi::{Players, Rules};

/// The rule set that settles pao, robbed kans and draws.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum House {
    /// Pao covers the whole hand, and a closed kan cannot be robbed.
    #[default]
    Tenhou,
    /// Pao covers only its own yakuman, and thirteen orphans may rob a closed kan.
    MahjongSoul,
    /// There is no nagashi mangan, and a ready hand need not be shown.
    Tournament,
}

/// The rules that a log or the user may state. `None` is a rule that was not stated.
#[derive(Clone, Copy, Default)]
pub struct StatedRules {
    pub red_fives: Option<bool>,
    pub open_tanyao: Option<bool>,
}

#[derive(Clone, Copy, Default)]
pub struct HouseRules {
    pub house: House,
    pub scoring: Rules,
    /// The user's switches, which overrule a log.
    pub insisted: StatedRules,
}

impl HouseRules {
    /// The rules for one game. The user's switches overrule what the log has `stated`, and the log
    /// overrules the rule set.
    pub(super) fn at_table(mut self, players: Players, stated: StatedRules) -> Self {
        let (scoring, insisted) = (&mut self.scoring, self.insisted);
        let red_fives = insisted.red_fives.or(stated.red_fives);
        let open_tanyao = insisted.open_tanyao.or(stated.open_tanyao);
        scoring.red_fives = red_fives.unwrap_or(scoring.red_fives);
        scoring.open_tanyao = open_tanyao.unwrap_or(scoring.open_tanyao);
        scoring.players = players;
        self
    }
}
