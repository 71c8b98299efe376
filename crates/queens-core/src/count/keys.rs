//! Lists of keys, and the one operation that makes lists from shorter ones.

use super::lanes::Lanes;
use super::plan::Column;
use super::position::MAX_SIZE;
use crate::bits;

/// Keys are sieved this many at a time: a whole number of vectors on every CPU.
const CHUNK: usize = 16;
/// Chunks are queued this many at a time, needed or not.
const BURST: usize = 16;
/// How many chunks ahead to ask for memory.
const PREFETCH_DISTANCE: usize = BURST;
/// Spare words after the last list, so that a whole block of the join can be read from anywhere.
const SPARE: usize = 32 * CHUNK;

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
#[derive(Debug, Default)]
pub(super) struct Keys {
    pub(super) words: [Vec<u32>; 2],
    pub(super) end: usize,
}

impl Keys {
    /// Makes this one list of one key: that of a half with no queen yet.
    pub(super) fn reset(&mut self) -> Span {
        make_room(&mut self.words[0], 1 + SPARE);
        (self.words[0][0], self.end) = (0, 1);
        Span { start: 0, end: 1 }
    }
}

/// Up to [`CHUNK`] keys of one list, in one word so that a burst of them is a vector addition.
///
/// ```text
///     63          32 31                     5 4              0
///     [ first key   | keys left in the list  | the new rank   ]
/// ```
#[derive(Clone, Copy, Debug, Default)]
struct Chunk(u64);

impl Chunk {
    fn first_of(list: Span, rank: usize) -> Self {
        Self(u64::from(list.start) << 32 | (list.len() * MAX_SIZE + rank) as u64)
    }

    /// Past the end of its list, the result means nothing.
    fn skip(self, chunks: usize) -> Self {
        const STEP: u64 = ((CHUNK as u64) << 32) - (CHUNK * MAX_SIZE) as u64;
        Self(self.0.wrapping_add(chunks as u64 * STEP))
    }

    fn start(self) -> usize {
        (self.0 >> 32) as usize
    }

    fn keys(self) -> usize {
        CHUNK.min(self.0 as u32 as usize / MAX_SIZE)
    }

    fn rank(self) -> usize {
        self.0 as usize % MAX_SIZE
    }
}

/// Makes the lists for a batch of rank sets.
///
/// The lists to be sieved are short and of every length, so a loop for each would end in a
/// mispredicted branch every few vectors. Instead they are queued as chunks, which takes no such
/// branch, and one long loop then sieves them all.
#[derive(Debug, Default)]
pub(super) struct Sieve {
    chunks: Vec<Chunk>,
    /// Where the output stood before each chunk, and after the last.
    marks: Vec<u32>,
    /// For each set of the batch, its chunks, and then its new list.
    lists: Vec<Span>,
}

impl Sieve {
    /// Appends to `out` a list for each of `sets`, by putting a queen in `column` beside the
    /// `shorter` lists, which `spans` finds by their sets. Returns where the new lists lie.
    #[inline(always)]
    pub(super) fn extend<L: Lanes>(
        &mut self,
        lanes: L,
        sets: &[u32],
        column: &Column,
        shorter: &Keys,
        spans: &[Span],
        out: &mut Keys,
    ) -> &[Span] {
        let queued = lanes.run(
            #[inline(always)]
            || self.queue(sets, column.ranks, spans),
        );
        make_room(&mut self.marks, queued + 1);
        make_room(&mut self.chunks, queued + PREFETCH_DISTANCE);
        lanes.run(
            #[inline(always)]
            || match column.is_wide {
                [false, false] => self.sieve::<L, 1, 1>(lanes, queued, column, shorter, out),
                [false, true] => self.sieve::<L, 1, 2>(lanes, queued, column, shorter, out),
                [true, false] => self.sieve::<L, 2, 1>(lanes, queued, column, shorter, out),
                [true, true] => self.sieve::<L, 2, 2>(lanes, queued, column, shorter, out),
            },
        );
        for list in &mut self.lists {
            *list =
                Span { start: self.marks[list.start as usize], end: self.marks[list.end as usize] };
        }
        &self.lists
    }

    /// Returns the number of chunks.
    #[inline(always)]
    fn queue(&mut self, sets: &[u32], open_ranks: u32, spans: &[Span]) -> usize {
        self.lists.resize(sets.len(), Span::default());
        let (mut chunks, mut queued) = (&mut self.chunks[..], 0);
        for (&set, chunks_of_set) in sets.iter().zip(&mut self.lists) {
            chunks_of_set.start = queued as u32;
            for rank in bits::members((set & open_ranks).into()) {
                let list = spans[(set ^ 1 << rank) as usize];
                let (mut next, mut first) = (queued, Chunk::first_of(list, rank));
                queued += list.len().div_ceil(CHUNK);
                loop {
                    if chunks.len() < next + BURST {
                        make_room(&mut self.chunks, next + BURST);
                        chunks = &mut self.chunks[..];
                    }
                    for (index, chunk) in chunks[next..next + BURST].iter_mut().enumerate() {
                        *chunk = first.skip(index);
                    }
                    (next, first) = (next + BURST, first.skip(BURST));
                    if next >= queued {
                        break;
                    }
                }
            }
            chunks_of_set.end = queued as u32;
        }
        queued
    }

    /// Keeps each key, of `IN` words, that leaves room for its chunk's new queen, and writes it
    /// with that queen's diagonals added, as `OUT` words.
    #[inline(always)]
    fn sieve<L: Lanes, const IN: usize, const OUT: usize>(
        &mut self,
        lanes: L,
        queued: usize,
        column: &Column,
        shorter: &Keys,
        out: &mut Keys,
    ) {
        for words in &mut out.words[..OUT] {
            make_room(words, out.end + queued * CHUNK + SPARE);
        }
        let from = shorter.words.each_ref().map(Vec::as_slice);
        let to = out.words.each_mut().map(Vec::as_mut_slice);
        let word = |key: u64, index: usize| lanes.splat((key >> (32 * index)) as u32);
        let kept = [word(column.kept, 0), word(column.kept, 1)];
        let mut written = out.end as u32;
        let chunks = self.chunks[..queued].iter().zip(&self.chunks[PREFETCH_DISTANCE..]);
        for ((&chunk, &later), mark) in chunks.zip(&mut self.marks[..queued]) {
            *mark = written;
            for words in &from[..IN] {
                lanes.prefetch(words, later.start() + CHUNK - 1);
            }
            let (start, live, rank) = (chunk.start(), chunk.keys(), chunk.rank());
            for offset in (0..CHUNK).step_by(L::WIDTH) {
                let (mut keys, mut passed) = ([lanes.splat(0); 2], lanes.within(offset, live));
                for index in 0..IN {
                    keys[index] = lanes.load(&from[index][start..start + CHUNK][offset..]);
                    passed = lanes.disjoint(passed, keys[index], word(column.clashes[rank], index));
                }
                for index in 0..OUT {
                    let longer = lanes
                        .or(lanes.and(keys[index], kept[index]), word(column.held[rank], index));
                    lanes.store_packed(
                        passed,
                        longer,
                        &mut to[index][written as usize..written as usize + L::WIDTH],
                    );
                }
                written += lanes.count(passed);
            }
        }
        (self.marks[queued], out.end) = (written, written as usize);
    }
}

#[inline(always)]
fn make_room<T: Copy + Default>(words: &mut Vec<T>, length: usize) {
    #[cold]
    fn grow<T: Copy + Default>(words: &mut Vec<T>, length: usize) {
        words.resize(length + 1024, T::default());
    }
    if words.len() < length {
        grow(words, length);
    }
}
