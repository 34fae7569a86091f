//! A set of hashes that takes about 12 bytes for each, even while it grows. `HashSet<u64>` takes up
//! to 31.

/// The set is split into parts that grow one at a time. A hash's part stands for 8 bits beyond the
/// 64 that are stored. With 72 bits, the chance of any collision among 100 million values is one in
/// a million.
const PARTS: usize = 256;
const SLOTS: usize = 8;
/// A part grows when its buckets hold this many on average.
const MOST_FILLED: usize = 7;

/// Filled from the front, with 0 in the free slots.
type Bucket = [u64; SLOTS];

#[derive(Default)]
pub struct Hashes {
    /// Empty until the first hash comes.
    parts: Vec<HashPart>,
}

impl Hashes {
    /// Says whether the hash is new.
    pub fn insert(&mut self, hash: u128) -> bool {
        self.parts.resize_with(PARTS, HashPart::default);
        let (at, key) = split(hash);
        let part = &mut self.parts[at];
        if part.len == MOST_FILLED * part.buckets.len() {
            // Different starting sizes keep the parts from all growing at the same moment.
            part.grow(8 + at % 4);
        }
        let is_new = part.insert(key);
        part.len += usize::from(is_new);
        is_new
    }

    pub fn contains(&self, hash: u128) -> bool {
        let (at, key) = split(hash);
        let part = self.parts.get(at).filter(|part| part.len > 0);
        part.is_some_and(|part| part.buckets[part.bucket_for(key)].contains(&key))
    }

    /// Loads the hash's bucket into the cache. The processor overlaps many such loads, but not
    /// insertions.
    pub fn prefetch(&self, hash: u128) {
        let (at, key) = split(hash);
        let bucket = (self.parts.get(at)).and_then(|part| part.buckets.get(part.home(key)));
        std::hint::black_box(bucket.map(|bucket| bucket[0] ^ bucket[SLOTS - 1]));
    }
}

/// The index of a hash's part, and the key that is stored there, which is never 0.
fn split(hash: u128) -> (usize, u64) {
    ((hash >> 64) as usize % PARTS, (hash as u64).max(1))
}

fn count(bucket: &Bucket, key: u64) -> usize {
    bucket.iter().filter(|&&slot| slot == key).count()
}

#[derive(Default)]
struct HashPart {
    buckets: Vec<Bucket>,
    len: usize,
}

impl HashPart {
    /// The bucket at which linear probing for a key starts.
    fn home(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    fn next(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() {
            0
        } else {
            at + 1
        }
    }

    /// The bucket that holds the key, or else the first with room for it.
    fn bucket_for(&self, key: u64) -> usize {
        let mut at = self.home(key);
        while self.buckets[at][SLOTS - 1] != 0 && count(&self.buckets[at], key) == 0 {
            at = self.next(at);
        }
        at
    }

    fn insert(&mut self, key: u64) -> bool {
        let at = self.bucket_for(key);
        let bucket = &mut self.buckets[at];
        let is_new = count(bucket, key) == 0;
        if is_new {
            bucket[SLOTS - count(bucket, 0)] = key;
        }
        is_new
    }

    fn grow(&mut self, least: usize) {
        let size = (self.buckets.len() * 3 / 2).max(least);
        let old = std::mem::replace(&mut self.buckets, vec![[0; SLOTS]; size]);
        let mut filled = vec![0; size];
        for &key in old.as_flattened().iter().filter(|&&key| key != 0) {
            let mut at = self.home(key);
            while filled[at] == SLOTS {
                at = self.next(at);
            }
            self.buckets[at][filled[at]] = key;
            filled[at] += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_128;

    use super::*;

    #[test]
    fn every_hash_is_kept_in_at_most_14_bytes() {
        let (mut set, all) = (Hashes::default(), 1..=500_000_usize);
        let hash = |number: usize| xxh3_128(&number.to_le_bytes());
        for count in all.clone() {
            assert!(set.insert(hash(count)));
            if count % 50_000 == 0 {
                let buckets: usize = set.parts.iter().map(|part| part.buckets.capacity()).sum();
                assert!(buckets * size_of::<Bucket>() <= 14 * count, "{count}");
            }
        }
        assert!(all.into_iter().all(|count| !set.insert(hash(count))));
    }

    #[test]
    fn hashes_that_share_64_bits_are_told_apart() {
        let mut set = Hashes::default();
        assert!(set.insert(7) && set.insert(7 | 1 << 64) && !set.insert(7));
    }
}
