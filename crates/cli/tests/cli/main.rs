//! Runs the built command as its users do. One binary, so that it links once.

mod support;

mod check;
mod export;
mod generate;
mod grade;
mod page;
mod player;
mod prompt;
mod pty;
mod solve;
mod watch;
