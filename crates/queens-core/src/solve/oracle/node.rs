//! A node of the searches that use the bound, and how it branches: first on how many queens each
//! region holds, then on placing the likeliest queen or striking it.

use super::bound::MOST_LINES;
use super::regions::{Quota, Region};
use super::scaling::{Effort, Purpose, Scaler, Survey};
use super::tightest::Tightest;
use super::{Search, Verdict};
use crate::monitor::Monitor;
use crate::solve::grid::{COLUMN, Cell, Grid, RANK};
use crate::{SolveError, Square};

/// With this few queens left, plain search is over sooner than a bound.
const PLAIN_SEARCH_QUEENS: usize = 12;
/// Sweeps to make from a parent's multipliers, and after a change that upsets them all.
const WARM_SWEEPS: usize = 6;
const COLD_SWEEPS: usize = 30;

#[derive(Clone, Debug)]
pub(super) struct Node {
    grid: Grid,
    quotas: Vec<Quota>,
    multipliers: Vec<f64>,
    placed: Vec<Square>,
    least_sweeps: usize,
    /// An estimate of the logarithm of the number of completions, to compare nodes of one depth.
    pub(super) promise: f64,
}

impl Node {
    /// Larger grids are beyond the bound's arrays, and their nodes would outgrow memory.
    pub(super) fn takes(grid: &Grid) -> bool {
        grid.lines() <= MOST_LINES && grid.queens <= 128
    }

    pub(super) fn root(grid: &Grid) -> Self {
        // Sums over a line stall the CPU when its cells come one after another.
        let scrambled = |cell: &Cell| {
            (u32::from(cell[COLUMN]) << 16 | u32::from(cell[RANK])).wrapping_mul(0x9e37_79b9)
        };
        let mut grid = grid.clone();
        grid.cells.sort_by_key(scrambled);
        let multipliers = vec![1.0; grid.lines()];
        Self {
            grid,
            quotas: Vec::new(),
            multipliers,
            placed: Vec::new(),
            least_sweeps: COLD_SWEEPS,
            promise: 0.0,
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.quotas.len() + self.placed.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + 8 * (self.grid.cells.capacity() + self.placed.len() * 2)
            + 10 * self.grid.lines()
    }

    fn narrowed(&self, queens: usize, promise: f64, keep: impl Fn(usize, Cell) -> bool) -> Self {
        let (grid, old_index) = self.grid.narrowed(queens, keep);
        let of_lines = old_index.iter().map(|&line| self.multipliers[line]);
        let multipliers =
            of_lines.chain(self.multipliers[self.grid.lines()..].iter().copied()).collect();
        let (quotas, placed) = (self.quotas.clone(), self.placed.clone());
        Self { grid, quotas, multipliers, placed, least_sweeps: WARM_SWEEPS, promise }
    }

    /// `None` if the queen would break a quota.
    fn with_queen(
        &self,
        queen: Cell,
        promise: f64,
        is_possible: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let is_spared = |cell: Cell| {
            (0..4).fold(true, |spared, family| spared & (cell[family] != queen[family]))
        };
        let mut node = self.narrowed(self.grid.queens - 1, promise, |index, cell| {
            is_possible(index) & is_spared(cell)
        });
        node.placed.push(self.grid.square(queen));
        for quota in &mut node.quotas {
            let left = quota.queens.checked_sub(quota.region.has_cell(&self.grid, queen).into());
            quota.queens = left.filter(|&left| left <= node.grid.queens)?;
        }
        Some(node)
    }

    fn with_quota(&self, quota: Quota, promise: f64) -> Self {
        let mut node = Self { least_sweeps: COLD_SWEEPS, promise, ..self.clone() };
        node.quotas.push(quota);
        node.multipliers.extend([1.0, 1.0]);
        node
    }

    /// One child for each number of queens in `region`, the nearest to its weight last.
    fn quota_guesses(&self, region: Region, weights: &[f64], promise: f64) -> Vec<Self> {
        let inside =
            |(&cell, weight): (&Cell, &f64)| weight * f64::from(region.has_cell(&self.grid, cell));
        let expected: f64 = self.grid.cells.iter().zip(weights).map(inside).sum();
        let child = |queens| {
            self.with_quota(Quota { region, queens }, promise - (queens as f64 - expected).powi(2))
        };
        let mut children: Vec<_> = region.possible_quotas(&self.grid).map(child).collect();
        children.sort_by(|one, other| one.promise.total_cmp(&other.promise));
        children
    }

    /// A cell that is the last of its column or rank.
    fn forced_cell(&self) -> Option<Cell> {
        let sizes = self.grid.line_sizes();
        self.grid
            .cells
            .iter()
            .find(|cell| cell[..=RANK].iter().any(|&line| sizes[usize::from(line)] == 1))
            .copied()
    }
}

#[derive(Debug)]
pub(super) struct Brancher {
    regions: [Region; 3],
    scaler: Scaler,
    purpose: Purpose,
    pub(super) plain_search_queens: usize,
}

impl Brancher {
    pub(super) fn new(root: &Grid, purpose: Purpose) -> Self {
        Self {
            regions: Region::all(root),
            scaler: Scaler::new(purpose),
            purpose,
            plain_search_queens: PLAIN_SEARCH_QUEENS,
        }
    }

