//! Draws a grid as newspapers print it.

use std::fmt::Display;

use super::cell::{Cell, LETTERS, Letter};
use super::outcome::digits_at;
use super::{Puzzle, Solution};

/// The side of a cell.
const SIDE: usize = 40;
/// Room for the frame's stroke.
const MARGIN: usize = 2;
const INK: &str = "#111";
const PENCIL: &str = "#1b4f9c";
const ALARM: &str = "#b3261e";

/// The parts of a drawing, grouped by style so that each style is written once.
#[derive(Default)]
struct Layers {
    blocks: String,
    clue_cells: String,
    doubtful_cells: String,
    lines: String,
    /// Sums and letters.
    labels: String,
    givens: String,
    answers: String,
    /// Both digits of the cells in which two solutions differ.
    doubts: String,
}

fn square(x: usize, y: usize, side: usize) -> String {
    format!("M{x} {y}h{side}v{side}h-{side}z")
}

/// A text element. Only digits, letters and a slash are ever written, so nothing needs escaping.
fn text(x: usize, y: usize, text: impl Display) -> String {
    format!(r#"<text x="{x}" y="{y}">{text}</text>"#)
}

impl Layers {
    fn add_cell(&mut self, x: usize, y: usize, cell: Cell, digits: &[u8]) {
        // A digit makes room for a letter in its corner.
        let aside = 4 * usize::from(matches!(cell, Cell::Letter(_)));
        let (middle, foot) = (x + SIDE / 2 + aside, y + 30 + aside);
        match (cell, digits) {
            (Cell::Block, _) => self.blocks += &square(x, y, SIDE),
            (Cell::Clue { down, across }, _) => {
                self.clue_cells += &square(x, y, SIDE);
                self.lines += &format!("M{x} {y}l{SIDE} {SIDE}");
                let across = across.map(|sum| text(x + 28, y + 14, sum));
                let down = down.map(|sum| text(x + 12, y + 37, sum));
                self.labels.extend(across.into_iter().chain(down));
            }
            (_, [first, second]) if first != second => {
                self.doubtful_cells += &square(x, y, SIDE);
                self.doubts += &text(middle, foot - 2, format_args!("{first}/{second}"));
            }
            (Cell::Given(digit), _) => self.givens += &text(middle, foot, digit),
            (_, [digit, ..]) => self.answers += &text(middle, foot, digit),
            (_, []) => {}
        }
        if let Cell::Letter(letter) = cell {
            self.labels += &text(x + 8, y + 15, letter);
        }
    }

    /// A box for each letter, in a row of this `width` that starts at `top`. Gives the height.
    fn add_key(&mut self, top: usize, width: usize, solutions: &[&Solution]) -> usize {
        let side = width / LETTERS;
        let key = match solutions {
            [only] => only.key(),
            _ => None,
        };
        for letter in Letter::all() {
            let x = side * letter.index();
            let digit = key.and_then(|key| key.digit(letter.to_ascii().into()));
            self.labels += &text(x + side / 2, top + 22, letter);
            self.lines += &format!("M{x} {}h{side}v32h-{side}z", top + 27);
            self.answers
                .extend(digit.map(|digit| text(x + side / 2, top + 52, digit)));
        }
        60
    }
}

impl Puzzle {
    /// The grid with the digits of up to two solutions. A cell in which they differ is marked, and
    /// shows both. Below a cryptic grid are boxes for its letters.
    pub(crate) fn to_svg(&self, solutions: &[&Solution]) -> String {
        let (mut layers, columns) = (Layers::default(), self.columns());
        let (right, bottom) = (columns * SIDE, self.rows() * SIDE);
        for (at, &cell) in self.cells().iter().enumerate() {
            let (row, column) = (at / columns, at % columns);
            let digits = digits_at(solutions, row, column);
            layers.add_cell(column * SIDE, row * SIDE, cell, &digits);
        }
        let level = (1..self.rows()).map(|row| format!("M0 {}h{right}", row * SIDE));
        let upright = (1..columns).map(|column| format!("M{} 0v{bottom}", column * SIDE));
        layers.lines.extend(level.chain(upright));
        let (mut width, mut height) = (right, bottom);
        if self.is_cryptic() {
            width = width.max(LETTERS * 24);
            height += layers.add_key(bottom, width, solutions);
        }

        let [width, height] = [width, height].map(|side| side + 2 * MARGIN);
        let path = |looks: &str, path: &str| format!(r#"<path {looks} d="{path}"/>"#);
        let texts = |colour: &str, size: u8, weight: u16, texts: &str| {
            format!(r#"<g fill="{colour}" font-size="{size}" font-weight="{weight}">{texts}</g>"#)
        };
        let frame = format!("M0 0h{right}v{bottom}H0z");
        [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
            ),
            format!(r##"<rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="#fff"/>"##),
            path(r##"fill="#555""##, &layers.blocks),
            path(r##"fill="#d9d9d9""##, &layers.clue_cells),
            path(r##"fill="#ffe08a""##, &layers.doubtful_cells),
            path(&format!(r#"fill="none" stroke="{INK}""#), &layers.lines),
            path(&format!(r#"fill="none" stroke="{INK}" stroke-width="3""#), &frame),
            texts(INK, 15, 700, &layers.labels),
            texts(INK, 26, 700, &layers.givens),
            texts(PENCIL, 26, 400, &layers.answers),
            texts(ALARM, 21, 700, &layers.doubts),
            "</svg>".to_owned(),
        ]
        .concat()
    }
}
