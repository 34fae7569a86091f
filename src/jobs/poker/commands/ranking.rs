//! Writes the names of players in the order of their standings.

use crate::poker::Standing;

/// The longest name that fits eight bytes, with its gap and its length.
const SHORT_BYTES: usize = 6;

/// What each seat is called.
pub enum SeatNames {
    /// Each name in eight bytes, which are written in one move: a byte for a gap, the padded name,
    /// and the length of gap and name. The entries past the last seat are zero, so a vacant seat
    /// writes nothing.
    Short(Box<[[u8; 8]; Standing::SEATS]>),
    Long(Vec<String>),
}

impl SeatNames {
    pub fn new(names: &[String]) -> Self {
        if names.iter().any(|name| name.len() > SHORT_BYTES) {
            return Self::Long(names.to_vec());
        }
        let mut all = Box::new([[0; 8]; _]);
        for (padded, name) in all.iter_mut().zip(names) {
            padded[1..=name.len()].copy_from_slice(name.as_bytes());
            padded[7] = 1 + name.len() as u8;
        }
        Self::Short(all)
    }

    #[inline(always)]
    pub fn append_one(&self, standing: Standing, out: &mut Vec<u8>) {
        match self {
            Self::Short(names) => {
                let name = u64::from_le_bytes(names[standing.seat()]);
                let end = out.len() + (name >> 56) as usize - 1;
                out.extend_from_slice(&(name >> 8).to_le_bytes());
                out.truncate(end);
            }
            Self::Long(names) => out.extend_from_slice(names[standing.seat()].as_bytes()),
        }
    }

    /// Appends the names with `gaps[0]` between them, or `gaps[1]` where two hands tie.
    #[inline(always)]
    pub fn append(
        &self,
        mut standings: impl Iterator<Item = Standing>,
        gaps: [u8; 2],
        out: &mut Vec<u8>,
    ) {
        let mut above = standings.next().expect("a winner");
        self.append_one(above, out);
        let mut gap_before = |standing: Standing| {
            let is_tie = standing.rank() == std::mem::replace(&mut above, standing).rank();
            gaps[usize::from(is_tie)]
        };
        let Self::Short(names) = self else {
            for standing in standings.take_while(|standing| standing.is_hand()) {
                out.push(gap_before(standing));
                self.append_one(standing, out);
            }
            return;
        };
        let mut end = out.len();
        // Each name is written as eight bytes, and room comes in pieces of one constant size.
        for _ in 0..standings.size_hint().1.expect("a few seats").div_ceil(8) {
            out.extend_from_slice(&[0; 64]);
        }
        let text = &mut out[..];
        for standing in standings {
            let name = u64::from_le_bytes(names[standing.seat()]);
            let bytes = (name | u64::from(gap_before(standing))).to_le_bytes();
            text[end..end + 8].copy_from_slice(&bytes);
            end += (name >> 56) as usize;
        }
        out.truncate(end);
    }
}
