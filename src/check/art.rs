//! Art that cannot be drawn as it is meant. None of it stops a level from opening.

use std::collections::{HashMap, HashSet};

use super::{MOST_OF_A_KIND, Warning};
use crate::geometry::Rect;
use crate::host::pause_every;
use crate::images::{ImageFlaw, Images};
use crate::level::art::{Art, ArtLayer, Joins, Kit, Sheet, Skin};

use crate::level::validate::PlaceStep::{self, Field, Item};
use crate::limits::counted;
use crate::sim::World;

pub struct ArtWarning {
    pub warning: Warning,
    /// The way to the value at fault in the level's file.
    pub place: Vec<PlaceStep>,
}

/// What each image, by the level's name for it, turned out to be: so many pixels wide and high.
pub type ImageSizes = HashMap<String, Result<(u32, u32), ImageFlaw>>;

pub fn image_sizes(art: &Art, images: &Images) -> ImageSizes {
    art.images().map(|name| (name.to_owned(), images.size(name))).collect()
}

pub async fn art_warnings(world: &World, sizes: &ImageSizes) -> Vec<ArtWarning> {
    let art = &*world.settings().art;
    let sheets = art.kits().flat_map(|kit| &kit.sheets).map(|it| (&*it.name, it)).collect();
    let (found, named) = Default::default();
    let mut review = ArtReview { sheets, sizes, bounds: world.settings().bounds, found, named };
    if let Some(shared) = &art.shared {
        if let Some(flaw) = &shared.flaw {
            let message = format!("the art file `{}` cannot be used: {flaw}", shared.file);
            review.note(vec![Field("art")], message);
        }
        let first = review.found.len();
        review.kit(&shared.kit);
        for ArtWarning { warning, place } in &mut review.found[first..] {
            warning.message.insert_str(0, &format!("in `{}`, ", shared.file));
            *place = vec![Field("art")];
        }
    }
    review.kit(&art.own);
    for (place, layer) in art.layers.iter().enumerate() {
        review.layer(place, layer).await;
    }
    // Without the art file its names lead nowhere, which has been said.
    if art.shared.as_ref().is_none_or(|shared| shared.flaw.is_none()) {
        review.looks(world, art).await;
    }
    let mut found = review.found;
    let more = found.len().saturating_sub(MOST_OF_A_KIND + 1);
    found.truncate(MOST_OF_A_KIND + 1);
    if let Some(last) = found.last_mut().filter(|_| more > 0) {
        last.warning.message =
            format!("{} more parts of the art are amiss, starting here", more + 1);
    }
    found
}

struct ArtReview<'a> {
    sheets: HashMap<&'a str, &'a Sheet>,
    sizes: &'a ImageSizes,
    bounds: Rect,
    found: Vec<ArtWarning>,
    /// The images that have been warned of. Many sheets may be cut from one.
    named: HashSet<&'a str>,
}

fn tiles_of(skin: &Skin, sheet: &Sheet) -> impl Iterator<Item = u32> {
    let of_layout = (0..=u8::MAX).map(|joins| skin.tile(Joins(joins), sheet.columns()));
    of_layout.chain(skin.slopes.iter().copied()).chain(skin.under_slope)
}

fn beyond(owner: &str, index: u32, sheet: &Sheet) -> String {
    let tiles = counted(sheet.count() as usize, "tile");
    format!("{owner} has tile {index}, but the sheet `{}` has {tiles}, from 0", sheet.name)
}

impl<'a> ArtReview<'a> {
    fn note(&mut self, place: Vec<PlaceStep>, message: String) {
        self.note_at(place, message, self.bounds);
    }

    fn note_at(&mut self, place: Vec<PlaceStep>, message: String, area: Rect) {
        let warning = Warning { message, objects: Vec::new(), area, fix: None };
        self.found.push(ArtWarning { warning, place });
    }

    fn image(&mut self, place: Vec<PlaceStep>, owner: &str, name: &'a str, recorded: (u32, u32)) {
        let cause = match self.sizes.get(name) {
            Some(Err(flaw)) => format!("cannot be shown: {flaw}"),
            Some(Ok(size @ (width, height))) if *size != recorded => format!(
                "is {width} × {height} pixels, but its `size` says {} × {}",
                recorded.0, recorded.1
            ),
            _ => return,
        };
        if self.named.insert(name) {
            self.note(place, format!("the image `{name}` of {owner} {cause}"));
        }
    }

