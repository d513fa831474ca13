//! The bucket's region. It spreads by stretches of rows, so empty space costs next to nothing.

use std::ops::Range;

use foldhash::HashMap;

use super::{LayerCells, TileBlock, TileCell};
use crate::level::art::{TileRef, too_long};
use crate::limits;

/// Columns side by side that hold the tile which is being replaced.
struct FloodStretch {
    columns: Range<i64>,
    is_reached: bool,
}

/// From the left. `columns` takes in all that the layer stores.
fn stretches(
    grid: LayerCells<'_>,
    row: i64,
    columns: Range<i64>,
    target: TileRef,
) -> Vec<FloodStretch> {
    let first = grid.first();
    let stored = usize::try_from(row - first.row).map_or(&[][..], |row| grid.0.rows.row(row));
    let start = if stored.is_empty() { columns.start } else { first.column };
    let runs = [(TileRef::EMPTY, start - columns.start)]
        .into_iter()
        .chain(stored.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as i64)))
        .chain([(TileRef::EMPTY, columns.end - start - stored.len() as i64)]);
    let (mut found, mut end) = (Vec::<FloodStretch>::new(), columns.start);
    for (tile, length) in runs {
        let columns = end..end + length;
        end = columns.end;
        match found.last_mut() {
            _ if tile != target || columns.is_empty() => {}
            Some(last) if last.columns.end == columns.start => last.columns.end = end,
            _ => found.push(FloodStretch { columns, is_reached: false }),
        }
    }
    found
}

/// `field` holds `start`, and all that the layer stores.
pub fn region(
    grid: LayerCells<'_>,
    start: TileCell,
    field: TileBlock,
) -> Result<Vec<TileBlock>, String> {
    let (target, mut rows) = (grid.tile(start), HashMap::default());
    let (mut region, mut seeds) = (Vec::new(), vec![(start.row, start.column..start.column + 1)]);
    while let Some((row, near)) = seeds.pop() {
        // The rows just above and below the region are looked at too.
        if rows.len() > limits::LAYER_SIDE + 2 {
            return Err(too_long());
        }
        let all = rows.entry(row).or_insert_with(|| stretches(grid, row, field.columns(), target));
        let from = all.partition_point(|it| it.columns.end <= near.start);
        let touching = all[from..].iter_mut().take_while(|it| it.columns.start < near.end);
        for FloodStretch { columns, is_reached } in touching.filter(|it| !it.is_reached) {
            *is_reached = true;
            let [first, last] =
                [columns.start, columns.end - 1].map(|column| TileCell { column, row });
            region.push(TileBlock { first, last });
            let beside = [row - 1, row + 1].into_iter().filter(|row| field.rows().contains(row));
            seeds.extend(beside.map(|row| (row, columns.clone())));
        }
    }
    Ok(region)
}
