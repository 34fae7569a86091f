//! croupier beside other crates and beside `cat`, and the levels of gzip beside each other.
//!
//! `cargo bench` runs all; `cargo bench -- poker` runs one group. Each line is a ratio from runs
//! made in turn, since times alone say little on a shared machine.

mod files;
mod gzip;
mod opponents;
mod poker;
mod race;
mod riichi;

fn main() {
    let asked: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    for (name, run) in [
        ("poker", poker::run as fn()),
        ("opponents", opponents::run),
        ("riichi", riichi::run),
        ("files", files::run),
        ("gzip", gzip::run),
    ] {
        if asked.is_empty() || asked.iter().any(|group| group == name) {
            run();
        }
    }
}
