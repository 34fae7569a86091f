//! The `poker` command.

use crate::sandbox::{Sandbox, croupier, late, numbered_hands, on_shared};

#[test]
fn a_typed_hand_is_answered_in_plain_text() {
    assert_eq!(
        croupier("poker --hand TD,JD,KD,AD,QD", "").ok().out,
        "Royal Straight Flush\n"
    );
    assert_eq!(
        croupier("poker --hand AsKs --board QsJs2s", "").ok().out,
        "Flush\n"
    );
    croupier("poker --hand AsAsKd7h2c", "")
        .exits(1)
        .says("AS appears twice");
}

#[test]
fn every_layout_gives_the_same_ranks() {
    for text in [
        "TD,JD,KD,AD,QD\n2H,2D,5C,9S,KD\n",
        "hand\n10♦ J♦ K♦ A♦ Q♦\n2♥ 2♦ 5♣ 9♠ K♦\n",
        "hand\nTd|Jd|Kd|Ad|Qd\n2h|2d|5c|9s|Kd\n",
        "1;TD,JD,KD,AD,QD\n2;2H,2D,5C,9S,KD\n",
        "ts,stacks,hand\n1,5,TdJdKdAdQd\n2,6,2h2d5c9sKd\n",
        "id,c1,c2,c3,c4,c5\nh2,Td,Jd,Kd,Ad,Qd\nh3,2h,2d,5c,9s,Kd\n",
        "TD,JD,KD,AD,QD,2C,3C\n2H,2D,5C,9S,KD\n",
        "hole,flop,turn,river\nTdJd,KdAd2c,3c,Qd\n2h2d,5c9sKd,-,NA\n",
        "hole,flop_cards,river_cards,flop_action\nTdJd,KdAd2c,KdAd2c3cQd,check\n2h2d,5c9sKd,5c9sKd,bet\n",
        "card1,card2,card3,card4,card5,time\nTd,Jd,Kd,Ad,Qd,2s\n2h,2d,5c,9s,Kd,2s\n",
        "#a1,TdJdKdAdQd\n#a2,2h2d5c9sKd\n",
        "Best: AsKsQsJsTs\nid,holding\n1,TdJdKdAdQd\n2,2h2d5c9sKd\n",
        "0,1,2,3,4,5,6,7,8,9\n3,10,3,11,3,13,3,1,3,12\n1,2,3,2,4,5,2,9,3,13\n",
        "TdJd,KdAdQd\n2h2d,5c9sKd\n",
        "hole,board,best\nTdJd,KdAdQd,TdJdKdAdQd\n2h2d,5c9sKd,2h2d5c9sKd\n",
        "7,3,10,3,11,3,13,3,1,3,12,9\n8,1,2,3,2,4,5,2,9,3,13,1\n",
    ] {
        assert_eq!(
            croupier("poker", text).ok().column("rank"),
            ["1", "6048"],
            "{text}"
        );
    }
}

#[test]
fn two_readings_are_both_named_with_the_flag() {
    let text = "mine,yours\nTdJdKdAdQd,2h2d5c9sKc\n";
    croupier("poker", text)
        .exits(2)
        .says("--column mine or --column yours");
    assert_eq!(
        croupier("poker -c yours", text).ok().column("category"),
        ["Pair"]
    );
    croupier("poker", "8C TS KC 9H 4S 7D 2S 5D 3S AC\n")
        .exits(2)
        .says("showdown");
}

#[test]
fn cards_in_a_column_that_began_empty_are_not_left_out() {
    let text = late("hand,extra", "2h2d5c9sKd,", "2h2d5c9sKd,2c2s");
    croupier("poker", &text)
        .exits(1)
        .says("stdin:1102: column \"extra\" is not read, but holds \"2c2s\"");
    let text = text.replace("extra", "river");
    assert_eq!(
        croupier("poker", &text).ok().column("category")[1100],
        "Four of a Kind"
    );
}

#[test]
fn house_rules_change_categories_and_leave_no_gap_in_the_ranks() {
    let text = "hand\nTdJdQdKdAd\nTsJsQsKsAs\n9sTsJsQsKs\nAs2d3c4h5s\nAs2s3s4s5s\n7s5d4c3h2s\n";
    let ran = croupier("poker --royal-suit diamonds --no-wheel", text).ok();
    assert_eq!(ran.column("class"), ["9", "8", "8", "0", "5", "0"]);
    assert_eq!(ran.column("rank")[..3], ["1", "2", "3"]);
    assert_eq!(ran.column("rank")[5], "7463");
}

#[test]
fn sorting_is_stable_with_rejected_rows_last() {
    let ran = croupier(
        "poker --sort",
        numbered_hands(6).replace("0,", "9,AsKs\n0,"),
    )
    .exits(1);
    assert_eq!(ran.column("id"), ["1", "4", "2", "5", "0", "3", "9"]);
}

#[test]
fn explain_gives_the_cards_that_play() {
    let ran = croupier(
        "poker --explain",
        "hand\nKsKhKd7s7h2d2c\n6s6dAs2c3h4d5s\nAs2c3h4d5s\n",
    )
    .ok();
    assert_eq!(
        ran.column("best"),
        ["KH KD KS 7H 7S", "6D 5S 4D 3H 2C", "5S 4D 3H 2C AS"]
    );
    assert_eq!(
        ran.column("description"),
        [
            "Full House, kings over sevens",
            "Straight, six high",
            "Straight, five high"
        ]
    );
}

#[test]
fn errors_are_counted_by_kind() {
    let sandbox = Sandbox::new();
    let text = "id,hand\n1,AsKsQsJs1x\n2,7h7hKdAs2c\n3,AsKs\n4\n5,2h2d5c9sKd,x\n6,2h3h4h5h6h7h8h9h\n7,2h2d5c9sKd\n";
    sandbox
        .pipe("poker --totals t.csv", text)
        .exits(1)
        .says("stdin:2: not a card: \"1x\"");
    assert_eq!(
        sandbox.read("t.csv"),
        "metric,value\nrows,7\nscored,1\nrejected,6\nskipped,0\nmismatched,0\nerror:duplicate,1\n\
         error:incomplete,2\nerror:ragged,1\nerror:syntax,1\nerror:too-many,1\ncategory:Pair,1\n"
    );
}

#[test]
fn labels_are_audited_in_their_usual_spellings() {
    let text = "hand,label\n2h2d5c9sKd,One Pair\n2h2d5c5sKd,TWO_PAIR\n2h2d5c5sKd,flush\nAs,pair\n";
    let ran = croupier("poker --expect category=label", text)
        .exits(1)
        .says("stdin:4: category");
    assert_eq!(ran.column("match"), ["true", "true", "false", ""]);
    croupier("poker --expect colour=label", text)
        .exits(2)
        .says("category, class, rank");
}

#[test]
fn a_numeric_label_names_a_category_by_its_value() {
    let rows = ["1", "1.0", "1.00", "-1", ".1"].map(|label| format!("2h2d5c9sKd,{label}\n"));
    let ran = croupier(
        "poker --expect category=label",
        format!("hand,label\n{}", rows.concat()),
    );
    assert_eq!(
        ran.exits(1).column("match"),
        ["true", "true", "true", "false", "false"]
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_uci_labels_all_match() {
    on_shared("poker --expect class=11", "data/uci-training.data")
        .ok()
        .says("25,010 scored");
}
