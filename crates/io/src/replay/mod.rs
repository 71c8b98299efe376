//! One replay for both puzzles.
//!
//! A search places *items* (queens, bars) at *values* (ranks, rotations). Only `search` and
//! `narrate` know which puzzle it is; everything that shows a search is written against the rest.

mod compare;
mod cursor;
mod event;
mod log;
mod narrate;
mod search;
mod timeline;

pub use compare::Comparison;
pub use cursor::{Counts, Cursor, Ending, Fate, Frame, Node};
pub use event::{Action, Event, Strategy};
pub use log::LogLine;
pub use narrate::{Pseudocode, narrate, sentence};
pub use timeline::Timeline;
