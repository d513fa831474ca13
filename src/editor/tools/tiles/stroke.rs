//! One press, drag and release of a tile tool.

use std::borrow::Cow;

use super::TileTool;
use crate::dress::Wardrobe;
use crate::editor::edit::{Objection, capitalized};
use crate::editor::tiling::{LayerCells, PaintArea, TileBlock, TileCell, TileStamp};
use crate::editor::tools::{CanvasView, Modifiers, Tools, ToolsMut};
use crate::geometry::Vec2;
use crate::scene::ArtView;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StrokeShape {
    Freehand,
    Line,
    Rectangle,
    Flood,
    /// It paints nothing, and makes a block of the layer the stamp.
    Pick,
}

pub struct TileStroke {
    pub(super) shape: StrokeShape,
    pressed: TileCell,
    /// Where its line or its block starts.
    pub(super) from: TileCell,
    /// The cell that it has been followed to.
    to: Option<TileCell>,
}

impl TileStroke {
    pub(super) fn block(&self) -> TileBlock {
        TileBlock::spanning(self.from, self.to.unwrap_or(self.from))
    }
}

impl<'a> CanvasView<'a> {
    /// The layer being painted, and how far parallax has moved it on the canvas.
    pub(super) fn grid(&self) -> Option<(LayerCells<'a>, Vec2)> {
        let layer = self.document.art_layer()?;
        let place = self.settings().art.layers.iter().position(|it| it.name == layer.name)?;
        let eye = self.viewport.visible().center();
        Some((LayerCells(layer), Wardrobe::new(self.world(), 0.0).layer(place, Some(eye)).shift))
    }

    fn tile_cell_at(&self, at: Vec2) -> Option<TileCell> {
        self.grid().map(|(grid, shift)| grid.cell_at(at - shift))
    }
}

impl Tools {
    pub(super) fn stamp_in_hand(&self) -> Cow<'_, TileStamp> {
        match self.tile_tool() {
            Some(TileTool::Eraser) => Cow::Owned(TileStamp::eraser()),
            _ => Cow::Borrowed(&self.tile_state.stamp),
        }
    }

    /// The stroke that a press on that cell would start.
    pub(super) fn stroke_from(&self, pressed: TileCell, modifiers: Modifiers) -> TileStroke {
        let shape = match self.tile_tool() {
            Some(TileTool::Rectangle) => StrokeShape::Rectangle,
            Some(TileTool::Bucket) => StrokeShape::Flood,
            _ if modifiers.shift => StrokeShape::Line,
            _ => StrokeShape::Freehand,
        };
        let from = self.tile_state.last.filter(|_| shape == StrokeShape::Line).unwrap_or(pressed);
        TileStroke { shape, pressed, from, to: None }
    }
}

impl ToolsMut<'_> {
    /// With `picks` it takes tiles instead of painting them.
    pub(in crate::editor::tools) fn start_stroke(
        &mut self,
        at: Vec2,
        modifiers: Modifiers,
        picks: bool,
    ) -> Option<TileStroke> {
        let pressed = self.canvas().tile_cell_at(at)?;
        if let Some(reason) = self.refusal(picks) {
            self.edit.outbox.warn(reason);
            return None;
        }
        self.edit.select([]);
        Some(match picks {
            true => TileStroke { shape: StrokeShape::Pick, pressed, from: pressed, to: None },
            false => self.tools.stroke_from(pressed, modifiers),
        })
    }

    fn refusal(&self, picks: bool) -> Option<Objection> {
        let (layer, settings) = (self.edit.art_layer()?, self.edit.settings());
        let is_gone =
            |name: &&String| settings.art.sheet(name).is_none() && !layer.sheets.contains(name);
        let (name, stamp) = (&layer.name, self.tools.stamp_in_hand());
        if settings.editor.hidden.contains(name) {
            Some(format!("The layer `{name}` is hidden. Its eye in the list shows it"))
        } else if self.preferences.art_view == ArtView::Boxes {
            Some("Only boxes are on show. H brings the art back".into())
        } else if picks {
            None
        } else if settings.editor.locked.contains(name) {
            Some(format!("The layer `{name}` is locked. Its padlock in the list opens it"))
        } else {
            let sheet = stamp.sheets().iter().find(is_gone)?;
            Some(format!("The sheet `{sheet}` is gone. Take other tiles from the palette"))
        }
    }

    pub(in crate::editor::tools) fn drag_stroke(
        &mut self,
        stroke: &mut TileStroke,
        at: Vec2,
    ) -> Result<(), Objection> {
        let Some((grid, shift)) = self.canvas().grid() else { return Ok(()) };
        let (cell, stamp) = (grid.cell_at(at - shift), self.tools.stamp_in_hand());
        let before = stroke.to.replace(cell);
        if cell != stroke.pressed {
            // Only a click goes on from the last stroke.
            stroke.from = stroke.pressed;
        }
        let TileStroke { shape, from, .. } = *stroke;
        let area = match shape {
            _ if before == Some(cell) => return Ok(()),
            StrokeShape::Freehand => PaintArea::trail(&stamp, from, [before.unwrap_or(from), cell]),
            StrokeShape::Line => PaintArea::trail(&stamp, from, [from, cell]),
            StrokeShape::Rectangle => PaintArea::rectangle(stroke.block()),
            StrokeShape::Flood if before.is_none() => {
                PaintArea::flood(grid, cell, grid.block_under(self.edit.settings().bounds))
            }
            StrokeShape::Flood | StrokeShape::Pick => return Ok(()),
        };
        self.edit.paint_tiles(&area.map_err(capitalized)?, &stamp, shape != StrokeShape::Freehand)
    }

    /// Gives the label of its undo step.
    pub(in crate::editor::tools) fn finish_stroke(&mut self, stroke: &TileStroke) -> &'static str {
        match stroke.shape {
            StrokeShape::Pick => self.pick_tiles(stroke.block()),
            _ => self.tools.tile_state.last = stroke.to,
        }
        match stroke.shape {
            _ if self.tools.stamp_in_hand().erases() => "Erase tiles",
            StrokeShape::Rectangle | StrokeShape::Flood => "Fill with tiles",
            _ => "Paint tiles",
        }
    }

    fn pick_tiles(&mut self, block: TileBlock) {
        let Some(layer) = self.edit.art_layer() else { return };
        let stamp = match TileStamp::from_layer(LayerCells(layer), block) {
            Ok(stamp) => stamp,
            Err(cause) => return self.edit.outbox.warn(capitalized(cause)),
        };
        let tile_state = &mut self.tools.tile_state;
        tile_state.source = None;
        match stamp.sheets().first().and_then(|name| self.edit.settings().art.sheet(name)) {
            Some(sheet) => {
                let (index, columns) = (stamp.tile(TileCell::default()).index(), sheet.columns());
                let at =
                    TileCell { column: (index % columns).into(), row: (index / columns).into() };
                tile_state.sheet.clone_from(&sheet.name);
                tile_state.source =
                    (stamp.size() == TileCell::ONE).then(|| TileBlock::spanning(at, at));
            }
            None if stamp.erases() => self.edit.outbox.say("The stamp is empty, so it erases"),
            None => {}
        }
        tile_state.stamp = stamp;
        self.tools.swap_eraser_for_brush();
    }
}
