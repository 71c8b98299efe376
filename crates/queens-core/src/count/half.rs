//! Lists every way to fill one half of the board, grouped by the ranks that it uses.
//!
//! The list for a set of ranks is made from the lists one column shorter: for each rank in the
//! set, sieve the list that lacks it. Every key in a list meets the same test, so a whole vector
//! is sieved at a time, and nothing ever needs sorting.

use super::keys::{Keys, Sieve, Span};
use super::lanes::Lanes;
use super::plan::Column;

/// How many rank sets are sieved together: few enough that their lists stay in the nearest cache.
pub(super) const BATCH: usize = 16;

/// The order in which a half's lists will be asked for. They are stored in the same order, so
/// that memory is read forwards, which is what a CPU's prefetcher expects.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Increasing,
    Decreasing,
}

#[derive(Debug, Default)]
pub(super) struct Half {
    /// The lists for the columns filled so far.
    lists: Keys,
    spare: Keys,
    /// For each set of ranks, its list.
    spans: Vec<Span>,
    /// The latest batch of full lists.
    full: Keys,
    sieve: Sieve,
}

impl Half {
    /// Fills all of `columns` but the last, whose lists are used once and so never stored.
    /// `needed` are those of the `ranks` that the other half cannot take.
    pub(super) fn fill<L: Lanes>(
        &mut self,
        lanes: L,
        columns: &[Column],
        ranks: usize,
        needed: u32,
        order: Order,
    ) {
        self.spans.resize(self.spans.len().max(1 << ranks), Span::default());
        // The two buffers take turns. Ending in the same one each time lets the other stay small.
        if columns.len().is_multiple_of(2) {
            std::mem::swap(&mut self.lists, &mut self.spare);
        }
        self.spans[0] = self.lists.reset();

        for (depth, column) in columns[..columns.len() - 1].iter().enumerate() {
            let later = &columns[depth + 1..];
            let within_reach = later.iter().fold(0, |ranks, column| ranks | column.ranks);
            // Look ahead: the later columns must be able to take the needed ranks still free.
            let has_future = |used: u32| {
                let owed = needed & !used;
                owed == 0 || owed & !within_reach == 0 && owed.count_ones() as usize <= later.len()
            };
            let (size, flip) = match order {
                Order::Increasing => (depth + 1, 0),
                Order::Decreasing => (ranks - depth - 1, (1 << ranks) - 1),
            };
            let (mut sets, mut batch) =
                (subsets(ranks, size).map(|set| set ^ flip).peekable(), Vec::new());
            self.spare.end = 0;
            while sets.peek().is_some() {
                batch.clear();
                for set in sets.by_ref().take(BATCH) {
                    if has_future(set) {
                        batch.push(set)
                    } else {
                        self.spans[set as usize] = Span::default()
                    }
                }
                let lists = self.sieve.extend(
                    lanes,
                    &batch,
                    column,
                    &self.lists,
                    &self.spans,
                    &mut self.spare,
                );
                for (&set, &list) in batch.iter().zip(lists) {
                    self.spans[set as usize] = list;
                }
            }
            std::mem::swap(&mut self.lists, &mut self.spare);
        }
    }

    /// The keys of the full half, whose `last` column this adds, and a list for each of `sets`.
    pub(super) fn full_lists<L: Lanes>(
        &mut self,
        lanes: L,
        last: &Column,
        sets: &[u32],
    ) -> (&[u32], &[Span]) {
        self.full.end = 0;
        let lists = self.sieve.extend(lanes, sets, last, &self.lists, &self.spans, &mut self.full);
        (&self.full.words[0], lists)
    }
}

/// Every set of `size` numbers below `limit`, in increasing order, by Gosper's method.
pub(super) fn subsets(limit: usize, size: usize) -> impl Iterator<Item = u32> {
    let following = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), following).take_while(move |&set| set < 1 << limit)
}
