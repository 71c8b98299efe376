//! `player`.
