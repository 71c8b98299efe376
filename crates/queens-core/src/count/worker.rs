//! Counts one position's completions on one thread: cuts it into pieces that fit in memory, and
//! for each piece lists both halves and joins them.

use super::Kernel;
use super::half::{Half, subsets};
use super::join::{Parts, count_disjoint};
use super::keys::Keys;
use super::lanes::Lanes;
use super::plan::{self, Column, Plan};
use super::position::Position;

/// The table of lists has 2 to the power of this many entries.
const MOST_RANKS: usize = 20;
/// With fewer queens to place, plain search is done before a plan would be.
const FEWEST_RANKS: usize = 7;
const MOST_SPLITS: usize = 12;

#[derive(Debug)]
pub(crate) struct Worker {
    kernel: Kernel,
    /// Bytes that a piece may take.
    memory: f64,
    halves: [Half; 2],
    full: [Keys; 2],
    parts: [Parts; MOST_SPLITS],
}

impl Worker {
    /// `kernel` must be available.
    pub(crate) fn new(kernel: Kernel, memory: usize) -> Self {
        let (halves, full, parts) = Default::default();
        Self { kernel, memory: memory as f64, halves, full, parts }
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
            if left.full + right.full >= 2_f64.powi(remaining as i32) * 0.25 {
                let plan =
                    (remaining <= MOST_RANKS).then(|| Plan::new(position, &halves)).flatten();
                let bytes = |plan: &Plan| {
                    (left.stored + right.stored) * f64::from(plan.widest.div_ceil(32) * 4)
                        + (16 << remaining) as f64
                };
                if let Some(plan) = plan.filter(|plan| bytes(plan) <= self.memory) {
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
        if plan.widest <= 32 {
            lanes.run(
                #[inline(always)]
                || self.list_and_join::<L, 1>(lanes, plan),
            )
        } else {
            lanes.run(
                #[inline(always)]
                || self.list_and_join::<L, 2>(lanes, plan),
            )
        }
    }

    #[inline(always)]
    fn list_and_join<L: Lanes, const WORDS: usize>(&mut self, lanes: L, plan: &Plan) -> u64 {
        let ranks = plan.halves[0].len() + plan.halves[1].len();
        let all = (1 << ranks) - 1;
        let reach =
            |columns: &Vec<Column>| columns.iter().fold(0, |ranks, column| ranks | column.ranks);
        let needed = [all & !reach(&plan.halves[1]), all & !reach(&plan.halves[0])];
        for side in 0..2 {
            self.halves[side].fill::<L, WORDS>(lanes, &plan.halves[side], ranks, needed[side]);
        }

        let splits = MOST_SPLITS.min(plan.shared_bits as usize);
        let mut solutions = 0;
        'sets: for left_ranks in subsets(ranks, plan.halves[0].len()) {
            if left_ranks & (needed[0] | needed[1]) != needed[0] {
                continue;
            }
            for (side, used) in [left_ranks, all ^ left_ranks].into_iter().enumerate() {
                let (full, columns) = (&mut self.full[side], &plan.halves[side]);
                full.end = 0;
                self.halves[side].append_list::<L, WORDS, 1>(
                    lanes,
                    &columns[columns.len() - 1],
                    used,
                    full,
                );
                if full.end == 0 {
                    continue 'sets;
                }
            }
            solutions +=
                count_disjoint(lanes, &self.full[0], &self.full[1], 0, &mut self.parts[..splits]);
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
    let (ranks, n) = (position.remaining() as f64, position.n as f64);
    let mut sizes = [0.0, 0.0, 1.0];
    for (depth, &column) in half.iter().enumerate() {
        let open = f64::from(position.open[column].count_ones());
        let spared = (1.0 - depth as f64 / ranks) * (1.0 - 1.6 / n).powi(depth as i32);
        sizes = [sizes[1], sizes[2], sizes[2] * open * spared];
    }
    Estimate { full: sizes[2], stored: sizes[0] + sizes[1] }
}
