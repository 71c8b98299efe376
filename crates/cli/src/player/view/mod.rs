//! Draws the player. Only `picture` knows which puzzle it is.

mod code;
mod dialog;
mod layout;
mod picture;
mod status;
mod theme;
mod tree;

use puzzle_io::replay::{Action, Ending, Frame, Pseudocode};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};

use super::Player;
use layout::Panes;
use picture::Picture;

pub fn draw(buffer: &mut Buffer, player: &Player, has_colour: bool) {
    let (playback, frame) = (&player.playback, player.playback.frame());
    let picture = Picture::new(playback.puzzle, playback.strategy(), &frame, has_colour);
    let code = Pseudocode::new(playback.puzzle.kind(), playback.strategy());
    let panes = Panes::new(buffer.area, &picture, code.lines().count() as u16);

    status::header(buffer, panes.header, playback);
    picture.draw(buffer, panes.picture, panes.scale);
    if let Some(area) = panes.tree {
        tree::draw(buffer, area, playback.puzzle.kind(), playback.cursor());
    }
    if let Some(area) = panes.code {
        code::draw(buffer, area, &code, &frame);
    }
    status::reason(buffer, panes.reason, playback, &frame);
    status::counts(buffer, panes.counts, playback);
    status::footer(buffer, panes.footer, player);
    dialog::draw(buffer, player);
    if !has_colour {
        theme::bleach(buffer);
    }
}

/// Rules off the top of a pane with its title and, if it fits, a remark. Returns the rest.
fn titled(buffer: &mut Buffer, area: Rect, title: &str, remark: &str) -> Rect {
    let title = Span::styled(format!("{title} "), theme::TITLE);
    let remark = Line::styled(format!(" {remark}"), theme::FAINT).right_aligned();
    let has_remark = remark.width() > 1 && title.width() + remark.width() < area.width.into();
    let mut block = Block::new().borders(Borders::TOP).border_style(theme::FAINT).title(title);
    if has_remark {
        block = block.title(remark);
    }
    (&block).render(area, buffer);
    block.inner(area)
}

/// The word and the style for what a moment shows, the same in every pane.
fn mood(frame: &Frame) -> (&'static str, Style) {
    match (frame.ending, frame.event.map(|event| event.action)) {
        (Some(Ending::Solved), _) => ("solved", theme::KEPT),
        (Some(Ending::Exhausted), _) => ("failed", theme::REJECTED),
        (None, None) => ("start", theme::ACCENT),
        (None, Some(action @ Action::Place)) => (action.name(), theme::KEPT),
        (None, Some(action)) if action.is_undo() => (action.name(), theme::UNDONE),
        (None, Some(action)) => (action.name(), theme::REJECTED),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use puzzle_io::Kind;
    use puzzle_io::read::{Purpose, example, puzzle_text};
    use puzzle_io::replay::Strategy;

    use super::*;
    use crate::player::{Dialog, Host, Playback, Speed};

    #[test]
    fn any_screen_can_be_drawn_and_all_but_the_tiniest_show_the_way_out() {
        let read = |kind, text: &str| puzzle_text(kind, "test", text, Purpose::Step).unwrap();
        let wide_bar: String = (0..32).map(|colour| format!("とても長い名前{colour} ")).collect();
        let puzzles = [
            read(Kind::Queens, "1"),
            read(Kind::Queens, "32"),
            example(Kind::Bars),
            read(Kind::Bars, &(wide_bar + "\n").repeat(32)),
        ];
        for (puzzle, strategy) in puzzles.iter().zip(Strategy::ALL.into_iter().cycle()) {
            let speed = Speed::new(Duration::MAX);
            let mut player = Player::new(Playback::new(puzzle, strategy, speed, None), Host::Watch);
            player.playback.go_to_next_backtrack();
            for width in [0, 1, 3, 7, 20, 41, 80, 300] {
                for height in [0, 1, 2, 5, 9, 24, 110] {
                    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
                    for dialog in [Some(Dialog::Help), Some(Dialog::NoSolution), None] {
                        player.dialog = dialog;
                        buffer.reset();
                        draw(&mut buffer, &player, true);
                    }
                    let text: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
                    assert!(width < 20 || height < 5 || text.contains("q quit"), "{buffer:?}");
                }
            }
        }
    }

    #[test]
    fn the_code_pane_holds_the_longest_line() {
        for kind in [Kind::Queens, Kind::Bars] {
            for strategy in Strategy::ALL {
                let code = Pseudocode::new(kind, strategy);
                assert!(code.lines().all(|line| line.len() < code::WIDTH.into()), "{code:?}");
            }
        }
    }
}
