//! The usual ways in which a data set's label may say the same as a result.

/// Whether two cells say the same, but for letter case or how a number is written. A label with
/// fewer decimals than the result agrees if the result rounds to it.
pub fn same_value(result: &str, label: &str) -> bool {
    let label = label.trim_start_matches('\'');
    if result.eq_ignore_ascii_case(label) {
        return true;
    }
    let (Ok(exact), Some((value, step))) = (result.parse::<f64>(), labelled_number(label)) else {
        return false;
    };
    match result.split_once('.') {
        None => exact == value,
        // The result was rounded too, so a label with more decimals gets the result's margin.
        Some((_, decimals)) => {
            let own_step = 0.1f64.powi(decimals.len() as i32);
            (exact - value).abs() <= (step + own_step) / 2.0 * (1.0 - 1e-9)
        }
    }
}

/// The value of a number as people write it, and the size of its last decimal place.
fn labelled_number(label: &str) -> Option<(f64, f64)> {
    let (number, scale) = match label.strip_suffix('%') {
        Some(percent) => (percent.trim_end(), 0.01),
        None => (label, 1.0),
    };
    let number = with_decimal_point(number);
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((&number, "0"));
    let unit = scale * 10f64.powi(exponent.parse().ok()?);
    let step = match digits.split_once('.') {
        Some((_, decimals)) => unit * 0.1f64.powi(decimals.len() as i32),
        // A bare 0 or 1 means exactly that number, not anything that rounds to it.
        None if unit >= 1.0 => 0.0,
        None => unit,
    };
    let value = number.parse::<f64>().ok()? * scale;
    step.is_finite().then_some((value, step))
}

/// Drops thousands separators and turns a decimal comma into a point. `1,234` counts as thousands,
/// and `1.234` as decimals.
fn with_decimal_point(number: &str) -> String {
    let is_grouped = |whole: &str, separator: char| {
        let is_group = |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
        let mut groups = whole.split(separator).skip(1);
        !whole.trim_start_matches(['-', '+']).starts_with('0') && groups.all(is_group)
    };
    let before_point = number.split('.').next().unwrap_or_default();
    match number.split_once(',') {
        Some(_) if before_point.contains(',') && is_grouped(before_point, ',') => {
            number.replace(',', "")
        }
        Some((whole, decimals)) if !whole.contains('.') || is_grouped(whole, '.') => {
            format!("{}.{decimals}", whole.replace('.', ""))
        }
        _ => number.to_owned(),
    }
}

/// Whether two lists hold the same entries equally often, in any order. Each is read by `entry`.
pub fn same_list<T: Ord>(result: &str, label: &str, entry: impl Fn(&str) -> T) -> bool {
    let entries = |list: &str| {
        let words = list.split(|c: char| c.is_whitespace() || ",;|/+&[]()'\"".contains(c));
        let mut entries = Vec::from_iter(words.filter(|word| !word.is_empty()).map(&entry));
        entries.sort_unstable();
        entries
    };
    entries(result) == entries(label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_agree_however_they_are_written() {
        for (result, label) in [
            ("8", "8.0"),
            ("12000", "12,000"),
            ("12000", "12,000.00"),
            ("12000", "12.000,00"),
            ("6048", "6.048E+03"),
            ("0.462145", "4.62e-01"),
            ("0.462145", "4,6E-01"),
            ("0.000054", "5e-05"),
            ("-0.462145", "-0,462"),
            ("0123456789", "123456789"),
            ("0.462145", "0.4621446"),
            ("0.462145", "46.2%"),
            ("0.462145", "0,462"),
            ("1.000000", "1"),
        ] {
            assert!(same_value(result, label), "{result} {label}");
        }
        for (result, label) in [
            ("8", "8.4"),
            ("8", ""),
            ("12000", "12,000.50"),
            ("152", "1,52.0"),
            ("0.000057", "5.4e-05"),
            ("0.462145", "0.0e999"),
            ("0.462145", "0"),
            ("0.462145", "0.47"),
            ("0.462145", "0.462146"),
        ] {
            assert!(!same_value(result, label), "{result} {label}");
        }
    }

    #[test]
    fn lists_agree_in_any_order_but_with_their_repeats() {
        assert!(same_list("a b", "['B', 'a']", str::to_lowercase));
        assert!(!same_list("a b", "a", str::to_lowercase));
        assert!(!same_list("a a b", "a b b", str::to_lowercase));
    }
}
