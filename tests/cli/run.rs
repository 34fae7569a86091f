use std::fs::{self, File};

use crate::sandbox::{EULER_EXAMPLE, Sandbox, column, numbered_hands, repo, states};

const PAIR: &str = "hand\n2h2d5c9sKd\n";

#[test]
fn each_file_gets_the_command_that_its_content_calls_for() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.kakuro", EULER_EXAMPLE, "kakuro"),
        ("b.csv", "hole,board\n2h2d,5c9sKd\n", "poker"),
        ("c.data", "1,10,1,11,1,13,1,12,1,1,9\n", "poker"),
        ("d.tsv", "p1\tp2\tboard\n2h2d\tAsAd\t5c9sKd\n", "showdown"),
        ("e.txt", "8C TS KC 9H 4S 7D 2S 5D 3S AC\n", "showdown"),
        ("f.CSV", "hand\n22233355777888\n", "mahjong"),
        ("g.csv", "1,1,1,2,2,2,3,3,3,4,4,4,5,5\n", "mahjong"),
        ("h.csv", "", "poker"),
        (
            "i.csv",
            "hand,win_tile,win,seat,round\n234m234567p23455s,2m,ron,S,E\n",
            "riichi",
        ),
        (
            "j.csv",
            "hand\n2s 3s 4s 5s 6s 7s 8s 9s 2s 3s 4s 1m 1m\n",
            "shanten",
        ),
        ("k.csv", "hand\n22233355777888p\n", "shanten"),
        (
            "l.csv",
            "hand,draw,dora\n123m456p789s1122z,5s,3s\n",
            "shanten",
        ),
        (
            "m.csv",
            "hero,villain,board\nAsKs,2c2d,3h4h5h\n",
            "showdown",
        ),
        ("n.csv", "id,p1,p2,board\n", "showdown"),
        (
            "o.csv",
            "url,level\nhttps://puzz.link/p?kakuro/2/2/nh8g9,easy\n",
            "kakuro",
        ),
    ];
    for (name, text, _) in files {
        sandbox.write(&format!("inputs/{name}"), text);
    }
    sandbox.run("run").ok();
    assert_eq!(
        column(&sandbox.read("outputs/summary.csv"), "command"),
        files.map(|file| file.2)
    );
    assert_eq!(
        sandbox.totals("outputs/a.totals.csv")["answer_sum"],
        8426039571
    );
}

#[test]
fn only_what_changed_is_redone() {
    let sandbox = Sandbox::new();
    for name in ["a", "b", "c", "week 1/d"] {
        sandbox.write(&format!("inputs/{name}.csv"), PAIR);
    }
    sandbox.run("run").ok();
    // A copied output folder has new dates and the same content.
    sandbox
        .shell("cp -r outputs copy; rm -r outputs; mv copy outputs")
        .ok();
    assert_eq!(sandbox.run("run -q").ok().err, "");
    assert!(
        states(&sandbox)
            .iter()
            .all(|state| state.ends_with("unchanged"))
    );

    let date = fs::metadata(sandbox.path("inputs/a.csv"))
        .unwrap()
        .modified()
        .unwrap();
    sandbox.write("inputs/a.csv", PAIR.replace("5c", "2c"));
    File::open(sandbox.path("inputs/a.csv"))
        .unwrap()
        .set_modified(date)
        .unwrap();
    sandbox.write(
        "outputs/b.results.csv",
        sandbox
            .read("outputs/b.results.csv")
            .replace("Pair", "Edit"),
    );
    sandbox.write(
        "inputs/croupier.toml",
        "[[job]]\nfiles = \"week*/*\"\nargs = [\"poker\", \"--explain\"]\n",
    );
    sandbox.run("run").ok();
    assert_eq!(
        states(&sandbox),
        [
            "a.csv done",
            "b.csv done",
            "c.csv unchanged",
            "week 1/d.csv done"
        ]
    );
    assert!(
        sandbox
            .read("outputs/week 1/d.results.csv")
            .contains("Pair, twos")
    );
    sandbox.run("run --force").ok().says("4 done");
}

