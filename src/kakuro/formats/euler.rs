//! The one-line format of Project Euler 424, extended with plain sums, givens and oblong grids.

use std::fmt;

use crate::kakuro::cell::{Cell, Letter, Sum};
use crate::kakuro::error::{CellFault, MAX_SIDE, ParsePuzzleError, excerpt};
use crate::kakuro::puzzle::Puzzle;

/// Reads a line such as `3,X,(v17),(v8),(h16),O,O,(h9),O,O`.
pub(crate) fn parse(line: &[u8]) -> Result<Puzzle, ParsePuzzleError> {
    // A spreadsheet pads every line to the longest.
    let mut line = line.trim_ascii();
    while let [shorter @ .., b',' | b';'] = line {
        line = shorter;
    }
    let (size, mut rest) = split_field(line);
    let (rows, columns) = parse_size(size)?;
    let area = rows * columns;
    let mut cells = Vec::with_capacity(area.min(rest.len()));
    while !rest.is_empty() {
        if cells.len() == area {
            return Err(ParsePuzzleError::too_many_cells(rows, columns, rest));
        }
        let (cell, after) = take_cell(rest).map_err(|fault| {
            ParsePuzzleError::bad_cell(cells.len(), columns, fault, split_field(rest).0)
        })?;
        cells.push(cell);
        rest = after;
    }
    Puzzle::new(rows, columns, cells)
}

/// Whether `line` opens with a size and two cells.
pub(super) fn starts_puzzle(line: &str) -> bool {
    let (size, rest) = split_field(line.as_bytes());
    let has_size = !matches!(parse_size(size), Err(ParsePuzzleError::BadSize { .. }));
    // Digits and letters alone could be any table's.
    let is_telling = |cell| !matches!(cell, Cell::Given(_) | Cell::Letter(_));
    has_size
        && take_cell(rest).is_ok_and(|(first, rest)| {
            is_telling(first) && (rest.is_empty() || take_cell(rest).is_ok())
        })
}

/// Cuts at the first comma that is not inside a clue.
fn split_field(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_start();
    let find = |wanted, from| Some(from + text[from..].iter().position(|&byte| byte == wanted)?);
    let clue_end = text.starts_with(b"(").then(|| find(b')', 0)).flatten();
    match find(b',', clue_end.unwrap_or(0)) {
        Some(comma) => (&text[..comma], &text[comma + 1..]),
        None => (text, &[]),
    }
}

fn parse_size(text: &[u8]) -> Result<(usize, usize), ParsePuzzleError> {
    let mut sides = text.splitn(2, |byte| matches!(byte, b'x' | b'X'));
    let rows = sides.next().and_then(parse_side);
    let columns = sides.next().map_or(rows, parse_side);
    let (Some(rows @ 1..), Some(columns @ 1..)) = (rows, columns) else {
        return Err(ParsePuzzleError::bad_size(text));
    };
    if rows.max(columns) > MAX_SIDE {
        let text = excerpt(text);
        return Err(ParsePuzzleError::TooLarge { text });
    }
    Ok((rows, columns))
}

/// Reads the length of a side. It saturates, so that a huge number is too large rather than unreadable.
pub(super) fn parse_side(text: &[u8]) -> Option<usize> {
    text.trim_ascii().iter().try_fold(0_usize, |side, &byte| {
        let digit = char::from(byte).to_digit(10)?;
        Some(side.saturating_mul(10).saturating_add(digit as usize))
    })
}

/// Reads a cell and its comma, and returns the text after them.
fn take_cell(text: &[u8]) -> Result<(Cell, &[u8]), CellFault> {
    let (cell, rest) = match text {
        [b'O', b',', rest @ ..] => return Ok((Cell::Empty, rest)),
        [b'X', b',', rest @ ..] => return Ok((Cell::Block, rest)),
        _ => match text.trim_ascii_start() {
            [b'(', rest @ ..] => take_clue(rest)?,
            [b'O', rest @ ..] => (Cell::Empty, rest),
            [b'X', rest @ ..] => (Cell::Block, rest),
            [b'0', ..] | [b'1'..=b'9', b'0'..=b'9', ..] => return Err(CellFault::BadGiven),
            [digit @ b'1'..=b'9', rest @ ..] => (Cell::Given(digit - b'0'), rest),
            [byte, rest @ ..] => {
                let letter = Letter::from_ascii(*byte).ok_or(CellFault::Unknown)?;
                (Cell::Letter(letter), rest)
            }
            [] => return Err(CellFault::Unknown),
        },
    };
    match skip_spaces(rest) {
        [b',', rest @ ..] | rest @ [] => Ok((cell, rest)),
        _ => Err(CellFault::Unknown),
    }
}

/// Reads a clue from after its opening bracket.
fn take_clue(mut text: &[u8]) -> Result<(Cell, &[u8]), CellFault> {
    let (mut down, mut across) = (None, None);
    loop {
        let (slot, rest) = match skip_spaces(text) {
            [b'h', rest @ ..] if across.is_none() => (&mut across, rest),
            [b'v', rest @ ..] if down.is_none() => (&mut down, rest),
            _ => return Err(CellFault::BadClue),
        };
        let (sum, rest) = take_sum(rest).ok_or(CellFault::BadSum)?;
        *slot = Some(sum);
        match skip_spaces(rest) {
            [b')', rest @ ..] => return Ok((Cell::Clue { down, across }, rest)),
            [b',', rest @ ..] => text = rest,
            [b'0'..=b'9' | b'A'..=b'Z', ..] => return Err(CellFault::BadSum),
            _ => return Err(CellFault::BadClue),
        }
    }
}

pub(super) fn take_sum(text: &[u8]) -> Option<(Sum, &[u8])> {
    let letter = |byte: &u8| Letter::from_ascii(*byte);
    Some(match text {
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', rest @ ..] => {
            (Sum::Number((tens - b'0') * 10 + (units - b'0')), rest)
        }
        [units @ b'0'..=b'9', rest @ ..] => (Sum::Number(units - b'0'), rest),
        [tens, units @ b'A'..=b'J', rest @ ..] => {
            (Sum::Letters(letter(tens)?, letter(units)?), rest)
        }
        [units, rest @ ..] => (Sum::Letter(letter(units)?), rest),
        [] => return None,
    })
}

/// `trim_ascii_start`, with one comparison for the common case of nothing to trim.
fn skip_spaces(text: &[u8]) -> &[u8] {
    match text {
        [..=b' ', ..] => text.trim_ascii_start(),
        _ => text,
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rows())?;
        if self.rows() != self.columns() {
            write!(f, "x{}", self.columns())?;
        }
        let mut cells = self.cells().iter();
        cells.try_for_each(|cell| write!(f, ",{cell}"))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Block => f.write_str("X"),
            Self::Empty => f.write_str("O"),
            Self::Given(digit) => write!(f, "{digit}"),
            Self::Letter(letter) => write!(f, "{letter}"),
            Self::Clue { down, across } => match (across, down) {
                (Some(across), Some(down)) => write!(f, "(h{across},v{down})"),
                (Some(across), None) => write!(f, "(h{across})"),
                (None, Some(down)) => write!(f, "(v{down})"),
                (None, None) => f.write_str("X"),
            },
        }
    }
}
