//! Divides a length among tiles. What does not fit is cut away, so that no pixel is stretched.

use std::ops::Range;

use crate::geometry::Fixed;

/// A tile, or a part of one, along one axis. All is measured from the start of the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    /// Where the whole tile would start.
    pub tile: Fixed,
    /// What shows of it.
    pub shown: (Fixed, Fixed),
    /// Whether the tile is the first, and whether it is the last.
    pub ends: (bool, bool),
}

/// The slices of `length` that touch `window`.
///
/// With `keeps_ends`, the cut is made before the last tile, so that both edges show as they were
/// drawn. Otherwise it is made at the far end.
pub fn slices(length: Fixed, side: Fixed, keeps_ends: bool, window: Range<Fixed>) -> Vec<Slice> {
    let tile_at = |at: Fixed| at.millionths().div_euclid(side.millionths());
    let last = tile_at(length - Fixed::from_millionths(1));
    let is_cut = keeps_ends && side * (last + 1) != length;
    // Where the last tile takes over. It shares a length of under two tiles evenly.
    let seam = if is_cut { (length - side).max(length / 2) } else { length };
    let leading = tile_at(window.start).max(0)..=tile_at(window.end).min(last);
    let leading = leading.map(|at| Slice {
        tile: side * at,
        shown: (side * at, seam.min(side * (at + 1))),
        ends: (at == 0, at == last),
    });
    let closing = Slice { tile: length - side, shown: (seam, length), ends: (last == 0, true) };
    let shows = |it: &Slice| {
        it.shown.0 < it.shown.1 && it.shown.0 <= window.end && it.shown.1 >= window.start
    };
    leading.chain([closing]).filter(shows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_cover_a_length_once_and_each_lies_within_its_tile() {
        let side = Fixed::whole(16);
        for (length, keeps_ends) in (1..70).flat_map(|it| [(it, true), (it, false)]) {
            let length = Fixed::whole(length);
            let all = slices(length, side, keeps_ends, Fixed::ZERO..length);
            let (first, last) = (all[0], all[all.len() - 1]);
            assert_eq!((first.shown.0, last.shown.1), (Fixed::ZERO, length));
            assert!(first.ends.0 && last.ends.1);
            assert!(all.windows(2).all(|pair| pair[0].shown.1 == pair[1].shown.0));
            assert!(all.iter().all(|it| it.tile <= it.shown.0 && it.shown.1 <= it.tile + side));
            assert!(!keeps_ends || last.tile + side == length);
        }
    }
}
