//! Why a puzzle has no solution.

/// Why a puzzle has no solution. Bars and positions count from zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The puzzle does not have exactly N colours.
    ColourCount {
        /// How many it has.
        found: usize,
        /// The colour that occurs least, which is often a typing slip.
        rarest: usize,
    },
    /// These two bars share some column's colour however they are turned.
    AlwaysClash(usize, usize),
    /// A colour occurs more than N times, so some column must hold it twice.
    TooOften {
        /// The colour.
        colour: usize,
        /// How many cells hold it.
        count: usize,
    },
    /// No bar repeats a colour, and two colours' positions add up to different sums modulo N.
    /// A rotation adds one to every colour's sum, and in a solution all the sums are equal.
    PositionSums {
        /// The two colours.
        colours: (usize, usize),
        /// For each, the sum of its positions in all the bars as given.
        sums: (usize, usize),
    },
    /// These bars, in increasing order, cannot be fitted together even without the others.
    CannotFit(Vec<usize>),
    /// No short reason was found: the search ruled out every set of rotations.
    Exhausted,
}
