//! What is left of a board: its open squares, and the lines through them.

use std::ops::Range;

use crate::{Board, Reason, Square};

/// A square, as the indices of its four lines.
pub(super) type Cell = [u16; 4];

pub(super) const COLUMN: usize = 0;
pub(super) const RANK: usize = 1;
pub(super) const RISING: usize = 2;
pub(super) const FALLING: usize = 3;

/// Only lines with an open square are kept, so the work shrinks with the problem. They are
/// indexed family by family, in the order of a [`Cell`].
#[derive(Clone, Debug)]
pub(super) struct Grid {
    n: usize,
    /// How many queens are still to be placed.
    pub(super) queens: usize,
    pub(super) cells: Vec<Cell>,
    /// For each line, its number on the whole board: see [`line_numbers`].
    numbers: Vec<u16>,
    starts: [usize; 5],
}

/// Each family of lines has a range of `2 * n` numbers to itself.
fn line_numbers(Square { column, rank }: Square, n: usize) -> Cell {
    [column, 2 * n + rank, 4 * n + column + rank, 7 * n + rank - column].map(|line| line as u16)
}

impl Grid {
    /// The squares left by the given queens, which must not attack each other; or a column or
    /// rank that has none.
    pub(super) fn of(board: &Board) -> Result<Self, Reason> {
        let n = board.size();
        let mut taken = vec![false; 8 * n];
        for line in board.queens().iter().flat_map(|&queen| line_numbers(queen, n)) {
            taken[usize::from(line)] = true;
        }
        let mut blocked = board.blocked().iter().peekable();
        let mut cells = Vec::new();
        for column in (0..n).filter(|&column| !taken[column]) {
            for square in (0..n).map(|rank| Square::new(column, rank)) {
                while blocked.next_if(|&&next| next < square).is_some() {}
                let cell = line_numbers(square, n);
                if blocked.peek() != Some(&&square)
                    && cell.iter().all(|&line| !taken[usize::from(line)])
                {
                    cells.push(cell);
                }
            }
        }

        let starts = [0, 2 * n, 4 * n, 6 * n, 8 * n];
        let numbers = (0..8 * n as u16).collect();
        let whole = Self { n, queens: n - board.queens().len(), cells, numbers, starts };
        let (grid, _) = whole.narrowed(whole.queens, |_, _| true);
        let is_lost =
            |line: usize| !taken[line] && grid.numbers.binary_search(&(line as u16)).is_err();
        if let Some(column) = (0..n).find(|&column| is_lost(column)) {
            return Err(Reason::NoSafeSquareInColumn(column));
        }
        match (0..n).find(|&rank| is_lost(2 * n + rank)) {
            Some(rank) => Err(Reason::NoSafeSquareInRank(rank)),
            None => Ok(grid),
        }
    }

    /// The grid of the cells that `keep` accepts, by index and lines, with `queens` left to place.
    /// With it comes the old index of each of its lines.
    pub(super) fn narrowed(
        &self,
        queens: usize,
        keep: impl Fn(usize, Cell) -> bool,
    ) -> (Self, Vec<usize>) {
        let mut cells = self.cells.clone();
        let mut kept = 0;
        for (index, &cell) in self.cells.iter().enumerate() {
            cells[kept] = cell;
            kept += usize::from(keep(index, cell));
        }
        cells.truncate(kept);

        let mut new_index = vec![0_u16; self.lines()];
        for &line in cells.as_flattened() {
            new_index[usize::from(line)] = 1;
        }
        let (mut old_index, mut starts, mut lines) = (vec![0; self.lines()], [0; 5], 0);
        for family in COLUMN..=FALLING {
            for line in self.family(family) {
                old_index[lines] = line;
                lines += usize::from(std::mem::replace(&mut new_index[line], lines as u16));
            }
            starts[family + 1] = lines;
        }
        old_index.truncate(lines);
        for line in cells.as_flattened_mut() {
            *line = new_index[usize::from(*line)];
        }
        let numbers = old_index.iter().map(|&line| self.numbers[line]).collect();
        (Self { n: self.n, queens, cells, numbers, starts }, old_index)
    }

    /// What is left once `queens`, which stand on open squares and do not clash, are placed.
    pub(super) fn after(&self, queens: &[Square]) -> Self {
        let mut taken = vec![false; 8 * self.n];
        for line in queens.iter().flat_map(|&queen| line_numbers(queen, self.n)) {
            taken[usize::from(line)] = true;
        }
        let is_free = |line: u16| !taken[usize::from(self.numbers[usize::from(line)])];
        self.narrowed(self.queens - queens.len(), |_, cell| cell.into_iter().all(is_free)).0
    }

    pub(super) fn lines(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn family(&self, family: usize) -> Range<usize> {
        self.starts[family]..self.starts[family + 1]
    }

    /// Whether each family has a line for every queen. If so, no column or rank is without a square.
    pub(super) fn has_enough_lines(&self) -> bool {
        (COLUMN..=FALLING).all(|family| self.family(family).len() >= self.queens)
    }

    /// A line's column, rank, column + rank, or rank − column, as its family has it.
    pub(super) fn coordinate(&self, line: usize) -> isize {
        let (number, n) = (usize::from(self.numbers[line]), self.n);
        (number % (2 * n)) as isize - if number >= 6 * n { n as isize } else { 0 }
    }

    pub(super) fn square(&self, cell: Cell) -> Square {
        let number = |family: usize| usize::from(self.numbers[usize::from(cell[family])]);
        Square::new(number(COLUMN), number(RANK) - 2 * self.n)
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        self.cells.iter().map(|&cell| self.square(cell))
    }

    /// The number of cells on each line.
    pub(super) fn line_sizes(&self) -> Vec<u16> {
        let mut sizes = vec![0; self.lines()];
        for &line in self.cells.as_flattened() {
            sizes[usize::from(line)] += 1;
        }
        sizes
    }
}
