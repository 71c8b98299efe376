//! What sharding and saving cost, and how much memory a count takes.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Context;
use puzzle_io::shards::State;
use queens_core::{Counter, Shard};

use super::counting::on_one_thread;
use super::measure::Target::AtMost;
use super::measure::{against, best_of, peak_megabytes, targets_table, timed};
use crate::workspace::Backtrack;

const SHARDS: usize = 16;
const SECONDS_BETWEEN_SAVES: f64 = 2.0;

pub fn run(backtrack: &Backtrack) -> anyhow::Result<()> {
    targets_table("Long counts");
    balance()?;
    saving(backtrack)?;
    let sizes = [19, 22, 27, 32].into_iter().flat_map(|n| [2, 4, 64].map(|threads| (n, threads)));
    let peak = sizes.map(|(n, threads)| memory(n, threads)).fold(f64::NAN, f64::max);
    against("Memory, at worst over N = 19 to 32 on 2 to 64 threads", peak, " MB", AtMost(100.0));
    Ok(())
}

fn balance() -> anyhow::Result<()> {
    let mut best = [f64::INFINITY; SHARDS];
    for _ in 0..5 {
        for (index, best) in best.iter_mut().enumerate() {
            let shard = Shard::new(index + 1, SHARDS).context("no such shard")?;
            *best = best.min(best_of(1, || Ok(on_one_thread(19).shard(shard).count()?))?.0);
        }
    }
    let (slowest, mean) =
        (best.into_iter().fold(0.0, f64::max), best.iter().sum::<f64>() / SHARDS as f64);
    against(
        "The slowest of 16 shards at N = 19, against their mean",
        slowest / mean,
        "×",
        AtMost(1.2),
    );
    Ok(())
}

/// The whole of a save is charged, although the counting threads do not wait for it. Timing two
/// counts would show only the machine's noise.
fn saving(backtrack: &Backtrack) -> anyhow::Result<()> {
    const SAVES: usize = 100;
    let scratch = tempfile::tempdir()?;
    backtrack.run(scratch.path(), "queens count 12 --state state.toml")?;
    let path = scratch.path().join("state.toml");
    let state = State::read(&path)?;
    let (seconds, saved) = timed(|| {
        (0..SAVES).try_for_each(|_| puzzle_io::write::save(&path, state.to_toml().as_bytes()))
    });
    saved?;
    let share = seconds / SAVES as f64 / SECONDS_BETWEEN_SAVES;
    against("One save, against the time between saves", 100.0 * share, "%", AtMost(2.0));
    Ok(())
}

fn memory(n: usize, threads: usize) -> f64 {
    let deadline = Instant::now() + Duration::from_secs(2);
    let counter = Counter::new(n).threads(NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN));
    peak_megabytes(|| counter.stop_when(|_| Instant::now() > deadline).count()).0
}
