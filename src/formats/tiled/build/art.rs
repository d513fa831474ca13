//! A map's tile and image layers as art, and the tiles that its objects show.

use foldhash::HashMap;

use super::Walk;
use super::tiles::{drawn_in_cell, runs, stretches};
use crate::formats::import::art::{MapArtLayer, SheetTile, TilePlane, WornTile, pixels};
use crate::formats::import::{MapOutline, quoted};
use crate::formats::tiled::model::{
    LayerContent, MapLayer, MapObject, PlacedTile, TileChunk, Tileset, is_empty,
};
use crate::formats::tiled::record;
use crate::formats::tiled::style::{LayerImage, LayerStyle, TilesetImage};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::host::pause;
use crate::level::Flip;
use crate::level::art::{ArtLayer, LayerPicture, Sheet, TileRef};

/// What is taken for a tileset's columns and rows if neither it nor its image tells.
const USUAL_SIDE: u32 = 16;

impl TilesetImage {
    fn likely_size(&self, tile: (u32, u32)) -> (u32, u32) {
        let columns = if self.columns == 0 { USUAL_SIDE } else { self.columns };
        let rows = if self.count == 0 { USUAL_SIDE } else { self.count.div_ceil(columns) };
        let side = |tiles: u32, tile: u32| {
            tile.saturating_add(self.spacing).saturating_mul(tiles).saturating_add(self.margin)
        };
        (side(columns, tile.0), side(rows, tile.1))
    }
}

impl<'a> Walk<'a> {
    /// Hands every layer to the map's art, once the walk is known to be the last.
    pub(super) async fn import_art(&mut self) {
        let map = self.map;
        if !self.builder.mapper.is_full {
            let has_image = |set: &Tileset| {
                set.atlas.image.is_some() || set.tiles.values().any(|tile| tile.image.is_some())
            };
            let is_picture = |it: &MapLayer| matches!(it.content, LayerContent::Image(_));
            if map.tilesets.all().any(has_image) || map.all_layers().any(is_picture) {
                self.builder.mapper.withhold("art", 1);
            }
            return;
        }
        let has_fill = self.recorded.art.layers.iter().any(|layer| layer.fill.is_some());
        let backdrop = map.style.background.filter(|_| !has_fill).map(MapArtLayer::backdrop);
        self.builder.map_art.map_layers.extend(backdrop);
        let walked = self.walked.iter().map(|(layer, here)| (key_of(layer), here.meaning.number));
        self.import_layers(&map.layers, Vec2::ZERO, LayerStyle::default(), &walked.collect()).await;

        // A map has the layers in the order of drawing, which the level's list need not be in.
        let map_layers = &mut self.builder.map_art.map_layers;
        if map_layers.iter().all(|it| it.settled.is_some())
            && map_layers.is_sorted_by_key(|it| (it.layer.front, it.settled))
        {
            map_layers.sort_by_key(|it| it.settled);
        }
    }

    async fn import_layers(
        &mut self,
        layers: &'a [MapLayer],
        origin: Vec2,
        group: LayerStyle,
        numbers: &HashMap<usize, usize>,
    ) {
        for source in layers {
            let (origin, style) = (origin + source.offset, source.style.within(group));
            let number = numbers.get(&key_of(source)).copied();
            let mut layer = style.onto(ArtLayer::new(&source.name));
            layer.anchor = layer.has_parallax().then_some(self.map.style.parallax_origin);
            if record::is_a_copy(source) && record::is_untouched(source) {
                continue;
            }
            let layer = match &source.content {
                LayerContent::Group(inner) => {
                    Box::pin(self.import_layers(inner, origin, style, numbers)).await;
                    continue;
                }
                LayerContent::Objects(objects) => {
                    if layer.has_parallax()
                        && objects.iter().any(|it| it.tile(&self.map.tilesets).is_some())
                    {
                        let what = "tile objects are drawn without their layer's parallax";
                        self.builder.report.approximated(what, quoted(&layer.name));
                    }
                    ArtLayer { parallax: ArtLayer::new("").parallax, anchor: None, ..layer }
                }
                LayerContent::Tiles(chunks) => self.tile_layer(chunks, origin, layer).await,
                LayerContent::Image(LayerImage { image, repeats }) => {
                    let (size, sheets) = (self.frame().size(), &mut self.builder.map_art.sheets);
                    let poster = image.as_ref().map(|image| sheets.poster(image, origin, size));
                    ArtLayer {
                        picture: poster.map(|it| LayerPicture { repeats: *repeats, ..it }),
                        ..layer
                    }
                }
            };
            let map_layer = match self.recorded.layer(source) {
                Some(record) => {
                    let settled = Some(record.place);
                    let layer =
                        record.updated(layer, &source.content, &self.builder.map_art.sheets);
                    MapArtLayer { number: None, layer, stacked: Vec::new(), settled }
                }
                // A level's objects stay on their layers, and are drawn as they were.
                None if self.is_ours && matches!(source.content, LayerContent::Objects(_)) => {
                    continue;
                }
                None if self.is_ours => {
                    let front =
                        self.builder.map_art.map_layers.last().is_some_and(|it| it.layer.front);
                    let mut layer = ArtLayer { front, ..layer };
                    if record::is_a_copy(source) {
                        self.erase_written(&mut layer, source, origin);
                        self.painted_copies.push(layer.name.clone());
                    }
                    MapArtLayer { number, layer, stacked: Vec::new(), settled: None }
                }
                None => MapArtLayer::new(number, layer),
            };
            self.builder.map_art.map_layers.push(map_layer);
        }
    }

