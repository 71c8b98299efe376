//! Generated puzzles as files, one for each student.
