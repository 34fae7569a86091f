//! Positions, and the statistics of each player's row.

use super::{BLINDS, assert_columns, hand, phh};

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
