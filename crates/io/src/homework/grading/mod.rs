//! The assignment file, and the reports on a class.
