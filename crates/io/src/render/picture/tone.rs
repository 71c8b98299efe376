//! The colour and the sign of each kind of moment. The sign says it without the colour.

use crate::replay::{Action, Ending, Frame};

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::render) enum Tone {
    Start,
    Place,
    Reject,
    Undo,
    Solved,
    Exhausted,
}

impl Tone {
    pub(in crate::render) fn at(frame: &Frame) -> Self {
        match frame.ending {
            Some(Ending::Solved) => Self::Solved,
            Some(Ending::Exhausted) => Self::Exhausted,
            None => frame.event.map_or(Self::Start, |event| Self::of(event.action)),
        }
    }

    pub(super) fn of(action: Action) -> Self {
        match action {
            Action::Place => Self::Place,
            _ if action.is_undo() => Self::Undo,
            _ => Self::Reject,
        }
    }

    pub(in crate::render) fn colour(self) -> &'static str {
        match self {
            Self::Start => "#4263d8",
            Self::Place | Self::Solved => "#12895c",
            Self::Reject | Self::Exhausted => "#d9304a",
            Self::Undo => "#c96a00",
        }
    }

    /// A disc of radius 10 with a tick, a cross or an arrow.
    pub(in crate::render) fn badge(self, x: i32, y: i32) -> String {
        let sign = match self {
            Self::Start => "M-2-4.5 3 0-2 4.5",
            Self::Place | Self::Solved => "M-4.5 0l3 3.5 6-7",
            Self::Reject | Self::Exhausted => "M-3.5-3.5l7 7m0-7-7 7",
            Self::Undo => "M5 0H-5m4-4-4 4 4 4",
        };
        format!(
            "<g transform='translate({x} {y})' stroke='#fff' stroke-linecap='round'>\
             <circle r='10' fill='{}' stroke-width='1.5'/>\
             <path d='{sign}' fill='none' stroke-width='2.2' stroke-linejoin='round'/></g>",
            self.colour()
        )
    }
}
