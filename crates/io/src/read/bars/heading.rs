//! Tells a title or a size line above the grid from a bar with a mistake in it.

use std::collections::HashSet;

use super::rows::{Row, are_mostly_numbers, colour_key, whole_number};
use crate::read::{ReadError, Source};

const SIZE_WORDS: &str = "n x by size number of bars rows columns colours colors grid";

/// How many leading rows are titles or size lines, where bars have `n` colours.
pub(super) fn length(rows: &[Row], n: usize) -> usize {
    let body = &rows[rows.len().saturating_sub(n).min(rows.len() - 1)..];
    let body = if rows.len() > n || rows.len() == 1 { body } else { &rows[1..] };
    let (colours, numbers) = (colours_of(body), are_mostly_numbers(body));
    let is_heading = |index: usize, row: &Row| {
        let known = row.cells.iter().filter(|cell| colours.contains(&colour_key(cell))).count();
        let all_numbers = row.cells.iter().all(|cell| whole_number(cell).is_some());
        let has_room = rows.len() - index > n;
        if stated_sizes(row).is_some() {
            has_room || row.cells.len() == 1
        } else if row.cells.len() == n {
            // Only a grid that is whole without this row can have it as a title.
            has_room && 2 * known <= n && !(numbers && all_numbers)
        } else {
            known == 0 || has_room && 2 * known <= row.cells.len()
        }
    };
    let last = rows.len() - 1;
    rows[..last].iter().enumerate().take_while(|&(index, row)| is_heading(index, row)).count()
}

/// A size line must agree with the grid, and the first bar must not look like a title.
pub(super) fn check(source: &Source, heading: &[Row], bars: &[Row]) -> Result<(), ReadError> {
    let n = bars.len();
    for row in heading {
        let mut sizes = stated_sizes(row).into_iter().flatten();
        if let Some(size) = sizes.find(|size| size.parse() != Ok(n)) {
            let cause = format!("this line gives the size as {size}, but the grid has {n} bars");
            return Err(source.error_at(size, cause));
        }
    }
    let (first, others) = (colours_of(&bars[..1]), colours_of(&bars[1..]));
    if !are_mostly_numbers(bars)
        && first.len() == n
        && others.len() == n
        && first.is_disjoint(&others)
    {
        let cause = "this line shares no colour with the rest; if it is a title, a bar is missing";
        return Err(source.error_at(bars[0].cells[0], cause));
    }
    let inner: HashSet<_> =
        bars[1..].iter().flat_map(|bar| &bar.cells[1..]).map(|cell| colour_key(cell)).collect();
    if n > 3 && first.is_disjoint(&others) && inner.len() == n - 1 && others.len() == 2 * (n - 1) {
        return Err(source.error_at(
            bars[0].cells[0],
            "the first row and column look like labels; leave out the column",
        ));
    }
    Ok(())
}

fn colours_of(rows: &[Row]) -> HashSet<String> {
    rows.iter().flat_map(|row| &row.cells).map(|cell| colour_key(cell)).collect()
}

/// The numbers of a line such as `5`, `5 5`, `5x5`, `N = 5` or `Number of bars: 5`.
fn stated_sizes<'a>(row: &Row<'a>) -> Option<Vec<&'a str>> {
    let runs =
        |cell: &&'a str| cell.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let sizes: Vec<_> = row.cells.iter().flat_map(runs).collect();
    let text = row.cells.join(" ").to_lowercase();
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_about_size = words.iter().all(|word| SIZE_WORDS.split(' ').any(|known| known == *word));
    // `Bars 1` numbers a puzzle, while `Bars: 5` and `5 bars` count.
    let is_title =
        matches!(row.cells[..], [noun, _] if ["bars", "grid"].contains(&&*noun.to_lowercase()));
    let is_date_or_sum = text.contains(['-', '.', '/', '+']);
    (is_about_size && !is_title && !is_date_or_sum && matches!(sizes.len(), 1 | 2)).then_some(sizes)
}
