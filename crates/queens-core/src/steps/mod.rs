//! The classroom searches, one step at a time.

mod lookahead;
mod textbook;

use std::iter::FusedIterator;

use crate::{Board, SolveError, Square, reason};
use lookahead::{Lookahead, Order};
use textbook::Textbook;

/// Which search to step through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Left to right, testing each rank against the queens already placed.
    #[default]
    Textbook,
    /// After a placement, strike the squares that it attacks, and undo it at once if a column has
    /// none left. Blocked squares, and those that given queens attack, are struck from the start.
    Forward,
    /// Like `Forward`, taking next the column with the fewest squares, the leftmost on a tie.
    Fewest,
}

/// One try or one backtrack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Where the queen was tried, or lifted from.
    pub square: Square,
    /// What happened there.
    pub action: Action,
}

/// What a [`Step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A try that was kept.
    Place,
    /// A try that failed.
    Reject(Obstacle),
    /// A placement undone: a backtrack.
    Undo(DeadEnd),
}

/// Why a try failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The square is blocked.
    Blocked,
    /// The queen on this square attacks it.
    Queen(Square),
}

/// Why a placement was undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadEnd {
    /// This column, the next to be filled, was tried on every rank open to it.
    AllTried(usize),
    /// Every square of this column is struck, so it was never tried.
    AllStruck(usize),
}

/// A search as a lazy iterator of [`Step`]s, which ends at the first solution or when nothing is
/// left to try. A clone goes on from the same point, which is how a player rewinds.
#[derive(Clone, Debug)]
#[must_use]
pub struct Steps {
    search: Search,
    /// The given queens already rule out a solution, so there is no step to take.
    hopeless: bool,
}

#[derive(Clone, Debug)]
enum Search {
    Textbook(Textbook),
    Lookahead(Lookahead),
}

impl Steps {
    /// The largest board that can be stepped through.
    pub const MAX_SIZE: usize = 64;

    /// The search before its first step. Given queens stand from the start and cost no step.
    ///
    /// # Errors
    /// [`SolveError::TooLarge`] if the board is larger than [`Steps::MAX_SIZE`].
    pub fn new(board: &Board, strategy: Strategy) -> Result<Self, SolveError> {
        if board.size() > Self::MAX_SIZE {
            return Err(SolveError::TooLarge { limit: Self::MAX_SIZE });
        }
        let search = match strategy {
            Strategy::Textbook => Search::Textbook(Textbook::new(board)),
            Strategy::Forward => Search::Lookahead(Lookahead::new(board, Order::LeftToRight)),
            Strategy::Fewest => Search::Lookahead(Lookahead::new(board, Order::FewestFirst)),
        };
        Ok(Self { search, hopeless: reason::among_givens(board).is_some() })
    }

    /// The rank of each column's queen, given or placed, after the steps so far.
    pub fn ranks(&self) -> &[Option<usize>] {
        match &self.search {
            Search::Textbook(search) => &search.ranks,
            Search::Lookahead(search) => &search.ranks,
        }
    }

    /// Whether `square`, in a column without a queen, is struck and will not be tried.
    /// The textbook search strikes nothing.
    pub fn is_struck(&self, square: Square) -> bool {
        matches!(&self.search, Search::Lookahead(search) if search.is_struck(square))
    }

    /// The solution, once the steps have reached it.
    pub fn solution(&self) -> Option<Vec<usize>> {
        self.ranks().iter().copied().collect::<Option<_>>().filter(|_| !self.hopeless)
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

/// Each column's given queen, if it has one.
fn given_ranks(board: &Board) -> Vec<Option<usize>> {
    let mut ranks = vec![None; board.size()];
    for queen in board.queens() {
        ranks[queen.column] = Some(queen.rank);
    }
    ranks
}
