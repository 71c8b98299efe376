//! The pseudocode pane.

use puzzle_io::replay::{Frame, Pseudocode};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{mood, theme, titled};

/// Room for the longest line of any strategy, and the pointer before it.
pub const WIDTH: u16 = 35;

pub fn draw(buffer: &mut Buffer, area: Rect, code: &Pseudocode, frame: &Frame) {
    let (area, lit) = (titled(buffer, area, "Code", ""), code.lit_line(frame));
    for ((index, text), row) in code.lines().enumerate().zip(area.rows()) {
        let (pointer, style) =
            if index == lit { ('►', theme::lit(mood(frame).1)) } else { (' ', theme::PLAIN) };
        let row = Rect { width: row.width.min(WIDTH + 1), ..row };
        Line::styled(format!("{pointer}{text}"), style).render(row, buffer);
    }
}
