//! The exact cover as equations modulo 2.
//!
//! With an unknown for each open offset, 1 if it is taken, each bare cell's covers add up to 1 and
//! each class's offsets to its unplaced members, and two offsets that force each other are equal.
//! Gaussian elimination sees at once when no odd and even numbers can do that, as when bars only
//! fit in pairs and an odd one is left over. Search would try every order of the pairs first.

use std::collections::BTreeMap;

use super::classes::{Classes, Picks};
use super::state::State;
use crate::monitor::Monitor;
use crate::{SolveError, bits};

/// For each open (class, offset), the picks that taking it forces.
pub(super) type Consequences = BTreeMap<(usize, usize), Picks>;

/// Whether the equations have a solution, as they must if the state has a completion.
pub(super) fn allows(
    classes: &Classes,
    state: &State,
    consequences: &Consequences,
    monitor: &mut Monitor,
) -> Result<bool, SolveError> {
    // An equation is one word of offsets for each class, then a word for its right-hand side.
    let width = classes.all.len();
    let mut system = System { width, by_pivot: vec![None; 64 * width] };
    let class_equations = bits::members(state.waiting).map(|class| {
        let mut equation = vec![0; width + 1];
        (equation[class], equation[width]) =
            (state.open[class], u64::from(state.unplaced[class] % 2));
        equation
    });
    let bare_cells = bits::members(state.colours(classes)).flat_map(|colour| {
        bits::members(bits::below(classes.n) & !state.covered[colour])
            .map(move |column| (colour, column))
    });
    let cell_equations = bare_cells.map(|(colour, column)| {
        let mut equation = vec![0; width + 1];
        state
            .covers(classes, colour, column)
            .for_each(|(class, offset)| equation[class] |= 1 << offset);
        equation[width] = 1;
        equation
    });
    let equalities = consequences.iter().filter_map(|(&(class, offset), forced)| {
        let mut others =
            (0..width).flat_map(|other| bits::members(forced[other]).map(move |its| (other, its)));
        let forces_back = |other: &(usize, usize)| {
            *other < (class, offset)
                && consequences.get(other).is_some_and(|picks| picks[class] >> offset & 1 == 1)
        };
        let (other, its) = others.find(forces_back)?;
        let mut equation = vec![0; width + 1];
        equation[class] |= 1 << offset;
        equation[other] |= 1 << its;
        Some(equation)
    });
    for equation in equalities.chain(class_equations).chain(cell_equations) {
        monitor.visit(8 * width * width)?;
        if !system.add(equation) {
            return Ok(false);
        }
    }
    Ok(true)
}

struct System {
    width: usize,
    /// The equations so far, each filed under its lowest unknown.
    by_pivot: Vec<Option<Vec<u64>>>,
}

impl System {
    /// Returns `false` if the equation reduces to 0 = 1.
    fn add(&mut self, mut equation: Vec<u64>) -> bool {
        for word in 0..self.width {
            while equation[word] != 0 {
                let slot = &mut self.by_pivot[64 * word + equation[word].trailing_zeros() as usize];
                let Some(known) = slot else {
                    *slot = Some(equation);
                    return true;
                };
                equation[word..]
                    .iter_mut()
                    .zip(&known[word..])
                    .for_each(|(own, known)| *own ^= known);
            }
        }
        equation[self.width] == 0
    }
}
