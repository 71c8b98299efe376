//! One module for each verb, holding its options and what it does.

pub mod check;
pub mod compare;
pub mod completions;
pub mod count;
pub mod export;
pub mod generate;
pub mod grade;
pub mod list;
pub mod merge;
pub mod solve;
pub mod split;
pub mod watch;

use puzzle_io::Kind;

use crate::args::{BarsVerb, Cli, Command, QueensVerb, SharedVerb};
use crate::exit::Status;
use crate::prompt;

pub fn run(cli: Cli) -> anyhow::Result<Status> {
    match cli.command {
        None => prompt::choose_puzzle(),
        Some(Command::Queens { verb, solve }) => queens(verb.unwrap_or(QueensVerb::Solve(solve))),
        Some(Command::Bars { verb, solve }) => bars(verb.unwrap_or(BarsVerb::Solve(solve))),
        Some(Command::Grade(args)) => grade::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
    }
}

fn queens(verb: QueensVerb) -> anyhow::Result<Status> {
    match verb {
        QueensVerb::Solve(args) => solve::run(Kind::Queens, &args.common, args.board),
        QueensVerb::List(args) => list::run(Kind::Queens, &args.common, args.unique),
        QueensVerb::Count(args) => count::queens(&args),
        QueensVerb::Split(args) => split::run(&args),
        QueensVerb::Merge(args) => merge::run(&args),
        QueensVerb::Shared(verb) => shared(Kind::Queens, verb),
    }
}

fn bars(verb: BarsVerb) -> anyhow::Result<Status> {
    match verb {
        BarsVerb::Solve(args) => solve::run(Kind::Bars, &args, false),
        BarsVerb::List(args) => list::run(Kind::Bars, &args, false),
        BarsVerb::Count(args) => count::bars(&args),
        BarsVerb::Shared(verb) => shared(Kind::Bars, verb),
    }
}

fn shared(kind: Kind, verb: SharedVerb) -> anyhow::Result<Status> {
    match verb {
        SharedVerb::Watch(args) => watch::run(kind, &args),
        SharedVerb::Compare(args) => compare::run(kind, &args),
        SharedVerb::Export(args) => export::run(kind, &args),
        SharedVerb::Generate(args) => generate::run(kind, &args),
        SharedVerb::Check(args) => check::run(kind, &args),
    }
}
