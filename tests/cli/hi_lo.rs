//! Hi-lo games in the poker commands.

use crate::sandbox::croupier;

const DEALS: &str = "game,p1,p2,p3,board
PLO8,As2sKhKd,Ad2dQhJc,AhTc2cTd,Ks3c4h8d9c
Omaha Hi/Lo,As2sKhKd,Ad2dQhJc,,Ks3c9h8d9c
Stud 8,As2s3s4s5sKdKh,8c7d6h5d4dKcQh,,
PLO,As2sKhKd,Ad2dQhJc,,Ks3c4h8d9c
";

#[test]
fn the_pot_is_split_between_the_high_and_the_low() {
    let ran = croupier("showdown --game-column game --low", DEALS).ok();
    assert_eq!(ran.column("winners"), ["p1"; 4]);
    assert_eq!(ran.column("low_winners"), ["p1 p2 p3", "", "p1", ""]);
    assert_eq!(
        ran.column("shares"),
        [
            "p1:0.666667 p2:0.166667 p3:0.166667",
            "p1:1",
            "p1:1",
            "p1:1"
        ]
    );
    let ran = croupier("equity --game-column game --low --outcomes", DEALS)
        .exits(1)
        .says("games with a board");
    assert_eq!(
        ran.column("equity_p1"),
        ["0.666667", "1.000000", "", "1.000000"]
    );
    assert_eq!(ran.column("tie_p1")[..2], ["1.000000", "0.000000"]);
}

#[test]
fn hi_lo_rows_need_the_columns_for_lows() {
    for command in ["showdown", "equity"] {
        let ran = croupier(&format!("{command} --game-column game"), DEALS)
            .exits(1)
            .says("add --low");
        assert!(
            ran.column("error")
                .iter()
                .map(String::is_empty)
                .eq([false, false, false, true])
        );
    }
    let ranks = |flags| {
        croupier(&format!("poker -c p1 {flags}"), DEALS)
            .ok()
            .column("rank")
    };
    assert_eq!(ranks(""), ranks("--low"));
    croupier("showdown", DEALS).exits(1).says("add --low");
    croupier("poker --low", "hand\nAs2s3s4s5d\n")
        .ok()
        .says("--game omaha-hi-lo");
}

#[test]
fn a_hand_has_its_low_beside_its_rank() {
    let hands = "deal,hand\n1,As2s3s4s5sKdKh\n1,8c7d6h5d4dKcQh\n1,Ad2d3c4h9sKsJh\n";
    for args in ["poker --explain", "showdown --group deal"] {
        let ran = croupier(&format!("{args} --game stud-hi-lo"), hands).ok();
        assert_eq!(ran.column("low"), ["5 4 3 2 A", "8 7 6 5 4", ""]);
        assert_eq!(ran.column("low_rank"), ["1", "56", ""]);
    }
    let typed = croupier(
        "showdown --game omaha-hi-lo --hand KhKdQhJc --hand As2sTcTd --board Ks3c4h8d9c",
        "",
    );
    assert!(typed.out.starts_with("High: hand 1\nLow: hand 2\n"));
    assert!(typed.out.ends_with("Pair  low 8 4 3 2 A  share 0.5\n"));
}

#[test]
fn stakes_that_end_in_8_do_not_make_a_game_hi_lo() {
    let games = ["Omaha 4-8", "Omaha 4/8", "Omaha 8", "Omaha 8 4-8"];
    let rows = games.map(|game| format!("{game},As2sKhKd,Ad2dQhJc,Ks3c4h8d9c\n"));
    let ran = croupier(
        "showdown --low",
        format!("game,p1,p2,board\n{}", rows.concat()),
    );
    assert_eq!(ran.ok().column("low_winners"), ["", "", "p1 p2", "p1 p2"]);
}
