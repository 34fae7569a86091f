//! Whether a hand's payments are those that the rules give.

use super::record::{Points, difference};
use super::settlement::Settlement;
use super::table::GameTable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaymentAudit {
    Agrees,
    Differs,
    Unchecked,
}

impl PaymentAudit {
    /// The name of each variant, in the order of their declaration.
    pub const NAMES: [&str; 3] = ["agrees", "differs", "unchecked"];
}

/// Compares each seat's `net` with the rules, and says why they differ. The score of a win is dropped
/// if ura that the log leaves out may have raised it.
pub fn audit(
    table: &GameTable,
    settled: &mut Settlement,
    net: Option<Points>,
) -> (PaymentAudit, Option<String>) {
    let paid = net.map(|net| difference(net, table.stick_costs()));
    let agrees = paid.is_some_and(|paid| settled.owed.contains(&paid));
    if settled.lacks_ura {
        let winners = settled.wins.iter_mut().zip(&table.seats);
        for win in winners
            .filter(|(_, seat)| seat.riichi_turn.is_some())
            .flat_map(|(win, _)| win)
        {
            // Below mangan, one more han would have changed the payment.
            if !agrees || win.score.is_some_and(|score| score.limit().is_some()) {
                win.score = None;
                settled.owed.clear();
            }
        }
    }
    let listed = |points: Points| format!("{:?}", &points[..table.players.count()]);
    let dispute = match (settled.foul.take(), paid.zip(settled.owed.first())) {
        _ if table.has_hidden_tiles => return (PaymentAudit::Unchecked, None),
        (Some(foul), _) => foul,
        (None, None) => return (PaymentAudit::Unchecked, None),
        (None, Some(_)) if agrees => return (PaymentAudit::Agrees, None),
        (None, Some((paid, &owed))) => format!(
            "the log pays {}, and the rules {}",
            listed(paid),
            listed(owed)
        ),
    };
    (PaymentAudit::Differs, Some(dispute))
}
