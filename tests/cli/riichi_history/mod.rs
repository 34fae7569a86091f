//! `riichi-history`.

mod cases;
mod damage;
mod dialects;
mod files;
mod players;
mod rules;

use serde_json::Value;

use crate::sandbox::{Ran, croupier};

fn replay(flags: &str, log: impl AsRef<[u8]>) -> Ran {
    croupier(format!("riichi-history {flags}").trim_end(), log)
}

fn generated(flags: &str) -> String {
    croupier(&format!("generate riichi-history {flags}"), "")
        .ok()
        .out
}

/// The events of one generated game.
fn events(players: u8) -> Vec<Value> {
    let game = generated(&format!("--count 1 --seed 3 --players {players}"));
    game.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn lines(events: &[Value]) -> String {
    events.iter().map(|event| format!("{event}\n")).collect()
}

/// East 1, in tenhou.net/6. Seat 1 wins on the dealer's 3s with an open tanyao and a red five.
const TENHOU_GAME: &str = r#"{"title":["{a}",""],"name":["Ann","Bo","","=Di"],"rule":{"disp":"般南喰赤","aka":1},"log":[[[0,0,0],
[25000,25000,25000,25000],[41],[],
[11,12,19,21,29,31,39,42,43,44,45,46,22],[47,33],[22,60],
[12,13,14,22,22,34,53,16,17,18,28,28,41],["p222222"],[41],
[11,11,13,15,17,19,23,25,27,29,32,37,42],[43],[60],
[12,14,16,18,21,24,26,31,32,36,38,39,44],[45],[60],
["和了",[-2000,2000,0,0],[1,0,1,"30符2飜2000点"]]]],"sc":[23000,-27.0,27000,37.0,25000,5.0,25000,-15.0]}"#;
