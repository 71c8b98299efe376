//! For each pair of bars, the rotations at which they do not clash.

use crate::bits;

/// Whether two bars clash depends only on the difference of their rotations, so one set of
/// differences for each pair describes the whole puzzle.
#[derive(Debug)]
pub(crate) struct Offsets {
    n: usize,
    bars: usize,
    fitting: Vec<u64>,
}

impl Offsets {
    /// The table for any number of bars of `n` cells each.
    pub(crate) fn new(bars: &[Vec<usize>], n: usize) -> Self {
        // Sorted by colour, a bar's cells can be matched against another's in one pass.
        let sorted: Vec<_> = bars.iter().map(|bar| positions_by_colour(bar)).collect();
        let mut fitting = Vec::with_capacity(bars.len() * bars.len());
        for placed in &sorted {
            for other in &sorted {
                fitting.push(bits::below(n) & !clashing(placed, other, n));
            }
        }
        Self { n, bars: bars.len(), fitting }
    }

    /// The rotations of `other` that fit beside `placed` at `rotation`.
    #[inline]
    pub(crate) fn fitting(&self, placed: usize, rotation: usize, other: usize) -> u64 {
        bits::turned(self.fitting[placed * self.bars + other], rotation, self.n)
    }
}

/// Each colour of a bar, in increasing order, with the set of its positions.
pub(crate) fn positions_by_colour(bar: &[usize]) -> Vec<(usize, u64)> {
    let mut colours = std::collections::BTreeMap::new();
    for (position, &colour) in bar.iter().enumerate() {
        *colours.entry(colour).or_insert(0) |= 1 << position;
    }
    colours.into_iter().collect()
}

/// The rotations of `other` that bring one of its colours under the same colour of `placed`.
fn clashing(placed: &[(usize, u64)], other: &[(usize, u64)], n: usize) -> u64 {
    let (mut rotations, mut p, mut o) = (0, 0, 0);
    while let (Some(&(colour, targets)), Some(&(other_colour, positions))) =
        (placed.get(p), other.get(o))
    {
        if colour == other_colour {
            for position in bits::members(positions) {
                rotations |= bits::turned(targets, n - position, n);
            }
        }
        p += usize::from(colour <= other_colour);
        o += usize::from(other_colour <= colour);
    }
    rotations
}
