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

    /// A hint that `words[index]`, which need not exist, will soon be loaded.
    #[inline(always)]
    fn prefetch(self, _words: &[u32], _index: usize) {}

    /// Stores the lanes of `mask` side by side. The rest of [`Self::WIDTH`] words is overwritten.
    fn store_packed(self, mask: Self::Mask, vector: Self::Vector, out: &mut [u32]);

    /// The lanes that, numbered from `start`, come before `end`. Both are at most 16, and `start`
    /// is a multiple of the width.
    fn within(self, start: usize, end: usize) -> Self::Mask;

    /// All ones in the lanes of `mask`, and zeros elsewhere.
    fn to_vector(self, mask: Self::Mask) -> Self::Vector;

    /// The lanes of `mask` in which `a & b == 0`.
    fn disjoint(self, mask: Self::Mask, a: Self::Vector, b: Self::Vector) -> Self::Mask;

    /// The lanes of `mask` in which `a & b != 0`.
    fn overlapping(self, mask: Self::Mask, a: Self::Vector, b: Self::Vector) -> Self::Mask;

    fn count(self, mask: Self::Mask) -> u32;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The bits of `a` where `choice` has a 1, and of `b` elsewhere.
    #[inline(always)]
    fn select(self, choice: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.xor(b, self.and(choice, self.xor(a, b)))
    }

    /// `a & !b`.
    #[inline(always)]
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.and(a, self.xor(b, self.splat(u32::MAX)))
    }

    fn decrement(self, vector: Self::Vector) -> Self::Vector;

    fn shift_left(self, vector: Self::Vector, places: usize) -> Self::Vector;

    fn shift_right(self, vector: Self::Vector, places: usize) -> Self::Vector;

    /// `tally`, with the number of 1 bits of `vector` added somewhere among its lanes.
    fn tally_bits(self, tally: Self::Vector, vector: Self::Vector) -> Self::Vector;

    /// The total of a tally.
    fn sum(self, tally: Self::Vector) -> u64;
}
