//! Regions of the board in which the number of queens is worth guessing first.
//!
//! The Lagrangian `bound` lets a queen be spread thinly over many squares. Insisting on a whole
//! number of queens in each of three regions takes away much of that freedom.

use crate::solve::grid::{COLUMN, Cell, FALLING, Grid, RANK, RISING};

/// A set of diagonals of one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Region {
    BelowMainDiagonal,
    /// The squares whose column and rank add up to less than this.
    BeforeRisingDiagonal(isize),
    OddSquares,
}

/// A region, and how many of the remaining queens must stand in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quota {
    pub(super) region: Region,
    pub(super) queens: usize,
}

/// The sum of column + rank over the queens of any completion.
fn coordinate_sum(grid: &Grid) -> isize {
    grid.family(COLUMN).chain(grid.family(RANK)).map(|line| grid.coordinate(line)).sum()
}

impl Region {
    /// The regions for a grid, in the order in which to guess them.
    pub(super) fn all(grid: &Grid) -> [Self; 3] {
        let mean = (coordinate_sum(grid) as usize).div_ceil(grid.queens.max(1));
        [Self::BelowMainDiagonal, Self::BeforeRisingDiagonal(mean as isize), Self::OddSquares]
    }

    pub(super) fn family(self) -> usize {
        if self == Self::BelowMainDiagonal { FALLING } else { RISING }
    }

    /// Whether a line of [`Region::family`] lies in the region.
    pub(super) fn has_line(self, grid: &Grid, line: usize) -> bool {
        let coordinate = grid.coordinate(line);
        match self {
            Self::BelowMainDiagonal => coordinate > 0,
            Self::BeforeRisingDiagonal(limit) => coordinate < limit,
            Self::OddSquares => coordinate % 2 == 1,
        }
    }

    pub(super) fn has_cell(self, grid: &Grid, cell: Cell) -> bool {
        self.has_line(grid, cell[self.family()].into())
    }

    /// The numbers of queens that a completion could have in the region.
    pub(super) fn possible_quotas(self, grid: &Grid) -> impl Iterator<Item = usize> {
        let lines = grid.family(self.family());
        let inside = lines.clone().filter(|&line| self.has_line(grid, line)).count();
        let parity = (self == Self::OddSquares).then(|| coordinate_sum(grid) as usize % 2);
        let range = grid.queens.saturating_sub(lines.len() - inside)..=grid.queens.min(inside);
        range.filter(move |queens| parity.is_none_or(|parity| queens % 2 == parity))
    }
}
