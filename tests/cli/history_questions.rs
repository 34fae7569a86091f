//! A player's questions: statistics, `--by`, `--hero`, `--per action` and the report.

use std::collections::BTreeMap;

use crate::history::{SITE, history, numbered, phh};
use crate::sandbox::{Sandbox, croupier};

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

#[track_caller]
fn assert_columns(text: &str, flags: &str, wanted: &[(&str, &str)]) {
    let ran = croupier(&format!("history {flags}"), text).ok();
    for (name, cells) in wanted {
        assert_eq!(&ran.column(name).join(","), cells, "{name}");
    }
}

#[test]
fn with_no_small_blind_the_big_blind_is_still_called_so() {
    let play = "Bob: posts big blind 100; Dealt to Di [Td 9d]; Cy: folds; Di: folds; Ann: folds; Bob collected 0 from pot";
    let columns = [
        ("position", "BTN,BB,HJ,CO"),
        ("steal", "0,,,0"),
        ("hero", "0,0,0,1"),
        ("starting_hand", ",,,T9s"),
        ("table", &["'=Vega's"; 4].join(",")),
        ("tournament", "7,7,7,7"),
    ];
    assert_columns(&hand(&[1000; 4], play, 0), "", &columns);
    let newcomer = "Bob: posts big blind 100; Di: posts small blind 50; Cy: folds; Di: folds; Ann: folds; Bob collected 100 from pot";
    assert_columns(&hand(&[1000; 4], newcomer, 100), "", &columns[..1]);
    let lone = phh("NT", "9, 9, 9", "p2 f, p3 f").replace("[1, 2, 0]", "[2, 0, 0]")
        + "venue = 'Club'\ntable = 4\n";
    assert_columns(
        &lone,
        "",
        &[
            ("position", "BB,CO,BTN"),
            ("site", "Club,Club,Club"),
            ("table", "4,4,4"),
            ("hero", ",,"),
            ("rake", ",,"),
        ],
    );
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
fn a_player_who_could_not_raise_had_no_chance_to_three_bet() {
    let play = format!(
        "{BLINDS}; Di: raises 200 to 300 and is all-in; Ann: folds; Bob: folds; Cy: folds; Di collected 250 from pot"
    );
    assert_columns(
        &hand(&[300, 1000, 1000, 300], &play, 250),
        "",
        &[("three_bet", ",0,,"), ("steal", ",,,1")],
    );
}

#[test]
fn raises_are_followed_through_the_flop() {
    let preflop = "p3 cbr 4, p1 cbr 8, p2 cc, p3 cc, d db 2c7h9d";
    let columns = |flop, cbet, fold_to_cbet| {
        let wanted = [
            ("three_bet", "1,,"),
            ("fold_to_three_bet", ",,0"),
            ("cbet", cbet),
            ("fold_to_cbet", fold_to_cbet),
        ];
        assert_columns(
            &phh("NT", "99, 99, 99", &format!("{preflop}, {flop}")),
            "",
            &wanted,
        );
    };
    columns("p1 cbr 2, p2 f, p3 f", "1,,", ",1,1");
    columns("p1 cbr 2, p2 cbr 6, p3 f, p1 f", "1,,", ",0,");
    columns("p1 cc, p2 cbr 2, p3 f, p1 f", "0,,", ",,");
}

#[test]
fn only_the_cards_win_a_showdown() {
    let sandbox = Sandbox::new();
    let all_in = format!(
        "Ann: posts small blind 50; Bob: posts big blind 100; Ann: calls 50; Ann: shows [As Ad]; Bob: shows [Ks Kd]; {BOARD}"
    );
    for (ending, nets) in [
        (
            "Ann: get main compensation of all-in insurance (80); Bob collected 200 from pot",
            ["-20", "100"],
        ),
        (
            "Bob cashed out the hand for 30 | Cash Out Fee 1; Ann: Receives Cashout (160)",
            ["60", "-70"],
        ),
    ] {
        let ran = sandbox.pipe(
            "history --players p.csv",
            hand(&[100; 2], &format!("{all_in}; {ending}"), 200),
        );
        assert_eq!(ran.ok().column("net"), nets);
        assert_eq!(
            sandbox.shell("cat p.csv").column("wsd"),
            ["0.0000", "1.0000"]
        );
    }
}

#[test]
fn the_rows_of_by_add_up_to_those_without_it() {
    let sandbox = Sandbox::new();
    let log = sandbox.run("generate history --hero --count 1500").ok().out;
    let chips = hand(
        &[1000; 3],
        &format!("{BLINDS}; Ann: folds; Bob: folds; Cy collected 100 from pot"),
        100,
    );
    sandbox.write(
        "log",
        log + &chips + &chips.replace("Tournament #7,", "").replace("#1:", "#2:"),
    );
    let sums = |flags: &str| {
        let table = sandbox
            .shell(&format!(
                "croupier history log -o out.csv --players p.csv {flags} && cat p.csv"
            ))
            .ok();
        let (mut sums, players) = (BTreeMap::<_, [i64; 4]>::new(), table.column("player"));
        let [formats, figures @ ..] =
            ["format", "hands", "net", "allin_net", "rake"].map(|name| table.column(name));
        for row in 0..players.len() {
            let sum = sums
                .entry((players[row].clone(), formats[row].clone()))
                .or_default();
            (0..4).for_each(|at| {
                sum[at] += (figures[at][row].parse::<f64>().unwrap() * 1e4).round() as i64
            });
        }
        (sums, players.len())
    };
    let (whole, rows) = sums("");
    assert_eq!((rows, whole.len()), (7 + 2 * 3, rows));
    for by in [
        "position",
        "starting_hand,seats",
        "big_blind,game,table --by tournament",
        "month,day,day",
    ] {
        let (parts, more_rows) = sums(&format!("--by {by}"));
        assert!(parts == whole && more_rows >= rows, "{by}");
    }
    let hero = ("Hero".to_owned(), "cash".to_owned());
    assert_eq!(
        sums("--hero --by position").0,
        [(hero.clone(), whole[&hero])].into()
    );
    assert_eq!(
        sandbox.shell("cat p.csv").column("position"),
        ["LJ", "HJ", "CO", "BTN", "SB", "BB"]
    );
    sandbox
        .run("history log --by position")
        .exits(2)
        .says("--players");
    sandbox
        .run("history log --players p.csv --by colour")
        .exits(2)
        .says("starting_hand");
}

#[test]
fn hero_keeps_the_owners_rows_and_the_errors() {
    let owned = SITE.replace(
        "*** HOLE CARDS ***",
        "*** HOLE CARDS ***\nDealt to Wren [Kh Kd]\nDealt to =Zoë",
    );
    for flags in ["--hero", "--hero --per action"] {
        let ran = croupier(
            &format!("history {flags}"),
            format!("{owned}{}{}", numbered(2), &numbered(3)[..200]),
        );
        assert_eq!(ran.exits(1).column("player"), ["Wren", ""]);
    }
    croupier("history --hero", phh("NT", "9, 9", "p2 f"))
        .ok()
        .says("PHH names no owner");
}

#[test]
fn each_action_gets_a_row_with_how_the_hand_stood() {
    let wanted = "\
file,hand,game,player,position,street,cards,board,action,amount,to_call,pot,stack,live,error
stdin,77,holdem,Wren,BTN,preflop,KhKd,,raise,10,2,3,10,3,
stdin,77,holdem,'=Zoë,SB,preflop,AsAh,,raise,19,9,13,99,3,
stdin,77,holdem,Kite: 2,BB,preflop,,,call,18,18,32,998.5,3,
stdin,77,holdem,'=Zoë,SB,flop,AsAh,2c7d9c,bet,30,0,50,80,3,
stdin,77,holdem,Kite: 2,BB,flop,,2c7d9c,fold,0,30,80,980.5,3,
";
    assert_eq!(croupier("history --per action", SITE).ok().out, wanted);

    let play = "Bob: posts small blind 50; Cy: posts big blind 60 and is all-in; Di: folds; Ann: folds; Bob: folds; Cy collected 100 from pot";
    assert_columns(
        &hand(&[80, 1000, 60, 1000], play, 100),
        "--per action",
        &[("to_call", "100,80,10"), ("live", "4,3,2")],
    );
    let razz =
        "d dh p1 As2s3s, d dh p2 KsKdQs, p2 pb, p1 cc, d dh p1 4s, d dh p2 Qd, p1 cbr 2, p2 f";
    assert_columns(
        &phh("FR", "9, 9", razz),
        "--per action",
        &[
            ("street", "third,fourth,fourth"),
            ("action", "call,bet,fold"),
        ],
    );
    let draw = "d dh p1 Kh7c6d2c3d, d dh p2 8s7s5h4h2d, p2 cc, p1 cc, p1 sd, p2 sd, p1 cbr 2, p2 f";
    assert_columns(
        &phh("F2L3D", "9, 9", draw),
        "--per action",
        &[("street", "predraw,predraw,first-draw,first-draw")],
    );
}

#[test]
fn poker_scores_the_actions_of_any_game_in_a_file_of_any_name() {
    let sandbox = Sandbox::new();
    let logs = ["omaha-hi-lo", "short-deck", "holdem"].map(|game| {
        sandbox
            .run(&format!("generate history --phh --count 30 --game {game}"))
            .out
    });
    sandbox.write("pot limit omaha.phhs", logs.concat());
    let ran = sandbox
        .shell("croupier history *.phhs --per action | croupier poker --skip-incomplete")
        .ok();
    let are_empty = |name| Vec::from_iter(ran.column(name).iter().map(String::is_empty));
    assert_eq!(are_empty("rank"), are_empty("board"));
}

#[test]
fn the_report_shows_an_owner_over_time_by_position_and_by_starting_hand() {
    let sandbox = Sandbox::new();
    let log = sandbox.run("generate history --hero --count 2000").ok().out;
    let mut hands = Vec::from_iter(
        log.split("PokerStars Hand")
            .skip(1)
            .map(|rest| format!("PokerStars Hand{rest}")),
    );
    let charts = |hands: &[String], flags: &str| {
        sandbox
            .pipe(
                &format!("history -o out.csv --report r.html {flags}"),
                hands.concat(),
            )
            .ok();
        let page = sandbox.read("r.html");
        page[page.find("<figure").unwrap()..].to_owned()
    };
    let forwards = charts(&hands, "--hero --players p.csv --by starting_hand");
    hands.reverse();
    assert_eq!(charts(&hands, "--per action"), forwards);

    let (page, table) = (sandbox.read("r.html"), sandbox.shell("cat p.csv"));
    assert_eq!(page.matches("<polyline").count(), 2);
    assert!(
        page.contains("<td>BTN</td>") && page.contains("2024-01-02") && !page.contains("<script")
    );
    for (name, count) in table
        .column("starting_hand")
        .iter()
        .zip(table.column("hands"))
    {
        assert!(
            page.contains(&format!("title=\"{name}: {count} hand")),
            "{name}"
        );
    }
}
