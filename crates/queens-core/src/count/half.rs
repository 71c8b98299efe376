//! Lists every way to fill one half of the board, grouped by the ranks that it uses.
//!
//! The list for a set of ranks is made from the lists one column shorter: for each rank in the
//! set, sieve the list that lacks it. Every key in a list meets the same test, so a whole vector
//! is sieved at a time, and nothing ever needs sorting.

use super::keys::{Keys, Sieve, Span};
use super::lanes::Lanes;
use super::plan::Column;
use crate::bits;

#[derive(Debug, Default)]
pub(super) struct Half {
    /// The lists for the columns filled so far.
    lists: Keys,
    spare: Keys,
    /// For each set of ranks, its list.
    spans: Vec<Span>,
}

impl Half {
    /// Fills all of `columns` but the last, whose lists are used once and so never stored.
    /// `needed` are the ranks that the other half cannot take.
    #[inline(always)]
    pub(super) fn fill<L: Lanes, const WORDS: usize>(
        &mut self,
        lanes: L,
        columns: &[Column],
        ranks: usize,
        needed: u32,
    ) {
        self.spans.resize(self.spans.len().max(1 << ranks), Span::default());
        // The two buffers take turns; starting in the right one keeps the larger list in the same.
        let swap = |half: &mut Self| std::mem::swap(&mut half.lists, &mut half.spare);
        if columns.len() % 2 == 0 {
            swap(self);
        }
        self.lists.end = 0;
        self.lists.reserve::<WORDS>(1);
        self.lists.words[..WORDS].iter_mut().for_each(|words| words[0] = 0);
        self.spans[0] = Span { start: 0, end: 1 };

        for (depth, column) in columns[..columns.len() - 1].iter().enumerate() {
            let later = &columns[depth + 1..];
            let within_reach = later.iter().fold(0, |ranks, column| ranks | column.ranks);
            let mut longer = std::mem::take(&mut self.spare);
            longer.end = 0;
            longer.reserve::<WORDS>(0);
            for used in subsets(ranks, depth + 1) {
                let start = longer.end;
                // Look ahead: the later columns must be able to take the needed ranks still free.
                let owed = needed & !used;
                if owed & !within_reach == 0 && owed.count_ones() as usize <= later.len() {
                    self.append_list::<L, WORDS, WORDS>(lanes, column, used, &mut longer);
                }
                self.spans[used as usize] = Span { start, end: longer.end };
            }
            self.spare = longer;
            swap(self);
        }
    }

    /// Appends to `out` the list for the ranks `used`, with `column` as its newest column.
    #[inline(always)]
    pub(super) fn append_list<L: Lanes, const IN: usize, const OUT: usize>(
        &self,
        lanes: L,
        column: &Column,
        used: u32,
        out: &mut Keys,
    ) {
        for rank in bits::members((used & column.ranks).into()) {
            let sieve =
                Sieve { clashes: column.clashes[rank], kept: column.kept, held: column.held[rank] };
            let shorter = self.spans[(used ^ 1 << rank) as usize];
            out.extend_sieved::<L, IN, OUT>(lanes, &self.lists, shorter, sieve);
        }
    }
}

/// Every set of `size` numbers below `limit`, in increasing order, by Gosper's method.
#[inline(always)]
pub(super) fn subsets(limit: usize, size: usize) -> impl Iterator<Item = u32> {
    let following = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), following).take_while(move |&set| set < 1 << limit)
}
