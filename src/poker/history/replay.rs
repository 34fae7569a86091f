//! Plays a record through, and says what came of it for each player.

use arrayvec::ArrayVec;

use super::betting::Betting;
use super::error::{Fault, Flawed};
use super::pots::Pots;
use super::record::{Action, Event, MOST_BOARDS, Seat, Stated};
use super::table::CardTracker;
use super::{Error, Money, Record, Variant};
use crate::poker::equity::BOARD;
use crate::poker::showdown::MOST_SEATS;
use crate::poker::{Card, Cards, Category};

/// What came of a hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay<'a> {
    /// As `2024-03-09T09:01:05`, with no zone.
    pub time: Option<&'a str>,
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
    board: ArrayVec<Card, 7>,
}

/// What came of a hand for one player. What does not apply, or is not known, is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player<'a> {
    /// The log's name for the player, or else `p1`, `p2` and so on.
    pub name: &'a str,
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
    /// Whether they raised again, if they acted facing exactly one raise before the flop.
    pub three_bet: Option<bool>,
    /// Whether they had not folded when the flop came.
    pub saw_flop: Option<bool>,
    /// Whether they and another never folded.
    pub showdown: bool,
    /// What they put in, less a bet that nobody called.
    pub invested: Money,
    /// What they collected, by the log if it says, and else by the cards.
    pub won: Option<Money>,
    /// The [`net`](Self::net) without the luck of the cards that came after the betting had ended.
    pub allin_net: Option<Money>,
    /// If the log's payout is not what the cards give: both, the latter before rake.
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
    /// Each lies between the cards' award less the rake and that award, give or take a chip a share.
    Agrees,
    /// Some do not.
    Differs,
    /// The log has no result, or the cards cannot tell.
    Unchecked,
}

impl Position {
    /// In the order of the variants.
    pub(crate) const NAMES: [&str; 7] = ["BTN", "SB", "BB", "CO", "HJ", "LJ", "EP"];

    fn of(seat: usize, button: usize, seats: usize) -> Self {
        let after = if seat < button { seat + seats } else { seat } - button;
        match (after, seats - after) {
            (0, _) => Self::Button,
            (1, 2..) => Self::SmallBlind,
            (1 | 2, _) => Self::BigBlind,
            (_, 1) => Self::Cutoff,
            (_, 2) => Self::Hijack,
            (_, 3) => Self::Lojack,
            _ => Self::Early,
        }
    }
}

impl Audit {
    /// In the order of the variants.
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
        let mut play = Play {
            record: self,
            betting: Betting::new(&self.seats),
            table: CardTracker::new(self),
            at_flop: 0,
            boards_at_last_choice: [0; _],
        };
        match play.play_out() {
            Ok(()) => Ok(play.outcome()),
            Err(flaw) => Err(flaw.into_error(self.text, self.first_line)),
        }
    }
}

struct Play<'a> {
    record: &'a Record<'a>,
    betting: Betting<'a>,
    table: CardTracker,
    /// A bit for each player who had not folded when the flop came.
    at_flop: u32,
    /// How many cards each board had when a player last had a choice to make.
    boards_at_last_choice: [usize; MOST_BOARDS],
}

impl<'a> Play<'a> {
    fn play_out(&mut self) -> Flawed<()> {
        for (offset, event) in &self.record.events {
            self.apply(event).map_err(|flaw| flaw.at(*offset))?;
        }
        let end = self.record.events.last().map_or(0, |&(offset, _)| offset);
        let has_cards = |&seat: &usize| self.table.hands[seat].mucked.is_none();
        let contenders = self.standing().filter(has_cards).count();
        let fault = match self.standing().next() {
            _ if self.record.seats.len() < 2 => {
                Fault::Unfinished.because("fewer than two players take part")
            }
            None => Fault::Impossible.because("every player folds"),
            _ if let Err(flaw) = self.betting.finish() => flaw,
            _ if contenders > 1 && !self.table.are_boards_whole() => {
                Fault::Unfinished.because("the hand is cut off before its board is whole")
            }
            _ => return Ok(()),
        };
        Err(fault.at(end))
    }

