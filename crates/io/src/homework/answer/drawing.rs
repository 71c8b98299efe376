//! Boards drawn in whatever symbols the student chose.

use super::claim::Flaw;
use super::numbers::is_counting;
use super::tokens::{Value, is_separator};

const QUEEN: &str = "Qq1♛♕👑👸";
const FREE: &str = ".0_-·•□■◻◼▢░▒▓⬜⬛";
/// A queen on one student's board, and a free square on another's.
const EITHER: &str = "Xx×*#@Oo+●○";

/// A square's symbol: its place in [`EITHER`], or one of the two values below.
type Cell = u8;
const QUEEN_CELL: Cell = 30;
const FREE_CELL: Cell = 31;

/// Rows of symbols, of which there may be several boards' worth.
#[derive(Debug, Default)]
pub(super) struct Drawing {
    cells: Vec<Cell>,
    labels: Vec<Value>,
    rows: usize,
    /// The length of some row that is not N long.
    odd_width: Option<usize>,
}

/// Whether the line is only a border or an underline.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let is_line_art = |c| matches!(c, '-' | '=' | '+' | '|' | '\u{2500}'..='\u{257f}');
    !line.is_empty()
        && (line.chars().all(is_line_art)
            || ['*', '#', '_', '~'].iter().any(|&mark| line.chars().all(|c| c == mark)))
}

impl Drawing {
    /// The rows on this line, if it is drawn.
    pub(super) fn of_line(line: &str, n: usize) -> Option<Self> {
        let line = match line.rsplit_once(':') {
            Some((title, rest)) if title.trim().parse::<Value>().is_err() => rest,
            _ => line,
        };
        // Below three columns, rows of 0 and 1 are lists.
        if n < 3 && line.contains(['0', '1']) && !line.contains('Q') {
            return None;
        }
        let one_row = |cells, labels| Self { cells, labels, rows: 1, odd_width: None };
        if line.len() >= n {
            if let Some(cells) = row(line, n) {
                return Some(one_row(cells, Vec::new()));
            }
            if let Some((label, rest)) = split_label(line)
                && let Some(cells) = row(rest, n)
            {
                return Some(one_row(cells, vec![label]));
            }
            if let Some(cells) = many_rows(line, n) {
                return Some(Self { rows: cells.len() / n, cells, ..Self::default() });
            }
        }
        let cells = symbols(line).filter(|_| !line.contains(['0', '1']))?;
        (cells.len() > 1 && cells.contains(&QUEEN_CELL)).then(|| Self {
            odd_width: Some(cells.len()),
            rows: 1,
            ..Self::default()
        })
    }

    pub(super) fn has_rank_numbers(&self) -> bool {
        !self.labels.is_empty()
    }

    pub(super) fn append(&mut self, mut more: Self) {
        self.cells.append(&mut more.cells);
        self.labels.append(&mut more.labels);
        self.rows += more.rows;
        self.odd_width = self.odd_width.or(more.odd_width);
    }

    /// Each board's queens as column, rank, column, rank…
    pub(super) fn boards(
        &self,
        n: usize,
        x_is_blocked: bool,
    ) -> Result<impl Iterator<Item = Result<Vec<Value>, Flaw>>, Flaw> {
        if let Some(width) = self.odd_width {
            return Err(Flaw::wrong(format!("a drawn rank has {width} squares, not {n}")));
        }
        if !self.rows.is_multiple_of(n) {
            let detail = format!("the drawn board has {} ranks, not {n}", self.rows);
            return Err(Flaw::wrong(detail).draft_if(self.rows < n));
        }
        // A chess diagram numbers its ranks from the bottom.
        let counts_down = |labels: &[Value]| is_counting(labels.iter().rev().copied());
        let counts_up = |labels: &[Value]| is_counting(labels.iter().copied());
        let is_flipped = !self.labels.is_empty() && self.labels.chunks(n).all(counts_down);
        let is_labelled =
            self.labels.len() == self.rows && (is_flipped || self.labels.chunks(n).all(counts_up));
        if !self.labels.is_empty() && !is_labelled {
            return Err(Flaw::unreadable(
                "the numbers beside the drawn board do not count its ranks",
            ));
        }
        Ok(self.cells.chunks(n * n).map(move |board| {
            let queen = queen_symbol(board, x_is_blocked)?;
            let places = (0..board.len()).filter(|&place| board[place] == queen);
            let rank = |row| if is_flipped { n - 1 - row } else { row };
            // One queen too many is enough to fail.
            let squares = places.take(n + 1).flat_map(|place| [place % n, rank(place / n)]);
            Ok(squares.map(|index| index as Value).collect())
        }))
    }
}

