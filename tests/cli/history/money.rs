//! Pots, payouts, all-in values and the audit.

use super::{BLINDS, BOARD, SITE, assert_columns, hand, history, numbered, phh};
use crate::sandbox::Sandbox;

/// A hand of GGPoker in which A has aces and 100 chips, and B has kings and `stack`.
fn heads_up(stack: u32, play: &str, pot: u32) -> String {
    format!(
        "Poker Hand #TM1: Tournament #5, Hold'em No Limit - Level2(10/20) - 2024/03/09 19:07:05\n\
         Table '1' 2-max Seat #1 is the button\nSeat 1: A (100 in chips)\nSeat 2: B ({stack} in chips)\n\
         {play}\nA: shows [Ah As]\nB: shows [Kh Ks]\n*** SUMMARY ***\nTotal pot {pot}\n"
    )
}

#[test]
fn without_a_result_the_cards_decide() {
    let checks = "d db 3c7d8h, p2 cc, p3 cc, d db Kd, p2 cc, p3 cc, d db 3d, p2 cc, p3 cc";
    for (variant, holes, ending, won) in [
        ("NT", ["AsQs", "AhQh"], "p2 sm -, p3 sm -", ["0", "3", "2"]),
        ("NT", ["AsAh", "2s4s"], "p2 sm, p3 sm -", ["0", "0", "5"]),
        ("NT", ["Ks??", "2s4s"], "p3 sm -", ["0", "0", "5"]),
        ("NT", ["????", "????"], "p3 sm ????", ["", "", ""]),
        ("FO/8", ["As2s9hTh", "KsKhQsQh"], "p2 sm -", ["0", "2", "3"]),
    ] {
        let actions = format!(
            "d dh p2 {}, d dh p3 {}, p3 cc, p1 f, p2 cc, {checks}, {ending}",
            holes[0], holes[1]
        );
        let ran = history(phh(variant, "9, 9, 9", &actions)).ok();
        assert_eq!(
            (ran.column("won"), ran.column("audit")),
            (won.map(String::from).into(), vec!["unchecked".into(); 3])
        );
    }
    let cents = phh(
        "NT",
        "9, 9, 9.5",
        &format!("d dh p2 AsQs, d dh p3 AhQh, p3 cc, p1 f, p2 cc, {checks}"),
    );
    assert_eq!(history(cents).column("won"), ["0", "2.5", "2.5"]);
}

#[test]
fn a_payout_that_the_cards_do_not_give_is_a_mismatch() {
    let sandbox = Sandbox::new();
    for (old, new) in [
        ("Wren collected", "=Zoë collected"),
        ("€29.25 from", "€28 from"),
        ("€19.50 from", "€20.02 from"),
    ] {
        let ran = sandbox
            .pipe(
                "history --totals t.csv",
                SITE.replace(old, new) + &numbered(78),
            )
            .exits(1)
            .says("stdin:1: the log pays");
        assert_eq!(
            ran.column("audit"),
            [["differs"; 3], ["agrees"; 3]].concat()
        );
        let totals = sandbox.totals("t.csv");
        assert_eq!(
            ["mismatched", "rejected", "hands", "audit:differs", "rows"]
                .map(|metric| totals[metric]),
            [1, 0, 2, 1, 6]
        );
    }
    let cashed = SITE.replace(
        "Wren collected €29.25 from main pot",
        "Wren cashed out the hand for €2.40 | Cash Out Fee €0.05",
    );
    assert_eq!(history(cashed).ok().column("net")[2], "-7.6");
}

#[test]
fn an_ante_for_the_table_joins_the_main_pot_whole() {
    let play = format!(
        "Cy: posts an ante of 100; {BLINDS}; Ann: calls 30 and is all-in; Bob: folds; Ann: shows [As Ad]; Cy: shows [Qs Qd]; \
         {BOARD}; Ann collected 190 from main pot; Cy collected 40 from side pot"
    );
    assert_columns(
        &hand(&[30, 1000, 1000], &play, 230),
        "",
        &[("net", "160,-50,-110"), ("audit", "agrees,agrees,agrees")],
    );
    history(hand(&[30, 1000, 1000], &play, 130))
        .exits(1)
        .says("total pot is 130, and 230 was put in");
}

#[test]
fn an_unmatched_ante_goes_back_and_nobody_pays_from_outside_the_pot() {
    let hand = phh("NT", "9, 9, 9", "p3 f, p1 cbr 9, p2 f");
    let trimmed = hand.replace(
        "antes = [0, 0",
        "ante_trimming_status = true\nantes = [5, 0",
    );
    assert_eq!(history(trimmed).ok().column("net"), ["2", "-2", "0"]);
    let ran = history(hand + "finishing_stacks = [11, 7, 5]\n").exits(1);
    assert_eq!(ran.column("audit"), ["differs"; 3]);
}

#[test]
fn a_short_post_is_not_the_big_blind() {
    let play = "A: posts the ante 2\nB: posts the ante 2\nA: posts small blind 10\nB: posts big blind 7\n\
        *** FLOP *** [2c 7d Js]\n*** TURN *** [3c]\n*** RIVER *** [9c]\nA collected 18 from pot";
    assert_eq!(
        history(heads_up(9, play, 18)).ok().column("big_blind"),
        ["20", "20"]
    );
}

#[test]
fn both_boards_of_a_double_board_pot_count_for_the_all_in_value() {
    let play = "A: posts the ante 10\nB: posts the ante 10\n\
        *** FIRST FLOP *** [Ac 7d 2s]\n*** SECOND FLOP *** [Kc 8d 3s]\n\
        *** FIRST TURN *** [9h]\n*** SECOND TURN *** [Jh]\nB: bets 90\nA: calls 90\n\
        *** FIRST RIVER *** [4c]\n*** SECOND RIVER *** [5c]\n\
        A collected 100 from pot\nB collected 100 from pot";
    // The aces cannot lose the first board, and one card of 40 wins them the second.
    assert_eq!(
        history(heads_up(100, play, 200)).ok().column("allin_net"),
        ["2.5", "-2.5"]
    );
}

#[test]
fn a_later_card_does_not_stand_in_for_a_hidden_board_card() {
    let allin_net = |flop: &str, turn: &str| {
        let actions = format!(
            "d dh p1 AsAh, d dh p2 KsKh, p2 cc, p1 cc, d db {flop}, p1 cbr 8, p2 cc, d db {turn}, d db 3c"
        );
        history(phh("NT", "10, 10", &actions))
            .ok()
            .column("allin_net")
    };
    assert_eq!(allin_net("2c7d??", "Kd"), ["", ""]);
    // The kings win 83 of 990 boards, whatever came after the all-in.
    assert_eq!(allin_net("2c7d9c", "??"), ["8.3232", "-8.3232"]);

    let run_twice = "A: posts the ante 100\nB: posts the ante 100\n*** FLOP *** [?? ?? ??]\n\
        *** FIRST TURN *** [Kd]\n*** FIRST RIVER *** [3c]\n\
        *** SECOND TURN *** [9h]\n*** SECOND RIVER *** [4c]\n\
        A collected 100 from pot\nB collected 100 from pot";
    let ran = history(heads_up(100, run_twice, 200)).ok();
    assert_eq!(ran.column("audit"), ["unchecked"; 2]);
}
