//! Chooses multipliers for the bound by iterative scaling: family by family, each line's
//! multiplier is corrected so that its cells' weights add up to 1, or for a diagonal at most 1.

use super::bound::{MOST_LINES, PerLine, Weights, log_floor, scale_sides, slot, within};
use super::regions::Quota;
use crate::SolveError;
use crate::monitor::Monitor;
use crate::solve::grid::{COLUMN, FALLING, Grid, RANK, RISING};

const SWEEPS_PER_TEST: usize = 3;

/// What the weights are mainly for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The tightest bound: a diagonal's multiplier drops below 1 only once the diagonal is full.
    Refute,
    /// Weights close to each cell's chance of holding a queen: a diagonal's multiplier is its
    /// chance of staying empty.
    Estimate,
}

/// How hard to try for a proof.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub(super) least_sweeps: usize,
    /// Go on while this many more rounds at the present rate would give one.
    pub(super) horizon: f64,
}

/// What is known of a grid that the bound did not refute.
#[derive(Debug)]
pub(super) struct Survey<'a> {
    /// For each cell, whether it can still be part of a completion.
    pub(super) possible: Vec<bool>,
    pub(super) weights: &'a [f64],
    /// The weights' entropy, which estimates the logarithm of the number of completions.
    pub(super) promise: f64,
}

#[derive(Debug)]
pub(super) struct Scaler {
    purpose: Purpose,
    weights: Weights,
    sweeps: usize,
    /// For each line, the sum of its weights, which then becomes the factor that corrects them.
    factors: Box<PerLine>,
    /// For each line, the part of that factor which its regions contribute.
    region_factors: Box<PerLine>,
}

impl Scaler {
    pub(super) fn new(purpose: Purpose) -> Self {
        let per_line = || Box::new([0.0; MOST_LINES]);
        Self {
            purpose,
            weights: Weights::new(),
            sweeps: 0,
            factors: per_line(),
            region_factors: per_line(),
        }
    }

