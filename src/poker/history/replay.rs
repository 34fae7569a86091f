//! Says what came of a hand for each player.

use arrayvec::ArrayVec;

use super::play::Play;
use super::pots::Pots;
use super::record::{Seat, StatedResult};
use super::{Decision, Error, Money, Record, Variant};
use crate::poker::equity::BOARD;
use crate::poker::showdown::MOST_SEATS;
use crate::poker::{Card, Cards, Category};

/// What came of a hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay<'a> {
    /// As `2024-03-09T09:01:05`, with no zone.
    pub time: Option<&'a str>,
    /// `pokerstars`, `ggpoker` or `betfair`; in PHH the venue.
    pub site: Option<&'a str>,
    /// The table's name.
    pub table: Option<&'a str>,
    /// The tournament's id.
    pub tournament: Option<&'a str>,
    /// Whether it is a tournament rather than a cash game. PHH does not say.
    pub is_tournament: Option<bool>,
    /// The game.
    pub variant: Variant,
    /// An ISO code; `None` for chips.
    pub currency: Option<&'a str>,
    /// `None` in stud games.
    pub big_blind: Option<Money>,
    /// The players who were dealt in, in the order of the log's seats.
    pub players: Vec<Player<'a>>,
    /// What the house took from the pots.
    pub rake: Money,
    /// How the log's payouts compare with the cards.
    pub audit: Audit,
    /// The log's `Total pot` and the sum that was put in, if they differ.
    pub(crate) misstated_pot: Option<[Money; 2]>,
    board: ArrayVec<Card, 7>,
}

/// What came of a hand for one player. A field is `None` if it does not apply or is not known.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player<'a> {
    /// The log's name for the player, or else `p1`, `p2` and so on.
    pub name: &'a str,
    /// Whether the log shows their hidden cards as they are dealt, as it does its owner's. PHH does not say.
    pub is_hero: Option<bool>,
    /// The stack at the start of the hand.
    pub stack: Option<Money>,
    /// The player's place from the button.
    pub position: Option<Position>,
    /// The category of the player's hand at the showdown, on the first board.
    pub category: Option<Category>,
    /// Whether they called or raised before the flop, if they acted then.
    pub vpip: Option<bool>,
    /// Whether they raised before the flop, if they acted then.
    pub pfr: Option<bool>,
    /// Whether they raised again, if they acted facing exactly one raise before the flop and could raise.
    pub three_bet: Option<bool>,
    /// Whether they raised, if all had folded to them in the cutoff, on the button or in the small blind.
    pub steal: Option<bool>,
    /// Whether they folded, if they raised first and then faced exactly one more raise before the flop.
    pub fold_to_three_bet: Option<bool>,
    /// Whether they bet, if they raised last before the flop and acted on it before any bet.
    pub cbet: Option<bool>,
    /// Whether they folded, if they faced a continuation bet before anyone had raised it.
    pub fold_to_cbet: Option<bool>,
    /// Whether they had not folded when the flop came.
    pub saw_flop: Option<bool>,
    /// Whether they and another never folded.
    pub showdown: bool,
    /// Whether their cards won a share of a pot, if they came to the showdown. A cash-out changes nothing.
    pub won_showdown: Option<bool>,
    /// What they put in, less a bet that nobody called.
    pub invested: Money,
    /// What they collected, by the log if it says, and else by the cards.
    pub won: Option<Money>,
    /// Their share of the rake, in proportion to what they invested, if the log states a result.
    pub rake: Option<Money>,
    /// The [`net`](Self::net) without the luck of the cards that came after the betting had ended.
    pub allin_net: Option<Money>,
    /// The log's payout and the cards' award before rake, if they disagree.
    pub(crate) dispute: Option<[Money; 2]>,
    cards: ArrayVec<Card, 7>,
}

/// A seat's place from the button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Position {
    Button,
    SmallBlind,
    BigBlind,
    Cutoff,
    Hijack,
    Lojack,
    Early,
}

