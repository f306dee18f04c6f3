//! Sorting that can be given up halfway, which the standard library's cannot.

use crate::sim::Stopped;
use std::cmp::Ordering;

/// So many items are sorted in one go. That takes a few milliseconds.
const MOST_AT_ONCE: usize = 1 << 16;

/// Sorts unstably. It asks `go_on` between steps, of which the longest is one pass over the items.
pub fn sort_unless_stopped<T>(
    items: &mut [T],
    compare: &impl Fn(&T, &T) -> Ordering,
    go_on: &impl Fn() -> bool,
) -> Result<(), Stopped> {
    if items.len() <= MOST_AT_ONCE {
        items.sort_unstable_by(compare);
        return Ok(());
    }
    if !go_on() {
        return Err(Stopped);
    }
    let (lower, _, higher) = items.select_nth_unstable_by(items.len() / 2, compare);
    sort_unless_stopped(lower, compare, go_on)?;
    sort_unless_stopped(higher, compare, go_on)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    const COUNT: usize = MOST_AT_ONCE * 5;

    /// Each number below `COUNT` once, since 7919 is prime and does not divide it.
    fn shuffled() -> Vec<usize> {
        (0..COUNT).map(|index| index * 7919 % COUNT).collect()
    }

    #[test]
    fn a_long_list_is_sorted() {
        let mut numbers = shuffled();
        sort_unless_stopped(&mut numbers, &usize::cmp, &|| true).unwrap();
        assert!(numbers.into_iter().eq(0..COUNT));
    }

    #[test]
    fn nothing_is_compared_once_it_is_told_to_stop() {
        let (questions, is_stopped) = (Cell::new(0), Cell::new(false));
        let go_on = || {
            questions.set(questions.get() + 1);
            is_stopped.set(questions.get() > 1);
            !is_stopped.get()
        };
        let compare = |a: &usize, b: &usize| {
            assert!(!is_stopped.get());
            a.cmp(b)
        };
        let result = sort_unless_stopped(&mut shuffled(), &compare, &go_on);
        assert_eq!(result, Err(Stopped));
    }
}
