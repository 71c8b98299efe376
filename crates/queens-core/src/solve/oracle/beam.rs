//! Cyclic best-first search: the search that finds a rare completion of an open board.
//!
//! Depth-first search spends its time under its first few choices, good or bad. This one passes
//! down the depths again and again, each time expanding the most promising node of each.

use super::node::{Brancher, Node};
use super::scaling::Purpose;
use super::{Search, Verdict};
use crate::SolveError;
use crate::monitor::Monitor;
use crate::solve::grid::Grid;

/// What the waiting nodes may take. Beyond it the least promising are forgotten.
const MEMORY: usize = 96 << 20;

#[derive(Debug)]
pub(super) struct Beam {
    pub(super) brancher: Brancher,
    /// For each depth, its waiting nodes, the most promising last.
    depths: Vec<Vec<Node>>,
    next_depth: usize,
    has_forgotten: bool,
}

impl Beam {
    pub(super) fn new(grid: &Grid) -> Self {
        let mut depths = vec![Vec::new(); grid.queens + 4];
        depths[0].push(Node::root(grid));
        Self {
            brancher: Brancher::new(grid, Purpose::Estimate),
            depths,
            next_depth: 0,
            has_forgotten: false,
        }
    }

    fn take(&mut self) -> Option<Node> {
        let mut cycle = (self.next_depth..self.depths.len()).chain(0..self.next_depth);
        let depth = cycle.find(|&depth| !self.depths[depth].is_empty())?;
        self.next_depth = depth + 1;
        self.depths[depth].pop()
    }

    fn put(&mut self, node: Node) {
        let room = MEMORY / self.depths.len() / node.bytes();
        let waiting = &mut self.depths[node.depth()];
        waiting.insert(waiting.partition_point(|other| other.promise <= node.promise), node);
        if waiting.len() > room {
            waiting.drain(..waiting.len() / 8);
            self.has_forgotten = true;
        }
    }
}

impl Search for Beam {
    fn run(&mut self, monitor: &mut Monitor, deadline: u64) -> Result<Verdict, SolveError> {
        let mut children = Vec::new();
        while monitor.work() < deadline {
            let Some(node) = self.take() else {
                return Ok(if self.has_forgotten {
                    Verdict::Undecided
                } else {
                    Verdict::Impossible
                });
            };
            if let Some(queens) = self.brancher.expand(node, &mut children, monitor)? {
                return Ok(Verdict::Completed(queens));
            }
            children.drain(..).for_each(|child| self.put(child));
        }
        Ok(Verdict::Undecided)
    }
}