    /// Returns a completion, or else appends the node's children, the one to try first last.
    pub(super) fn expand(
        &mut self,
        mut node: Node,
        children: &mut Vec<Node>,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Square>>, SolveError> {
        let (grid, cells) = (&node.grid, node.grid.cells.len());
        monitor.visit(1000 + 20 * cells)?;
        if !grid.has_enough_lines() {
            return Ok(None);
        }
        if grid.queens <= self.plain_search_queens {
            let Verdict::Completed(rest) = Tightest::new(grid, None).run(monitor, u64::MAX)? else {
                return Ok(None);
            };
            return Ok(Some([node.placed, rest].concat()));
        }
        if let Some(only) = node.forced_cell() {
            children.extend(node.with_queen(only, node.promise, |_| true));
            return Ok(None);
        }

        // A proof near the root saves the most, so it is worth waiting for.
        let horizon = match self.purpose {
            Purpose::Refute if node.placed.is_empty() && node.least_sweeps == COLD_SWEEPS => 1000.0,
            Purpose::Refute => {
                (8.0 * (0.2 * grid.queens.saturating_sub(14) as f64).exp()).min(1000.0)
            }
            Purpose::Estimate => 8.0,
        };
        let effort = Effort { least_sweeps: node.least_sweeps, horizon };
        let survey =
            self.scaler.survey(grid, &node.quotas, &mut node.multipliers, effort, monitor)?;
        let Some(Survey { possible, weights, promise }) = survey else { return Ok(None) };

        if 10 * possible.iter().filter(|&&is_possible| is_possible).count() < 9 * cells {
            children.push(node.narrowed(grid.queens, promise, |index, _| possible[index]));
        } else if let Some(&region) = self.regions.get(node.quotas.len()) {
            children.extend(node.quota_guesses(region, weights, promise));
        } else {
            let chosen = likeliest_cell(grid, weights);
            let chance = weights[chosen].clamp(0.01, 0.99);
            let is_left = |index, _| possible[index] & (index != chosen);
            children.push(node.narrowed(grid.queens, promise + (1.0 - chance).ln(), is_left));
            children.extend(
                node.with_queen(grid.cells[chosen], promise + chance.ln(), |index| possible[index]),
            );
        }
        Ok(None)
    }
}

/// A heavy cell that also attacks much weight, so that both branches change the problem.
fn likeliest_cell(grid: &Grid, weights: &[f64]) -> usize {
    let cells = || grid.cells.iter().zip(weights);
    let mut sums = vec![0.0; grid.lines()];
    for (cell, weight) in cells() {
        cell.iter().for_each(|&line| sums[usize::from(line)] += weight);
    }
    let mut best = (f64::NEG_INFINITY, 0);
    for (index, (cell, weight)) in cells().enumerate() {
        let score = weight * cell.iter().map(|&line| sums[usize::from(line)] - weight).sum::<f64>();
        if score > best.0 {
            best = (score, index);
        }
    }
    best.1
}
