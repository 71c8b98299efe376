//! Each search on its own against the textbook search. Through `Solver`, small boards would be
//! settled before most of them had a turn.

use super::*;
use crate::{Board, Steps, Strategy, check};

fn random_board(noise: &mut Noise) -> Board {
    let n = 4 + noise.below(8);
    let (givens, blocked) = (noise.below(3), noise.below(n * n));
    let mut squares =
        |count| (0..count).map(|_| Square::new(noise.below(n), noise.below(n))).collect::<Vec<_>>();
    Board::new(n)
        .unwrap()
        .with_queens(squares(givens))
        .unwrap()
        .with_blocked(squares(blocked))
        .unwrap()
}

#[test]
fn every_search_agrees_with_the_textbook() {
    let (mut noise, mut outcomes) = (Noise::new(), [0; 2]);
    for _ in 0..6000 {
        let board = random_board(&mut noise);
        let Ok(Ok(grid)) = crate::solve::open_squares(&board) else { continue };
        let mut textbook = Steps::new(&board, Strategy::Textbook).unwrap();
        textbook.by_ref().for_each(drop);
        let is_solvable = textbook.solution().is_some();
        outcomes[usize::from(is_solvable)] += 1;
        if !grid.has_enough_lines() {
            assert!(!is_solvable, "{board:?}");
            continue;
        }

        let (mut bounded, mut with_leaves, mut beam) =
            (Bounded::new(&grid), Bounded::new(&grid), Beam::new(&grid));
        bounded.brancher.plain_search_queens = 0;
        with_leaves.brancher.plain_search_queens = 4;
        beam.brancher.plain_search_queens = 0;
        let searches: [&mut dyn Search; 5] = [
            &mut Tightest::new(&grid, None),
            &mut Tightest::new(&grid, Some(Noise::new())),
            &mut bounded,
            &mut with_leaves,
            &mut beam,
        ];
        for (index, search) in searches.into_iter().enumerate() {
            let mut monitor = Monitor::new(|_| false);
            // Short turns, so that pausing and resuming is tested too.
            let mut turns = (1..100_000).map(|turn| search.run(&mut monitor, turn * 500).unwrap());
            match turns.find(|verdict| *verdict != Verdict::Undecided) {
                Some(Verdict::Completed(mut queens)) => {
                    queens.extend(board.queens());
                    queens.sort_unstable();
                    let ranks: Vec<_> = queens.iter().map(|queen| queen.rank).collect();
                    assert_eq!(check(&board, &ranks), Ok(()), "search {index}: {board:?}");
                }
                verdict => assert!(verdict.is_some() && !is_solvable, "search {index}: {board:?}"),
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}
