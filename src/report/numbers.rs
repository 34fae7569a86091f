//! How the report writes amounts, shares, dates and durations.

use crate::table::{Kind, with_commas};

/// An amount in ten-thousandths, rounded to the cent. A whole amount has no decimals.
pub fn amount(units: i64) -> String {
    let cent = 10u64.pow(Kind::AMOUNT_PLACES - 2);
    let cents = (units.unsigned_abs() + cent / 2) / cent;
    let sign = if units < 0 && cents > 0 { "−" } else { "" };
    let whole = with_commas((cents / 100).into());
    format!("{sign}{whole}.{:02}", cents % 100).replace(".00", "")
}

/// A cell of the standings. A decimal below 100 keeps two places, and any other number is rounded to a
/// whole one with commas.
pub fn rounded_cell(cell: &str) -> String {
    match cell.parse::<f64>() {
        Ok(number) if number.abs() < 100.0 && cell.contains('.') => format!("{number:.2}"),
        Ok(number) => {
            let sign = if number < 0.0 { "−" } else { "" };
            format!("{sign}{}", with_commas(number.abs().round() as u128))
        }
        Err(_) => cell.to_owned(),
    }
}

/// A share as a percentage, with enough decimals to show two digits of even a rare one.
pub fn percent(share: f64) -> String {
    let percent = 100.0 * share;
    let needed = (1.0 - percent.log10().floor()).clamp(1.0, 6.0);
    let decimals = if share > 0.0 { needed } else { 0.0 };
    format!("{percent:.*}%", decimals as usize)
}

/// `2024-03-09` for 20240309.
pub fn date(digits: u64) -> String {
    format!(
        "{}-{:02}-{:02}",
        digits / 10_000,
        digits / 100 % 100,
        digits % 100
    )
}

pub fn duration(microseconds: u64) -> String {
    match microseconds as f64 / 1e3 {
        milliseconds @ ..10.0 => format!("{milliseconds:.1} ms"),
        milliseconds @ ..1000.0 => format!("{milliseconds:.0} ms"),
        milliseconds => format!("{:.1} s", milliseconds / 1e3),
    }
}
