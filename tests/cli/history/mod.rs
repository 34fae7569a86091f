//! `history`, and the hands that its tests share.

mod actions;
mod archives;
mod money;
mod players;
mod public_data;
mod reading;
mod running;
mod statistics;

use crate::sandbox::{Ran, croupier};

/// Wren is all-in before the flop, and the others play on for a side pot.
pub const SITE: &str = "PokerStars Hand #77:  Hold'em No Limit (€1/€2 EUR) - 2024/03/09 9:01:05 CET [2024/03/09 3:01:05 ET]
Table 'A' 6-max Seat #5 is the button
Seat 1: =Zoë (€100 in chips)
Seat 2: Kite: 2 (€1,000.50 in chips)
Seat 3: Kite (€50 in chips) out of hand
Seat 4: Wren (€10 in chips)
=Zoë: posts small blind €1
Kite: 2: posts big blind €2
*** HOLE CARDS ***
Wren said, \"PokerStars Hand #1: Wren: folds\"
Wren: raises €8 to €10 and is all-in
=Zoë: raises €10 to €20
Kite: 2: calls €18
*** FLOP *** [2c 7d 9c]
=Zoë: bets €30
Kite: 2: folds
Uncalled bet (€30) returned to =Zoë
*** TURN *** [2c 7d 9c] [3d]
*** RIVER *** [2c 7d 9c 3d] [Ks]
*** SHOW DOWN ***
=Zoë: shows [As Ah] (a pair of Aces)
=Zoë collected €19.50 from side pot
Wren: shows [Kh Kd] (three of a kind, Kings)
Wren collected €29.25 from main pot
*** SUMMARY ***
Total pot €50 Main pot €29.25. Side pot €19.50. | Rake €1.25
Seat 4: Wren (button) showed [Kh Kd] and won (€29.25)

";

/// `SITE` under another id.
pub fn numbered(id: u32) -> String {
    SITE.replacen("#77", &format!("#{id}"), 1)
}

/// A hand in PHH with blinds of 1 and 2. `stacks` and `actions` are lists with `, ` between their
/// entries.
fn phh(variant: &str, stacks: &str, actions: &str) -> String {
    let zeros = ", 0".repeat(stacks.matches(',').count() - 1);
    let actions = actions.replace(", ", "', '");
    format!(
        "[h]\nvariant = '{variant}'\nantes = [0, 0{zeros}]\nblinds_or_straddles = [1, 2{zeros}]\nbring_in = 1\n\
         starting_stacks = [{stacks}]\nactions = ['{actions}']\n"
    )
}

/// A tournament hand of Ann on the button, Bob, Cy and Di. `play` has `; ` between its lines.
fn hand(stacks: &[u32], play: &str, pot: u32) -> String {
    let seat = |((number, name), stack)| format!("Seat {number}: {name} ({stack} in chips)\n");
    let seats = String::from_iter((1..).zip(["Ann", "Bob", "Cy", "Di"]).zip(stacks).map(seat));
    format!(
        "PokerStars Hand #1: Tournament #7, Hold'em No Limit - Level V (50/100) - 2025/01/02 10:00:00 ET\n\
         Table '=Vega's' 6-max Seat #1 is the button\n{seats}{}\n*** SUMMARY ***\nTotal pot {pot} | Rake 0\n",
        play.replace("; ", "\n")
    )
}

const BLINDS: &str = "Bob: posts small blind 50; Cy: posts big blind 100";

const BOARD: &str = "*** FLOP *** [2c 7h 9d]; *** TURN *** [Kh]; *** RIVER *** [3s]";

fn history(text: impl AsRef<[u8]>) -> Ran {
    croupier("history -q", text)
}

/// Checks some columns, each given as its cells joined by commas.
#[track_caller]
fn assert_columns(text: &str, flags: &str, wanted: &[(&str, &str)]) {
    let ran = croupier(&format!("history {flags}"), text).ok();
    for (name, cells) in wanted {
        assert_eq!(&ran.column(name).join(","), cells, "{name}");
    }
}
