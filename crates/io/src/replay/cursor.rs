//! A search paused after some step, with all that is needed to draw that moment.

use super::search::Search;
use super::{Action, Event, Strategy};
use crate::Puzzle;

/// The work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    /// Values tested.
    pub tries: u64,
    /// Tries that were kept.
    pub placements: u64,
    /// Placements undone.
    pub backtracks: u64,
}

impl Counts {
    /// Each try and each backtrack is a step.
    pub fn steps(self) -> u64 {
        self.tries + self.backtracks
    }

    /// Each count with its name, in the order in which they are shown.
    pub fn named(self) -> [(&'static str, u64); 3] {
        [("tries", self.tries), ("placements", self.placements), ("backtracks", self.backtracks)]
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every item is placed.
    Solved,
    /// Nothing is left to try.
    Exhausted,
}

/// A try in the search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// How many placements stand above it.
    pub depth: usize,
    /// The item tried.
    pub item: usize,
    /// The value that it was tried at.
    pub value: usize,
    /// The step of the try.
    pub step: u64,
    /// What has become of it.
    pub fate: Fate,
}

/// What has become of a try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It failed at once.
    Rejected,
    /// It is a placement that still stands.
    Standing,
    /// It was placed and undone; its subtree is folded away.
    Undone {
        /// The size of that subtree, not counting this try.
        tries_below: u64,
    },
}

/// The picture of one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The work done; its [`Counts::steps`] is this moment's step.
    pub counts: Counts,
    /// The step just taken; `None` at the start.
    pub event: Option<Event>,
    /// The value of each item that is placed or given.
    pub values: Vec<Option<usize>>,
    /// For each item, its struck values as a set of bits.
    pub struck: Vec<u64>,
    /// How the search ended, if this is its last step.
    pub ending: Option<Ending>,
}

/// Steps forward through a search. Its size depends on N, never on the number of steps.
#[derive(Clone, Debug)]
pub struct Cursor {
    search: Search,
    counts: Counts,
    last: Option<Event>,
    tree: Vec<Node>,
    /// For each standing placement, its index in `tree` and the tries up to and including it.
    path: Vec<(usize, u64)>,
}

impl Cursor {
    /// Step 0 of a puzzle within [`Purpose::STEP_LIMIT`](crate::read::Purpose::STEP_LIMIT).
    pub fn new(puzzle: &Puzzle, strategy: Strategy) -> Self {
        let search = Search::new(puzzle, strategy);
        Self { search, counts: Counts::default(), last: None, tree: Vec::new(), path: Vec::new() }
    }

    /// The number of steps taken.
    pub fn step(&self) -> u64 {
        self.counts.steps()
    }

    /// The work done so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The standing placements and their earlier siblings, in the order in which they were tried.
    pub fn tree(&self) -> &[Node] {
        &self.tree
    }

    /// How the search ended, if no step is left.
    pub fn ending(&self) -> Option<Ending> {
        if self.search.is_solved() {
            return Some(Ending::Solved);
        }
        self.search.clone().step().is_none().then_some(Ending::Exhausted)
    }

    /// The picture of this moment. It costs far more than a step.
    pub fn frame(&self) -> Frame {
        let values = self.search.values().to_vec();
        let struck_values = |item| {
            (0..values.len())
                .map(|value| u64::from(self.search.is_struck(item, value)) << value)
                .sum()
        };
        let struck = (0..values.len()).map(struck_values).collect();
        Frame { counts: self.counts, event: self.last, values, struck, ending: self.ending() }
    }

    /// Takes steps until `step` or the end of the search, whichever comes first.
    pub fn advance_to(&mut self, step: u64) {
        while self.step() < step && self.next().is_some() {}
    }

    fn record_try(&mut self, event: Event) {
        self.counts.tries += 1;
        let (depth, is_kept) = (self.path.len(), event.action == Action::Place);
        if is_kept {
            self.counts.placements += 1;
            self.path.push((self.tree.len(), self.counts.tries));
        }
        let fate = if is_kept { Fate::Standing } else { Fate::Rejected };
        self.tree.push(Node {
            depth,
            item: event.item,
            value: event.value,
            step: self.step(),
            fate,
        });
    }

    fn record_backtrack(&mut self) {
        self.counts.backtracks += 1;
        if let Some((index, tries_then)) = self.path.pop() {
            self.tree.truncate(index + 1);
            self.tree[index].fate = Fate::Undone { tries_below: self.counts.tries - tries_then };
        }
    }
}

impl Iterator for Cursor {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        let event = self.search.step()?;
        if event.action.is_undo() {
            self.record_backtrack()
        } else {
            self.record_try(event)
        }
        self.last = Some(event);
        Some(event)
    }
}
