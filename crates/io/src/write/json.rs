//! Results as JSON, one object a line.

use std::io::{self, Write};

use serde::Serialize;

use crate::{Answer, Puzzle, Rules};

/// Any value as one line.
pub(crate) fn line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[derive(Serialize)]
struct Solve<'a> {
    n: usize,
    solved: bool,
    #[serde(flatten)]
    detail: Detail<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Queens { ranks: &'a [usize] },
    Bars { rotations: &'a [usize], grid: Vec<Vec<&'a str>> },
    Impossible { reason: &'a str },
}

/// The object of `solve`, and of each line of `list`.
pub fn answer(out: &mut dyn Write, puzzle: &Puzzle, answer: &Answer) -> io::Result<()> {
    let detail = match (answer, &puzzle.rules) {
        (Answer::Impossible(reason), _) => Detail::Impossible { reason },
        (Answer::Solved(ranks), Rules::Queens(_)) => Detail::Queens { ranks },
        (Answer::Solved(rotations), Rules::Bars(bars)) => {
            let labelled =
                |bar: Vec<usize>| bar.iter().map(|&colour| &*bars.labels[colour]).collect();
            Detail::Bars {
                rotations,
                grid: bars.grid(rotations).into_iter().map(labelled).collect(),
            }
        }
    };
    line(out, &Solve { n: puzzle.size(), solved: matches!(answer, Answer::Solved(_)), detail })
}

/// The object of `count` and `merge`. The count is a string because counts pass 2^64.
pub fn count(out: &mut dyn Write, n: usize, count: &str) -> io::Result<()> {
    #[derive(Serialize)]
    struct Count<'a> {
        n: usize,
        count: &'a str,
    }
    line(out, &Count { n, count })
}
