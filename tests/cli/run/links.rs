//! No link or nested folder mixes inputs with outputs, or leads a run out of its folder.

use super::PAIR;
use crate::sandbox::{EULER_EXAMPLE, Sandbox, states};

#[test]
fn an_output_folder_inside_the_inputs_is_not_read() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", PAIR).run("run .").ok();
    sandbox.run("run .").ok();
    assert_eq!(states(&sandbox), ["a.csv unchanged"]);
    sandbox
        .run("run . -o .")
        .exits(2)
        .says("a folder of their own");
}

#[test]
fn results_never_land_on_inputs_or_pages_and_are_never_read_through_a_link() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/inputs/a.csv", PAIR)
        .write("inputs/a.results.csv", PAIR);
    sandbox.run("run -o .").exits(2).says("would land in");
    assert_eq!(sandbox.read("inputs/a.results.csv"), PAIR);

    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/report.html/a.csv", PAIR)
        .write("inputs/s/b.csv", PAIR);
    sandbox
        .shell("croupier run; ln -s ../outputs/s inputs/latest; croupier run")
        .exits(2);
    assert_eq!(
        states(&sandbox),
        ["report.html/a.csv failed", "s/b.csv unchanged"]
    );
}

#[test]
fn no_link_in_the_output_folder_leads_results_onto_an_input() {
    for name in [
        "a.results.csv",
        "a.totals.csv",
        "summary.csv",
        "report.html",
        ".croupier-state.json",
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("inputs/a.csv", PAIR)
            .write("inputs/b.txt", EULER_EXAMPLE);
        let script = format!("mkdir outputs; ln -s ../inputs/b.txt outputs/{name}; croupier run");
        sandbox
            .shell(&script)
            .exits(2)
            .says("leads to the input inputs/b.txt");
        sandbox
            .shell(&format!("ln -f inputs/b.txt outputs/{name}; croupier run"))
            .ok();
        assert_eq!(sandbox.read("inputs/b.txt"), EULER_EXAMPLE);
    }
}

#[test]
fn no_link_leads_a_page_onto_the_configuration() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/croupier.toml", "exclude = []");
    sandbox
        .shell("mkdir outputs; ln -s ../inputs/croupier.toml outputs/summary.csv; croupier run")
        .exits(2)
        .says("leads to the input inputs/croupier.toml");
    assert_eq!(sandbox.read("inputs/croupier.toml"), "exclude = []");
}

#[test]
fn results_that_a_linked_folder_puts_among_the_inputs_are_not_scored() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/s/a.csv", PAIR);
    sandbox
        .shell("mkdir outputs; ln -s ../inputs/s outputs/s; croupier run; croupier run")
        .exits(2)
        .says("remove the link");
    assert_eq!(
        sandbox.list("inputs/s"),
        ["a.csv", "a.results.csv", "a.totals.csv"]
    );
}

#[test]
fn links_that_lead_out_of_the_folder_are_followed_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox
        .write("real/own/a.csv", PAIR)
        .write("real-private/b.csv", PAIR);
    let links = "ln -s real inputs; ln -s ../real-private/b.csv real/.hop; ln -s real/own back
        cd real; ln -s .hop chain.csv; ln -s ../real-private far; ln -s ../back near; ln -s own/a.csv z.csv";
    sandbox.shell(links).ok();
    sandbox.run("run").ok().says("--follow-links");
    let inside = ["near/a.csv", "own/a.csv", "z.csv"];
    let wanted = |outside: [&str; 2], state| {
        let inside = inside.map(|file| format!("{file} {state}"));
        Vec::from_iter(outside.map(String::from).into_iter().chain(inside))
    };
    let ignored = ["chain.csv ignored", "far ignored"];
    assert_eq!(states(&sandbox), wanted(ignored, "done"));
    assert_eq!(
        sandbox
            .read("outputs/summary.csv")
            .matches("leads out")
            .count(),
        2
    );
    assert!(
        !sandbox.path("outputs/far").exists()
            && !sandbox.path("outputs/chain.results.csv").exists()
    );

    sandbox.run("run --follow-links").ok();
    assert_eq!(
        states(&sandbox),
        wanted(["chain.csv done", "far/b.csv done"], "unchanged")
    );
    assert_eq!(sandbox.run("run -q").ok().err, "");
    assert_eq!(states(&sandbox), wanted(ignored, "unchanged"));
}

#[test]
fn a_configuration_outside_the_folder_is_neither_quoted_nor_passed_over() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/a.csv", PAIR)
        .write("private", "secret = 1");
    let ran = sandbox.shell("ln -s ../private inputs/croupier.toml; croupier run");
    assert!(!ran.exits(2).says("--follow-links").err.contains("secret"));
    sandbox.write("private", "exclude = ['a.csv']");
    sandbox.run("run --follow-links").ok();
    assert_eq!(states(&sandbox), ["a.csv ignored"]);
}
