//! puzz.link addresses: the size without the border, the inner cells, then the border's sums.

use super::euler::parse_side;
use crate::kakuro::cell::{Cell, Sum};
use crate::kakuro::error::excerpt;
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

pub(super) fn parse(address: &str) -> Result<Puzzle, ParsePuzzleError> {
    let (rows, columns, mut code) = split(address).ok_or_else(|| ParsePuzzleError::BadAddress {
        text: excerpt(address.as_bytes()),
    })?;
    let mut cells = vec![Cell::Block; Puzzle::checked_area(rows, columns)?];
    let too_many = |rest| ParsePuzzleError::TooManyCells {
        rows,
        columns,
        text: excerpt(rest),
    };
    let bad_sum =
        |at, text| ParsePuzzleError::bad_cell(at, columns, CellFault::BadAddressSum, text);

    let mut inner = (columns..cells.len()).filter(|at| at % columns != 0);
    while let Some(at) = inner.next() {
        code = match *code {
            [b'.', ref rest @ ..] => rest,
            [run @ b'k'..=b'z', ref rest @ ..] => {
                cells[at] = Cell::Empty;
                for _ in b'k'..run {
                    cells[inner.next().ok_or_else(|| too_many(code))?] = Cell::Empty;
                }
                rest
            }
            [down, across, ref rest @ ..] => {
                let (down, across) = sum(down)
                    .zip(sum(across))
                    .ok_or_else(|| bad_sum(at, &code[..2]))?;
                cells[at] = Cell::Clue { down, across };
                rest
            }
            _ => {
                return Err(ParsePuzzleError::TooFewCells {
                    rows,
                    columns,
                    found: at,
                });
            }
        };
    }

    // A border cell has a sum only where a white cell is next to it.
    let top = (1..columns).map(|at| (at, columns));
    for (at, step) in top.chain((1..rows).map(|row| (row * columns, 1))) {
        if cells[at + step].is_white() {
            let (text, rest) = code.split_at(code.len().min(1));
            let sum = text
                .first()
                .and_then(|&byte| sum(byte))
                .ok_or_else(|| bad_sum(at, text))?;
            let (down, across) = if step == 1 { (None, sum) } else { (sum, None) };
            (cells[at], code) = (Cell::Clue { down, across }, rest);
        }
    }
    match code {
        [] => Puzzle::new(rows, columns, cells),
        rest => Err(too_many(rest)),
    }
}

pub(super) fn starts_puzzle(line: &str) -> bool {
    // With a delimiter in it, the line is a table's.
    line.contains("?kakuro") && !line.contains([',', ';', '\t', '|', '"', ' '])
}

/// The rows and columns with the border, and the code of the cells.
fn split(address: &str) -> Option<(usize, usize, &[u8])> {
    let (_, query) = address.trim().trim_end_matches('/').split_once("?kakuro")?;
    let mut parts = query.splitn(4, '/').skip(1);
    let mut side = || parse_side(parts.next()?.as_bytes()).filter(|&side| side > 0);
    let (columns, rows) = (side()?, side()?);
    let code = parts.next().unwrap_or_default().as_bytes();
    Some((rows.saturating_add(1), columns.saturating_add(1), code))
}

/// `None` for a character that is no sum, and `Some(None)` for one that says there is none.
fn sum(byte: u8) -> Option<Option<Sum>> {
    Some(Some(Sum::Number(match byte {
        b'-' | b'0' => return Some(None),
        b'1'..=b'9' => byte - b'0',
        b'a'..=b'j' => byte - b'a' + 10,
        b'A'..=b'Z' => byte - b'A' + 20,
        _ => return None,
    })))
}
