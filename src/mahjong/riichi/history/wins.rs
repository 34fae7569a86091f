//! Scores the wins of a hand from the state of its table.

use super::fault::require;
use super::piece::Piece;
use super::record::{LoggedWin, SEATS, sum};
use super::settlement::{HandEnding, SeatWin, Settlement};
use super::table::{GameTable, LastPlay};
use super::{House, HouseRules, LogFault};
use crate::mahjong::riichi::tile::mask;
use crate::mahjong::riichi::{Error, Flag, Flags, Rules, Score, Situation, Tiles, WinBy};

impl GameTable {
    /// Scores the wins, and adds the winning tile to each ron winner's hand. `sticks` were on the table
    /// before the hand.
    pub fn settle_wins(
        &mut self,
        wins: &[LoggedWin],
        sticks: Option<i64>,
        rules: HouseRules,
    ) -> Result<Settlement, LogFault> {
        let (from, is_tsumo) = (self.in_turn, wins[0].winner == self.in_turn);
        let mut settled = Settlement {
            ending: Some(if is_tsumo {
                HandEnding::Tsumo
            } else {
                HandEnding::Ron
            }),
            dealt_in: (!is_tsumo).then_some(from),
            ..Settlement::default()
        };
        for win in wins {
            let winner = win.winner;
            require!(
                winner < self.players.count(),
                "three players have no seat {winner}"
            );
            require!(
                win.from == from,
                "seat {winner} wins on a tile of seat {}, which did not move last",
                win.from
            );
            let is_alone = wins.len() == 1 || !is_tsumo && winner != from;
            require!(
                is_alone && settled.wins[winner].is_none(),
                "seat {winner} cannot win beside the other winner"
            );
            settled.wins[winner] = Some(self.settle_win(win, rules, &mut settled)?);
        }
        if let Some(sticks) = sticks {
            for is_absent_share_paid in [false, true] {
                let each = self.payments(&settled, sticks, rules.house, is_absent_share_paid);
                settled
                    .owed
                    .extend(each.map(|each| each.into_iter().fold([0; SEATS], sum)));
            }
        }
        Ok(settled)
    }

    fn settle_win(
        &mut self,
        win: &LoggedWin,
        rules: HouseRules,
        settled: &mut Settlement,
    ) -> Result<SeatWin, LogFault> {
        let (winner, is_ron) = (win.winner, win.winner != self.in_turn);
        let piece = self
            .winning_piece(winner)?
            .or(win.shown.as_ref().map(|shown| shown.0));
        let own = &mut self.seats[winner];
        if let Some((_, shown)) = &win.shown
            && own.hidden > 0
            && shown.len() == own.concealed.len() + usize::from(own.hidden)
        {
            (own.concealed, own.hidden) = (Tiles::of_pieces(shown.iter().copied())?, 0);
        }
        let (Some(won_on), 0) = (piece, own.hidden) else {
            own.hidden += u8::from(is_ron);
            return Ok(SeatWin { piece, score: None });
        };
        let is_furiten = is_ron && !own.may_ron(won_on, self.players);
        if is_ron {
            own.concealed.put(won_on)?;
        }
        settled.lacks_ura |= own.riichi_turn.is_some() && win.ura.is_none();
        let ura = Tiles::of_pieces(win.ura.iter().flatten().copied())?;
        require!(
            ura.len() <= 1 + usize::from(self.kans),
            "{} ura indicators are turned for {} kans",
            ura.len(),
            self.kans
        );
        let score = match self.score(winner, won_on, ura, rules.scoring) {
            Err(Error::NoYaku) => None,
            scored => Some(scored.map_err(|error| {
                LogFault::from(error).at(format_args!("the win of seat {winner}"))
            })?),
        };
        let robs_closed_kan = is_ron && self.last.offer().is_none();
        let is_orphans = self.seats[winner].concealed.kinds == mask::ORPHANS;
        require!(
            is_orphans || !robs_closed_kan,
            "seat {winner} robs a closed kan without thirteen orphans"
        );
        let foul = match () {
            () if score.is_none() => "has no yaku",
            () if is_furiten => "is in furiten",
            () if robs_closed_kan && rules.house == House::Tenhou => {
                "robs a closed kan, which Tenhou does not allow"
            }
            () => return Ok(SeatWin { piece, score }),
        };
        settled.foul = Some(format!("the winner in seat {winner} {foul}"));
        Ok(SeatWin { piece, score })
    }

    /// The tile on which a seat wins; `None` if the log hides it.
    fn winning_piece(&self, winner: usize) -> Result<Option<Piece>, LogFault> {
        let (from, own) = (self.in_turn, &self.seats[self.in_turn]);
        let piece = match self.last {
            LastPlay::Draw { piece, .. } if winner == from => return Ok(piece),
            _ if winner == from => None,
            LastPlay::ClosedKan(piece) => Some(piece),
            // RiichiEnv does not log a closed kan that is robbed.
            LastPlay::Draw { .. } if own.hidden > 0 => return Ok(None),
            LastPlay::Draw { .. } => {
                let fours = own.concealed.kinds_by_count_bit(2) & mask::ORPHANS;
                let waits = self.seats[winner].waits(self.players).unwrap_or(mask::ALL);
                own.concealed
                    .pieces()
                    .find(|piece| piece.tile.is_in(fours & waits))
            }
            last => last.offer(),
        };
        require!(piece.is_some(), "seat {winner} wins with no tile to win on");
        Ok(piece)
    }

    /// The score of a seat whose concealed tiles include the winning `piece`.
    pub fn score(
        &self,
        winner: usize,
        piece: Piece,
        ura: Tiles,
        rules: Rules,
    ) -> Result<Score, Error> {
        let own = &self.seats[winner];
        let win_by = if winner == self.in_turn {
            WinBy::Tsumo
        } else {
            WinBy::Ron
        };
        let mut situation = Situation::new(piece.tile, win_by, self.wind(winner), self.round.wind);
        (situation.dora, situation.ura) = (self.indicators, ura);
        (situation.flags, situation.kita) = (self.flags(winner), own.kita);
        own.hand()
            .ok_or(Error::FifthCopy(piece.tile))?
            .score(&situation, rules)
    }

    fn flags(&self, winner: usize) -> Flags {
        let (own, is_dealer) = (&self.seats[winner], winner == self.dealer);
        let (is_first, is_last) = (self.is_first_turn(winner), self.draws_left == 0);
        let moment = match self.last {
            LastPlay::Draw { .. } if winner != self.in_turn => None,
            LastPlay::Draw {
                is_replacement: true,
                ..
            } => Some(Flag::Rinshan),
            LastPlay::Draw { .. } if is_last => Some(Flag::Haitei),
            LastPlay::Draw { .. } if is_first && is_dealer => Some(Flag::Tenhou),
            LastPlay::Draw { .. } if is_first => Some(Flag::Chiihou),
            LastPlay::Discard(_) if is_last => Some(Flag::Houtei),
            LastPlay::Discard(_) if is_first => Some(Flag::Renhou),
            LastPlay::AddedKan(_) => Some(Flag::Chankan),
            _ => None,
        };
        let flags = [
            own.riichi_flag,
            own.has_ippatsu.then_some(Flag::Ippatsu),
            moment,
        ];
        flags.into_iter().flatten().collect()
    }
}
