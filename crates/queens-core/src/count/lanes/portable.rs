//! Plain arrays, which the compiler turns into whatever vectors every CPU of its target has.

use std::array;

use super::Lanes;

const WIDTH: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct Portable;

impl Lanes for Portable {
    const WIDTH: usize = WIDTH;
    type Vector = [u32; WIDTH];
    /// 1 for a lane in the set, 0 for the others.
    type Mask = [u32; WIDTH];

    #[inline(always)]
    fn run<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Self::Vector {
        [word; WIDTH]
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> Self::Vector {
        let words = &words[..WIDTH];
        array::from_fn(|lane| words[lane])
    }

    #[inline(always)]
    fn store_packed(self, mask: Self::Mask, vector: Self::Vector, out: &mut [u32]) {
        let (out, mut written) = (&mut out[..WIDTH], 0);
        for lane in 0..WIDTH {
            out[written % WIDTH] = vector[lane];
            written += mask[lane] as usize;
        }
    }

    #[inline(always)]
    fn and_or(self, vector: Self::Vector, and: Self::Vector, or: Self::Vector) -> Self::Vector {
        array::from_fn(|lane| vector[lane] & and[lane] | or[lane])
    }

    #[inline(always)]
    fn first(self, count: usize) -> Self::Mask {
        array::from_fn(|lane| u32::from(lane < count))
    }

    #[inline(always)]
    fn disjoint(self, mask: Self::Mask, a: Self::Vector, b: Self::Vector) -> Self::Mask {
        array::from_fn(|lane| mask[lane] & u32::from(a[lane] & b[lane] == 0))
    }

    #[inline(always)]
    fn except(self, mask: Self::Mask, other: Self::Mask) -> Self::Mask {
        array::from_fn(|lane| mask[lane] & !other[lane])
    }

    #[inline(always)]
    fn count(self, mask: Self::Mask) -> usize {
        mask.iter().sum::<u32>() as usize
    }

    #[inline(always)]
    fn tally_disjoint(self, tally: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        array::from_fn(|lane| tally[lane].wrapping_add(u32::from(a[lane] & b[lane] == 0)))
    }

    #[inline(always)]
    fn sum(self, mask: Self::Mask, vector: Self::Vector) -> u32 {
        (0..WIDTH).map(|lane| mask[lane] * vector[lane]).sum()
    }
}
