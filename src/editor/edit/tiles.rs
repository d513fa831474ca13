//! Tile layers, and painting on them.

use std::sync::Arc;

use super::{Edit, Objection, capitalized};
use crate::editor::tiling::{LayerCells, PaintArea, TileStamp};
use crate::geometry::Vec2;
use crate::level::art::{ArtLayer, Sheet};
use crate::limits;

impl Edit<'_> {
    /// Adds one right behind the player, with cells the size of the sheet's tiles, and chooses it.
    pub fn add_tile_layer(&mut self, sheet: &Sheet) {
        let (name, bounds) = (self.free_layer_name("Tiles"), self.settings().bounds);
        let sheets = vec![sheet.name.clone()];
        let mut layer = ArtLayer { sheets, cell: sheet.tile_size(), ..ArtLayer::new(&name) };
        // Starting at the level's corner, it seldom has to grow in a way that rewrites its rows.
        let corner = LayerCells(&layer).rect_of(LayerCells(&layer).block_under(bounds).first);
        let origin = Vec2 { x: corner.x, y: corner.top() };
        if origin == origin.map(|it| it.within(limits::COORDINATE)) {
            layer.origin = origin;
        }
        self.change_settings("Add a tile layer", |it| it.art_mut().layers.push(layer));
        self.choose_art_layer(Some(name));
    }

    /// Paints on the chosen layer, as part of the gesture under way. `afresh` takes the place of
    /// what the gesture has painted so far.
    pub fn paint_tiles(
        &mut self,
        area: &PaintArea,
        stamp: &TileStamp,
        afresh: bool,
    ) -> Result<(), Objection> {
        let mut art =
            Arc::clone(&if afresh { self.original_settings() } else { self.settings() }.art);
        let (mut room, mut painted) = (limits::CELLS, None);
        for layer in &mut Arc::make_mut(&mut art).layers {
            match layer.name == self.chosen_layer() {
                true => painted = Some(layer),
                false => room = room.saturating_sub(layer.rows.room()),
            }
        }
        if !self.in_gesture() && painted.as_ref().is_some_and(|layer| layer.imported) {
            self.outbox
                .say("This layer is the map's: importing that again replaces what is painted here");
        }
        painted.map_or(Ok(()), |layer| area.paint(stamp, layer, room)).map_err(capitalized)?;
        self.preview_settings(|settings| settings.art = art)
    }
}
