//! The `backtrack` command.

mod args;
mod commands;
mod exit;
mod interrupt;
mod output;
mod patience;
mod player;
mod prompt;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    terminal::restore_on_panic();
    interrupt::listen();
    exit::report(args::parse().and_then(commands::run))
}
