//! Archives as players have them: with repeated hands, with other text, and in other spellings.

use super::{SITE, history, numbered, phh};
use crate::sandbox::Sandbox;

const OTHER_TEXTS: [&str; 5] = [
    "#Game No : 2001\n***** 888poker Hand History for Game 2001 *****\nSeat 1: Ann ( $100 )\n",
    "Mano n.º 2 de PokerStars: Hold'em\n\n*********** # 9 **************\nAsiento 1: Ann ($100 en fichas)\n",
    "{\"ohh\": {\"game_number\": \"5\"}}\n{\"ohh\": {\"game_number\": \"6\"}}\n",
    "<?xml version=\"1.0\"?>\n<session>\n</session>\n",
    "Good luck",
];

fn hand_ids(text: &str) -> Vec<String> {
    let mut ids = Vec::from_iter(
        text.lines()
            .skip(1)
            .map(|line| line.split(',').nth(1).unwrap().to_owned()),
    );
    ids.dedup();
    ids
}

#[test]
fn a_hand_counts_once_and_a_cut_off_copy_does_not_stand_in_for_it() {
    let (sandbox, cut) = (Sandbox::new(), &SITE[..300]);
    let next_day = SITE.replace("2024/03/09", "2024/03/10");
    let in_site_time = SITE.replace("9:01:05 CET [2024/03/09 3:01:05 ET]", "3:01:05 ET");
    let log = [
        cut,
        cut,
        SITE,
        cut,
        &in_site_time,
        &next_day,
        &SITE.replacen("PokerStars", "Poker", 1),
    ]
    .concat();
    let ran = sandbox
        .pipe("history --totals t.csv --players p.csv", log)
        .exits(1)
        .says("repeated   3");
    assert_eq!(ran.column("seats"), [&[""][..], &["3"; 9]].concat());
    assert_eq!(
        ["hands", "repeated", "rejected"].map(|metric| sandbox.totals("t.csv")[metric]),
        [3, 3, 1]
    );
    assert!(sandbox.read("p.csv").contains("\nWren,EUR,2,38.5,"));

    let walk = phh("NT", "9, 9", "p2 f");
    assert_eq!(history(walk.repeat(2)).ok().column("net").len(), 4);
}

#[test]
fn a_cut_off_hand_ends_where_other_text_starts() {
    let foreign = numbered(5).replace("PokerStars Hand", "Other Hand");
    let up_to = |words: &str| SITE[..SITE.find(words).unwrap()].to_owned() + "\n\n";
    for (cut, other) in [
        (up_to(" €1.25"), ""),
        (up_to("Total pot"), &foreign),
        (up_to("=Zoë: bets"), &foreign),
        (up_to("=Zoë: bets"), "{\"hand\": 5}\n"),
    ] {
        let errors = 1 + usize::from(!other.is_empty());
        let ran = history(format!("{cut}{other}{SITE}")).exits(1);
        assert_eq!(
            ran.column("seats"),
            [vec![""; errors], vec!["3"; 3]].concat()
        );
        // The cut-off copy is then a repeat, but the other text is not.
        let ran = history(format!("{SITE}{cut}{other}"));
        assert_eq!(ran.column("seats").len(), 3 + errors - 1);
    }
    history(format!("{SITE}Wren finished the tournament in 2nd place\n")).ok();
    history(format!(
        "{SITE}Board was wet, and Wren is sitting out a lot\n"
    ))
    .exits(1);
}

#[test]
fn a_hand_counts_once_wherever_an_earlier_copy_ends_in_its_summary() {
    let cuts = SITE.find("Total pot").unwrap()..SITE.len();
    let cuts = Vec::from_iter(cuts.filter(|&at| SITE.is_char_boundary(at)));
    let both = |&at: &usize| format!("{}\n\n{SITE}", &SITE[..at]).replace("#77", &format!("#{at}"));
    let sandbox = Sandbox::new();
    sandbox
        .pipe(
            "history --totals t.csv",
            String::from_iter(cuts.iter().map(both)),
        )
        .exits(1);
    assert_eq!(sandbox.totals("t.csv")["hands"] as usize, cuts.len());
}

#[test]
fn the_first_copy_is_kept_on_any_threads_and_shards_and_in_any_mix_of_files() {
    let sandbox = Sandbox::new();
    // Each file repeats a hand of the file before, a hand from far back, and a hand of its own.
    let ids_of = |file: u32| [file, file + 1, file / 7, file + 1, 1000 + file % 150];
    let (mut wanted, mut all) = (Vec::new(), String::new());
    for file in 0..400 {
        let copies = if file % 97 == 50 { 80 } else { 1 };
        let text = ids_of(file).map(numbered).concat().repeat(copies);
        sandbox.write(&format!("set/{file}.txt"), &text);
        if file % 61 == 0 {
            sandbox
                .write(&format!("set/{file}.u.phhs"), "[x]\nvariant = 'FB'\n")
                .write(&format!("set/{file}.v.txt"), "\n");
        }
        all += &text;
        for id in ids_of(file).map(|id| id.to_string()) {
            if !wanted.contains(&id) {
                wanted.push(id);
            }
        }
    }
    sandbox.write("all.txt", all);
    for input in ["set", "all.txt"] {
        let whole = sandbox.run(&format!("history {input} -j 1")).out;
        let ids = hand_ids(&whole).into_iter().filter(|id| id != "x");
        assert_eq!(Vec::from_iter(ids), wanted);
        assert_eq!(sandbox.run(&format!("history {input} -j 4")).out, whole);
        let shards = (1..=5).map(|part| {
            sandbox
                .run(&format!("history {input} --shard {part}/5"))
                .out
        });
        assert_eq!(String::from_iter(shards), whole);
    }
}

