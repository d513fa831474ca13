//! A level's art, brought up to date with its map's.

use foldhash::{HashMap, HashSet};

use super::names::FreeNames;
use super::sprites::IMPORTED_PREFIX;
use super::staging::layer_in_map;
use crate::level::art::{Art, ArtLayer, Sprite};

pub fn is_imported_look(name: &str) -> bool {
    name.starts_with(IMPORTED_PREFIX)
}

fn sheets_of<'a>(
    layers: impl Iterator<Item = &'a ArtLayer>,
    sprites: impl Iterator<Item = &'a Sprite>,
) -> HashSet<&'a str> {
    let names = layers.flat_map(|it| &it.sheets).chain(sprites.map(|it| &it.sheet));
    names.map(String::as_str).collect()
}

/// The designer's own part of `old`, and all of `fresh`. `is_worn` tells the looks that the
/// designer's own objects have.
pub fn merged(old: &Art, fresh: &Art, is_worn: impl Fn(&str) -> bool) -> Art {
    let (mut art, mut fresh) = (old.clone(), fresh.clone());
    let is_replaced = |name: &str| fresh.own.sprites.iter().any(|it| it.name == name);
    // These only hold their places from here on.
    for layer in art.layers.iter_mut().filter(|layer| layer.imported) {
        (layer.sheets, layer.rows) = Default::default();
    }
    art.own.sprites.retain(|it| {
        let is_taken_over = it.kind.is_some() || !it.tag.is_empty() || is_worn(&it.name);
        !is_imported_look(&it.name) || is_taken_over && !is_replaced(&it.name)
    });

    let the_maps = sheets_of(
        old.layers.iter().filter(|it| it.imported),
        old.own.sprites.iter().filter(|it| is_imported_look(&it.name)),
    );
    let mut in_use = sheets_of(art.layers.iter(), art.kits().flat_map(|kit| &kit.sprites));
    in_use.extend(art.kits().flat_map(|kit| &kit.skins).map(|it| &*it.sheet));
    let unused: HashSet<_> = the_maps.into_iter().filter(|it| !in_use.contains(it)).collect();
    art.own.sheets.retain(|it| !unused.contains(&*it.name));
    add_sheets(&mut art, &mut fresh);
    art.own.sprites.append(&mut fresh.own.sprites);
    art.layers = layers(&art.layers, fresh.layers);
    art
}

/// A sheet from the map takes the place of one with its name and its image, so that what the
/// designer painted with it follows the map's tileset. Any other namesake keeps its name, and so
/// does one with tiles in use that the map's lacks.
fn add_sheets(art: &mut Art, fresh: &mut Art) {
    let taken = art.kits().chain([&fresh.own]).flat_map(|kit| &kit.sheets).map(|it| &*it.name);
    let (mut names, mut renamed) = (FreeNames::besides(taken), HashMap::default());
    for mut sheet in std::mem::take(&mut fresh.own.sheets) {
        let Some(namesake) = art.sheet(&sheet.name) else {
            art.own.sheets.push(sheet);
            continue;
        };
        let is_alike = (&namesake.image, namesake.tile) == (&sheet.image, sheet.tile);
        if let Some(followed) = is_alike.then(|| art.with_sheet(sheet.clone())).flatten() {
            *art = followed;
        } else {
            let name = names.take(&sheet.name);
            renamed.insert(std::mem::replace(&mut sheet.name, name.clone()), name);
            art.own.sheets.push(sheet);
        }
    }
    let of_layers = fresh.layers.iter_mut().flat_map(|layer| &mut layer.sheets);
    for name in of_layers.chain(fresh.own.sprites.iter_mut().map(|sprite| &mut sprite.sheet)) {
        renamed.get(name).into_iter().for_each(|new| name.clone_from(new));
    }
}

/// Each of the designer's layers stays after the one that it followed. The map's keep their side of
/// the player and whether games show them, which the map cannot state.
fn layers(old: &[ArtLayer], mut layers: Vec<ArtLayer>) -> Vec<ArtLayer> {
    let mut names = FreeNames::besides(old.iter().chain(&layers).map(|it| &*it.name));
    // With nothing from a map to follow, they go on top.
    let mut next = if old.iter().any(|it| it.imported) { 0 } else { layers.len() };
    for layer in old {
        let namesake = layers.iter().position(|it| it.name == layer.name);
        match namesake {
            Some(place) if layer.imported || !layer.has_art() => {
                layers[place].front = layer.front;
                // Once a layer is split into what is seen and what is not, its name means another thing.
                let is_same = parts(old, &layer.name) == parts(&layers, &layer.name);
                if is_same && (layer.imported || layer.invisible) {
                    (layers[place].invisible, layers[place].guide) = (layer.invisible, layer.guide);
                }
                next = place + 1;
            }
            None if layer.imported => {}
            _ => {
                let name = namesake.map_or(layer.name.clone(), |_| names.take(&layer.name));
                layers.insert(next, ArtLayer { name, ..layer.clone() });
                next += 1;
            }
        }
    }
    layers
}

/// How many layers stand for the same one of the map as that one.
fn parts(layers: &[ArtLayer], name: &str) -> usize {
    layers.iter().filter(|it| layer_in_map(&it.name) == layer_in_map(name)).count()
}
