//! The rotations and grids that an answer's blocks stand for.

use std::collections::HashMap;

use colorbar_core::Fault;

use super::blocks::{Block, Content, Shape, Table};
use super::claim::{Claim, Claims, Flaw};
use super::lists::{by_item, item_origin, require_complete};
use super::numbers::{is_axis, is_counting};
use super::phrases::Billing;
use super::tokens::{INVALID, Value, is_one_of, is_separator};
use crate::read::bars::rows::colour_key;
use crate::{Bars, Kind};

/// The colours of a puzzle whose labels cannot be read as values.
#[derive(Debug)]
pub(super) struct Names(HashMap<String, Value>);

impl Names {
    pub(super) fn of(bars: &Bars) -> Option<Self> {
        let keys = bars.labels.iter().map(|label| colour_key(label));
        numeric_labels(bars).is_none().then(|| Self(keys.zip(0..).collect()))
    }

    /// Each part of `line` that is mostly colours.
    pub(super) fn rows(&self, line: &str) -> impl Iterator<Item = Vec<Value>> {
        let is_alone = !line.trim().contains([' ', ':']);
        line.split([':', '=', '[', ']', '(', ')', '{', '}']).filter_map(move |part| {
            let colour = |cell: &str| self.0.get(&colour_key(cell)).copied();
            let is_heading = |cell: &&str| {
                colour(cell).is_none() && (is_one_of(cell, "bar row") || cell.parse::<u8>().is_ok())
            };
            let cells =
                part.split(|c| is_separator(c) || matches!(c, '-' | '\u{2010}'..='\u{2015}'));
            let cells = cells.filter(|cell| !cell.is_empty()).skip_while(is_heading);
            let row: Vec<_> = cells.map(|cell| colour(cell).unwrap_or(INVALID)).collect();
            let known = row.iter().filter(|&&colour| colour != INVALID).count();
            (2 * known > row.len() && (known > 1 || is_alone)).then_some(row)
        })
    }
}

fn numeric_labels(bars: &Bars) -> Option<Vec<Value>> {
    bars.labels.iter().map(|label| label.parse().ok().filter(|&value| value != INVALID)).collect()
}

pub(super) fn read(bars: &Bars, blocks: &[Block], claims: &mut Claims) {
    let (n, numbers) = (bars.puzzle.size(), numeric_labels(bars));
    let spell = |&colour: &usize| numbers.as_ref().map_or(colour as Value, |all| all[colour]);
    let given = bars.puzzle.bars().iter().map(|bar| bar.iter().map(spell).collect()).collect();
    let reader = Reader { bars, n, given, is_numeric: numbers.is_some() };
    for (index, block) in blocks.iter().enumerate() {
        let Shape::Table(table) = &block.shape else { continue };
        let heads_a_grid = table.content == Content::Numbers
            && table.rows().all(|row| is_axis(row, n))
            && matches!(blocks.get(index + 1),
                Some(Block { shape: Shape::Table(next), is_adjacent: true, .. })
                    if has_row_numbers(next, n));
        claims.billing = block.billing;
        if block.billing == Billing::Leftward && table.values.len() != n * n {
            let detail = "rotations are counted to the right, not to the left";
            claims.add(block.line, || Err(Flaw::unreadable(detail)));
        } else if !heads_a_grid {
            reader.read_table(table, block.line, claims);
        }
    }
}

fn has_row_numbers(table: &Table, n: usize) -> bool {
    (table.width, table.rows().len()) == (n + 1, n) && is_counting(table.rows().map(|row| row[0]))
}

/// Whether this could be a bar printed as `24301`, or as `03214`.
fn is_run_together(value: Value, n: usize) -> bool {
    value != INVALID && value.checked_ilog10().is_some_and(|log| log as usize + 2 >= n)
}

struct Reader<'a> {
    bars: &'a Bars,
    n: usize,
    /// The bars in the values that a table would hold for them.
    given: Vec<Vec<Value>>,
    is_numeric: bool,
}

