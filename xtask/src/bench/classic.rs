//! The well-known bitmask programs, as yardsticks.

use std::hint::black_box;

/// Three bitmasks, with the first queen in one half of its column and the mirror images doubled.
pub fn count(n: usize) -> u64 {
    let starting_on = |rank: usize| {
        let mut solutions = 0;
        search(n, 1 << rank, || {
            solutions += 1;
            false
        });
        solutions * if 2 * rank + 1 == n { 1 } else { 2 }
    };
    (0..n.div_ceil(2)).map(starting_on).sum()
}

/// Whether there is a solution, searching in the textbook's order until the first.
pub fn finds_first(n: usize) -> bool {
    let mut is_found = false;
    search(n, (1 << n) - 1, || {
        is_found = true;
        true
    });
    is_found
}

/// Tries the first queen on the ranks in `open`. A loop that stacks only the columns with ranks
/// left to try is quicker than the usual recursion.
fn search(n: usize, mut open: u64, mut is_enough: impl FnMut() -> bool) {
    let board: u64 = black_box((1 << n) - 1);
    let (mut stack, mut depth) = ([[0; 4]; 64], 0);
    let [mut ranks, mut rising, mut falling] = [0; 3];
    loop {
        while open != 0 {
            let queen = open & open.wrapping_neg();
            open ^= queen;
            let next = [ranks | queen, (rising | queen) >> 1, (falling | queen) << 1];
            let next_open = board & !(next[0] | next[1] | next[2]);
            if next_open != 0 {
                stack[depth % 64] = [ranks, rising, falling, open];
                depth += usize::from(open != 0);
                ([ranks, rising, falling], open) = (next, next_open);
            } else if next[0] == board && is_enough() {
                return;
            }
        }
        let Some(below) = depth.checked_sub(1) else { return };
        depth = below;
        [ranks, rising, falling, open] = stack[depth % 64];
    }
}

#[test]
fn the_yardsticks_give_the_known_answers() {
    assert_eq!([count(8), count(9)], [92, 352]);
    assert_eq!([finds_first(3), finds_first(4)], [false, true]);
}
