//! A partly filled board of up to 32 columns, as one set of open ranks per column.

use crate::{Board, Square, bits};

pub(super) const MAX_SIZE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) n: usize,
    /// For each column without a queen, the ranks where one may stand; 0 for the others.
    pub(super) open: [u32; MAX_SIZE],
    pub(super) empty_columns: u32,
    pub(super) empty_ranks: u32,
}

impl Position {
    pub(super) fn empty(n: usize) -> Self {
        let all = bits::below(n) as u32;
        let open = std::array::from_fn(|column| if column < n { all } else { 0 });
        Self { n, open, empty_columns: all, empty_ranks: all }
    }

    /// `None` if the given queens cannot all stand.
    pub(super) fn of(board: &Board) -> Option<Self> {
        let mut position = Self::empty(board.size());
        board.blocked().iter().for_each(|&square| position.block(square));
        position.with_queens(board.queens())
    }

    pub(super) fn is_open(&self, square: Square) -> bool {
        self.open[square.column] >> square.rank & 1 == 1
    }

    pub(super) fn block(&mut self, square: Square) {
        self.open[square.column] &= !(1 << square.rank);
    }

    pub(super) fn with_queen(mut self, queen: Square) -> Self {
        let rank = 1_u32 << queen.rank;
        for (column, ranks) in self.open.iter_mut().enumerate() {
            let distance = column.abs_diff(queen.column);
            *ranks &= !(rank | rank << distance | rank >> distance);
        }
        self.open[queen.column] = 0;
        self.empty_columns &= !(1 << queen.column);
        self.empty_ranks &= !rank;
        self
    }

    /// `None` if one of them is not on an open square when its turn comes.
    pub(super) fn with_queens(self, queens: &[Square]) -> Option<Self> {
        queens.iter().try_fold(self, |position, &queen| {
            position.is_open(queen).then(|| position.with_queen(queen))
        })
    }

    /// The number of queens still to place.
    pub(super) fn remaining(&self) -> usize {
        self.empty_columns.count_ones() as usize
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> + use<> {
        bits::members(self.empty_columns.into())
    }

    /// The open squares of a column, from the top.
    pub(super) fn squares(&self, column: usize) -> impl Iterator<Item = Square> + use<> {
        bits::members(self.open[column].into()).map(move |rank| Square::new(column, rank))
    }

    /// Whether some empty column or rank has no open square.
    pub(super) fn is_dead(&self) -> bool {
        let usable = self.open.iter().filter(|&&ranks| ranks != 0).count();
        usable < self.remaining()
            || self.open.iter().fold(0, |all, ranks| all | ranks) != self.empty_ranks
    }

    /// The empty column with as many empty ones on either side, or one more on its left.
    pub(super) fn middle_column(&self) -> Option<usize> {
        self.columns().nth(self.remaining() / 2)
    }

    pub(super) fn tightest_column(&self) -> Option<usize> {
        self.columns().min_by_key(|&column| self.open[column].count_ones())
    }
}
