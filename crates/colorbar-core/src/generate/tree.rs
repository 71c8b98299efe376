//! The size of the textbook search's dead ends.

use crate::bits;
use crate::offsets::Offsets;

/// The textbook search's whole tree. Random bars seldom fit, so it has only hundreds of nodes.
pub(super) struct Tree {
    n: usize,
    offsets: Offsets,
}

impl Tree {
    pub(super) fn new(bars: &[Vec<usize>]) -> Self {
        Self { n: bars.len(), offsets: Offsets::new(bars, bars.len()) }
    }

    pub(super) fn every_pair_can_fit(&self) -> bool {
        (0..self.n).all(|bar| (0..bar).all(|above| self.offsets.fitting(above, 0, bar) != 0))
    }

    pub(super) fn is_unsolvable(&self) -> bool {
        self.backtracks_to_undo(&mut Vec::new(), 0).is_some()
    }

    /// For a solved grid: at `[bar][r]`, the backtracks that it costs to start that bar `r` steps
    /// short of its place. `None` if the grid has a second solution.
    pub(super) fn costs_if_unique(&self) -> Option<Vec<Vec<usize>>> {
        let mut costs = vec![vec![0]];
        for bar in 1..self.n {
            let mut above = vec![0; bar];
            let fitting = self.fitting(&above);
            let (mut total, mut totals) = (0, vec![0]);
            // One step short, the search meets rotation N-1 first; two steps short, N-2 as well.
            for wrong in (1..self.n).rev() {
                if fitting >> wrong & 1 == 1 {
                    total += self.backtracks_to_undo(&mut above, wrong)?;
                }
                totals.push(total);
            }
            costs.push(totals);
        }
        Some(costs)
    }

    /// The backtracks from placing the next bar at `rotation` to taking it back, or `None` if that
    /// leads to a solution.
    fn backtracks_to_undo(&self, placed: &mut Vec<usize>, rotation: usize) -> Option<usize> {
        if placed.len() + 1 == self.n {
            return None;
        }
        placed.push(rotation);
        let below: Option<usize> = bits::members(self.fitting(placed))
            .map(|next| self.backtracks_to_undo(placed, next))
            .sum();
        placed.pop();
        Some(below? + 1)
    }

    /// The rotations at which the next bar fits under those `placed`.
    fn fitting(&self, placed: &[usize]) -> u64 {
        placed.iter().enumerate().fold(bits::below(self.n), |fitting, (above, &rotation)| {
            fitting & self.offsets.fitting(above, rotation, placed.len())
        })
    }
}
