//! Lists of keys, and the one operation that makes a list from another.

use super::lanes::Lanes;

/// Where one list lies in a [`Keys`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub(super) fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// Lists of keys, end to end. Low and high words lie apart, since most keys need only the low.
/// A vector's worth of spare words follows the last list, so that no load or store is partial.
#[derive(Debug, Default)]
pub(super) struct Keys {
    pub(super) words: [Vec<u32>; 2],
    pub(super) end: u32,
}

/// Keep the keys that have no bit of `clashes`, and make each `key & kept | held`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sieve {
    pub(super) clashes: u64,
    pub(super) kept: u64,
    pub(super) held: u64,
}

impl Keys {
    pub(super) const SPARE: usize = 64;

    /// Makes room for `more` keys of `WORDS` words.
    #[inline(always)]
    pub(super) fn reserve<const WORDS: usize>(&mut self, more: usize) {
        #[cold]
        fn grow(words: &mut Vec<u32>, length: usize) {
            words.resize(length + 4096, 0);
        }
        let length = self.end as usize + more + Self::SPARE;
        for words in &mut self.words[..WORDS] {
            if words.len() < length {
                grow(words, length);
            }
        }
    }

    /// Appends what passes `sieve` of one list of `source`, reading `IN` words and writing `OUT`.
    #[inline(always)]
    pub(super) fn extend_sieved<L: Lanes, const IN: usize, const OUT: usize>(
        &mut self,
        lanes: L,
        source: &Keys,
        span: Span,
        sieve: Sieve,
    ) {
        let word = |key: u64, index: usize| lanes.splat((key >> (32 * index)) as u32);
        self.reserve::<OUT>(span.len());
        let from = source.words.each_ref().map(Vec::as_slice);
        let to = self.words.each_mut().map(Vec::as_mut_slice);
        let (mut next, end, mut written) =
            (span.start as usize, span.end as usize, self.end as usize);
        // An empty list takes one idle turn, which is cheaper than a mispredicted branch.
        loop {
            let mut keys = [lanes.splat(0); IN];
            let mut passed = lanes.first(end - next);
            for index in 0..IN {
                keys[index] = lanes.load(&from[index][next..]);
                passed = lanes.disjoint(passed, keys[index], word(sieve.clashes, index));
            }
            for index in 0..OUT {
                let placed =
                    lanes.and_or(keys[index], word(sieve.kept, index), word(sieve.held, index));
                lanes.store_packed(passed, placed, &mut to[index][written..]);
            }
            written += lanes.count(passed);
            next += L::WIDTH;
            if next >= end {
                break;
            }
        }
        self.end = written as u32;
    }
}
