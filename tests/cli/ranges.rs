//! Ranges in `equity`: finding their columns, and reading their cells.

use crate::sandbox::{Sandbox, croupier, late, on_shared};

/// AhKh against a random hand.
const BIG_SLICK: &str = "0.670446";

#[test]
fn ranges_are_found_under_any_names_and_dialect() {
    for text in [
        "p1,p2\nAhKh,random\n",
        "AhKh,Random\n",
        "id;hero;villain;pot\n22;AKs;22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32;88\n",
        "hand,hand_class,range,stack\nAhKh,AKs,random,55\n",
        "oop_range\tip_range\nAKs\trandom:0.5\n",
        "{\"a\":[\"AhKh\",\"AsKs:1\"],\"b\":\"random\"}\n",
    ] {
        let ran = croupier("equity -q", text).ok();
        assert_eq!(ran.column("equity_p1"), [BIG_SLICK], "{text}");
        assert_eq!(
            (ran.column("boards"), ran.err),
            (vec![String::new()], String::new())
        );
    }
}

#[test]
fn text_like_a_range_beside_numbered_seats_is_a_player_only_by_its_name() {
    let third = |args: &str, name: &str, cell: &str| {
        croupier(args, format!("p1,p2,{name}\nAhKh,QsQd,{cell}\n"))
    };
    let plays = |args, name, cell| third(args, name, cell).ok().column("equity_p1") != ["0.462145"];
    assert!(plays("equity", "p3", "88") && plays("equity -c p1 -c p2 -c x", "x", "88"));
    assert!(!plays("equity", "x", "88") && !plays("equity", "p1_hand", "AKs"));
    third("equity", "x", "JJ+")
        .exits(2)
        .says("--column p1 --column p2 --column x");
    croupier("equity", "hole,kind\nAhKh,AKs\n")
        .exits(2)
        .says("--opponents");
    croupier(
        "equity -c p1 -c p2",
        "p1,p2\n22 33,43 42\n0 51,7 12\n9 1,2 3\n",
    )
    .exits(2)
    .says("rank-major");
}

#[test]
fn what_only_resembles_another_player_is_none() {
    for text in [
        "hand,range,range_size\nAhKh,random,72",
        "btn,co,bb\nAhKh,random,100",
        "hero,villain,sb,bb\nAhKh,random,75,150",
        "hero,villain,button\nAhKh,random,3",
    ] {
        assert_eq!(
            croupier("equity", text).ok().column("equity_p1"),
            [BIG_SLICK],
            "{text}"
        );
    }
    croupier(
        "equity",
        "hero_cards,hero_range,villain_range\nAhKh,\"JJ+,AK\",random",
    )
    .exits(2)
    .says("--ignore-column hero_range");
    croupier("equity", "id,player,hole\n1,AJ,AhKh\n1,TJ,QsQd\n")
        .exits(2)
        .says("--group");
    croupier(
        "equity --opponents 1",
        "hand,villain,board\nAhKh,QsQd,2c3d4h\n",
    )
    .exits(2)
    .says("--ignore-column villain");
}

/// AhKh against JsJd and a pair of eights.
const AGAINST_TWO_PAIRS: &str = "0.388274";

#[test]
fn a_number_under_a_position_is_a_range_beside_positions_with_hands() {
    for third in ["88", "8h8d:1 8h8c 8h8s 8d8c 8d8s 8c8s"] {
        let ran = croupier("equity", format!("sb,bb,btn\nAhKh,JsJd,{third}\n")).ok();
        assert_eq!(ran.column("equity_p1"), [AGAINST_TWO_PAIRS]);
    }
}

#[test]
fn what_may_be_a_range_under_a_seats_name_stops_the_run() {
    for (header, cells) in [
        ("hero,villain,btn", "JsJd,88"),
        ("hero,villain,btn", "JsJd,qq"),
        ("hero,villain,btn", "JsJd,15%"),
        ("hero,villain,btn", "JsJd,*"),
        ("hero,villain,btn", "8s8d,88"),
        ("hero,villain,btn", "88,88"),
        ("hero,villain,btn", "*,*"),
        ("btn,co,bb", "JsJd,88"),
        ("sb,bb,dealer", "JsJd,42"),
        ("spieler1,spieler2,spieler3", "JsJd,88"),
        ("ann_cards,bob_cards,cy_cards", "JsJd,88"),
        ("ann_cards,bob_cards,cy_cards", "JsJd,KJ"),
    ] {
        let last = header.rsplit(',').next().unwrap();
        croupier("equity", format!("{header}\nAhKh,{cells}\n"))
            .exits(2)
            .says(&format!("--ignore-column {last}"));
    }
    let text = "hero,villain,btn\nAhKh,JsJd,88\n";
    croupier("equity", text).says("--column hero --column villain --column btn");
    let share = |args| croupier(args, text).ok().column("equity_p1");
    assert_eq!(
        share("equity -c hero -c villain -c btn"),
        [AGAINST_TWO_PAIRS]
    );
    assert_eq!(share("equity --ignore-column btn"), ["0.461286"]);
    croupier("showdown", "p1,p2,p3,board\nAhKh,JsJd,88,8h2c3d9sTc\n")
        .exits(2)
        .says("--ignore-column p3");
}

