//! Legal games in mjai, under Tenhou's rules, played by agents who hurry towards a ready hand.

use std::cmp::Reverse;

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::HouseRules;
use super::agent;
use super::mjai::write::EventWriter;
use super::piece::Piece;
use super::record::{
    DEALT_TILES, HandRound, LoggedDraw, LoggedWin, OpeningDeal, Points, SEATS, TablePlay, sum,
};
use super::replay::starting_scores;
use super::settlement::Settlement;
use super::table::{GameTable, LastPlay};
use crate::mahjong::riichi::{Players, Tile, Wind};

/// How many players there are to choose from for a game.
const BOTS: usize = 12;
const LEGAL: &str = "the agents make only legal moves";

/// Appends a game of an east and a south round. It goes on into the west until somebody is 5,000 above
/// the starting score.
pub fn game(rng: &mut impl Rng, players: Players, out: &mut Vec<u8>) {
    let count = players.count();
    let mut names = (1..=BOTS)
        .map(|number| format!("bot{number}"))
        .sample(rng, count);
    names.shuffle(rng);
    let mut log = EventWriter::start_game(out, &names);
    let (mut scores, mut sticks, mut honba, mut turn) = (starting_scores(players), 0, 0, 0);
    let enough = scores[0] + 5000;
    loop {
        let (dealer, wind) = (turn % count, Wind::ALL[turn / count]);
        let round = HandRound {
            wind,
            number: dealer as u8 + 1,
            honba,
        };
        let mut hand = HandInPlay::new(rng, &mut log, players, round, scores, sticks);
        let (settled, payments) = hand.play();
        scores = sum(scores, sum(payments, hand.table.stick_costs()));
        let is_won = settled.wins.iter().any(Option::is_some);
        sticks = if is_won {
            0
        } else {
            sticks + hand.table.sticks_paid() as u16
        };
        log.bare("end_kyoku");

        let is_aborted = !is_won && settled.ready[dealer].is_none();
        let stays =
            is_aborted || settled.wins[dealer].is_some() || settled.ready[dealer] == Some(true);
        honba = if stays || !is_won { honba + 1 } else { 0 };
        let leader = (0..count)
            .min_by_key(|&seat| Reverse(scores[seat]))
            .expect("somebody plays");
        let may_stop = turn + 1 >= 2 * count && scores[leader] >= enough && !is_aborted;
        turn += usize::from(!stays);
        if may_stop && (!stays || leader == dealer)
            || turn == 3 * count
            || scores.iter().any(|&score| score < 0)
        {
            return log.bare("end_game");
        }
    }
}

struct HandInPlay<'a, 'b, R> {
    rng: &'a mut R,
    log: &'a mut EventWriter<'b>,
    rules: HouseRules,
    table: GameTable,
    wall: Vec<Piece>,
    scores: Points,
    sticks: i64,
    /// How many open kans have yet to turn their dora indicator, which comes before the next discard.
    indicators_due: u8,
}

impl<'a, 'b, R: Rng> HandInPlay<'a, 'b, R> {
    fn new(
        rng: &'a mut R,
        log: &'a mut EventWriter<'b>,
        players: Players,
        round: HandRound,
        scores: Points,
        sticks: u16,
    ) -> Self {
        let copies = |tile: Tile| {
            (0..4).map(move |copy| Piece {
                tile,
                is_red: copy == 0 && tile.suit() < 3 && tile.number() == 5,
            })
        };
        let mut wall = Vec::from_iter(Tile::in_mask(players.kinds()).flat_map(copies));
        wall.shuffle(rng);
        let deal = OpeningDeal {
            players,
            round,
            dealer: usize::from(round.number - 1),
            sticks: Some(sticks),
            scores: Some(scores),
            indicator: wall.pop().expect("the wall is full"),
            hands: std::array::from_fn(|seat| {
                let dealt = if seat < players.count() {
                    DEALT_TILES
                } else {
                    0
                };
                (0..dealt).map(|_| wall.pop()).collect()
            }),
        };
        log.deal(&deal);
        Self {
            rng,
            log,
            rules: HouseRules::default().at_table(players, Default::default()),
            table: GameTable::new(&deal).expect(LEGAL),
            wall,
            scores,
            sticks: sticks.into(),
            indicators_due: 0,
        }
    }

