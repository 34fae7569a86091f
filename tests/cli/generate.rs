use crate::sandbox::croupier;

#[test]
fn everything_generated_scores_and_depends_on_the_seed_alone() {
    for (command, rules, shape) in [
        ("poker", "", ""),
        ("poker", "", "--cards 7"),
        ("poker", "--game omaha", "--cards 6"),
        ("poker", "--game razz", ""),
        ("showdown", "", "--players 9 --cards 2"),
        ("showdown", "--game short-deck", ""),
        ("showdown", "--game deuce-seven", ""),
        ("equity", "", ""),
        ("equity", "--game omaha", "--players 3"),
        ("mahjong", "", ""),
        ("riichi", "", ""),
        ("shanten", "", ""),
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