#[test]
fn a_late_number_under_a_position_is_rejected_unless_the_column_holds_chips() {
    croupier(
        "equity",
        late("hero,villain,btn", "AhKh,JsJd,", "AhKh,JsJd,88"),
    )
    .exits(1)
    .says("stdin:1102")
    .says("--ignore-column btn");
    croupier(
        "equity",
        late("hero,villain,bb", "AhKh,JsJd,100", "AhKh,JsJd,88"),
    )
    .ok();
}

#[test]
fn a_star_among_the_cards_of_a_lone_position_is_a_random_hand() {
    let ran = croupier("equity", "hero,btn\nAhKh,QsQd\nAhKh,*\n").ok();
    assert_eq!(ran.column("equity_p1"), ["0.462145", BIG_SLICK]);
}

#[test]
fn a_column_of_dead_cards_or_of_opponents_is_read_as_its_flag_would_have_it() {
    let equity = |args: &str, text: &str| croupier(args, text).ok().column("equity_p1");
    let deal = "hero,villain,board,dead\nAhKh,QQ+,2c7d9h,AsQd\n";
    let wanted = equity("equity --dead AsQd --ignore-column dead", deal);
    assert_ne!(equity("equity --ignore-column dead", deal), wanted);
    assert_eq!(equity("equity", deal), wanted);
    assert_eq!(
        equity("equity --dead-column tot", &deal.replace("dead", "tot")),
        wanted
    );
    assert_eq!(equity("equity", "hand,opponents\nAhKh,1\n"), [BIG_SLICK]);
}

#[test]
fn a_range_that_turns_up_in_an_unread_column_is_not_left_out() {
    let text = late("hero,villain_range,third", "AhKh,QQ+,", "AhKh,QQ+,88+");
    croupier("equity", text)
        .exits(1)
        .says("stdin:1102")
        .says("--ignore-column third");
}

#[test]
fn a_star_or_a_percentage_is_a_range_only_in_a_players_column() {
    let top = "77+ A7s+ K9s+ QTs+ JTs ATo+ KTo+ QJo";
    let share = |args: &str, text: &str| croupier(args, text).ok().column("equity_p1");
    let against_top = share("equity", &format!("hero,villain\nAhKh,{top}\n"));
    for (args, header) in [
        ("equity", "hero,villain\n"),
        ("equity", "p1,p2\n"),
        ("equity", "btn,bb\n"),
        ("equity", "hand,range\n"),
        ("equity", "ann_cards,bob_range\n"),
        ("equity -c a -c b", "a,b\n"),
        ("equity -c 1 -c 2", ""),
    ] {
        assert_eq!(share(args, &format!("{header}AhKh,*\n")), [BIG_SLICK]);
        assert_eq!(share(args, &format!("{header}AhKh,15%\n")), against_top);
    }
    let late_star = late("hero,villain,villain2", "AhKh,QsQd,", "AhKh,,*");
    assert!(share("equity", &late_star).contains(&BIG_SLICK.to_owned()));
    let grouped = "deal,hand\n1,AhKh\n1,*\n";
    assert_eq!(
        croupier("equity --group deal", grouped)
            .ok()
            .column("equity")[0],
        BIG_SLICK
    );
    for text in [
        "hero,villain,equity,villain_range_pct\nAhKh,QsQd,46%,15%\n",
        "hero,villain,hero %,villain %,odds\nAhKh,QsQd,46%,54%,46%:54%\n",
        "p1_c1,p1_c2,p2_c1,p2_c2,p3_c1,p3_c2\nAh,Kh,Qs,Qd,*,*\n",
    ] {
        assert_eq!(share("equity", text), ["0.462145"], "{text}");
    }
    croupier("equity", "ann,bob\nAhKh,QsQd\nAhKh,QsQd\nAhKh,15%\n")
        .exits(1)
        .says("with --column");
    for text in [
        "hand1,hand2,p1,p2\nAhKh,QsQd,46%,54%\n",
        "hero,villain,sb,bb\nAhKh,QsQd,*,\nAhKh,QsQd,,*\n",
    ] {
        croupier("equity", text).exits(2).says("--ignore-column");
    }
    croupier("equity", "p1,p2,p3\nAhKh,QsQd,0%\n")
        .exits(1)
        .says("\"0%\"");
    let wanted = share("equity", "p1,p2\nAhKh,QQ+ AKs\n");
    croupier("equity", "AhKh,QQ+;AKs\n")
        .exits(2)
        .says("--delimiter ,");
    assert_eq!(share("equity --delimiter ,", "AhKh,QQ+;AKs\n"), wanted);
    assert_eq!(share("equity", "AhKh;QQ+,AKs\n"), wanted);
    let dealt = "p1,p2,p3,board\nAhKh,*,QsQd,2c7d9hJs3c\n";
    assert_eq!(croupier("showdown", dealt).ok().column("winners"), ["p3"]);
}

