use croupier::mahjong::riichi::{Form, Hand};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use xiangting::{PlayerCount, calculate_necessary_tiles};

fn spelled(kind: usize) -> String {
    format!("{}{}", kind % 9 + 1, ['m', 'p', 's', 'z'][kind / 9])
}

#[test]
fn random_hands_have_the_shanten_and_useful_tiles_that_xiangting_gives() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let orphans = vec![0, 8, 9, 17, 18, 26, 27, 28, 29, 30, 31, 32, 33];
    // Narrow walls make the full hands and the quads that a whole wall seldom does.
    for kinds in [
        (0..34).collect::<Vec<usize>>(),
        (0..9).collect(),
        (22..34).collect(),
        (27..32).collect(),
        orphans,
    ] {
        let mut wall: Vec<usize> = [&kinds[..]; 4].concat();
        for size in [13, 14, 13, 1, 2, 4, 5, 7, 8, 10, 11].repeat(1000) {
            wall.shuffle(&mut rng);
            let text: String = wall[..size].iter().copied().map(spelled).collect();
            let mut counts = [0; 34];
            wall[..size].iter().for_each(|&kind| counts[kind] += 1);
            let (distance, useful) = calculate_necessary_tiles(&counts, PlayerCount::Four).unwrap();

            let hand = Hand::new(&text, "").unwrap();
            assert_eq!(hand.shanten(Form::Any), Ok(distance as i8 - 1), "{text}");
            if size % 3 == 1 {
                let ours = hand.useful(Form::Any).unwrap();
                let theirs = (0..34).filter(|kind| useful >> kind & 1 == 1);
                assert!(
                    ours.tiles()
                        .map(|tile| tile.to_string())
                        .eq(theirs.clone().map(spelled)),
                    "{text}"
                );
                assert_eq!(
                    ours.copies(),
                    theirs.map(|kind| 4 - counts[kind]).sum::<u8>(),
                    "{text}"
                );
            }
        }
    }
}
