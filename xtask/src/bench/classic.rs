//! The well-known bitmask programs, as yardsticks.

use std::hint::black_box;

/// Three bitmasks, with the first queen in one half of its column and the mirror images doubled.
pub fn count(n: usize) -> u64 {
    fn complete(board: u32, ranks: u32, rising: u32, falling: u32) -> u64 {
        let mut open = board & !(ranks | rising | falling);
        let mut solutions = 0;
        while open != 0 {
            let queen = open & open.wrapping_neg();
            open ^= queen;
            let (ranks, rising, falling) =
                (ranks | queen, (rising | queen) >> 1, (falling | queen) << 1);
            // Looking before calling saves a call at every dead end.
            if board & !(ranks | rising | falling) != 0 {
                solutions += complete(board, ranks, rising, falling);
            }
            solutions += u64::from(ranks == board);
        }
        solutions
    }
    let board = black_box((1 << n) - 1);
    let starting_on = |rank: usize| complete(board, 1 << rank, 1 << rank >> 1, 2 << rank);
    (0..n.div_ceil(2)).map(|rank| starting_on(rank) * if 2 * rank + 1 == n { 1 } else { 2 }).sum()
}

/// The first solution in the textbook's order.
pub fn first(n: usize) -> Option<Vec<usize>> {
    /// Pushes the ranks of a completion, the last column first.
    fn complete(board: u64, ranks: u64, rising: u64, falling: u64, found: &mut Vec<usize>) -> bool {
        let mut open = board & !(ranks | rising | falling);
        while open != 0 {
            let queen = open & open.wrapping_neg();
            open ^= queen;
            let (ranks, rising, falling) =
                (ranks | queen, (rising | queen) >> 1, (falling | queen) << 1);
            let has_room = board & !(ranks | rising | falling) != 0;
            if ranks == board || has_room && complete(board, ranks, rising, falling, found) {
                found.push(queen.trailing_zeros() as usize);
                return true;
            }
        }
        false
    }
    let mut found = Vec::new();
    complete(black_box((1 << n) - 1), 0, 0, 0, &mut found)
        .then(|| found.into_iter().rev().collect())
}

#[test]
fn the_yardsticks_give_the_known_answers() {
    assert_eq!([count(8), count(9)], [92, 352]);
    assert_eq!([first(3), first(4)], [None, Some(vec![1, 3, 0, 2])]);
}
