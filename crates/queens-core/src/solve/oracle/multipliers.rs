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
//! Rounding in the test itself is bounded. For it, the multipliers are forced into their ranges and
//! the weights recomputed, so no product overflows or underflows, and each is off by at most 2^-53
//! of itself. Under 3,000 products and a dozen logarithms enter sums below 10^6, which makes the
//! error less than 10^-8. [`MARGIN`] is a hundred times that.

use super::regions::Quota;
use crate::SolveError;
use crate::monitor::Monitor;
use crate::solve::grid::{COLUMN, Cell, FALLING, Grid, RANK, RISING};

/// A power of two, so that masking an index takes the place of a bounds check.
pub(super) const MOST_LINES: usize = 1024;
const MARGIN: f64 = 1e-6;
/// A weight is two of each of the first two and three of the last: from 10^-290 to 10^270.
const STRAIGHT_RANGE: (f64, f64) = (1e-20, 1e90);
const DIAGONAL_RANGE: (f64, f64) = (1e-80, 1.0);
const REGION_RANGE: (f64, f64) = (1e-30, 1e30);
const SWEEPS_PER_TEST: usize = 3;

type PerLine = [f64; MOST_LINES];

fn slot(cell: &Cell, family: usize) -> usize {
    usize::from(cell[family]) % MOST_LINES
}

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

/// Working space, which also holds the weights from the last [`Scaler::bound`].
#[derive(Debug)]
pub(super) struct Scaler {
    pub(super) weights: Vec<f64>,
    sweeps: usize,
    /// The weights' entropy, which estimates the logarithm of the number of completions.
    pub(super) promise: f64,
    purpose: Purpose,
    /// Per line: sums of weights, which then become the factors that correct them.
    factors: Box<PerLine>,
    /// Per line: its multiplier, times those of its regions.
    combined: Box<PerLine>,
    /// For each quota and each line of its family: 1 inside the region, 0 outside.
    insides: Vec<Vec<f64>>,
}

impl Scaler {
    pub(super) fn new(purpose: Purpose) -> Self {
        let per_line = || Box::new([0.0; MOST_LINES]);
        Self {
            weights: Vec::new(),
            sweeps: 0,
            promise: 0.0,
            purpose,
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
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<bool>>, SolveError> {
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
            monitor.visit(SWEEPS_PER_TEST * (5 * grid.cells.len() + 3 * grid.lines()))?;
            for _ in 0..SWEEPS_PER_TEST {
                self.sweep(grid, quotas, multipliers);
            }
            centre(grid, multipliers);
            self.weigh(grid, quotas, multipliers);
            let floor = log_floor(grid, quotas, multipliers);
            let slack = self.log_ceiling(grid) - floor + MARGIN;
            if slack < 0.0 {
                return Ok(None);
            }
            let floor = floor - self.excess(grid, multipliers);
            let has_stalled = (floor - earlier_floor).abs() * effort.horizon < slack;
            if self.sweeps >= most_sweeps || self.sweeps >= effort.least_sweeps && has_stalled {
                // The squares stand for the first term of Bethe's correction.
                self.promise =
                    1.5 * self.weights.iter().map(|weight| weight * weight).sum::<f64>() - floor;
                // A lighter cell than this, against its column's heaviest, would use up the slack.
                let lightest = (-slack).exp();
                let cells = grid.cells.iter().zip(&self.weights);
                return Ok(Some(
                    cells
                        .map(|(cell, &weight)| {
                            weight >= lightest * self.factors[slot(cell, COLUMN)]
                        })
                        .collect(),
                ));
            }

            // Scaling crawls near a proof, so while the floor rises, repeat its last move.
            let latest = multipliers.to_vec();
            if floor > earlier_floor && !earlier.is_empty() {
                for (multiplier, before) in multipliers.iter_mut().zip(&earlier) {
                    *multiplier *= within(*multiplier / before, (0.01, 100.0));
                }
                self.weigh(grid, quotas, multipliers);
            }
            (earlier, earlier_floor) = (latest, floor);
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

    fn weigh(&mut self, grid: &Grid, quotas: &[Quota], multipliers: &mut [f64]) {
        let (of_lines, of_regions) = multipliers.split_at_mut(grid.lines());
        let (straight, diagonal) = of_lines.split_at_mut(grid.family(RISING).start);
        for (part, range) in [
            (straight, STRAIGHT_RANGE),
            (diagonal, DIAGONAL_RANGE),
            (&mut *of_regions, REGION_RANGE),
        ] {
            part.iter_mut().for_each(|multiplier| *multiplier = within(*multiplier, range));
        }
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
                    let factor = within(targets[side].0 as f64 / targets[side].1, (0.1, 10.0));
                    sides[side] *= factor;
                    factor
                });
                scale_sides(sums, inside, factors);
                scale_sides(so_far, inside, factors);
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
        for ((sum, multiplier), so_far) in sums.iter_mut().zip(&mut of_lines[lines]).zip(&*so_far) {
            let load = *sum + share * *multiplier;
            let stretch =
                if load > 0.5 && load < 2.0 { 1.0 + overshoot * (load - 1.0) } else { 1.0 };
            let factor = 1.0 / within(load * stretch, (stop * *multiplier + 1e-9, 1e9));
            *multiplier *= factor;
            *sum = factor * so_far;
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

/// The logarithm of the least that a completion's weights can multiply to.
fn log_floor(grid: &Grid, quotas: &[Quota], multipliers: &[f64]) -> f64 {
    let (of_lines, of_regions) = multipliers.split_at(grid.lines());
    let region = |(quota, sides): (&Quota, &[f64])| {
        quota.queens as f64 * sides[0].ln() + (grid.queens - quota.queens) as f64 * sides[1].ln()
    };
    log_product(of_lines) + quotas.iter().zip(of_regions.chunks(2)).map(region).sum::<f64>()
}

/// Adds the exponents and multiplies the mantissas, which needs no logarithm for each factor.
/// The factors must be positive and normal.
fn log_product(factors: &[f64]) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    let one = 1_f64.to_bits();
    let of_part = |part: &[f64]| {
        let bits = part.iter().map(|factor| factor.to_bits());
        let exponent: i64 = bits.clone().map(|bits| (bits >> 52) as i64 - 1023).sum();
        let mantissa: f64 = bits.map(|bits| f64::from_bits(bits & MANTISSA | one)).product();
        exponent as f64 * std::f64::consts::LN_2 + mantissa.ln()
    };
    factors.chunks(512).map(of_part).sum()
}

fn scale_sides(lines: &mut [f64], inside: &[f64], [for_inside, for_outside]: [f64; 2]) {
    for (line, &inside) in lines.iter_mut().zip(inside) {
        *line *= if inside > 0.0 { for_inside } else { for_outside };
    }
}

/// Unlike `clamp`, this gives `low` for a NaN, so a multiplier is always a number in its range.
fn within(value: f64, (low, high): (f64, f64)) -> f64 {
    let raised = if value > low { value } else { low };
    if raised < high { raised } else { high }
}
