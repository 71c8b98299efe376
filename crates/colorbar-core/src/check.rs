//! Judges a set of rotations. Shares no code with the solvers, so that each can test the other.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fmt;

use crate::Puzzle;

/// The first thing found wrong with a set of rotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// There is not one rotation for each bar.
    Length {
        /// The number of bars.
        expected: usize,
        /// How many rotations were given.
        found: usize,
    },
    /// A column holds a colour twice.
    Repeat {
        /// The two bars, the upper one first.
        bars: (usize, usize),
        /// The column, counted from zero.
        column: usize,
        /// The colour that they share.
        colour: usize,
    },
    /// No column repeats a colour, but the puzzle has more colours than a column has cells.
    TooManyColours(usize),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { expected, found } => {
                write!(f, "there are {found} rotations, but the puzzle has {expected} bars")
            }
            Self::Repeat { bars: (upper, lower), column, colour } => {
                write!(f, "bars {upper} and {lower} both put colour {colour} in column {column}")
            }
            Self::TooManyColours(colours) => {
                write!(f, "the puzzle has {colours} colours, more than a column can hold")
            }
        }
    }
}

impl Error for Fault {}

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
