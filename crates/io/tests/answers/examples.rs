//! Answers whose verdict needs a decision, each with the verdict decided on.

use puzzle_io::homework::answer::Verdict::{self, Correct, Unreadable, Wrong};
use puzzle_io::homework::answer::judge;
use puzzle_io::{Kind, Stopped};

use crate::{check, puzzle};

const BARS: &str = "0 1 2\n0 1 2\n0 1 2";

#[track_caller]
fn assert_all(kind: Kind, text: &str, verdict: Verdict, answers: &[&str]) {
    let puzzle = puzzle(kind, text);
    let judged = answers.iter().map(|answer| (answer, check(&puzzle, answer)));
    let others: Vec<_> = judged.filter(|(_, judgement)| judgement.verdict != verdict).collect();
    assert!(others.is_empty(), "not {verdict:?}: {others:#?}");
}

#[test]
fn work_and_remarks_around_a_placement_are_passed_over() {
    assert_all(
        Kind::Queens,
        "4",
        Correct,
        &[
            "4\n1 3 0 2",
            "Enter N (1-30): 4\n1 3 0 2",
            "N = 4\n1-3-0-2.\n0.003",
            "2024-01-02 10:15:00 INFO started on x64\n1 3 0 2",
            "0\n0 2\n0 3 1\n1 3 0 2",
            "[0, 2, -1, -1]\n[1, 3, 0, 2]",
            "Trying queen 0 at row 0\nTrying queen 1 at row 2\nSolution found!\n1 3 0 2",
            ". . . .\n. . . .\n. . . .\n. . . .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .",
            "1 3 0 2\n2 0 3 1\nNo more solutions\nNo. of solutions: 2",
            "1 3 0 2 tries: 26",
            "1, 3, 0 and 2\nNo solutions left",
            "1 3 0 2\n.Q..\n...Q\nQ...\n..Q.",
            "1 3 0 2\nSolved in 26 steps, 4 backtracks",
            "Column: 0 1 2 3\nRow: 1 3 0 2",
            "Trying queen 0 at row 0\nTrying queen 1 at row 0\nTrying queen 1 at row 1\nTrying queen 1 at row 2\nPlaced\nSolution: 1 3 0 2",
            &("Trying (0, 0)\n".repeat(8) + "1 3 0 2"),
            "No valid placement for queen 2, backtracking\n1 3 0 2",
            "Queen 1 at row 0 is not possible\n1 3 0 2",
            "Not solved, rotating...\n1 3 0 2",
            "Note: there is no solution for N = 2 or 3.\n1 3 0 2",
            "1 3 0 2\nNo. solutions: 1",
            "  0 1 2 3\n. . Q .\nQ . . .\n. . . Q\n. Q . .",
            "Queen: 0 1 2 3\nRank: 1 3 0 2",
            "Number of queens? . . Q .\nQ . . .\n. . . Q\n. Q . .",
            "N = . . Q .\nQ . . .\n. . . Q\n. Q . .",
            "Enter the number of queens . . Q .\nQ . . .\n. . . Q\n. Q . .",
            "1) 1 3 0 2\n2) 2 0 3 1",
            "Solution 1 - 1 3 0 2",
            "column,rank\n0,1\n1,3\n2,0\n3,2",
            "1.0,3.0,0.0,2.0",
        ],
    );
    assert_all(Kind::Queens, "8", Correct, &["[0 4 7 5 2\n 6 1 3]"]);
    assert_all(
        Kind::Queens,
        "1",
        Correct,
        &["0", "1", "[0]", "Q", "a1", "(0, 0)", "Enter N: 0", "Solution: 0"],
    );
}

