//! A level's art as a map's layers. What such a layer cannot hold is shown by tile objects.

use std::borrow::Cow;

use super::tilesets::{WrittenTilesets, image};
use super::wire::{WrittenLayer, WrittenTiles, WrittenTileset};
use crate::dress::{LayerView, Wardrobe};
use crate::formats::import::art::{FreeNames, units};
use crate::formats::tiled::bake::{Baked, LooseTile, MapGrid, baked};
use crate::formats::tiled::record::{self, LayerRecord, whole_cells};
use crate::formats::tiled::style::color_text;
use crate::formats::xml::holdable;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{Art, ArtLayer, Poster, Sheet, TileGrid};
use crate::level::{Color, Flip, Level};
use crate::sim::World;

struct ArtWriter<'a, 'w> {
    art: &'w Art,
    grid: MapGrid,
    tilesets: WrittenTilesets,
    /// For the tilesets that are made of pictures.
    names: FreeNames,
    layers: Vec<WrittenLayer<'a>>,
    /// The layers of the level's objects that are yet to be placed, each with its name there.
    groups: Vec<(&'a str, WrittenLayer<'a>)>,
}

/// The map's tilesets, and all of its layers from the back.
pub fn with_art<'a>(
    level: &Level,
    grid: MapGrid,
    groups: Vec<(&'a str, WrittenLayer<'a>)>,
) -> (Vec<WrittenTileset>, Vec<WrittenLayer<'a>>) {
    let (art, tilesets) = (&*level.settings.art, WrittenTilesets::new(grid));
    let sheets = || art.kits().rev().flat_map(|kit| &kit.sheets);
    let names = FreeNames::besides(sheets().map(|sheet| &*sheet.name));
    let mut writer = ArtWriter { art, grid, tilesets, names, layers: Vec::new(), groups };
    if !art.is_empty() {
        sheets().for_each(|sheet| writer.tilesets.add(sheet));
        let world = World::from_valid(level.settings.clone(), level.objects.clone());
        let (wardrobe, baked) = (Wardrobe::new(&world, 0.0), baked(&world, grid));
        for stratum in wardrobe.strata() {
            stratum.layer().into_iter().for_each(|it| writer.layer(it, &wardrobe.layer(it, None)));
            baked.iter().filter(|it| it.stratum == stratum).for_each(|it| writer.copies(it));
        }
    }
    writer.layers.extend(writer.groups.into_iter().map(|(_, group)| group));
    (writer.tilesets.all, writer.layers)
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

    fn moved(mut self, offset: Vec2) -> Self {
        self.attributes.pair(["offsetx", "offsety"], Some(offset).filter(|it| *it != Vec2::ZERO));
        self
    }

    /// Locked, since what is done to it changes no skin or sprite.
    fn copied(mut self) -> Self {
        self.attributes.flag("locked", true);
        self.properties.push(record::copy_mark());
        self
    }

    fn of_tiles(name: &str, tiles: WrittenTiles) -> Self {
        let properties = vec![record::checksum(&tiles.data)];
        Self { properties, tiles: Some(tiles), ..Self::new("tilelayer", named(name)) }
    }
}

