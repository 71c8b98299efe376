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
//! `scaling`.
//!
//! Rounding in the test itself is bounded. For it, the multipliers are forced into their ranges and
//! the weights recomputed, so no product overflows or underflows, and each is off by at most 2^-53
//! of itself. Under 3,000 products and a dozen logarithms enter sums below 10^6, which makes the
//! error less than 10^-8. [`MARGIN`] is a hundred times that.

use super::regions::Quota;
use crate::solve::grid::{COLUMN, Cell, FALLING, Grid, RANK, RISING};

/// A power of two, so that masking an index takes the place of a bounds check.
pub(super) const MOST_LINES: usize = 1024;
const MARGIN: f64 = 1e-6;
/// A weight is two of each of the first two and three of the last: from 10^-290 to 10^270.
const STRAIGHT_RANGE: (f64, f64) = (1e-20, 1e90);
const DIAGONAL_RANGE: (f64, f64) = (1e-80, 1.0);
const REGION_RANGE: (f64, f64) = (1e-30, 1e30);

pub(super) type PerLine = [f64; MOST_LINES];

pub(super) fn slot(cell: &Cell, family: usize) -> usize {
    usize::from(cell[family]) % MOST_LINES
}

/// The cells' weights under some multipliers: one for each line, then two for each quota.
#[derive(Debug)]
pub(super) struct Weights {
    pub(super) of_cells: Vec<f64>,
    /// For each quota and each line of its family: 1 inside the region, 0 outside.
    pub(super) insides: Vec<Vec<f64>>,
    /// For each line, its multiplier times those of its regions.
    combined: Box<PerLine>,
    /// For each column, its greatest weight.
    heaviest: Box<PerLine>,
}

impl Weights {
    pub(super) fn new() -> Self {
        let per_line = || Box::new([0.0; MOST_LINES]);
        Self {
            of_cells: Vec::new(),
            insides: Vec::new(),
            combined: per_line(),
            heaviest: per_line(),
        }
    }

    /// Must come first for each new grid or set of quotas.
    pub(super) fn prepare(&mut self, grid: &Grid, quotas: &[Quota]) {
        let inside = |&Quota { region, .. }| {
            grid.family(region.family())
                .map(|line| f64::from(region.has_line(grid, line)))
                .collect()
        };
        self.insides.clear();
        self.insides.extend(quotas.iter().map(inside));
    }

    /// Forces the multipliers into their ranges, and computes the weights afresh.
    pub(super) fn weigh(&mut self, grid: &Grid, quotas: &[Quota], multipliers: &mut [f64]) {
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
        self.of_cells.clear();
        self.of_cells.extend(grid.cells.iter().map(|cell| {
            let on = |family| combined[slot(cell, family)];
            (on(COLUMN) * on(RANK)) * (on(RISING) * on(FALLING))
        }));
    }

    /// By how much, as a logarithm, the greatest weights pass `floor`. If that is negative, there
    /// is no completion.
    pub(super) fn slack(&mut self, grid: &Grid, floor: f64) -> f64 {
        let heaviest = &mut *self.heaviest;
        heaviest[grid.family(COLUMN)].fill(0.0);
        for (cell, &weight) in grid.cells.iter().zip(&self.of_cells) {
            let column = &mut heaviest[slot(cell, COLUMN)];
            *column = if weight > *column { weight } else { *column };
        }
        log_product(&heaviest[grid.family(COLUMN)]) - floor + MARGIN
    }

    /// For each cell, whether taking it in place of its column's heaviest would leave any slack.
    pub(super) fn possible_cells(&self, grid: &Grid, slack: f64) -> Vec<bool> {
        // A ratio too small to hold with full precision rules nothing out.
        let ratio = Some((-slack).exp()).filter(|ratio| ratio.is_normal()).unwrap_or(0.0);
        let cells = grid.cells.iter().zip(&self.of_cells);
        cells.map(|(cell, &weight)| weight >= ratio * self.heaviest[slot(cell, COLUMN)]).collect()
    }
}

/// The logarithm of the least that a completion's weights can multiply to.
pub(super) fn log_floor(grid: &Grid, quotas: &[Quota], multipliers: &[f64]) -> f64 {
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

/// Multiplies each line by the factor for its side of a region.
pub(super) fn scale_sides(lines: &mut [f64], inside: &[f64], [for_inside, for_outside]: [f64; 2]) {
    for (line, &inside) in lines.iter_mut().zip(inside) {
        *line *= if inside > 0.0 { for_inside } else { for_outside };
    }
}

/// Unlike `clamp`, this gives `low` for a NaN, so a multiplier is always a number in its range.
pub(super) fn within(value: f64, (low, high): (f64, f64)) -> f64 {
    let raised = if value > low { value } else { low };
    if raised < high { raised } else { high }
}
