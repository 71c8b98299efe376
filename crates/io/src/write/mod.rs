//! Results as text and JSON, and files written whole.

mod file;
pub mod json;
mod table;
pub mod text;

use std::fmt::Display;
use std::path::Path;

pub use file::{WriteError, behind_links, save};
pub(crate) use table::csv;

/// `text` with each control character, and each character that reorders text, replaced by a
/// visible stand-in, so that it cannot steer a terminal or break a picture.
pub fn printable(text: &str) -> String {
    let visible = |character| match character {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('?'),
        '\x7f'..='\u{9f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(visible).collect()
}

/// A path as it may be shown to the user.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A whole number with its digits in threes: `199,635`.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for position in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(position, ',');
    }
    digits
}

/// `1`, `1 and 2`, or `1, 2 and 3`.
pub fn in_words(items: &[impl Display]) -> String {
    let words: Vec<_> = items.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_from_the_right() {
        let groups = [0, 999, 1000, 199_635, 84_175_966].map(grouped);
        assert_eq!(groups, ["0", "999", "1,000", "199,635", "84,175,966"]);
    }

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}é"), "a␛[2J␊\u{fffd}é");
    }
}