    /// Improves `multipliers`, and returns `None` if they come to prove that there is no completion.
    pub(super) fn survey(
        &mut self,
        grid: &Grid,
        quotas: &[Quota],
        multipliers: &mut [f64],
        effort: Effort,
        monitor: &mut Monitor,
    ) -> Result<Option<Survey<'_>>, SolveError> {
        self.weights.prepare(grid, quotas);
        self.weights.weigh(grid, quotas, multipliers);
        self.sweeps = 0;
        let most_sweeps = (8 * effort.least_sweeps).max(SWEEPS_PER_TEST * effort.horizon as usize);
        let (mut earlier, mut earlier_goal) = (Vec::new(), f64::NEG_INFINITY);
        loop {
            monitor.visit(SWEEPS_PER_TEST * (5 * grid.cells.len() + 3 * grid.lines()))?;
            self.factors[grid.family(COLUMN)].fill(1.0);
            for _ in 0..SWEEPS_PER_TEST {
                self.sweep(grid, quotas, multipliers);
            }
            centre(grid, multipliers);
            self.weights.weigh(grid, quotas, multipliers);
            let floor = log_floor(grid, quotas, multipliers);
            let slack = self.weights.slack(grid, floor);
            if slack < 0.0 {
                return Ok(None);
            }

            let goal = floor - self.excess(grid, multipliers);
            let has_stalled = (goal - earlier_goal).abs() * effort.horizon < slack;
            if self.sweeps >= most_sweeps || self.sweeps >= effort.least_sweeps && has_stalled {
                let weights = &self.weights.of_cells;
                // The squares stand for the first term of Bethe's correction.
                let promise =
                    1.5 * weights.iter().map(|weight| weight * weight).sum::<f64>() - goal;
                return Ok(Some(Survey {
                    possible: self.weights.possible_cells(grid, slack),
                    weights,
                    promise,
                }));
            }

            // Scaling crawls near a proof, so while it gains, repeat its last move.
            let latest = multipliers.to_vec();
            if goal > earlier_goal && !earlier.is_empty() {
                for (multiplier, before) in multipliers.iter_mut().zip(&earlier) {
                    *multiplier *= within(*multiplier / before, (0.01, 100.0));
                }
                self.weights.weigh(grid, quotas, multipliers);
            }
            (earlier, earlier_goal) = (latest, goal);
        }
    }

    /// What to take from the floor to get the quantity that scaling drives upwards.
    fn excess(&self, grid: &Grid, multipliers: &[f64]) -> f64 {
        let diagonals = &multipliers[grid.family(RISING).start..grid.lines()];
        match self.purpose {
            Purpose::Estimate => diagonals.iter().map(|empty| empty - 1.0).sum(),
            Purpose::Refute => 0.0,
        }
    }

    /// Corrects each family of lines in turn. The weights lag by the last correction.
    fn sweep(&mut self, grid: &Grid, quotas: &[Quota], multipliers: &mut [f64]) {
        self.apply_and_sum::<COLUMN, FALLING>(grid);
        self.correct(grid, FALLING, quotas, multipliers);
        self.apply_and_sum::<FALLING, RISING>(grid);
        self.correct(grid, RISING, quotas, multipliers);
        self.apply_and_sum::<RISING, RANK>(grid);
        self.correct(grid, RANK, quotas, multipliers);
        self.apply_and_sum::<RANK, COLUMN>(grid);
        self.correct(grid, COLUMN, quotas, multipliers);
        self.sweeps += 1;
    }

    fn apply_and_sum<const CORRECTED: usize, const NEXT: usize>(&mut self, grid: &Grid) {
        let factors = &mut *self.factors;
        factors[grid.family(NEXT)].fill(f64::MIN_POSITIVE);
        for (cell, weight) in grid.cells.iter().zip(&mut self.weights.of_cells) {
            *weight *= factors[slot(cell, CORRECTED)];
            factors[slot(cell, NEXT)] += *weight;
        }
    }

    /// Turns a family's sums into the factors that bring them to their targets.
    fn correct(&mut self, grid: &Grid, family: usize, quotas: &[Quota], multipliers: &mut [f64]) {
        let lines = grid.family(family);
        let (of_lines, of_regions) = multipliers.split_at_mut(grid.lines());
        let (sums, of_its_regions) =
            (&mut self.factors[lines.clone()], &mut self.region_factors[lines.clone()]);
        of_its_regions.fill(1.0);
        for ((quota, inside), sides) in
            quotas.iter().zip(&self.weights.insides).zip(of_regions.chunks_mut(2))
        {
            if quota.region.family() == family {
                let (total, within_region) = (sums.iter().zip(inside))
                    .fold((0.0, 0.0), |(all, part), (sum, inside)| {
                        (all + sum, part + sum * inside)
                    });
                let targets = [
                    (quota.queens, within_region),
                    (grid.queens - quota.queens, total - within_region),
                ];
                let factors = [0, 1].map(|side| {
                    let factor = within(targets[side].0 as f64 / targets[side].1, (0.1, 10.0));
                    sides[side] *= factor;
                    factor
                });
                scale_sides(sums, inside, factors);
                scale_sides(of_its_regions, inside, factors);
            }
        }

        // A diagonal's multiplier either stops at 1, or takes a share of its sum.
        let (stop, share) = match self.purpose {
            _ if family < RISING => (0.0, 0.0),
            Purpose::Refute => (1.0, 0.0),
            Purpose::Estimate => (0.0, 1.0),
        };
        // Overshooting a small correction speeds convergence.
        let overshoot = if self.sweeps == 0 { 0.0 } else { 0.5 };
        for ((sum, multiplier), of_its_regions) in
            sums.iter_mut().zip(&mut of_lines[lines]).zip(&*of_its_regions)
        {
            let load = *sum + share * *multiplier;
            let stretch =
                if load > 0.5 && load < 2.0 { 1.0 + overshoot * (load - 1.0) } else { 1.0 };
            let factor = 1.0 / within(load * stretch, (stop * *multiplier + 1e-9, 1e9));
            *multiplier *= factor;
            *sum = factor * of_its_regions;
        }
    }
}

/// A factor can move between all columns, all ranks, and both sides of a region without changing
/// any weight. Momentum would carry such a drift out of range, so this evens it out.
fn centre(grid: &Grid, multipliers: &mut [f64]) {
    let (of_lines, of_regions) = multipliers.split_at_mut(grid.lines());
    let mut common = 1.0;
    for sides in of_regions.chunks_mut(2) {
        let mean = (sides[0] * sides[1]).sqrt();
        sides.iter_mut().for_each(|side| *side /= mean);
        common *= mean;
    }
    let (columns, ranks) = of_lines[..2 * grid.queens].split_at_mut(grid.queens);
    let least = |lines: &[f64]| {
        lines.iter().fold(f64::MAX, |least, &line| if line < least { line } else { least })
    };
    let for_columns = (common * least(ranks) / least(columns)).sqrt();
    columns.iter_mut().for_each(|column| *column *= for_columns);
    ranks.iter_mut().for_each(|rank| *rank *= common / for_columns);
}
