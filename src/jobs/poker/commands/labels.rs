//! How data sets name the categories of hands, for `--expect`.

use crate::jobs::lists::is_among;
use crate::poker::Category;
use crate::scorer::same_value;
use crate::table::Sample;

/// Whether a label names the same category as a `category` or `class` cell.
pub fn same_category(result: &str, label: &str) -> bool {
    let (ours, theirs) = (category_named(result), category_named(label));
    // A royal is a straight flush by name, but has a number of its own.
    let is_royal_by_name = ours == Some(Category::RoyalStraightFlush)
        && theirs == Some(Category::StraightFlush)
        && label.contains(char::is_alphabetic);
    ours == theirs || is_royal_by_name || same_value(result, label)
}

/// The category that a data set's label names, by a known name or by its class.
fn category_named(label: &str) -> Option<Category> {
    const NAMES: [&str; 10] = [
        "0 highcard high nothing nothinginhand nopair none",
        "1 pair onepair 1pair apair",
        "2 twopairs twopair 2pair 2pairs",
        "3 threeofakind threeofkind 3ofakind threekind 3kind trips set triple",
        "4 straight",
        "5 flush",
        "6 fullhouse boat",
        "7 fourofakind fourofkind 4ofakind fourkind 4kind quads",
        "8 straightflush",
        "9 royalstraightflush royalflush royal",
    ];
    // A number is compared by value, since its plain form would make `-1` a pair.
    if let Ok(number) = label.trim().parse::<f64>() {
        let mut categories = Category::ALL.into_iter();
        return categories.find(|category| f64::from(category.class()) == number);
    }
    let name = Sample::plain(label);
    let class = NAMES.iter().position(|names| is_among(names, &name));
    class.map(|class| Category::ALL[class])
}
