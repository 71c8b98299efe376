//! Decides exactly whether a grid can be completed.
//!
//! No one search suits every board, so four take turns. On sparse boards the cheap steps of
//! `tightest` win: it runs once to the end, and once in short random dives. On open boards a dear
//! but strong bound wins: `bounded` uses it to refute, and `beam` to steer.

mod beam;
mod bound;
mod bounded;
mod node;
mod regions;
mod scaling;
#[cfg(test)]
mod tests;
mod tightest;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::grid::Grid;
use crate::monitor::Monitor;
use crate::{SolveError, Square};
use beam::Beam;
use bounded::Bounded;
use node::Node;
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
    let (plain_share, bound_share) = if is_sparse { (32, 1) } else { (1, 16) };
    let mut searches: Vec<(Box<dyn Search>, u64)> =
        vec![(Box::new(Tightest::new(grid, None)), plain_share)];
    let turn = (200 * grid.cells.len() as u64).max(50_000);
    let mut round = 0;
    loop {
        // Most questions are settled at once, so the other searches are set up only when needed.
        if round == 1 {
            searches.push((Box::new(Tightest::new(grid, Some(Noise::new()))), 1));
        }
        if round == 1 + grid.queens / 16 && Node::takes(grid) {
            searches.push((Box::new(Bounded::new(grid)), bound_share));
            searches.push((Box::new(Beam::new(grid)), bound_share / 2 + 1));
        }
        for (search, share) in &mut searches {
            match search.run(monitor, monitor.work() + turn * *share)? {
                Verdict::Completed(queens) => return Ok(Some(queens)),
                Verdict::Impossible => return Ok(None),
                Verdict::Undecided => {}
            }
        }
        round += 1;
    }
}
