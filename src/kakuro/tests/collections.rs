//! Published and prepared collections, which are kept outside the repository.

use std::fs;
use std::path::Path;

use super::{puzzle, solve_and_check, status};
use crate::kakuro::Outcome;

fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(name);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn answer(outcome: &Outcome) -> Option<u64> {
    match outcome {
        Outcome::Unique(solution) => solution.key()?.answer(),
        _ => None,
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn project_euler_answers_add_up() {
    let text = read("data/kakuro200.txt");
    let answers = text
        .lines()
        .map(|line| answer(&solve_and_check(&puzzle(line))));
    assert_eq!(answers.sum::<Option<u64>>(), Some(1_059_760_019_628));
}

#[test]
#[ignore = "needs ../shared/cases"]
fn prepared_cases_have_their_status_and_answer() {
    for name in ["cases/kakuro-cryptic.csv", "cases/kakuro-loose.csv"] {
        for case in csv::Reader::from_reader(read(name).as_bytes()).records() {
            let case = case.unwrap();
            let outcome = solve_and_check(&puzzle(&case[0]));
            assert_eq!(status(&outcome), &case[1], "{}", &case[0]);
            assert_eq!(
                answer(&outcome),
                case.get(2).and_then(|text| text.parse().ok())
            );
        }
    }
}
