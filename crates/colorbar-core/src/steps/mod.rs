//! The classroom searches, one step at a time.

mod lookahead;
mod textbook;

use std::iter::FusedIterator;

use crate::Puzzle;
use lookahead::{Lookahead, Order};
use textbook::Textbook;

/// Which search to step through. In each, the top bar stays put and costs one try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// From the top down, testing each rotation against the bars above.
    #[default]
    Textbook,
    /// After a placement, strike the rotations that clash with it, and undo it at once if a bar has
    /// none left.
    Forward,
    /// Like `Forward`, taking next the bar with the fewest rotations, the highest on a tie.
    Fewest,
}

/// One try or one backtrack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The bar that was tried or taken back, counted from the top.
    pub bar: usize,
    /// How many steps to the right it was turned.
    pub rotation: usize,
    /// What happened to it.
    pub action: Action,
}

/// What a [`Step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A try that was kept.
    Place,
    /// A try that failed.
    Reject(Clash),
    /// A placement undone: a backtrack.
    Undo(DeadEnd),
}

/// Where a tried bar meets its own colour: the highest such bar, then the leftmost column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clash {
    /// The bar already placed.
    pub bar: usize,
    /// The column in which both show `colour`.
    pub column: usize,
    /// The colour that they share.
    pub colour: usize,
}

/// Why a placement was undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadEnd {
    /// This bar, the next to be placed, was tried at every rotation open to it.
    AllTried(usize),
    /// Every rotation of this bar is struck, so it was never tried.
    AllStruck(usize),
}

/// A search as a lazy iterator of [`Step`]s, which ends at the first solution or when nothing is
/// left to try. A clone goes on from the same point, which is how a player rewinds.
#[derive(Clone, Debug)]
#[must_use]
pub struct Steps {
    search: Search,
    /// With more than N colours, bars that do not clash are still no solution, so no step is taken.
    hopeless: bool,
}

#[derive(Clone, Debug)]
enum Search {
    Textbook(Textbook),
    Lookahead(Lookahead),
}

impl Steps {
    /// The search before its first step. A puzzle with more than N colours has no steps.
    pub fn new(puzzle: &Puzzle, strategy: Strategy) -> Self {
        let search = match strategy {
            Strategy::Textbook => Search::Textbook(Textbook::new(puzzle)),
            Strategy::Forward => Search::Lookahead(Lookahead::new(puzzle, Order::TopDown)),
            Strategy::Fewest => Search::Lookahead(Lookahead::new(puzzle, Order::FewestFirst)),
        };
        Self { search, hopeless: puzzle.colour_totals().len() > puzzle.size() }
    }

    /// The rotation of each bar that is placed, after the steps so far.
    pub fn rotations(&self) -> &[Option<usize>] {
        match &self.search {
            Search::Textbook(search) => &search.rotations,
            Search::Lookahead(search) => &search.rotations,
        }
    }

    /// Whether this rotation of a bar that is not placed is struck and will not be tried.
    /// The textbook search strikes nothing.
    pub fn is_struck(&self, bar: usize, rotation: usize) -> bool {
        matches!(&self.search, Search::Lookahead(search) if search.is_struck(bar, rotation))
    }

    /// The solution, once the steps have reached it.
    pub fn solution(&self) -> Option<Vec<usize>> {
        self.rotations().iter().copied().collect()
    }
}

impl Iterator for Steps {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        match &mut self.search {
            _ if self.hopeless => None,
            Search::Textbook(search) => search.step(),
            Search::Lookahead(search) => search.step(),
        }
    }
}

impl FusedIterator for Steps {}

/// How many rotations of `bar` are tried. Turning all the bars together keeps a solution, so the
/// top bar need not move.
fn rotations_to_try(bar: usize, n: usize) -> usize {
    if bar == 0 { 1 } else { n }
}
