//! Counts the solutions that a rotation leaves unchanged, for Burnside's lemma.

use crate::{Square, bits};

/// The lines that queens hold.
#[derive(Clone, Copy, Default)]
struct Held {
    columns: u64,
    ranks: u64,
    rising: u64,
    falling: u64,
}

impl Held {
    fn open_ranks(self, column: usize, n: usize) -> u64 {
        bits::below(n) & !(self.ranks | self.rising >> column | self.falling >> (n - 1 - column))
    }

    fn with_queen(self, Square { column, rank }: Square, n: usize) -> Option<Self> {
        let is_open =
            self.columns >> column & 1 == 0 && self.open_ranks(column, n) >> rank & 1 == 1;
        is_open.then(|| Self {
            columns: self.columns | 1 << column,
            ranks: self.ranks | 1 << rank,
            rising: self.rising | 1 << (rank + column),
            falling: self.falling | 1 << (rank + n - 1 - column),
        })
    }
}

/// The number of solutions unchanged by `quarter_turns` quarter turns.
pub(super) fn count_fixed<E>(
    n: usize,
    quarter_turns: usize,
    proceed: &mut impl FnMut() -> Result<(), E>,
) -> Result<u128, E> {
    let quarter_turn = |square: Square, _| Square::new(n - 1 - square.rank, square.column);
    search(Held::default(), n, &|square| (0..quarter_turns).fold(square, quarter_turn), proceed)
}

/// Places each queen together with its images under `turn`.
fn search<E>(
    held: Held,
    n: usize,
    turn: &impl Fn(Square) -> Square,
    proceed: &mut impl FnMut() -> Result<(), E>,
) -> Result<u128, E> {
    proceed()?;
    let Some(column) = bits::members(bits::below(n) & !held.columns).next() else { return Ok(1) };
    let mut solutions = 0;
    for rank in bits::members(held.open_ranks(column, n)) {
        let queen = Square::new(column, rank);
        let mut orbit = std::iter::successors(Some(queen), |&last| {
            Some(turn(last)).filter(|&next| next != queen)
        });
        if let Some(held) = orbit.try_fold(held, |held, image| held.with_queen(image, n)) {
            solutions += search(held, n, turn, proceed)?;
        }
    }
    Ok(solutions)
}