#[test]
fn guesses_and_contradictions_are_wrong() {
    assert_all(
        Kind::Queens,
        "4",
        Wrong,
        &[
            "0 1 2 3\n1 3 0 2",
            "1 3 0 2\n0 1 2 3",
            "1 3 0 2\nResult: 0 2 1 3",
            "1 3 0 2\n1 3 0",
            "1 3 0 2 no solution",
            "1 3 0 2 and 5",
            "0, 1, 2, 3\n..Q.\nQ...\n...Q\n.Q..",
            "no solution\n1 3 0 2",
            "1 3 0 2\nQ...\n.Q..\n..Q.\n...Q",
            "1 3 0 2\nFinal answer: 9 9 9",
            "1 3 0 2\nFinal answer: 0, 0",
            "Solution 1: 1 3 0 -1\nSolution 2: 2 0 3 1",
            "1 3 0 2\nFailed to find a solution",
            "1 3 0 2\nTotal solutions: 0",
            "1 3 0 2, x",
            "1 3 0 -2",
            "-1 3 0 2",
            "1 3 0 2.5",
            "1 3 0 4294967298",
            "1 3 0 2 ms",
            "2 4 0 3",
            "(1, 3) (0, 2)",
            "a1 b3 c0 d2",
            "a2 b4 c1 d3 e1",
            "..Q.\nQ...\n...Q\n.Q..\n....",
            "..Q.\nQ..Q\n...Q\n.Q..",
            "0 0 2 0\n1 0 0 0\n0 0 0 1\n0 1 0 0",
        ],
    );
    assert_all(Kind::Queens, "3", Wrong, &["0 2 1\nno solution", "Solution found!\nno solution"]);
}

#[test]
fn what_is_ambiguous_is_unreadable() {
    assert_all(
        Kind::Queens,
        "4",
        Unreadable,
        &["", "Done.", "1302", "1 3 0 2\n9", "*.X.\nX.*.\n.*.X\n.X.*", "1\x003\x000\x002"],
    );
    assert_all(
        Kind::Queens,
        "1",
        Unreadable,
        &["Placement of 1 Queens", "Solutions: 1", "Enter N: 1", "Solution 1:"],
    );
    assert_all(
        Kind::Queens,
        "3",
        Unreadable,
        &[
            "It is not impossible",
            "No solution yet",
            "File not found",
            "No such file",
            "None",
            "No answer given",
            "Not solved",
            "Error: input not possible to parse",
            "Queen 1 at row 0 is not possible",
            "No solution for N = 2",
        ],
    );
}

#[test]
fn no_solution_may_be_said_in_many_ways() {
    let denials = [
        "NO SOLUTION",
        "Placement of 3 Queens\nno solution possible",
        "Solution does not exist",
        "A solution doesn't exist",
        "No valid placement.",
        "No solution found after 18 tries",
        "This cannot be solved",
        "Couldn't find a solution",
        "Found 0 solutions",
        "Total solutions: 0",
        "Number of solutions: 0",
        "Solutions found: 0",
        "Found 0 solution(s)",
        "Failed to find a solution",
        "No valid configuration found",
        "Cannot place 3 queens",
        "No way to place the queens",
        "Unsolvable",
        r#"{"n":3,"solved":false,"reason":"queens 0, 1, 2 and 3"}"#,
    ];
    assert_all(Kind::Queens, "3", Correct, &denials);
    assert_all(Kind::Queens, "5", Wrong, &denials);
}

#[test]
fn given_queens_and_blocked_squares_hold() {
    let board = "n = 4\nqueens = [[0, 1]]\nblocked = [[0, 0]]";
    assert_all(
        Kind::Queens,
        board,
        Correct,
        &["2 4 1 3", "x...\nQ...\n....\n....\n\nx.Q.\nQ...\n...Q\n.Q.."],
    );
    assert_all(Kind::Queens, board, Wrong, &["2 0 3 1", ".Q..\n...Q\nQ...\n..Q."]);
    assert_all(Kind::Queens, "n = 4\nblocked = [[0, 1]]", Wrong, &["1 3 0 2"]);
}

