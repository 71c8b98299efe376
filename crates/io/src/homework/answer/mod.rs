//! Judging an answer as students print it.
//!
//! `reader` gathers the lines into `blocks`: tables, drawings and squares. `queens` and `bars` turn
//! those into claims, and this module weighs the claims against each other.

mod bars;
mod blocks;
mod claim;
mod drawing;
mod lists;
mod numbers;
mod phrases;
mod queens;
mod reader;
mod tokens;

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::read::{Purpose, ReadError, Source};
use crate::write::json;
use crate::{Answer, Goal, Puzzle, Rules, Stopped};
use claim::{Claims, Flaw, Solutions};

const ANSWER_BYTES: u64 = 128 << 20;

/// What an answer, or a run of a student's program, is worth. Only `grade` gives the last four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Verdict {
    /// A valid solution, or a true claim that there is none.
    Correct,
    /// Understood, and not right.
    Wrong,
    /// No answer was found, or it is ambiguous.
    Unreadable,
    /// The program did not end in time.
    Timeout,
    /// The program printed too much.
    OutputLimit,
    /// The submission could not be built.
    BuildFailed,
    /// The program was killed by a signal, or failed with no answer.
    Crashed,
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Correct => "correct",
            Verdict::Wrong => "wrong",
            Verdict::Unreadable => "unreadable",
            Verdict::Timeout => "timeout",
            Verdict::OutputLimit => "output-limit",
            Verdict::BuildFailed => "build-failed",
            Verdict::Crashed => "crashed",
        }
    }
}

/// A verdict on one answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// Correct, wrong or unreadable.
    pub verdict: Verdict,
    /// What is right, or what to fix.
    pub detail: String,
    /// Whether this is the textbook's answer; `None` where that is out of reach.
    pub first: Option<bool>,
}

impl Judgement {
    /// Writes `verdict: detail` as one line.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}: {}", <&str>::from(self.verdict), self.detail)
    }

    /// Writes the object of `check`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::line(out, self)
    }

    fn correct(detail: impl Into<String>, first: Option<bool>) -> Self {
        Self { verdict: Verdict::Correct, detail: detail.into(), first }
    }
}

impl From<Flaw> for Judgement {
    fn from(flaw: Flaw) -> Self {
        Self { verdict: flaw.verdict, detail: flaw.detail, first: Some(false) }
    }
}

/// Solves the puzzle being judged. The caller decides how long that may take, and what to keep.
pub type Solve<'a> = &'a dyn Fn(Goal) -> Result<Answer, Stopped>;

/// The text of an answer file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<String, ReadError> {
    Ok(Source::open(path, ANSWER_BYTES)?.text().to_owned())
}

/// Judges `text`. `solve` is asked for [`Goal::First`] to compare a valid solution with the
/// textbook's, and for [`Goal::Any`] to test a claim that there is none.
///
/// # Errors
/// If such a claim could not be decided.
pub fn judge(puzzle: &Puzzle, text: &str, solve: Solve) -> Result<Judgement, Stopped> {
    let page = match reader::read(puzzle, text) {
        Ok(page) => page,
        Err(flaw) => return Ok(flaw.into()),
    };
    let mut claims = Claims::default();
    match &puzzle.rules {
        Rules::Queens(board) => queens::read(board, &page.blocks, &mut claims),
        Rules::Bars(bars) => bars::read(bars, &page.blocks, &mut claims),
    }

    if let Some(line) = page.says_none {
        if let Some(other) = claims.first_finished_line().or(page.says_solved) {
            let detail = format!(
                "line {line} says that there is no solution, but line {other} claims to have one"
            );
            return Ok(Flaw::wrong(detail).into());
        }
        return Ok(match solve(Goal::Any)? {
            Answer::Impossible(_) => Judgement::correct("there is no solution", Some(true)),
            Answer::Solved(_) => Flaw::wrong("this puzzle does have a solution").into(),
        });
    }
    Ok(match claims.conclude(puzzle.kind()) {
        Some(Ok(Solutions::Several)) => {
            Judgement::correct("several different solutions, all valid", Some(false))
        }
        Some(Ok(Solutions::One(values))) => compare_with_textbook(puzzle, &values, solve),
        Some(Err(flaw)) => flaw.into(),
        None if text.trim().is_empty() => Flaw::unreadable("the answer is empty").into(),
        None => Flaw::unreadable(format!(
            "no answer found; print each {}'s {} on one line, or `no solution possible`",
            puzzle.kind().item(),
            puzzle.kind().value()
        ))
        .into(),
    })
}

/// Whether the solver takes on the search for the textbook's answer.
pub(super) fn first_is_in_reach(puzzle: &Puzzle) -> bool {
    !puzzle.is_plain_queens() || puzzle.size() <= Purpose::SOLVE_LIMIT
}

fn compare_with_textbook(puzzle: &Puzzle, values: &[usize], solve: Solve) -> Judgement {
    let textbook = first_is_in_reach(puzzle).then(|| solve(Goal::First).ok()).flatten();
    let first = textbook.map(|answer| matches!(answer, Answer::Solved(first) if first == values));
    let detail = match first {
        Some(true) => "the textbook's answer",
        Some(false) => "a valid solution, but not the textbook's",
        None => "a valid solution",
    };
    Judgement::correct(detail, first)
}
