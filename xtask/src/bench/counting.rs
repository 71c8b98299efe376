//! The counter's kernels against the classic counter.

use std::num::NonZeroUsize;

use anyhow::ensure;
use queens_core::{Counter, Kernel};

use super::measure::Target::AtLeast;
use super::measure::{against, best_of, rounded, table, targets_table, timed};
use super::{chart, classic};
use crate::workspace::{Backtrack, root};

pub fn on_one_thread<'a>(n: usize) -> Counter<'a> {
    Counter::new(n).threads(NonZeroUsize::MIN)
}

pub fn kernels_and_threads(backtrack: &Backtrack) -> anyhow::Result<()> {
    start_table();
    race(15)?;
    race(16)?;
    let speeds = race(17)?;
    std::fs::write(root().join("crates/cli/docs/counting-speed.svg"), chart::draw(17, &speeds))?;

    targets_table("Counting targets");
    for (kernel, speed) in speeds {
        let target = match kernel {
            Kernel::Avx512 => 150.0,
            Kernel::Avx2 => 60.0,
            _ => 10.0,
        };
        against(&format!("`{kernel}` at N = 17"), speed, "×", AtLeast(target));
    }
    against(
        "Two threads at N = 18, against two processes",
        100.0 * thread_efficiency(backtrack)?,
        "%",
        AtLeast(90.0),
    );
    Ok(())
}

pub fn growth() -> anyhow::Result<()> {
    start_table();
    race(18)?;
    table("Larger counts, one thread, fastest kernel", &["N", "Solutions", "Seconds"]);
    for n in [19, 20] {
        let (seconds, solutions) = best_of(1, || Ok(on_one_thread(n).count()?))?;
        println!("| {n} | {solutions} | {} |", rounded(seconds));
    }
    Ok(())
}

fn start_table() {
    let kernels: Vec<_> = Kernel::available().map(|kernel| format!("`{kernel}`")).collect();
    let columns: Vec<_> =
        ["N", "Classic"].into_iter().chain(kernels.iter().map(String::as_str)).collect();
    table("Counting on one thread", &columns);
}

/// Prints a row, and returns each kernel's speed as a multiple of the classic counter's.
fn race(n: usize) -> anyhow::Result<Vec<(Kernel, f64)>> {
    let (classic_seconds, expected) = timed(|| classic::count(n));
    let mut best: Vec<_> = Kernel::available().map(|kernel| (kernel, f64::INFINITY)).collect();
    // The kernels take turns, so that a busy spell on the machine does not fall on just one.
    for _ in 0..if n < 18 { 15 } else { 5 } {
        for (kernel, best) in &mut best {
            let (seconds, solutions) = timed(|| on_one_thread(n).kernel(*kernel).count());
            ensure!(solutions? == u128::from(expected), "the {kernel} kernel miscounts N = {n}");
            *best = best.min(seconds);
        }
    }
    let cell = |(_, seconds): &(_, f64)| {
        format!(" {} s, {:.0}× |", rounded(*seconds), classic_seconds / seconds)
    };
    println!(
        "| {n} | {} s |{}",
        rounded(classic_seconds),
        best.iter().map(cell).collect::<String>()
    );
    Ok(best.into_iter().map(|(kernel, seconds)| (kernel, classic_seconds / seconds)).collect())
}

/// Two CPUs may share a core, so the yardstick is what two separate processes get done.
fn thread_efficiency(backtrack: &Backtrack) -> anyhow::Result<f64> {
    let count =
        |threads: usize| backtrack.run(root(), &format!("queens count 18 --threads {threads}"));
    let side_by_side = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| count(1));
            count(1).and(other.join().expect("running a command does not panic"))
        })
    };
    let (mut processes, mut threads) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..9 {
        processes = processes.min(best_of(1, side_by_side)?.0);
        threads = threads.min(best_of(1, || count(2))?.0);
    }
    Ok(processes / 2.0 / threads)
}
