//! A board as TOML, with zero-based `[column, rank]` pairs.
//!
//! A TOML tree takes some 600 bytes for each pair, and a board may have a million. So the ordinary
//! pairs are read straight from the tokens and blanked out, and `toml` judges all that is left.

use std::ops::Range;

use queens_core::{Board, Square};
use serde::Deserialize;
use toml::Spanned;
use toml_parser::lexer::{Token, TokenKind};

use super::{admit_size, admit_square, assemble};
use crate::read::{ReadError, Source};

/// Far more brackets, keys and values than a board has beside its ordinary pairs.
const MOST_OTHER_TOKENS: usize = 100_000;

// Pairs are read as lists because serde would take the first two numbers of a longer one.
type Pairs = Vec<Spanned<Vec<usize>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFile {
    n: Spanned<usize>,
    #[serde(default)]
    queens: Pairs,
    #[serde(default)]
    blocked: Pairs,
}

/// An ordinary pair: its two numbers, and its bytes through the comma after it.
type Lifted = ([usize; 2], Range<usize>);

pub(super) fn parse(source: &Source) -> Result<Board, ReadError> {
    let [queens, blocked] = lift_pairs(source)?;
    let mut rest = source.text().as_bytes().to_vec();
    queens.iter().chain(&blocked).for_each(|(_, span)| rest[span.clone()].fill(b' '));
    let file: BoardFile = source.toml_of(&String::from_utf8_lossy(&rest))?;

    let n = admit_size(*file.n.get_ref()).map_err(|cause| source.error_in(file.n.span(), cause))?;
    let squares = |lifted: Vec<Lifted>, others: Pairs| -> Result<Vec<Square>, ReadError> {
        let lifted = lifted.into_iter().map(|(numbers, span)| (Some(numbers), span));
        let others =
            others.iter().map(|pair| (pair.get_ref().as_slice().try_into().ok(), pair.span()));
        let square = |(numbers, span): (Option<_>, _)| {
            let numbers =
                numbers.ok_or_else(|| "a square is two numbers: [column, rank]".to_owned());
            numbers
                .and_then(|numbers| admit_square(numbers, 0, n))
                .map_err(|cause| source.error_in(span, cause))
        };
        lifted.chain(others).map(square).collect()
    };
    assemble(source, n, squares(queens, file.queens)?, squares(blocked, file.blocked)?)
}

/// Each `[digits, digits],` that is an element of `queens`, and each of `blocked`.
fn lift_pairs(source: &Source) -> Result<[Vec<Lifted>; 2], ReadError> {
    use TokenKind::{
        Atom, Comma, Comment, Equals, LeftSquareBracket, Newline, RightSquareBracket, Whitespace,
    };
    const PAIR: [TokenKind; 6] = [LeftSquareBracket, Atom, Comma, Atom, RightSquareBracket, Comma];
    let text = |token: &Token| &source.text()[token.span().start()..token.span().end()];
    let number = |token: &Token| {
        Some(text(token))
            .filter(|digits| digits.len() == 1 || !digits.starts_with('0'))?
            .parse()
            .ok()
    };

    let (mut lifted, mut others) = ([Vec::new(), Vec::new()], Vec::<Token>::new());
    let (mut list, mut depth) = (None, 0);
    let tokens = toml_parser::Source::new(source.text()).lex();
    for token in tokens.filter(|token| !matches!(token.kind(), Whitespace | Newline | Comment)) {
        match token.kind() {
            LeftSquareBracket => depth += 1,
            RightSquareBracket => depth -= 1,
            Equals => {
                list = ["queens", "blocked"]
                    .iter()
                    .position(|&key| others.last().map(text) == Some(key))
            }
            _ => {}
        }
        others.push(token);
        if let (Some(list), 1, Some([before, pair @ ..])) =
            (list, depth, others.last_chunk::<7>().copied())
            && matches!(before.kind(), LeftSquareBracket | Comma)
            && pair.map(|token| token.kind()) == PAIR
            && let (Some(column), Some(rank)) = (number(&pair[1]), number(&pair[3]))
        {
            lifted[list].push(([column, rank], pair[0].span().start()..token.span().end()));
            others.truncate(others.len() - PAIR.len());
        } else if others.len() > MOST_OTHER_TOKENS {
            return Err(source.error("this has too much that is not a square such as `[0, 1],`"));
        }
    }
    Ok(lifted)
}
