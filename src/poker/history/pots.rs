//! Builds the pots of a hand, and awards them: by the cards that came, or by all-in equity.

use arrayvec::ArrayVec;

use super::Money;
use super::betting::Bettor;
use super::cards::{CardTracker, set_of};
use super::record::MOST_BOARDS;
use crate::poker::showdown::MOST_SEATS;
use crate::poker::{Cards, EquityCache, Hand};

type BySeat<T> = ArrayVec<T, MOST_SEATS>;

/// All the money that the same players can win.
struct Pot {
    amount: Money,
    /// A bit for each player who can win the pot.
    players: u32,
}

pub struct Pots {
    /// The main pot first.
    pots: ArrayVec<Pot, MOST_SEATS>,
    /// What each player put in, less any uncalled bet.
    pub invested: BySeat<Money>,
}

/// What the cards give a player.
#[derive(Clone, Copy, Default)]
pub struct Award {
    pub amount: Money,
    /// How many parts of pots make up the amount. Each part may be off by an odd chip.
    pub shares: i64,
}

impl Pots {
    /// At least one player must not have folded.
    pub fn new(players: &[Bettor], house_money: Money) -> Self {
        let called = Money::second_highest(players.iter().map(|player| player.layered));
        let layered = || players.iter().map(|player| player.layered.min(called));
        let live = || (0..).zip(players).filter(|(_, player)| !player.has_folded);
        let levels = live().map(|(_, player)| player.layered.min(called));
        let mut levels = BySeat::from_iter(levels);
        levels.sort_unstable();

        let (mut pots, mut below) = (ArrayVec::<Pot, _>::new(), Money::ZERO);
        for same in levels.chunk_by(Money::eq) {
            // What folded players put in above everyone else goes to the last pot.
            let is_last = Some(&same[0]) == levels.last();
            let level = if is_last { called } else { same[0] };
            let so_far = layered().map(|put| put.min(level)).sum();
            let reach = live().filter(|(_, player)| player.layered >= same[0]);
            pots.push(Pot {
                amount: so_far - std::mem::replace(&mut below, so_far),
                players: reach.fold(0, |bits, (seat, _): (u32, _)| bits | 1 << seat),
            });
        }
        pots[0].amount += house_money + players.iter().map(|player| player.dead).sum();
        let invested = |player: &Bettor| player.layered.min(called) + player.dead;
        let invested = players.iter().map(invested).collect();
        Self { pots, invested }
    }

    pub fn total(&self) -> Money {
        self.pots.iter().map(|pot| pot.amount).sum()
    }

    /// Each seat's award; `None` if too few cards are known. Odd chips go clockwise from the seat
    /// `first`.
    pub fn award(
        &self,
        cards: &CardTracker,
        first: usize,
        chip: Money,
    ) -> Option<[Award; MOST_SEATS]> {
        let (mut awards, seats) = ([Award::default(); _], self.invested.len());
        let mut pay = |winners: &[usize], amount: Money| {
            for (&seat, part) in winners.iter().zip(amount.split(winners.len(), chip)) {
                awards[seat].amount += part;
                awards[seat].shares += 1;
            }
        };
        for pot in self.pots.iter().filter(|pot| pot.amount > Money::ZERO) {
            let clockwise = (first..seats).chain(0..first);
            let players = clockwise.filter(|seat| pot.players >> seat & 1 == 1);
            let mucked = |seat: &usize| cards.hands[*seat].mucked;
            let shown = players.clone().filter(|seat| mucked(seat).is_none());
            let mut rivals = BySeat::from_iter(shown);
            // If all mucked, the last to muck had nobody left to beat, and wins.
            rivals.extend(players.max_by_key(mucked).filter(|_| rivals.is_empty()));
            if rivals.len() == 1 {
                pay(&rivals, pot.amount);
                continue;
            }
            for (run, amount) in pot.amount.split(cards.boards.len(), chip).enumerate() {
                let hand = |&seat: &usize| Some((seat, cards.hand(seat, run)?));
                let hands = BySeat::from_iter(rivals.iter().filter_map(hand));
                let high = winners_by(&hands, |hand| Some(hand.value()));
                let halves = [high, winners_by(&hands, Hand::low)];
                let halves = &halves[..halves.iter().filter(|winners| !winners.is_empty()).count()];
                (!halves.is_empty()).then_some(())?;
                for (winners, half) in halves.iter().zip(amount.split(halves.len(), chip)) {
                    pay(winners, half);
                }
            }
        }
        Some(awards)
    }

