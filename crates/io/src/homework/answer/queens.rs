//! The placements that an answer's blocks stand for.

use queens_core::Board;

use super::blocks::{Block, Content, Shape, Table};
use super::claim::{Claim, Claims, Flaw};
use super::lists::{by_item, item_origin, require_complete};
use super::numbers::{is_axis, origin};
use super::tokens::Value;
use crate::Kind;

pub(super) fn read(board: &Board, blocks: &[Block], claims: &mut Claims) {
    let n = board.size();
    for group in blocks.chunk_by(|_, next| next.is_adjacent) {
        if let Some(list) = unwrapped(group, n) {
            claims.billing = group[0].billing;
            claims.add(group[0].line, || of_list(board, &list));
            continue;
        }
        let has_axes = group.iter().any(
            |block| matches!(&block.shape, Shape::Drawing(drawing) if drawing.has_rank_numbers()),
        );
        let has_drawing = group.iter().any(|block| matches!(block.shape, Shape::Drawing(_)));
        for &Block { line, ref shape, billing, .. } in group {
            claims.billing = billing;
            match shape {
                Shape::Table(table)
                    if (has_axes || has_drawing && table.is_indented) && table.width == n =>
                {
                    for list in table.rows().filter(|row| !is_axis(row, n)) {
                        claims.add(line, || of_list(board, list));
                    }
                }
                Shape::Table(table) => read_table(board, table, line, claims),
                Shape::Drawing(drawing) => match drawing.boards(n, !board.blocked().is_empty()) {
                    Ok(boards) => boards.for_each(|squares| {
                        claims.add_picture(line, || of_squares(board, &squares?, (0, 0)));
                    }),
                    Err(flaw) => claims.add(line, || Err(flaw)),
                },
            }
        }
    }
}

/// One list of `n` ranks that runs over several lines, if that is all of `group`.
fn unwrapped(group: &[Block], n: usize) -> Option<Vec<Value>> {
    let tables = group.iter().map(|block| match &block.shape {
        Shape::Table(table) if table.content == Content::Numbers => Some(table),
        _ => None,
    });
    let tables: Vec<_> = tables.collect::<Option<_>>()?;
    let values = tables.iter().flat_map(|table| &table.values);
    // Rows of two are pairs.
    ((3..n).contains(&tables[0].width) && values.clone().count() == n)
        .then(|| values.copied().collect())
}

fn read_table(board: &Board, table: &Table, line: usize, claims: &mut Claims) {
    let (n, values) = (board.size(), &table.values[..]);
    match (table.content, table.width) {
        (Content::Chess, _) => claims.add(line, || of_squares(board, values, (1, 1))),
        // `Queen 1: row 0` counts its queens from one and its rows from zero.
        (Content::Named, _) => claims.add(line, || {
            let origins = (item_origin(values, n), item_origin(&values[1..], n));
            // A log of the search names more squares than the board has queens.
            let is_log = values.len() > 2 * n;
            of_squares(board, values, origins).map_err(|flaw| match is_log {
                true => flaw.draft_if(true),
                false => flaw,
            })
        }),
        (_, 2) if n != 2 => {
            // Several whole placements may follow each other.
            let length = if values.len().is_multiple_of(2 * n) { 2 * n } else { values.len() };
            for squares in values.chunks(length) {
                let origin = origin(squares.iter().copied(), n);
                claims.add(line, || of_squares(board, squares, (origin, origin)));
            }
        }
        (_, 1) => {
            let echoes_n = values.len() == n + 1 && values[0] as usize == n;
            claims.add(line, || of_list(board, &values[usize::from(echoes_n)..]));
        }
        _ => {
            for (row, list) in table.rows().enumerate() {
                claims.add(line + row, || of_list(board, list));
            }
        }
    }
}

fn of_list(board: &Board, list: &[Value]) -> Claim {
    of_ranks(board, list, origin(list.iter().copied(), board.size()))
}

fn of_squares(board: &Board, squares: &[Value], origins: (Value, Value)) -> Claim {
    of_ranks(board, &by_item(squares, origins.0, Kind::Queens, board.size())?, origins.1)
}

fn of_ranks(board: &Board, list: &[Value], origin: Value) -> Claim {
    require_complete(list, Kind::Queens, board.size())?;
    let ranks = list.iter().map(|rank| rank.checked_sub(origin).map(|rank| rank as usize));
    let ranks: Vec<_> = ranks
        .collect::<Option<_>>()
        .ok_or_else(|| Flaw::wrong("chess squares count their ranks from 1, not from 0"))?;
    match queens_core::check(board, &ranks) {
        Ok(()) => Ok(ranks),
        Err(fault) if origin == 1 => Err(Flaw::wrong(format!("{fault} (counting from 0)"))),
        Err(fault) => Err(Flaw::wrong(fault.to_string())),
    }
}
