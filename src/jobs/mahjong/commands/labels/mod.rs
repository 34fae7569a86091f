//! Compares results with the labels of `--expect`, however a data set writes them.

mod payment;
mod yaku;

pub use payment::same_payment;
pub use yaku::same_yaku;

/// Whether two lists hold the same entries equally often, in any order. A hand may have one set twice.
pub fn same_multiset(result: &str, label: &str, normalise: impl Fn(&str) -> String) -> bool {
    let sorted = |list: &str| {
        let words = list.split(|c: char| c.is_whitespace() || ",;|/+&[]()'\"".contains(c));
        let mut entries = Vec::from_iter(words.filter(|word| !word.is_empty()).map(&normalise));
        entries.sort_unstable();
        entries
    };
    sorted(result) == sorted(label)
}
