//! Writes yaku in results, and counts them for the totals.

use std::sync::LazyLock;

use crate::mahjong::riichi::Yaku;
use crate::table::{Totals, Words};

static NAMES: LazyLock<Words> = LazyLock::new(|| Words::new(Yaku::all()));

/// Appends a yaku with its han, as in `riichi:1`.
#[inline(always)]
pub fn append_yaku((yaku, han): (Yaku, u8), out: &mut Vec<u8>) {
    NAMES.get(yaku as usize).append_to(out);
    match han {
        ..10 => out.extend_from_slice(&[b':', b'0' + han]),
        _ => out.extend(format!(":{han}").bytes()),
    }
}

/// How many wins had each yaku.
pub struct YakuCounts([u64; Yaku::COUNT]);

impl Default for YakuCounts {
    fn default() -> Self {
        Self([0; _])
    }
}

impl YakuCounts {
    #[inline(always)]
    pub fn add(&mut self, yaku: Yaku) {
        self.0[yaku as usize] += 1;
    }

    pub fn add_to(&self, totals: &mut Totals) {
        totals.add_group("yaku", Yaku::all().zip(self.0));
    }
}
