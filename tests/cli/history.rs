use std::collections::BTreeMap;
use std::io::Read;

use crate::sandbox::{Ran, Sandbox, croupier, repo};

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

/// The same hand under another id.
pub fn numbered(id: u32) -> String {
    SITE.replacen("#77", &format!("#{id}"), 1)
}

pub fn phh(variant: &str, stacks: &str, actions: &str) -> String {
    let zeros = ", 0".repeat(stacks.matches(',').count() - 1);
    let actions = actions.replace(", ", "', '");
    format!(
        "[h]\nvariant = '{variant}'\nantes = [0, 0{zeros}]\nblinds_or_straddles = [1, 2{zeros}]\nbring_in = 1\n\
         starting_stacks = [{stacks}]\nactions = ['{actions}']\n"
    )
}

pub fn history(text: impl AsRef<[u8]>) -> Ran {
    croupier("history -q", text)
}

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

/// Kings against aces, where the play is given.
fn heads_up(stack: u32, play: &str, pot: u32) -> String {
    format!(
        "Poker Hand #TM1: Tournament #5, Hold'em No Limit - Level2(10/20) - 2024/03/09 19:07:05\n\
         Table '1' 2-max Seat #1 is the button\nSeat 1: A (100 in chips)\nSeat 2: B ({stack} in chips)\n\
         {play}\nA: shows [Ah As]\nB: shows [Kh Ks]\n*** SUMMARY ***\nTotal pot {pot}\n"
    )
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

    let run_twice = "A: posts the ante 100\nB: posts the ante 100\n*** FLOP *** [2c 7d ??]\n\
        *** FIRST TURN *** [Kd]\n*** FIRST RIVER *** [3c]\n\
        *** SECOND TURN *** [9h]\n*** SECOND RIVER *** [4c]\n\
        A collected 100 from pot\nB collected 100 from pot";
    let ran = history(heads_up(100, run_twice, 200)).ok();
    assert_eq!(ran.column("audit"), ["unchecked"; 2]);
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

#[test]
fn what_is_no_history_or_too_long_is_refused() {
    history("id,hand\n1,AsKsQsJsTs\n")
        .exits(2)
        .says("no hand history");
    history("{\"hand\": 1}\n{\"hand\": 2}\n")
        .exits(2)
        .says("no hand history");
    assert!(history("\n").ok().out.starts_with("file,hand,time,"));
    let chatty = SITE.replace(
        "*** FLOP",
        &("Wren said, \"hi\"\n".repeat(70_000) + "*** FLOP"),
    );
    history(SITE.to_owned() + &chatty)
        .exits(2)
        .says("stdin:29")
        .says("1 MiB");
}

#[test]
fn players_get_their_sums_and_shares() {
    let sandbox = Sandbox::new();
    let folded = numbered(78)
        .replace("Kite: 2: calls €18", "Kite: 2: folds")
        .replace("Kite: 2: folds\nUncalled", "Uncalled");
    sandbox
        .write("a.txt", SITE)
        .write("b.txt", folded)
        .run("history a.txt b.txt --players p.csv")
        .exits(1);
    let lines = sandbox.read("p.csv");
    assert!(lines.starts_with(
        "player,currency,hands,net,allin_net,bb_per_100,vpip,pfr,three_bet,wtsd,wsd,site,format,rake,steal,fold_to_three_bet,cbet,fold_to_cbet\n'=Zoë,EUR,2,"
    ));
    assert!(
        lines.contains("\nKite: 2,EUR,2,-22,-22,-550.0000,0.5000,0.0000,,0.0000,,pokerstars,cash,"),
        "{lines}"
    );
    sandbox
        .run("history a.txt --players a.txt")
        .exits(2)
        .says("--players would overwrite");
    sandbox
        .run("history a.txt --totals p.csv --players p.csv")
        .exits(2);
    sandbox.run("history a.txt --players p.json").ok();
    assert!(
        sandbox
            .read("p.json")
            .contains(r#"{"player":"=Zoë","currency":"EUR","hands":1,"net":-0.5,"#)
    );
}

#[test]
fn threads_and_shards_change_nothing() {
    let sandbox = Sandbox::new();
    for flag in ["", "--phh"] {
        let log = sandbox
            .run(&format!("generate history --count 600 {flag}"))
            .ok()
            .out;
        sandbox.write(
            "log",
            log.replace(" folds\n*** RIVER", " dances 3\n*** RIVER")
                .replace("'p6 cbr", "'p7 cbr"),
        );
        let whole = sandbox
            .run("history log -j 1 --players one.csv")
            .exits(1)
            .out;
        assert_eq!(
            sandbox.run("history log -j 4 --players four.csv").out,
            whole
        );
        assert_eq!(sandbox.read("one.csv"), sandbox.read("four.csv"));
        assert_eq!(
            String::from_iter(
                (1..=7).map(|part| sandbox.run(&format!("history log --shard {part}/7")).out)
            ),
            whole
        );
    }
}

#[cfg(all(feature = "parquet", feature = "workbooks"))]
#[test]
fn money_is_a_decimal_in_parquet() {
    let sandbox = Sandbox::new();
    sandbox.pipe("history -o out.parquet", SITE).ok();
    let first = crate::formats::tables::parquet_rows(&sandbox.path("out.parquet"))[0].to_string();
    assert!(
        first.contains("invested: 20.0000, won: 19.5000, net: -"),
        "{first}"
    );
    assert!(first.contains("allin_net: 26.2977"), "{first}");
}

#[test]
fn run_knows_histories_and_charts_their_players() {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "inputs/a.txt",
            [1, 2, 3].map(numbered).concat().replace("Wren", "<b>"),
        )
        .write("inputs/a.phhs", phh("NT", "9, 9", "p2 f"));
    for state in ["done", "unchanged"] {
        sandbox.run("run").ok();
        assert!(sandbox.read("outputs/summary.csv").contains(&format!(
            "a.phhs,history,{state},2,0,\na.txt,history,{state},9,0,"
        )));
        let report = sandbox.read("outputs/report.html");
        assert_eq!(report.matches("<polyline").count(), 2 * 5);
        assert!(
            report.contains("&lt;b&gt;") && report.contains("57.75") && report.contains("−22.64")
        );
    }
    sandbox.write(
        "inputs/croupier.toml",
        "[[job]]\nfiles = '*.txt'\nargs = ['history', '--players', 'p.csv']",
    );
    sandbox.run("run").exits(2).says("--players");
}

#[test]
#[ignore = "needs ../shared/data"]
fn public_histories_give_their_expected_rows() {
    type Hands = BTreeMap<[String; 2], Vec<csv::StringRecord>>;
    let by_hand = |text: &str| {
        let mut hands = Hands::new();
        for row in csv::Reader::from_reader(text.as_bytes())
            .into_records()
            .map(Result::unwrap)
        {
            hands
                .entry([row[0].rsplit('/').next().unwrap().into(), row[1].into()])
                .or_default()
                .push(row);
        }
        hands
    };
    let (shared, mut expected) = (repo("../shared"), String::new());
    let packed = std::fs::File::open(shared.join("cases/history-expected.csv.gz")).unwrap();
    flate2::read::GzDecoder::new(packed)
        .read_to_string(&mut expected)
        .unwrap();
    let script = format!(
        "cd '{}/data/histories' && old=pokerstars/hhp-2008-tournament.txt
        croupier history $old --encoding windows-1252
        for file in [pg]*/* ../../cases/history-traps.*; do
            [ $file = $old ] || croupier history $file --no-header
        done",
        shared.display()
    );
    let found = by_hand(&Sandbox::new().shell(&script).out);
    let sorted = |cards: &str| {
        std::collections::BTreeSet::from_iter(cards.as_bytes().chunks(2).map(Vec::from))
    };
    let names = Vec::from_iter(expected.lines().next().unwrap().split(','));
    let fits = |(name, (ours, theirs)): (&&str, (&str, &str))| match *name {
        _ if [ours, "*"].contains(&theirs) => true,
        "cards" => sorted(ours) == sorted(theirs),
        "allin_net" => {
            (ours.parse::<f64>().unwrap() - theirs.parse::<f64>().unwrap()).abs() < 0.00011
        }
        "error" => theirs == "yes" && !ours.is_empty(),
        _ => false,
    };
    let mut wrong = Vec::new();
    for (hand, rows) in by_hand(&expected) {
        let ours = found.get(&hand).map_or(&[][..], Vec::as_slice);
        let is_right = |(ours, theirs): (&csv::StringRecord, &csv::StringRecord)| {
            let ours = ours
                .iter()
                .take(names.len() - 2)
                .chain(ours.iter().skip(ours.len() - 2));
            names.iter().zip(ours.zip(theirs)).skip(2).all(fits)
        };
        if ours.len() != rows.len() || !ours.iter().zip(&rows).all(is_right) {
            wrong.push(hand.join(" "));
        }
    }
    assert_eq!(wrong, [""; 0]);
}
