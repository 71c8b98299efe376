//! Finds the lists and the pairs among the words of a line.

use super::tokens::{INVALID, Token, Value, is_one_of, tokens};
use crate::Kind;

/// Numbers with nothing but separators between them.
#[derive(Debug, Default)]
pub(super) struct Run<'a> {
    pub(super) values: Vec<Value>,
    /// The last word before it on its line.
    pub(super) label: &'a str,
    pub(super) is_bracketed: bool,
}

/// Each run of the line. `[[0, 1], [1, 3]]` is two runs, but `[1] [3] [0] [2]` is one.
pub(super) fn runs(line: &str) -> impl Iterator<Item = Run<'_>> {
    let (mut tokens, mut label, mut previous) = (tokens(line), "", Token::Mark);
    std::iter::from_fn(move || {
        let (mut run, mut in_brackets) = (Run::default(), 0);
        for token in tokens.by_ref() {
            let before = std::mem::replace(&mut previous, token);
            match token {
                Token::Number(value) => {
                    if run.values.is_empty() {
                        (run.label, run.is_bracketed) = (label, before == Token::Open);
                    }
                    run.values.push(value);
                    in_brackets += 1;
                    continue;
                }
                Token::Close if in_brackets == 1 => continue,
                Token::Open if before == Token::Close => {
                    in_brackets = 0;
                    continue;
                }
                Token::Word("and") => continue,
                Token::Word(word) => label = word,
                _ => {}
            }
            if !run.values.is_empty() {
                break;
            }
        }
        (!run.values.is_empty()).then_some(run)
    })
}

/// Whether a list's last cell is no number, as in `1, 3, 0, x`.
pub(super) fn ends_in_junk(line: &str) -> bool {
    let cells = tokens(line).filter(|&token| token != Token::Close);
    matches!(cells.fold([Token::Mark; 2], |[_, last], token| [last, token]),
        [Token::Number(_), Token::Word(word)]
            if word.len() == 1 || is_one_of(word, "none null nil nan undefined"))
}

/// Whether the line is about one bar, as `Bar 2 (1 rotation): 3 1 4 2 0` is.
pub(super) fn starts_with_bar(line: &str) -> bool {
    let mut tokens = tokens(line);
    matches!((tokens.next(), tokens.next()),
        (Some(Token::Word(word)), Some(Token::Number(_))) if is_one_of(word, "bar row"))
}

/// The chess squares of a line as one-based pairs. A lone one off the board, like `x64`, is a word.
pub(super) fn chess_squares(line: &str, n: usize) -> Vec<Value> {
    let squares = tokens(line).filter_map(|token| match token {
        Token::Square(column, rank) => Some([column + 1, rank]),
        _ => None,
    });
    let squares: Vec<_> = squares.flatten().collect();
    match squares[..] {
        [column, _] if column as usize > n && tokens(line).count() > 1 => Vec::new(),
        _ => squares,
    }
}

/// What the word before a number makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Item,
    Column,
    Rank,
    Unnamed,
}

impl Role {
    fn of(word: &str, kind: Kind) -> Option<Self> {
        let names: &[_] = match kind {
            Kind::Queens => {
                &[("queen q", Self::Item), ("column col", Self::Column), ("row rank", Self::Rank)]
            }
            Kind::Bars => &[("bar row", Self::Item)],
        };
        names.iter().find(|(words, _)| is_one_of(word, words)).map(|&(_, role)| role)
    }
}

/// Item, value, item, value… from `Queen 2: row 5`, `row 5, column 2` or `{0: 1, 1: 3}`.
pub(super) fn named_pairs(line: &str, kind: Kind) -> Vec<Value> {
    let (mut numbers, mut role, mut previous) = (Vec::new(), Role::Unnamed, Token::Mark);
    // Whether every second number follows a colon, and no word stands among them.
    let mut is_map = true;
    for token in tokens(line) {
        match token {
            Token::Word(word) => {
                role = Role::of(word, kind).unwrap_or(role);
                is_map &= numbers.is_empty();
            }
            Token::Number(value) => {
                is_map &= numbers.len() % 2 == 0 || previous == Token::Link;
                numbers.push((std::mem::replace(&mut role, Role::Unnamed), value));
            }
            _ => {}
        }
        previous = token;
    }

    let with_role = |role| numbers.iter().filter(move |its| its.0 == role).map(|its| its.1);
    let columns = with_role(Role::Column).count();
    if columns > 0 && columns == with_role(Role::Rank).count() {
        let squares = with_role(Role::Column).zip(with_role(Role::Rank));
        return squares.flat_map(<[Value; 2]>::from).collect();
    }
    let pairs = numbers.chunks(2).map(|pair| match *pair {
        [(Role::Rank, rank), (_, column)] | [(Role::Item, rank), (Role::Column, column)] => {
            Some([column, rank])
        }
        [(role, item), (Role::Rank | Role::Unnamed, value)] if item != INVALID => {
            (is_map || role != Role::Unnamed).then_some([item, value])
        }
        _ => None,
    });
    pairs.collect::<Option<Vec<_>>>().unwrap_or_default().into_flattened()
}

/// What the first of these values is called: 1 if they reach `n` and have no 0.
pub(super) fn origin(values: impl Iterator<Item = Value> + Clone, n: usize) -> Value {
    let has = |wanted| values.clone().any(|value| value as usize == wanted);
    Value::from(has(n) && !has(0))
}

/// Whether the values count 0, 1, 2… or 1, 2, 3…, as the labels of an axis do.
pub(super) fn is_counting(values: impl Iterator<Item = Value> + Clone) -> bool {
    (0..=1).any(|start| values.clone().zip(start..).all(|(value, expected)| value == expected))
}

/// Whether `row` could be the column numbers above or below a picture.
pub(super) fn is_axis(row: &[Value], n: usize) -> bool {
    row.len() == n && is_counting(row.iter().copied())
}
