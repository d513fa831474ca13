//! Growing a layer for a stroke. The limits are checked before any memory is taken.

use super::{LayerCells, TileBlock, TileCell};
use crate::geometry::Vec2;
use crate::level::art::{ArtLayer, too_many_cells};

/// Growing to the left rewrites every row, so it takes this many columns at a time.
const SPARE_COLUMNS: i64 = 16;

/// Makes the layer start at or before `blocks`, which lie in `hull`, if it can hold them in `room`
/// cells.
pub fn make_room(
    layer: &mut ArtLayer,
    blocks: &[TileBlock],
    hull: TileBlock,
    room: usize,
) -> Result<(), String> {
    let (old, extent) = (LayerCells(layer).first(), LayerCells(layer).extent());
    let needed = extent.map_or(hull, |extent| extent.union(hull));
    let first = needed.first.zip(old, i64::min);
    let spare = (first.column - old.column).rem_euclid(SPARE_COLUMNS);
    let roomy = TileCell { column: first.column - spare, ..first };
    let fitting = |first| {
        let whole = TileBlock { first, ..needed }.within_limits()?;
        let fits = cells_stored(layer, blocks, whole) <= room;
        if fits { Ok(first) } else { Err(too_many_cells()) }
    };
    // A layer with no tiles may also start later than it did.
    let gained = old - fitting(roomy).or_else(|_| fitting(needed.first))?;
    if extent.is_some() && gained != TileCell::default() {
        layer.rows.pad(gained.column as usize, gained.row as usize);
    }
    layer.origin += Vec2 { x: -layer.cell.x * gained.column, y: layer.cell.y * gained.row };
    Ok(())
}

/// What the layer would count towards the limit, with the blocks painted and grown to `whole`.
fn cells_stored(layer: &ArtLayer, blocks: &[TileBlock], whole: TileBlock) -> usize {
    let gained = LayerCells(layer).first() - whole.first;
    let length_of = |row: i64| {
        let old = usize::try_from(row - gained.row).map_or(0, |row| layer.rows.row(row).len());
        if old == 0 { 0 } else { old + gained.column as usize }
    };
    let mut lengths: Vec<_> = (0..whole.size().row).map(length_of).collect();
    for block in blocks {
        let [first, last] = [block.first, block.last].map(|cell| cell - whole.first);
        for length in &mut lengths[first.row as usize..=last.row as usize] {
            *length = (*length).max(last.column as usize + 1);
        }
    }
    lengths.iter().sum::<usize>() + lengths.len()
}
