//! A small board held in bit sets, and the textbook search over it.

use std::ops::ControlFlow;

use super::Generator;
use super::random::Random;
use crate::{Square, bits};

/// Queens that do not attack each other.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    n: usize,
    rank_of: [u8; Generator::MAX_SIZE],
    empty_columns: u64,
    ranks: u64,
    /// Bit `rank + column` of each queen.
    rising: u64,
    /// Bit `rank + n - 1 - column` of each queen.
    falling: u64,
}

impl Layout {
    pub(super) fn new(n: usize) -> Self {
        let rank_of = [0; Generator::MAX_SIZE];
        Self { n, rank_of, empty_columns: bits::below(n), ranks: 0, rising: 0, falling: 0 }
    }

    /// Fills the tightest column at random until the board is full, or `None` at a dead end.
    /// Starting afresh is quicker than backtracking out of a bad beginning.
    pub(super) fn random_solution(n: usize, random: &mut Random) -> Option<Self> {
        let (mut layout, order) = (Self::new(n), random.order(n));
        for _ in 0..n {
            let empty = order.iter().filter(|&column| layout.empty_columns >> column & 1 == 1);
            let tightest = empty.min_by_key(|&&column| layout.safe_ranks(column).count_ones())?;
            layout.place_at_random(*tightest, random)?;
        }
        Some(layout)
    }

    /// Puts a queen on a safe rank of an empty column, if there is one.
    pub(super) fn place_at_random(&mut self, column: usize, random: &mut Random) -> Option<()> {
        let safe = self.safe_ranks(column);
        let rank = bits::members(safe).nth(random.below(safe.count_ones().max(1) as usize))?;
        self.toggle(column, rank);
        Some(())
    }

    /// This layout less the queen in `column`.
    pub(super) fn without(mut self, column: usize) -> Self {
        self.toggle(column, self.rank_of[column].into());
        self
    }

    pub(super) fn queens(&self) -> impl Iterator<Item = Square> {
        bits::members(bits::below(self.n) & !self.empty_columns)
            .map(|column| Square::new(column, self.rank_of[column].into()))
    }

    /// Whether each empty column and each empty rank still has a safe square.
    pub(super) fn looks_solvable(&self) -> bool {
        let safe = || bits::members(self.empty_columns).map(|column| self.safe_ranks(column));
        safe().all(|ranks| ranks != 0)
            && safe().fold(self.ranks, |all, ranks| all | ranks) == bits::below(self.n)
    }

    pub(super) fn is_unsolvable(mut self) -> bool {
        self.search(&mut 0, &mut |_| ControlFlow::Break(())).is_continue()
    }

    /// The backtracks before the completion, if there is exactly one.
    pub(super) fn backtracks_if_unique(mut self) -> Option<usize> {
        let mut first = None;
        let search = self.search(&mut 0, &mut |backtracks| match first.replace(backtracks) {
            None => ControlFlow::Continue(()),
            Some(_) => ControlFlow::Break(()),
        });
        first.filter(|_| search.is_continue())
    }

    /// The textbook search, which tells `found` the backtracks so far at each completion.
    fn search(
        &mut self,
        backtracks: &mut usize,
        found: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(column) = bits::members(self.empty_columns).next() else {
            return found(*backtracks);
        };
        for rank in bits::members(self.safe_ranks(column)) {
            self.toggle(column, rank);
            self.search(backtracks, found)?;
            self.toggle(column, rank);
            *backtracks += 1;
        }
        ControlFlow::Continue(())
    }

    fn safe_ranks(&self, column: usize) -> u64 {
        let attacked = self.ranks | self.rising >> column | self.falling >> (self.n - 1 - column);
        bits::below(self.n) & !attacked
    }

    /// Places a queen, or takes it back.
    fn toggle(&mut self, column: usize, rank: usize) {
        self.rank_of[column] = rank as u8;
        self.empty_columns ^= 1 << column;
        self.ranks ^= 1 << rank;
        self.rising ^= 1 << (rank + column);
        self.falling ^= 1 << (rank + self.n - 1 - column);
    }
}