    #[inline]
    fn apply(&mut self, event: &Event) -> Flawed<()> {
        match event {
            Event::Street => self.betting.next_street(),
            Event::Board { run, after, cards } => {
                if *run == 0 {
                    self.betting.next_street()?;
                }
                if (*run, *after) == (0, 0) {
                    self.at_flop = self.standing().fold(0, |bits, seat| bits | 1 << seat);
                }
                self.table.deal_board((*run).into(), (*after).into(), cards)
            }
            Event::Player(seat, action) => {
                let starts_street = matches!(action, Action::Receive(_) | Action::Discard(_))
                    && !self.record.variant.has_flop();
                if starts_street && self.betting.has_street_begun {
                    self.betting.next_street()?;
                }
                if self.betting.apply((*seat).into(), action)? {
                    for (run, board) in self.table.boards.iter().enumerate() {
                        self.boards_at_last_choice[run] = board.len();
                    }
                }
                self.table.apply((*seat).into(), action)
            }
        }
    }

    /// The seats that have not folded.
    fn standing(&self) -> impl Iterator<Item = usize> {
        let players = self.betting.players.iter().enumerate();
        players.filter_map(|(seat, player)| (!player.has_folded).then_some(seat))
    }

    fn outcome(&self) -> Replay<'a> {
        let (record, table) = (self.record, &self.table);
        let (seats, has_flop) = (record.seats.len(), record.variant.has_flop());
        let pots = Pots::new(&self.betting.players, record.gift);
        let paid = |seat: usize| match (record.result, &record.seats[seat]) {
            (Stated::Nothing, _) => None,
            (Stated::Payouts { .. }, seat) => Some(seat.result),
            (Stated::Stacks, Seat { stack, result, .. }) => {
                Some(*result - (*stack)? + pots.invested[seat])
            }
        };
        let rake = match record.result {
            Stated::Nothing => Money::ZERO,
            Stated::Payouts { rake } => rake,
            Stated::Stacks => (pots.total() - (0..seats).filter_map(paid).sum()).max(Money::ZERO),
        };
        let is_whole = self.betting.is_whole && rake.is_whole() && record.gift.is_whole();
        let chip = if is_whole { Money::ONE } else { Money::CENT };
        let awards = pots.award(table, record.button.map_or(0, |button| button + 1), chip);
        let has_showdown = self.standing().count() > 1;
        let holes = self.holes_all_in();
        let expected =
            holes.map(|holes| pots.expected(table, &holes, self.boards_at_last_choice, rake));

        let player = |(at, seat): (usize, &'a Seat)| {
            let (bettor, invested) = (&self.betting.players[at], pots.invested[at]);
            let (paid, award) = (paid(at), awards.as_ref().map(|awards| awards[at]));
            let collected = paid.map(|paid| paid + seat.aside);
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
            let shown = if showdown { table.hand(at, 0) } else { None };
            Player {
                name: &seat.name,
                stack: seat.stack,
                position: record.button.map(|button| Position::of(at, button, seats)),
                category: shown.map(|hand| hand.value().category()),
                vpip: bettor.vpip.filter(|_| has_flop),
                pfr: bettor.pfr.filter(|_| has_flop),
                three_bet: bettor.three_bet.filter(|_| has_flop),
                saw_flop: has_flop.then_some(self.at_flop >> at & 1 == 1),
                showdown,
                invested,
                won,
                allin_net: taken.map(|taken| taken - invested),
                dispute: dispute.map(|(paid, award)| [paid, award.amount]),
                cards: table.hands[at].cards.clone(),
            }
        };
        let players = Vec::from_iter(record.seats.iter().enumerate().map(player));
        let audit = match awards.and(paid(0)) {
            None => Audit::Unchecked,
            Some(_) if players.iter().any(|player| player.dispute.is_some()) => Audit::Differs,
            Some(_) => Audit::Agrees,
        };
        Replay {
            time: Some(&*record.time).filter(|time| !time.is_empty()),
            variant: record.variant,
            currency: Some(&*record.currency).filter(|code| !code.is_empty()),
            big_blind: record.big_blind,
            players,
            rake,
            audit,
            board: table.boards[0].known.clone(),
        }
    }

    /// Each seat's cards, none for one that has folded, if all are known and the betting ended with
    /// board cards to come.
    fn holes_all_in(&self) -> Option<ArrayVec<Cards, MOST_SEATS>> {
        let had_cards_to_come =
            self.record.variant.has_flop() && self.boards_at_last_choice[0] < BOARD;
        if !had_cards_to_come || self.standing().nth(1).is_none() {
            return None;
        }
        let mut holes = ArrayVec::from_iter(self.record.seats.iter().map(|_| Cards::EMPTY));
        for seat in self.standing() {
            holes[seat] = self.table.hole(seat)?;
        }
        Some(holes)
    }
}