/// How a log's payouts compare with the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audit {
    /// Each payout lies between the cards' award less the rake and that award, give or take a chip for
    /// each share won.
    Agrees,
    /// A payout disagrees with the cards, or the log misstates the pot.
    Differs,
    /// The log has no result, or the cards cannot tell.
    Unchecked,
}

impl Position {
    /// The name of each variant, in the order of their declaration.
    pub(crate) const NAMES: [&str; 7] = ["BTN", "SB", "BB", "CO", "HJ", "LJ", "EP"];

    fn of(seat: usize, record: &Record) -> Option<Self> {
        let (button, seats) = (record.button?, record.seats.len());
        let after_button = |seat: usize| if seat < button { seat + seats } else { seat } - button;
        let lone_big_blind = record
            .lone_big_blind
            .map(after_button)
            .filter(|&after| after > 0);
        let (after, big_blind) = (
            after_button(seat),
            lone_big_blind.unwrap_or(2.min(seats - 1)),
        );
        Some(match (after, seats - after) {
            (0, _) => Self::Button,
            _ if after == big_blind => Self::BigBlind,
            (1, _) => Self::SmallBlind,
            (_, 1) => Self::Cutoff,
            (_, 2) => Self::Hijack,
            (_, 3) => Self::Lojack,
            _ => Self::Early,
        })
    }
}

impl Audit {
    /// The name of each variant, in the order of their declaration.
    pub(crate) const NAMES: [&str; 3] = ["agrees", "differs", "unchecked"];
}

impl Replay<'_> {
    /// The first board, as far as it was dealt.
    pub fn board(&self) -> &[Card] {
        &self.board
    }
}

impl Player<'_> {
    /// The player's known cards, after the last draw.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// What they won less what they invested.
    pub fn net(&self) -> Option<Money> {
        Some(self.won? - self.invested)
    }
}

impl Record<'_> {
    /// Builds the pots and awards them.
    pub fn replay(&self) -> Result<Replay<'_>, Error> {
        Ok(Play::of(self, |_, _| {})?.outcome())
    }

    /// Each fold, check, call, bet and raise, in order. Forced bets are no decisions.
    pub fn decisions(&self) -> Result<Vec<Decision>, Error> {
        Ok(Play::with_decisions(self)?.1)
    }

    /// Both [`replay`](Self::replay) and [`decisions`](Self::decisions), from one pass over the hand.
    pub(crate) fn replay_with_decisions(&self) -> Result<(Replay<'_>, Vec<Decision>), Error> {
        let (play, decisions) = Play::with_decisions(self)?;
        Ok((play.outcome(), decisions))
    }
}

impl<'a> Play<'a> {
    fn outcome(&self) -> Replay<'a> {
        let (record, cards) = (self.record, &self.cards);
        let (seats, has_flop) = (record.seats.len(), record.variant.has_flop());
        let pots = Pots::new(&self.betting.players, record.house_money);
        let paid = |seat: usize| match (record.result, &record.seats[seat]) {
            (StatedResult::Nothing, _) => None,
            (StatedResult::Payouts { .. }, seat) => Some(seat.result),
            (StatedResult::Stacks, Seat { stack, result, .. }) => {
                Some(*result - (*stack)? + pots.invested[seat])
            }
        };
        let rake = match record.result {
            StatedResult::Nothing => Money::ZERO,
            StatedResult::Payouts { rake } => rake,
            StatedResult::Stacks => {
                (pots.total() - (0..seats).filter_map(paid).sum()).max(Money::ZERO)
            }
        };
        let is_whole = self.betting.is_whole && rake.is_whole() && record.house_money.is_whole();
        let chip = if is_whole { Money::ONE } else { Money::CENT };
        let awards = pots.award(cards, record.button.map_or(0, |button| button + 1), chip);
        let has_showdown = self.live_seats().count() > 1;
        let are_all_known = self.live_seats().all(|seat| cards.hole(seat).is_some());
        let rakes = paid(0).map(|_| rake.apportion(&pots.invested));
        let holes = self.holes_all_in();
        let expected =
            holes.map(|holes| pots.expected(cards, &holes, self.boards_at_last_choice, rake));

