//! The few vector operations that the counter needs, once for each kind of CPU.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

pub(super) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(super) use {avx2::Avx2, avx512::Avx512};

/// A value of an implementing type is proof that the CPU has its instructions.
pub(super) trait Lanes: Copy {
    /// How many 32-bit words a vector holds.
    const WIDTH: usize;
    type Vector: Copy;
    /// A set of lanes.
    type Mask: Copy;

    /// Calls `code`, compiled for this CPU. All that it calls must be inlined, or each operation
    /// becomes a function call.
    fn run<T>(self, code: impl FnOnce() -> T) -> T;

    fn splat(self, word: u32) -> Self::Vector;

    /// The first [`Self::WIDTH`] of `words`.
    fn load(self, words: &[u32]) -> Self::Vector;

    /// Stores the lanes of `mask` side by side. The rest of [`Self::WIDTH`] words is overwritten.
    fn store_packed(self, mask: Self::Mask, vector: Self::Vector, out: &mut [u32]);

    /// `vector & and | or`.
    fn and_or(self, vector: Self::Vector, and: Self::Vector, or: Self::Vector) -> Self::Vector;

    /// The first `count` lanes, or all of them.
    fn first(self, count: usize) -> Self::Mask;

    /// The lanes of `mask` in which `a & b == 0`.
    fn disjoint(self, mask: Self::Mask, a: Self::Vector, b: Self::Vector) -> Self::Mask;

    /// The lanes of `mask` that are not in `other`.
    fn except(self, mask: Self::Mask, other: Self::Mask) -> Self::Mask;

    fn count(self, mask: Self::Mask) -> usize;

    /// `tally`, with one added in each lane where `a & b == 0`.
    fn tally_disjoint(self, tally: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The sum of the lanes of `mask`.
    fn sum(self, mask: Self::Mask, vector: Self::Vector) -> u32;
}