    async fn tile_layer(
        &mut self,
        chunks: &[TileChunk],
        origin: Vec2,
        layer: ArtLayer,
    ) -> ArtLayer {
        let [left, top] = if self.map.size.is_some() { [0; 2] } else { first_cell(chunks).await };
        let (mut plane, mut cells, cell) =
            (TilePlane::default(), HashMap::default(), self.map.tile);
        for chunk in chunks {
            for ([mut column, row], gids) in stretches(chunk) {
                pause().await;
                for run in runs(gids) {
                    let at = [column - left, row - top];
                    column += run.len() as i64;
                    let tile = *cells.entry(run[0]).or_insert_with(|| {
                        let Some(tile) = self.map.tilesets.find(run[0]) else {
                            return TileRef::EMPTY;
                        };
                        self.sheet_tile(tile, true).map_or(TileRef::EMPTY, |it| plane.cell_for(it))
                    });
                    if !tile.is_empty() {
                        plane.put(at, run.len(), tile, &mut self.builder.map_art);
                    }
                }
            }
        }
        let origin = origin + Vec2 { x: cell.x * left, y: cell.y * top };
        let mut layer = plane.onto(layer, &self.builder.map_art, &mut self.builder.report);
        if !layer.sheets.is_empty() {
            let overlaps = |gid: &u32| {
                let tile = self.map.tilesets.find(*gid);
                tile.is_some_and(|it| !Rect::at(Vec2::ZERO, cell).contains(drawn_in_cell(it, cell)))
            };
            let reversed = Some(self.map.style.reversed).filter(|_| cells.keys().any(overlaps));
            (layer.cell, layer.origin) = (cell, origin);
            layer.reversed = reversed.unwrap_or_default();
        }
        layer
    }

    /// `None` if it has no image. One beyond its image is kept, as the image may grow back.
    fn sheet_tile(&mut self, tile: PlacedTile<'_>, is_in_a_cell: bool) -> Option<SheetTile> {
        let found = self.in_its_sheet(tile, is_in_a_cell);
        let sheets = &mut self.builder.map_art.sheets;
        let what = match found {
            None => "a tile that has no image is not drawn",
            Some(it) if it.index >= sheets.get(it.sheet).count() => {
                "a tile lies beyond its tileset"
            }
            Some(_) => return found,
        };
        sheets.warn(what, tile.number().key());
        found
    }

    fn in_its_sheet(&mut self, tile: PlacedTile<'_>, is_in_a_cell: bool) -> Option<SheetTile> {
        let (set, id, flip) = (tile.tileset?, tile.number().id, tile.flip());
        // Sheets are told apart by their tileset's place in memory, which templates share.
        let is_alone = set.atlas.image.is_none() && !self.is_recorded_tile(set, id);
        let key = (std::ptr::from_ref(set).addr(), is_alone.then_some(id), is_in_a_cell);
        let sheet = match self.sheets.get(&key) {
            Some(known) => *known,
            None => {
                let recorded = if is_alone { None } else { self.recorded_sheet(set) };
                let sheet = recorded.or_else(|| self.sheet_of(tile, set, is_in_a_cell));
                *self.sheets.entry(key).or_insert(sheet)
            }
        };
        Some(SheetTile { sheet: sheet?, index: if is_alone { 0 } else { id }, flip })
    }

