//! What sharding and saving cost, and how much memory a count takes.

use std::process::Stdio;
use std::time::Duration;

use anyhow::Context;
use puzzle_io::shards::State;
use queens_core::Shard;

use super::counting::on_one_thread;
use super::measure::Target::AtMost;
use super::measure::{against, best_of, peak_megabytes_of, targets_table, timed};
use crate::workspace::Backtrack;

const SHARDS: usize = 16;
const SECONDS_BETWEEN_SAVES: f64 = 2.0;

pub fn run(backtrack: &Backtrack) -> anyhow::Result<()> {
    targets_table("Long counts");
    balance()?;
    saving(backtrack)?;
    let sizes = [18, 22, 27, 32].into_iter().flat_map(|n| [2, 4, 64].map(|threads| (n, threads)));
    let peaks: Vec<_> =
        sizes.map(|(n, threads)| memory(backtrack, n, threads)).collect::<Result<_, _>>()?;
    let peak = peaks.into_iter().fold(f64::NAN, f64::max);
    against("Memory, at worst over N = 18 to 32 on 2 to 64 threads", peak, " MB", AtMost(100.0));
    Ok(())
}

fn balance() -> anyhow::Result<()> {
    let mut best = [f64::INFINITY; SHARDS];
    // Many turns, since a shared machine varies by more than the shards do.
    for _ in 0..12 {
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

/// In a process of its own, since this one's allocator keeps what earlier work has used.
fn memory(backtrack: &Backtrack, n: usize, threads: usize) -> anyhow::Result<f64> {
    let mut count =
        backtrack.command(&format!("queens count {n} --threads {threads} --time-limit 2"));
    let mut count = count.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut peak = f64::NAN;
    while count.try_wait()?.is_none() {
        peak = peak.max(peak_megabytes_of(count.id()));
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(peak)
}
