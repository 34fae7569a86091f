//! Reading and writing Euler lines.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{WORKED_EXAMPLE, puzzle};
use crate::kakuro::formats::euler::parse;
use crate::kakuro::{ParsePuzzleError, Puzzle};

fn error(line: &str) -> ParsePuzzleError {
    line.parse::<Puzzle>().expect_err("the line is malformed")
}

#[test]
fn displays_what_it_read() {
    for line in [WORKED_EXAMPLE, "2x3,X,(v9),(v4),(h13),9,O", "1,O"] {
        assert_eq!(puzzle(line).to_string(), line);
    }
}

#[test]
fn accepts_loose_notation() {
    let plain = puzzle("2,(h3,v4),O,O,A");
    for line in [
        "2x2,(v4,h3),O,O,A",
        " 2 , (h3, v4), O ,O, A\r\n",
        "2X2,(h3,v04),O,O,A, ",
    ] {
        assert_eq!(puzzle(line), plain, "{line}");
    }
}

#[test]
fn any_letter_makes_a_puzzle_cryptic() {
    assert!(puzzle("1x2,(hA),O").is_cryptic());
    assert!(puzzle("1x2,(h3),A").is_cryptic());
    assert!(!puzzle("1x2,(h3),3").is_cryptic());
}

#[test]
fn errors_name_the_place_the_cause_and_the_text() {
    let bad_sum = "has a sum that is not one or two digits, or one or two letters from A to J";
    let bad_clue = "is not a clue such as (h16), (v17) or (h16,v17)";
    for (line, message) in [
        ("", "'' is not a grid size such as 6 or 10x12"),
        ("0,X", "'0' is not a grid size such as 6 or 10x12"),
        ("3x,X", "'3x' is not a grid size such as 6 or 10x12"),
        (
            "256x2,X",
            "a grid of size 256x2 is past the limit of 255x255",
        ),
        (
            "2,X,X,X",
            "row 2, column 2: too few cells, 3 of the 4 in a 2x2 grid",
        ),
        (
            "1,X,O,O",
            "too many cells: 'O,O' follows the last, at row 1, column 1",
        ),
        (
            "2,X,K,X,X",
            "row 1, column 2: 'K' is not a block, a clue or a white cell",
        ),
        (
            "2,X,,X,X",
            "row 1, column 2: '' is not a block, a clue or a white cell",
        ),
        (
            "2,X,X,0,X",
            "row 2, column 1: '0' is not a digit from 1 to 9",
        ),
        (
            "1,(h3,h4)",
            &format!("row 1, column 1: '(h3,h4)' {bad_clue}"),
        ),
        ("1,(h3", &format!("row 1, column 1: '(h3' {bad_clue}")),
        ("1,(h100)", &format!("row 1, column 1: '(h100)' {bad_sum}")),
        ("1,(h1A)", &format!("row 1, column 1: '(h1A)' {bad_sum}")),
    ] {
        assert_eq!(error(line).to_string(), message);
    }
}

#[test]
fn a_huge_size_is_too_large_and_its_text_is_shortened() {
    let error = error(&"9".repeat(1000));
    assert!(matches!(error, ParsePuzzleError::TooLarge { .. }));
    assert!(error.to_string().len() < 80);
}

#[test]
fn damaged_lines_are_refused_or_read_back_the_same() {
    let (mut rng, mut accepted) = (Pcg64Mcg::seed_from_u64(1), 0);
    for _ in 0..20_000 {
        let mut line = WORKED_EXAMPLE.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..line.len());
            let byte = *b"(),hvxXOAJK019 \0\xff".choose(&mut rng).unwrap();
            match rng.random_range(0..4) {
                0 => line.insert(at, byte),
                1 => line.truncate(at + 1),
                _ => line[at] = byte,
            }
        }
        match parse(&line) {
            Ok(read) => {
                assert_eq!(puzzle(&read.to_string()), read);
                accepted += 1;
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
    assert!(accepted > 100, "only {accepted} lines were read");
}
