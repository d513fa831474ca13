//! The art that an exported map records, with what has been done to its tilesets since.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Walk;
use super::art::key_of;
use crate::formats::import::art::{MapSheets, pixels};
use crate::formats::import::{Concern, quoted};
use crate::formats::tiled::model::{MapLayer, TiledMap, Tileset};
use crate::formats::tiled::record::{self, LayerRecord};
use crate::level::art::{Art, Kit, Sheet};
use crate::level::{Color, validate};
use crate::limits;

#[derive(Default)]
pub struct RecordedArt<'a> {
    /// Its layers are in the order of `places`.
    pub art: Art,
    /// For a layer of the map, its place in `art` and the one that it had in the level.
    places: HashMap<usize, [usize; 2]>,
    /// By the names of their sheets.
    tilesets: HashMap<String, &'a Tileset>,
}

impl<'a> RecordedArt<'a> {
    /// `art` is what the map's own properties hold.
    pub fn new(map: &'a TiledMap, mut art: Art, sheets: &MapSheets<'_>) -> Self {
        let (mut places, mut tilesets) = (HashMap::default(), HashMap::default());
        for source in map.all_layers() {
            if let Some(LayerRecord { place, layer }) = LayerRecord::of(source) {
                places.insert(key_of(source), [art.layers.len(), place]);
                art.layers.push(layer);
            }
        }
        for (name, set) in map.tilesets.all().filter_map(|it| Some((record::sheet_name(it)?, it))) {
            tilesets.entry(name).or_insert(set);
        }
        // An art file is not the map's to change, and may itself have changed since the export.
        for old in art.own.sheets.clone() {
            let new = tilesets.get(&old.name).map(|set| as_in_tileset(&old, set, sheets));
            let new = new.filter(|new| *new != old && new.tile == old.tile && is_valid(new));
            art = new.and_then(|new| art.with_sheet(new)).unwrap_or(art);
        }
        Self { art, places, tilesets }
    }

    pub fn layer(&self, source: &MapLayer) -> Option<LayerRecord> {
        let [here, place] = *self.places.get(&key_of(source))?;
        Some(LayerRecord { place, layer: self.art.layers[here].clone() })
    }

    pub fn tileset(&self, sheet: &str) -> Option<&'a Tileset> {
        self.tilesets.get(sheet).copied()
    }
}

impl Walk<'_> {
    /// Whether an export wrote that tile. In a collection too, it has its number in the sheet.
    pub(super) fn is_recorded_tile(&self, set: &Tileset, id: u32) -> bool {
        let sheets = &self.builder.map_art.sheets;
        let known = record::sheet_name(set).and_then(|name| sheets.find(&name));
        known.is_some_and(|known| id < sheets.get(known).count())
    }

    /// The place of the sheet for a tileset that Cholla wrote. If the recorded one could not follow
    /// the tileset, the looks keep that, and the map's tiles get a new one.
    pub(super) fn recorded_sheet(&mut self, set: &Tileset) -> Option<usize> {
        let sheets = &mut self.builder.map_art.sheets;
        let known = sheets.find(&record::sheet_name(set)?)?;
        let sheet = as_in_tileset(sheets.get(known), set, sheets);
        if sheet == *sheets.get(known) {
            return Some(known);
        }
        let what = "a tileset differs from its sheet, so its tiles got a sheet of their own";
        self.builder.report.add(Concern::Guessed, what, quoted(&sheet.name), 0);
        sheets.add(sheet)
    }
}

fn is_valid(sheet: &Sheet) -> bool {
    validate::kit(&Kit { sheets: vec![sheet.clone()], ..Kit::default() }).is_ok()
}

/// That sheet, changed wherever its tileset is not as an export writes it.
fn as_in_tileset(old: &Sheet, set: &Tileset, sheets: &MapSheets<'_>) -> Sheet {
    let mut new = old.clone();
    let animated = set.tiles.iter().filter(|(_, tile)| !tile.frames.is_empty());
    let animations: BTreeMap<_, _> = animated.map(|(id, it)| (*id, it.frames.clone())).collect();
    let written = old.animations.range(..old.count().min(limits::SHEET_TILES));
    if !written.filter(|(_, frames)| !frames.is_empty()).eq(&animations) {
        new.animations = animations;
    }
    // In a collection each tile keeps its number and its part of the image.
    let Some(image) = &set.atlas.image else { return new };
    if !sheets.is_called(image, &old.image) {
        new.image = sheets.link(image);
    }
    let opaque = |Color([red, green, blue, _])| [red, green, blue];
    if image.see_through.map(opaque) != old.see_through.map(opaque) {
        new.see_through = image.see_through;
    }
    // The gids are counted by the size that the map records, whatever the file's is by now.
    let size = image.size.filter(|size| size.0 > 0 && size.1 > 0).unwrap_or(old.size);
    let (margin, spacing) = ((set.atlas.margin, set.atlas.margin), set.atlas.spacing);
    Sheet { size, tile: pixels(set.tile_size), margin, spacing, ..new }
}