        let player = |(at, seat): (usize, &'a Seat)| {
            let (bettor, invested) = (&self.betting.players[at], pots.invested[at]);
            let (paid, award) = (paid(at), awards.as_ref().map(|awards| awards[at]));
            let collected = paid.map(|paid| paid + seat.side_payments);
            let won = collected.or(award.map(|award| award.amount));
            let taken = match &expected {
                Some(expected) => expected.as_ref().map(|expected| expected[at]),
                None => won,
            };
            let dispute = paid.zip(award).filter(|&(paid, award)| {
                let leeway = Money(chip.0 * award.shares);
                let least = (award.amount - rake - leeway).max(Money::ZERO);
                !seat.has_cashed_out && !(least..=award.amount + leeway).contains(&paid)
            });
            let showdown = has_showdown && !bettor.has_folded;
            let shown = if showdown { cards.hand(at, 0) } else { None };
            let by_cards = award.filter(|_| are_all_known || seat.has_cashed_out || paid.is_none());
            let share = by_cards.map(|award| award.amount).or(paid);
            let (stats, position) = (self.stats.players[at], Position::of(at, record));
            let is_late = matches!(
                position,
                Some(Position::Cutoff | Position::Button | Position::SmallBlind)
            );
            Player {
                name: &seat.name,
                is_hero: seat.is_hero,
                stack: seat.stack,
                position,
                category: shown.map(|hand| hand.value().category()),
                vpip: stats.vpip,
                pfr: stats.pfr,
                three_bet: stats.three_bet,
                steal: stats.open_raise.filter(|_| is_late),
                fold_to_three_bet: stats.fold_to_three_bet,
                cbet: stats.cbet,
                fold_to_cbet: stats.fold_to_cbet,
                saw_flop: has_flop.then_some(self.at_flop >> at & 1 == 1),
                showdown,
                won_showdown: share.filter(|_| showdown).map(|share| share > Money::ZERO),
                invested,
                won,
                rake: rakes.as_ref().map(|rakes| rakes[at]),
                allin_net: taken.map(|taken| taken - invested),
                dispute: dispute.map(|(paid, award)| [paid, award.amount]),
                cards: cards.hands[at].cards.clone(),
            }
        };
        let players = Vec::from_iter(record.seats.iter().enumerate().map(player));
        let misstated_pot = record.total.filter(|&total| total != pots.total());
        let audit = match awards.and(paid(0)) {
            _ if misstated_pot.is_some() => Audit::Differs,
            None => Audit::Unchecked,
            Some(_) if players.iter().any(|player| player.dispute.is_some()) => Audit::Differs,
            Some(_) => Audit::Agrees,
        };
        let stated = |text: &'a str| Some(text).filter(|text| !text.is_empty());
        Replay {
            time: stated(&record.time),
            site: stated(&record.site),
            table: stated(&record.table),
            tournament: stated(record.tournament),
            is_tournament: record.is_tournament,
            variant: record.variant,
            currency: stated(&record.currency),
            big_blind: record.big_blind,
            players,
            rake,
            audit,
            misstated_pot: misstated_pot.map(|total| [total, pots.total()]),
            board: cards.boards[0].known.clone(),
        }
    }

    /// Each seat's hole cards, which are empty for a seat that folded. `None` unless the betting ended
    /// with board cards to come, and all live hands are known.
    fn holes_all_in(&self) -> Option<ArrayVec<Cards, MOST_SEATS>> {
        let had_cards_to_come =
            self.record.variant.has_flop() && self.boards_at_last_choice[0] < BOARD;
        if !had_cards_to_come || self.live_seats().nth(1).is_none() {
            return None;
        }
        let mut holes = ArrayVec::from_iter(self.record.seats.iter().map(|_| Cards::EMPTY));
        for seat in self.live_seats() {
            holes[seat] = self.cards.hole(seat)?;
        }
        Some(holes)
    }
}
