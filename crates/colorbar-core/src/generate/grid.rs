//! Random solved grids.

use super::random::Random;

/// A grid with every colour in every column. Its bars may repeat colours.
pub(super) fn shuffled_columns(n: usize, random: &mut Random) -> Vec<Vec<usize>> {
    let columns: Vec<_> = (0..n).map(|_| random.order(n)).collect();
    (0..n).map(|bar| columns.iter().map(|column| column[bar]).collect()).collect()
}

/// A Latin square: every colour in every column and in every bar.
///
/// Each new bar matches the colours to columns that still lack them. By Hall's theorem such a
/// matching always exists, so no bar is ever taken back.
pub(super) fn latin(n: usize, random: &mut Random) -> Vec<Vec<usize>> {
    let mut open_columns: Vec<Vec<usize>> = vec![(0..n).collect(); n];
    let mut bars = Vec::with_capacity(n);
    for _ in 0..n {
        for columns in &mut open_columns {
            *columns = random.order(columns.len()).into_iter().map(|at| columns[at]).collect();
        }
        let mut cells = vec![None; n];
        for colour in random.order(n) {
            seat(colour, &open_columns, &mut cells, &mut 0);
        }
        let bar: Vec<_> = cells.into_iter().flatten().collect();
        for (column, &colour) in bar.iter().enumerate() {
            open_columns[colour].retain(|&open| open != column);
        }
        bars.push(bar);
    }
    bars
}

/// Finds `colour` a cell, moving other colours along if it must.
fn seat(
    colour: usize,
    open_columns: &[Vec<usize>],
    cells: &mut [Option<usize>],
    visited: &mut u64,
) -> bool {
    for &column in &open_columns[colour] {
        if *visited >> column & 1 == 1 {
            continue;
        }
        *visited |= 1 << column;
        if cells[column].is_none_or(|other| seat(other, open_columns, cells, visited)) {
            cells[column] = Some(colour);
            return true;
        }
    }
    false
}
