//! Sets of small numbers held in one word.

/// The set of `0..count`, for a count up to 64.
pub(crate) fn below(count: usize) -> u64 {
    u64::MAX.unbounded_shr(64 - count as u32)
}

/// The members of a set, lowest first.
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
