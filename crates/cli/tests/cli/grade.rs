//! `grade`.
