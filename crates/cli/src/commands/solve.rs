//! `solve`: one solution, or why there is none.

use std::ffi::OsString;

use puzzle_io::read::{self, Purpose};
use puzzle_io::write::{json, text};
use puzzle_io::{Answer, Goal, Kind, Puzzle, Rules};

use crate::args::{Format, PUZZLE_HELP, SearchOptions};
use crate::exit::Status;
use crate::patience::Patience;
use crate::{output, prompt};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(allow_negative_numbers = true, help = format!("{PUZZLE_HELP} [default: ask]"))]
    puzzle: Option<OsString>,
    /// Any solution, as fast as possible, in place of the textbook's
    #[arg(long)]
    any: bool,
    #[command(flatten)]
    options: SearchOptions,
}

#[derive(Debug, clap::Args)]
pub struct QueensArgs {
    #[command(flatten)]
    pub common: Args,
    /// Draw the board too
    #[arg(long)]
    pub board: bool,
}

/// How to solve a puzzle and show its answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub any: bool,
    pub draw_board: bool,
    pub options: SearchOptions,
}

pub fn run(kind: Kind, args: &Args, draw_board: bool) -> anyhow::Result<Status> {
    let request = Request { any: args.any, draw_board, options: args.options };
    let Some(argument) = &args.puzzle else {
        return prompt::ask_for_puzzles(kind, request);
    };
    let puzzle = read::puzzle(kind, argument, request.purpose())?;
    request.show_question(&puzzle)?;
    request.show_answer(&puzzle)
}

impl Request {
    pub fn purpose(self) -> Purpose {
        match (self.any, self.draw_board) {
            (false, _) => Purpose::Solve,
            (true, false) => Purpose::Any,
            (true, true) => Purpose::Draw,
        }
    }

    pub fn show_question(self, puzzle: &Puzzle) -> anyhow::Result<()> {
        if self.options.format == Format::Text {
            output::print(|out| text::question(out, puzzle))?;
        }
        Ok(())
    }

    pub fn show_answer(self, puzzle: &Puzzle) -> anyhow::Result<Status> {
        let goal = if self.any { Goal::Any } else { Goal::First };
        let patience = Patience::new(self.options.time_limit);
        let answer = puzzle.solve(goal, &|progress| patience.should_stop(progress))?;
        drop(patience);

        output::print(|out| {
            if self.options.format == Format::Json {
                return json::answer(out, puzzle, &answer);
            }
            text::answer(out, puzzle, &answer)?;
            if let (true, Rules::Queens(board), Answer::Solved(ranks)) =
                (self.draw_board, puzzle.rules(), &answer)
            {
                writeln!(out)?;
                text::board(out, board, ranks)?;
            }
            Ok(())
        })?;
        Ok(match answer {
            Answer::Solved(_) => Status::Done,
            Answer::Impossible(_) => Status::Negative,
        })
    }
}