    fn sheet_of(
        &mut self,
        tile: PlacedTile<'_>,
        set: &Tileset,
        is_in_a_cell: bool,
    ) -> Option<usize> {
        let sheets = &mut self.builder.map_art.sheets;
        let (cell, natural) = (self.map.tile, tile.size(self.map.tile));
        let mut sheet = match &set.atlas {
            atlas @ TilesetImage { image: Some(image), margin, spacing, .. } => {
                let size = pixels(natural);
                let animated = set.tiles.iter().filter(|(_, tile)| !tile.frames.is_empty());
                Sheet {
                    tile: size,
                    margin: (*margin, *margin),
                    spacing: *spacing,
                    animations: animated.map(|(id, tile)| (*id, tile.frames.clone())).collect(),
                    ..sheets.whole(&set.name, image, atlas.likely_size(size))
                }
            }
            _ => {
                let first_frame = tile.tile?.frames.first().and_then(|(id, _)| set.tiles.get(id));
                if first_frame.is_some() {
                    let what = "an animation of separate images stays at its first";
                    self.builder.report.approximated(what, quoted(tile.image()));
                }
                let shown = first_frame.or(tile.tile)?;
                let image = shown.image.as_ref()?;
                let whole = sheets.whole(tile.image(), image, pixels(natural));
                let is_whole = shown.size.is_none_or(|it| Some(pixels(it)) == image.size);
                let part = shown.size.filter(|_| !is_whole).map_or(whole.size, pixels);
                Sheet { tile: part, margin: shown.corner, ..whole }
            }
        };
        if is_in_a_cell {
            sheet.offset = Vec2 { x: set.offset.x, y: -set.offset.y };
        }
        if is_in_a_cell && set.fits_the_grid {
            let [across, down] = [(cell.x, natural.x), (cell.y, natural.y)]
                .map(|(room, side)| Fixed::ONE.scaled(room.millionths(), side.millionths()));
            if across != down && !set.keeps_aspect {
                let what = "tiles that are stretched to the grid keep their shape";
                self.builder.report.approximated(what, quoted(&set.name));
            }
            sheet.scale = across.min(down);
            sheet.offset = sheet
                .offset
                .zip(cell - sheet.tile_size(), |by, spare| by * sheet.scale + spare / 2);
        }
        sheets.add(sheet)
    }

    /// What a tile object shows. `drawn` is where, seen from its anchor before it is turned.
    pub(super) fn worn(
        &mut self,
        object: &MapObject,
        tile: PlacedTile<'_>,
        drawn: Rect,
        offset: Vec2,
    ) -> Option<WornTile> {
        let mut tile = self.builder.mapper.is_full.then(|| self.sheet_tile(tile, false))??;
        let degrees = object.inherited(|it| it.rotation).unwrap_or_default();
        let quarters = (degrees / 90).round();
        if degrees != Fixed::whole(quarters * 90) {
            let what = "a slanted tile object is drawn turned by the nearest quarter";
            self.builder
                .report
                .approximated(what, quoted(&self.builder.map_art.sheets.get(tile.sheet).name));
        }
        let mut size = drawn.size();
        for _ in 0..quarters.rem_euclid(4) {
            let Flip { horizontal, vertical, diagonal } = tile.flip;
            tile.flip = Flip { horizontal: !vertical, vertical: horizontal, diagonal: !diagonal };
            size = Vec2 { x: size.y, y: size.x };
        }
        let middle = object.put(MapOutline::Upright(drawn)).extent().center() + offset;
        let is_hidden = object.inherited(|it| it.is_visible) == Some(false);
        Some(WornTile { tile, rect: Rect::at(middle - size.map(|side| side / 2), size), is_hidden })
    }
}

/// The first column and the first row that hold a tile.
async fn first_cell(chunks: &[TileChunk]) -> [i64; 2] {
    let mut first: Option<[i64; 2]> = None;
    for chunk in chunks {
        for ([column, row], gids) in stretches(chunk) {
            pause().await;
            if let Some(at) = gids.iter().position(|gid| !is_empty(*gid)) {
                let [left, top] = first.unwrap_or([i64::MAX; 2]);
                first = Some([left.min(column + at as i64), top.min(row)]);
            }
        }
    }
    first.unwrap_or_default()
}

/// What tells a layer from all the others of its map, which may have the same name.
pub fn key_of(layer: &MapLayer) -> usize {
    std::ptr::from_ref(layer).addr()
}
