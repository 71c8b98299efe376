//! The full-screen player: `playback` moves through a search, `keys` steers it, `view` draws it.

mod keys;
mod playback;
mod solver;
mod speed;
mod view;

use std::io::{self, BufWriter};
use std::time::Duration;

use crossterm::event::{self, Event};
use puzzle_io::replay::Strategy;
use puzzle_io::{Answer, Puzzle, Stopped};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::exit::Interrupted;
use crate::interrupt::Deferral;
use crate::terminal::{self, FullScreen};
use keys::Command;
use playback::Playback;
use speed::Speed;

/// Plays a search until the user quits. Fails with [`Stopped`] if the time limit left it open
/// whether there is a solution.
pub fn watch(
    puzzle: &Puzzle,
    strategy: Strategy,
    delay: Duration,
    time_limit: Option<Duration>,
) -> anyhow::Result<()> {
    let playback = Playback::new(puzzle, strategy, Speed::new(delay), time_limit);
    Player::new(playback, Host::Watch).run().map(drop)
}

/// Shows the textbook search for the bars prompt, at a rotation a second. Returns when the user is
/// done with it, with the answer if that is known by then.
pub fn show_work(puzzle: &Puzzle, time_limit: Option<Duration>) -> anyhow::Result<Option<Answer>> {
    let speed = Speed::new(Duration::from_secs(1));
    Player::new(Playback::new(puzzle, Strategy::Textbook, speed, time_limit), Host::Prompt).run()
}

/// What the player was opened from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Host {
    Watch,
    /// Another question follows, and Enter leads on to it.
    Prompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialog {
    Help,
    NoSolution,
}

struct Player<'a> {
    playback: Playback<'a>,
    host: Host,
    dialog: Option<Dialog>,
    /// Whether "no solution" has been announced since the search last came to its end.
    has_announced: bool,
    is_open: bool,
}

impl<'a> Player<'a> {
    fn new(playback: Playback<'a>, host: Host) -> Self {
        Self { playback, host, dialog: None, has_announced: false, is_open: true }
    }

    fn run(mut self) -> anyhow::Result<Option<Answer>> {
        let _screen = FullScreen::enter()?;
        // A whole frame goes out in one write, so that it does not flicker.
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let (mut screen, has_colour) = (Terminal::new(backend)?, terminal::has_colour());
        while self.is_open {
            self.tick();
            // A signal must not give the terminal back while a frame is being drawn on it.
            let deferral = Deferral::begin();
            screen.draw(|frame| view::draw(frame.buffer_mut(), &self, has_colour))?;
            deferral.check()?;
            drop(deferral);

            if event::poll(self.playback.time_to_next_tick())?
                && let Event::Key(key) = event::read()?
                && !key.is_release()
            {
                self.obey(keys::command(key))?;
            }
        }
        if self.playback.is_out_of_time() {
            return Err(Stopped.into());
        }
        Ok(self.playback.answer().cloned())
    }

    fn tick(&mut self) {
        self.playback.tick();
        if self.dialog == Some(Dialog::Help) {
            return;
        }
        let has_failed = self.playback.has_failed();
        if has_failed && !self.has_announced {
            self.dialog = Some(Dialog::NoSolution);
        }
        self.has_announced = has_failed;
    }

    /// Any key closes a dialog. Most go on to do what they always do.
    fn obey(&mut self, command: Option<Command>) -> Result<(), Interrupted> {
        let (playback, dialog) = (&mut self.playback, self.dialog.take());
        let Some(command) = command else { return Ok(()) };
        match command {
            Command::Interrupt => return Err(Interrupted),
            _ if dialog == Some(Dialog::Help) => {}
            Command::Escape if dialog.is_some() => {}
            Command::Quit | Command::Escape => self.is_open = false,
            Command::Enter if self.host == Host::Prompt && playback.shows_the_end() => {
                self.is_open = false;
            }
            Command::End | Command::Enter => playback.go_to_end(),
            Command::PlayOrPause if dialog.is_some() => {}
            Command::PlayOrPause => playback.play_or_pause(),
            Command::Forward => playback.step_forward(),
            Command::Back => playback.step_back(),
            Command::Faster => playback.speed = playback.speed.faster(),
            Command::Slower => playback.speed = playback.speed.slower(),
            Command::NextBacktrack => playback.go_to_next_backtrack(),
            Command::Start => playback.go_to_start(),
            Command::NextStrategy => playback.switch_strategy(),
            Command::Help => {
                playback.stop_playing();
                self.dialog = Some(Dialog::Help);
            }
        }
        Ok(())
    }
}
