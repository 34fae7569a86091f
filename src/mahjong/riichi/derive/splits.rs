//! Every way to take a numbered suit apart into sets and at most one pair.
//!
//! A split is a `u32`. Bits 0 to 8 mark the tiles that start a sequence, 9 to 17 the triplets, and
//! 18 to 26 the pair. Bits 27 and 28 count the twins, which are pairs of identical sequences. Bit 29
//! says that another split of the same tiles follows.

use super::index::{Index, Tables, digits, size};

const TRIPLET: u32 = 1 << 9;
const PAIR: u32 = 1 << 18;
const TWIN: u32 = 1 << 27;
const HAS_NEXT: u32 = 1 << 29;

pub fn tables(index: &Index) -> Tables {
    // The number 0 is kept for counts that have no split.
    let (mut splits, mut firsts) = (vec![0], Vec::new());
    for &counts in &index.all {
        let first = splits.len();
        match size(counts) % 3 {
            0 => take_sets(counts, 0, 0, &mut splits),
            2 => {
                for (tile, _) in (0..).zip(digits(counts)).filter(|&(_, count)| count >= 2) {
                    take_sets(counts - (2 << (3 * tile)), PAIR << tile, 0, &mut splits);
                }
            }
            _ => {}
        }
        let found = &mut splits[first..];
        let number = if found.is_empty() { 0 } else { first };
        let earlier = found.iter_mut().rev().skip(1);
        earlier.for_each(|split| *split |= HAS_NEXT);
        let number = u16::try_from(number).expect("the splits have 16-bit numbers");
        firsts.extend(number.to_le_bytes());
    }
    let splits = splits.iter().flat_map(|split| split.to_le_bytes());
    vec![
        ("riichi-first-splits.bin", firsts),
        ("riichi-splits.bin", splits.collect()),
    ]
}

/// Adds to `found` each way to complete `split` with sets made of all the `counts`. `unpaired` has a
/// bit for each sequence of `split` that has no twin yet.
fn take_sets(counts: u32, split: u32, unpaired: u32, found: &mut Vec<u32>) {
    if counts == 0 {
        return found.push(split);
    }
    let tile = counts.trailing_zeros() / 3;
    let (shift, bit) = (3 * tile, 1 << tile);
    let from_here = counts >> shift;
    // Of four copies one must start a sequence, so the triplet is taken after that sequence.
    if from_here % 8 == 3 {
        let rest = counts - (3 << shift);
        take_sets(rest, split | (TRIPLET * bit), unpaired, found);
    }
    if from_here & 0o70 != 0 && from_here & 0o700 != 0 {
        let twin = TWIN * u32::from(unpaired & bit != 0);
        let rest = counts - (0o111 << shift);
        take_sets(rest, (split | bit) + twin, unpaired ^ bit, found);
    }
}
