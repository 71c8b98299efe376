//! A solution of the plain board, written down without search.

/// Queens a knight's move apart: down the odd ranks, then down the even ones. The two lines share
/// a diagonal only when N is 2 or 3 modulo 6, and then moving a few queens mends it.
pub(super) fn solution(n: usize) -> Option<Vec<usize>> {
    if n == 2 || n == 3 {
        return None;
    }
    let mut ranks: Vec<_> = (1..n).step_by(2).chain((0..n).step_by(2)).collect();
    let (odd, even) = ranks.split_at_mut(n / 2);
    match n % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    Some(ranks)
}
