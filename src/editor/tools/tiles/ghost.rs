//! What a tile tool shows on the canvas: the tiles that a click would paint, or the block in a drag.

use super::stroke::StrokeShape;
use crate::dress::Cutout;
use crate::editor::tiling::{PaintArea, TileBlock, TileCell, TileStamp};
use crate::editor::tools::{CanvasView, Drag, Tools};
use crate::images::Images;
use crate::level::Color;
use crate::scene::{Picture, Role};

/// Of a ghost with more tiles in view, the rest is only outlined.
const MOST_GHOSTS: usize = 4096;
const GHOST_TINT: Color = Color([255, 255, 255, 170]);

impl Tools {
    pub(in crate::editor::tools) fn draw_tile_tool(
        &self,
        picture: &mut Picture,
        canvas: CanvasView<'_>,
        images: &Images,
    ) {
        let (Some((grid, shift)), Some(at)) = (canvas.grid(), self.pointer()) else { return };
        let area_of = |block| canvas.viewport.area_of(grid.rect_around(block).moved(shift));
        let (cell, stamp) = (grid.cell_at(at - shift), self.stamp_in_hand());
        let is_open = canvas.is_open(&grid.0.name);
        let role = if is_open && !stamp.erases() { Role::Selection } else { Role::Bad };
        match self.action() {
            Some(Drag::Tiles(stroke))
                if matches!(stroke.shape, StrokeShape::Rectangle | StrokeShape::Pick) =>
            {
                let (area, TileCell { column, row }) =
                    (area_of(stroke.block()), stroke.block().size());
                picture.outline(area, 1.5, Role::Selection);
                picture.label(area, 12, Role::Selection, [format!("{column} × {row}")]);
            }
            Some(_) => picture.outline(area_of(TileBlock::spanning(cell, cell)), 1.0, role),
            None => {
                let Ok(area) = self.area_of_a_click(&stamp, cell) else { return };
                let view = grid.block_under(canvas.viewport.visible().moved(-shift));
                let art = &canvas.settings().art;
                let cells = area.blocks_in(view).flat_map(TileBlock::cells);
                let ghosts = cells.take(MOST_GHOSTS).filter_map(|cell| {
                    let tile =
                        Some(area.tile(&stamp, cell)).filter(|it| is_open && !it.is_empty())?;
                    let sheet = art.sheet(&stamp.sheets()[tile.sheet()])?;
                    let corner = grid.rect_of(cell).corner() + shift;
                    Some(Cutout::in_cell(sheet, tile.index(), tile.flip(), corner))
                });
                ghosts.for_each(|it| picture.cutout(images, &Cutout { tint: GHOST_TINT, ..it }));
                area.blocks_in(view).for_each(|block| picture.outline(area_of(block), 1.0, role));
            }
        }
    }

    /// Of a fill, only the cell where it would start.
    fn area_of_a_click(&self, stamp: &TileStamp, cell: TileCell) -> Result<PaintArea, String> {
        let stroke = self.stroke_from(cell, self.modifiers);
        match stroke.shape {
            StrokeShape::Freehand | StrokeShape::Line => {
                PaintArea::trail(stamp, stroke.from, [stroke.from, cell])
            }
            _ => PaintArea::rectangle(stroke.block()),
        }
    }
}
