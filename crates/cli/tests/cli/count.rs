//! `count`.

use queens_core::Kernel;
use serde_json::json;

use crate::support::{published, run, run_with_input};

#[test]
fn every_kernel_gives_the_published_counts() {
    for row in &published("counts.tsv")[..17] {
        for kernel in Kernel::available() {
            assert_eq!(
                run(&["queens", "count", &row[0], "--kernel", &kernel.to_string()]).stdout.trim(),
                row[1]
            );
        }
        let unique =
            run(&["queens", "count", &row[0], "--unique", "--threads", "3", "--format", "json"]);
        assert_eq!(unique.json()["count"], row[2]);
    }
}

#[test]
fn a_kernel_is_refused_exactly_when_the_cpu_lacks_it() {
    for kernel in [Kernel::Avx512, Kernel::Avx2, Kernel::Portable] {
        let done = run(&["queens", "count", "8", "--kernel", &kernel.to_string()]);
        assert_eq!(
            done.stderr.contains("cannot run"),
            !Kernel::available().any(|present| present == kernel)
        );
    }
}

#[test]
fn a_shard_does_not_look_like_a_total() {
    assert_eq!(run(&["queens", "count", "8", "--shard", "1/1"]).stdout, "shard 1/1: 92\n");
    let json = run(&["queens", "count", "8", "--shard", "1/1", "--format", "json"]).json();
    assert_eq!(json, json!({"n": 8, "shard": 1, "shards": 1, "partial": "92"}));
}

#[test]
fn options_that_do_not_fit_together_are_refused() {
    let board = "fixtures/boards/two-given.toml";
    for args in [
        &["8", "--unique", "--shard", "1/2"][..],
        &["8", "--shard", "0/2"],
        &["8", "--shard", "3/2"],
        &["8", "--threads", "0"],
        &[board, "--unique"],
    ] {
        let done = run(&[&["queens", "count"], args].concat());
        assert_eq!((done.status, done.stdout.as_str()), (2, ""), "{args:?}");
    }
}

#[test]
fn alike_bars_are_counted_without_listing() {
    let twelve_equal = "0 1 2 3 4 5 6 7 8 9 10 11\n".repeat(12);
    assert_eq!(run_with_input(&["bars", "count", "-"], twelve_equal).stdout, "39916800\n");
}