    /// Each player's expected winnings after rake, at the moment when the boards had `dealt` cards.
    /// `None` if any of those cards is hidden, or a pot has too many hands to enumerate.
    pub fn expected(
        &self,
        cards: &CardTracker,
        holes: &[Cards],
        dealt: [usize; MOST_BOARDS],
        rake: Money,
    ) -> Option<[Money; MOST_SEATS]> {
        /// Sums are scaled up by this factor, so that they are rounded only once. The largest sum times
        /// the largest pot needs all 128 bits.
        const EXTRA_PRECISION: u128 = 1000;
        let wide = |amount: Money| u128::from(amount.0.unsigned_abs());
        // A board that was begun after the betting is only another run of the first.
        let boards: ArrayVec<Cards, MOST_BOARDS> = (0..cards.boards.len())
            .filter(|&run| run == 0 || dealt[run] > 0)
            .map(|run| cards.first_cards(run, dealt[run]).map(set_of))
            .collect::<Option<_>>()?;
        let mut sums = [0u128; MOST_SEATS];
        for pot in self.pots.iter().filter(|pot| pot.amount > Money::ZERO) {
            let amount = wide(pot.amount) * EXTRA_PRECISION;
            if pot.players.is_power_of_two() {
                sums[pot.players.ilog2() as usize] += amount;
                continue;
            }
            let (mut hands, mut dead) = (holes.to_vec(), Cards::EMPTY);
            for seat in (0..hands.len()).filter(|seat| pot.players >> seat & 1 == 0) {
                dead = dead.plus(std::mem::take(&mut hands[seat]));
            }
            for &board in &boards {
                let on_any = boards.iter().flat_map(|each| each.iter()).map(Cards::from);
                let on_others = on_any.filter(|&card| !board.has_any(card));
                let dead = on_others.fold(dead, Cards::union);
                let equity = EquityCache::shared().equity(cards.rules, &hands, board, dead);
                let equity = equity.ok()?;
                for (seat, sum) in sums.iter_mut().enumerate() {
                    *sum += equity.fractions(seat).map_or(0, |[(part, all), ..]| {
                        amount * u128::from(part) / u128::from(all) / boards.len() as u128
                    });
                }
            }
        }
        let total = self.total().max(Money(1));
        let (kept, whole) = (wide(total - rake.min(total)), wide(total) * EXTRA_PRECISION);
        Some(sums.map(|sum| Money(((sum * kept + whole / 2) / whole) as i64)))
    }
}

/// The seats whose hands rank highest by `measure`. A hand without a measure, such as one with no low,
/// cannot win.
fn winners_by<T: Ord>(
    hands: &[(usize, Hand)],
    measure: impl Fn(&Hand) -> Option<T>,
) -> BySeat<usize> {
    let measured = |(seat, hand): &(usize, Hand)| Some((*seat, measure(hand)?));
    let measured = BySeat::from_iter(hands.iter().filter_map(measured));
    let top = measured.iter().map(|(_, value)| value).max();
    let winners = measured.iter().filter(|(_, value)| Some(value) == top);
    winners.map(|&(seat, _)| seat).collect()
}

#[cfg(test)]
mod tests {
    use crate::poker::history::{Format, Money};

    #[test]
    fn all_in_values_add_up_to_nothing_in_the_greatest_pot() {
        let most = "999999999999";
        let (others, endless) = (format!(", {most}").repeat(22), ", inf".repeat(22));
        let folds = String::from_iter((3..=23).map(|player| format!("'p{player} f', ")));
        let log = format!(
            "variant = 'NT'\nantes = [0{others}]\nblinds_or_straddles = [{most}{others}]\n\
             starting_stacks = [{most}{endless}]\nactions = ['d dh p1 KsKh', 'd dh p2 Kd2c', \
             {folds}'p2 cc', 'd db 3c7d8h', 'd db Jd', 'd db 4s']\n"
        );
        let record = Format::Phh.read(&log, 1).unwrap();
        let players = record.replay().unwrap().players;
        assert!(players[0].allin_net < players[0].net());
        let all: Money = players.iter().map(|player| player.allin_net.unwrap()).sum();
        assert!(all.ten_thousandths().abs() <= 1, "{all}");
    }
}