    fn sheet(&mut self, place: &[PlaceStep], owner: &str, name: &str) -> Option<&'a Sheet> {
        let sheet = self.sheets.get(name).copied();
        if sheet.is_none() {
            self.note(place.into(), format!("{owner} needs the sheet `{name}`, and there is none"));
        }
        sheet
    }

    fn tiles(
        &mut self,
        place: &[PlaceStep],
        owner: &str,
        sheet: &Sheet,
        tiles: impl Iterator<Item = u32>,
    ) {
        if let Some(last) = tiles.max().filter(|last| *last >= sheet.count()) {
            self.note(place.into(), beyond(owner, last, sheet));
        }
    }

    fn kit(&mut self, kit: &'a Kit) {
        for (at, sheet) in kit.sheets.iter().enumerate() {
            let (place, owner) =
                ([Field("sheets"), Item(at)], format!("the sheet `{}`", sheet.name));
            self.image([&place[..], &[Field("image")]].concat(), &owner, &sheet.image, sheet.size);
            let frames = sheet.animations.values().flatten().map(|(tile, _)| *tile);
            self.tiles(&place, "an animation", sheet, frames);
        }
        for (at, skin) in kit.skins.iter().enumerate() {
            let (place, owner) = ([Field("skins"), Item(at)], format!("the skin `{}`", skin.name));
            if let Some(sheet) = self.sheet(&place, &owner, &skin.sheet) {
                self.tiles(&place, &owner, sheet, tiles_of(skin, sheet));
            }
        }
        for (at, sprite) in kit.sprites.iter().enumerate() {
            let (place, owner) =
                ([Field("sprites"), Item(at)], format!("the sprite `{}`", sprite.name));
            if let Some(sheet) = self.sheet(&place, &owner, &sprite.sheet) {
                let frames = sprite.frames().into_iter().flat_map(|(_, frames)| frames);
                self.tiles(&place, &owner, sheet, frames.copied());
            }
        }
    }

    /// Of its tiles, only the first that is amiss is named.
    async fn layer(&mut self, at: usize, layer: &'a ArtLayer) {
        let (place, owner) = ([Field("layers"), Item(at)], format!("the layer `{}`", layer.name));
        if let Some(picture) = &layer.picture {
            let place = [&place[..], &[Field("picture")]].concat();
            self.image(place, &owner, &picture.image, picture.size);
        }
        let sheets: Vec<_> = layer.sheets.iter().map(|it| self.sheet(&place, &owner, it)).collect();
        let counts: Vec<_> = sheets.iter().map(|it| it.map_or(u32::MAX, Sheet::count)).collect();
        for row in 0..layer.rows.height() {
            pause_every(16, row).await;
            let stray = layer.rows.row(row).iter().enumerate().find(|(_, tile)| {
                !tile.is_empty() && counts.get(tile.sheet()).is_none_or(|it| tile.index() >= *it)
            });
            let Some((column, tile)) = stray else { continue };
            let owner = format!("column {} of row {} of {owner}", column + 1, row + 1);
            let message = match sheets.get(tile.sheet()).copied().flatten() {
                Some(sheet) => beyond(&owner, tile.index(), sheet),
                None => {
                    let listed = counted(sheets.len(), "sheet");
                    format!("{owner} has the tile `{tile}`, but the layer lists {listed}, from 0")
                }
            };
            let place = [&place[..], &[Field("rows"), Item(row)]].concat();
            return self.note_at(place, message, layer.cell_rect(column as i64, row as i64));
        }
    }

    /// Each name is warned of once.
    async fn looks(&mut self, world: &World, art: &Art) {
        let skins = art.kits().flat_map(|kit| &kit.skins).map(|it| &*it.name);
        let sprites = art.kits().flat_map(|kit| &kit.sprites).map(|it| &*it.name);
        let mut known: HashSet<_> = skins.chain(sprites).collect();
        for (key, object) in world.entries() {
            pause_every(1024, key as usize).await;
            let look = &object.appearance_or_default().look;
            if !look.is_empty() && known.insert(look) {
                let message =
                    format!("`{}` has the look `{look}`, which is no skin or sprite", object.id);
                let warning = Warning::about(world, key, message);
                let place = vec![Field("objects"), Item(key as usize), Field("look")];
                self.found.push(ArtWarning { warning, place });
            }
        }
    }
}
