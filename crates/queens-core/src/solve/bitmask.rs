//! The textbook's order of search, with a column's safe ranks found in a few bit operations.

use super::grid::Grid;
use crate::SolveError;
use crate::monitor::Monitor;

/// The largest board whose ranks fit in a word.
pub(super) const MAX_SIZE: usize = 64;

/// One empty column, and the queens to its left as seen from it.
#[derive(Clone, Copy, Debug, Default)]
struct Level {
    column: usize,
    open: u64,
    ranks: u64,
    rising: u64,
    falling: u64,
    /// Safe ranks not yet tried.
    untried: u64,
    queen: u64,
}

#[derive(Debug)]
pub(super) struct Bitmask {
    levels: Vec<Level>,
    depth: usize,
}

impl Bitmask {
    /// `grid` must have a queen to place, and [`Grid::has_enough_lines`].
    pub(super) fn new(grid: &Grid) -> Self {
        let mut levels = vec![Level::default(); grid.queens];
        for &cell in &grid.cells {
            let (level, square) = (&mut levels[usize::from(cell[0])], grid.square(cell));
            level.column = square.column;
            level.open |= 1 << square.rank;
        }
        levels[0].untried = levels[0].open;
        Self { levels, depth: 0 }
    }

    /// Writes the next solution's queens into `ranks`, or returns `false`.
    pub(super) fn advance(
        &mut self,
        ranks: &mut [usize],
        monitor: &mut Monitor,
    ) -> Result<bool, SolveError> {
        let (levels, mut depth) = (&mut self.levels[..], self.depth);
        loop {
            while levels[depth].untried == 0 {
                if depth == 0 {
                    return Ok(false);
                }
                depth -= 1;
            }
            monitor.visit(5)?;
            let level = &mut levels[depth];
            level.queen = level.untried & level.untried.wrapping_neg();
            level.untried ^= level.queen;
            let level = *level;
            let Some(next) = levels.get_mut(depth + 1) else { break };
            let distance = next.column - level.column;
            next.ranks = level.ranks | level.queen;
            next.rising = (level.rising | level.queen) >> distance;
            next.falling = (level.falling | level.queen) << distance;
            next.untried = next.open & !(next.ranks | next.rising | next.falling);
            depth += usize::from(next.untried != 0);
        }
        self.depth = depth;
        for level in levels {
            ranks[level.column] = level.queen.trailing_zeros() as usize;
        }
        Ok(true)
    }
}
