//! The usual model of each puzzle for a general solver: one Boolean for each option.

use std::collections::BTreeMap;
use std::fmt::Write;

use puzzle_io::{Bars, Puzzle, Rules};
use queens_core::{Board, Square};

/// Above this, "at most one" is written with helper variables and not for every pair.
const LARGEST_PAIRWISE_GROUP: usize = 32;

/// Variables are numbered from 1.
#[derive(Debug, Default)]
pub struct Model {
    variables: usize,
    exactly_one: Vec<Vec<usize>>,
    at_most_one: Vec<Vec<usize>>,
}

impl Model {
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle.rules() {
            Rules::Queens(board) => Self::of_board(board),
            Rules::Bars(bars) => Self::of_bars(bars, puzzle.size()),
        }
    }

    /// Squares that are blocked or attacked by a given queen get no variable.
    fn of_board(board: &Board) -> Self {
        let n = board.size();
        let lines = |Square { column, rank }| {
            [column, n + rank, 2 * n + column + rank, 5 * n + column - rank]
        };
        let mut givens_on = vec![0; 6 * n];
        board.queens().iter().flat_map(|&queen| lines(queen)).for_each(|line| givens_on[line] += 1);

        let (mut variables, mut groups) = (0, vec![Vec::new(); 6 * n]);
        for square in (0..n * n).map(|index| Square::new(index / n, index % n)) {
            let own = usize::from(board.queens().binary_search(&square).is_ok());
            if !board.is_blocked(square) && lines(square).iter().all(|&line| givens_on[line] == own)
            {
                variables += 1;
                lines(square).into_iter().for_each(|line| groups[line].push(variables));
            }
        }
        let at_most_one = groups.split_off(2 * n);
        Self { variables, exactly_one: groups, at_most_one }
    }

    /// Each bar takes one rotation, the top bar the first, and each column each colour once.
    fn of_bars(bars: &Bars, n: usize) -> Self {
        let (mut model, mut cells) = (Self::default(), BTreeMap::new());
        for (bar, colours) in bars.grid(&[]).iter().enumerate() {
            let mut rotations = Vec::new();
            for rotation in 0..if bar == 0 { 1 } else { n } {
                model.variables += 1;
                rotations.push(model.variables);
                for (position, &colour) in colours.iter().enumerate() {
                    cells
                        .entry((colour, (position + rotation) % n))
                        .or_insert_with(Vec::new)
                        .push(model.variables);
                }
            }
            model.exactly_one.push(rotations);
        }
        model.exactly_one.extend(cells.into_values());
        model
    }

    pub fn to_json(&self) -> String {
        serde_json::json!({ "variables": self.variables, "exactly_one": self.exactly_one, "at_most_one": self.at_most_one }).to_string()
    }

    pub fn to_dimacs(&self) -> String {
        let (mut text, mut clauses, mut variables) = (String::new(), 0, self.variables as isize);
        let mut clause = |literals: &[isize]| {
            literals
                .iter()
                .for_each(|literal| write!(text, "{literal} ").expect("a string takes any text"));
            text += "0\n";
            clauses += 1;
        };
        let literals = |group: &Vec<usize>| {
            group.iter().map(|&variable| variable as isize).collect::<Vec<_>>()
        };
        self.exactly_one.iter().for_each(|group| clause(&literals(group)));
        for group in self.exactly_one.iter().chain(&self.at_most_one).map(literals) {
            for (index, &option) in group.iter().enumerate() {
                if group.len() <= LARGEST_PAIRWISE_GROUP {
                    group[..index].iter().for_each(|&earlier| clause(&[-earlier, -option]));
                    continue;
                }
                // Sinz's counter: each helper says that some option up to its own is taken.
                variables += 1;
                clause(&[-option, variables]);
                if index > 0 {
                    clause(&[1 - variables, variables]);
                    clause(&[1 - variables, -option]);
                }
            }
        }
        format!("p cnf {variables} {clauses}\n{text}")
    }
}
