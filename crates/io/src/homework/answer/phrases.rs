//! What an answer says in words.

use super::tokens::{Token, is_one_of, tokens};

/// What a line says about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    NoSolution,
    Solved,
}

/// A denial is one of these, any fillers, and then what is denied: `cannot be solved`.
const NEGATIONS: &str = "no not cannot t unable zero";
const FILLERS: &str = "a an any be to find found have valid feasible legal safe such";
const DENIED: &str =
    "solution solutions placement arrangement answer possible solvable solved solve";
const IMPOSSIBLE: &str = "impossible unsolvable insoluble infeasible unsatisfiable nosolution";
/// With one of these the line is a remark on the way, or an instruction.
const HEDGES: &str = "yet if whether maybe perhaps remaining left";

pub(super) fn statement(line: &str) -> Option<Statement> {
    if is_one_of(line.trim().trim_end_matches(['.', '!']), "none") {
        return Some(Statement::NoSolution);
    }
    let (mut said, mut previous, mut negated, mut about_solution) = (None, "", false, false);
    for token in tokens(line) {
        let word = match token {
            Token::Word(word) => word,
            Token::Number(value) => {
                (previous, negated) = (if value == 0 { "0" } else { "" }, false);
                continue;
            }
            _ => continue,
        };
        let follows = |first, second| is_one_of(previous, first) && is_one_of(word, second);
        if is_one_of(word, HEDGES) {
            return None;
        } else if negated && is_one_of(word, DENIED)
            || negated && about_solution && is_one_of(word, "exist found")
            || !negated && is_one_of(word, IMPOSSIBLE)
            || follows("0", "solutions")
            || follows("solved solvable", "false no")
            || follows("solution", "none")
        {
            said = Some(Statement::NoSolution);
        } else if follows("solution", "found exists") || follows("solved", "true") {
            said.get_or_insert(Statement::Solved);
        }
        negated = is_one_of(word, NEGATIONS) || negated && is_one_of(word, FILLERS);
        about_solution |= is_one_of(word, "solution solutions");
        previous = word;
    }
    said
}

/// `line` up to the reason that may follow a denial, whose numbers are no answer.
pub(super) fn before_reason(line: &str) -> &str {
    let starts = ["Reason:", "reason:", "\"reason\""].iter().filter_map(|label| line.find(label));
    &line[..starts.min().unwrap_or(line.len())]
}

/// `line` without a prompt such as `Enter N: `, and without an echo of the `n` typed at it.
pub(super) fn after_prompt(line: &str, n: usize) -> &str {
    let first_word = line.split_whitespace().next().unwrap_or("");
    match line.split_once([':', '?', '>']) {
        Some((_, rest)) if is_one_of(first_word, "enter please input type give how what which") => {
            if rest.trim().parse() == Ok(n) {
                ""
            } else {
                rest
            }
        }
        _ => line,
    }
}
