//! The chessboard.

use puzzle_io::replay::{Action, Event, Frame};
use queens_core::{Board, Square};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Text};

use super::{Painter, Scale};

pub struct Queens<'a> {
    pub board: &'a Board,
    pub frame: &'a Frame,
    pub has_colour: bool,
}

/// What a square shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Empty,
    Struck,
    Blocked,
    /// It lies between a rejected try and its attacker.
    LineOfAttack,
    Rejected,
    Queen,
    Given,
    JustPlaced,
    Attacker,
    Lifted,
}

impl Painter for Queens<'_> {
    fn title(&self) -> &'static str {
        "Board"
    }

    fn scales(&self) -> Vec<Scale> {
        let scale = |(width, height)| Scale { width, height, label_width: 1 };
        [(7, 3), (5, 2), (3, 1), (2, 1)].map(scale).into()
    }

    fn focus(&self) -> (Option<usize>, Option<usize>) {
        self.frame.event.map(|event| (event.item, event.value)).unzip()
    }

    fn cells(&self, scale: Scale) -> Vec<Vec<Text<'static>>> {
        let indices = 0..self.board.size();
        let row = |rank| indices.clone().map(move |k| self.cell(Square::new(k, rank), scale));
        indices.clone().map(|rank| row(rank).collect()).collect()
    }
}

impl Queens<'_> {
    fn mark(&self, square: Square) -> Mark {
        if let Some(mark) = self.frame.event.and_then(|event| mark_of_step(event, square)) {
            mark
        } else if self.board.queens().contains(&square) {
            Mark::Given
        } else if self.frame.values[square.column] == Some(square.rank) {
            Mark::Queen
        } else if self.board.is_blocked(square) {
            Mark::Blocked
        } else if self.frame.event.is_some_and(|event| is_in_line_of_attack(event, square)) {
            Mark::LineOfAttack
        } else if self.frame.struck[square.column] >> square.rank & 1 == 1 {
            Mark::Struck
        } else {
            Mark::Empty
        }
    }

    fn cell(&self, square: Square, scale: Scale) -> Text<'static> {
        let (mark, is_dark) = (self.mark(square), (square.column + square.rank) % 2 == 1);
        let wood = if is_dark { 180 } else { 223 };
        let (ink, paper) = match mark {
            Mark::Empty | Mark::Queen => (16, wood),
            Mark::Struck => (94, wood),
            Mark::Blocked => (238, 245),
            Mark::LineOfAttack => (160, if is_dark { 210 } else { 217 }),
            Mark::Rejected => (231, 160),
            Mark::Attacker => (52, 203),
            Mark::Given => (18, 111),
            Mark::JustPlaced => (16, 77),
            Mark::Lifted => (94, 214),
        };
        let mut rows = self.drawing(mark, scale);
        if let [_] = rows[..] {
            rows.splice(..0, std::iter::repeat_n("", usize::from(scale.height - 1) / 2));
        }
        let fill = |row| match mark {
            Mark::Blocked => "▒".repeat(scale.width.into()),
            _ => format!("{:^1$}", rows.get(row).unwrap_or(&""), scale.width.into()),
        };
        let style = Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(paper));
        Text::from_iter((0..scale.height.into()).map(|row| Line::styled(fill(row), style)))
    }

    /// Crowns in block characters are told apart by colour, so without it the small marks serve.
    fn drawing(&self, mark: Mark, scale: Scale) -> Vec<&'static str> {
        let is_standing = matches!(mark, Mark::Queen | Mark::JustPlaced | Mark::Attacker);
        match (mark, if self.has_colour { scale.height } else { 1 }) {
            (Mark::Attacker, 3) => vec!["▖ ▄ ▗", "►▜▄█▄▛◄", "▝▀▀▀▘"],
            (Mark::Given, 3) => vec!["▖ ▄ ▗", "(▜▄█▄▛)", "▝▀▀▀▘"],
            (_, 3) if is_standing => vec!["▖ ▄ ▗", "▜▄█▄▛", "▝▀▀▀▘"],
            (Mark::Attacker, 2) => vec!["▚▄█▄▞", "►▀▀▀◄"],
            (Mark::Given, 2) => vec!["▚▄█▄▞", "given"],
            (_, 2) if is_standing => vec!["▚▄█▄▞", "▝▀▀▀▘"],
            (Mark::Rejected, 2) => vec!["╲╱", "╱╲"],
            (Mark::Rejected, 3) => vec!["╲ ╱", "╳", "╱ ╲"],
            (Mark::Attacker, _) => vec![if scale.width > 2 { "►♛◄" } else { "♛◄" }],
            (Mark::Given, _) => vec![if scale.width > 2 { "(♛)" } else { "♛)" }],
            (Mark::Queen | Mark::JustPlaced, _) => vec!["♛"],
            (Mark::Lifted, _) => vec!["♕"],
            (Mark::Rejected, _) => vec!["✗"],
            (Mark::LineOfAttack, _) => vec!["•"],
            (Mark::Struck, _) => vec!["×"],
            (Mark::Empty | Mark::Blocked, _) => vec![if self.has_colour { "" } else { "·" }],
        }
    }
}

fn mark_of_step(event: Event, square: Square) -> Option<Mark> {
    match event.action {
        Action::Clash { with, at } if square == Square::new(with, at) => Some(Mark::Attacker),
        _ if square != Square::new(event.item, event.value) => None,
        Action::Place => Some(Mark::JustPlaced),
        Action::Blocked | Action::Clash { .. } => Some(Mark::Rejected),
        Action::Backtrack { .. } | Action::Retract { .. } => Some(Mark::Lifted),
    }
}

fn is_in_line_of_attack(event: Event, square: Square) -> bool {
    let Action::Clash { with, at } = event.action else { return false };
    let distance = square.column.abs_diff(with);
    let slope = event.value.cmp(&at) as isize;
    (with.min(event.item)..with.max(event.item)).contains(&square.column)
        && at.checked_add_signed(slope * distance as isize) == Some(square.rank)
}
