//! A Lagrangian bound, which proves that an open board has no completion long before any column
//! runs out of squares.
//!
//! Give each line a positive *multiplier*, at most 1 for a diagonal, and each region with a quota
//! two more, for its inside and its outside. A cell's *weight* is the product of those that it
//! lies on. A completion uses each column and rank once, each diagonal at most once, and each side
//! of a region as often as its quota says. So its queens' weights multiply to at least the
//! product of all the multipliers, the regions' raised to their quotas. They also multiply to at
//! most the product of each column's greatest weight. If that is less, there is no completion.
//!
//! This holds for any multipliers, so rounding in their choice does no harm. Good ones come from
//! iterative scaling, which makes the weights on each line add up to 1, or at most 1.
//!
//! Rounding in the test itself is bounded. Weights are recomputed for it from at most seven
//! multipliers within 10^±30, so none overflows or underflows, and each product is off by at most
//! 2^-53 of itself. Under 3,000 products and 1,200 logarithms, each below 700, enter a sum that
//! stays below 2 × 10^5. Its error is under 10^-7, and [`MARGIN`] is ten times that.

use super::regions::Quota;
use crate::solve::grid::{COLUMN, Cell, FALLING, Grid, RANK, RISING};

/// A power of two, so that masking an index takes the place of a bounds check.
pub(super) const MOST_LINES: usize = 1024;
const MARGIN: f64 = 1e-6;
const SMALLEST: f64 = 1e-30;
const LARGEST: f64 = 1e30;
const SWEEPS_PER_TEST: usize = 3;

type PerLine = [f64; MOST_LINES];

fn slot(cell: &Cell, family: usize) -> usize {
    usize::from(cell[family]) % MOST_LINES
}

/// How hard to try for a proof.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub(super) least_sweeps: usize,
    /// Go on while this many more rounds at the present rate would give one.
    pub(super) horizon: f64,
}

/// Working space, which also holds the weights from the last [`Scaler::bound`].
#[derive(Debug)]
pub(super) struct Scaler {
    pub(super) weights: Vec<f64>,
    pub(super) sweeps: usize,
    /// Per line: sums of weights, which then become the factors that correct them.
    factors: Box<PerLine>,
    /// Per line: its multiplier, times those of its regions.
    combined: Box<PerLine>,
    /// For each quota and each line of its family: 1 inside the region, 0 outside.
    insides: Vec<Vec<f64>>,
}

impl Scaler {
    pub(super) fn new() -> Self {
        let per_line = || Box::new([0.0; MOST_LINES]);
        Self {
            weights: Vec::new(),
            sweeps: 0,
            factors: per_line(),
            combined: per_line(),
            insides: Vec::new(),
        }
    }

    /// Improves `multipliers`: one for each line, then two for each quota. Returns `None` if they
    /// prove that there is no completion, and otherwise which cells can still be part of one.
    pub(super) fn bound(
        &mut self,
        grid: &Grid,
        quotas: &[Quota],
        multipliers: &mut [f64],
        effort: Effort,
    ) -> Option<Vec<bool>> {
        self.insides.clear();
        self.insides.extend(quotas.iter().map(|Quota { region, .. }| {
            grid.family(region.family())
                .map(|line| f64::from(region.has_line(grid, line)))
                .collect()
        }));
        self.sweeps = 0;
        let most_sweeps = (8 * effort.least_sweeps).max(3 * effort.horizon as usize);
        let (mut earlier, mut earlier_floor) = (Vec::new(), f64::NEG_INFINITY);
        self.weigh(grid, quotas, multipliers);
        loop {
            for _ in 0..SWEEPS_PER_TEST {
                self.sweep(grid, quotas, multipliers);
            }
            self.weigh(grid, quotas, multipliers);
            let floor = log_floor(grid, quotas, multipliers);
            let slack = self.log_ceiling(grid) - floor + MARGIN;
            if slack < 0.0 {
                return None;
            }
            let has_stalled = (floor - earlier_floor).abs() * effort.horizon < slack;
            if self.sweeps >= most_sweeps || self.sweeps >= effort.least_sweeps && has_stalled {
                // A lighter cell than this, against its column's heaviest, would use up the slack.
                let lightest = (-slack).exp();
                let cells = grid.cells.iter().zip(&self.weights);
                return Some(
                    cells
                        .map(|(cell, &weight)| {
                            weight >= lightest * self.factors[slot(cell, COLUMN)]
                        })
                        .collect(),
                );
            }

            // Scaling crawls near a proof, so while the floor rises, repeat its last move.
            let latest = multipliers.to_vec();
            if floor > earlier_floor && !earlier.is_empty() {
                for (multiplier, before) in multipliers.iter_mut().zip(&earlier) {
                    *multiplier = within(
                        *multiplier * within(*multiplier / before, 0.01, 100.0),
                        SMALLEST,
                        LARGEST,
                    );
                }
                let diagonals = &mut multipliers[grid.family(RISING).start..grid.lines()];
                diagonals
                    .iter_mut()
                    .for_each(|multiplier| *multiplier = within(*multiplier, SMALLEST, 1.0));
                self.weigh(grid, quotas, multipliers);
            }
            (earlier, earlier_floor) = (latest, floor);
        }
    }

