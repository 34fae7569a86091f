//! A value of `--group` that comes back, in its own file, another file or another shard.

use crate::sandbox::{Sandbox, croupier};

fn deals(values: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let deal = |value| format!("{value},AsAd,2c7d9hJs3c\n{value},KsKd,\n");
    "deal,hole,board\n".to_owned() + &String::from_iter(values.into_iter().map(deal))
}

#[test]
fn a_deal_that_comes_back_stops_the_run_and_leaves_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.write("out.csv", "old");
    let ran = sandbox.pipe(
        "showdown --group deal -o out.csv",
        deals((0..20_000).chain([7])),
    );
    ran.exits(2)
        .says("stdin:40002: the group \"7\" comes back")
        .says("sort");
    assert_eq!(sandbox.read("out.csv"), "old");
}

#[test]
fn values_of_any_shape_and_order_are_remembered_and_told_apart() {
    let long = "1234567890123456789";
    let values = format!(
        "h7 h07 h9 h8 h 7 07 g7 h7x h10 {long} 2{} é1 0 00",
        &long[1..]
    );
    let values = Vec::from_iter(values.split(' '));
    for first in 0..values.len() {
        let mut values = values.clone();
        values.rotate_left(first);
        croupier("showdown --group deal", deals(&values)).ok();
        for again in [0, 3, 7] {
            let text = deals(values.iter().chain([&values[again]]));
            croupier("showdown --group deal", text)
                .exits(2)
                .says(&format!("the group {:?} comes back", values[again]));
        }
    }
}

#[test]
fn a_value_in_two_files_stops_the_run_unless_each_numbers_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", deals([1, 2]));
    sandbox.write("seam.csv", deals([2, 3]));
    sandbox.write("apart.csv", deals([0, 3]));
    sandbox.write("unsorted.csv", deals([1, 3, 1]));
    sandbox.write("empty.csv", "");
    for command in ["showdown", "equity"] {
        let run = |args| sandbox.run(&format!("{command} --group deal a.csv empty.csv {args}"));
        run("apart.csv").ok();
        run("seam.csv")
            .exits(2)
            .says("seam.csv:2: the group \"2\" came before")
            .says("--groups-per-file");
        let ran = run("seam.csv --groups-per-file").ok();
        assert_eq!(ran.column("deal").concat(), "11222233");
        run("unsorted.csv --groups-per-file")
            .exits(2)
            .says("unsorted.csv:6: the group \"1\" comes back");
    }
}

#[test]
fn a_shard_knows_the_values_of_the_shards_before_it_in_any_format() {
    let sandbox = Sandbox::new();
    let endings = ["csv", "jsonl", "json", "parquet"];
    for ending in &endings[..3 + usize::from(cfg!(feature = "parquet"))] {
        for (last, code) in [(3000, 0), (5, 2)] {
            let save = format!("poker --skip-incomplete -o in.{ending}");
            sandbox.pipe(&save, deals((0..3000).chain([last]))).ok();
            let run =
                |part| sandbox.run(&format!("showdown --group deal in.{ending} --shard {part}"));
            run("2/3").ok();
            let ran = run("3/3").exits(code);
            assert_eq!(ran.err.contains("\"5\" comes back"), code == 2);
        }
    }
}
