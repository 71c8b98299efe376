//! Cuts a count into independent tasks, in an order that depends on N alone.
//!
//! Each opening is cut into *units*, and each unit into *tasks*, by filling its middle columns.
//! Units are numbered 0, 1, 2, … and dealt to the shards in turn. A large board has far too many
//! tasks to number that way, so a task is named by its unit and its path from there:
//!
//! ```text
//!     127            64 63  59 58  54             0
//!     [ unit's number  | rank | rank | … zeros     ]
//! ```
//!
//! Saved counts depend on this numbering: see [`Checkpoint`](super::Checkpoint).

use super::Shard;
use super::openings::{Opening, openings};
use super::position::Position;
use crate::Square;

const BITS_PER_RANK: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub(super) number: u128,
    pub(super) opening: Opening,
    /// Roughly how much of the shard comes before this task, from 0 to 1.
    pub(super) fraction: f64,
}

/// The tasks of `shard`, from number `first` on.
pub(super) fn tasks(n: usize, shard: Shard, first: u128) -> impl Iterator<Item = Task> {
    let (first_unit, first_path) = ((first >> 64) as u64, first as u64);
    let own_units = move || units(n).zip(0_u64..).skip(shard.index() - 1).step_by(shard.count());
    let total = own_units().count() as f64;
    let left = own_units().enumerate().skip_while(move |(_, (_, unit))| *unit < first_unit);
    left.flat_map(move |(done, (Opening { position, weight }, unit))| {
        let from = if unit == first_unit { first_path } else { 0 };
        Cuts::new(position, task_size(n), from).map(move |cut| Task {
            number: u128::from(unit) << 64 | u128::from(cut.path),
            opening: Opening { position: cut.position, weight },
            fraction: (done as f64 + cut.start) / total,
        })
    })
}

/// How many queens a task leaves to place: hundredths of a second of work, at any N.
fn task_size(n: usize) -> usize {
    if n <= 17 { 15 } else { 12 + n / 4 }
}

/// With at most five queens to a unit, even N = 32 has few enough to run through at once.
fn units(n: usize) -> impl Iterator<Item = Opening> {
    let size = task_size(n).max(n.saturating_sub(5));
    openings(n).into_iter().flat_map(move |Opening { position, weight }| {
        Cuts::new(position, size, 0).map(move |cut| Opening { position: cut.position, weight })
    })
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) position: Position,
    /// The ranks chosen on the way here, from the top bit down.
    path: u64,
    unused_bits: usize,
    /// This cut's share of the whole, supposing that siblings are equal.
    start: f64,
    width: f64,
}

/// Fills middle columns in every way, depth first, until `size` queens remain.
pub(super) struct Cuts {
    waiting: Vec<Cut>,
    size: usize,
    first_path: u64,
}

impl Cuts {
    pub(super) fn new(position: Position, size: usize, first_path: u64) -> Self {
        let whole = Cut { position, path: 0, unused_bits: 64, start: 0.0, width: 1.0 };
        Self { waiting: vec![whole], size, first_path }
    }
}

impl Iterator for Cuts {
    type Item = Cut;

    fn next(&mut self) -> Option<Cut> {
        loop {
            let cut = self.waiting.pop()?;
            if cut.position.remaining() <= self.size {
                return Some(cut);
            }
            let column = cut.position.middle_column()?;
            let unused_bits = cut.unused_bits - BITS_PER_RANK;
            let width = cut.width / f64::from(cut.position.open[column].count_ones());
            let siblings = self.waiting.len();
            for (index, queen @ Square { rank, .. }) in cut.position.squares(column).enumerate() {
                let path = cut.path | (rank as u64) << unused_bits;
                if path >> unused_bits >= self.first_path >> unused_bits {
                    let (position, start) =
                        (cut.position.with_queen(queen), cut.start + index as f64 * width);
                    self.waiting.push(Cut { position, path, unused_bits, start, width });
                }
            }
            self.waiting[siblings..].reverse();
        }
    }
}
