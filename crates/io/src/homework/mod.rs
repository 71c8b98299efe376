//! Setting and marking homework.

pub mod answer;
pub mod grading;
pub mod setting;
mod student;