impl Reader<'_> {
    fn read_table(&self, table: &Table, line: usize, claims: &mut Claims) {
        let (n, values) = (self.n, &table.values[..]);
        let may_be_grid = table.content == Content::Colours
            || table.content == Content::Numbers && self.is_numeric;
        if table.width == 2 && table.content != Content::Colours {
            claims.add(line, || {
                if values.len() == 2 * (n - 1) {
                    let detail = "one bar has no rotation; give the top bar's too, even if it is 0";
                    return Err(Flaw::unreadable(detail).draft_if(true));
                }
                // A log of the search names bars again and again.
                let list = by_item(values, item_origin(values, n), Kind::Bars, n);
                self.of_list(&list.map_err(|flaw| flaw.draft_if(true))?)
            });
        } else if may_be_grid && (table.width == n || values.len() == n * n) {
            self.read_rows(values, table.content, line, claims);
        } else if may_be_grid && has_row_numbers(table, n) {
            let cells: Vec<_> = table.rows().flat_map(|row| &row[1..]).copied().collect();
            claims.add_picture(line, || self.of_grid(&cells));
        } else if table.content == Content::Colours {
            let detail = format!("a bar is printed with {} colours, not {n}", table.width);
            claims.add(line, || Err(Flaw::wrong(detail).draft_if(table.width < n)));
        } else if table.width == 1 && n > 3 && values.iter().all(|&value| is_run_together(value, n))
        {
            claims.add(line, || {
                Err(Flaw::unreadable("put spaces between the numbers").draft_if(true))
            });
        } else if table.width == 1 {
            claims.add(line, || self.of_list(values));
        } else {
            table.rows().for_each(|list| claims.add(line, || self.of_list(list)));
        }
    }

    /// Rows of N values: grids, and perhaps a list of rotations before or after one.
    fn read_rows(&self, mut rest: &[Value], content: Content, line: usize, claims: &mut Claims) {
        let (n, area) = (self.n, self.n * self.n);
        let grid_at = |cells: &[Value]| self.rotations(cells.get(..area)?).ok();
        let starts_with_list = |cells: &[Value]| match grid_at(&cells[n..]) {
            // Where a list could also be the top bar, it is a list if it yields the grid below it.
            Some(next) if !cells.len().is_multiple_of(area) => {
                grid_at(cells).is_none() || self.of_list(&cells[..n]).is_ok_and(|its| its == next)
            }
            _ => cells.len() == n,
        };
        while !rest.is_empty() {
            let is_list = content == Content::Numbers && starts_with_list(rest);
            let (part, after) = rest.split_at(if is_list { n } else { area.min(rest.len()) });
            if is_list && !after.is_empty() && is_axis(part, n) {
                let detail = "the line above the grid may be rotations or column numbers; label it or leave it out";
                claims.add(line, || self.of_list(part).map_err(|_| Flaw::unreadable(detail)));
            } else if is_list {
                claims.add(line, || self.of_list(part));
            } else {
                claims.add_picture(line, || self.of_grid(part));
            }
            rest = after;
        }
    }

    fn of_list(&self, list: &[Value]) -> Claim {
        require_complete(list, Kind::Bars, self.n)?;
        // A bar whose colours repeat may look the same at several rotations; the least stands for all.
        let least = |(bar, &turns): (&Vec<Value>, &Value)| {
            let mut turned = bar.clone();
            turned.rotate_right(turns as usize % self.n);
            rotation(bar, &turned)
        };
        self.checked(self.given.iter().zip(list).filter_map(least).collect())
    }

    fn of_grid(&self, cells: &[Value]) -> Claim {
        let (n, rows) = (self.n, cells.len() / self.n);
        let rotations = self.rotations(cells)?;
        if rows < n {
            return Err(Flaw::wrong(format!("the grid has {rows} of the {n} bars")).draft_if(true));
        }
        // The exercise asks for the bars as given, and for the work as it goes.
        self.checked(rotations).map_err(|flaw| flaw.draft_if(true))
    }

    fn rotations(&self, cells: &[Value]) -> Claim {
        let of_row = |(index, (bar, row)): (usize, (&Vec<Value>, &[Value]))| {
            rotation(bar, row).ok_or_else(|| {
                Flaw::wrong(format!(
                    "row {index} of the grid is not a rotation of bar {index} (the top bar is bar 0)"
                ))
            })
        };
        self.given.iter().zip(cells.chunks(self.n)).enumerate().map(of_row).collect()
    }

    fn checked(&self, rotations: Vec<usize>) -> Claim {
        match colorbar_core::check(&self.bars.puzzle, &rotations) {
            Ok(()) => Ok(rotations),
            Err(Fault::Repeat { bars: (upper, lower), column, colour }) => {
                Err(Flaw::wrong(format!(
                    "bars {upper} and {lower} both put colour {} in column {column} (counting from 0)",
                    self.bars.labels[colour]
                )))
            }
            Err(fault) => Err(Flaw::wrong(fault.to_string())),
        }
    }
}

/// The fewest steps to the right that turn `bar` into `row`.
fn rotation(bar: &[Value], row: &[Value]) -> Option<usize> {
    (0..bar.len()).find(|&turns| {
        let (front, back) = bar.split_at(bar.len() - turns);
        row.starts_with(back) && row.ends_with(front)
    })
}
