//! The search that students are set. The numbers in the comments are the steps of the exercise.

use std::sync::Arc;

use super::{Action, DeadEnd, Obstacle, Step, given_ranks};
use crate::{Board, Square};

#[derive(Clone, Debug)]
pub(super) struct Textbook {
    board: Arc<Board>,
    pub(super) ranks: Vec<Option<usize>>,
    /// The queens that the search has placed, from left to right.
    placed: Vec<Square>,
    /// The current queen `k` and its rank `Q[k]`; `None` once every column has a queen.
    current: Option<Square>,
}

impl Textbook {
    pub(super) fn new(board: &Board) -> Self {
        let ranks = given_ranks(board);
        // 1. Start with the first queen, at rank 0.
        let current = top_of_next_empty_column(&ranks, 0);
        Self { board: Arc::new(board.clone()), ranks, placed: Vec::new(), current }
    }

    pub(super) fn step(&mut self) -> Option<Step> {
        let square = self.current?;

        // 4. The queen ran off the board: go back to the previous one and move that down a rank.
        //    With no previous queen, no solution is possible.
        if square.rank == self.board.size() {
            let previous = self.placed.pop()?;
            self.ranks[previous.column] = None;
            self.current = Some(one_rank_down(previous));
            let action = Action::Undo(DeadEnd::AllTried(square.column));
            return Some(Step { square: previous, action });
        }

        // 2. While the queen is attacked, move it down one rank.
        if let Some(obstacle) = self.obstacle(square) {
            self.current = Some(one_rank_down(square));
            return Some(Step { square, action: Action::Reject(obstacle) });
        }

        // 3. It is safe: go on to the next queen, at rank 0. After the last, this is the solution.
        self.placed.push(square);
        self.ranks[square.column] = Some(square.rank);
        self.current = top_of_next_empty_column(&self.ranks, square.column);
        Some(Step { square, action: Action::Place })
    }

    /// The handout's `validPosition`, which here also says what is in the way.
    fn obstacle(&self, square: Square) -> Option<Obstacle> {
        if self.board.is_blocked(square) {
            return Some(Obstacle::Blocked);
        }
        let mut standing = self.board.queens().iter().chain(&self.placed);
        standing.find(|queen| queen.attacks(square)).map(|&queen| Obstacle::Queen(queen))
    }
}

fn one_rank_down(square: Square) -> Square {
    Square::new(square.column, square.rank + 1)
}

fn top_of_next_empty_column(ranks: &[Option<usize>], from: usize) -> Option<Square> {
    (from..ranks.len()).find(|&column| ranks[column].is_none()).map(|column| Square::new(column, 0))
}