#[test]
fn a_solvers_range_is_read_whatever_cards_it_repeats() {
    let share = |range: &str| {
        let text = format!("oop,ip,board\nJhJc,\"{range}\",2c7d9h\n");
        croupier("equity", text).ok().column("equity_p1")
    };
    let wanted = share("AcKc:1,AcQc:0.25");
    for range in [
        "AcKc: 1,AcQc: 0.25",
        "AcKc,AcQc: 2.5e-01",
        "AcKc;[25]AcQc[/25]",
    ] {
        assert_eq!(share(range), wanted, "{range}");
    }
}

#[test]
fn a_bad_or_blocked_range_is_quoted() {
    for (row, cause) in [
        ("QQ+,\"JJ,AKx\",", "hand 2: not cards or a range: \"AKx\""),
        (
            "QQ+,76s+,",
            "76s+ is 76s in some tools and 76s-AKs in others",
        ),
        ("QQ+,AhKx,", "hand 2: not a card: \"Kx\""),
        ("AsAd,AA,AhAc2d", "hand 2, \"AA\": the deck has no hand"),
        ("QQ+,\"AhKh,AdKd\",", "2 hole cards and this has 4"),
        ("QQ+,AhKh,Ah2c3c", "AH appears twice"),
    ] {
        croupier("equity", format!("p1,p2,board\nAA,KK,\n{row}\n"))
            .exits(1)
            .says(cause);
    }
    croupier("equity --game omaha", "p1,p2\nAsKsQsJs,QQ+\n")
        .exits(1)
        .says("for hold'em and short deck");
    croupier("equity --game short-deck --hand 22-55 --hand AA", "")
        .exits(1)
        .says("\"22-55\"");
    croupier("equity --hand AsAd --hand random --hand random", "")
        .exits(1)
        .says("--margin");
}

#[test]
fn dead_cards_and_outcomes_apply_to_hands_and_ranges() {
    let sandbox = Sandbox::new();
    let deals = "p1,p2,board\nAhKd,AsQc,Ad7c2h2s\nAhKd,AsQc:0.5,Ad7c2h2s\n";
    let ran = sandbox
        .pipe("equity --outcomes --dead QdQh --totals t.csv", deals)
        .ok();
    // Of 42 cards, the last queen wins for p2, and the last ace and two twos tie.
    assert_eq!(ran.column("win_p2"), ["0.023810"; 2]);
    assert_eq!(ran.column("tie_p1"), ["0.071429"; 2]);
    assert_eq!(ran.column("boards"), ["42", ""]);
    assert_eq!(sandbox.totals("t.csv")["boards"], 42);
    croupier("equity --dead Ah", deals)
        .exits(1)
        .says("AH appears twice");
    assert_eq!(
        croupier("equity --hand AKs --opponents 1 --outcomes", "")
            .ok()
            .out,
        format!("hand 1  AKs  {BIG_SLICK}  win 0.662196  tie 0.016500\nMargin: 0.000000\n")
    );
}

#[test]
#[ignore = "needs ../shared/cases"]
fn the_shared_ranges_get_their_equities() {
    let ran = on_shared("equity", "cases/ranges.csv")
        .ok()
        .says("40 scored");
    for (found, wanted) in ran
        .column("equity_p1")
        .iter()
        .zip(ran.column("expected_equity"))
    {
        let [found, wanted] = [found, &wanted[..9]].map(|share| share.parse::<f64>().unwrap());
        // The labels are not exact in their seventh place.
        assert!((found - wanted).abs() < 2e-6, "{found} {wanted}");
    }
}
