//! The shanten tables.
//!
//! All that matters about a suit's counts is their *distances*: how many tiles must be added to
//! meet each *goal*, which is a number of sets with or without a pair. Few different lists of
//! distances exist, so each gets a one-byte class, and two classes merge into a third by table.

use std::collections::{BTreeSet, HashMap};

use super::index::{Index, MOST_TILES, Tables, is_legal, size};

/// The distance of a goal that cannot be met.
const OUT_OF_REACH: u8 = 100;

/// The distance to each goal. A goal's index is twice its number of sets, plus one for a pair.
type Distances = [u8; 10];

pub fn tables(index: &Index) -> Tables {
    let mut classes = Classes::default();
    let numbered = classes.of_suit(index, 9);
    let honours = classes.of_suit(index, 7);
    let merged = classes.merge_all();
    let each_class = || classes.list.iter().map(|(all, _)| all);
    let by_sets = |all: &Distances| [1, 3, 5, 7, 9, 0, 0, 0].map(|goal| all[goal]);
    let mut distances = Vec::from_iter(each_class().flat_map(by_sets));
    distances.resize(256 * 8, 0);
    let by_goal = |distance: &dyn Fn(&Distances, usize) -> Option<u8>| {
        let word = |all, first: usize| {
            let each = |goal| u64::from(distance(all, goal).unwrap_or(OUT_OF_REACH));
            (0..5).map(|at| each(first + at) << (12 * at)).sum()
        };
        let words = each_class().flat_map(|all| [word(all, 0), word(all, 5)]);
        let mut table = Vec::from_iter(words.flat_map(u64::to_le_bytes));
        table.resize(256 * 16, 0);
        table
    };
    let goals = by_goal(&|all, goal| all.get(goal).copied());
    // For a hand of `sets` and a pair: what the other suits lack when one suit meets each goal.
    let rests = (0..=4).flat_map(|sets: usize| {
        by_goal(&|all, goal| (2 * sets + 1).checked_sub(goal).map(|rest| all[rest]))
    });
    vec![
        ("shanten-goals.bin", goals),
        ("shanten-rests.bin", rests.collect()),
        ("shanten-numbered.bin", numbered),
        ("shanten-honours.bin", honours),
        ("shanten-merged.bin", merged),
        ("shanten-distances.bin", distances),
    ]
}

#[derive(Default)]
struct Classes {
    /// Each class's distances, and the size of its smallest member.
    list: Vec<(Distances, u32)>,
    numbers: HashMap<Distances, u8>,
}

impl Classes {
    fn class(&mut self, distances: Distances, tiles: u32) -> u8 {
        let class = *self.numbers.entry(distances).or_insert_with(|| {
            self.list.push((distances, tiles));
            u8::try_from(self.list.len() - 1).expect("the classes fit in a byte")
        });
        let (_, fewest) = &mut self.list[usize::from(class)];
        *fewest = tiles.min(*fewest);
        class
    }

    /// The class of each legal count of a suit. `tiles` is 9 for a numbered suit and 7 for honours.
    fn of_suit(&mut self, index: &Index, tiles: u32) -> Vec<u8> {
        let is_of_suit = |&counts: &u32| counts >> (3 * tiles) == 0;
        let all = &index.all[..index.all.partition_point(is_of_suit)];
        // For each count, a bit for each goal that can be met without dropping a tile.
        let mut fits = vec![0u16; all.len()];
        for (goal, targets) in targets(tiles).iter().enumerate() {
            targets
                .iter()
                .for_each(|&target| fits[index.of(target)] |= 1 << goal);
        }
        for (number, &counts) in all.iter().enumerate().rev() {
            index
                .smaller(counts)
                .for_each(|smaller| fits[smaller] |= fits[number]);
        }

        // Counts that must drop a tile are as far from a goal as their nearest subset.
        let mut distances: Vec<Distances> = Vec::with_capacity(all.len());
        for (&counts, fits) in all.iter().zip(fits) {
            let size = size(counts) as u8;
            let mut own: Distances = std::array::from_fn(|goal| match fits >> goal & 1 {
                1 => (goal / 2 * 3 + goal % 2 * 2) as u8 - size,
                _ => u8::MAX,
            });
            for smaller in index.smaller(counts) {
                own = std::array::from_fn(|goal| own[goal].min(distances[smaller][goal]));
            }
            distances.push(own);
        }
        let class = |(&counts, own)| self.class(own, size(counts));
        all.iter().zip(distances).map(class).collect()
    }

    /// The table of merged classes, for every two that fit in one hand. Merging makes new classes,
    /// so it is repeated until none is added.
    fn merge_all(&mut self) -> Vec<u8> {
        let mut merged = vec![0; 1 << 16];
        loop {
            let before = self.list.clone();
            for (left, &(ours, our_tiles)) in before.iter().enumerate() {
                for (right, &(theirs, their_tiles)) in before.iter().enumerate() {
                    if our_tiles + their_tiles <= MOST_TILES {
                        merged[left << 8 | right] =
                            self.class(merge(ours, theirs), our_tiles + their_tiles);
                    }
                }
            }
            if self.list == before {
                return merged;
            }
        }
    }
}

/// The best way to share each goal's sets and pair between two groups of tiles.
fn merge(ours: Distances, theirs: Distances) -> Distances {
    std::array::from_fn(|goal| {
        let shares = (0..=goal).filter(|share| share % 2 <= goal % 2);
        let sums = shares.map(|share| ours[share] + theirs[goal - share]);
        sums.min().unwrap_or(0)
    })
}

/// The counts that meet each goal exactly.
fn targets(tiles: u32) -> Vec<BTreeSet<u32>> {
    let each = |shape: u32, starts: u32| (0..starts).map(move |tile| shape << (3 * tile));
    let sequences = each(0o111, if tiles == 9 { 7 } else { 0 });
    let sets: Vec<u32> = each(3, tiles).chain(sequences).collect();
    let mut targets = vec![BTreeSet::from([0]), each(2, tiles).collect()];
    for goal in 2..10 {
        let with_a_set = |&target: &u32| sets.iter().map(move |set| target + set);
        let larger = targets[goal - 2].iter().flat_map(with_a_set);
        targets.push(larger.filter(is_legal).collect());
    }
    targets
}
