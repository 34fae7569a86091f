use crate::sandbox::croupier;

#[test]
fn everything_generated_scores_and_depends_on_the_seed_alone() {
    for (command, options) in [
        ("poker", ""),
        ("poker", "--cards 7"),
        ("showdown", "--players 9 --cards 2"),
        ("mahjong", ""),
        ("kakuro", ""),
    ] {
        let generate = |more| {
            croupier(
                &format!("generate {command} {options} --count 20 {more}"),
                "",
            )
            .ok()
            .out
        };
        let text = generate("--seed 3 -j 1");
        assert_eq!(text, generate("--seed 3 -j 3"));
        assert_ne!(text, generate("--seed 4"));
        croupier(command, text).ok().says("20 scored");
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
