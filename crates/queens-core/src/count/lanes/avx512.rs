//! Sixteen lanes of AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Lanes;

/// Made only by [`Avx512::detect`], so holding one proves that the CPU has these instructions.
#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct Avx512(());

impl Avx512 {
    pub(in crate::count) fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 16;
    type Vector = __m512i;
    type Mask = __mmask16;

    #[inline(always)]
    fn run<T>(self, code: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,bmi1,bmi2,popcnt")]
        fn enabled<T>(code: impl FnOnce() -> T) -> T {
            code()
        }
        // SAFETY: `detect` found each of these features.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn splat(self, word: u32) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_set1_epi32(word as i32) }
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> __m512i {
        let words = &words[..Self::WIDTH];
        // SAFETY: `self` proves the instructions, and `words` is one vector long.
        unsafe { _mm512_loadu_si512(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store_packed(self, mask: __mmask16, vector: __m512i, out: &mut [u32]) {
        let out = &mut out[..Self::WIDTH];
        // SAFETY: `self` proves the instructions, and `out` is one vector long.
        unsafe {
            _mm512_storeu_si512(
                out.as_mut_ptr().cast(),
                _mm512_mask_compress_epi32(vector, mask, vector),
            )
        }
    }

    #[inline(always)]
    fn and_or(self, vector: __m512i, and: __m512i, or: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_or_si512(_mm512_and_si512(vector, and), or) }
    }

    #[inline(always)]
    fn first(self, count: usize) -> __mmask16 {
        // SAFETY: `self` proves the instructions.
        unsafe { _bzhi_u32(u32::MAX, count.min(Self::WIDTH) as u32) as u16 }
    }

    #[inline(always)]
    fn disjoint(self, mask: __mmask16, a: __m512i, b: __m512i) -> __mmask16 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_mask_testn_epi32_mask(mask, a, b) }
    }

    #[inline(always)]
    fn except(self, mask: __mmask16, other: __mmask16) -> __mmask16 {
        mask & !other
    }

    #[inline(always)]
    fn count(self, mask: __mmask16) -> usize {
        mask.count_ones() as usize
    }

    #[inline(always)]
    fn tally_disjoint(self, tally: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            _mm512_mask_sub_epi32(
                tally,
                _mm512_testn_epi32_mask(a, b),
                tally,
                _mm512_set1_epi32(-1),
            )
        }
    }

    #[inline(always)]
    fn sum(self, mask: __mmask16, vector: __m512i) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_mask_reduce_add_epi32(mask, vector) as u32 }
    }
}
