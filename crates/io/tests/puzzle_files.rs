//! Bars and board files: as people write them, with their mistakes, and as noise.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_io::read::{Purpose, puzzle_text};
use puzzle_io::{Kind, Rules};
use queens_core::{Board, Square};

fn bars(text: &str) -> Result<Vec<Vec<usize>>, String> {
    let puzzle =
        puzzle_text(Kind::Bars, "file", text, Purpose::Solve).map_err(|error| error.to_string())?;
    let Rules::Bars(bars) = puzzle.rules() else { panic!("not bars") };
    Ok(bars.grid(&[]))
}

fn board(text: &str) -> Result<Board, String> {
    let puzzle = puzzle_text(Kind::Queens, "file", text, Purpose::Solve)
        .map_err(|error| error.to_string())?;
    let Rules::Queens(board) = puzzle.rules() else { panic!("not a board") };
    Ok(board.clone())
}

const BARS: [&str; 17] = [
    "Bars 1\nNumber of bars: 3\n0 1 2\n1 2 0\n0 2 1",
    "0 1 2\n1 2 0\n0 2 1",
    "0 1 2\r1 2 0\r0 2 1\r\x1a",
    "3\n0 1 2\n1 2 0\n0 2 1",
    "3 3\n00 01 02\n1.0 2.0 0.0\n0 2 1",
    "Week 2\n2026-10-05\n3x3\n0 1 2\n1 2 0\n0 2 1",
    "Bars for week 1 of 2\n0 1 2\n1 2 0\n0 2 1",
    "A,B,C\n0,1,2\n1,2,0\n0,2,1",
    ",,,,\n,0,,1,2,\n,1,,2,0,\n,0,,2,1,\n,,,,",
    "\"0\";\"1\";\"2\"\n\"1\";\"2\";\"0\"\n\"0\";\"2\";\"1\"",
    "{{0, 1, 2},\n {1, 2, 0},\n {0, 2, 1}};",
    "[\n[\n0,\n1,\n2\n],\n[\n1,\n2,\n0\n],\n[\n0,\n2,\n1\n]\n]",
    "[0] [1] [2]\n[1] [2] [0]\n[0] [2] [1]",
    "My colour bars\nRed - Blue - Tan\nBLUE-tan-red\n‘Red’ ‘Tan’ ‘Blue’",
    "Weiß\t\tκόκκινος\t青\nΚΌΚΚΙΝΟΣ\t青\tWEISS\nweiß\t青\tκόκκινος",
    "é b c\nb c e\u{301}\né c b",
    "| 0 | 1 | 2 |\n| 1 | 2 | 0 |\n| 0 | 2 | 1 | # last",
];

const BOARDS: [&str; 8] = [
    "3 . . .\n2 Q . .\n1 . . x",
    "n = 3\nqueens = [[0, 1]]\nblocked = [[2, 0]]",
    "\r\n  # a board\r\n blocked=[ [2,0], [2,0], ]  \r\n\r\nqueens = [[0,1]]\r\nn = 3",
    "..x\nQ..\n...",
    "Week 3\r\n\r\n . . X \r\n\r\n q . . # given\r\n . . .\r\n",
    "n = 3\n  0 1 2\n0 .,.,x\n1 Q,.,.\n2 .,.,.",
    "letting n = 3\nletting init = [[0,1]]\nletting blocks = [[3,1],\n]",
    "language ESSENCE' 1.0\r\n$ note\r\n letting blocks be [[3, 1; int(1..2)]; int(1..1)]\r\nletting n be 3 letting init=[[0,1]]",
];

#[test]
fn every_spelling_of_the_bars_reads_alike() {
    for text in BARS {
        assert_eq!(bars(text), Ok(vec![vec![0, 1, 2], vec![1, 2, 0], vec![0, 2, 1]]), "{text:?}");
    }
}

