//! Probing and parity on their own. Through `Solver`, small puzzles are settled before either runs.

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::*;
use crate::{Steps, Strategy};

/// Bars that are one bar with some colours moved half way round. Only equal ones fit in the same
/// two places, so these have many classes, long searches, and often an odd one left over.
fn half_shifted(random: &mut Pcg32) -> Puzzle {
    let half = 2 + random.next_u32() as usize % 4;
    let patterns = [(); 3].map(|()| random.next_u32());
    let bar = |_| {
        let (pattern, turn) =
            (patterns[random.next_u32() as usize % 3], random.next_u32() as usize);
        let mut bar: Vec<_> = (0..2 * half).collect();
        (0..half)
            .filter(|place| pattern >> place & 1 == 1)
            .for_each(|place| bar.swap(place, place + half));
        bar.rotate_right(turn % (2 * half));
        bar
    };
    Puzzle::new((0..2 * half).map(bar)).unwrap()
}

#[test]
fn neither_probing_nor_parity_loses_a_solution() {
    let mut random = Pcg32::new(1, 1);
    let (mut solvable, mut refuted_by_parity, mut refuted_by_probing) = (0, 0, 0);
    for _ in 0..2000 {
        let puzzle = half_shifted(&mut random);
        let mut textbook = Steps::new(&puzzle, Strategy::Textbook);
        textbook.by_ref().for_each(drop);
        let is_solvable = textbook.solution().is_some();
        let mut search = Search::new(Classes::new(&puzzle), Monitor::new(|_| false));
        let mut start = State::new(&search.classes);
        if start.place(&search.classes, 0, 0).is_err() {
            continue;
        }

        let mut probed = start.clone();
        let Some(consequences) = search.probe(&mut probed).unwrap() else {
            assert!(!is_solvable, "{puzzle:?}");
            refuted_by_probing += 1;
            continue;
        };
        let allowed =
            parity::allows(&search.classes, &probed, &consequences, &mut search.monitor).unwrap();
        assert!(!is_solvable || allowed, "{puzzle:?}");
        solvable += usize::from(is_solvable);
        refuted_by_parity += usize::from(!allowed);
        assert_eq!(search.count(probed), search.count(start), "{puzzle:?}");
    }
    let exercised = [solvable, refuted_by_parity, refuted_by_probing];
    assert!(exercised.iter().all(|&count| count > 50), "{exercised:?}");
}
