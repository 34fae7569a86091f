//! `equity` against random opponents.

use crate::sandbox::croupier;

#[test]
fn starting_hands_are_looked_up_unless_a_finer_margin_is_asked() {
    let figures = |flags: &str| {
        let ran = croupier(&format!("equity --outcomes {flags}"), "hand\nAsAd\n").ok();
        ["equity_p1", "win_p1", "tie_p1", "margin"]
            .map(|name| ran.column(name)[0].parse::<f64>().unwrap())
    };
    // Aces get 73.4%, 63.8% and 49.2% in every published table.
    for (opponents, share) in [(2, 0.734), (3, 0.638), (5, 0.492)] {
        let [found, win, tie, margin] = figures(&format!("--opponents {opponents}"));
        assert!((found - share).abs() < 0.001 && win < found && found < win + tie);
        assert!(margin <= 0.0001 && (margin == 0.0) == (opponents <= 3));
    }
    let [share, .., stored] = figures("--opponents 4");
    let [finer, .., margin] = figures(&format!("--opponents 4 --margin {:.6}", stored - 2e-6));
    assert!(margin < stored && (finer - share).abs() < 2.0 * stored);
}

#[test]
fn omaha_hands_meet_random_ones_of_their_own_size() {
    let share = |args: &str, text: &str| croupier(args, text).ok().column("equity_p1");
    let wanted = share(
        "equity --game omaha --opponents 1",
        "hand,board\n6s8sTh4h,2sKdQh5s6c\n",
    );
    assert_eq!(wanted, ["0.228231"]);
    for header in ["p1,p2", "hero,villain", "ann,bob"] {
        let text = format!("{header},board\n6s8sTh4h,random,2sKdQh5s6c\n");
        assert_eq!(share("equity --game omaha", &text), wanted, "{header}");
    }
    let by_column = "hero,villain,board,game\n6s8sTh4h,random,2sKdQh5s6c,PLO\n";
    assert_eq!(share("equity", by_column), wanted);
    let rows = "hand,opponents\nAsKs2h3h4d5d,6\nAsKs2h3h4d5d,7\nAsKs2h3h,9\n";
    let ran = croupier("equity --game omaha-hi-lo --margin 0.05", rows).exits(1);
    let errors = ran.says("too few cards").column("error");
    assert_eq!(
        Vec::from_iter(errors.iter().map(String::is_empty)),
        [true, false, true]
    );
    for (hands, cause) in [
        ("AsKs2h3h --hand 9c9d8c8d7c --hand *", "those differ"),
        ("AsKs2h3h --hand random", "--margin"),
    ] {
        croupier(&format!("equity --game omaha --hand {hands}"), "")
            .exits(1)
            .says(cause);
    }
}

#[test]
fn random_opponents_give_the_same_bytes_on_any_threads_and_in_any_order() {
    let rows = [
        "AhKh,1", "AsAd,4", "AcAh,4", "QQ+,5.0", "7c2d,", ",3", "AsAd,0", "AsAd,two",
    ];
    let score = |threads: usize, rows: &[&str]| {
        let args = format!(
            "equity --opponents-column n --opponents 6 --dead 9c --margin 0.01 -j {threads}"
        );
        croupier(&args, format!("hand,n\n{}\n", rows.join("\n"))).exits(1)
    };
    let (ran, backwards) = (
        score(1, &rows),
        score(3, &Vec::from_iter(rows.into_iter().rev())),
    );
    assert!(
        ran.out
            .starts_with("hand,n,equity_p1,boards,margin,error\n")
    );
    assert!(
        ran.out
            .lines()
            .skip(1)
            .eq(backwards.out.lines().rev().take(rows.len()))
    );
    let (shares, margins) = (ran.column("equity_p1"), ran.column("margin"));
    assert_eq!(margins[0], "0.000000");
    assert!((shares[1].parse::<f64>().unwrap() - 0.56).abs() < 0.03);
    assert!(
        margins[1..5]
            .iter()
            .all(|margin| "0.000000" < margin.as_str() && margin.as_str() <= "0.010000")
    );
    assert_eq!(shares[5..], ["", "", ""]);
}
