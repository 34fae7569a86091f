//! Reading a hand in each format, and what makes one bad.

use super::{SITE, history, numbered, phh};
use crate::sandbox::{Sandbox, croupier};

#[test]
fn each_player_dealt_in_gets_a_row() {
    // On the flop Wren's kings win 83 of 990 boards, and the pot of 30 pays 2.5% in rake.
    let wanted = "\
file,hand,time,game,currency,big_blind,player,stack,position,cards,board,category,vpip,pfr,three_bet,saw_flop,showdown,invested,won,net,allin_net,site,table,tournament,seats,hero,starting_hand,rake,steal,fold_to_three_bet,cbet,fold_to_cbet,audit,error
stdin,77,2024-03-09T09:01:05,holdem,EUR,2,'=Zoë,100,SB,AsAh,2c7d9c3dKs,Pair,1,1,1,1,1,20,19.5,-0.5,26.2977,pokerstars,A,,3,0,AA,0.5,,,1,,agrees,
stdin,77,2024-03-09T09:01:05,holdem,EUR,2,Kite: 2,1000.5,BB,,2c7d9c3dKs,,1,0,,1,0,20,0,-20,-20,pokerstars,A,,3,0,,0.5,,,,1,agrees,
stdin,77,2024-03-09T09:01:05,holdem,EUR,2,Wren,10,BTN,KhKd,2c7d9c3dKs,Three of a Kind,1,1,,1,1,10,29.25,19.25,-7.5477,pokerstars,A,,3,0,KK,0.25,1,,,,agrees,
";
    let titled = format!(
        "\u{feff}Transcript for tournament #5 requested by Wren\n*********** # 1 **************\n{SITE}"
    );
    for text in [
        SITE.as_bytes(),
        SITE.replace('\n', "\r").as_bytes(),
        titled.replace('\n', " \r\n").as_bytes(),
    ] {
        assert_eq!(history(text).ok().out, wanted);
    }
}

#[test]
fn stud_and_draw_hands_are_followed_to_their_last_card() {
    let draw = "d dh p1 Kh7c6d2c??, d dh p2 8s7s5h4h2d, p2 cc, p1 cc, p1 sd Kh??, p2 sd, d dh p1 5s3d, p1 cc, p2 cc";
    let ran = history(phh("N2L1D", "9, 9", draw)).ok();
    assert_eq!(
        (
            &*ran.column("cards")[0],
            &*ran.column("net")[0],
            &*ran.column("vpip")[0]
        ),
        ("7c6d2c5s3d", "2", "")
    );
    let actions = croupier("history --per action", phh("N2L1D", "9, 9", draw)).ok();
    assert_eq!(actions.column("cards")[1..3], ["Kh7c6d2c", "7c6d2c5s3d"]);
    history(phh("F2L3D", "9, 9", draw))
        .exits(1)
        .says("before all its cards are dealt");
    let razz = "d dh p1 As2s3s, d dh p2 KsKdQs, p2 pb, p1 cbr 2, p2 cc, d dh p1 4s5s6s7s, d dh p2 QdJsJdTs";
    let ran = history(phh("FR", "2, 9", razz)).ok();
    assert_eq!(
        [
            ran.column("allin_net"),
            ran.column("position"),
            ran.column("big_blind")
        ]
        .concat(),
        ["2", "-2", "", "", "", ""]
    );
}

