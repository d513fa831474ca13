//! Covering an area with few rectangles.

use std::collections::BTreeMap;

use super::{Fixed, Rect};

/// Few rectangles that do not overlap, and cover exactly what `filled` covers and `holes` do not.
pub fn cover(filled: &[Rect], holes: &[Rect]) -> Vec<Rect> {
    let flip = |rect: &Rect| Rect { x: rect.y, y: rect.x, w: rect.h, h: rect.w };
    let flipped = |rects: &[Rect]| rects.iter().map(flip).collect::<Vec<_>>();
    let in_rows = by_rows(filled, holes);
    let in_columns = by_rows(&flipped(filled), &flipped(holes));
    if in_columns.len() < in_rows.len() { flipped(&in_columns) } else { in_rows }
}

/// Sweeps upwards. A rectangle grows for as long as the rows have a run with its very edges.
fn by_rows(filled: &[Rect], holes: &[Rect]) -> Vec<Rect> {
    // A hole outweighs any number of rectangles on it.
    let hole_weight = -(filled.len() as i64) - 1;
    let weighted =
        filled.iter().map(|rect| (rect, 1)).chain(holes.iter().map(|rect| (rect, hole_weight)));
    let mut edges: Vec<_> = weighted
        .flat_map(|(rect, weight)| [(rect.y, rect, weight), (rect.top(), rect, -weight)])
        .collect();
    edges.sort_unstable_by_key(|(y, ..)| *y);

    let (mut done, mut steps) = (Vec::new(), BTreeMap::<Fixed, i64>::new());
    let mut growing = BTreeMap::<(Fixed, Fixed), Fixed>::new();
    for row in edges.chunk_by(|a, b| a.0 == b.0) {
        let y = row[0].0;
        for &(_, rect, weight) in row {
            *steps.entry(rect.x).or_default() += weight;
            *steps.entry(rect.right()).or_default() -= weight;
        }
        steps.retain(|_, step| *step != 0);
        let mut ended = std::mem::take(&mut growing);
        let (mut depth, mut left) = (0, None);
        for (&x, step) in &steps {
            depth += step;
            if depth > 0 {
                left.get_or_insert(x);
            } else if let Some(left) = left.take() {
                growing.insert((left, x), ended.remove(&(left, x)).unwrap_or(y));
            }
        }
        done.extend(ended.into_iter().map(|((x, right), bottom)| Rect {
            x,
            y: bottom,
            w: right - x,
            h: y - bottom,
        }));
    }
    done
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_rect};

    #[test]
    fn a_block_of_cells_becomes_one_rectangle() {
        let cells: Vec<_> = (0..12).map(|n| Rect::new(n % 4, n / 4, 1, 1)).collect();
        assert_eq!(cover(&cells, &[]), [Rect::new(0, 0, 4, 3)]);
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn covers_exactly_the_same_area_once(filled in vec(small_rect(), 0..8), holes in vec(small_rect(), 0..3)) {
            let merged = cover(&filled, &holes);
            for cell in (0..60 * 60).map(|n| Rect::new(n % 60 - 20, n / 60 - 20, 1, 1)) {
                let count = |rects: &[Rect]| rects.iter().filter(|rect| rect.overlaps(cell)).count();
                prop_assert_eq!(count(&merged), usize::from(count(&filled) > 0 && count(&holes) == 0));
            }
        }
    }
}
