//! A board as TOML, with zero-based `[column, rank]` pairs.

use queens_core::{Board, Square};
use serde::Deserialize;
use toml::Spanned;

use super::{admit_size, admit_square, assemble};
use crate::read::{ReadError, Source};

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

pub(super) fn parse(source: &Source) -> Result<Board, ReadError> {
    let file: BoardFile = source.toml()?;
    let n = admit_size(*file.n.get_ref()).map_err(|cause| source.error_in(file.n.span(), cause))?;
    let square = |pair: &Spanned<Vec<usize>>| {
        <[usize; 2]>::try_from(pair.get_ref().as_slice())
            .map_err(|_| "a square is two numbers: [column, rank]".to_owned())
            .and_then(|numbers| admit_square(numbers, 0, n))
            .map_err(|cause| source.error_in(pair.span(), cause))
    };
    let squares = |pairs: &Pairs| pairs.iter().map(square).collect::<Result<Vec<Square>, _>>();
    assemble(source, n, squares(&file.queens)?, squares(&file.blocked)?)
}
