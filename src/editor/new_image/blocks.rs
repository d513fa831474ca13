//! Finding a skin's block in a sheet. A tile looks like the middle one on each side where it joins
//! a neighbour, and unlike it where it has an edge.

use super::cuts::is_usual;
use super::scan::{Scan, Shade, distance};
use crate::level::art::{Arrangement, Joins, Sheet};

/// A cut with more tiles than this is not searched.
const MOST_TILES: u32 = 4096;
/// Two shades that are further apart look different.
const UNLIKE: f32 = 20.0;
/// By how much the share of edges that look so must pass that of joins. Grass on top alone gives
/// a quarter, which is enough for a block that fills its image.
const LEAST_FIT: f32 = 0.6;
const FILLING_BONUS: f32 = 0.4;

/// The middle of a tile's rim at its top, right, bottom and left. `None` if its centre is clear.
fn rims(sheet: &Sheet, pixels: &Scan<'_>, index: u32) -> Option<[Shade; 4]> {
    let [x, y, w, h] = sheet.source(index).to_f32().map(|it| it as u32);
    let (across, down, depth) =
        (x + w / 4..x + w - w / 4, y + h / 4..y + h - h / 4, (w.min(h) / 8).max(1));
    (pixels.mean(across.clone(), down.clone())[3] > 128.0).then(|| {
        [
            pixels.mean(across.clone(), y..y + depth),
            pixels.mean(x + w - depth..x + w, down.clone()),
            pixels.mean(across, y + h - depth..y + h),
            pixels.mean(x..x + depth, down),
        ]
    })
}

/// From -1 to 1. `tile` gives the rims at a column and a row of the block.
fn fit(layout: Arrangement, tile: impl Fn((u32, u32)) -> Option<[Shade; 4]>) -> Option<f32> {
    let middle = tile(layout.place(Joins::ALL))?;
    // Of the edges and of the joins: how many look unlike the middle, and how many there are.
    let mut tallies = [(0.0, 0.0); 2];
    for (column, row, Joins(joins)) in layout.cells() {
        for (side, rim) in tile((column, row))?.into_iter().enumerate() {
            let (unlike, count) = &mut tallies[usize::from(joins >> (2 * side) & 1)];
            *unlike += f32::from(distance(rim, middle[side]) > UNLIKE);
            *count += 1.0;
        }
    }
    let [edges, joins] = tallies.map(|(unlike, count)| unlike / count);
    Some(edges - joins)
}

/// The cut, the layout and its top-left tile that fit best, if any fit well.
pub fn find(cuts: &[Sheet], pixels: &Scan<'_>) -> Option<(Sheet, Arrangement, u32)> {
    let (mut best, mut found) = (f32::MIN, None);
    for sheet in cuts.iter().filter(|it| it.count() <= MOST_TILES) {
        let tiles: Vec<_> = (0..sheet.count()).map(|index| rims(sheet, pixels, index)).collect();
        let (columns, rows) = (sheet.columns(), sheet.rows());
        for layout in Arrangement::ALL.into_iter().skip(1) {
            let (width, height) = layout.size();
            let bonus = if (width, height) == (columns, rows) { FILLING_BONUS } else { 0.0 };
            // A large block holds small ones that fit just as well.
            let leaning =
                ((width * height) as f32).ln() / 4.0 + f32::from(is_usual(sheet.tile.0)) / 20.0;
            for at in (0..sheet.count())
                .filter(|at| at % columns + width <= columns && at / columns + height <= rows)
            {
                let fit =
                    fit(layout, |(column, row)| tiles[(at + row * columns + column) as usize]);
                if let Some(fit) =
                    fit.map(|it| it + bonus).filter(|it| *it >= LEAST_FIT && it + leaning > best)
                {
                    (best, found) = (fit + leaning, Some((sheet.clone(), layout, at)));
                }
            }
        }
    }
    found
}
