//! The tiles that a map's objects show, as sprites.

use foldhash::HashMap;

use super::names::FreeNames;
use super::{MapSheets, SheetTile};
use crate::dress::Stance;
use crate::formats::import::THINGS_AT_ONCE;
use crate::geometry::{Rect, Vec2};
use crate::host::pause_every;
use crate::level::art::{Kit, Sprite};
use crate::level::{Object, validate};

/// The name of each sprite from a map starts so, which tells it from the designer's own.
pub const IMPORTED_PREFIX: &str = "map:";

/// The tile that an object shows, and where.
#[derive(Clone, Copy)]
pub struct WornTile {
    pub tile: SheetTile,
    pub rect: Rect,
    /// Whether the map hides it, or another piece of the same object shows it.
    pub is_hidden: bool,
}

/// Gives each object the look of its tile. Those that look alike share a sprite.
pub async fn dress(
    objects: &mut [Object],
    worn: &[Option<WornTile>],
    sheets: &MapSheets<'_>,
    kit: &mut Kit,
) {
    let taken = kit.sprites.iter().map(|it| &*it.name).chain(kit.skins.iter().map(|it| &*it.name));
    let (mut names, mut looks) = (FreeNames::besides(taken), HashMap::default());
    for (index, (object, worn)) in objects.iter_mut().zip(worn).enumerate() {
        pause_every(THINGS_AT_ONCE, index).await;
        let is_bare = object.appearance_or_default().look.is_empty();
        let Some(WornTile { mut tile, rect, .. }) = worn.filter(|it| is_bare && !it.is_hidden)
        else {
            continue;
        };
        // A sprite is described as it is when it faces right, and the map shows it at rest.
        let faces_left = Stance::at_rest(object).faces_left;
        let across = rect.center().x - object.rect.center().x;
        let offset =
            Vec2 { x: if faces_left { -across } else { across }, y: rect.y - object.rect.y };
        let size = Some(rect.size()).filter(|size| *size != object.rect.size());
        tile.flip = tile.flip.mirrored_if(faces_left);
        let look = looks.entry((tile, offset, size)).or_insert_with(|| {
            let sheet = sheets.get(tile.sheet);
            let name = names.take(&match sheet.count() {
                1 => format!("{IMPORTED_PREFIX}{}", sheet.name),
                _ => format!("{IMPORTED_PREFIX}{}:{}", sheet.name, tile.index),
            });
            let plain = Sprite::new(&name, &sheet.name, tile.index);
            let sprite = Sprite { offset, size, fit: size.is_none(), flip: tile.flip, ..plain };
            let alone = Kit { sprites: vec![sprite], ..Kit::default() };
            validate::kit(&alone).ok()?;
            kit.sprites.extend(alone.sprites);
            Some(name)
        });
        if let Some(look) = look {
            object.appearance.get_or_insert_default().look.clone_from(look);
        }
    }
}
