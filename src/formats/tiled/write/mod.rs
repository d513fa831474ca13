//! A level as a map that Tiled opens and libGDX loads: object layers of plain rectangles, over the
//! level's art.

mod art;
mod cells;
mod room;
mod tilesets;
mod wire;
mod xml;

use wire::{Attributes, WrittenLayer, WrittenMap, WrittenObject};

use super::carried::{self, DEFAULT_LAYER};
use super::grid::MapGrid;
use super::style::color_text;
use crate::formats::json;
use crate::formats::xml::holdable;
use crate::level::Level;
use crate::sim::World;

const FORMAT_VERSION: &str = "1.10";

/// The file, and a warning for each way in which it shows less than it holds.
pub fn write_json(level: &Level) -> (Vec<u8>, Vec<String>) {
    let (map, warnings) = map_of(level);
    (json::to_bytes(&map), warnings)
}

/// As [`write_json`].
pub fn write_xml(level: &Level) -> (Vec<u8>, Vec<String>) {
    let (mut text, (map, warnings)) = (String::new(), map_of(level));
    // Writing to a string cannot fail.
    let _ = map.write_xml(&mut text);
    (text.into(), warnings)
}

fn map_of(level: &Level) -> (WrittenMap<'_>, Vec<String>) {
    let (settings, art) = (&level.settings, &level.settings.art);
    let dressed =
        (!art.is_empty()).then(|| World::from_valid(settings.clone(), level.objects.clone()));
    let grid = MapGrid::of(settings, dressed.as_ref());
    let groups = object_layers(level, grid);
    let art::WrittenArt { tilesets, mut layers, warnings } = match &dressed {
        Some(world) => art::with_art(world, grid, groups),
        None => art::WrittenArt {
            layers: groups.into_iter().map(|(_, group)| group).collect(),
            ..Default::default()
        },
    };
    let mut last_object = level.objects.len();
    for (layer, id) in layers.iter_mut().zip(1..) {
        layer.id = id;
        for copy in layer.objects.iter_mut().flatten().filter(|object| object.id == 0) {
            last_object += 1;
            copy.id = last_object;
        }
    }
    let shown = || art.layers.iter().filter(|layer| !layer.invisible);
    let anchor = shown().find(|layer| layer.has_parallax()).map(|layer| {
        grid.point(layer.anchor.unwrap_or_else(|| level.settings.first_view().center()))
    });
    let mut style = Attributes::default();
    style.text("backgroundcolor", shown().find_map(|layer| layer.fill).map(color_text));
    style.pair(["parallaxoriginx", "parallaxoriginy"], anchor);
    let map = WrittenMap {
        sort: "map",
        version: FORMAT_VERSION,
        orientation: "orthogonal",
        renderorder: match shown().map(|layer| layer.reversed).max().unwrap_or_default() {
            (false, false) => "right-down",
            (false, true) => "right-up",
            (true, false) => "left-down",
            (true, true) => "left-up",
        },
        width: grid.size[0],
        height: grid.size[1],
        tilewidth: grid.cell.x.floor(),
        tileheight: grid.cell.y.floor(),
        infinite: false,
        style,
        nextlayerid: layers.len() + 1,
        nextobjectid: last_object + 1,
        properties: carried::of_level(level),
        tilesets,
        layers,
    };
    (map, warnings)
}

/// One for each of the level's layers that has objects, with that layer's name.
fn object_layers(level: &Level, grid: MapGrid) -> Vec<(&str, WrittenLayer<'_>)> {
    let group = |name| {
        let properties = carried::of_layer(name);
        (name, WrittenLayer { properties, ..WrittenLayer::of_objects(holdable(name), Vec::new()) })
    };
    let (mut layers, mut by_name) = (Vec::new(), foldhash::HashMap::default());
    for (object, id) in level.objects.iter().zip(1..) {
        let index = *by_name.entry(&*object.layer).or_insert_with(|| {
            layers.push(group(&*object.layer));
            layers.len() - 1
        });
        layers[index].1.objects.get_or_insert_default().push(WrittenObject {
            id,
            name: holdable(&object.id),
            properties: carried::of_object(object, level.settings.bounds.corner()),
            ..WrittenObject::new(object.kind.name(), grid.rect(object.rect))
        });
    }
    if layers.is_empty() {
        layers.push(group(""));
    }
    if let Some((_, unnamed)) = layers.iter_mut().find(|(name, _)| name.is_empty()) {
        unnamed.name = DEFAULT_LAYER.into();
        while by_name.contains_key(&*unnamed.name) {
            unnamed.name += "_";
        }
    }
    layers
}
