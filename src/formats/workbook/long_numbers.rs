//! Whole numbers that a float cannot hold, such as ids of 19 digits. Their digits are taken from the
//! sheet's XML.

/// From this number up, floats skip whole numbers.
const FIRST_INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

pub fn is_long(number: f64) -> bool {
    number.abs() >= FIRST_INEXACT
}

/// The text of a cell whose `stored` text parses as `number`. A long whole number keeps all its digits.
pub fn number_text(stored: &str, number: f64) -> String {
    let is_whole = stored
        .trim_start_matches('-')
        .bytes()
        .all(|byte| byte.is_ascii_digit());
    if is_whole && is_long(number) {
        stored.to_owned()
    } else {
        number.to_string()
    }
}