#[test]
fn every_state_is_listed_and_one_failure_stops_no_other_file() {
    let sandbox = Sandbox::new();
    for name in [
        "broken.csv",
        "gone.csv",
        "same.csv",
        ".hidden.csv",
        "drafts/x.csv",
        "README.txt",
        "notes.md",
    ] {
        sandbox.write(&format!("inputs/{name}"), PAIR);
    }
    sandbox
        .write("inputs/croupier.toml", "exclude = [\"drafts/**\"]")
        .run("run")
        .ok();
    fs::remove_file(sandbox.path("inputs/gone.csv")).unwrap();
    sandbox
        .write("inputs/broken.csv", b"\x1f\x8b\x08 cut")
        .write("inputs/new.csv", PAIR);
    sandbox
        .write("inputs/twin.csv", PAIR)
        .write("inputs/twin.txt", PAIR);
    sandbox
        .shell("mkfifo inputs/pipe.csv; touch -t 202001010000 inputs/*")
        .ok();
    sandbox
        .write("inputs/young.csv", PAIR)
        .run("run --min-age 600")
        .exits(2)
        .says("would share");
    let wanted = "README.txt ignored,broken.csv failed,drafts/x.csv ignored,gone.csv removed,new.csv done,\
        notes.md ignored,pipe.csv ignored,same.csv unchanged,twin.csv failed,twin.txt failed,young.csv waiting";
    assert_eq!(states(&sandbox).join(","), wanted);
    assert!(sandbox.read("outputs/broken.results.csv").contains("Pair"));

    sandbox.shell("rm outputs/gone.*; croupier run").exits(2);
    assert!(!sandbox.read("outputs/summary.csv").contains("gone"));
}

#[test]
fn bad_rows_keep_the_exit_code_but_are_reported_once() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/a.csv", "hand\n2h2d5c9sKd\nAsKs\n")
        .run("run -q")
        .exits(1)
        .says("inputs/a.csv:3: ");
    assert_eq!(sandbox.run("run -q").exits(1).err, "");
}

#[test]
fn a_puzzle_that_timed_out_is_tried_again() {
    let sandbox = Sandbox::new();
    let row = format!(",(h45){}", ",O".repeat(9));
    let puzzle = format!(
        "60x10{}{}",
        ",X".repeat(10),
        [&*row; 9].concat() + &(",X".repeat(10) + &row.repeat(9)).repeat(5)
    );
    sandbox.write("inputs/a.txt", puzzle);
    sandbox.write(
        "inputs/croupier.toml",
        "[[job]]\nfiles = \"*\"\nargs = [\"kakuro\", \"--timeout\", \"0\"]",
    );
    for _ in 0..2 {
        sandbox.run("run").exits(1).says("--timeout allows more");
        assert_eq!(states(&sandbox), ["a.txt done"]);
    }
}

#[test]
fn faults_in_the_configuration_name_their_line() {
    for (text, cause) in [
        (
            "[[job]]\nfiles = \"*\"\nargs = [\n\"poker\",\n\"--wheel\"]",
            "croupier.toml:5: ",
        ),
        ("\nexclud = []", "croupier.toml:2: unknown field `exclud`"),
        (
            "[[job]]\nfiles = \"*\"\nargs = [\"poker\", \"--wheel\"]",
            "croupier.toml:3: unexpected argument '--wheel'",
        ),
        (
            "[[job]]\nfiles = \"*\"\nargs = [\"poker\", \"-o\", \"x\"]",
            "croupier.toml:3: a job takes no",
        ),
        (
            "[[job]]\nfiles = \"[\"\nargs = [\"poker\"]",
            "croupier.toml:2: ",
        ),
    ] {
        Sandbox::new()
            .write("inputs/croupier.toml", text)
            .run("run")
            .exits(2)
            .says(cause);
    }
}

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
fn a_command_must_read_at_least_half_of_the_rows_that_have_a_hand() {
    let folded = format!("id,hand\n{}2,2h2d5c9sKd\n", "1,fold\n".repeat(1100));
    let files = [
        (
            "id,hand,note\n1,2h2d5c9sKd,good\n2,2h2d5c9sKd,lost (villain had trips)\n",
            "poker",
        ),
        ("2024 12\nid,hand\n1,2h2d5c9sKd\n", "poker"),
        ("x x\nid,hand\n1,2h2d5c9sKd\n", "poker"),
        (&folded, "poker"),
        ("hand\nAsKs\noops\n", "poker"),
        (
            "hand,melds\n2s3s4s5s6s,pon:555z pon:111z pon:222z\n",
            "shanten",
        ),
        ("hand\n2h2d5c9sKd\noops\nagain\n", ""),
        ("entry,order\nA folds,176318257466112\n", ""),
        ("J5o\n92s\nAKo\n", ""),
        ("92s\n88\n76s\n", ""),
        ("<html><body>502 Bad Gateway</body></html>\n", ""),
    ];
    let sandbox = Sandbox::new();
    for (number, (text, _)) in files.iter().enumerate() {
        sandbox.write(&format!("inputs/{number:02}.csv"), text);
    }
    sandbox
        .run("run")
        .exits(2)
        .says("only 1 of the first 3 rows can be read as a hand");
    let commands = column(&sandbox.read("outputs/summary.csv"), "command");
    assert_eq!(commands, files.map(|file| file.1));
}

