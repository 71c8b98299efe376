//! What an answer says in words.

use super::tokens::{Token, is_one_of, tokens};

/// What a line says about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    NoSolution,
    Solved,
}

/// A denial is one of these, any fillers, and then what is denied: `cannot be solved`.
const NEGATIONS: &str = "no not cannot t unable zero failed";
const FILLERS: &str = "a an any be to find found have valid feasible legal safe such";
/// These deny the whole puzzle.
const DENIED: &str = "solution solutions solvable";
const UNSOLVABLE: &str = "unsolvable insoluble unsatisfiable nosolution";
/// These may deny only one step, or be part of an error message.
const LOOSELY_DENIED: &str =
    "placement placements arrangement arrangements configuration configurations possible solve";
const ERRORS: &str = "error exception invalid parse read open";
const ITEMS: &str = "queen row rank column col bar";
/// With one of these the line is a remark on the way, or an instruction.
const HEDGES: &str = "yet if whether maybe perhaps remaining left implemented";

pub(super) fn statement(line: &str, n: usize) -> Option<Statement> {
    if mentions(line, HEDGES) || is_about_another_size(line, n) || is_dead_end(line) {
        return None;
    }
    let (mut said, mut previous, mut negated, mut about_solution) = (None, "", false, false);
    let (mut is_loosely_denied, mut names_item, mut is_count) = (false, false, false);
    // `No. solutions: 1` abbreviates "number".
    let abbreviates = line.contains("No. ") || line.contains("no. ");
    let is_about_all = mentions(line, "queens bars");
    let mut rest = tokens(line).peekable();
    while let Some(token) = rest.next() {
        let word = match token {
            Token::Word(word) => word,
            Token::Number(value) => {
                if is_count && value == 0 && !matches!(rest.peek(), Some(Token::Number(_))) {
                    said = Some(Statement::NoSolution);
                }
                names_item |= is_one_of(previous, ITEMS);
                (previous, negated, is_count) = (if value == 0 { "0" } else { "" }, false, false);
                continue;
            }
            Token::Mark if abbreviates => {
                negated = false;
                continue;
            }
            _ => continue,
        };
        let follows = |first, second| is_one_of(previous, first) && is_one_of(word, second);
        if negated && (is_one_of(word, DENIED) || follows("be", "solved"))
            || negated && about_solution && is_one_of(word, "exist found")
            || !negated && is_one_of(word, UNSOLVABLE)
            || follows("0", "solutions")
            || follows("0", "solution") && rest.peek() == Some(&Token::Open)
            || follows("solved solvable", "false no")
            || follows("solution solutions", "none")
        {
            said = Some(Statement::NoSolution);
        } else if follows("solution", "given provided") && rest.peek().is_none() {
            return None;
        } else if follows("solution", "found exists") || follows("solved", "true") {
            said.get_or_insert(Statement::Solved);
        }
        is_loosely_denied |= match negated {
            true => is_one_of(word, LOOSELY_DENIED) || is_one_of(word, "place way") && is_about_all,
            false => is_one_of(word, "impossible infeasible"),
        };
        is_count = is_one_of(word, "solutions")
            || follows("solution", "count")
            || is_count && is_one_of(word, "found count is");
        negated = is_one_of(word, NEGATIONS) || negated && is_one_of(word, FILLERS);
        about_solution |= is_one_of(word, "solution solutions");
        previous = word;
    }
    let denies = is_loosely_denied && !names_item && !mentions(line, ERRORS);
    if denies { Some(Statement::NoSolution) } else { said }
}

/// As in `no solution for N = 2 or 3`, when N is 4.
fn is_about_another_size(line: &str, n: usize) -> bool {
    let after = tokens(line).skip_while(|token| !matches!(token, Token::Word("n" | "N")));
    let mut sizes = after
        .take_while(|token| !matches!(token, Token::Mark | Token::Open))
        .filter_map(
            |token| if let Token::Number(size) = token { Some(size as usize) } else { None },
        )
        .peekable();
    (line.contains("N =") || line.contains("n =") || line.contains("N=") || line.contains("n="))
        && sizes.peek().is_some()
        && sizes.all(|size| size != n)
}

/// As in `no solution for queen 2` or `no solution, backtracking`.
fn is_dead_end(line: &str) -> bool {
    words(line).zip(words(line).skip(1)).any(|(first, second)| {
        is_one_of(first, "for from") && (is_one_of(second, ITEMS) || is_one_of(second, "here"))
            || is_one_of(second, "backtrack backtracking")
                && !is_one_of(first, "after by with using via of exhaustive full")
    })
}

/// What a line's words make of the lists and boards on it, or just below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Billing {
    #[default]
    Plain,
    /// A step of the search, which need not be right.
    Work,
    /// Called the solution, so it is never a draft.
    Final,
    /// Rotations to the left.
    Leftward,
}

pub(super) fn billing(line: &str) -> Billing {
    const RESULTS: &str = "solution answer result solved";
    let label = line.split([':', '=']).next().unwrap_or(line);
    let is_heading = |word| {
        is_one_of(word, RESULTS) || is_one_of(word, "the a my final first is found grid board bars")
    };
    if mentions(label, RESULTS) && words(label).all(is_heading) && !turns_left(line) {
        Billing::Final
    } else if words(line).next().is_some_and(|word| is_one_of(word, WORKING)) {
        Billing::Work
    } else if turns_left(line) {
        Billing::Leftward
    } else {
        Billing::Plain
    }
}

const WORKING: &str = "trying rotating turning shifting placing removing checking testing";

pub(super) fn turns_left(line: &str) -> bool {
    mentions(line, "left leftwards anticlockwise counterclockwise")
        && mentions(
            line,
            "rotation rotations rotate rotating turns shift shifts bar solution answer",
        )
}

/// Whether the line starts by numbering itself, as in `1) ` or `Solution 1 - `.
pub(super) fn starts_with_ordinal(line: &str) -> bool {
    let line = line.trim_start();
    let number = line.trim_start_matches(char::is_alphabetic).trim_start();
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_dashed =
        number != line && rest.strip_prefix(" - ").is_some_and(|its| !its.contains('-'));
    rest != number && (rest.starts_with(')') || is_dashed)
}

/// What follows a prompt that has no colon, such as `N = ` or `How many queens? `.
pub(super) fn after_bare_prompt(line: &str) -> Option<&str> {
    match line.split_once(['?', '=']) {
        Some((prompt, rest)) if line.contains('?') || is_one_of(prompt.trim(), "n") => Some(rest),
        _ if words(line).next().is_some_and(|word| is_one_of(word, PROMPTS)) => {
            let is_word = |part: &&str| {
                part.trim().chars().all(char::is_alphabetic) && !part.starts_with(['Q', 'X', 'x'])
            };
            Some(&line[line.split_inclusive(' ').take_while(is_word).map(str::len).sum()..])
        }
        _ => None,
    }
}

const PROMPTS: &str = "enter please input type give how what which";

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether the line has any of the space-separated `wanted` words.
pub(super) fn mentions(line: &str, wanted: &str) -> bool {
    words(line).any(|word| is_one_of(word, wanted))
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
        Some((_, rest)) if is_one_of(first_word, PROMPTS) => {
            if rest.trim().parse() == Ok(n) {
                ""
            } else {
                rest
            }
        }
        _ => line,
    }
}
