//! `count`: the number of solutions.

use std::ffi::OsString;

use puzzle_io::Kind;
use puzzle_io::read::{self, Purpose};
use puzzle_io::write::json;

use crate::args::{Format, PUZZLE_HELP, SearchOptions};
use crate::exit::Status;
use crate::output;
use crate::patience::Patience;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(allow_negative_numbers = true, help = PUZZLE_HELP)]
    puzzle: OsString,
    #[command(flatten)]
    options: SearchOptions,
}

pub fn run(kind: Kind, args: &Args) -> anyhow::Result<Status> {
    let puzzle = read::puzzle(kind, &args.puzzle, Purpose::Count)?;
    let patience = Patience::new(args.options.time_limit);
    let count = puzzle.count(&|progress| patience.should_stop(progress))?;
    drop(patience);
    output::print(|out| match args.options.format {
        Format::Text => writeln!(out, "{count}"),
        Format::Json => json::count(out, puzzle.size(), &count),
    })?;
    Ok(Status::Done)
}