    /// Plays the hand to its end, and gives the payments without the riichi sticks.
    fn play(&mut self) -> (Settlement, Points) {
        loop {
            let (seat, last) = (self.table.in_turn, self.table.last);
            let winners = agent::winners(&mut self.table, self.rules.scoring);
            let is_drawn = matches!(last, LastPlay::Draw { .. });
            match winners.len() {
                1 | 2 => return self.end_with_wins(&winners),
                3 => return self.end_with_draw(),
                _ if is_drawn && self.table.may_show_nine_terminals()
                    || self.table.forced_draw().is_some() =>
                {
                    self.accept_riichi();
                    return self.end_with_draw();
                }
                _ => self.accept_riichi(),
            }
            match last {
                LastPlay::Draw { .. } | LastPlay::Call { .. } => self.take_turn(seat),
                LastPlay::Discard(piece) => match agent::call(&self.table, piece, self.rng) {
                    Some((caller, play)) => self.make(caller, play),
                    None => self.draw((seat + 1) % self.table.players.count()),
                },
                _ => self.draw(seat),
            }
        }
    }

    fn take_turn(&mut self, seat: usize) {
        if let Some(play) = agent::kan_or_kita(&self.table).filter(|_| self.rng.random_ratio(3, 4))
        {
            return self.make(seat, play);
        }
        let (piece, is_ready) = agent::discard(&self.table, self.rng);
        if is_ready
            && agent::may_declare_riichi(&self.table, self.scores[seat])
            && self.rng.random_ratio(4, 5)
        {
            self.make(seat, TablePlay::Riichi);
        }
        self.turn_indicators();
        self.make(seat, TablePlay::Discard(piece));
    }

    fn draw(&mut self, seat: usize) {
        let piece = self.wall.pop();
        self.make(seat, TablePlay::Draw(piece));
    }

    fn make(&mut self, seat: usize, play: TablePlay) {
        let melded = self.table.seats[seat].melds.iter().map(|meld| meld.tiles);
        let pon = match play {
            TablePlay::AddedKan(added) => melded
                .flat_map(|tiles| tiles.pieces_of(added.tile))
                .collect(),
            _ => Vec::new(),
        };
        self.log.play(seat, play, &pon);
        let kans = self.table.kans;
        self.table.play(seat, play).expect(LEGAL);
        self.indicators_due += self.table.kans - kans;
        if matches!(play, TablePlay::ClosedKan(_)) {
            self.turn_indicators();
        }
    }

    fn turn_indicators(&mut self) {
        for _ in 0..std::mem::take(&mut self.indicators_due) {
            let piece = self.wall.pop().expect("the dead wall has five indicators");
            self.make(0, TablePlay::Indicator(piece));
        }
    }

    fn accept_riichi(&mut self) {
        let own = &self.table.seats[self.table.in_turn];
        if own.riichi_turn.is_some() && !own.has_paid_stick {
            self.log.accept_riichi(self.table.in_turn);
        }
    }

    fn end_with_wins(&mut self, winners: &[usize]) -> (Settlement, Points) {
        let ura = &self.wall[..self.table.indicators.len()];
        let win = |&winner: &usize| LoggedWin {
            winner,
            from: self.table.in_turn,
            ura: Some(
                self.table.seats[winner]
                    .riichi_turn
                    .map_or(Vec::new(), |_| ura.to_vec()),
            ),
            shown: None,
        };
        let wins = Vec::from_iter(winners.iter().map(win));
        let settled = self
            .table
            .settle_wins(&wins, Some(self.sticks), self.rules)
            .expect(LEGAL);
        let each = self
            .table
            .payments(&settled, self.sticks, self.rules.house, false)
            .expect(LEGAL);
        wins.iter()
            .for_each(|win| self.log.win(win, each[win.winner]));
        (settled, each.into_iter().fold([0; SEATS], sum))
    }

    fn end_with_draw(&mut self) -> (Settlement, Points) {
        let settled = self
            .table
            .settle_draw(&LoggedDraw::default(), None, self.rules.house)
            .expect(LEGAL);
        let payments = settled.owed[0];
        self.log.draw(payments);
        (settled, payments)
    }
}
