use crate::sandbox::{Sandbox, croupier};

#[test]
fn every_line_above_the_rows_and_every_column_is_shown() {
    let text = b"# dealt\nFriday game\n;\nwho;holding;community;spare\nZo\xEB;AsKs;QsJsTs;2c2d\n";
    assert_eq!(
        croupier("inspect - --ignore-column spare --encoding latin1", text)
            .ok()
            .out,
        "stdin
  format     CSV
  encoding   windows-1252
  delimiter  semicolon (;)
  line 1     comment: # dealt
  line 2     title: Friday game
  line 3     blank
  header     line 4
  column 1   who        copied
  column 2   holding    read as hand
  column 3   community  read as board
  column 4   spare      copied, by --ignore-column
  command    croupier poker
"
    );
}

#[test]
fn the_command_is_that_of_run_or_the_reason_for_none() {
    let sandbox = Sandbox::new();
    let config = "exclude = ['old.csv']\n[[job]]\nfiles = 'low/*'\n\
        args = ['poker', '--game', 'razz', '-c', 'my $hand']\n";
    sandbox
        .write("in/croupier.toml", config)
        .write("in/low/a.csv", "my $hand\nAs2d3c4h6s\n")
        .write("in/low/b.csv", "hand\nAs2d3c4h6s\n")
        .write("in/old.csv", "hand\nAs2d3c4h6s\n")
        .write("in/page.csv", "<html>")
        .write("in/prices.csv", "fruit,price\napple,3\n")
        .write("in/grid.txt", "Monday\n\\ 3\\\n\\3 _\n");
    for (file, facts) in [
        (
            "low/a.csv",
            [
                "croupier poker --game razz -c 'my $hand'",
                "in/croupier.toml:4",
            ],
        ),
        ("low/b.csv", ["refused", "no column \"my $hand\""]),
        ("old.csv", ["croupier poker", "croupier.toml excludes it"]),
        ("page.csv", ["command    none", "a web page"]),
        ("prices.csv", ["price  copied", "hold no poker hands"]),
        ("grid.txt", ["text (backslash)", "title: Monday"]),
    ] {
        let shown = sandbox.run(&format!("inspect in/{file}")).ok().out;
        assert!(facts.iter().all(|fact| shown.contains(fact)), "{shown}");
    }
    let ran = sandbox
        .run("inspect missing in/old.csv")
        .exits(2)
        .says("cannot read missing");
    assert!(ran.out.starts_with("in/old.csv\n"));
    assert_eq!(sandbox.list(""), ["in"]);
}
