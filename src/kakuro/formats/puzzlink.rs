//! puzz.link addresses: the size without the border, the inner cells, then the border's sums.

use super::euler::parse_side;
use crate::kakuro::cell::{Cell, Direction, Sum};
use crate::kakuro::error::excerpt;
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

/// Reads the address in a line, which may have a title before or after it.
pub(super) fn parse(line: &str) -> Result<Puzzle, ParsePuzzleError> {
    let mut queries = queries(line);
    let parts = queries.next().and_then(split);
    let (rows, columns, mut code) = parts.ok_or_else(|| ParsePuzzleError::BadAddress {
        text: excerpt(line.as_bytes()),
    })?;
    let mut cells = vec![Cell::Block; Puzzle::checked_area(rows, columns)?];
    let too_many = |rest| ParsePuzzleError::too_many_cells(rows, columns, rest);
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
                let sums = sum(down).zip(sum(across));
                let (down, across) = sums.ok_or_else(|| bad_sum(at, &code[..2]))?;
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
    for (at, next, direction) in border(rows, columns) {
        if cells[next].is_white() {
            let (text, rest) = code.split_at(code.len().min(1));
            let sum = text.first().and_then(|&byte| sum(byte));
            let sum = sum.ok_or_else(|| bad_sum(at, text))?;
            let (down, across) = match direction {
                Direction::Down => (sum, None),
                Direction::Across => (None, sum),
            };
            (cells[at], code) = (Cell::Clue { down, across }, rest);
        }
    }
    drop_sums_without_runs(&mut cells, columns);
    match (code, queries.next()) {
        // A sentence may end with the address.
        ([] | b"." | b"!", None) => Puzzle::new(rows, columns, cells),
        (rest, None) => Err(too_many(rest)),
        (_, Some(second)) => Err(too_many(second.as_bytes())),
    }
}

/// The address of a puzzle, or else the part of the puzzle that an address cannot hold.
pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    const LONGEST_GAP: usize = (b'z' - b'k' + 1) as usize;
    let (cells, rows, columns) = (puzzle.cells(), puzzle.rows(), puzzle.columns());
    if puzzle.is_cryptic() {
        return Err("letters");
    } else if cells.iter().any(|cell| matches!(cell, Cell::Given(_))) {
        return Err("givens");
    }
    let sign = |cell: Cell, direction| {
        let mut signs = (b'0'..=b'9').chain(b'a'..=b'j').chain(b'A'..=b'Z');
        let sign = signs.find(|&sign| sum(sign) == Some(cell.sum(direction)));
        sign.map(char::from).ok_or("a sum outside 1 to 45")
    };
    let mut address = format!("https://puzz.link/p?kakuro/{}/{}/", columns - 1, rows - 1);
    let inner = Vec::from_iter(cells.chunks(columns).skip(1).flat_map(|row| &row[1..]));
    let parts = inner.chunk_by(|left, right| left.is_white() && right.is_white());
    for part in parts.flat_map(|part| part.chunks(LONGEST_GAP)) {
        match *part[0] {
            Cell::Block => address.push('.'),
            clue @ Cell::Clue { .. } => {
                address.extend([sign(clue, Direction::Down)?, sign(clue, Direction::Across)?])
            }
            _ => address.push(char::from(b'j' + part.len() as u8)),
        }
    }
    for (at, next, direction) in border(rows, columns) {
        if cells[at].is_white() {
            return Err("a white cell in the top row or the left column");
        } else if cells.get(next).is_some_and(|cell| cell.is_white()) {
            address.push(sign(cells[at], direction)?);
        }
    }
    Ok(address)
}

/// The cells of the top row and then of the left column, each with its run's first cell and direction.
fn border(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize, Direction)> {
    let top = (1..columns).map(move |at| (at, at + columns, Direction::Down));
    let left = (1..rows).map(move |row| (row * columns, row * columns + 1, Direction::Across));
    top.chain(left)
}

/// Removes the sums that have no run. puzz.link's editor keeps them, hidden, when a run is painted over.
pub(super) fn drop_sums_without_runs(cells: &mut [Cell], columns: usize) {
    for at in 0..cells.len() {
        let sum = |direction, next: usize, is_inside: bool| {
            let has_run = is_inside && cells.get(next).is_some_and(|cell| cell.is_white());
            cells[at].sum(direction).filter(|_| has_run)
        };
        if matches!(cells[at], Cell::Clue { .. }) {
            cells[at] = Cell::Clue {
                down: sum(Direction::Down, at + columns, true),
                across: sum(Direction::Across, at + 1, !(at + 1).is_multiple_of(columns)),
            };
        }
    }
}

/// Whether a line is an address and nothing else.
pub(super) fn starts_puzzle(line: &str) -> bool {
    // With a delimiter in it, the line is a table's.
    holds_address(line) && !line.contains([',', ';', '\t', '|', '"', ' '])
}

pub(crate) fn holds_address(line: &str) -> bool {
    queries(line).next().is_some()
}

/// Of each address in a line, the part from `kakuro` to the end of the cells.
fn queries(line: &str) -> impl Iterator<Item = &str> {
    line.match_indices("kakuro").filter_map(|(at, _)| {
        let (before, rest) = line.split_at(at);
        let len = rest.find(|c: char| c.is_whitespace() || "#&)]>\"',;".contains(c));
        let query = &rest[..len.unwrap_or(rest.len())];
        // `#kakuro` alone is a tag.
        let is_query = before.ends_with('?') || before.ends_with(['&', '#']) && query.contains('/');
        is_query.then_some(query)
    })
}

/// The rows and columns with the border, and the code of the cells.
fn split(query: &str) -> Option<(usize, usize, &[u8])> {
    let mut parts = query.trim_end_matches('/').splitn(4, '/').skip(1);
    let (columns, rows) = (bordered_side(parts.next()?)?, bordered_side(parts.next()?)?);
    let code = parts.next().unwrap_or_default().as_bytes();
    Some((rows, columns, code))
}

/// Reads a side as puzz.link gives it, and adds the border.
pub(super) fn bordered_side(text: &str) -> Option<usize> {
    let inner = parse_side(text.as_bytes())?;
    (inner > 0).then_some(inner.saturating_add(1))
}

/// Decodes a sum: `None` for an invalid character, and `Some(None)` for the sign of a missing sum.
fn sum(byte: u8) -> Option<Option<Sum>> {
    Some(Some(Sum::Number(match byte {
        b'-' | b'0' => return Some(None),
        b'1'..=b'9' => byte - b'0',
        b'a'..=b'j' => byte - b'a' + 10,
        b'A'..=b'Z' => byte - b'A' + 20,
        _ => return None,
    })))
}