impl<'a> ArtWriter<'a, '_> {
    fn layer(&mut self, place: usize, view: &LayerView<'_>) {
        let (layer, grid) = (view.layer, self.grid);
        let mut record = LayerRecord { place, layer: layer.clone() };
        record.layer.anchor = layer.anchor.map(|it| grid.point(it));
        record.layer.picture.iter_mut().for_each(|it| it.rect = grid.rect(it.rect));
        let picture =
            record.layer.picture.as_ref().map(|it| self.picture(&layer.name, it).styled(layer));
        let mut holder = if layer.sheets.is_empty() && layer.rows.is_empty() {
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
    fn picture(&mut self, name: &str, poster: &Poster) -> WrittenLayer<'a> {
        let Poster { image: ref path, size, rect, repeats, see_through } = *poster;
        if rect.size() != units(size) {
            let sheet =
                &Sheet { see_through, ..Sheet::new(&self.names.take(name), path, size, size) };
            self.tilesets.add(sheet);
            return self
                .objects(name, &[LooseTile { sheet, index: 0, flip: Flip::default(), rect }]);
        }
        let mut layer = WrittenLayer::new("imagelayer", named(name)).moved(rect.corner());
        layer.image = Some(image(path, size, see_through));
        layer.attributes.flag("repeatx", repeats.0);
        layer.attributes.flag("repeaty", repeats.1);
        layer
    }

    /// `None` unless a tile layer can hold every tile as it is.
    fn tiles(&self, layer: &ArtLayer) -> Option<WrittenLayer<'a>> {
        let (grid, rows) = (self.grid, &layer.rows);
        let fits = |name: &String| self.art.sheet(name).is_some_and(|it| grid.takes(it));
        (layer.cell == grid.cell && layer.sheets.iter().all(fits)).then_some(())?;
        let (origin, needed) = (grid.point(layer.origin), [rows.width(), rows.height()]);
        let of_map = grid.size.map(|it| if grid.is_small() { it as usize } else { 1 });
        // With no offset, all of the map can be painted on.
        let start = whole_cells(origin, grid.cell).and_then(|start| {
            let along = |axis: usize| {
                usize::try_from(start[axis]).ok().filter(|it| it + needed[axis] <= of_map[axis])
            };
            along(0).zip(along(1))
        });
        let ((left, top), [width, height]) =
            (start.unwrap_or_default(), [0, 1].map(|it| of_map[it].max(needed[it])));
        (width * height <= crate::limits::CELLS).then_some(())?;
        let numberings: Vec<_> =
            layer.sheets.iter().map(|it| self.tilesets.numbering(it)).collect();
        let mut data = vec![0; width * height];
        for (row, gids) in data.chunks_mut(width).skip(top).enumerate() {
            for (tile, gid) in
                rows.row(row).iter().zip(&mut gids[left..]).filter(|it| !it.0.is_empty())
            {
                *gid = numberings.get(tile.sheet())?(tile.index(), tile.flip())?;
            }
        }
        let written = WrittenLayer::of_tiles(&layer.name, WrittenTiles { width, height, data });
        Some(if start.is_some() { written } else { written.moved(origin) })
    }

    fn loose_tiles(&self, view: &LayerView<'_>) -> WrittenLayer<'a> {
        let layer = view.layer;
        let sheets: Vec<_> = layer.sheets.iter().map(|name| self.art.sheet(name)).collect();
        let cells = (0..layer.rows.height()).flat_map(|row| {
            layer.rows.row(row).iter().enumerate().map(move |(column, tile)| (column, row, *tile))
        });
        let loose = cells.filter(|it| !it.2.is_empty()).filter_map(|(column, row, tile)| {
            let rect: Rect = self.grid.rect(view.tile(column, row, tile)?.rect);
            Some(LooseTile {
                sheet: sheets[tile.sheet()]?,
                index: tile.index(),
                flip: tile.flip(),
                rect,
            })
        });
        self.objects(&layer.name, &loose.collect::<Vec<_>>())
    }

    fn objects(&self, name: &str, tiles: &[LooseTile<'_>]) -> WrittenLayer<'a> {
        let objects = tiles.iter().filter_map(|tile| self.tilesets.object(tile)).collect();
        WrittenLayer { draworder: Some("index"), ..WrittenLayer::of_objects(named(name), objects) }
    }

    fn copies(&mut self, baked: &Baked<'_>) {
        let (name, [red, green, blue, opacity]) = (baked.name(), baked.tint.0);
        let style = ArtLayer {
            opacity: Fixed::whole(100).scaled(opacity.into(), u8::MAX.into()),
            tint: Some(Color([red, green, blue, u8::MAX])).filter(|it| *it != Color::WHITE),
            ..ArtLayer::new(&name)
        };
        if let Some((_, sheet)) = baked.skin.filter(|_| !baked.cells.is_empty()) {
            let ([width, height], gid) =
                (self.grid.size.map(|it| it as usize), self.tilesets.numbering(&sheet.name));
            let mut data = vec![0; width * height];
            for (&(row, column), tile) in &baked.cells {
                data[row * width + column] = gid(tile.index(), tile.flip()).unwrap_or(0);
            }
            let tiles = WrittenLayer::of_tiles(&name, WrittenTiles { width, height, data });
            self.layers.push(tiles.styled(&style).copied());
        }
        if !baked.loose.is_empty() {
            self.layers.push(self.objects(&name, &baked.loose).styled(&style).copied());
        }
    }
}
