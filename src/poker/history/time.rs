//! Formats the time at which a hand began.

use arrayvec::ArrayString;

/// `2024-03-09T09:01:05` from a year, a month, a day, an hour, a minute and a second. The text is empty
/// if there is no such time.
pub fn timestamp(parts: [u32; 6]) -> ArrayString<19> {
    let [year, month, day, hour, minute, second] = parts;
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    let is_date =
        (1000..10_000).contains(&year) && (1..=12).contains(&month) && (1..=days).contains(&day);
    if !is_date || hour > 23 || minute > 59 || second > 60 {
        return ArrayString::new();
    }
    let mut text = *b"0000-00-00T00:00:00";
    let pairs = [year / 100, year % 100, month, day, hour, minute, second];
    for (at, pair) in [0, 2, 5, 8, 11, 14, 17].into_iter().zip(pairs) {
        text[at..at + 2].copy_from_slice(&[b'0' + (pair / 10) as u8, b'0' + (pair % 10) as u8]);
    }
    ArrayString::from_byte_string(&text).expect("they are digits")
}
