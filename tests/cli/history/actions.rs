//! `--per action`.

use super::{SITE, assert_columns, hand, phh};
use crate::sandbox::{Sandbox, croupier};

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