#[test]
fn the_first_job_that_matches_in_any_case_or_compression_wins() {
    let (sandbox, deal) = (Sandbox::new(), "p1,p2\nAs2d3c4h6s,KsKdKcQsQd\n");
    let jobs = [
        ("low/**.csv", "razz"),
        ("low/EXACT.CSV", "high"),
        ("nowhere/*", "razz"),
    ];
    let jobs = jobs.map(|(files, game)| {
        format!("[[job]]\nfiles = '{files}'\nargs = ['showdown', '--game', '{game}']\n")
    });
    sandbox.write("inputs/croupier.toml", jobs.concat());
    let files = [
        ("w1/a.csv", "p1"),
        ("B.CSV", "p1"),
        ("c.csv.gz", "p1"),
        ("EXACT.CSV", "p1"),
    ];
    for (name, _) in files {
        sandbox.write(&format!("inputs/low/{name}"), deal);
    }
    let ran = sandbox
        .run("run -q")
        .ok()
        .says("croupier.toml:9: no file matches");
    assert_eq!(ran.err.lines().count(), 1);
    for (name, winner) in files {
        let results = format!(
            "outputs/low/{}.results.csv",
            name.split('.').next().unwrap()
        );
        assert_eq!(
            column(&sandbox.read(&results), "winners"),
            [winner],
            "{name}"
        );
    }
    let report = sandbox.read("outputs/report.html");
    assert!(report.contains("nowhere/*") && report.contains("Read: p1, p2"));
}

#[test]
fn exclude_matches_as_a_job_does() {
    let names = [
        "a.csv",
        "old/B.CSV",
        "old/c.csv.gz",
        "old/d.txt",
        "old/w1/e.csv",
    ];
    for pattern in ["old/*.csv", "OLD/**.csv", "old/*", "old", "*/w?"] {
        let outcome = |config: String| {
            let sandbox = Sandbox::new();
            for name in names {
                sandbox.write(&format!("inputs/{name}"), "hand\n22233355777888\n");
            }
            sandbox.write("inputs/croupier.toml", config).run("run");
            column(&sandbox.read("outputs/summary.csv"), "command")
        };
        let excluded = outcome(format!("exclude = ['{pattern}']"));
        let taken = outcome(format!("[[job]]\nfiles = '{pattern}'\nargs = ['shanten']"));
        assert!(excluded.contains(&String::new()) && excluded[0] == "mahjong");
        let left = taken.iter().map(|command| command.replace("shanten", ""));
        assert_eq!(Vec::from_iter(left), excluded, "{pattern}");
    }
}

