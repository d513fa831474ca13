//! A level's art, brought up to date with its map's.

use foldhash::{HashMap, HashSet};

use super::names::FreeNames;
use super::sprites::IMPORTED_PREFIX;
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
    art.layers.retain(|layer| !layer.imported);
    art.own.sprites.retain(|it| {
        let is_taken_over = it.kind.is_some() || !it.tag.is_empty() || is_worn(&it.name);
        !is_imported_look(&it.name) || is_taken_over && !is_replaced(&it.name)
    });

    let the_maps = sheets_of(
        old.layers.iter().filter(|it| it.imported),
        old.own.sprites.iter().filter(|it| is_imported_look(&it.name)),
    );
    let mut in_use = sheets_of(art.layers.iter(), art.own.sprites.iter());
    in_use.extend(art.own.skins.iter().map(|it| &*it.sheet));
    art.own.sheets.retain(|it| !the_maps.contains(&*it.name) || in_use.contains(&*it.name));
    add_sheets(&mut art, &mut fresh);
    art.own.sprites.append(&mut fresh.own.sprites);
    art.layers = layers(&old.layers, fresh.layers);
    art
}

/// A sheet from the map takes the place of one with its name and its image, so that what the
/// designer painted with it follows the map's tileset. Any other namesake keeps its name.
fn add_sheets(art: &mut Art, fresh: &mut Art) {
    let taken = art.kits().chain([&fresh.own]).flat_map(|kit| &kit.sheets).map(|it| &*it.name);
    let (mut names, mut renamed) = (FreeNames::besides(taken), HashMap::default());
    for mut sheet in std::mem::take(&mut fresh.own.sheets) {
        if art
            .sheet(&sheet.name)
            .is_some_and(|it| (&it.image, it.tile) != (&sheet.image, sheet.tile))
        {
            let name = names.take(&sheet.name);
            renamed.insert(std::mem::replace(&mut sheet.name, name.clone()), name);
        }
        match art.own.sheets.iter_mut().find(|it| it.name == sheet.name) {
            Some(namesake) => *namesake = sheet,
            None => art.own.sheets.push(sheet),
        }
    }
    let of_layers = fresh.layers.iter_mut().flat_map(|layer| &mut layer.sheets);
    for name in of_layers.chain(fresh.own.sprites.iter_mut().map(|sprite| &mut sprite.sheet)) {
        renamed.get(name).into_iter().for_each(|new| name.clone_from(new));
    }
}

/// Each of the designer's layers stays after the one that it followed. The map's keep their side of
/// the player, which the map cannot state.
fn layers(old: &[ArtLayer], mut layers: Vec<ArtLayer>) -> Vec<ArtLayer> {
    let mut names = FreeNames::besides(old.iter().chain(&layers).map(|it| &*it.name));
    // With nothing from a map to follow, they go on top.
    let mut next = if old.iter().any(|it| it.imported) { 0 } else { layers.len() };
    for layer in old {
        let namesake = layers.iter().position(|it| it.name == layer.name);
        let holds_art = layer.picture.is_some() || layer.fill.is_some() || !layer.rows.is_empty();
        match namesake {
            Some(place) if layer.imported || !holds_art => {
                layers[place].front = layer.front;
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
