//! The board or the bars, as SVG in layers.
//!
//! ```text
//! backdrop   never changes: squares, axes
//! strikes    one for each item and value, shown while that value is struck
//! sprites    drawn once, then only moved and faded: queens, bars
//! marks      redrawn for each step: the try, and what it clashes with
//! ```
//!
//! Paint is in attributes, which every SVG program reads. Classes let the page's styles repaint it.

mod bars;
mod queens;
mod tone;

pub(super) use tone::Tone;

use super::markup::each;
use crate::replay::{Event, Frame};
use crate::{Puzzle, Rules};

/// What differs between the puzzles. The top left corner of the grid is at (0, 0).
pub(super) trait Picture {
    /// The width and height, not counting the [`MARGIN`] for the axes.
    fn size(&self) -> (i32, i32);
    /// The puzzle as given, for those who cannot see it.
    fn description(&self) -> String;
    fn backdrop(&self) -> String;
    fn strike(&self, item: usize, value: usize) -> String;
    fn sprites(&self) -> Vec<Sprite>;
    /// A pose for each of the sprites.
    fn poses(&self, frame: &Frame) -> Vec<Pose>;
    fn marks(&self, event: Event) -> String;
    /// Whether the sprites cover the marks, or the marks the sprites.
    fn sprites_on_top(&self) -> bool;
}

/// A part that moves.
pub(super) struct Sprite {
    markup: String,
    /// For a part that wraps around: the width of the window through which it is seen.
    period: Option<i32>,
}

/// Where a sprite is: x, y, and opacity in percent.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub(super) struct Pose(i32, i32, u8);

/// The room for the axes, above the grid and to its left.
const MARGIN: i32 = 48;
/// The room for marks that stick out below the grid and to its right.
const BLEED: i32 = 8;

pub(super) fn of(puzzle: &Puzzle) -> Box<dyn Picture + '_> {
    match puzzle.rules() {
        Rules::Queens(board) => Box::new(queens::Chessboard(board)),
        Rules::Bars(bars) => Box::new(bars::Rack::new(bars)),
    }
}

impl dyn Picture + '_ {
    /// The width and height of everything drawn.
    pub(super) fn extent(&self) -> (i32, i32) {
        let (width, height) = self.size();
        (MARGIN + width + BLEED, MARGIN + height + BLEED)
    }

    /// The marks of `frame`. A search that has ended has none.
    pub(super) fn marks_at(&self, frame: &Frame) -> String {
        let event = frame.event.filter(|_| frame.ending.is_none());
        event.map(|event| self.marks(event)).unwrap_or_default()
    }

    /// All the layers at `frame`, within [`Self::extent`].
    pub(super) fn draw(&self, frame: &Frame) -> String {
        let strikes = each(frame.struck.iter().enumerate(), |(item, struck)| {
            let values = (0..frame.struck.len()).filter(|value| struck >> value & 1 == 1);
            let strikes = each(values, |value| {
                format!("<g data-value='{value}'>{}</g>", self.strike(item, value))
            });
            if *struck == 0 { strikes } else { format!("<g data-item='{item}'>{strikes}</g>\n") }
        });
        let sprites = each(self.sprites().iter().zip(self.poses(frame)), |(sprite, pose)| {
            sprite.draw(pose) + "\n"
        });
        let marks = format!("<g class='marks'>{}</g>\n", self.marks_at(frame));
        let upper_layers = if self.sprites_on_top() { marks + &sprites } else { sprites + &marks };
        format!(
            "<g transform='translate({MARGIN} {MARGIN})' text-anchor='middle'>\n{}\n\
             {strikes}{upper_layers}</g>",
            self.backdrop()
        )
    }
}

impl Sprite {
    fn fixed(markup: String) -> Self {
        Self { markup, period: None }
    }

    fn draw(&self, Pose(x, y, percent): Pose) -> String {
        let (markup, opacity) = (&self.markup, f32::from(percent) / 100.0);
        let pose = format!("class='sprite' transform='translate({x} {y})' opacity='{opacity}'");
        match self.period {
            Some(period) => format!(
                "<g clip-path='url(#window)'><g {pose} data-period='{period}'>{markup}</g></g>"
            ),
            None => format!("<g {pose}>{markup}</g>"),
        }
    }
}

/// The distance of `count` cells of `size`.
fn span(count: usize, size: i32) -> i32 {
    count as i32 * size
}

/// The numbers along the top and the left of a grid of `n` by `n` cells. A larger grid is shown
/// smaller, so its numbers are drawn larger.
fn axes(n: usize, cell_width: i32, cell_height: i32) -> String {
    let font = (12 + n as i32 * 2 / 3).min(30);
    let numbers = each(0..n, |index| {
        let x = span(index, cell_width) + cell_width / 2;
        let y = span(index, cell_height) + cell_height / 2 + font / 3;
        format!("<text x='{x}' y='-14'>{index}</text><text x='-24' y='{y}'>{index}</text>")
    });
    format!("<g class='axis' fill='#626c80' font-size='{font}'>{numbers}</g>")
}

/// The value at which to show `item`: the one it stands at, or was just tried at or taken from.
fn shown_value(frame: &Frame, item: usize) -> Option<usize> {
    let in_hand = frame.event.filter(|event| event.item == item && frame.ending.is_none());
    frame.values[item].or(in_hand.map(|event| event.value))
}
