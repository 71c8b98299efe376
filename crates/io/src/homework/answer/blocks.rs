//! The parts of an answer that may matter: tables of numbers, and drawings.

use super::drawing::Drawing;
use super::phrases::Billing;
use super::tokens::Value;

/// Everything in an answer that may matter.
#[derive(Debug, Default)]
pub(super) struct Page {
    pub(super) blocks: Vec<Block>,
    /// The first line that says there is no solution.
    pub(super) says_none: Option<usize>,
    /// The first line that says there is one.
    pub(super) says_solved: Option<usize>,
}

/// Consecutive lines of one shape.
#[derive(Debug)]
pub(super) struct Block {
    pub(super) line: usize,
    pub(super) shape: Shape,
    /// No prose stands between this block and the one before.
    pub(super) is_adjacent: bool,
    pub(super) billing: Billing,
}

#[derive(Debug)]
pub(super) enum Shape {
    Table(Table),
    Drawing(Drawing),
}

/// Rows of equal length.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) content: Content,
    pub(super) width: usize,
    pub(super) values: Vec<Value>,
    /// It shares a line with words, so it may be part of a sentence.
    pub(super) in_prose: bool,
    /// It starts with indented numbers and nothing else, as the labels of columns do.
    pub(super) is_indented: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Numbers,
    /// Numbers that their label calls rotations.
    Rotations,
    /// The indices of colours that were printed by name.
    Colours,
    /// Pairs of an item and its value, as in `Queen 1: row 3`.
    Named,
    /// One-based pairs of a column and a rank.
    Chess,
}

impl Table {
    pub(super) fn rows(&self) -> std::slice::Chunks<'_, Value> {
        self.values.chunks(self.width)
    }

    /// Whether this is a date, a range or a statistic in a sentence, and no attempt at an answer.
    pub(super) fn is_chatter(&self, n: usize) -> bool {
        if !self.in_prose || self.rows().len() > 1 {
            return false;
        }
        let in_range = self.values.iter().filter(|&&value| value as usize <= n).count();
        let is_plausible = 2 * in_range > self.width;
        // As in `1,234,567`.
        let in_threes = || self.values[1..].iter().all(|value| (100..1000).contains(value));
        match self.width {
            1 => false,
            2 => n > 2 || !is_plausible,
            _ if self.content == Content::Rotations => in_threes(),
            width => {
                !is_plausible && (width < n || self.content == Content::Numbers && in_threes())
            }
        }
    }
}
