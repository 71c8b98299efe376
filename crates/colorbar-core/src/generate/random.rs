//! Seeded choices. A seed names a puzzle for good, so none of this arithmetic may ever change.

use rand_core::Rng;
use rand_pcg::Pcg32;

#[derive(Debug)]
pub(super) struct Random(Pcg32);

impl Random {
    pub(super) fn new(seed: &str) -> Self {
        // FNV-1a, then a fold, so that seeds which differ only at the end start far apart.
        let hash = seed.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        let mixed = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(Pcg32::new(mixed, 0))
    }

    /// One of `0..count`, for a small count above zero.
    pub(super) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// One of `least..=most`.
    pub(super) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    /// `0..count` in a random order.
    pub(super) fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..count).collect();
        for last in (1..count).rev() {
            order.swap(last, self.below(last + 1));
        }
        order
    }
}
