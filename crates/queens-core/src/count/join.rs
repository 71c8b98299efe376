//! Counts the pairs of keys, one from each of two lists, that have no bit in common.

use super::keys::Keys;
use super::lanes::Lanes;

/// Two lists with a product above this many vectors' worth are split before they are compared.
fn worth_splitting<L: Lanes>() -> usize {
    super::tune(0, 600) * L::WIDTH
}

/// Room for the parts of both lists at each depth of splitting.
#[derive(Debug, Default)]
pub(super) struct Parts([Keys; 2]);

/// Bits from `bit` up are still to be split on; `room` has one entry for each that may be.
pub(super) fn count_disjoint<L: Lanes>(
    lanes: L,
    left: &Keys,
    right: &Keys,
    bit: u32,
    room: &mut [Parts],
) -> u64 {
    lanes.run(
        #[inline(always)]
        || {
            let is_large = left.end as usize * right.end as usize > worth_splitting::<L>();
            let (short, long) = if left.end < right.end { (left, right) } else { (right, left) };
            let Some((Parts([part, other_part]), room)) =
                room.split_first_mut().filter(|_| is_large)
            else {
                return compare_all(lanes, short, long);
            };
            // Pairs that both hold the diagonal need no comparing: about a quarter, for a busy one.
            select(lanes, long, bit, false, part);
            let without = count_disjoint(lanes, part, short, bit + 1, room);
            select(lanes, long, bit, true, part);
            select(lanes, short, bit, false, other_part);
            without + count_disjoint(lanes, part, other_part, bit + 1, room)
        },
    )
}

/// Sets `out` to the keys in which `bit` is as `wanted`.
#[inline(always)]
fn select<L: Lanes>(lanes: L, keys: &Keys, bit: u32, wanted: bool, out: &mut Keys) {
    out.end = 0;
    out.reserve::<1>(keys.end as usize);
    let (from, to, length) = (&keys.words[0][..], &mut out.words[0][..], keys.end as usize);
    let mut written = 0;
    for next in (0..length).step_by(L::WIDTH) {
        let (live, vector) = (lanes.first(length - next), lanes.load(&from[next..]));
        let clear = lanes.disjoint(live, vector, lanes.splat(1 << bit));
        let passed = if wanted { lanes.except(live, clear) } else { clear };
        lanes.store_packed(passed, vector, &mut to[written..]);
        written += lanes.count(passed);
    }
    out.end = written as u32;
}

/// Holds a few vectors of `long` in registers while each key of `short` streams past them.
#[inline(always)]
fn compare_all<L: Lanes>(lanes: L, short: &Keys, long: &Keys) -> u64 {
    if short.end == 0 {
        return 0;
    }
    let (streamed, length) = (&short.words[0][..short.end as usize], long.end as usize);
    let (mut pairs, mut next) = (0, 0);
    while next < length {
        let (held, live) = (&long.words[0][next..], length - next);
        pairs += match live.div_ceil(L::WIDTH) {
            1 => compare_block::<L, 1>(lanes, streamed, held, live),
            2 => compare_block::<L, 2>(lanes, streamed, held, live),
            3 => compare_block::<L, 3>(lanes, streamed, held, live),
            _ => compare_block::<L, 4>(lanes, streamed, held, live),
        };
        next += 4 * L::WIDTH;
    }
    pairs
}

#[inline(always)]
fn compare_block<L: Lanes, const VECTORS: usize>(
    lanes: L,
    streamed: &[u32],
    held: &[u32],
    live: usize,
) -> u64 {
    let mut vectors = [lanes.splat(0); VECTORS];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = lanes.load(&held[index * L::WIDTH..]);
    }
    let mut tallies = [lanes.splat(0); VECTORS];
    for &key in streamed {
        for index in 0..VECTORS {
            tallies[index] = lanes.tally_disjoint(tallies[index], vectors[index], lanes.splat(key));
        }
    }
    let mut pairs = 0;
    for (index, &tally) in tallies.iter().enumerate() {
        pairs += u64::from(lanes.sum(lanes.first(live - index * L::WIDTH), tally));
    }
    pairs
}