#[test]
fn a_mistake_in_the_bars_is_pointed_at() {
    let mistakes = [
        ("0 1 2\n1 2\n0 2 1", "file:2:4: this bar has 2 colours"),
        ("0 1\n1 2 0\n0 2 1", "file:1:4: this bar has 2 colours"),
        ("0 1 2 1\n1 2 0\n0 2 1", "file:1:7: this bar has 4 colours"),
        ("O l 2\n1 2 0\n0 2 1", "file:1:1: `O` is not a number"),
        ("0 1x 2\n0 1 2\n1 2 0\n0 2 1", "file:1:3: `1x` is not a number"),
        ("Title\n0 1x 2\n1 2 0\n0 2 1", "file:2:3: `1x` is not a number"),
        ("0,1,2\n1,,0\n0,2,1", "file:2:3: this cell is empty"),
        ("0,1,2\n1,2,\n0,2,1", "file:2:4: this bar has 2 colours"),
        ("0\t1\t2\n\t2\t0\n0\t2\t1", "file:2:1: this cell is empty"),
        ("0 1 2\n1 -2 0\n0 2 1", "file:2:3: `-2` is not a whole number"),
        ("a b c\nb 2 a\na c b", "file:2:3: `2` is a number"),
        ("4\n0 1 2\n1 2 0\n0 2 1", "file:1:1: this line gives the size as 4"),
        ("0 1 2\n1 2 0\n0 2 1\n0 2 1", "file:4:1: bars of 3 colours must be 3"),
        ("My nice title\na b c\nb c a", "file:1:1: this line shares no colour"),
        ("012\n120\n021", "file:1:1: each line holds one colour"),
        ("a b c\nb c a\na c \u{fffd}", "file:3:5: this colour is not in UTF-8"),
        ("4 x 4 grid\n0 1 2\n1 2 0\n0 2 1", "file:1:1: this line gives the size as 4"),
        (
            "Bar,x,y,z\nA,r,g,u\nB,g,u,r\nC,u,r,g",
            "file:1:1: the first row and column look like labels",
        ),
        ("# nothing", "file: there are no bars here"),
    ];
    for (text, start) in mistakes {
        assert!(
            bars(text).is_err_and(|error| error.starts_with(start)),
            "{text:?}: {:?}",
            bars(text)
        );
    }
}

#[test]
fn every_form_of_a_board_reads_alike() {
    let expected = Board::new(3)
        .unwrap()
        .with_queens([Square::new(0, 1)])
        .unwrap()
        .with_blocked([Square::new(2, 0)])
        .unwrap();
    for text in BOARDS {
        assert_eq!(board(text).as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn a_mistake_in_a_board_is_pointed_at() {
    let mistakes = [
        ("n = 3\nqueens = [[0, 3]]", "file:2:11: [0, 3] is off the board"),
        ("n = 3\nqueens = [[0, 1, 2]]", "file:2:11: a square is two numbers"),
        ("n = 3\nblocked = [[0, 1], [3, 0], [1, 1]]", "file:2:20: [3, 0] is off the board"),
        ("n = 3\nblocked = [[0, 1] [1, 0], [1, 1]]", "file:2:19: missing comma"),
        ("n = 3\nblocked = [[0, 1],, [1, 0],]", "file:2:19: extra comma"),
        ("n = 3\nqueen = []", "file:2:1: unknown field `queen`"),
        (",,,\nQ,,,\n,,,\n,,,", "file:2:1: this rank has empty cells"),
        ("n = 4\n...\n...\n...", "file:1:1: this gives another size"),
        ("queens = [[0, 1]]\n...\n...\n...", "file:1:1: a board is either drawn or given as lists"),
        ("...\n.o.\n...", "file:2:2: `o` is not Q"),
        ("...\n..\n...", "file:2:1: this rank has 2 squares"),
        ("...\n...", "file: a board of 3 columns needs 3 ranks"),
        ("letting n = 3\nletting blocks = [[0,1]]", "file:2:19: [0, 1] is off the board"),
        ("letting n = 3\nletting rooks = []", "file:2:9: expected `n`"),
        ("letting n = 3\nletting init = [[0,", "file:2:20: expected a whole number"),
    ];
    for (text, start) in mistakes {
        assert!(
            board(text).is_err_and(|error| error.starts_with(start)),
            "{text:?}: {:?}",
            board(text)
        );
    }
}

/// A sample with pieces cut out and others put in.
fn mangled() -> impl Strategy<Value = String> {
    let edit = (
        any::<prop::sample::Index>(),
        0..4_usize,
        "[0-9a-cQx.,;=#$\\[\\]\"\t\r\n é青\u{301}\x1b\0-]{0,4}|.",
    );
    let samples = prop::sample::select([&BARS[..], &BOARDS[..]].concat());
    (samples, prop::collection::vec(edit, 1..6)).prop_map(|(sample, edits)| {
        let mut text: Vec<_> = sample.chars().collect();
        for (place, removed, added) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + removed), added.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_panics_or_puts_a_control_character_in_a_message(text in mangled()) {
        for error in [bars(&text).err(), board(&text).err()].into_iter().flatten() {
            prop_assert!(!error.contains(|c: char| c.is_control() && c != '\n'), "{error:?}");
        }
    }
}
