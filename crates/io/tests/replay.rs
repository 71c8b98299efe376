//! Going back to a step shows what playing forward to it shows.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_io::read::{Purpose, puzzle_text};
use puzzle_io::replay::{self, Cursor, Timeline};
use puzzle_io::{Kind, Puzzle};

/// Far enough to pass many keyframes, and the point at which they are first thinned out.
const FAR: u64 = 300_000;

fn read(kind: Kind, text: &str) -> Puzzle {
    puzzle_text(kind, "test", text, Purpose::Step).unwrap()
}

/// Boards with a few given queens and blocked squares.
fn boards() -> impl Strategy<Value = Puzzle> {
    (1..=32_usize).prop_flat_map(|n| {
        let squares = |most| prop::collection::vec([0..n, 0..n], 0..=most);
        (squares(1), squares(4)).prop_map(move |(queens, blocked)| {
            read(Kind::Queens, &format!("n = {n}\nqueens = {queens:?}\nblocked = {blocked:?}"))
        })
    })
}

/// Bars that each hold every colour. Their searches are short.
fn shuffled_bars() -> impl Strategy<Value = Puzzle> {
    let grid = |n| prop::collection::vec(Just(Vec::from_iter(0..n)).prop_shuffle(), n);
    (3..=12_usize).prop_flat_map(grid).prop_map(bars)
}

/// Equal bars, which fit in any order, above one that may not. Their searches can be very long.
fn nearly_equal_bars() -> impl Strategy<Value = Puzzle> {
    (3..=14_usize).prop_map(|n| {
        let mut grid = vec![Vec::from_iter(0..n); n];
        grid[n - 1].swap(0, 1);
        bars(grid)
    })
}

fn bars(grid: Vec<Vec<usize>>) -> Puzzle {
    read(Kind::Bars, &grid.iter().map(|bar| format!("{bar:?}\n")).collect::<String>())
}

/// Steps anywhere, near the start, and on either side of a keyframe.
fn steps() -> impl Strategy<Value = u64> {
    let by_a_keyframe = (1..FAR >> 12, 0..3_u64).prop_map(|(nth, side)| (nth << 12) + side - 1);
    prop_oneof![0..FAR, 0..100_u64, by_a_keyframe]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn going_back_to_a_step_equals_playing_forward_to_it(
        puzzle in prop_oneof![boards(), shuffled_bars(), nearly_equal_bars()],
        stops in prop::collection::vec(steps(), 1..5),
    ) {
        for strategy in replay::Strategy::ALL {
            let mut timeline = Timeline::new(&puzzle, strategy);
            timeline.seek(FAR);
            let last = timeline.cursor().step();
            for step in stops.iter().map(|stop| stop % (last + 1)) {
                timeline.seek(step);
                let mut played = Cursor::new(&puzzle, strategy);
                played.advance_to(step);
                let mut rewound = timeline.cursor().clone();
                prop_assert_eq!(rewound.step(), step);
                prop_assert_eq!(rewound.frame(), played.frame());
                prop_assert_eq!(rewound.tree(), played.tree());
                prop_assert_eq!(rewound.next(), played.next());
            }
        }
    }
}
