//! Core-hours for counts too long to run: the time per solution in sampled shards, times the
//! published number of solutions.

use std::fs;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Context;
use queens_core::{Checkpoint, CountProgress, Counter, Shard};

use super::measure::{rounded, table};
use crate::workspace::root;

const SAMPLES: usize = 16;
const SAMPLE_TIME: Duration = Duration::from_millis(400);

pub fn run() -> anyhow::Result<()> {
    let solutions = solutions_up_to_28()?;
    table("Estimated work", &["N", "Solutions a second", "Core-hours"]);
    for n in 21..=28 {
        let rate = solutions_per_second(n)?;
        println!(
            "| {n} | {} million | {} |",
            rounded(rate / 1e6),
            rounded(solutions[n - 1] / rate / 3600.0)
        );
    }
    Ok(())
}

/// N = 28 has never been counted; it continues the growth of the three sizes before it.
fn solutions_up_to_28() -> anyhow::Result<Vec<f64>> {
    let published = fs::read_to_string(root().join("fixtures/published/counts.tsv"))?;
    let mut solutions: Vec<f64> =
        published.lines().filter_map(|line| line.split('\t').nth(1)?.parse().ok()).collect();
    let &[third, second, last] = solutions.last_chunk().context("too few published counts")?;
    solutions.push(last * (2.0 * last / second - second / third));
    Ok(solutions)
}

/// With as many shards as the count has units, each shard is one unit. Samples are spread evenly
/// over those, and each starts at a different place within its own.
fn solutions_per_second(n: usize) -> anyhow::Result<f64> {
    let units = unit_count(n)?;
    let (mut solutions, mut seconds) = (0, 0.0);
    for sample in 0..SAMPLES {
        let unit = (2 * sample + 1) * units / (2 * SAMPLES);
        let path = (sample as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) / 32 * 20;
        // Small boards have short units, so their shards take several.
        let shards = if n < 25 { units / (2 * SAMPLES) } else { units };
        let shard = Shard::new(unit % shards + 1, shards).context("no such shard")?;
        let reports = changes(n, shard, (unit as u128) << 64 | u128::from(path));
        if let [(since, first), .., (until, last)] = reports[..] {
            solutions += last.checkpoint.subtotal - first.checkpoint.subtotal;
            seconds += (until - since).as_secs_f64();
        }
    }
    Ok(solutions as f64 / seconds)
}

/// A task's number holds its unit's, and its fraction says where that unit lies among all.
fn unit_count(n: usize) -> anyhow::Result<usize> {
    let (_, progress) =
        *changes(n, Shard::WHOLE, 1000 << 64).last().context("the count made no report")?;
    Ok(((progress.checkpoint.next_task >> 64) as f64 / progress.fraction) as usize)
}

/// The moments at which a short run's checkpoint moved, from the end of its first task.
fn changes(n: usize, shard: Shard, first_task: u128) -> Vec<(Instant, CountProgress)> {
    let mut start = Checkpoint::new(n, shard);
    start.next_task = first_task;
    let mut reports: Vec<(Instant, CountProgress)> = Vec::new();
    let _stopped = Counter::resume(start)
        .threads(NonZeroUsize::MIN)
        .stop_when(|progress| {
            let is_new =
                reports.last().is_none_or(|(_, last)| last.checkpoint != progress.checkpoint);
            if is_new && progress.checkpoint.subtotal > 0 {
                reports.push((Instant::now(), progress));
            }
            is_new && reports.first().is_some_and(|(since, _)| since.elapsed() > SAMPLE_TIME)
        })
        .count();
    reports
}
