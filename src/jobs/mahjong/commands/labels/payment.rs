//! How data sets write payments.

/// Whether a label has the amounts of a payment in any order, as `7,700` or `4000-2000`, and does
/// not call a ron's an `all` or the other way round.
pub fn same_payment(result: &str, label: &str) -> bool {
    let amounts = |text: &str| {
        let mut amounts: Vec<String> = Vec::new();
        for part in text.split(|c: char| !c.is_ascii_digit() && c != ',') {
            let groups = part.split(',').filter(|group| !group.is_empty());
            if groups.clone().skip(1).all(|group| group.len() == 3)
                && groups.clone().all(|group| group.len() <= 3)
            {
                amounts.push(groups.collect());
            } else {
                amounts.extend(groups.map(String::from));
            }
        }
        amounts.retain(|amount| !matches!(&**amount, "" | "0"));
        amounts.sort();
        amounts
    };
    let label = label.to_lowercase().replace("オール", "all");
    let is_contradicted = |word: &&str| label.contains(word) && !result.contains(word);
    amounts(result) == amounts(&label) && !["ron", "all"].iter().any(is_contradicted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn payments_agree_by_their_amounts() {
        for (result, right, wrong) in [
            (
                "7700 ron",
                "7,700~7700~7700.0~Ron 7700",
                "8000~7700 all~7,700/100",
            ),
            ("4000 all", "4,000 ALL~4000オール", "12000~4000 ron"),
            ("300/500", "500-300~300 / 500", "300~1100"),
            ("2000/4000", "2,000/4,000~2000,4000", "8,000"),
        ] {
            assert!(
                right.split('~').all(|label| same_payment(result, label)),
                "{right}"
            );
            assert!(
                !wrong.split('~').any(|label| same_payment(result, label)),
                "{wrong}"
            );
        }
    }
}
