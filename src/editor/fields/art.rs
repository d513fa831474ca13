//! What is typed of a sheet, a skin or a sprite.

use super::arithmetic::Formula;
use crate::editor::edit::{Edit, Objection};
use crate::editor::kit::{KitEntry, KitName};
use crate::editor::properties::ArtDetail;
use crate::geometry::{Axis, Fixed};
use crate::level::art::{Art, Color};

enum Spot<'a> {
    Pixels(&'a mut u32),
    Number(&'a mut Fixed),
    Text(&'a mut String),
    Color(&'a mut Option<Color>),
}

fn spot(entry: &mut KitEntry, detail: ArtDetail) -> Option<Spot<'_>> {
    fn half((x, y): &mut (u32, u32), axis: Axis) -> Spot<'_> {
        Spot::Pixels(if axis == Axis::X { x } else { y })
    }
    Some(match (entry, detail) {
        (KitEntry::Sheet(sheet), ArtDetail::Tile(axis)) => half(&mut sheet.tile, axis),
        (KitEntry::Sheet(sheet), ArtDetail::Margin(axis)) => half(&mut sheet.margin, axis),
        (KitEntry::Sheet(sheet), ArtDetail::Spacing) => Spot::Pixels(&mut sheet.spacing),
        (KitEntry::Sheet(sheet), ArtDetail::Scale) => Spot::Number(&mut sheet.scale),
        (KitEntry::Sheet(sheet), ArtDetail::SeeThrough) => Spot::Color(&mut sheet.see_through),
        (KitEntry::Sprite(it), ArtDetail::Offset(axis)) => Spot::Number(it.offset.on_mut(axis)),
        (KitEntry::Sprite(sprite), ArtDetail::Rate) => Spot::Number(&mut sprite.fps),
        (KitEntry::Sprite(sprite), ArtDetail::Tag) => Spot::Text(&mut sprite.tag),
        _ => return None,
    })
}

pub fn text_of(art: &Art, name: &KitName, detail: ArtDetail) -> Option<String> {
    if detail == ArtDetail::Name {
        return Some(name.text().to_owned());
    }
    Some(match spot(&mut art.entry(name)?, detail)? {
        Spot::Pixels(pixels) => pixels.to_string(),
        Spot::Number(number) => number.to_string(),
        Spot::Text(text) => text.clone(),
        Spot::Color(color) => color.map(|it| it.to_string()).unwrap_or_default(),
    })
}

pub fn apply(
    edit: &mut Edit<'_>,
    name: &KitName,
    detail: ArtDetail,
    text: &str,
) -> Result<(), Objection> {
    let Some(mut entry) = edit.settings().art.entry(name) else { return Ok(()) };
    if detail == ArtDetail::Name {
        return edit.rename_entry(name, text);
    }
    match spot(&mut entry, detail) {
        Some(Spot::Pixels(pixels)) => {
            let value = Formula::parse(text)?.apply(Fixed::whole((*pixels).into()));
            let whole =
                u32::try_from(value.floor()).ok().filter(|_| Fixed::whole(value.floor()) == value);
            *pixels = whole.ok_or("Pixels are counted in whole numbers, from 0 up")?;
        }
        Some(Spot::Number(number)) => *number = Formula::parse(text)?.apply(*number),
        Some(Spot::Text(old)) => text.clone_into(old),
        Some(Spot::Color(color)) if text.is_empty() => *color = None,
        Some(Spot::Color(color)) => {
            *color = Some(Color::parse(text).ok_or("Write a colour as #rrggbb")?)
        }
        None => {}
    }
    edit.put_entry(entry)
}