#[test]
fn bars_may_show_their_work_but_must_end_solved() {
    assert_all(
        Kind::Bars,
        BARS,
        Correct,
        &[
            "0 1 2\n0 1 2\n0 1 2\n\n0 1 2\n2 0 1\n0 1 2\n\n0 1 2\n2 0 1\n1 2 0",
            "Rotations: 3, 4, 5",
            "  0 1 2\n0 0 1 2\n1 2 0 1\n2 1 2 0",
        ],
    );
    assert_all(
        Kind::Bars,
        BARS,
        Wrong,
        &[
            "0 2 1\n1 0 2\n2 1 0",
            "0 1 2\n2 0 1\n1 2 0\nThen:\n0 1 2\n0 1 2\n0 1 2",
            "Rotations: 0 2 1\n0 1 2\n2 0 1\n1 2 0",
            "Rotations: 0 0 0\n0 1 2\n2 0 1\n1 2 0",
            "0 1 2\n2 0 1",
        ],
    );
    assert_all(
        Kind::Bars,
        "a b c\na b c\na b c",
        Wrong,
        &["a b c\nc a b\nb c z", "a b c\nc a b\nb c a z"],
    );
}

#[test]
fn labels_decide_what_is_work_and_what_is_the_answer() {
    let five = "2 4 3 0 1\n4 0 1 3 2\n1 4 2 0 3\n2 1 4 0 3\n3 1 2 0 4\n";
    let solved = "2 4 3 0 1\n4 0 1 3 2\n3 1 4 2 0\n0 3 2 1 4\n1 2 0 4 3\n";
    let each_row = |before, after| -> String {
        solved.lines().map(|row| format!("{before}{row}{after}\n")).collect()
    };
    assert_all(
        Kind::Bars,
        five,
        Correct,
        &[
            &format!(
                "{five}Rotating bar 2: 3 1 4 2 0\nRotating bar 3: 3 2 1 4 0\nSolution:\n{solved}"
            ),
            &format!("Colours used: [0, 1, 2, 3, 4]\n{solved}"),
            &each_row("Bar 2 (1 rotations): ", ""),
            &each_row("", " (1)"),
        ],
    );
    assert_all(
        Kind::Bars,
        five,
        Wrong,
        &[
            &format!("{solved}Rotations: 9 9 9 9"),
            &format!("Solution:\n{five}Rotations: 0 0 1 2 4"),
            &format!("Solution:\n{five}Solution:\n{solved}"),
        ],
    );
    assert_all(
        Kind::Bars,
        five,
        Unreadable,
        &[
            "Rotations to the left: 0 0 1 2 4",
            &format!("Left rotations: 0 0 4 3 1\n{solved}"),
            &format!("0 1 2 3 4\n{solved}"),
            &solved.replace(' ', ""),
            &format!("{solved}Bar 1: 0\nBar 2: 1\nBar 3: 2\nBar 4: 4"),
        ],
    );
    let unsolvable = "3 4 1 0 2\n3 1 2 4 0\n4 0 3 2 1\n3 1 2 4 0\n3 1 0 2 4";
    let log: String = (0..5).map(|turns| format!("Bar 1 rotation {turns}\n")).collect();
    assert_all(
        Kind::Bars,
        unsolvable,
        Correct,
        &["Rotating bar 1: 0 3 1 2 4\nNo solution possible", &format!("{log}No solution possible")],
    );
}

#[test]
fn first_says_whether_it_is_the_textbooks_answer() {
    let (four, bars) = (puzzle(Kind::Queens, "4"), puzzle(Kind::Bars, BARS));
    let firsts =
        ["2 4 1 3", "2 0 3 1", "1 3 0 2\n2 0 3 1"].map(|answer| check(&four, answer).first);
    assert_eq!(firsts, [Some(true), Some(false), Some(false)]);
    assert_eq!(
        ["0 4 2", "1 2 0"].map(|answer| check(&bars, answer).first),
        [Some(true), Some(false)]
    );

    let unhelped = judge(&four, "1 3 0 2", &|_| Err(Stopped)).unwrap();
    assert_eq!((unhelped.verdict, unhelped.first), (Correct, None));
    assert_eq!(judge(&four, "no solution", &|_| Err(Stopped)), Err(Stopped));
}
