//! Judging an answer as students print it.
