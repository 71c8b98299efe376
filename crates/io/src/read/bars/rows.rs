//! Splits text into rows of cells, whatever separates them.

use colorbar_core::Puzzle;
use unicode_normalization::UnicodeNormalization;

use crate::read::{ReadError, Source};

/// No puzzle within the limits comes near this many rows or cells in a row, so reading stops here.
const MOST_ROWS_OR_CELLS: usize = 1000;

/// A line, or one bracketed bar of a line, with at least one cell.
#[derive(Debug, Default)]
pub(super) struct Row<'a> {
    pub(super) cells: Vec<&'a str>,
    pub(super) gaps: Vec<Gap<'a>>,
}

/// Two commas, semicolons or tabs with no cell between them.
#[derive(Debug)]
pub(super) struct Gap<'a> {
    /// How many cells of the row come before it.
    pub(super) after: usize,
    pub(super) place: &'a str,
    /// Tabs may only line up the columns, and delimiters before the first cell only indent it.
    pub(super) may_be_padding: bool,
}

pub(super) fn split(source: &Source) -> Result<Vec<Row<'_>>, ReadError> {
    let mut splitter = Splitter::default();
    for line in source.uncommented_lines() {
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let cell = cell_length(rest);
            let (piece, after) = rest.split_at(cell.max(first.len_utf8()));
            if cell > 0 {
                splitter.cell(piece)
            } else {
                splitter.separator(first, piece)
            }
            if splitter.rows.len().max(splitter.row.cells.len()) > MOST_ROWS_OR_CELLS {
                let limit = Puzzle::MAX_SIZE;
                let cause = format!("this is past the limit of {limit} bars of {limit} colours");
                return Err(source.error_at(piece, cause));
            }
            rest = after;
        }
        splitter.end_line();
    }
    splitter.end_row();
    Ok(splitter.rows)
}

#[derive(Default)]
struct Splitter<'a> {
    rows: Vec<Row<'a>>,
    row: Row<'a>,
    /// For each bracket still open, how many cells the row had when it opened.
    open_brackets: Vec<usize>,
    cell_since_delimiter: bool,
}

impl<'a> Splitter<'a> {
    fn cell(&mut self, cell: &'a str) {
        self.row.cells.push(cell);
        self.cell_since_delimiter = true;
    }

    fn separator(&mut self, separator: char, place: &'a str) {
        let after = self.row.cells.len();
        match separator {
            '[' | '(' | '{' => self.open_brackets.push(after),
            // Brackets around the whole row so far end a bar, unless they hold a single cell.
            ']' | ')' | '}' if self.open_brackets.pop() == Some(0) && after > 1 => self.end_row(),
            ',' | ';' | '\t' => {
                let is_new = self.row.gaps.last().is_none_or(|gap| gap.after != after);
                if !self.cell_since_delimiter && is_new {
                    self.row.gaps.push(Gap {
                        after,
                        place,
                        may_be_padding: separator == '\t' || after == 0,
                    });
                }
                self.cell_since_delimiter = false;
            }
            _ => {}
        }
    }

    fn end_line(&mut self) {
        // Pretty-printed JSON puts each colour on a line of its own, inside two brackets.
        if self.open_brackets.len() < 2 || self.open_brackets.last() != Some(&0) {
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        let mut row = std::mem::take(&mut self.row);
        self.cell_since_delimiter = false;
        // Spreadsheets pad rows with delimiters at the end.
        for gap in &mut row.gaps {
            gap.may_be_padding |= gap.after == row.cells.len();
        }
        if !row.cells.is_empty() {
            self.rows.push(row);
        }
    }
}

/// The length in bytes of the cell that starts `text`; 0 if it starts with a separator.
fn cell_length(text: &str) -> usize {
    let is_dash = |c: char| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−');
    // In `-1` or `2-4` a hyphen is part of the cell, so that it is reported and not passed over.
    let is_numeric = text.trim_start_matches(is_dash).starts_with(|c: char| c.is_ascii_digit());
    let dashes = text.len() - text.trim_start_matches(is_dash).len();
    if dashes > 0 && !is_numeric {
        return 0;
    }
    text.find(|c| is_separator(c) || is_dash(c) && !is_numeric).unwrap_or(text.len())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || ",;|()[]{}\"'`“”„‘’«»，；、\u{200b}\u{200e}\u{200f}\u{feff}\x1a".contains(character)
}

/// The digits of a whole number without leading zeros. A spreadsheet may write 2 as `2.0`.
pub(crate) fn whole_number(cell: &str) -> Option<&str> {
    let (digits, fraction) = cell.split_once('.').unwrap_or((cell, "0"));
    let is_whole = !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && !fraction.is_empty()
        && fraction.bytes().all(|byte| byte == b'0');
    is_whole.then(|| &digits[digits.find(|c| c != '0').unwrap_or(digits.len() - 1)..])
}

/// Whether a cell is digits with at most signs and points among them.
pub(super) fn is_numeric(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || "+-−–.".contains(c))
}

/// What two spellings of one colour have in common.
pub(crate) fn colour_key(cell: &str) -> String {
    // Going through capitals also equates ß with ss, and the two forms of the Greek sigma.
    whole_number(cell)
        .map_or_else(|| cell.to_uppercase().to_lowercase().nfkc().collect(), str::to_owned)
}

pub(super) fn are_mostly_numbers(rows: &[Row]) -> bool {
    let cells = rows.iter().flat_map(|row| &row.cells);
    2 * cells.clone().filter(|cell| is_numeric(cell)).count() >= cells.count()
}
