//! The rules of a level's art. A name that leads nowhere is only a warning, and not among them.

use std::collections::HashSet;

use super::{Checked, PlaceStep, number, pair, rect, require, within};
use crate::geometry::Fixed;
use crate::level::art::{Art, ArtLayer, Kit, Sheet, Skin, Sprite, too_long, too_many_cells};
use crate::level::schema::ranges::{COORDINATE, PERCENT, SIZE, between};
use crate::limits::{self, Grouped};

/// Checks each item, and that no earlier one, nor any in `names`, has its name.
fn each<'a, T>(
    list: &'static str,
    items: &'a [T],
    names: &mut HashSet<&'a str>,
    name_of: impl Fn(&T) -> &str,
    check: impl Fn(&T) -> Checked,
) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| {
        let name = name_of(item);
        let checked = require(!name.is_empty(), "name", || "a name cannot be empty".into())
            .and_then(|()| require(names.insert(name), "name", || "this name is taken".into()))
            .and_then(|()| check(item));
        checked.map_err(|mut invalid| {
            invalid.cause = format!("`{name}`: {}", invalid.cause);
            invalid.inside(PlaceStep::Item(index)).inside(PlaceStep::Field(list))
        })
    })
}

/// Far more than an image may have, so that a level still opens with one that is too large.
const MOST_PIXELS: u32 = 1_000_000;

fn pixels(field: &'static str, least: u32, values: impl Into<[u32; 2]>) -> Checked {
    values.into().into_iter().try_for_each(|value| {
        number(field, Fixed::whole(value.into()), between(least.into(), MOST_PIXELS.into()))
    })
}

fn tiles(field: &'static str, indices: impl IntoIterator<Item = u32>) -> Checked {
    require(indices.into_iter().all(|index| index < limits::SHEET_TILES), field, || {
        format!("`{field}` has a tile beyond the limit of {}", Grouped(limits::SHEET_TILES))
    })
}

fn sheet(sheet: &Sheet) -> Checked {
    pixels("size", 1, sheet.size)?;
    pixels("tile", 1, sheet.tile)?;
    pixels("margin", 0, sheet.margin)?;
    pixels("spacing", 0, [sheet.spacing; 2])?;
    number("scale", sheet.scale, Fixed::from_millionths(1000)..=Fixed::whole(1000))?;
    pair("offset", sheet.offset, COORDINATE)?;
    tiles("animations", sheet.animations.values().flatten().map(|(tile, _)| *tile))
}

fn skin(skin: &Skin) -> Checked {
    tiles("at", [skin.at])?;
    tiles("tiles", skin.tiles.values().copied())?;
    tiles("slopes", skin.slopes.iter().copied())?;
    tiles("under_slope", skin.under_slope)?;
    require(matches!(skin.slopes.len(), 0 | 1 | 3), "slopes", || {
        "`slopes` holds the steep tile, and then perhaps the two gentle ones".into()
    })
}

fn sprite(sprite: &Sprite) -> Checked {
    pair("offset", sprite.offset, COORDINATE)?;
    sprite.size.map_or(Ok(()), |size| pair("size", size, SIZE))?;
    number("fps", sprite.fps, between(0, 1000))?;
    sprite.frames().into_iter().try_for_each(|(field, frames)| tiles(field, frames.iter().copied()))
}

pub fn kit(kit: &Kit) -> Checked {
    require(kit.sheets.len() <= limits::SHEETS, "sheets", || {
        format!("there can be at most {} sheets", Grouped(limits::SHEETS))
    })?;
    each("sheets", &kit.sheets, &mut HashSet::new(), |it| &it.name, sheet)?;
    // An object's `look` may name either.
    let mut looks = HashSet::new();
    each("skins", &kit.skins, &mut looks, |it| &it.name, skin)?;
    each("sprites", &kit.sprites, &mut looks, |it| &it.name, sprite)
}

fn layer(layer: &ArtLayer) -> Checked {
    number("opacity", layer.opacity, PERCENT)?;
    pair("parallax", layer.parallax, between(-100, 100))?;
    pair("anchor", layer.anchor.unwrap_or_default(), COORDINATE)?;
    pair("cell", layer.cell, SIZE)?;
    pair("origin", layer.origin, COORDINATE)?;
    require(layer.rows.width().max(layer.rows.height()) <= limits::LAYER_SIDE, "rows", too_long)?;
    layer.picture.iter().try_for_each(|picture| {
        within("picture", || pixels("size", 1, picture.size).and(rect("rect", picture.rect)))
    })
}

pub fn art(art: &Art) -> Checked {
    kit(&art.own)?;
    require(art.layers.len() <= limits::LAYERS, "layers", || {
        format!("there can be at most {} layers", Grouped(limits::LAYERS))
    })?;
    let cells = art.layers.iter().map(|layer| layer.rows.room());
    require(cells.sum::<usize>() <= limits::CELLS, "layers", too_many_cells)?;
    each("layers", &art.layers, &mut HashSet::new(), |it| &it.name, layer)
}
