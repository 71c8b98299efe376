//! Counts one position's completions on one thread: cuts it into pieces that fit in memory, and
//! for each piece lists both halves and joins them.

use super::Kernel;
use super::half::{BATCH, Half, Order, subsets};
use super::join::count_disjoint;
use super::lanes::Lanes;
use super::plan::{self, Column, Plan};
use super::position::Position;

/// With fewer queens to place, plain search is done before a plan would be.
const FEWEST_RANKS: usize = 7;

#[derive(Debug)]
pub(crate) struct Worker {
    kernel: Kernel,
    /// Bytes that a piece may take.
    memory: f64,
    halves: [Half; 2],
}

impl Worker {
    /// `kernel` must be available.
    pub(crate) fn new(kernel: Kernel, memory: usize) -> Self {
        Self { kernel, memory: memory as f64, halves: Default::default() }
    }

    /// Counts completions, calling `proceed` with the rough cost of each part before doing it.
    pub(super) fn count<E>(
        &mut self,
        position: &Position,
        proceed: &mut impl FnMut(usize) -> Result<(), E>,
    ) -> Result<u128, E> {
        proceed(50)?;
        if position.is_dead() {
            return Ok(0);
        }
        let remaining = position.remaining();
        let mut column = position.tightest_column();
        if remaining >= FEWEST_RANKS
            && column.is_some_and(|column| position.open[column].count_ones() > 1)
        {
            let halves = plan::halves(position);
            let [left, right] = halves.each_ref().map(|half| estimate(position, half));
            // Every set of ranks costs a visit, so sparse positions are better searched.
            let sets = 2_f64.powi(remaining as i32);
            if left.full + right.full >= sets * 0.25 {
                let bytes = 4.0 * (left.stored + right.stored) + 16.0 * sets;
                if bytes <= self.memory
                    && let Some(plan) = Plan::new(position, &halves)
                {
                    proceed((left.full + right.full) as usize)?;
                    return Ok(self.kernel.count(self, &plan).into());
                }
                column = position.middle_column();
            }
        }
        let Some(column) = column else { return Ok(1) };
        position.squares(column).map(|queen| self.count(&position.with_queen(queen), proceed)).sum()
    }

    pub(super) fn count_planned<L: Lanes>(&mut self, lanes: L, plan: &Plan) -> u64 {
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
