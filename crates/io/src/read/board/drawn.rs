//! A board drawn with `Q` for a queen, `.` for a free square and `x` for a blocked one.

use queens_core::{Board, Square};

use super::{admit_size, assemble};
use crate::read::{ReadError, Source};

const QUEEN: &str = "Qq♛♕";
const FREE: &str = ".·";
const BLOCKED: &str = "xX×";

pub(super) fn parse(source: &Source) -> Result<Board, ReadError> {
    let rows = source.uncommented_lines().map(without_label).skip_while(|line| !is_row(line));
    let mut rows = rows.filter(|line| cells(line).next().is_some()).peekable();
    let Some(&first) = rows.peek() else {
        return Err(source.error(
            "there is no board here; write `n = 8` and lists of squares, or draw it with Q . and x",
        ));
    };
    let n = admit_size(cells(first).count()).map_err(|cause| source.error_at(first, cause))?;

    let (mut queens, mut blocked, mut ranks) = (Vec::new(), Vec::new(), 0);
    for (rank, row) in rows.enumerate() {
        if rank == n {
            return Err(source.error_at(row, format!("a board of {n} columns has only {n} ranks")));
        }
        for (column, cell) in cells(row).enumerate().take(n + 1) {
            if QUEEN.contains(cell) {
                queens.push(Square::new(column, rank));
            } else if BLOCKED.contains(cell) {
                blocked.push(Square::new(column, rank));
            } else if !FREE.contains(cell) {
                let cause = format!("`{cell}` is not Q (a queen), . (free) or x (blocked)");
                return Err(source.error_at(cell, cause));
            }
        }
        let found = cells(row).count();
        if found != n {
            let cause = format!("this rank has {found} squares, but the first has {n}");
            return Err(source.error_at(row, cause));
        }
        ranks += 1;
    }
    if ranks < n {
        return Err(source.error(format!("a board of {n} columns needs {n} ranks, not {ranks}")));
    }
    assemble(source, n, queens, blocked)
}

/// Whether some line is drawn squares and nothing else.
pub(super) fn has_rows(source: &Source) -> bool {
    source
        .uncommented_lines()
        .map(without_label)
        .any(|line| is_row(line) && cells(line).all(is_square))
}

/// Lines above the first of these are a title, or the labels of the columns.
fn is_row(line: &str) -> bool {
    2 * cells(line).filter(|cell| is_square(cell)).count() > cells(line).count()
}

fn is_square(cell: &str) -> bool {
    [QUEEN, FREE, BLOCKED].iter().any(|symbols| symbols.contains(cell))
}

/// A line without the rank number that `--board` puts before it.
fn without_label(line: &str) -> &str {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(char::is_whitespace) { rest.trim_start() } else { line }
}

/// Each character that is not a separator, as a slice, so that an error can point at it.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.matches(|c: char| !c.is_whitespace() && !",;|\"'[]\u{feff}".contains(c))
}
