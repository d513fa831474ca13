//! The ways to tell where an image's tiles end. Each is given the image as a sheet of one tile.

use super::scan::{PixelLine, Scan};
use crate::geometry::Axis;
use crate::level::art::{Arrangement, Sheet};

/// In pixels.
const SIDES: std::ops::RangeInclusive<u32> = 8..=256;
const WIDEST_GUTTER: u32 = 4;

pub fn is_usual(side: u32) -> bool {
    side.is_power_of_two() || matches!(side, 18 | 24 | 48 | 70 | 96)
}

/// The layout that has just as many columns and rows as the sheet.
pub fn filling_layout(sheet: &Sheet) -> Option<Arrangement> {
    Arrangement::ALL.into_iter().skip(1).find(|it| it.size() == (sheet.columns(), sheet.rows()))
}

/// Each cut into several squares that leaves nothing over, from the smallest squares up.
pub fn even(whole: &Sheet) -> Vec<Sheet> {
    let (width, height) = whole.size;
    let sides =
        SIDES.filter(|side| width % side == 0 && height % side == 0 && *side < width.max(height));
    sides.map(|side| Sheet { tile: (side, side), ..whole.clone() }).collect()
}

/// Square tiles with lines of one colour between them, or of none.
pub fn by_gutters(whole: &Sheet, pixels: &Scan<'_>) -> Option<Sheet> {
    let fits = |side: u32, margin: u32, spacing: u32| {
        let Some(first) =
            Axis::BOTH.iter().find_map(|it| pixels.lines(*it).get((margin + side) as usize))
        else {
            return false;
        };
        let is_gutter = |line: &PixelLine| line.flat.is_some() && line.flat == first.flat;
        let is_cut = |lines: &[PixelLine]| {
            let (before, rest) = lines.split_at(lines.len().min(margin as usize));
            let (pitch, side) = ((side + spacing) as usize, side as usize);
            let tiles = rest.chunks(pitch).filter(|chunk| chunk.len() >= side);
            let left_over = rest.chunks(pitch).filter(|chunk| chunk.len() < side).flatten();
            let mut gutters =
                tiles.clone().flat_map(|chunk| &chunk[side..]).chain(before).chain(left_over);
            // Tiles reach their gutters, which tells those from the room around a figure.
            let is_reached = |at: usize| tiles.clone().any(|tile| !is_gutter(&tile[at]));
            gutters.all(is_gutter) && is_reached(0) && is_reached(side - 1)
        };
        whole.size.0.max(whole.size.1) >= margin + 2 * side + spacing
            && Axis::BOTH.iter().all(|axis| is_cut(pixels.lines(*axis)))
    };
    let gutters = (1..=WIDEST_GUTTER)
        .flat_map(|spacing| (0..=WIDEST_GUTTER).map(move |margin| (margin, spacing)));
    let all = SIDES
        .flat_map(|side| gutters.clone().map(move |(margin, spacing)| (side, margin, spacing)));
    let mut likely = all.filter(|&(side, _, spacing)| is_usual(side) || !is_usual(side + spacing));
    let (side, margin, spacing) =
        likely.find(|&(side, margin, spacing)| fits(side, margin, spacing))?;
    Some(Sheet { tile: (side, side), margin: (margin, margin), spacing, ..whole.clone() })
}

/// Square tiles whose outer pixels are repeated all round them, against bleeding.
pub fn by_extrusion(whole: &Sheet, pixels: &Scan<'_>) -> Option<Sheet> {
    let is_extruded = |side: u32, lines: &[PixelLine]| {
        let mut tiles = lines.chunks(side as usize + 2);
        let repeats = |at: u32| {
            tiles.clone().all(|it| it.get(at as usize).is_some_and(|it| it.change == 0.0))
        };
        // In art of twice the size, every other line repeats.
        repeats(1)
            && repeats(side + 1)
            && !(3..side).step_by(2).all(repeats)
            && tiles.nth(2).is_some()
    };
    let mut sides = SIDES.filter(|side| is_usual(*side));
    let side =
        sides.find(|side| Axis::BOTH.iter().all(|axis| is_extruded(*side, pixels.lines(*axis))))?;
    Some(Sheet { tile: (side, side), margin: (1, 1), spacing: 2, ..whole.clone() })
}

/// The least side of several frames that each hold something, and are clear of one another.
fn frame_side(lines: &[PixelLine]) -> Option<u32> {
    SIDES.take_while(|side| *side as usize * 2 <= lines.len()).find(|&side| {
        let frames = lines.chunks(side as usize);
        let mut seams = (side as usize..lines.len()).step_by(side as usize);
        frames
            .clone()
            .all(|frame| frame.len() == side as usize && !frame.iter().all(|it| it.is_clear()))
            && seams.all(|at| lines[at - 1].is_clear() || lines[at].is_clear())
    })
}

/// Figures that stand apart, or one alone with room around it.
pub fn by_clearings(whole: &Sheet, pixels: &Scan<'_>) -> Option<Sheet> {
    let (width, height) = whole.size;
    // Where figures touch one way, their frames are square if that makes several.
    let other = |length: u32, side: u32| {
        if length.is_multiple_of(side) && length > 2 * side { side } else { length }
    };
    let tile = match Axis::BOTH.map(|axis| frame_side(pixels.lines(axis))) {
        [Some(across), Some(down)] => (across, down),
        [Some(across), None] => (across, other(height, across)),
        [None, Some(down)] => (other(width, down), down),
        [None, None] => {
            let is_clear = |line: Option<&PixelLine>| line.is_some_and(|it| it.is_clear());
            let columns = pixels.lines(Axis::X);
            let is_alone = is_clear(columns.first()) && is_clear(columns.last());
            (is_alone && width < 2 * height).then_some(whole.size)?
        }
    };
    (tile.0.max(tile.1) <= *SIDES.end()).then(|| Sheet { tile, ..whole.clone() })
}

/// Without the cuts whose seams are far softer than another's, unless they hold just one layout.
pub fn plausible(cuts: &[Sheet], pixels: &Scan<'_>) -> Vec<Sheet> {
    let best = cuts.iter().map(|cut| pixels.change_every(cut.tile.0)).fold(0.0, f32::max);
    let is_sharp = |cut: &Sheet| pixels.change_every(cut.tile.0) >= best / 3.0;
    cuts.iter().filter(|cut| is_sharp(cut) || filling_layout(cut).is_some()).cloned().collect()
}

/// The one of those cuts at whose seams the picture changes much more than elsewhere.
pub fn by_seams(cuts: &[Sheet], pixels: &Scan<'_>) -> Option<Sheet> {
    const LEAST_CONTRAST: f32 = 2.0;
    // Twice a tile's side has seams just as sharp, so a smaller side needs only to come close.
    const CLOSE: f32 = 0.75;
    let change_every = |step| pixels.change_every(step);
    let best = cuts.iter().map(|cut| change_every(cut.tile.0)).fold(0.0, f32::max);
    let cut = cuts.iter().find(|cut| change_every(cut.tile.0) >= best * CLOSE)?;
    (change_every(cut.tile.0) > change_every(1) * LEAST_CONTRAST).then(|| cut.clone())
}
