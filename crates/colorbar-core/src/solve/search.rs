//! Decides whether a partial solution can be completed, and counts the ways.

use num_bigint::BigUint;

use super::classes::{Classes, Picks};
use super::parity::{self, Consequences};
use super::state::State;
use crate::monitor::Monitor;
use crate::{Puzzle, SolveError, bits};

const FIRST_BUDGET: u64 = 100;

/// Where a state stands once all that is forced has been placed.
enum Next {
    Dead,
    Complete,
    /// Place this class at this offset, or else rule that out.
    Choose(usize, usize),
}

enum Halt {
    OutOfBudget,
    Stopped(SolveError),
}

#[derive(Debug)]
pub(super) struct Search<'a> {
    pub(super) classes: Classes,
    pub(super) monitor: Monitor<'a>,
    /// How often each class and each colour has been a dead end. The search turns to those first.
    class_failures: [f32; Puzzle::MAX_SIZE],
    colour_failures: [f32; Puzzle::MAX_SIZE],
    /// Choices left before the search starts again with what it has learned.
    budget: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(classes: Classes, monitor: Monitor<'a>) -> Self {
        let none_yet = [1.0; Puzzle::MAX_SIZE];
        Self { classes, monitor, class_failures: none_yet, colour_failures: none_yet, budget: 0 }
    }

    /// The picks of some completion. The dearer tests are made only once plain search has cost
    /// as much as they will.
    pub(super) fn complete(&mut self, start: &State) -> Result<Option<Picks>, SolveError> {
        let mut start = start.clone();
        let (mut budget, mut has_probed) = (FIRST_BUDGET, false);
        loop {
            self.budget = budget;
            match self.find(start.clone()) {
                Ok(picks) => return Ok(picks),
                Err(Halt::Stopped(error)) => return Err(error),
                Err(Halt::OutOfBudget) => {}
            }
            let offsets: u32 =
                bits::members(start.waiting).map(|class| start.open[class].count_ones()).sum();
            // The budgets so far add up to about three times the last.
            if !has_probed && 3 * budget >= u64::from(offsets) {
                has_probed = true;
                let Some(consequences) = self.probe(&mut start)? else { return Ok(None) };
                if !parity::allows(&self.classes, &start, &consequences, &mut self.monitor)? {
                    return Ok(None);
                }
            }
            budget += budget / 2;
        }
    }

    /// The number of ways to complete the picks.
    pub(super) fn count(&mut self, mut state: State) -> Result<BigUint, SolveError> {
        let mut total = BigUint::ZERO;
        loop {
            let (class, offset) = match self.propagate(&mut state)? {
                Next::Dead => return Ok(total),
                Next::Complete => return Ok(total + 1_u8),
                Next::Choose(class, offset) => (class, offset),
            };
            if let Some(group) = self.split_off_group(&mut state) {
                let ways = self.count(group)?;
                return Ok(if ways == BigUint::ZERO {
                    total
                } else {
                    total + ways * self.count(state)?
                });
            }
            if let Some(child) = self.choose(&mut state, class, offset) {
                total += self.count(child)?;
            }
        }
    }

    fn find(&mut self, mut state: State) -> Result<Option<Picks>, Halt> {
        loop {
            let (class, offset) = match self.propagate(&mut state).map_err(Halt::Stopped)? {
                Next::Dead => return Ok(None),
                Next::Complete => return Ok(Some(state.picks)),
                Next::Choose(class, offset) => (class, offset),
            };
            self.budget = self.budget.checked_sub(1).ok_or(Halt::OutOfBudget)?;
            if let Some(group) = self.split_off_group(&mut state) {
                let Some(picks) = self.find(group)? else { return Ok(None) };
                state.picks = picks;
            } else if let Some(child) = self.choose(&mut state, class, offset)
                && let Some(picks) = self.find(child)?
            {
                return Ok(Some(picks));
            }
        }
    }

    /// Rules out every offset that leads to a dead end by forced moves alone. Returns what each of
    /// the others forces, or `None` if there is no completion.
    pub(super) fn probe(&mut self, state: &mut State) -> Result<Option<Consequences>, SolveError> {
        loop {
            let (before, mut consequences) = (state.open, Consequences::new());
            for class in bits::members(state.waiting) {
                for offset in bits::members(state.open[class]) {
                    let mut trial = state.clone();
                    if trial.place(&self.classes, class, offset).is_err()
                        || matches!(self.propagate(&mut trial)?, Next::Dead)
                    {
                        state.open[class] &= !(1 << offset);
                    } else {
                        consequences.insert((class, offset), trial.picks);
                    }
                }
                if matches!(self.propagate(&mut state.clone())?, Next::Dead) {
                    return Ok(None);
                }
            }
            if state.open == before {
                return Ok(Some(consequences));
            }
        }
    }

    /// Classes that share no colour with the rest can be solved apart. Takes one such group out.
    fn split_off_group(&self, state: &mut State) -> Option<State> {
        let waiting = self.classes.first_group(state.waiting);
        (waiting != state.waiting).then(|| {
            state.waiting ^= waiting;
            State { waiting, ..state.clone() }
        })
    }

    /// The state with the offset taken, unless that fails at once. In `state` it is ruled out.
    fn choose(&mut self, state: &mut State, class: usize, offset: usize) -> Option<State> {
        let mut child = state.clone();
        state.open[class] &= !(1 << offset);
        self.place(&mut child, class, offset).then_some(child)
    }

    fn place(&mut self, state: &mut State, class: usize, offset: usize) -> bool {
        let placed = state.place(&self.classes, class, offset);
        if let Err(starved) = placed {
            self.class_failures[starved] += 1.0;
            self.class_failures[class] += 1.0;
        }
        placed.is_ok()
    }

    fn propagate(&mut self, state: &mut State) -> Result<Next, SolveError> {
        loop {
            let n = self.classes.n;
            self.monitor.visit(n * self.classes.all.len())?;
            match self.tightest_choice(state) {
                (Next::Choose(class, offset), true) if self.place(state, class, offset) => {}
                (Next::Choose(..), true) => return Ok(Next::Dead),
                (next, _) => return Ok(next),
            }
        }
    }

    /// An option of the class or cell with the fewest for its failures, and whether it is forced.
    fn tightest_choice(&mut self, state: &State) -> (Next, bool) {
        let mut best = (f32::INFINITY, Next::Complete);
        for class in bits::members(state.waiting) {
            let Some(spare) = state.spare(class) else { return (Next::Dead, true) };
            let choice = Next::Choose(class, state.open[class].trailing_zeros() as usize);
            let score = (spare + 1) as f32 / self.class_failures[class];
            if spare == 0 {
                return (choice, true);
            } else if score < best.0 {
                best = (score, choice);
            }
        }
        let mut best_cell = None;
        for colour in bits::members(state.colours(&self.classes)) {
            let (columns, ways) = state.scarcest_columns(&self.classes, colour);
            let score = if ways == 1 { 0.0 } else { ways as f32 / self.colour_failures[colour] };
            if ways == 0 {
                self.colour_failures[colour] += 1.0;
                return (Next::Dead, true);
            } else if ways < 8 && score < best.0 {
                (best.0, best_cell) = (score, Some((colour, columns.trailing_zeros() as usize)));
            }
        }
        match best_cell
            .and_then(|(colour, column)| state.covers(&self.classes, colour, column).next())
        {
            Some((class, offset)) => (Next::Choose(class, offset), best.0 == 0.0),
            None => (best.1, false),
        }
    }
}
