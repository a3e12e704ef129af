//! The numbering of the points to one side of an empty one, which both networks' inputs use.
//!
//! A side is written outwards in bijective base 3, up to the edge: 1 for an empty point, 2 for an
//! own stone and 3 for the foe's.

/// The same stones as the other colour sees them.
pub(crate) fn swapped(side: usize) -> usize {
    side.checked_sub(1).map_or(0, |rest| 3 * swapped(rest / 3) + [1, 3, 2][rest % 3])
}

/// Every unordered pair of the sides below `count`, in the order of [`pair_index`].
pub(crate) fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|high| (0..=high).map(move |low| [low, high]))
}

/// The number of two sides, which is the same for their mirror image.
pub(crate) fn pair_index([one, other]: [usize; 2]) -> usize {
    let (low, high) = (one.min(other), one.max(other));
    high * (high + 1) / 2 + low
}