#[test]
fn a_fault_among_small_logs_ends_the_run_while_other_workers_wait_their_turn() {
    let sandbox = Sandbox::new();
    for file in 0..600 {
        let end: &[u8] = if file == 70 { b"\xff" } else { b"" };
        sandbox.write(
            &format!("set/{file}.txt"),
            [numbered(file).as_bytes(), end].concat(),
        );
    }
    sandbox.run("history set -j 4").exits(2).says("set/70.txt");
}

#[test]
fn a_stretch_of_other_text_is_one_row_and_harms_no_neighbour() {
    let walk = phh("NT", "9, 9", "p2 f");
    for (first, second, rows) in [(SITE, &*numbered(78), 3), (&walk, &walk, 2)] {
        for other in OTHER_TEXTS {
            let log = format!("{other}\n{first}{other}\n{second}\n{other}");
            let errors = history(&log).exits(1).column("error");
            let is_other = |error: &String| error.contains("no part of a hand");
            let wanted = [
                &[true][..],
                &vec![false; rows],
                &[true],
                &vec![false; rows],
                &[true],
            ]
            .concat();
            assert_eq!(Vec::from_iter(errors.iter().map(is_other)), wanted, "{log}");
            assert_eq!(
                errors.iter().filter(|error| error.is_empty()).count(),
                2 * rows
            );
        }
    }
    let lone = walk.replace("[h]\n", "");
    let ran = history(format!("Dear Ann,\n{lone}Yours,\nBob\n"))
        .exits(1)
        .says("line 8:");
    assert_eq!(ran.column("net"), ["", "1", "-1", ""]);
}

#[test]
fn a_stretch_of_any_length_is_one_row() {
    let sandbox = Sandbox::new();
    let walk = phh("NT", "9, 9", "p2 f");
    for (hand, next, net) in [
        (SITE, &*numbered(78), &["-0.5", "-20", "19.25"][..]),
        (&walk, &walk, &["1", "-1"]),
    ] {
        for other in [OTHER_TEXTS[0].repeat(15_000), "é ".repeat(500_000) + "\n"] {
            sandbox.write("log", [&other, hand, &other, next].concat());
            let whole = sandbox.run("history log").exits(1);
            assert_eq!(whole.column("net"), [&[""], net, &[""], net].concat());
            let shards =
                (1..=7).map(|part| sandbox.run(&format!("history log --shard {part}/7")).out);
            assert_eq!(String::from_iter(shards), whole.out);
        }
    }
    assert_eq!(
        history("\n".repeat(70_000) + SITE).ok().out,
        history(SITE).out
    );
}

#[test]
fn a_name_in_brackets_within_a_value_starts_no_hand() {
    let walk = phh("NT", "9, 9", "p2 f");
    for value in ["[\n  [0],\n  [1]\n]", "\"\"\"\n[1]\nx = 1\n\"\"\""] {
        let hand = walk.replace("antes", &format!("_notes = {value}\nantes"));
        assert_eq!(
            history(hand.repeat(2)).ok().column("net"),
            ["1", "-1", "1", "-1"]
        );
    }
}

#[test]
fn other_spellings_give_the_same_money() {
    let money = |text: &str| {
        ["invested", "won", "allin_net", "audit"].map(|name| history(text).ok().column(name))
    };
    let indented = String::from_iter(SITE.lines().map(|line| format!(" \t{line} \r\n\r\n")));
    for text in [
        indented,
        SITE.to_ascii_uppercase(),
        SITE.to_ascii_lowercase(),
        SITE.replace("PokerStars", "Betfair"),
        SITE.replace('€', "Rs. "),
        SITE.replace('€', "Rs."),
    ] {
        assert_eq!(money(&text), money(SITE), "{text}");
    }
    let rupees = history(
        SITE.replace('€', "Rs. ")
            .replace(" EUR", "")
            .replace("PokerStars", "Betfair"),
    );
    assert_eq!(
        ["currency", "big_blind", "site"].map(|name| rupees.column(name).remove(0)),
        ["INR", "2", "betfair"]
    );

    let floats = phh(
        "NT",
        "9, 9, 9",
        "p3 cbr 4.000000000000001, p1 cbr 6.099999999999999, p2 f, p3 f",
    );
    assert_eq!(history(floats).ok().column("net"), ["6", "-2", "-4"]);
}
