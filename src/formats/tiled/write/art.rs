//! A level's art as a map's layers. What such a layer cannot hold is shown by tile objects.

use std::borrow::Cow;

use super::cells::CellBlock;
use super::room::{AS_OBJECTS, LEFT_BARE, MapRoom, NOT_SHOWN};
use super::tilesets::{WrittenTilesets, image};
use super::wire::{WrittenLayer, WrittenTileset};
use crate::dress::{LayerView, Wardrobe};
use crate::formats::import::art::{FreeNames, units};
use crate::formats::tiled::copies::{LookCopies, LookCopy, LooseTile};
use crate::formats::tiled::grid::{MapGrid, counts};
use crate::formats::tiled::record::{self, LayerRecord, SkinRecord};
use crate::formats::tiled::style::color_text;
use crate::formats::xml::holdable;
use crate::geometry::{Fixed, Rect};
use crate::level::art::{Art, ArtLayer, LayerPicture, Sheet, TileGrid, TileRef};
use crate::level::{Color, Flip};
use crate::limits::LAYER_SIDE;
use crate::sim::World;

/// A tinted skin becomes tile objects if the map has more than so many cells for each of its tiles.
const MOST_CELLS_A_TILE: usize = 256;

#[derive(Default)]
pub struct WrittenArt<'a> {
    pub tilesets: Vec<WrittenTileset>,
    /// All of the map's, from the back.
    pub layers: Vec<WrittenLayer<'a>>,
    pub warnings: Vec<String>,
}

struct ArtWriter<'a, 'w> {
    art: &'w Art,
    bounds: Rect,
    grid: MapGrid,
    room: MapRoom,
    tilesets: WrittenTilesets,
    /// For the tilesets that are made of pictures.
    names: FreeNames,
    layers: Vec<WrittenLayer<'a>>,
    /// The layers of the level's objects that are yet to be placed, each with its name there.
    groups: Vec<(&'a str, WrittenLayer<'a>)>,
}

pub fn with_art<'a>(
    world: &World,
    grid: MapGrid,
    groups: Vec<(&'a str, WrittenLayer<'a>)>,
) -> WrittenArt<'a> {
    let (art, bounds) = (&*world.settings().art, world.settings().bounds);
    let sheets = || art.kits().rev().flat_map(|kit| &kit.sheets);
    let names = FreeNames::besides(sheets().map(|sheet| &*sheet.name));
    let mut tilesets = WrittenTilesets::new(grid);
    sheets().for_each(|sheet| tilesets.add(sheet));

    let (wardrobe, copies) = (Wardrobe::new(world, 0.0), LookCopies::of(world, grid));
    let tile_layers = art.layers.iter().filter(|it| it.holds_tiles()).count()
        + copies.all.iter().filter(|it| deserves_a_layer(it, grid)).count();
    let mut room = MapRoom::new(grid, tile_layers);
    copies.first_bare.into_iter().for_each(|object| room.warn(LEFT_BARE, &object.id));

    let layers = Vec::new();
    let mut writer = ArtWriter { art, bounds, grid, room, tilesets, names, layers, groups };
    for (layer, copies) in wardrobe.by_stratum(&copies.all, |it| it.stratum) {
        layer.into_iter().for_each(|it| writer.layer(it, &wardrobe.layer(it, None)));
        copies.into_iter().for_each(|it| writer.copies(it));
    }
    let ArtWriter { room, tilesets, mut layers, groups, .. } = writer;
    layers.extend(groups.into_iter().map(|(_, group)| group));
    WrittenArt { tilesets: tilesets.all, layers, warnings: room.warnings() }
}

fn deserves_a_layer(copy: &LookCopy<'_>, grid: MapGrid) -> bool {
    let tiles = copy.cells.len();
    tiles > 0 && (copy.tint == Color::WHITE || tiles * MOST_CELLS_A_TILE >= grid.cells())
}

/// Each tile with its column and row.
fn tiles_of(rows: &TileGrid) -> impl Iterator<Item = (usize, usize, TileRef)> {
    let cells = (0..rows.height()).flat_map(|row| {
        rows.row(row).iter().enumerate().map(move |(column, tile)| (column, row, *tile))
    });
    cells.filter(|(.., tile)| !tile.is_empty())
}

