//! The tile tools: taking them up, and what they paint with.

mod ghost;
mod stroke;

pub use stroke::TileStroke;

use super::{Tool, Tools, ToolsMut};
use crate::editor::edit::{EditVerb, capitalized};
use crate::editor::outbox::{Dialog, Request};
use crate::editor::tiling::{TileBlock, TileCell, TileStamp, Turning};
use crate::level::art::{ArtLayer, Sheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileTool {
    Brush,
    Rectangle,
    Bucket,
    Eraser,
}

impl TileTool {
    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Brush => {
                "Drag to paint · Shift draws a line · Right-drag picks · X, Y and Z turn the stamp · Esc leaves"
            }
            Self::Rectangle => {
                "Drag to fill a rectangle · Right-drag picks · B is the brush · Esc leaves"
            }
            Self::Bucket => {
                "Click to fill all that is alike · Right-drag picks · B is the brush · Esc leaves"
            }
            Self::Eraser => "Drag to erase · Shift erases a line · B is the brush · Esc leaves",
        }
    }
}

#[derive(Clone, Debug)]
pub enum TileVerb {
    /// Works on that layer: with the brush if it holds tiles, and else with objects or its picture.
    ChooseLayer(String),
    /// For the sheet in the palette.
    AddLayer,
    /// Takes up the brush with that sheet, on a layer that suits it or on a new one.
    PaintWith(String),
    /// Makes a block of a sheet the stamp, and shows that sheet in the palette.
    Take(String, TileBlock),
    Turn(Turning),
}

/// What the tile tools keep from one stroke to the next.
pub struct TileToolState {
    stamp: TileStamp,
    /// The sheet in the palette.
    sheet: String,
    /// The block of that sheet which the stamp was taken from.
    source: Option<TileBlock>,
    /// The layer that was last painted on.
    layer: String,
    /// Where the last stroke on it ended. A line goes on from there.
    last: Option<TileCell>,
}

impl Default for TileToolState {
    fn default() -> Self {
        let (sheet, layer) = Default::default();
        Self { stamp: TileStamp::eraser(), sheet, source: None, layer, last: None }
    }
}

impl TileToolState {
    pub fn sheet(&self) -> &str {
        &self.sheet
    }

    pub fn source(&self) -> Option<TileBlock> {
        self.source
    }
}

impl Tools {
    pub fn tile_state(&self) -> &TileToolState {
        &self.tile_state
    }

    /// `None` unless tiles are being painted.
    pub fn tile_tool(&self) -> Option<TileTool> {
        if let Tool::Tiles(tool) = self.tool { Some(tool) } else { None }
    }

    /// For when a stamp has been taken, which an eraser has no use for.
    fn swap_eraser_for_brush(&mut self) {
        if self.tool == Tool::Tiles(TileTool::Eraser) {
            self.tool = Tool::Tiles(TileTool::Brush);
        }
    }
}

fn suits(layer: &ArtLayer, sheet: &Sheet) -> bool {
    layer.cell == sheet.tile_size() || layer.sheets.contains(&sheet.name)
}

