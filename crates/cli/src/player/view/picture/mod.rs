//! The board or the bars: an N×N grid with labelled axes, which scrolls if it does not fit.

mod bars;
mod queens;

use std::ops::Range;

use puzzle_io::replay::{Frame, Strategy};
use puzzle_io::{Puzzle, Rules};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::{mood, theme, titled};

/// How large the cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    width: u16,
    height: u16,
    /// The room for a label within a cell.
    label_width: u16,
}

/// What differs between the puzzles' pictures.
trait Painter {
    fn title(&self) -> &'static str;

    /// The scales at which it can be drawn, best first.
    fn scales(&self) -> Vec<Scale>;

    /// The column and the row that the step is about.
    fn focus(&self) -> (Option<usize>, Option<usize>);

    /// Each cell, row by row.
    fn cells(&self, scale: Scale) -> Vec<Vec<Text<'static>>>;

    /// What stands to the right of each row, all of one width.
    fn margin(&self, _row: usize) -> Line<'static> {
        Line::default()
    }
}

pub struct Picture<'a> {
    painter: Box<dyn Painter + 'a>,
    frame: &'a Frame,
    n: u16,
}

/// The title and the column numbers.
const ROWS_ABOVE: u16 = 2;

impl<'a> Picture<'a> {
    pub fn new(puzzle: &'a Puzzle, strategy: Strategy, frame: &'a Frame, has_colour: bool) -> Self {
        let strikes = strategy != Strategy::Textbook;
        let painter: Box<dyn Painter> = match puzzle.rules() {
            Rules::Queens(board) => Box::new(queens::Queens { board, frame, has_colour }),
            Rules::Bars(bars) => Box::new(bars::ColourBars { bars, frame, has_colour, strikes }),
        };
        Self { painter, frame, n: puzzle.size() as u16 }
    }

    pub fn scales(&self) -> Vec<Scale> {
        self.painter.scales()
    }

    pub fn size(&self, scale: Scale) -> Size {
        let width = self.gutter() + self.n * scale.width + self.margin();
        Size::new(width, ROWS_ABOVE + self.n * scale.height)
    }

    pub fn draw(&self, buffer: &mut Buffer, area: Rect, scale: Scale) {
        let (focus_column, focus_row) = self.painter.focus();
        let across = area.width.saturating_sub(self.gutter() + self.margin()) / scale.width;
        let columns = self.window(across, focus_column);
        let rows = self.window(area.height.saturating_sub(ROWS_ABOVE) / scale.height, focus_row);
        let is_whole = columns.len().min(rows.len()) == usize::from(self.n);
        let remark = if is_whole { "" } else { "in part" };
        let area = titled(buffer, area, self.painter.title(), remark);

        let Size { width, height } = self.size(scale);
        let (area, spare_rows) =
            (area.centered_horizontally(Length(width)), area.height.saturating_sub(height - 1));
        let (left, top) = (area.x, area.y + spare_rows / 3);
        let x =
            |column: usize| left + self.gutter() + (column - columns.start) as u16 * scale.width;
        let mut put = |text: &Text, x, y, width, height| {
            text.render(Rect::new(x, y, width, height).intersection(area), buffer);
        };
        let number = |index: usize, focus| {
            let style = if focus == Some(index) { mood(self.frame).1 } else { theme::FAINT };
            Text::styled(index.to_string(), style)
        };
        // Two-digit numbers over narrow cells would run together.
        let stride = if scale.width < 3 && self.n > 10 { 2 } else { 1 };
        for column in columns.clone().filter(|column| column % stride == 0) {
            put(&number(column, focus_column).centered(), x(column), top, scale.width, 1);
        }
        let cells = self.painter.cells(scale);
        for (row, y) in rows.zip((top + 1..).step_by(scale.height.into())) {
            let middle = y + (scale.height - 1) / 2;
            put(&number(row, focus_row).right_aligned(), left, middle, self.gutter() - 1, 1);
            for column in columns.clone() {
                put(&cells[row][column], x(column), y, scale.width, scale.height);
            }
            put(&self.painter.margin(row).into(), x(columns.end), middle, self.margin(), 1);
        }
    }

    /// The room for the row numbers.
    fn gutter(&self) -> u16 {
        if self.n > 10 { 3 } else { 2 }
    }

    fn margin(&self) -> u16 {
        self.painter.margin(0).width() as u16
    }

    /// As many rows or columns as there is room for, around `focus`. It moves by half its length
    /// at a time, so that the picture does not shift at every step.
    fn window(&self, room: u16, focus: Option<usize>) -> Range<usize> {
        let (n, length) = (usize::from(self.n), usize::from(room.min(self.n)));
        let half = (length / 2).max(1);
        let start = (focus.unwrap_or(0).saturating_sub(half / 2) / half * half).min(n - length);
        start..start + length
    }
}