#[test]
fn a_collection_of_puzzles_needs_no_job_however_small() {
    let sandbox = Sandbox::new();
    let entry = r#""a": {"problem": "3 3\n- 17, 8,\n,16 0 0\n,9 0 0"}"#;
    let files = [
        (format!(r#"{{"data": {{{entry}}}}}"#), "kakuro"),
        (
            format!("{{\n\"name\": \"x\",\n\"data\": {{\n{entry}\n}}\n}}\n"),
            "kakuro",
        ),
        (r#"{"data": {}}"#.into(), "kakuro"),
        (
            r#"{"data": "monday", "hand": "2h2d5c9sKd"}"#.into(),
            "poker",
        ),
        (r#"{"data": {"a": {"cost": 1}}}"#.into(), ""),
    ];
    for (number, (text, _)) in files.iter().enumerate() {
        sandbox.write(&format!("inputs/{number}.json"), text);
    }
    sandbox.run("run").exits(2).says("4.json");
    let commands = column(&sandbox.read("outputs/summary.csv"), "command");
    assert_eq!(commands, files.map(|file| file.1));
    assert_eq!(sandbox.totals("outputs/0.totals.csv")["status:unique"], 1);
}

#[test]
fn a_stored_job_may_keep_a_flag_that_its_command_has_lost() {
    for (args, text) in [
        ("poker --single-deck --no-wheel", PAIR),
        ("equity --explain --single-deck", "p1,p2\nAsKs,2h2d\n"),
        ("shanten --explain", "hand\n1112345678999\n"),
        ("discard --explain", "hand\n11123456789999\n"),
        (
            "history --delimiter ; --input-header=no --add-key a --ignore-column hand",
            "",
        ),
    ] {
        let (sandbox, words) = (Sandbox::new(), Vec::from_iter(args.split(' ')));
        sandbox.run(args).exits(2).says("unexpected argument");
        let job = format!("[[job]]\nfiles = '*'\nargs = {words:?}");
        sandbox
            .write("inputs/croupier.toml", job)
            .write("inputs/a.txt", text);
        sandbox.run("run").ok();
        assert_eq!(
            column(&sandbox.read("outputs/summary.csv"), "command"),
            words[..1]
        );
    }
}

#[test]
fn an_unchanged_file_repeats_no_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/a.csv", "p0,p1\nAs2d3c4h6s,KsKdKcQsQd\n");
    sandbox.run("run -q").ok().says("warning: a.csv: ");
    assert_eq!(sandbox.run("run -q").ok().err, "");
    assert!(sandbox.read("outputs/report.html").contains("--names"));
}

#[test]
fn a_damaged_state_only_means_more_work() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/a.csv", PAIR).run("run").ok();
    let state = sandbox.read("outputs/.croupier-state.json");
    for damaged in [
        &state[..state.len() / 2],
        &state.replace("\"format\":", "\"format\":99"),
        &state.replace("\"rows\":1", "\"rows\":7"),
        "\0",
    ] {
        sandbox
            .write("outputs/.croupier-state.json", damaged)
            .run("run")
            .ok();
        assert_eq!(states(&sandbox), ["a.csv done"]);
    }
}

/// Later releases must go on reading these files as they are.
#[test]
fn a_state_file_of_any_earlier_format_opens_whole() {
    for format in [1, 2] {
        let (sandbox, stored) = (
            Sandbox::new(),
            format!("tests/cli/state-format-{format}.json"),
        );
        sandbox.write(
            "outputs/.croupier-state.json",
            fs::read(repo(&stored)).unwrap(),
        );
        sandbox
            .write("outputs/a.results.csv", "")
            .shell("mkdir inputs; croupier run")
            .ok();
        let (summary, page) = (
            sandbox.read("outputs/summary.csv"),
            sandbox.read("outputs/report.html"),
        );
        assert!(summary.ends_with("a.csv,poker,removed,2,1,\n"), "{format}");
        assert!(
            page.contains("<b>line 3</b> a hand needs 5 cards"),
            "{format}"
        );
    }
}

#[test]
fn many_small_files_are_all_published_within_few_descriptors() {
    let sandbox = Sandbox::new();
    for number in 0..400 {
        sandbox.write(&format!("inputs/{number}.csv"), numbered_hands(10));
    }
    sandbox
        .shell("ulimit -n 256; croupier run -j 32")
        .ok()
        .says("400 done");
    assert_eq!(sandbox.list("outputs").len(), 2 * 400 + 4);
}

#[test]
fn the_report_shows_chance_and_errors_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/<img src=x>.csv", "hand\n2h2d5c9sKd\n<script>x\n")
        .run("run")
        .exits(1);
    let page = sandbox.read("outputs/report.html");
    assert!(
        page.contains("42.3%") && page.contains("line 3") && page.contains("&lt;img src=x&gt;.csv")
    );
    assert!(!page.contains("<img") && !page.contains("<script") && !page.contains("http"));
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
fn a_pipe_in_place_of_the_configuration_fails_instead_of_hanging() {
    Sandbox::new()
        .shell("mkdir inputs; mkfifo inputs/croupier.toml; croupier run")
        .exits(2)
        .says("croupier.toml is not a file");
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
fn the_table_starts_with_failures_and_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    for number in 10..50 {
        sandbox.write(&format!("inputs/{number}.csv"), PAIR);
    }
    sandbox
        .write("inputs/y.csv", format!("{PAIR}AsKs\n"))
        .write("inputs/z.csv", b"\x1f\x8b\x08 cut");
    for (shown, more) in [(20, "22"), (2, "40")] {
        let err = sandbox.run("run").exits(2).err;
        let table = Vec::from_iter(err.lines().skip_while(|line| !line.starts_with("z.csv ")));
        assert!(table[1].starts_with("y.csv "), "{err}");
        assert_eq!(
            table[shown],
            format!("… and {more} more in outputs/summary.csv")
        );
    }
}

#[test]
fn long_text_is_clipped_in_every_message_and_whole_in_the_results() {
    let (sandbox, long) = (Sandbox::new(), "x".repeat(300_000));
    let (good, deal) = (numbered_hands(2000), "As2d3c4h6s,KsKdKcQsQd");
    let objects = "{\"hand\": \"2h2d5c9sKd\"}\n".repeat(5);
    let files = [
        (
            "ragged.csv",
            format!("{good}1,2h2d5c9sKd,{long}\n"),
            "poker",
        ),
        ("broken.jsonl", format!("{objects}{{{long}\n"), "poker"),
        (
            "label.csv",
            format!("hand,label\n2h2d5c9sKd,{long}\n"),
            "poker', '--expect', 'category=label",
        ),
        (
            "names.csv",
            format!("{long},b\n{deal}\n"),
            "showdown', '--names",
        ),
        ("failed.csv", format!("{long},{long}y\n{deal}\n"), "poker"),
    ];
    let job = |(name, _, args): &(&str, String, &str)| {
        format!("[[job]]\nfiles = '{name}'\nargs = ['{args}']\n")
    };
    sandbox.write(
        "inputs/croupier.toml",
        String::from_iter(files.iter().map(job))
            + &format!("[[job]]\nfiles = '{}'\nargs = ['poker']", &long[..2000]),
    );
    for (name, text, _) in &files {
        sandbox.write(&format!("inputs/{name}"), text);
    }
    let err = sandbox
        .run("run")
        .exits(2)
        .says("add --column 1 or --column 2")
        .err;
    let [report, summary, state] = ["report.html", "summary.csv", ".croupier-state.json"]
        .map(|name| sandbox.read(&format!("outputs/{name}")));
    let inspected = sandbox.shell("croupier inspect inputs/*.csv").out;
    let typed = format!("poker --game {}", &long[..50_000]);
    assert!(sandbox.run(&typed).exits(2).says("--game").err.len() < 3000);
    for text in [err, report, summary, state, inspected] {
        assert!(!text.contains(&long[..1000]), "{text:.300}");
    }
    for name in ["ragged", "broken.jsonl", "label", "names"] {
        assert!(
            sandbox
                .read(&format!("outputs/{name}.results.csv"))
                .contains(&long),
            "{name}"
        );
    }
}

#[test]
fn one_line_is_a_header_only_where_the_ending_allows_delimited_text() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.csv", "id,cost\n", "done"),
        ("b.json", "[\n]\n", "done"),
        ("c.parquet", "\n", "done"),
        ("d.parquet", "404: Not Found\n", "failed"),
        ("e.xlsx", "PK", "failed"),
        ("f.phh", "variant = 'NT'\n", "failed"),
        ("g.json", "[1,2,3]", "failed"),
    ];
    for (name, text, _) in files {
        sandbox.write(&format!("inputs/{name}"), text);
    }
    sandbox.run("run").exits(2);
    assert_eq!(
        states(&sandbox),
        files.map(|(name, _, state)| format!("{name} {state}"))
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
