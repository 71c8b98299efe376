//! Branch and bound: guess how many queens each region holds, then place the likeliest queen or
//! strike it, and drop every node that the Lagrangian bound refutes.

use super::multipliers::{Effort, MOST_LINES, Scaler};
use super::regions::{Quota, Region};
use super::tightest::Tightest;
use super::{Noise, Search, Verdict};
use crate::count::tune;
use crate::monitor::Monitor;
use crate::solve::grid::{COLUMN, Cell, Grid, RANK, RISING};
use crate::{SolveError, Square};

/// With this few queens left, plain search is over sooner than a bound.
pub(super) const PLAIN_SEARCH_QUEENS: usize = 13;
const NODES_PER_DIVE: usize = 500;
/// Sweeps to make from a parent's multipliers, and after a change that upsets them all.
const WARM_SWEEPS: usize = 6;
const COLD_SWEEPS: usize = 30;

#[derive(Clone, Debug)]
struct Node {
    grid: Grid,
    quotas: Vec<Quota>,
    multipliers: Vec<f64>,
    placed: Vec<Square>,
    least_sweeps: usize,
}

impl Node {
    fn narrowed(&self, queens: usize, keep: impl Fn(usize, Cell) -> bool) -> Self {
        let (grid, old_index) = self.grid.narrowed(queens, keep);
        let of_lines = old_index.iter().map(|&line| self.multipliers[line]);
        let multipliers =
            of_lines.chain(self.multipliers[self.grid.lines()..].iter().copied()).collect();
        let (quotas, placed) = (self.quotas.clone(), self.placed.clone());
        Self { grid, quotas, multipliers, placed, least_sweeps: WARM_SWEEPS }
    }

    /// `None` if the queen would break a quota.
    fn with_queen(&self, queen: Cell, is_possible: impl Fn(usize) -> bool) -> Option<Self> {
        let is_spared = |cell: Cell| {
            (0..4).fold(true, |spared, family| spared & (cell[family] != queen[family]))
        };
        let mut node =
            self.narrowed(self.grid.queens - 1, |index, cell| is_possible(index) & is_spared(cell));
        node.placed.push(self.grid.square(queen));
        for quota in &mut node.quotas {
            let left = quota.queens.checked_sub(quota.region.has_cell(&self.grid, queen).into());
            quota.queens = left.filter(|&left| left <= node.grid.queens)?;
        }
        Some(node)
    }

    fn with_quota(&self, quota: Quota, least_sweeps: usize) -> Self {
        let mut node = Self { least_sweeps, ..self.clone() };
        node.quotas.push(quota);
        node.multipliers.extend([1.0, 1.0]);
        node
    }
}

#[derive(Debug)]
pub(super) struct Bounded {
    root: Node,
    regions: [Region; 3],
    /// Nodes still to search, the next one last.
    waiting: Vec<Node>,
    scaler: Scaler,
    pub(super) plain_search_queens: usize,
    /// With noise, the search varies its choices and restarts after each short dive.
    noise: Option<Noise>,
    nodes: usize,
}

impl Bounded {
    /// Larger grids are beyond the bound's arrays, and its stack would outgrow memory.
    pub(super) fn takes(grid: &Grid) -> bool {
        grid.lines() <= MOST_LINES && grid.queens <= 128
    }

    pub(super) fn new(grid: &Grid, noise: Option<Noise>) -> Self {
        // Sums over a line stall the CPU when its cells come one after another.
        let mut grid = grid.clone();
        grid.cells.sort_by_key(|cell| {
            (u32::from(cell[COLUMN]) << 16 | u32::from(cell[RANK])).wrapping_mul(0x9e37_79b9)
        });
        let regions = Region::all(&grid);
        let multipliers = vec![1.0; grid.lines()];
        let root = Node {
            grid,
            quotas: Vec::new(),
            multipliers,
            placed: Vec::new(),
            least_sweeps: COLD_SWEEPS,
        };
        let (waiting, scaler) = (vec![root.clone()], Scaler::new());
        Self {
            root,
            regions,
            waiting,
            scaler,
            plain_search_queens: tune(11, PLAIN_SEARCH_QUEENS),
            noise,
            nodes: 0,
        }
    }

