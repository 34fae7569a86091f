//! Histories from public data sets, which lie beside the repository.

use std::collections::BTreeMap;
use std::io::Read;

use crate::sandbox::{Sandbox, repo};

#[test]
#[ignore = "needs ../shared/data"]
fn public_histories_give_their_expected_rows() {
    type Hands = BTreeMap<[String; 2], Vec<csv::StringRecord>>;
    let by_hand = |text: &str| {
        let mut hands = Hands::new();
        for row in csv::Reader::from_reader(text.as_bytes())
            .into_records()
            .map(Result::unwrap)
        {
            hands
                .entry([row[0].rsplit('/').next().unwrap().into(), row[1].into()])
                .or_default()
                .push(row);
        }
        hands
    };
    let (shared, mut expected) = (repo("../shared"), String::new());
    let packed = std::fs::File::open(shared.join("cases/history-expected.csv.gz")).unwrap();
    flate2::read::GzDecoder::new(packed)
        .read_to_string(&mut expected)
        .unwrap();
    let script = format!(
        "cd '{}/data/histories' && old=pokerstars/hhp-2008-tournament.txt
        croupier history $old --encoding windows-1252
        for file in [pg]*/* ../../cases/history-traps.*; do
            [ $file = $old ] || croupier history $file --no-header
        done",
        shared.display()
    );
    let found = by_hand(&Sandbox::new().shell(&script).out);
    let sorted = |cards: &str| {
        std::collections::BTreeSet::from_iter(cards.as_bytes().chunks(2).map(Vec::from))
    };
    let names = Vec::from_iter(expected.lines().next().unwrap().split(','));
    let fits = |(name, (ours, theirs)): (&&str, (&str, &str))| match *name {
        _ if [ours, "*"].contains(&theirs) => true,
        "cards" => sorted(ours) == sorted(theirs),
        "allin_net" => {
            (ours.parse::<f64>().unwrap() - theirs.parse::<f64>().unwrap()).abs() < 0.00011
        }
        "error" => theirs == "yes" && !ours.is_empty(),
        _ => false,
    };
    let mut wrong = Vec::new();
    for (hand, rows) in by_hand(&expected) {
        let ours = found.get(&hand).map_or(&[][..], Vec::as_slice);
        let is_right = |(ours, theirs): (&csv::StringRecord, &csv::StringRecord)| {
            let ours = ours
                .iter()
                .take(names.len() - 2)
                .chain(ours.iter().skip(ours.len() - 2));
            names.iter().zip(ours.zip(theirs)).skip(2).all(fits)
        };
        if ours.len() != rows.len() || !ours.iter().zip(&rows).all(is_right) {
            wrong.push(hand.join(" "));
        }
    }
    assert_eq!(wrong, [""; 0]);
}
