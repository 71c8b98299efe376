//! Every kernel against a plain search, task by task.

use super::position::Position;
use super::tasks::{Cuts, tasks};
use super::worker::Worker;
use super::{Counter, Kernel, MEMORY_PER_THREAD, Shard, plan};

/// Three bitmasks, from left to right, over the position's open squares.
fn plain_count(position: &Position, column: usize, [ranks, rising, falling]: [u64; 3]) -> u128 {
    if column == position.n {
        return 1;
    }
    let place = |queen| {
        plain_count(
            position,
            column + 1,
            [ranks | queen, (rising | queen) >> 1, (falling | queen) << 1],
        )
    };
    if position.empty_columns >> column & 1 == 0 {
        return place(0);
    }
    let open = u64::from(position.open[column]) & !(ranks | rising | falling);
    crate::bits::members(open).map(|rank| place(1 << rank)).sum()
}

/// Returns the count on which all agree.
fn compare_kernels(position: &Position, workers: &mut [Worker]) -> u128 {
    let expected = plain_count(position, 0, [0; 3]);
    for (index, worker) in workers.iter_mut().enumerate() {
        assert_eq!(
            worker.count(position, &mut |_| Ok::<_, ()>(())),
            Ok(expected),
            "worker {index}: {position:?}"
        );
    }
    expected
}

/// Each kernel joining all it can, joining in small pieces, and only searching.
fn workers() -> Vec<Worker> {
    let settings = [(MEMORY_PER_THREAD, 0.1), (100_000, 0.1), (0, f64::INFINITY)];
    let worker = |kernel, (memory, least_keys_per_set)| {
        let mut worker = Worker::new(kernel, memory);
        worker.least_keys_per_set = least_keys_per_set;
        worker
    };
    Kernel::available().flat_map(|kernel| settings.map(|setting| worker(kernel, setting))).collect()
}

#[test]
fn every_kernel_agrees_on_every_task_of_small_boards() {
    let mut workers = workers();
    for n in 1..=13 {
        for task in tasks(n, Shard::WHOLE, 0) {
            compare_kernels(&task.opening.position, &mut workers);
        }
    }
}

#[test]
fn every_kernel_agrees_on_samples_where_masks_reach_the_edge_of_the_word() {
    let mut workers = workers();
    for (n, size) in [(17, 14), (22, 14), (27, 15), (31, 16), (32, 16)] {
        let mut solutions = 0;
        for task in tasks(n, Shard::new(7, 61).unwrap(), 0)
            .take(1)
            .chain(tasks(n, Shard::new(2, 2).unwrap(), 40 << 64).take(1))
        {
            for cut in Cuts::new(task.opening.position, size, 0).step_by(17).take(3) {
                solutions += compare_kernels(&cut.position, &mut workers);
            }
        }
        assert!(solutions > 0, "the samples of N = {n} prove nothing");
    }
}

#[test]
fn every_kernel_agrees_where_keys_need_two_words() {
    let has_wide_keys = |position: &Position| {
        let plan = plan::Plan::new(position, &plan::halves(position));
        plan.is_some_and(|plan| {
            plan.halves.concat().iter().any(|column| column.is_wide == [true; 2])
        })
    };
    let mut positions = tasks(20, Shard::WHOLE, 0)
        .flat_map(|task| Cuts::new(task.opening.position, 15, 0))
        .map(|cut| cut.position);
    assert!(compare_kernels(&positions.find(has_wide_keys).unwrap(), &mut workers()) > 0);
}

#[test]
#[should_panic = "the caller's fault"]
fn a_panic_in_the_stop_signal_ends_the_threads() {
    let _ = Counter::new(24).stop_when(|_| panic!("the caller's fault")).count();
}

#[test]
fn resuming_at_a_task_yields_exactly_the_tasks_from_there() {
    for n in [9, 18, 26] {
        let shard = Shard::new(2, 3).unwrap();
        let numbers =
            |first| tasks(n, shard, first).take(300).map(|task| task.number).collect::<Vec<_>>();
        let all = numbers(0);
        assert!(all.is_sorted_by(|earlier, later| earlier < later));
        for skipped in [1, all.len() / 2, all.len() - 1] {
            assert!(numbers(all[skipped]).starts_with(&all[skipped..]));
        }
    }
}