    fn weigh(&mut self, grid: &Grid, quotas: &[Quota], multipliers: &[f64]) {
        let (of_lines, of_regions) = multipliers.split_at(grid.lines());
        let combined = &mut *self.combined;
        combined[..of_lines.len()].copy_from_slice(of_lines);
        for ((quota, inside), sides) in quotas.iter().zip(&self.insides).zip(of_regions.chunks(2)) {
            scale_sides(
                &mut combined[grid.family(quota.region.family())],
                inside,
                [sides[0], sides[1]],
            );
        }
        self.weights.clear();
        self.weights.extend(grid.cells.iter().map(|cell| {
            let on = |family| combined[slot(cell, family)];
            (on(COLUMN) * on(RANK)) * (on(RISING) * on(FALLING))
        }));
    }

    /// Corrects each family of lines in turn. The weights lag by the last correction.
    fn sweep(&mut self, grid: &Grid, quotas: &[Quota], multipliers: &mut [f64]) {
        let is_first = self.sweeps % SWEEPS_PER_TEST == 0;
        if is_first {
            self.factors[grid.family(COLUMN)].fill(1.0);
        }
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
        for (cell, weight) in grid.cells.iter().zip(&mut self.weights) {
            *weight *= factors[slot(cell, CORRECTED)];
            factors[slot(cell, NEXT)] += *weight;
        }
    }

    /// Turns a family's sums into the factors that bring them to their targets.
    fn correct(&mut self, grid: &Grid, family: usize, quotas: &[Quota], multipliers: &mut [f64]) {
        let lines = grid.family(family);
        let (of_lines, of_regions) = multipliers.split_at_mut(grid.lines());
        let (sums, so_far) = (&mut self.factors[lines.clone()], &mut self.combined[lines.clone()]);
        so_far.fill(1.0);
        for ((quota, inside), sides) in
            quotas.iter().zip(&self.insides).zip(of_regions.chunks_mut(2))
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
                    let factor = within(targets[side].0 as f64 / targets[side].1, 0.1, 10.0);
                    rescale(&mut sides[side], factor, LARGEST)
                });
                scale_sides(sums, inside, factors);
                scale_sides(so_far, inside, factors);
            }
        }

        let largest = if family >= RISING { 1.0 } else { LARGEST };
        // Overshooting a small correction speeds convergence.
        let overshoot = if self.sweeps == 0 { 0.0 } else { 0.5 };
        for ((sum, multiplier), so_far) in sums.iter_mut().zip(&mut of_lines[lines]).zip(&*so_far) {
            let exact = 1.0 / *sum;
            let extra =
                if exact > 0.5 && exact < 2.0 { 1.0 + overshoot * (exact - 1.0) } else { 1.0 };
            *sum = rescale(multiplier, exact * extra, largest) * so_far;
        }
    }

    /// The logarithm of the product of each column's greatest weight, which is left in `factors`.
    fn log_ceiling(&mut self, grid: &Grid) -> f64 {
        let heaviest = &mut *self.factors;
        heaviest[grid.family(COLUMN)].fill(0.0);
        for (cell, &weight) in grid.cells.iter().zip(&self.weights) {
            let column = &mut heaviest[slot(cell, COLUMN)];
            *column = if weight > *column { weight } else { *column };
        }
        log_product(&heaviest[grid.family(COLUMN)])
    }
}

/// The logarithm of the least that a completion's weights can multiply to.
fn log_floor(grid: &Grid, quotas: &[Quota], multipliers: &[f64]) -> f64 {
    let (of_lines, of_regions) = multipliers.split_at(grid.lines());
    let region = |(quota, sides): (&Quota, &[f64])| {
        quota.queens as f64 * sides[0].ln() + (grid.queens - quota.queens) as f64 * sides[1].ln()
    };
    log_product(of_lines) + quotas.iter().zip(of_regions.chunks(2)).map(region).sum::<f64>()
}

/// Takes a logarithm only when the product nears the end of the range; factors are within 10^±210.
fn log_product(factors: &[f64]) -> f64 {
    let (mut logarithm, mut product) = (0.0, 1.0_f64);
    for factor in factors {
        product *= factor;
        if !(1e-80..1e80).contains(&product) {
            logarithm += product.ln();
            product = 1.0;
        }
    }
    logarithm + product.ln()
}

fn scale_sides(lines: &mut [f64], inside: &[f64], [for_inside, for_outside]: [f64; 2]) {
    for (line, &inside) in lines.iter_mut().zip(inside) {
        *line *= if inside > 0.0 { for_inside } else { for_outside };
    }
}

/// Multiplies by `factor` as far as the range allows, and returns the factor that was applied.
fn rescale(multiplier: &mut f64, factor: f64, largest: f64) -> f64 {
    let before = *multiplier;
    *multiplier = within(before * factor, SMALLEST, largest);
    *multiplier / before
}

/// Unlike `clamp`, this gives `low` for a NaN, so a multiplier is always a number in its range.
fn within(value: f64, low: f64, high: f64) -> f64 {
    let raised = if value > low { value } else { low };
    if raised < high { raised } else { high }
}
