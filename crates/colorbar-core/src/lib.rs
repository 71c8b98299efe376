#![doc = include_str!("../README.md")]

mod bits;
mod check;
mod generate;
mod monitor;
mod offsets;
mod puzzle;
mod reason;
mod solve;
mod steps;

pub use check::{Fault, check};
pub use generate::{Difficulty, GenerateError, Generator};
pub use monitor::{Progress, SolveError};
pub use puzzle::{Puzzle, PuzzleError};
pub use reason::Reason;
pub use solve::{Count, Outcome, Solutions, Solver};
pub use steps::{Action, Clash, DeadEnd, Step, Steps, Strategy};
