//! `--players`, and the standings in the report.

use super::{events, generated, lines, replay};
use crate::sandbox::{Sandbox, column};

#[test]
fn the_table_of_players_adds_up_the_rows() {
    let sandbox = Sandbox::new();
    let fragment = lines(&events(4)).replace("{\"type\":\"end_game\"}\n", "");
    let log = generated("--count 30") + &fragment + &generated("--count 8 --players 3");
    let ran = sandbox
        .pipe("riichi-history --players p.csv --report r.html", log)
        .ok();
    let rows = ran.joined(
        ["player", "players", "deal", "place", "net", "won", "points"],
        ",",
    );
    let rows = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.split(','))));
    let table = sandbox.read("p.csv");
    let names = [
        "player",
        "players",
        "games",
        "hands",
        "mean_place",
        "net",
        "win",
        "mean_win",
    ];
    let [player, players, games, hands, place, net, win, mean_win] =
        names.map(|name| column(&table, name));
    for at in 0..player.len() {
        let own = Vec::from_iter(
            rows.iter()
                .filter(|row| row[..2] == [&player[at], &players[at]]),
        );
        let firsts = Vec::from_iter(own.iter().copied().filter(|row| row[2] == "1"));
        let numbers = |rows: &[&Vec<&str>], at: usize| {
            Vec::from_iter(rows.iter().filter_map(|row| row[at].parse::<f64>().ok()))
        };
        assert_eq!(
            [&games[at], &hands[at]],
            [&firsts.len().to_string(), &own.len().to_string()]
        );
        assert_eq!(net[at].parse(), Ok(numbers(&own, 4).iter().sum::<f64>()));
        for (cell, addends) in [
            (&place[at], numbers(&firsts, 3)),
            (&win[at], numbers(&own, 5)),
            (&mean_win[at], numbers(&own, 6)),
        ] {
            let mean = addends.iter().sum::<f64>() / addends.len() as f64;
            assert!(
                cell.parse()
                    .map_or(addends.is_empty(), |got: f64| (got - mean).abs() < 1e-4),
                "{cell} {mean}"
            );
        }
    }
    assert!(
        games
            .iter()
            .map(|games| games.parse::<u32>().unwrap())
            .rev()
            .is_sorted()
    );
    let page = sandbox.read("r.html");
    assert!(page.contains(&format!(
        "Standings: the 20 of {} with most games",
        player.len()
    )));
    assert!(
        page.contains(&format!("<td>{}</td>", player[0])) && page.contains("<td>exhaustive</td>")
    );
    replay("--players 3", "")
        .exits(2)
        .says("a log says how many play");
}
