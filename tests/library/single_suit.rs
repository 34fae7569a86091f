use croupier::mahjong::single_suit::{Error, Hand};

#[test]
fn the_worked_hands_have_their_scores() {
    let hands = "22233355777888 11112345678999 11123456788999 23344455566788 33334444555566 \
                 11122233377799 12344556678889 11344556678999 22233344455566 11112233344555";
    let scores = hands
        .split(' ')
        .map(|hand| hand.parse::<Hand>().unwrap().score().unwrap().points());
    assert_eq!(scores.collect::<Vec<_>>(), [8, 6, 5, 7, 8, 7, 8, 5, 8, 5]);
}

/// Every way to take sorted `tiles` apart into sets.
fn splits(tiles: &[u8]) -> Vec<Vec<[u8; 3]>> {
    let Some(&low) = tiles.first() else {
        return vec![Vec::new()];
    };
    let starting_with = |set: [u8; 3]| {
        let rests = without(tiles, &set)
            .map(|rest| splits(&rest))
            .unwrap_or_default();
        rests
            .into_iter()
            .map(move |rest| [vec![set], rest].concat())
    };
    starting_with([low; 3])
        .chain(starting_with([low, low + 1, low + 2]))
        .collect()
}

fn without(tiles: &[u8], taken: &[u8]) -> Option<Vec<u8>> {
    taken.iter().try_fold(tiles.to_vec(), |mut rest, tile| {
        rest.remove(rest.iter().position(|other| other == tile)?);
        Some(rest)
    })
}

/// The best score and its split, straight from the rules.
fn reference(tiles: &[u8]) -> Option<(u8, String)> {
    let mut scored = Vec::new();
    for pair in b'1'..=b'9' {
        for mut sets in without(tiles, &[pair; 2])
            .map(|rest| splits(&rest))
            .unwrap_or_default()
        {
            sets.sort();
            let runs: Vec<_> = sets.iter().filter(|set| set[0] != set[1]).collect();
            let met = [
                [b"123", b"456", b"789"]
                    .iter()
                    .all(|run| runs.contains(run)),
                runs.windows(2).any(|two| two[0] == two[1]),
                !tiles.contains(&b'1') && !tiles.contains(&b'9'),
                runs.len() == 4,
            ];
            let score = 5 + met.map(u8::from).iter().sum::<u8>() + 2 * u8::from(runs.is_empty());
            let sets: String = sets
                .iter()
                .map(|set| format!("{} ", str::from_utf8(set).unwrap()))
                .collect();
            scored.push((score, format!("{sets}{0}{0}", char::from(pair))));
        }
    }
    scored
        .into_iter()
        .min_by_key(|(score, split)| (8 - score, split.clone()))
}

#[test]
fn all_118_800_hands_score_as_a_plain_scorer_has_them() {
    let counts = |code: u32| (0..9).map(move |tile| (code / 5u32.pow(tile) % 5) as usize);
    let mut by_score = [0; 9];
    for code in (0..5u32.pow(9)).filter(|&code| counts(code).sum::<usize>() == 14) {
        let tiles: Vec<u8> = (b'1'..)
            .zip(counts(code))
            .flat_map(|(tile, n)| vec![tile; n])
            .collect();
        let hand: Hand = str::from_utf8(&tiles).unwrap().parse().unwrap();
        let ours = hand
            .score()
            .map(|win| (win.points(), win.split().to_string()));
        assert_eq!(ours, reference(&tiles).ok_or(Error::NoSplit(hand)));
        by_score[ours.map_or(0, |(score, _)| score.into())] += 1;
    }
    assert_eq!(
        by_score,
        [118_800 - 13_259, 0, 0, 0, 0, 7476, 3536, 1863, 384]
    );
}