impl ToolsMut<'_> {
    pub fn apply_to_tiles(&mut self, verb: TileVerb) {
        match verb {
            TileVerb::ChooseLayer(name) => self.choose_layer(name),
            TileVerb::AddLayer => self.paint_on(None, TileTool::Brush),
            TileVerb::PaintWith(sheet) => self.paint_with(&sheet),
            TileVerb::Take(sheet, block) => self.take_tiles(&sheet, block),
            TileVerb::Turn(turning) => {
                self.tools.tile_state.stamp = self.tools.tile_state.stamp.turned(turning);
            }
        }
    }

    /// Tile tools go with a layer of tiles, and tools that draw objects with the active layer.
    pub fn keep_tool_and_layer_together(&mut self) {
        let holds_tiles = self.edit.art_layer().is_some_and(ArtLayer::holds_tiles);
        if self.tools.tile_tool().is_some() && !holds_tiles {
            self.tools.tool = Tool::Select;
        }
        match self.tools.tool {
            Tool::Tiles(_) => {}
            Tool::Select if !holds_tiles && self.edit.art_layer().is_some() => {}
            _ => self.edit.choose_art_layer(None),
        }
    }

    fn choose_layer(&mut self, name: String) {
        match self.edit.settings().art.layer(&name) {
            Some(layer) if layer.holds_tiles() => {
                self.paint_on(Some(name), self.tools.tile_tool().unwrap_or(TileTool::Brush));
            }
            Some(layer) if layer.has_art() => {
                self.tools.tool = Tool::Select;
                self.edit.choose_art_layer(Some(name));
            }
            _ => self.edit.apply(EditVerb::DrawOn(name)),
        }
    }

    /// The chosen tile layer or the last one that was painted on, or else the frontmost open one.
    fn likeliest_layer(&self, is_wanted: impl Fn(&ArtLayer) -> bool) -> Option<String> {
        let layers = self.edit.settings().art.layers.iter();
        let best = layers.filter(|it| it.holds_tiles() && is_wanted(it)).max_by_key(|it| {
            let (is_chosen, is_last) =
                (it.name == self.edit.chosen_layer(), it.name == self.tools.tile_state.layer);
            (is_chosen, is_last, self.edit.is_open(&it.name) && !it.invisible, it.front)
        });
        best.map(|layer| layer.name.clone())
    }

    pub(super) fn take_up(&mut self, tool: TileTool) {
        self.paint_on(self.likeliest_layer(|_| true), tool);
    }

    fn paint_with(&mut self, name: &str) {
        let Some(sheet) = self.edit.settings().art.sheet(name) else {
            return self.edit.outbox.warn(format!("There is no sheet called `{name}`"));
        };
        let layer = self
            .likeliest_layer(|it| suits(it, sheet) && self.edit.is_open(&it.name) && !it.invisible);
        self.take_tiles(name, TileBlock::default());
        self.paint_on(layer, TileTool::Brush);
    }

    /// With no layer it adds one. The stamp stays in hand, unless another layer has other cells.
    fn paint_on(&mut self, layer: Option<String>, tool: TileTool) {
        let art = self.edit.settings().art.clone();
        let target = layer.as_ref().and_then(|name| art.layer(name));
        let own = target.into_iter().flat_map(|layer| &layer.sheets);
        let any = art.kits().flat_map(|kit| &kit.sheets).map(|sheet| &sheet.name);
        let in_palette = art.sheet(&self.tools.tile_state.sheet).filter(|sheet| {
            target.is_none_or(|it| it.name == self.tools.tile_state.layer || suits(it, sheet))
        });
        let sheet = in_palette.or_else(|| own.chain(any).find_map(|name| art.sheet(name)));
        match (layer, sheet) {
            (Some(layer), _) => self.edit.choose_art_layer(Some(layer)),
            (None, Some(sheet)) => self.edit.add_tile_layer(sheet),
            (None, None) => return self.edit.outbox.warn("Drop a tile sheet on the window first"),
        }
        if let Some(sheet) = sheet.filter(|sheet| sheet.name != self.tools.tile_state.sheet) {
            self.take_tiles(&sheet.name, TileBlock::default());
        }
        let tile_state = &mut self.tools.tile_state;
        if tile_state.layer != self.edit.chosen_layer() {
            (tile_state.layer, tile_state.last) = (self.edit.chosen_layer().to_owned(), None);
        }
        if self.tools.tile_tool().is_none() {
            self.edit.outbox.request(Request::Show(Dialog::Layers));
        }
        self.tools.tool = Tool::Tiles(tool);
    }

    fn take_tiles(&mut self, name: &str, block: TileBlock) {
        let Some(sheet) = self.edit.settings().art.sheet(name) else { return };
        let last = TileCell { column: sheet.columns().into(), row: sheet.rows().into() };
        let whole = TileBlock { first: TileCell::default(), last: last - TileCell::ONE };
        let Some(block) = block.intersection(whole) else { return };
        match TileStamp::from_sheet(sheet, block) {
            Ok(stamp) => {
                let tile_state = &mut self.tools.tile_state;
                (tile_state.stamp, tile_state.sheet, tile_state.source) =
                    (stamp, name.to_owned(), Some(block));
                self.tools.swap_eraser_for_brush();
            }
            Err(cause) => self.edit.outbox.warn(capitalized(cause)),
        }
    }
}
