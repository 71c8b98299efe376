//! The exact solvers behind one front.

use crate::monitor::Monitor;
use crate::{Board, Progress, Reason, SolveError, Square, reason};

/// What a finished search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The rank of each column's queen.
    Solved(Vec<usize>),
    /// There is no solution.
    Impossible(Reason),
}

/// Solves, lists or counts one board.
#[derive(Debug)]
pub struct Solver<'a> {
    board: &'a Board,
    monitor: Monitor<'a>,
}

impl<'a> Solver<'a> {
    /// A solver that runs until it has the answer.
    pub fn new(board: &'a Board) -> Self {
        Self { board, monitor: Monitor::new(|_| false) }
    }

    /// Calls `should_stop` every few milliseconds, and gives up when it returns `true`.
    #[must_use]
    pub fn stop_when(self, should_stop: impl FnMut(Progress) -> bool + Send + 'a) -> Self {
        Self { monitor: Monitor::new(should_stop), ..self }
    }

    /// The textbook search's answer: the first solution in lexicographic order.
    pub fn first(self) -> Result<Outcome, SolveError> {
        let reason = reason::among_givens(self.board).unwrap_or(Reason::Exhausted);
        Ok(self
            .solutions()
            .next()
            .transpose()?
            .map_or(Outcome::Impossible(reason), Outcome::Solved))
    }

    /// Some solution.
    pub fn any(self) -> Result<Outcome, SolveError> {
        self.first()
    }

    /// Every solution, in lexicographic order.
    pub fn solutions(self) -> Solutions<'a> {
        let done = reason::among_givens(self.board).is_some();
        Solutions { solver: self, ranks: Vec::new(), rank: 0, done }
    }

    /// The number of solutions.
    pub fn count(self) -> Result<u128, SolveError> {
        self.solutions().try_fold(0, |count, solution| solution.map(|_| count + 1))
    }
}

/// The solutions of a board, in order.
#[derive(Debug)]
pub struct Solutions<'a> {
    solver: Solver<'a>,
    ranks: Vec<usize>,
    rank: usize,
    done: bool,
}

impl Iterator for Solutions<'_> {
    type Item = Result<Vec<usize>, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        let board = self.solver.board;
        while !self.done {
            if let Err(error) = self.solver.monitor.visit(20) {
                self.done = true;
                return Some(Err(error));
            }
            if self.rank == board.size() || self.ranks.len() == board.size() {
                self.rank = self.ranks.pop()? + 1;
                continue;
            }
            let square = Square::new(self.ranks.len(), self.rank);
            self.rank += 1;
            let placed =
                self.ranks.iter().enumerate().map(|(column, &rank)| Square::new(column, rank));
            let mut standing = board.queens().iter().copied().chain(placed);
            if !board.is_blocked(square)
                && standing.all(|queen| queen == square || !queen.attacks(square))
            {
                self.ranks.push(square.rank);
                self.rank = 0;
                if self.ranks.len() == board.size() {
                    return Some(Ok(self.ranks.clone()));
                }
            }
        }
        None
    }
}
