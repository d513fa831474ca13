//! What is typed of a sheet, a skin or a sprite.

use super::arithmetic::Formula;
use crate::editor::edit::{Edit, Objection};
use crate::editor::kit::{KitEntry, KitName};
use crate::editor::properties::ArtDetail;
use crate::geometry::{Axis, Fixed};
use crate::level::art::{Art, Color};

enum DetailValue<'a> {
    Pixels(&'a mut u32),
    Number(&'a mut Fixed),
    Text(&'a mut String),
    Color(&'a mut Option<Color>),
}

fn spot(entry: &mut KitEntry, detail: ArtDetail) -> Option<DetailValue<'_>> {
    fn half((x, y): &mut (u32, u32), axis: Axis) -> DetailValue<'_> {
        DetailValue::Pixels(if axis == Axis::X { x } else { y })
    }
    Some(match (entry, detail) {
        (KitEntry::Sheet(sheet), ArtDetail::Tile(axis)) => half(&mut sheet.tile, axis),
        (KitEntry::Sheet(sheet), ArtDetail::Margin(axis)) => half(&mut sheet.margin, axis),
        (KitEntry::Sheet(sheet), ArtDetail::Spacing) => DetailValue::Pixels(&mut sheet.spacing),
        (KitEntry::Sheet(sheet), ArtDetail::Scale) => DetailValue::Number(&mut sheet.scale),
        (KitEntry::Sheet(sheet), ArtDetail::SeeThrough) => {
            DetailValue::Color(&mut sheet.see_through)
        }
        (KitEntry::Sprite(it), ArtDetail::Offset(axis)) => {
            DetailValue::Number(it.offset.on_mut(axis))
        }
        (KitEntry::Sprite(sprite), ArtDetail::Rate) => DetailValue::Number(&mut sprite.fps),
        (KitEntry::Sprite(sprite), ArtDetail::Tag) => DetailValue::Text(&mut sprite.tag),
        _ => return None,
    })
}

pub fn text_of(art: &Art, name: &KitName, detail: ArtDetail) -> Option<String> {
    if detail == ArtDetail::Name {
        return Some(name.text().to_owned());
    }
    Some(match spot(&mut art.entry(name)?, detail)? {
        DetailValue::Pixels(pixels) => pixels.to_string(),
        DetailValue::Number(number) => number.to_string(),
        DetailValue::Text(text) => text.clone(),
        DetailValue::Color(color) => color.map(|it| it.to_string()).unwrap_or_default(),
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
        Some(DetailValue::Pixels(pixels)) => {
            let value = Formula::parse(text)?.apply(Fixed::whole((*pixels).into()));
            let whole =
                u32::try_from(value.floor()).ok().filter(|_| Fixed::whole(value.floor()) == value);
            *pixels = whole.ok_or("Pixels are counted in whole numbers, from 0 up")?;
        }
        Some(DetailValue::Number(number)) => *number = Formula::parse(text)?.apply(*number),
        Some(DetailValue::Text(old)) => text.clone_into(old),
        Some(DetailValue::Color(color)) if text.is_empty() => *color = None,
        Some(DetailValue::Color(color)) => {
            *color = Some(Color::parse(text).ok_or("Write a colour as #rrggbb")?)
        }
        None => {}
    }
    edit.put_entry(entry)
}
