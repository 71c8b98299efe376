//! Tables that give one value for each item, read alike for both puzzles.

use super::claim::Flaw;
use super::numbers::origin;
use super::tokens::{INVALID, Value};
use crate::Kind;

/// Fails unless `list` is `n` whole numbers. One that is short, or has gaps marked -1, is a draft.
pub(super) fn require_complete(list: &[Value], kind: Kind, n: usize) -> Result<(), Flaw> {
    let (item, value, found) = (kind.item(), kind.value(), list.len());
    if found == 1 && n > 1 {
        let detail = format!("a number stands alone, where {n} {value}s are needed");
        return Err(Flaw::unreadable(detail).draft_if(true));
    }
    if found != n {
        let detail = format!("the list has {found} {value}s, but N is {n}");
        return Err(Flaw::wrong(detail).draft_if(found < n));
    }
    match list.iter().position(|&value| value == INVALID) {
        Some(index) => {
            let detail =
                format!("the {value} of {item} {index} is negative, too large or not whole");
            Err(Flaw::wrong(detail).draft_if(list.last() == Some(&INVALID)))
        }
        None => Ok(()),
    }
}

/// What the first item is called among item, value, item, value…
pub(super) fn item_origin(pairs: &[Value], n: usize) -> Value {
    origin(pairs.iter().copied().step_by(2), n)
}

/// The values of item, value, item, value… in order of their items, which count from `origin`.
pub(super) fn by_item(
    pairs: &[Value],
    origin: Value,
    kind: Kind,
    n: usize,
) -> Result<Vec<Value>, Flaw> {
    let (items, found) = (kind.name(), pairs.len() / 2);
    if found < n {
        return Err(
            Flaw::wrong(format!("the answer places {found} of the {n} {items}")).draft_if(true)
        );
    }
    let place = if kind == Kind::Queens { "column" } else { "bar" };
    let mut values = vec![None; n];
    for pair in pairs.chunks(2) {
        let detail = match pair[0]
            .checked_sub(origin)
            .and_then(|item| values.get_mut(item as usize))
        {
            Some(slot @ None) => {
                *slot = Some(pair[1]);
                continue;
            }
            Some(_) if kind == Kind::Queens => format!("two queens share column {}", pair[0]),
            Some(_) => format!("bar {} is given twice", pair[0]),
            None if pair[0] == INVALID => format!("a {place} is negative, too large or not whole"),
            None => format!("there is no {place} {}", pair[0]),
        };
        return Err(Flaw::wrong(detail));
    }
    Ok(values.into_iter().flatten().collect())
}
