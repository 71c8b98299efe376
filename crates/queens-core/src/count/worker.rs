//! Counts one position's completions on one thread. It joins halves where their lists are long,
//! cutting the position into pieces that fit in memory, and searches in batches elsewhere.

use super::Kernel;
use super::batches::{self, Batches};
use super::half::{BATCH, Half, Order, subsets};
use super::join::count_disjoint;
use super::lanes::{self, Lanes};
use super::plan::{self, Column, Plan};
use super::position::Position;

/// Every set of ranks costs a join some time, which lists shorter than this do not repay.
const LEAST_KEYS_PER_SET: f64 = 32.0;
/// Batches go from left to right. With more queens to place, the tightest column is a better start.
const MOST_BATCHED_QUEENS: usize = 20;

#[derive(Debug)]
pub(super) struct Worker {
    kernel: Kernel,
    /// Bytes that a piece's lists may take.
    memory: f64,
    pub(super) least_keys_per_set: f64,
    halves: [Half; 2],
    batches: Batches,
}

enum Method {
    Join(Plan),
    Search,
    /// Try each square of this column; with none left to fill, the position is a solution.
    Branch(Option<usize>),
}

impl Worker {
    /// `kernel` must be available.
    pub(super) fn new(kernel: Kernel, memory: usize) -> Self {
        let (halves, batches) = Default::default();
        Self {
            kernel,
            memory: memory as f64,
            least_keys_per_set: LEAST_KEYS_PER_SET,
            halves,
            batches,
        }
    }

    /// Counts completions, calling `proceed` with the rough cost of each part before doing it.
    pub(super) fn count<E>(
        &mut self,
        position: &Position,
        proceed: &mut impl FnMut(usize) -> Result<(), E>,
    ) -> Result<u128, E> {
        #[cfg(target_arch = "x86_64")]
        match (self.kernel, lanes::Avx512::detect(), lanes::Avx2::detect()) {
            (Kernel::Avx512, Some(lanes), _) => return self.count_with(lanes, position, proceed),
            (Kernel::Avx2, _, Some(lanes)) => return self.count_with(lanes, position, proceed),
            _ => {}
        }
        debug_assert_eq!(self.kernel, Kernel::Portable);
        self.count_with(lanes::Portable, position, proceed)
    }

    fn count_with<L: Lanes, E>(
        &mut self,
        lanes: L,
        position: &Position,
        proceed: &mut impl FnMut(usize) -> Result<(), E>,
    ) -> Result<u128, E> {
        proceed(100)?;
        if position.is_dead() {
            return Ok(0);
        }
        match self.method(position) {
            Method::Join(plan) => {
                proceed(100 << position.remaining())?;
                Ok(self.join(lanes, &plan).into())
            }
            Method::Search => Ok(self.batches.count(lanes, position, proceed)?.into()),
            Method::Branch(Some(column)) => position
                .squares(column)
                .map(|queen| self.count_with(lanes, &position.with_queen(queen), proceed))
                .sum(),
            Method::Branch(None) => Ok(1),
        }
    }

    fn method(&self, position: &Position) -> Method {
        let remaining = position.remaining();
        if remaining < batches::FEWEST_QUEENS {
            return Method::Branch(position.tightest_column());
        }
        let halves = plan::halves(position);
        let [left, right] = halves.each_ref().map(|half| estimate(position, half));
        let sets = 2_f64.powi(remaining as i32);
        // Searching costs more for each solution on a larger board, so shorter lists pay there.
        let discount = if position.n <= 18 { 1.0 } else { 0.4 };
        if left.full + right.full < discount * self.least_keys_per_set * sets {
            let is_small = remaining <= MOST_BATCHED_QUEENS;
            return if is_small {
                Method::Search
            } else {
                Method::Branch(position.tightest_column())
            };
        }
        let bytes = 4.0 * (left.stored + right.stored) + 16.0 * sets;
        let plan = (bytes <= self.memory).then(|| Plan::new(position, &halves)).flatten();
        plan.map_or_else(|| Method::Branch(position.middle_column()), Method::Join)
    }

    fn join<L: Lanes>(&mut self, lanes: L, plan: &Plan) -> u64 {
        let ([left, right], [left_columns, right_columns]) = (&mut self.halves, &plan.halves);
        let ranks = left_columns.len() + right_columns.len();
        let all = (1 << ranks) - 1;
        let out_of_reach =
            |columns: &[Column]| columns.iter().fold(all, |ranks, column| ranks & !column.ranks);
        let (left_only, right_only) = (out_of_reach(right_columns), out_of_reach(left_columns));
        left.fill(lanes, left_columns, ranks, left_only, Order::Increasing);
        right.fill(lanes, right_columns, ranks, right_only, Order::Decreasing);

        let sets = subsets(ranks, left_columns.len());
        let mut sets = sets.filter(|set| set & (left_only | right_only) == left_only).peekable();
        let (mut batch, mut solutions) = (Vec::new(), 0);
        while sets.peek().is_some() {
            batch.clear();
            batch.extend(sets.by_ref().take(BATCH));
            let left_lists = left.full_lists(lanes, &left_columns[left_columns.len() - 1], &batch);
            batch.iter_mut().for_each(|set| *set ^= all);
            let right_lists =
                right.full_lists(lanes, &right_columns[right_columns.len() - 1], &batch);
            solutions += lanes.run(
                #[inline(always)]
                || match plan.shared_bits {
                    ..=24 => count_disjoint::<L, 6>(lanes, [left_lists, right_lists]),
                    25..=28 => count_disjoint::<L, 7>(lanes, [left_lists, right_lists]),
                    _ => count_disjoint::<L, 8>(lanes, [left_lists, right_lists]),
                },
            );
        }
        solutions
    }
}

/// Rough numbers of keys.
struct Estimate {
    /// In the full half's lists.
    full: f64,
    /// In the two shorter generations, which are in memory together.
    stored: f64,
}

/// Supposes that each queen takes one rank from each later column, and some diagonal squares.
fn estimate(position: &Position, half: &[usize]) -> Estimate {
    let ranks = position.remaining() as f64;
    let mut sizes = [0.0, 0.0, 1.0];
    for (depth, &column) in half.iter().enumerate() {
        let open = f64::from(position.open[column].count_ones());
        let spared = (1.0 - depth as f64 / ranks) * (1.0 - 1.8 / ranks).powi(depth as i32);
        sizes = [sizes[1], sizes[2], sizes[2] * open * spared];
    }
    Estimate { full: sizes[2], stored: sizes[0] + sizes[1] }
}
