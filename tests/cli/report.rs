//! `--report` of the scoring commands.

use crate::sandbox::{SMALL_LINE, Sandbox, numbered_hands};

const PAIR: &str = "hand\n2h2d5c9sKd\n";

fn body(page: &str) -> &str {
    page.split_once("</header>").unwrap().1
}

#[test]
fn the_page_is_that_of_run_but_for_the_times() {
    let timeless = |page: &str| {
        let pieces = body(page).split(['<', '>']);
        let is_time = |piece: &&str| piece.ends_with(" ms") || piece.ends_with(" s");
        String::from_iter(pieces.filter(|piece| !is_time(piece)))
    };
    for (command, shows) in [
        ("poker", "by chance"),
        ("history", "<polyline"),
        ("kakuro", "First puzzles"),
        ("riichi", "points sum"),
    ] {
        let sandbox = Sandbox::new();
        let script = format!(
            "mkdir inputs && croupier generate {command} --count 20 -o inputs/a.txt && croupier run \
             && cd inputs && croupier {command} a.txt --report ../page.html"
        );
        sandbox.shell(&script).ok();
        let (page, of_run) = (
            sandbox.read("page.html"),
            sandbox.read("outputs/report.html"),
        );
        assert!(page.contains(shows), "{command}");
        assert_eq!(timeless(&page), timeless(&of_run));
        assert_eq!(page.matches("href=").count(), 1);
        assert!(page.contains("href=\"#file-0\"") && page.contains("id=\"file-0\""));
    }
}

#[test]
fn several_files_are_one_entry_whose_bad_rows_name_their_files_as_text() {
    let sandbox = Sandbox::new();
    for name in ["a.csv", "b.csv", "c.csv"] {
        sandbox.write(name, PAIR);
    }
    sandbox.write("<b>d.csv", "hand\n2h2d5c9sKd\n<script>\n");
    sandbox
        .run("poker a.csv b.csv c.csv <b>d.csv --report page.html")
        .exits(1);
    let page = sandbox.read("page.html");
    assert_eq!(page.matches("<section").count(), 1);
    for words in [
        "1 data set needs a look",
        "a.csv, b.csv, c.csv and 1 more",
        "<dt>rows</dt><dd>5</dd>",
        "&lt;b&gt;d.csv, line 3",
    ] {
        assert!(page.contains(words), "{words}: {}", body(&page));
    }
    assert!(!page.contains("<script") && !page.contains("<b>d"));
}

#[test]
fn chance_is_shown_only_where_it_is_the_same_for_all_files() {
    let sandbox = Sandbox::new();
    sandbox.write("five.csv", PAIR);
    sandbox.write("seven.csv", "hand\n2h2d5c9sKdJc7h\n");
    let shows_chance = |files: &str| {
        sandbox.run(&format!("poker {files} --report p.html")).ok();
        sandbox.read("p.html").contains("by chance")
    };
    assert!(shows_chance("five.csv five.csv"));
    assert!(!shows_chance("five.csv seven.csv"));
    assert!(!shows_chance("five.csv seven.csv five.csv"));
}

#[test]
fn the_entry_names_a_pipe_and_a_shard() {
    let sandbox = Sandbox::new();
    let page = sandbox.pipe("poker -o out.csv --report -", PAIR).ok().out;
    assert!(page.starts_with("<!DOCTYPE") && page.contains(">stdin<"));
    sandbox.write("a.txt", format!("{SMALL_LINE}\n").repeat(4));
    sandbox.run("kakuro a.txt --shard 2/2 --report p.html").ok();
    let page = sandbox.read("p.html");
    assert!(page.contains(">a.txt, shard 2/2<") && !page.contains("First puzzles"));
}

#[test]
fn the_page_takes_no_other_file_and_no_false_name() {
    let sandbox = Sandbox::new();
    sandbox.write("in", PAIR);
    for (args, cause) in [
        ("poker in --report in", "--report would overwrite in"),
        ("poker in -o a --report ./a", "--report would overwrite"),
        ("poker in --totals a --report a", "would overwrite a"),
        ("history in --players a --report a", "would overwrite a"),
        ("poker in --report a.csv", "end its name with .html"),
        ("poker in --report a.pdf", "a browser prints"),
        ("poker in --report none/a.html", "cannot write none/a.html"),
        ("poker in --report -", "share standard output"),
        ("poker in -o a --totals - --report -", "share standard"),
        ("poker --hand 2h2d5c9sKd --report a", "cannot be used with"),
    ] {
        assert_eq!(sandbox.run(args).exits(2).says(cause).out, "");
    }
    assert_eq!(sandbox.list(""), ["in"]);
    assert_eq!(sandbox.read("in"), PAIR);

    let job = "[[job]]\nfiles = '*'\nargs = ['poker', '--report', 'a.html']\n";
    sandbox.write("inputs/croupier.toml", job);
    sandbox.run("run").exits(2).says("--report");
}

#[test]
fn a_run_that_does_not_end_leaves_the_earlier_page() {
    let sandbox = Sandbox::new();
    sandbox.write("page.html", "earlier");
    sandbox.write("a.csv", numbered_hands(50_000) + "0,AsAs\n");
    sandbox
        .run("poker a.csv --strict -o out.csv --report page.html")
        .exits(2);
    sandbox
        .shell("set -o pipefail; croupier poker a.csv --report page.html | head -n 1")
        .exits(2)
        .says("nothing was written to page.html");
    assert_eq!(sandbox.read("page.html"), "earlier");
    assert_eq!(sandbox.list(""), ["a.csv", "page.html"]);
}
