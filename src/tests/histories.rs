//! What holds of every generated hand history.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::poker::history::{Audit, Format, Money, Variant, generate, write};

/// Hands of every flop game, each as PHH and as site text.
fn hands(count: u64) -> impl Iterator<Item = [String; 2]> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    // Omaha's all-ins take long to count.
    let variants = [
        Variant::Holdem,
        Variant::ShortDeck,
        Variant::Holdem,
        Variant::OmahaHiLo,
        Variant::Holdem,
        Variant::Omaha,
    ];
    (0..count)
        .zip(variants.into_iter().cycle())
        .map(move |(number, variant)| {
            let record = generate::hand(variant, number * 9973, &mut rng);
            [write::phh, write::site].map(|write| {
                let mut text = String::new();
                write(&record, number, &mut text).unwrap();
                text
            })
        })
}

#[test]
fn a_hand_balances_and_is_the_same_in_both_formats() {
    let (mut side_pots, mut all_ins) = (0, 0);
    for texts in hands(3000) {
        let records = texts.each_ref().map(|text| {
            Format::of(text)
                .unwrap()
                .hands(text)
                .next()
                .unwrap()
                .unwrap()
        });
        let [mut phh, site] = records.each_ref().map(|record| record.replay().unwrap());
        assert_eq!(records[0].decisions(), records[1].decisions());
        // The generated PHH does not state these fields.
        (phh.site, phh.table, phh.is_tournament) = (site.site, site.table, Some(false));
        phh.players
            .iter_mut()
            .for_each(|player| player.is_hero = Some(true));
        assert_eq!(phh, site, "{}", texts[1]);
        assert_eq!(site.audit, Audit::Agrees);
        let nets: Money = site
            .players
            .iter()
            .map(|player| player.net().unwrap())
            .sum();
        assert_eq!(nets + site.rake, Money::ZERO, "{}", texts[1]);
        let rakes = site.players.iter().map(|player| player.rake.unwrap());
        assert_eq!(rakes.sum::<Money>(), site.rake);
        let expected: Money = site
            .players
            .iter()
            .map(|player| player.allin_net.unwrap())
            .sum();
        assert!(
            (expected + site.rake).ten_thousandths().abs() <= 3,
            "{}",
            texts[1]
        );

        let mut shown = site
            .players
            .iter()
            .filter(|player| player.showdown)
            .map(|player| player.invested);
        side_pots += usize::from(
            shown
                .next()
                .is_some_and(|first| shown.any(|other| other != first)),
        );
        all_ins += usize::from(
            site.players
                .iter()
                .any(|player| player.allin_net != player.net()),
        );
    }
    assert!(side_pots > 10 && all_ins > 50, "{side_pots} {all_ins}");
}

/// The generator's payouts are the replayer's own, so another evaluator must name the winners.
#[test]
fn the_best_hand_of_a_holdem_showdown_wins_and_the_worst_does_not() {
    use rs_poker::core::{Hand, Rankable};

    fn cards(text: &str) -> String {
        text.split(['[', ']']).nth(1).unwrap().replace(' ', "")
    }
    let mut showdowns = 0;
    for [_, text] in hands(3000).step_by(2) {
        let record = Format::Site.read(&text, 1).unwrap();
        let Some(board) = text.lines().find(|line| line.starts_with("Board ")) else {
            continue;
        };
        let rank = |name: &str| {
            let shown = text
                .lines()
                .find(|line| line.starts_with(&format!("{name}: shows ")))?;
            Some(
                Hand::new_from_str(&(cards(shown) + &cards(board)))
                    .unwrap()
                    .rank(),
            )
        };
        let players = record.replay().unwrap().players;
        let shown = Vec::from_iter(
            players
                .iter()
                .filter_map(|player| Some((rank(player.name)?, player))),
        );
        for (own, player) in &shown {
            let is_beaten = shown
                .iter()
                .any(|(other, rival)| other > own && rival.invested >= player.invested);
            let is_best = shown.iter().all(|(other, _)| other <= own);
            let has_won = player.won.unwrap() > Money::ZERO;
            assert!(if has_won { !is_beaten } else { !is_best }, "{text}");
        }
        showdowns += usize::from(shown.len() > 1);
    }
    assert!(showdowns > 100, "{showdowns}");
}

#[test]
fn actions_blinds_and_antes_add_up_to_what_was_put_in() {
    // The forced bets and the uncalled bet are read from the text, so that the replay does not check
    // itself.
    let units = |word: &str| {
        (word.trim_matches(['$', '(', ')']).parse::<f64>().unwrap() * 1e4).round() as i64
    };
    for [_, text] in hands(1500) {
        let record = Format::Site.read(&text, 1).unwrap();
        let (hand, decisions) = (record.replay().unwrap(), record.decisions().unwrap());
        let amounts = |is_wanted: &dyn Fn(&str) -> bool| -> i64 {
            let words = text
                .lines()
                .filter(|line| is_wanted(line))
                .flat_map(|line| line.split(' '));
            words.filter(|word| word.contains('$')).map(units).sum()
        };
        let mut pot = amounts(&|line| line.contains(": posts "));
        for decision in &decisions {
            assert_eq!(decision.pot.ten_thousandths(), pot, "{text}");
            pot += decision.amount.ten_thousandths();
        }
        for (seat, player) in hand.players.iter().enumerate() {
            let mut put_in = amounts(&|line| line.starts_with(&format!("{}: posts ", player.name)));
            for decision in decisions.iter().filter(|decision| decision.seat == seat) {
                let behind = player.stack.unwrap().ten_thousandths() - put_in;
                assert_eq!(decision.stack.unwrap().ten_thousandths(), behind, "{text}");
                put_in += decision.amount.ten_thousandths();
            }
            let uncalled = amounts(&|line| line.ends_with(&format!("returned to {}", player.name)));
            assert_eq!(
                put_in - uncalled,
                player.invested.ten_thousandths(),
                "{text}"
            );
        }
    }
}

#[test]
fn no_cut_or_edit_panics_or_harms_the_next_hand() {
    let edits = [
        "",
        " ",
        "\n",
        "é",
        "0",
        "9",
        "99999999999",
        ".",
        ",",
        "-",
        "'",
        "[",
        "]",
        "??",
        ":",
        "As",
        "p1",
        "inf",
        "f",
        "*** ",
        "(",
        "|",
    ];
    let (rng, mut outcomes) = (&mut Pcg64Mcg::seed_from_u64(2), [0; 2]);
    for (format, good) in
        hands(60).flat_map(|texts| [Format::Phhs, Format::Site].into_iter().zip(texts))
    {
        let wanted = format.read(&good, 1).unwrap();
        let lines = Vec::from_iter(good.split_inclusive('\n'));
        for round in 0..150 {
            let (mut text, at) = (good.clone(), rng.random_range(0..good.len()));
            match round % 3 {
                0 => text.truncate(at),
                1 => text.replace_range(
                    at..good.len().min(at + rng.random_range(0..4)),
                    edits.choose(rng).unwrap(),
                ),
                _ => {
                    let [old, new] = [(); 2].map(|()| lines.choose(rng).unwrap());
                    text = text.replacen(old, new, 1);
                }
            }
            let log = format!("{text}\n{good}");
            crate::properties::histories(text.as_bytes());
            let records = Vec::from_iter(format.hands(&log));
            let (last, before) = records.split_last().unwrap();
            assert_eq!(last.as_ref().unwrap().replay(), wanted.replay(), "{text}");
            for record in before {
                outcomes
                    [usize::from(record.as_ref().is_ok_and(|record| record.replay().is_ok()))] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}
