//! What the generators promise.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{classic, reference, solve_and_check, status};
use crate::kakuro::cell::Cell;
use crate::kakuro::{Outcome, generate};

#[test]
fn generated_puzzles_have_one_solution_and_an_answer() {
    let mut rng = Pcg64Mcg::seed_from_u64(6);
    for side in [6, 7].repeat(100) {
        let puzzle = generate::cryptic(&mut rng, side);
        assert_eq!((puzzle.rows(), puzzle.columns()), (side, side));
        let Outcome::Unique(solution) = solve_and_check(&puzzle) else {
            panic!("{puzzle} is not unique");
        };
        assert!(solution.key().unwrap().answer().is_some(), "{puzzle}");
        let text = solution.to_string();
        assert!(text.split(['.', '/']).all(|run| run.len() != 1), "{puzzle}");
    }
}

#[test]
fn generated_classic_puzzles_have_one_solution_by_brute_force() {
    let mut rng = Pcg64Mcg::seed_from_u64(9);
    for (rows, columns) in (3..=6).flat_map(|rows| (3..=6).map(move |columns| (rows, columns))) {
        let puzzle = classic(&mut rng, rows, columns);
        assert_eq!(reference::count_solutions(&puzzle), 1, "{puzzle}");
    }
}

#[test]
fn generated_classic_puzzles_look_like_published_ones() {
    let mut rng = Pcg64Mcg::seed_from_u64(10);
    for (rows, columns) in [(3, 30), (30, 4), (9, 9), (8, 17), (15, 15)] {
        let puzzle = classic(&mut rng, rows, columns);
        assert_eq!((puzzle.rows(), puzzle.columns()), (rows, columns));
        assert_eq!(status(&solve_and_check(&puzzle)), "unique", "{puzzle}");

        let white = puzzle.cells().iter().filter(|cell| cell.is_white());
        let givens = white.clone().filter(|&&cell| cell != Cell::Empty).count();
        let white = white.count();
        let percent_white = 100 * white / ((rows - 1) * (columns - 1));
        assert!((60..=70).contains(&percent_white), "{puzzle}");
        assert!(50 * givens <= white, "{puzzle}");

        let runs = reference::runs(&puzzle);
        let is_clued = |(cells, sum): &reference::Run| cells.len() >= 2 && sum.is_some();
        assert!(runs.iter().all(is_clued), "{puzzle}");
        let long = runs.iter().filter(|(cells, _)| cells.len() >= 4).count();
        assert!(rows.min(columns) < 8 || 5 * long >= runs.len(), "{puzzle}");
    }
}

#[test]
fn the_same_seed_generates_the_same_puzzle() {
    let generate = |seed| {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        (generate::cryptic(rng, 7), classic(rng, 8, 9))
    };
    assert_eq!(generate(7), generate(7));
    assert_ne!(generate(7), generate(8));
}
