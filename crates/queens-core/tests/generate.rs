//! Generated boards, judged by the solver and by the textbook search's own steps.

use std::collections::HashSet;

use queens_core::Difficulty::{self, Easy, Hard, Medium, Unsolvable};
use queens_core::{Action, Board, GenerateError, Generator, Solver, Square, Steps, Strategy};

const ALL: [Difficulty; 4] = [Easy, Medium, Hard, Unsolvable];

fn generate(n: usize, seed: &str, difficulty: Difficulty) -> Result<Board, GenerateError> {
    Generator::new(n, seed).difficulty(difficulty).generate()
}

/// `None` for a board with several completions, or with given queens that attack each other.
fn measure(board: &Board) -> Option<Difficulty> {
    let attack = |a: &Square, b: &Square| {
        a.rank == b.rank || a.rank.abs_diff(b.rank) == a.column.abs_diff(b.column)
    };
    if board.queens().iter().any(|a| board.queens().iter().any(|b| a < b && attack(a, b))) {
        return None;
    }
    let undone = Steps::new(board, Strategy::Textbook)
        .unwrap()
        .filter(|step| matches!(step.action, Action::Undo(_)));
    match Solver::new(board).solutions().take(2).count() {
        0 => Some(Unsolvable),
        1 => Some([Easy, Medium, Hard][undone.count().div_ceil(board.size()).min(2)]),
        _ => None,
    }
}

#[test]
fn every_size_from_six_meets_every_request() {
    for (n, difficulty) in (6..=32).flat_map(|n| ALL.map(|difficulty| (n, difficulty))) {
        for seed in 0..if n <= 12 { 20 } else { 3 } {
            let board = generate(n, &seed.to_string(), difficulty).unwrap();
            assert_eq!((board.size(), measure(&board)), (n, Some(difficulty)), "{board:?}");
            assert!(n - board.queens().len() >= (n / 2).min(5).max(n / 4), "{board:?}");
            assert!(board.blocked().is_empty());
        }
    }
}

#[test]
fn a_small_size_is_refused_only_what_no_board_of_it_offers() {
    for n in 1..=5_usize {
        // Each digit is a column's rank, or N for an empty column.
        let board = |code: usize| {
            let square = |column| Square::new(column, code / (n + 1).pow(column as u32) % (n + 1));
            let queens = (0..n).map(square).filter(|queen| queen.rank < n);
            Board::new(n).unwrap().with_queens(queens).unwrap()
        };
        let offered: HashSet<_> =
            (0..(n + 1).pow(n as u32)).filter_map(|code| measure(&board(code))).collect();
        for (difficulty, seed) in ALL.into_iter().flat_map(|d| ["a", "b", "c"].map(|s| (d, s))) {
            let made = generate(n, seed, difficulty).ok().map(|board| measure(&board).unwrap());
            assert_eq!(made.as_ref(), offered.get(&difficulty), "N = {n}");
        }
    }
}

#[test]
fn the_default_is_medium_or_the_nearest() {
    let made = [1, 2, 4].map(|n| Generator::new(n, "").generate().map(|board| measure(&board)));
    assert_eq!(made, [Ok(Some(Easy)), Err(GenerateError::NoneSolvable(2)), Ok(Some(Medium))]);
}

#[test]
fn bad_sizes_and_the_stop_signal_are_errors() {
    for n in [0, 33, usize::MAX] {
        assert_eq!(generate(n, "", Easy), Err(GenerateError::Size(n)));
    }
    assert_eq!(Generator::new(9, "").stop_when(|_| true).generate(), Err(GenerateError::Stopped));
}

/// Teachers keep seeds in place of boards: these values must never change.
#[test]
fn a_seed_names_a_board_for_good() {
    let board = Generator::new(8, "week 3").generate().unwrap();
    let queens: Vec<_> = board.queens().iter().map(|queen| (queen.column, queen.rank)).collect();
    assert_eq!(queens, [(2, 6), (4, 2), (5, 4), (7, 3)]);

    let digests = ALL.map(|difficulty| {
        let boards = (1..=32).filter_map(|n| generate(n, "épinglé", difficulty).ok());
        boards.flat_map(|board| board.queens().to_vec()).fold(0_u32, |digest, queen| {
            digest.wrapping_mul(1031).wrapping_add((32 * queen.column + queen.rank) as u32)
        })
    });
    assert_eq!(digests, [1072342071, 1247693303, 426310392, 2873010623]);
}
