//! Judges a placement. Shares no code with the solvers, so that each can test the other.

use crate::{Board, Square};

/// The first thing found wrong with a placement. Queens are named by their columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// There is not one rank for each column.
    #[error("there are {found} queens, but the board needs {expected}")]
    Length {
        /// The size of the board.
        expected: usize,
        /// How many ranks were given.
        found: usize,
    },
    /// A queen's rank is N or more.
    #[error("queen {} is off the board, on rank {}", .0.column, .0.rank)]
    OffBoard(Square),
    /// A queen stands on a blocked square.
    #[error("queen {} stands on a blocked square, rank {}", .0.column, .0.rank)]
    Blocked(Square),
    /// The given queen on this square is not in the placement.
    #[error("queen {} was given on rank {} and must stay there", .0.column, .0.rank)]
    GivenMoved(Square),
    /// Two queens share a rank.
    #[error("queens {0} and {1} share a rank")]
    SameRank(usize, usize),
    /// Two queens share a diagonal.
    #[error("queens {0} and {1} share a diagonal")]
    SameDiagonal(usize, usize),
}

/// Checks that `ranks`, one for each column, solve `board`. Takes time linear in N.
///
/// # Errors
/// With the first [`Fault`] found.
pub fn check(board: &Board, ranks: &[usize]) -> Result<(), Fault> {
    let n = board.size();
    if ranks.len() != n {
        return Err(Fault::Length { expected: n, found: ranks.len() });
    }
    if let Some(column) = ranks.iter().position(|&rank| rank >= n) {
        return Err(Fault::OffBoard(Square::new(column, ranks[column])));
    }
    if let Some(&given) = board.queens().iter().find(|given| ranks[given.column] != given.rank) {
        return Err(Fault::GivenMoved(given));
    }
    if let Some(&used) = board.blocked().iter().find(|square| ranks[square.column] == square.rank) {
        return Err(Fault::Blocked(used));
    }
    if let Some((first, second)) = two_on_a_line(n, |column| ranks[column]) {
        return Err(Fault::SameRank(first, second));
    }
    match two_on_a_line(n, |column| ranks[column] + column)
        .or_else(|| two_on_a_line(n, |column| ranks[column] + n - column))
    {
        Some((first, second)) => Err(Fault::SameDiagonal(first, second)),
        None => Ok(()),
    }
}

/// The first two of `n` queens whose line, a number below `2 * n`, is the same.
fn two_on_a_line(n: usize, line_of: impl Fn(usize) -> usize) -> Option<(usize, usize)> {
    let mut taken = vec![false; 2 * n];
    let second = (0..n).find(|&column| std::mem::replace(&mut taken[line_of(column)], true))?;
    let first = (0..second).find(|&column| line_of(column) == line_of(second))?;
    Some((first, second))
}
