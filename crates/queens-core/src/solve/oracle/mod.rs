//! Decides exactly whether a grid can be completed.
//!
//! No one search suits every board, so several take turns. `tightest` is cheap per step and wins
//! on sparse boards; `bounded` is dear per step and wins on open ones. Each runs twice: once to
//! the end, which alone can prove that there is no completion, and once in short random dives,
//! which find one sooner when an early choice was unlucky.

mod bounded;
mod multipliers;
mod regions;
#[cfg(test)]
mod tests;
mod tightest;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::grid::Grid;
use crate::count::tune;
use crate::monitor::Monitor;
use crate::{SolveError, Square};
use bounded::Bounded;
use tightest::Tightest;

/// How a turn of some search ended.
#[derive(Debug, PartialEq, Eq)]
enum Verdict {
    Completed(Vec<Square>),
    Impossible,
    Undecided,
}

trait Search {
    /// Goes on until the question is decided or the monitor's work reaches `deadline`.
    fn run(&mut self, monitor: &mut Monitor, deadline: u64) -> Result<Verdict, SolveError>;
}

/// Random numbers from a fixed seed, so that every run does the same work.
#[derive(Clone, Debug)]
struct Noise(Pcg32);

impl Noise {
    fn new() -> Self {
        Self(Pcg32::new(0, 0))
    }

    fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    /// From 0 to 1.
    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }
}

/// Queens that complete `grid`, in no particular order, or `None` if there are none.
pub(super) fn complete(
    grid: &Grid,
    monitor: &mut Monitor,
) -> Result<Option<Vec<Square>>, SolveError> {
    if !grid.has_enough_lines() {
        return Ok(None);
    }
    let is_sparse = 10 * grid.cells.len() < 3 * grid.queens * grid.queens;
    let shares = if is_sparse {
        [tune(3, 16), tune(4, 1), tune(5, 1), tune(6, 1)]
    } else {
        [tune(7, 1), tune(8, 1), tune(9, 8), tune(10, 8)]
    };
    let mut searches: Vec<Box<dyn Search>> = vec![Box::new(Tightest::new(grid, None))];
    let mut turn = 200 * grid.cells.len() as u64;
    loop {
        for (search, share) in searches.iter_mut().zip(shares) {
            match search.run(monitor, monitor.work() + turn * share as u64)? {
                Verdict::Completed(queens) => return Ok(Some(queens)),
                Verdict::Impossible => return Ok(None),
                Verdict::Undecided => {}
            }
        }
        // Most questions are settled in the first turn, so the others are set up only now.
        if searches.len() == 1 {
            searches.push(Box::new(Tightest::new(grid, Some(Noise::new()))));
            if Bounded::takes(grid) {
                searches.push(Box::new(Bounded::new(grid, None)));
                searches.push(Box::new(Bounded::new(grid, Some(Noise::new()))));
            }
        }
        turn += turn / 16;
    }
}
