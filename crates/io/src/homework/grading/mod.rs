//! The assignment file, and the reports on a class.

mod assignment;
mod class;
mod mark;
mod report;

pub use assignment::{Assignment, Step};
pub use class::{Case, Class, Student, Task};
pub use mark::Mark;
pub use report::Report;
