//! The search that students are set: from the top bar down, turn each bar until it fits.

use std::sync::Arc;

use super::{Action, Clash, DeadEnd, Step, rotations_to_try};
use crate::Puzzle;

#[derive(Clone, Debug)]
pub(super) struct Textbook {
    puzzle: Arc<Puzzle>,
    pub(super) rotations: Vec<Option<usize>>,
    /// The bar in hand; N once every bar is placed.
    bar: usize,
    /// The rotation to try it at next.
    rotation: usize,
}

impl Textbook {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let rotations = vec![None; puzzle.size()];
        Self { puzzle: Arc::new(puzzle.clone()), rotations, bar: 0, rotation: 0 }
    }

    pub(super) fn step(&mut self) -> Option<Step> {
        let (n, bar, rotation) = (self.puzzle.size(), self.bar, self.rotation);
        if bar == n {
            return None;
        }

        // Every rotation failed and the bar is back where it began: turn the bar above further.
        // With no bar above, no solution is possible.
        if rotation == rotations_to_try(bar, n) {
            let above = bar.checked_sub(1)?;
            let undone = self.rotations[above].take()?;
            (self.bar, self.rotation) = (above, undone + 1);
            let action = Action::Undo(DeadEnd::AllTried(bar));
            return Some(Step { bar: above, rotation: undone, action });
        }

        // While it shares a column's colour with a bar above, turn it one step.
        if let Some(clash) = self.clash(bar, rotation) {
            self.rotation += 1;
            return Some(Step { bar, rotation, action: Action::Reject(clash) });
        }

        // It fits: go on to the next bar, unturned. After the last, this is the solution.
        self.rotations[bar] = Some(rotation);
        (self.bar, self.rotation) = (bar + 1, 0);
        Some(Step { bar, rotation, action: Action::Place })
    }

    fn clash(&self, bar: usize, rotation: usize) -> Option<Clash> {
        for (above, &its_rotation) in self.rotations.iter().flatten().enumerate() {
            for column in 0..self.puzzle.size() {
                let colour = self.puzzle.colour_at(bar, rotation, column);
                if colour == self.puzzle.colour_at(above, its_rotation, column) {
                    return Some(Clash { bar: above, column, colour });
                }
            }
        }
        None
    }
}
