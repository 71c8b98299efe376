//! A board drawn with `Q` for a queen, `.` for a free square and `x` for a blocked one.

use queens_core::{Board, Square};

use super::{admit_size, assemble};
use crate::read::{ReadError, Source};

const QUEEN: &str = "Qq♛♕";
const FREE: &str = ".·";
const BLOCKED: &str = "xX×";

pub(super) fn parse(source: &Source) -> Result<Board, ReadError> {
    let lines = source.uncommented_lines().filter(|line| cells(line).next().is_some());
    let is_heading = |line: &&str| !is_row(without_label(line));
    let rows = lines.clone().skip_while(is_heading);
    let Some(first) = rows.clone().next() else {
        return Err(source.error(
            "there is no board here; write `n = 8` and lists of squares, or draw it with Q . and x",
        ));
    };
    let n = admit_size(cells(without_label(first)).count())
        .map_err(|cause| source.error_at(first, cause))?;
    lines.take_while(is_heading).try_for_each(|line| check_heading(source, line, n))?;
    // Ranks numbered downwards, as in a chess diagram, put the first at the bottom.
    let is_upside_down = label(first).parse().is_ok_and(|top: usize| top > 1);

    let (mut queens, mut blocked, mut ranks) = (Vec::new(), Vec::new(), 0);
    for row in rows.map(without_label) {
        check_row(source, row, ranks, n)?;
        let rank = if is_upside_down { n - 1 - ranks } else { ranks };
        for (column, cell) in cells(row).enumerate() {
            if QUEEN.contains(cell) {
                queens.push(Square::new(column, rank));
            } else if BLOCKED.contains(cell) {
                blocked.push(Square::new(column, rank));
            }
        }
        ranks += 1;
    }
    if ranks < n {
        return Err(source.error(format!("a board of {n} columns needs {n} ranks, not {ranks}")));
    }
    assemble(source, n, queens, blocked)
}

/// Above a drawing, `n = …` must agree with it, and lists of squares would be lost.
fn check_heading(source: &Source, line: &str, n: usize) -> Result<(), ReadError> {
    let Some((key, value)) = line.split_once('=') else { return Ok(()) };
    let cause = match key.trim().to_lowercase().as_str() {
        "n" | "size" if value.trim().parse() != Ok(n) => {
            format!("this gives another size than the drawing's {n}")
        }
        "queens" | "blocked" => "a board is either drawn or given as lists, not both".into(),
        _ => return Ok(()),
    };
    Err(source.error_at(line, cause))
}

fn check_row(source: &Source, row: &str, above: usize, n: usize) -> Result<(), ReadError> {
    let found = cells(row).count();
    let cause = if above == n {
        format!("a board of {n} columns has only {n} ranks")
    } else if let Some(cell) = cells(row).find(|cell| !is_square(cell)) {
        return Err(
            source.error_at(cell, format!("`{cell}` is not Q (a queen), . (free) or x (blocked)"))
        );
    } else if n == 1 && row.contains([',', ';', '\t']) {
        "this rank has empty cells; put a . in each free square".into()
    } else if found != n {
        format!("this rank has {found} squares, but the first has {n}")
    } else {
        return Ok(());
    };
    Err(source.error_at(row, cause))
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

fn label(line: &str) -> &str {
    line[..line.len() - without_label(line).len()].trim()
}

/// Each character that is not a separator, as a slice, so that an error can point at it.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.matches(|c: char| !c.is_whitespace() && !",;|\"'[]\u{feff}".contains(c))
}