    /// Returns a completion, or else leaves the node's children waiting.
    fn expand(
        &mut self,
        mut node: Node,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Square>>, SolveError> {
        let (grid, cells) = (&node.grid, node.grid.cells.len());
        monitor.visit(500 + 10 * cells)?;
        if !grid.has_enough_lines() {
            return Ok(None);
        }
        if grid.queens <= self.plain_search_queens {
            let Verdict::Completed(rest) = Tightest::new(grid, None).run(monitor, u64::MAX)? else {
                return Ok(None);
            };
            return Ok(Some([node.placed, rest].concat()));
        }
        let sizes = grid.line_sizes();
        if let Some(&only) = grid
            .cells
            .iter()
            .find(|cell| cell[..=RANK].iter().any(|&line| sizes[usize::from(line)] == 1))
        {
            self.waiting.extend(node.with_queen(only, |_| true));
            return Ok(None);
        }
        // A diagonal of one square constrains nothing.
        for line in (grid.family(RISING).start..grid.lines()).filter(|&line| sizes[line] == 1) {
            node.multipliers[line] = 1.0;
        }

        // A proof near the root saves the most, so it is worth waiting for.
        let depth_to_go = grid.queens.saturating_sub(14) as f64;
        let horizon =
            if self.noise.is_some() { 8.0 } else { (8.0 * (0.45 * depth_to_go).exp()).min(2000.0) };
        let effort = Effort { least_sweeps: node.least_sweeps, horizon };
        let possible = self.scaler.bound(grid, &node.quotas, &mut node.multipliers, effort);
        monitor.visit(self.scaler.sweeps * (3 * cells + 2 * grid.lines()))?;
        let Some(possible) = possible else { return Ok(None) };

        if 10 * possible.iter().filter(|&&is_possible| is_possible).count() < 9 * cells {
            self.waiting.push(node.narrowed(grid.queens, |index, _| possible[index]));
        } else if let Some(&region) = self.regions.get(node.quotas.len()) {
            self.guess_quota(&node, region);
        } else {
            let chosen = self.likeliest_cell(grid);
            self.waiting
                .push(node.narrowed(grid.queens, |index, _| possible[index] & (index != chosen)));
            self.waiting.extend(node.with_queen(grid.cells[chosen], |index| possible[index]));
        }
        Ok(None)
    }

    /// One child for each number of queens in `region`, those nearest its weight first.
    fn guess_quota(&mut self, node: &Node, region: Region) {
        let cells = node.grid.cells.iter().zip(&self.scaler.weights);
        let weight: f64 = cells
            .filter(|&(&cell, _)| region.has_cell(&node.grid, cell))
            .map(|(_, weight)| weight)
            .sum();
        let expected =
            weight + self.noise.as_mut().map_or(0.0, |noise| (noise.fraction() - 0.5) / 2.0);
        let mut quotas: Vec<_> = region.possible_quotas(&node.grid).collect();
        quotas
            .sort_by(|&a, &b| (b as f64 - expected).abs().total_cmp(&(a as f64 - expected).abs()));
        let least_sweeps = if self.noise.is_some() { COLD_SWEEPS / 2 } else { COLD_SWEEPS };
        self.waiting.extend(
            quotas
                .into_iter()
                .map(|queens| node.with_quota(Quota { region, queens }, least_sweeps)),
        );
    }

    /// A heavy cell that also attacks much weight, so that both branches change the problem.
    fn likeliest_cell(&mut self, grid: &Grid) -> usize {
        let cells = || grid.cells.iter().zip(&self.scaler.weights);
        let mut sums = vec![0.0; grid.lines()];
        for (cell, weight) in cells() {
            cell.iter().for_each(|&line| sums[usize::from(line)] += weight);
        }
        let mut best = (f64::NEG_INFINITY, 0);
        for (index, (cell, weight)) in cells().enumerate() {
            let attacked: f64 = cell.iter().map(|&line| sums[usize::from(line)] - weight).sum();
            let score = weight
                * attacked
                * self.noise.as_mut().map_or(1.0, |noise| 1.0 + noise.fraction() / 2.0);
            if score > best.0 {
                best = (score, index);
            }
        }
        best.1
    }
}

impl Search for Bounded {
    fn run(&mut self, monitor: &mut Monitor, deadline: u64) -> Result<Verdict, SolveError> {
        while monitor.work() < deadline {
            let Some(node) = self.waiting.pop() else { return Ok(Verdict::Impossible) };
            if let Some(queens) = self.expand(node, monitor)? {
                return Ok(Verdict::Completed(queens));
            }
            self.nodes += 1;
            if self.noise.is_some() && self.nodes % NODES_PER_DIVE == 0 {
                self.waiting = vec![self.root.clone()];
            }
        }
        Ok(Verdict::Undecided)
    }
}
