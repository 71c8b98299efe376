//! Branch and bound, depth first: the search that proves an open board impossible.

use super::node::{Brancher, Node};
use super::scaling::Purpose;
use super::{Search, Verdict};
use crate::SolveError;
use crate::monitor::Monitor;
use crate::solve::grid::Grid;

#[derive(Debug)]
pub(super) struct Bounded {
    pub(super) brancher: Brancher,
    /// Nodes still to search, the next one last.
    waiting: Vec<Node>,
}

impl Bounded {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { brancher: Brancher::new(grid, Purpose::Refute), waiting: vec![Node::root(grid)] }
    }
}

impl Search for Bounded {
    fn run(&mut self, monitor: &mut Monitor, deadline: u64) -> Result<Verdict, SolveError> {
        while monitor.work() < deadline {
            let Some(node) = self.waiting.pop() else { return Ok(Verdict::Impossible) };
            if let Some(queens) = self.brancher.expand(node, &mut self.waiting, monitor)? {
                return Ok(Verdict::Completed(queens));
            }
        }
        Ok(Verdict::Undecided)
    }
}
