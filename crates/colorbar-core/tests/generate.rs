//! Generated bars, judged by the solver and by the textbook search's own steps.

use std::collections::BTreeSet;

use colorbar_core::Difficulty::{self, Easy, Hard, Medium, Unsolvable};
use colorbar_core::{Action, GenerateError, Generator, Puzzle, Solver, Steps, Strategy};

const ALL: [Difficulty; 4] = [Easy, Medium, Hard, Unsolvable];

fn generate(n: usize, seed: &str, difficulty: Difficulty) -> Result<Puzzle, GenerateError> {
    Generator::new(n, seed).difficulty(difficulty).generate()
}

/// `None` for a puzzle with several solutions.
fn measure(puzzle: &Puzzle) -> Option<Difficulty> {
    let steps = Steps::new(puzzle, Strategy::Textbook);
    let backtracks = steps.filter(|step| matches!(step.action, Action::Undo(_))).count();
    match (Solver::new(puzzle).solutions().take(2).count(), backtracks) {
        (0, _) => Some(Unsolvable),
        (1, 0) => Some(Easy),
        (1, _) => Some(if backtracks <= puzzle.size() { Medium } else { Hard }),
        _ => None,
    }
}

fn repeats_a_colour(puzzle: &Puzzle) -> bool {
    puzzle.bars().iter().any(|bar| BTreeSet::from_iter(bar).len() < bar.len())
}

#[test]
fn every_size_meets_every_request() {
    for n in 3..=32 {
        for difficulty in ALL.into_iter().filter(|&difficulty| (n, difficulty) != (3, Hard)) {
            for seed in 0..if n <= 12 { 20 } else { 2 } {
                let puzzle = generate(n, &seed.to_string(), difficulty).unwrap();
                assert_eq!((puzzle.size(), measure(&puzzle)), (n, Some(difficulty)), "{puzzle:?}");
                assert!(colorbar_core::check(&puzzle, &vec![0; n]).is_err(), "already solved");
                let may_repeat = matches!((n, difficulty), (3, Easy | Medium) | (4 | 5, Hard));
                assert_eq!(repeats_a_colour(&puzzle), may_repeat, "{puzzle:?}");
            }
        }
    }
}

#[test]
fn three_bars_are_never_hard_and_need_repeats_for_a_single_solution() {
    for code in 0..3_usize.pow(9) {
        let bar = |bar: u32| [0, 1, 2].map(|cell| code / 3_usize.pow(3 * bar + cell) % 3);
        let puzzle = Puzzle::new([0, 1, 2].map(bar)).unwrap();
        match measure(&puzzle) {
            Some(Easy | Medium) => assert!(repeats_a_colour(&puzzle), "{puzzle:?}"),
            other => assert_ne!(other, Some(Hard), "{puzzle:?}"),
        }
    }
    assert_eq!(generate(3, "", Hard), Err(GenerateError::NoneHard(3)));
}

/// Every Latin square that begins with these cells.
fn latin_squares(n: usize, cells: Vec<usize>) -> Vec<Vec<usize>> {
    let at = cells.len();
    if at == n * n {
        return vec![cells];
    }
    let in_line = |other: &usize| other / n == at / n || other % n == at % n;
    (0..n)
        .filter(|&colour| (0..at).filter(in_line).all(|other| cells[other] != colour))
        .flat_map(|colour| latin_squares(n, [&cells[..], &[colour]].concat()))
        .collect()
}

#[test]
fn four_or_five_bars_without_repeats_are_never_hard() {
    for (n, expected) in [(4, 24), (5, 1344)] {
        let squares = latin_squares(n, (0..n).collect());
        assert_eq!(squares.len(), expected);
        for square in squares {
            // The search is longest when each bar's right rotation is the last that it tries.
            let mut longest = vec![1; n];
            longest[0] = 0;
            let solved = Puzzle::new(square.chunks(n)).unwrap();
            assert_ne!(measure(&Puzzle::new(solved.rotated(&longest)).unwrap()), Some(Hard));
        }
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for n in [0, 2, 33, usize::MAX] {
        assert_eq!(Generator::new(n, "").generate(), Err(GenerateError::Size(n)));
    }
}

#[test]
fn it_stops_when_asked() {
    assert_eq!(Generator::new(9, "").stop_when(|_| true).generate(), Err(GenerateError::Stopped));
}

/// Teachers keep seeds in place of puzzles: these values must never change.
#[test]
fn a_seed_names_a_puzzle_for_good() {
    let puzzle = Generator::new(4, "week 3").generate().unwrap();
    assert_eq!(puzzle.bars(), [[0, 3, 1, 2], [3, 0, 2, 1], [1, 3, 2, 0], [0, 2, 3, 1]]);

    let digests = ALL.map(|difficulty| {
        let puzzles = (3..=32).filter_map(|n| generate(n, "épinglé", difficulty).ok());
        let cells = puzzles.flat_map(|puzzle| puzzle.bars().concat());
        cells.fold(0_u32, |digest, colour| digest.wrapping_mul(37).wrapping_add(colour as u32))
    });
    assert_eq!(digests, [1554960550, 4097977566, 3475403053, 2495774670]);
}
