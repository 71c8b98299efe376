//! `page`.
