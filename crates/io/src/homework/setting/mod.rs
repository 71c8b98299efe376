//! Generated puzzles as files, one for each student.

mod class;
mod columns;
mod generated;
mod roster;

pub use class::ClassSet;
pub use generated::{Difficulty, Generated, Request};
pub use roster::Roster;

/// Why homework could not be set. Nothing has been written.
#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    /// The request cannot be met, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// The caller asked to stop.
    #[error(transparent)]
    Stopped(#[from] crate::Stopped),
}