fn named(name: &str) -> Cow<'static, str> {
    holdable(name).into_owned().into()
}

impl WrittenLayer<'_> {
    fn styled(mut self, layer: &ArtLayer) -> Self {
        (self.opacity, self.visible) = (layer.opacity / 100, !layer.is_hidden_in_maps());
        self.attributes.text("tintcolor", layer.tint.map(color_text));
        self.attributes
            .pair(["parallaxx", "parallaxy"], layer.has_parallax().then_some(layer.parallax));
        self
    }

    fn locked(mut self) -> Self {
        self.attributes.flag("locked", true);
        self
    }

    /// Locked, since what is done to it changes no skin or sprite.
    fn copied(mut self) -> Self {
        self.properties.push(record::copy_mark());
        self.locked()
    }
}

impl<'a> ArtWriter<'a, '_> {
    fn layer(&mut self, place: usize, view: &LayerView<'_>) {
        let (layer, grid) = (view.layer, self.grid);
        let mut record = LayerRecord { place, layer: layer.clone() };
        record.layer.anchor = layer.anchor.map(|it| grid.point(it));
        record.layer.picture.iter_mut().for_each(|it| it.rect = grid.rect(it.rect));
        let picture = record.layer.picture.as_ref().map(|it| self.picture(view, it).styled(layer));
        let mut holder = if !layer.holds_tiles() {
            let group = self.groups.iter().position(|(name, _)| *name == layer.name);
            let group = group.filter(|_| picture.is_none()).map(|it| self.groups.remove(it).1);
            picture
                .or(group)
                .unwrap_or_else(|| WrittenLayer::of_objects(named(&layer.name), Vec::new()))
        } else {
            self.layers.extend(picture.map(WrittenLayer::copied));
            if !layer.sheets.is_empty() {
                record.layer.origin = grid.point(layer.origin);
            }
            let tiles = self.tiles(layer).inspect(|_| record.layer.rows = TileGrid::default());
            tiles.unwrap_or_else(|| self.loose_tiles(view)).styled(layer)
        };
        holder.properties.push(record.property());
        self.layers.push(holder);
    }

    /// `poster` is in the map's coordinates. An image layer cannot be stretched.
    fn picture(&mut self, view: &LayerView<'_>, poster: &LayerPicture) -> WrittenLayer<'a> {
        let LayerPicture { image: ref path, size, rect, repeats, see_through } = *poster;
        let name = &*view.layer.name;
        if rect.size() != units(size) {
            let sheet =
                &Sheet { see_through, ..Sheet::new(&self.names.take(name), path, size, size) };
            self.tilesets.add(sheet);
            let area = view.layer.picture.iter().fold(self.bounds, |all, it| all.union(it.rect));
            let mut places = Vec::new();
            view.picture(area, &mut |copy| places.push(self.grid.rect(copy.rect)));
            if places.is_empty() {
                self.room.warn(NOT_SHOWN, name);
                places.push(rect);
            }
            let flip = Flip::default();
            let copies = places.into_iter().map(|rect| LooseTile { sheet, index: 0, flip, rect });
            return self.objects(name, copies);
        }
        let mut layer = WrittenLayer::new("imagelayer", named(name)).moved(rect.corner());
        layer.image = Some(image(path, size, see_through));
        layer.attributes.flag("repeatx", repeats.0);
        layer.attributes.flag("repeaty", repeats.1);
        layer
    }

    /// `None` unless a tile layer can hold every tile as it is.
    fn tiles(&mut self, layer: &ArtLayer) -> Option<WrittenLayer<'a>> {
        let (grid, rows) = (self.grid, &layer.rows);
        let fits = |name: &String| self.art.sheet(name).is_some_and(|it| grid.takes(it));
        layer.sheets.iter().all(fits).then_some(())?;
        // Tiled draws a large tile from the bottom-left one of the cells that it spans.
        let [across, down] = counts(layer.cell, grid.cell)?;
        let size = [rows.width() * across, rows.height() * down];
        size.iter().all(|side| *side <= LAYER_SIDE).then_some(())?;
        let numberings: Vec<_> =
            layer.sheets.iter().map(|it| self.tilesets.numbering(it)).collect();
        let gids = tiles_of(rows).map(|(column, row, tile)| {
            let gid = numberings.get(tile.sheet()).and_then(|it| it(tile.index(), tile.flip()));
            ([column * across, (row + 1) * down - 1], gid)
        });
        let block = CellBlock { origin: grid.point(layer.origin), size };
        block.layer(&layer.name, gids, grid, &mut self.room)
    }

    fn loose_tiles(&mut self, view: &LayerView<'_>) -> WrittenLayer<'a> {
        let (layer, grid) = (view.layer, self.grid);
        if !layer.rows.is_empty() {
            self.room.warn(AS_OBJECTS, &layer.name);
        }
        let loose = tiles_of(&layer.rows).filter_map(|(column, row, tile)| {
            let rect = grid.rect(view.tile(column, row, tile)?.rect);
            let sheet = view.sheets[tile.sheet()]?;
            Some(LooseTile { sheet, index: tile.index(), flip: tile.flip(), rect })
        });
        self.objects(&layer.name, loose).locked()
    }

    fn objects<'t>(
        &mut self,
        name: &str,
        mut tiles: impl Iterator<Item = LooseTile<'t>>,
    ) -> WrittenLayer<'a> {
        let written = tiles.by_ref().take(self.room.tile_objects);
        let written: Vec<_> = written.map(|tile| self.tilesets.object(&tile)).collect();
        if tiles.next().is_some() || written.iter().any(Option::is_none) {
            self.room.warn(NOT_SHOWN, name);
        }
        let objects: Vec<_> = written.into_iter().flatten().collect();
        self.room.tile_objects -= objects.len();
        WrittenLayer { draworder: Some("index"), ..WrittenLayer::of_objects(named(name), objects) }
    }

    /// `None` if the copy's cells are better as tile objects, or have no room.
    fn skin(&mut self, copy: &LookCopy<'_>) -> Option<WrittenLayer<'a>> {
        let (grid, (_, sheet)) = (self.grid, copy.skin?);
        deserves_a_layer(copy, grid).then_some(())?;
        let places = || copy.cells.keys().map(|&(row, column)| [column, row]);
        let first = |axis: usize| places().map(|it| it[axis]).min().unwrap_or(0);
        let start = if self.room.has_whole_layers { [0; 2] } else { [0, 1].map(first) };
        let size = [0, 1].map(|it| places().map(|at| at[it] + 1 - start[it]).max().unwrap_or(0));
        let cells = || {
            let places = places().map(|[column, row]| [column - start[0], row - start[1]]);
            places.zip(copy.cells.values())
        };
        let gid = self.tilesets.numbering(&sheet.name);
        let gids = cells().map(|(at, tile)| (at, gid(tile.index(), tile.flip()).or(Some(0))));
        let block = CellBlock { origin: grid.corner_of(start), size };
        let mut layer = block.layer(&copy.name(), gids, grid, &mut self.room)?;

        let mut rows = vec![Vec::new(); size[1]];
        for ([column, row], tile) in cells() {
            rows[row].resize(column, TileRef::EMPTY);
            rows[row].push(*tile);
        }
        let (columns, rows) = (sheet.columns(), TileGrid::from_rows(rows));
        layer.properties.push(SkinRecord { sheet: sheet.name.clone(), columns, rows }.property());
        Some(layer)
    }

    fn copies(&mut self, copy: &LookCopy<'_>) {
        let (name, [red, green, blue, opacity]) = (copy.name(), copy.tint.0);
        let style = ArtLayer {
            opacity: Fixed::whole(100).scaled(opacity.into(), u8::MAX.into()),
            tint: Some(Color([red, green, blue, u8::MAX])).filter(|it| *it != Color::WHITE),
            ..ArtLayer::new(&name)
        };
        let tiles = self.skin(copy);
        let loosened = tiles.is_none().then(|| copy.loosened(self.grid)).into_iter().flatten();
        let mut loose = loosened.chain(copy.loose.iter().copied()).peekable();
        let objects = loose.peek().is_some().then(|| self.objects(&name, loose));
        self.layers.extend(tiles.into_iter().chain(objects).map(|it| it.styled(&style).copied()));
    }
}
