//! The exact solver behind one front.

use std::fmt;

use num_bigint::BigUint;

use crate::monitor::Monitor;
use crate::offsets::Offsets;
use crate::{Progress, Puzzle, Reason, SolveError};

/// What a finished search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// How many steps to the right each bar turns. The top bar's is 0.
    Solved(Vec<usize>),
    /// There is no solution.
    Impossible(Reason),
}

/// A number of solutions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Solves, lists or counts one puzzle.
#[derive(Debug)]
pub struct Solver<'a> {
    puzzle: &'a Puzzle,
    monitor: Monitor<'a>,
}

impl<'a> Solver<'a> {
    /// A solver that runs until it has the answer.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, monitor: Monitor::new(|_| false) }
    }

    /// Calls `should_stop` every few milliseconds, and gives up when it returns `true`.
    #[must_use]
    pub fn stop_when(self, should_stop: impl FnMut(Progress) -> bool + Send + 'a) -> Self {
        Self { monitor: Monitor::new(should_stop), ..self }
    }

    /// The textbook search's answer: the first solution in lexicographic order.
    pub fn first(self) -> Result<Outcome, SolveError> {
        Ok(self
            .solutions()
            .next()
            .transpose()?
            .map_or(Outcome::Impossible(Reason::Exhausted), Outcome::Solved))
    }

    /// Some solution.
    pub fn any(self) -> Result<Outcome, SolveError> {
        self.first()
    }

    /// Every solution, in lexicographic order.
    pub fn solutions(self) -> Solutions<'a> {
        let n = self.puzzle.size();
        let offsets = Offsets::new(self.puzzle.bars(), n);
        let done = self.puzzle.colour_totals().iter().any(|&(_, total)| total != n);
        Solutions { solver: self, offsets, rotations: vec![0], rotation: 0, done }
    }

    /// The number of solutions.
    pub fn count(self) -> Result<Count, SolveError> {
        self.solutions()
            .try_fold(0_u64, |count, solution| solution.map(|_| count + 1))
            .map(|count| Count(count.into()))
    }
}

/// The solutions of a puzzle, in order.
#[derive(Debug)]
pub struct Solutions<'a> {
    solver: Solver<'a>,
    offsets: Offsets,
    rotations: Vec<usize>,
    rotation: usize,
    done: bool,
}

impl Iterator for Solutions<'_> {
    type Item = Result<Vec<usize>, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        let n = self.solver.puzzle.size();
        while !self.done && !self.rotations.is_empty() {
            if let Err(error) = self.solver.monitor.visit(20) {
                self.done = true;
                return Some(Err(error));
            }
            let (bar, rotation) = (self.rotations.len(), self.rotation);
            if rotation == n || bar == n {
                self.rotation = self.rotations.pop()? + 1;
                continue;
            }
            self.rotation += 1;
            if self
                .rotations
                .iter()
                .enumerate()
                .all(|(above, &turn)| self.offsets.fitting(above, turn, bar) >> rotation & 1 == 1)
            {
                self.rotations.push(rotation);
                self.rotation = 0;
                if bar + 1 == n {
                    return Some(Ok(self.rotations.clone()));
                }
            }
        }
        None
    }
}