/// A sure queen if there is one; otherwise the one symbol that stands out from the background.
fn queen_symbol(board: &[Cell], x_is_blocked: bool) -> Result<Cell, Flaw> {
    if board.contains(&QUEEN_CELL) {
        return Ok(QUEEN_CELL);
    }
    let count = |symbol| board.iter().filter(|&&cell| cell == symbol).count();
    let mut candidates = EITHER.chars().zip(0..).filter(|&(symbol, cell)| {
        (1..=board.len() / 2).contains(&count(cell)) && !(x_is_blocked && symbol == 'x')
    });
    match (candidates.next(), candidates.next()) {
        (Some((one, _)), Some((other, _))) => Err(Flaw::unreadable(format!(
            "either `{one}` or `{other}` could be the queen; draw queens as `Q`"
        ))),
        (only, _) => Ok(only.map_or(QUEEN_CELL, |(_, cell)| cell)),
    }
}

/// The cells of `text`, if it holds only symbols and separators.
fn symbols(text: &str) -> Option<Vec<Cell>> {
    let cell = |symbol| match symbol {
        _ if QUEEN.contains(symbol) => Some(QUEEN_CELL),
        _ if FREE.contains(symbol) => Some(FREE_CELL),
        _ => EITHER.chars().zip(0..).find(|its| its.0 == symbol).map(|its| its.1),
    };
    text.chars().filter(|&c| !is_gap(c)).map(cell).collect()
}

fn is_gap(character: char) -> bool {
    is_separator(character) || matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
}

/// Exactly `n` squares.
fn row(text: &str, n: usize) -> Option<Vec<Cell>> {
    matrix_row(text).filter(|cells| cells.len() == n && n > 1).or_else(|| drawn_row(text, n))
}

/// A row of floating-point numbers or truth values.
fn matrix_row(text: &str) -> Option<Vec<Cell>> {
    let cell = |entry| match entry {
        "0." | "0.0" | "false" | "False" | "FALSE" => Some(FREE_CELL),
        "1." | "1.0" | "true" | "True" | "TRUE" => Some(QUEEN_CELL),
        _ => None,
    };
    text.split(is_gap).filter(|entry| !entry.is_empty()).map(cell).collect()
}

fn drawn_row(text: &str, n: usize) -> Option<Vec<Cell>> {
    let cells = symbols(text)?;
    if cells.len() == n {
        // `10 11` is two numbers, not four squares.
        let groups = text.split(is_gap).filter(|group| !group.is_empty()).count();
        return (groups == 1 || groups == n || !text.contains('1')).then_some(cells);
    }
    // Free squares may be blank, between the walls of a table or the commas of a spreadsheet.
    ['|', '│', ']', ',', ';', '\t'].into_iter().find_map(|wall| {
        let inside = match wall {
            '|' | '│' => text.trim().strip_prefix(wall)?.strip_suffix(wall)?,
            ']' => text.trim().strip_suffix(wall).filter(|_| cells.len() < 2)?,
            _ => Some(text).filter(|_| cells.len() == 1 && !text.contains(['0', '1']))?,
        };
        let square = |part| match symbols(part)?[..] {
            [] => Some(FREE_CELL),
            [cell] => Some(cell),
            _ => None,
        };
        let squares: Vec<_> = inside.split(wall).take(n + 1).map(square).collect::<Option<_>>()?;
        (squares.len() == n && n > 1).then_some(squares)
    })
}

/// The rank number before a row, and the row without it or its twin on the right.
fn split_label(line: &str) -> Option<(Value, &str)> {
    let line = line.trim().trim_start_matches(['|', '│']).trim_start();
    let (label, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.strip_prefix(':').unwrap_or(rest);
    let twin = rest.strip_suffix(label).filter(|row| !row.contains(['0', '1']));
    Some((label.parse().ok()?, twin.unwrap_or(rest)))
}

/// A board on one line, as a program prints a list of lists or of strings.
fn many_rows(line: &str, n: usize) -> Option<Vec<Cell>> {
    symbols(line).filter(|cells| cells.len() / n >= n && n > 1)?;
    [&[']', ')', '}'][..], &[',', ' ', ';']].into_iter().find_map(|ends| {
        let mut parts = line.split(ends).filter(|part| !part.chars().all(is_gap));
        parts.try_fold(Vec::new(), |mut cells, part| {
            cells.append(&mut row(part, n)?);
            Some(cells)
        })
    })
}
