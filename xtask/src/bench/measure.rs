//! Timing, memory, and the tables that report them.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

/// The seconds that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The shortest of `runs` timings: other load on the machine only ever adds time.
pub fn best_of<T>(
    runs: usize,
    mut work: impl FnMut() -> anyhow::Result<T>,
) -> anyhow::Result<(f64, T)> {
    let (mut best, first) = timed(&mut work);
    let first = first?;
    for _ in 1..runs {
        let (seconds, result) = timed(&mut work);
        result?;
        best = best.min(seconds);
    }
    Ok((best, first))
}

/// This process's peak memory in megabytes while `work` runs; NaN on systems other than Linux.
pub fn peak_megabytes<T>(work: impl FnOnce() -> T) -> (f64, T) {
    const RESET_PEAK: &str = "5";
    let was_reset = fs::write("/proc/self/clear_refs", RESET_PEAK).is_ok();
    let result = work();
    (if was_reset { peak_megabytes_of(std::process::id()) } else { f64::NAN }, result)
}

/// A running process's peak memory so far.
pub fn peak_megabytes_of(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = status
        .split("VmHWM:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.map_or(f64::NAN, |peak| peak * 1024.0 / 1e6)
}

/// Starts a table with a heading.
pub fn table(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn targets_table(title: &str) {
    table(title, &["Work", "Measured", "Target", "Met"]);
}

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// A row of a [`targets_table`].
pub fn against(work: &str, measured: f64, unit: &str, target: Target) {
    let (relation, bound, is_met) = match target {
        Target::AtLeast(bound) => ("at least", bound, measured >= bound),
        Target::AtMost(bound) => ("at most", bound, measured <= bound),
    };
    println!(
        "| {work} | {}{unit} | {relation} {bound}{unit} | {} |",
        rounded(measured),
        if is_met { "yes" } else { "NO" }
    );
}

/// To three figures, or to the unit if it is larger.
pub fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
