//! The first solution of boards too large for the textbook search.

use std::time::Instant;

use anyhow::ensure;
use queens_core::{Board, Outcome, Solver, check};

use super::classic;
use super::measure::Target::{AtLeast, AtMost};
use super::measure::{against, best_of, peak_megabytes, rounded, table, targets_table, timed};

const LARGER_TARGETS: [usize; 14] = [36, 37, 38, 39, 40, 41, 43, 44, 47, 49, 51, 53, 55, 57];
const TIME_LIMIT: f64 = 60.0;

pub fn with_targets() -> anyhow::Result<()> {
    targets_table("The first solution");
    let mut peak = f64::NAN;
    for n in (30..=35).chain(LARGER_TARGETS) {
        let (megabytes, seconds) = peak_megabytes(|| seconds_for(n));
        peak = peak.max(megabytes);
        against(
            &format!("N = {n}"),
            seconds?.unwrap_or(f64::INFINITY),
            " s",
            AtMost(if n <= 35 { 1.0 } else { 30.0 }),
        );
    }
    against("Memory", peak, " MB", AtMost(256.0));

    let (classic_seconds, _) = timed(|| classic::finds_first(34));
    let board = Board::new(34)?;
    let (seconds, _) = best_of(5, || Ok(Solver::new(&board).first()?))?;
    against("N = 34, against plain bitmasks", classic_seconds / seconds, "×", AtLeast(100.0));
    Ok(())
}

pub fn the_rest() -> anyhow::Result<()> {
    table("The first solution at the other sizes", &["N", "Seconds", "MB"]);
    for n in (36..=61).filter(|n| !LARGER_TARGETS.contains(n)) {
        let (megabytes, seconds) = peak_megabytes(|| seconds_for(n));
        println!(
            "| {n} | {} | {} |",
            seconds?.map_or(format!("over {TIME_LIMIT}"), rounded),
            rounded(megabytes)
        );
    }
    Ok(())
}

/// `None` if it is not found within the time limit.
fn seconds_for(n: usize) -> anyhow::Result<Option<f64>> {
    let (board, start) = (Board::new(n)?, Instant::now());
    let solver = Solver::new(&board).stop_when(|_| start.elapsed().as_secs_f64() > TIME_LIMIT);
    let (seconds, Ok(outcome)) = timed(|| solver.first()) else { return Ok(None) };
    ensure!(
        matches!(outcome, Outcome::Solved(ranks) if check(&board, &ranks).is_ok()),
        "N = {n} is not solved"
    );
    Ok(Some(seconds))
}
