//! Reads a win from the columns of a row.

use anyhow::Result;

use super::hand::HandColumns;
use super::numbers::NumberedColumns;
use super::players::PlayersColumn;
use super::values::{add_tiles, read_kita};
use super::win::{FIELDS, Field, read_extras, read_situation};
use crate::jobs::vocabulary::{Blank, yes_or_no};
use crate::mahjong::riichi::{Flag, Flags, Hand, Rules, Situation, WinBy};
use crate::table::{ErrorKind, Reject, Row, excerpt};

pub struct WinColumns {
    pub hand: HandColumns,
    pub fields: [Option<usize>; FIELDS.len()],
    /// Where indicators are spread over several columns, the ones that `fields` does not hold.
    pub more_dora: Vec<usize>,
    pub more_ura: Vec<usize>,
    pub flags: Vec<(YesOrNo, Flag)>,
    pub tsumo: Vec<YesOrNo>,
    pub kita: Option<usize>,
    pub players: PlayersColumn,
    pub numbered: Option<NumberedColumns>,
}

impl WinColumns {
    /// Reads the win of a row and passes it to `take` by reference, which is faster than returning it.
    #[inline(always)]
    pub fn read(
        &self,
        row: Row,
        mut rules: Rules,
        take: impl FnOnce(&Hand, &Situation, Rules) -> Result<(), Reject>,
    ) -> Result<(), Reject> {
        let spelled;
        let mut row = row;
        if let Some(numbered) = &self.numbered {
            spelled = numbered.spelled(row)?;
            row = spelled.row(0);
        }
        rules.players = self.players.read(row)?;
        let mut hand = Hand::default();
        self.hand.read(row, &mut hand)?;
        // `map` would do, but it costs a call for each field.
        let mut fields = [&[][..]; _];
        for (field, column) in fields.iter_mut().zip(&self.fields) {
            *field = column.map_or(&[][..], |column| row.cell(column));
        }
        if !self.tsumo.is_empty() {
            let win = &mut fields[Field::Win as usize];
            *win = self.win_beside_tsumo(row, win)?;
        }
        let mut situation = read_situation(&hand, &fields, rules)?;
        for &column in &self.more_dora {
            add_tiles(&mut situation.dora, row.cell(column), "dora")?;
        }
        for &column in &self.more_ura {
            add_tiles(&mut situation.ura, row.cell(column), "ura")?;
        }
        read_extras(&mut situation, &fields)?;
        if let Some(column) = self.kita {
            situation.kita = read_kita(row.cell(column))?;
        }
        if !self.flags.is_empty() {
            situation.flags = self.with_flag_columns(situation.flags, row)?;
        }
        take(&hand, &situation, rules)
    }

    /// Whether the row can be read as a win that passes the `test`.
    pub fn has_win(
        &self,
        row: Row,
        rules: Rules,
        test: &dyn Fn(&Hand, &Situation, Rules) -> bool,
    ) -> bool {
        let mut passes = false;
        let read = self.read(row, rules, |hand, situation, rules| {
            passes = test(hand, situation, rules);
            Ok(())
        });
        read.is_ok() && passes
    }

    /// The text of `win`, given the yes-or-no columns for tsumo.
    fn win_beside_tsumo<'a>(&self, row: Row, win: &'a [u8]) -> Result<&'a [u8], Reject> {
        let (mut yes, mut no) = (None, None);
        for column in &self.tsumo {
            match column.read(row)? {
                Some(true) => yes = Some(column),
                Some(false) => no = Some(column),
                None => {}
            }
        }
        let has_win = self.fields[Field::Win as usize].is_some();
        match (yes, no) {
            (Some(yes), _) if has_win && WinBy::from_bytes(win) == Ok(WinBy::Ron) => {
                Err(yes.contradicted())
            }
            // A no beside a tsumo may be about the yaku tsumo, which an open hand lacks.
            _ if has_win => Ok(win),
            (Some(_), Some(no)) => Err(no.contradicted()),
            (Some(_), None) => Ok(b"tsumo"),
            (None, _) => Ok(b"ron"),
        }
    }

    fn with_flag_columns(&self, mut flags: Flags, row: Row) -> Result<Flags, Reject> {
        for (column, flag) in &self.flags {
            if column.read(row)? == Some(true) {
                flags = flags.with(*flag);
            }
        }
        for (column, flag) in &self.flags {
            if flags.has(*flag) && column.read(row)? == Some(false) {
                return Err(column.contradicted());
            }
        }
        Ok(flags)
    }
}

/// A column of yes and no, such as `is_riichi`.
pub struct YesOrNo {
    pub column: usize,
    /// What the column is about. A cell that says this word says yes.
    pub subject: &'static str,
    /// The column as a message names it.
    pub described: String,
    /// The column as `--ignore-column` names it.
    pub flag_value: String,
}

impl YesOrNo {
    /// The row's answer, or `None` for an empty cell.
    fn read(&self, row: Row) -> Result<Option<bool>, Reject> {
        let cell = row.cell(self.column);
        match answer(cell, self.subject) {
            None if Blank::of(cell) != Some(Blank::Empty) => {
                let (column, text) = (&self.described, row.trimmed(self.column));
                let cause = format!("{column}: not yes or no: {:?}", excerpt(text));
                Err(Reject::new(ErrorKind::Syntax, cause))
            }
            answer => Ok(answer),
        }
    }

    fn contradicted(&self) -> Reject {
        let cause = format!(
            "{} contradicts another on {}; if it means something else, add --ignore-column {}",
            self.described, self.subject, self.flag_value
        );
        Reject::new(ErrorKind::Illegal, cause)
    }
}

/// The yes or no in a cell about `subject`. The subject's own word is a yes, and `ron` a no to tsumo.
pub fn answer(cell: &[u8], subject: &str) -> Option<bool> {
    let is = |word: &str| word.as_bytes().eq_ignore_ascii_case(cell.trim_ascii());
    match yes_or_no(cell) {
        None if is(subject) => Some(true),
        None if subject == "tsumo" && is("ron") => Some(false),
        answer => answer,
    }
}
