//! Judges a set of rotations. Shares no code with the solvers, so that each can test the other.

use std::collections::{HashMap, HashSet};

use crate::Puzzle;

/// The first thing found wrong with a set of rotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// There is not one rotation for each bar.
    #[error("there are {found} rotations, but the puzzle has {expected} bars")]
    Length {
        /// The number of bars.
        expected: usize,
        /// How many rotations were given.
        found: usize,
    },
    /// A column holds a colour twice.
    #[error("bars {} and {} both put colour {colour} in column {column}", bars.0, bars.1)]
    Repeat {
        /// The two bars, the upper one first.
        bars: (usize, usize),
        /// The column, counted from zero.
        column: usize,
        /// The colour that they share.
        colour: usize,
    },
    /// No column repeats a colour, but the puzzle has more colours than a column has cells.
    #[error("the puzzle has {0} colours, more than a column can hold")]
    TooManyColours(usize),
}

/// Checks that `rotations`, one for each bar, solve `puzzle`. The top bar may be turned too, and
/// N rotations bring a bar back to where it began.
///
/// # Errors
/// With the first [`Fault`] found.
pub fn check(puzzle: &Puzzle, rotations: &[usize]) -> Result<(), Fault> {
    let n = puzzle.size();
    if rotations.len() != n {
        return Err(Fault::Length { expected: n, found: rotations.len() });
    }
    let mut holders = HashMap::new();
    for (bar, colours) in puzzle.rotated(rotations).into_iter().enumerate() {
        for (column, colour) in colours.into_iter().enumerate() {
            if let Some(above) = holders.insert((column, colour), bar) {
                return Err(Fault::Repeat { bars: (above, bar), column, colour });
            }
        }
    }
    match puzzle.bars().iter().flatten().collect::<HashSet<_>>().len() {
        colours if colours > n => Err(Fault::TooManyColours(colours)),
        _ => Ok(()),
    }
}
