//! `--players`, `--by` and `--hero`.

use std::collections::BTreeMap;

use super::{BLINDS, BOARD, SITE, hand, numbered, phh};
use crate::sandbox::{Sandbox, croupier};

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
    // The hands of each bankroll have one game, one big blind, one table and one tournament.
    for (by, splits_rows) in [
        ("position", true),
        ("starting_hand,seats", true),
        ("big_blind,game,table --by tournament", false),
        ("month,day,day", true),
    ] {
        let (parts, split_rows) = sums(&format!("--by {by}"));
        assert_eq!(parts, whole, "{by}");
        assert_eq!(split_rows > rows, splits_rows, "{by}");
    }
    assert!(
        sandbox
            .read("p.csv")
            .starts_with("player,currency,month,day,hands,")
    );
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
