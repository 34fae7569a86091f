use crate::sandbox::croupier;

#[test]
fn everything_generated_scores_and_depends_on_the_seed_alone() {
    for (command, rules, shape) in [
        ("poker", "", ""),
        ("poker", "", "--cards 7"),
        ("poker", "--game omaha", "--cards 6"),
        ("poker", "--game razz", ""),
        ("poker", "--game omaha-hi-lo", ""),
        ("showdown", "", "--players 9 --cards 2"),
        ("showdown", "--game short-deck", ""),
        ("showdown", "--game deuce-seven", ""),
        ("showdown", "--game stud-hi-lo", ""),
        ("equity", "", ""),
        ("equity", "--game omaha", "--players 3"),
        ("mahjong", "", ""),
        ("riichi", "", ""),
        ("shanten", "", ""),
        ("discard", "", ""),
        ("kakuro", "", ""),
        ("kakuro", "", "--classic --size 5x7"),
    ] {
        let generate = |more| {
            croupier(
                &format!("generate {command} {rules} {shape} --count 20 {more}"),
                "",
            )
            .ok()
            .out
        };
        let text = generate("--seed 3 -j 1");
        assert_eq!(text, generate("--seed 3 -j 3"));
        assert_ne!(text, generate("--seed 4"));
        croupier(&format!("{command} {rules}"), text)
            .ok()
            .says("20 scored");
    }
}

#[test]
fn impossible_requests_are_refused() {
    croupier("generate showdown --players 11", "")
        .exits(2)
        .says("cannot deal");
    croupier("generate mahjong --cards 5", "")
        .exits(2)
        .says("--cards does not apply");
}

#[test]
fn puzzles_made_to_order_have_their_grade_on_any_threads() {
    for grade in ["easy", "medium", "hard"] {
        let order = format!(
            "generate kakuro --classic --size 7x8 --count 6 --no-givens --difficulty {grade}"
        );
        let text = croupier(&format!("{order} -j 1"), "").ok().out;
        assert_eq!(croupier(&format!("{order} -j 3"), "").ok().out, text);
        let ran = croupier("kakuro --grade -q", &text).ok();
        assert_eq!(ran.column("difficulty"), [grade; 6]);
        assert!(
            !text
                .split(',')
                .any(|cell| cell.trim().parse::<u8>().is_ok()),
            "{text}"
        );
        for solution in ran.column("solution") {
            let inner = solution
                .split('/')
                .skip(1)
                .flat_map(|row| row.chars().skip(1));
            let is_block = Vec::from_iter(inner.map(|cell| cell == '.'));
            assert!(is_block.iter().eq(is_block.iter().rev()), "{solution}");
        }
    }
}

#[test]
fn small_puzzles_do_not_repeat_and_an_impossible_order_ends() {
    let order = |args: &str| croupier(&format!("generate kakuro --classic --no-givens {args}"), "");
    let text = order("--size 3x3 --count 40").ok().out;
    assert_eq!(
        std::collections::BTreeSet::from_iter(text.lines()).len(),
        40
    );
    for (args, cause) in [
        ("--size 3x3 --count 100000", "different ones were found"),
        ("--size 3x3 --difficulty hard", "found no hard puzzle"),
    ] {
        assert_eq!(order(args).exits(2).says(cause).out, "");
    }
}

#[test]
fn classic_puzzles_differ_and_fit_a_strip_with_any_flags() {
    for flags in ["", "--no-givens", "--difficulty easy"] {
        let generate = |args| croupier(&format!("generate kakuro --classic {flags} {args}"), "");
        let strips = generate("--size 3x20 --count 3").ok().out;
        let solved = croupier("kakuro -q", strips).ok();
        assert_eq!(solved.column("status"), ["unique"; 3], "{flags}");
        let text = generate("--size 3x3 --count 60").ok().out;
        let different = std::collections::BTreeSet::from_iter(text.lines());
        assert_eq!(different.len(), 60, "{flags}");
    }
}

#[test]
fn every_kind_of_input_shows_its_progress() {
    for kind in ["poker", "history", "riichi-history", "kakuro"] {
        let ran = croupier(&format!("generate {kind} --count 3 --progress always"), "");
        ran.ok().says("3 rows, ").says("100% done");
    }
}