#[test]
fn a_bad_hand_is_one_row_that_names_its_line() {
    let site = |old: &str, new: &str| SITE.replacen(old, new, 1);
    let first = SITE.lines().count();
    for (bad, line, cause) in [
        (
            SITE[..SITE.find(" 7d 9c]").unwrap()].to_owned(),
            14,
            "the hand is cut off",
        ),
        (site("Hold'em", "Badugi"), 1, "the header names no game"),
        (
            site("PokerStars Hand #77", "Other Hand #77"),
            1,
            "text that is no part of a hand",
        ),
        (
            site("calls €18", "wagers €18"),
            13,
            "a line with an amount that is not",
        ),
        (site("calls €18", "calls €18,5"), 13, "not an amount"),
        (site("Kite: 2: calls", "Owl: calls"), 13, "no such player"),
        (
            site("Kite: 2: calls €18\n", ""),
            13,
            "\"Kite: 2\" has not answered a bet",
        ),
        (
            site("bets €30", "bets €81"),
            15,
            "\"=Zoë\" bets more than their stack",
        ),
        (
            site("*** SHOW DOWN ***", "Kite: 2: checks"),
            20,
            "\"Kite: 2\" acts after folding",
        ),
        (site("[Kh Kd]", "[Kh Ks]"), 23, "the card KS appears twice"),
        (
            site("*** HOLE CARDS ***", "Hand cancelled"),
            9,
            "the hand was cancelled",
        ),
    ] {
        let ran = history(numbered(76) + &bad + &numbered(78))
            .exits(1)
            .says(&format!("line {}: {cause}", first + line));
        assert_eq!(
            ran.column("player")
                .iter()
                .map(String::is_empty)
                .collect::<Vec<_>>(),
            [false, false, false, true, false, false, false]
        );
    }
    let walk = phh("NT", "9, 9", "p2 f");
    for (old, new, cause) in [
        ("f']", "f", "14: broken TOML"),
        ("p2", "p3", "14: no such player"),
        ("9, 9", "9, -9", "13: starting_stacks"),
        ("NT", "FB", "9: a variant"),
    ] {
        let ran = history(format!("{walk}{}{walk}", walk.replace(old, new)))
            .exits(1)
            .says(cause);
        assert_eq!(ran.column("net"), ["1", "-1", "", "1", "-1"]);
    }
}

#[test]
fn chat_and_notices_change_nothing_wherever_they_stand() {
    let hand = SITE
        .replace("Wren: shows [Kh Kd] (three of a kind, Kings)\n", "")
        .replace("Hold'em", "{The Tournament Club} Hold'em");
    let (wanted, lines) = (history(SITE).ok().out, Vec::from_iter(hand.lines()));
    for at in 1..lines.len() {
        let remarks = [
            "Owl said, \"nh\"",
            "I cashed out 1 joins the table at seat #6",
        ];
        let text = [&lines[..at], &remarks, &lines[at..]].concat().join("\n");
        assert_eq!(history(text).ok().out, wanted, "above line {}", at + 1);
    }
}

#[test]
fn a_hand_is_whole_once_the_line_of_its_pot_has_ended() {
    let bare = SITE
        .replace(" Main pot €29.25. Side pot €19.50. | Rake €1.25", "")
        .replace("€29.25", "€30")
        .replace("€19.50", "€20");
    assert_eq!(history(&bare).ok().column("net"), ["0", "-20", "20"]);
    let to_total = &bare[..bare.rfind("Seat 4").unwrap()];
    history(to_total).ok();
    history(to_total.trim_end())
        .exits(1)
        .says("cut off before the end of");
    let headless = &SITE[SITE.find("Table").unwrap()..];
    let ran = history(bare + headless).exits(1).says("no part of a hand");
    assert_eq!(ran.column("net"), ["0", "-20", "20", ""]);
}

#[test]
fn keys_may_be_quoted_and_a_hand_may_have_tables_of_its_own() {
    let hand = phh("NT", "9, 9", "p2 f")
        .replace("variant", "'variant'")
        .replace("actions", "\"actions\"");
    let ran = history(format!("{hand}[h._notes]\nseen = true\n{hand}")).ok();
    assert_eq!(ran.column("net"), ["1", "-1", "1", "-1"]);
}

#[test]
fn any_toml_is_read_and_a_lone_hand_is_called_as_its_file() {
    let hand = "variant = \"\"\"NT\"\"\"\nantes = [0, 0]\nblinds_or_straddles = [5e-1, +1]\nstarting_stacks = [1_000, 0x10]\n\
        actions = [\n  'p2 f # a walk',\n]\nplayers = [\"Zo\\u00eb\", 'B']\n[notes]\nby = { a = [[1]] }\n";
    let ran = Sandbox::new()
        .write("final.table.phh", hand)
        .run("history final.table.phh")
        .ok();
    assert_eq!(
        ["hand", "player", "stack", "net"].map(|name| ran.column(name).join(" ")),
        ["final.table final.table", "Zoë B", "1000 16", "0.5 -0.5"]
    );
}
