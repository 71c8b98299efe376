//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    PlayOrPause,
    Forward,
    Back,
    Faster,
    Slower,
    NextBacktrack,
    Start,
    End,
    NextStrategy,
    Help,
    /// Skip to the end; from there, go on to the prompt's next question.
    Enter,
    /// Close the dialog, or else quit.
    Escape,
    Quit,
    Interrupt,
}

/// The keys as the help lists them. Many laptops have no Home or End, so each has a stand-in.
pub const HELP: [(&str, &str); 9] = [
    ("Space", "play or pause"),
    ("→ ←", "one step forward or back"),
    ("+ - ↑ ↓", "faster or slower"),
    ("b", "on to the next backtrack"),
    ("Home 0", "the start"),
    ("End e", "the end, with the answer at once"),
    ("s", "the next strategy, from the start"),
    ("?", "this help"),
    ("q Esc", "leave the player"),
];

pub fn command(key: KeyEvent) -> Option<Command> {
    if key.modifiers == KeyModifiers::CONTROL {
        return key.code.is_char('c').then_some(Command::Interrupt);
    }
    Some(match key.code {
        KeyCode::Right => Command::Forward,
        KeyCode::Left => Command::Back,
        KeyCode::Up => Command::Faster,
        KeyCode::Down => Command::Slower,
        KeyCode::Home => Command::Start,
        KeyCode::End => Command::End,
        KeyCode::Enter => Command::Enter,
        KeyCode::Esc => Command::Escape,
        KeyCode::Char(character) => match character.to_ascii_lowercase() {
            ' ' => Command::PlayOrPause,
            '+' | '=' => Command::Faster,
            '-' | '_' => Command::Slower,
            'b' => Command::NextBacktrack,
            '0' => Command::Start,
            'e' => Command::End,
            's' => Command::NextStrategy,
            '?' | 'h' => Command::Help,
            'q' => Command::Quit,
            _ => return None,
        },
        _ => return None,
    })
}
