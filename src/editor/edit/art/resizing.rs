//! Tiles are counted row by row, so all of their numbers change when an image gets wider.

use super::{kit_at, writable};
use crate::editor::document::Destination;
use crate::editor::edit::{Edit, Objection};
use crate::editor::kit::{KitEntry, KitName};
use crate::level::art::{Art, ArtLayer, Kit, Sheet, Sprite, TileGrid, TileRef};

/// Each method gives `None` if a tile that is in use has no place any more.
struct Renumbering<'a> {
    sheet: &'a str,
    old_columns: u32,
    new_columns: u32,
}

impl Renumbering<'_> {
    fn tile(&self, index: u32) -> Option<u32> {
        let (row, column) = (index / self.old_columns, index % self.old_columns);
        (column < self.new_columns).then_some(())?;
        row.checked_mul(self.new_columns)?.checked_add(column)
    }

    fn tiles<'t>(&self, tiles: impl IntoIterator<Item = &'t mut u32>) -> Option<()> {
        tiles.into_iter().try_for_each(|index| self.tile(*index).map(|new| *index = new))
    }

    fn animations(&self, sheet: &mut Sheet) -> Option<()> {
        for (index, mut frames) in std::mem::take(&mut sheet.animations) {
            self.tiles(frames.iter_mut().map(|(tile, _)| tile))?;
            sheet.animations.insert(self.tile(index)?, frames);
        }
        Some(())
    }

    fn looks(&self, kit: &mut Kit) -> Option<()> {
        for skin in kit.skins.iter_mut().filter(|it| it.sheet == self.sheet) {
            let slopes = skin.slopes.iter_mut().chain(&mut skin.under_slope);
            self.tiles(skin.tiles.values_mut().chain(slopes).chain([&mut skin.at]))?;
        }
        for sprite in kit.sprites.iter_mut().filter(|it| it.sheet == self.sheet) {
            let Sprite { idle, run, jump, climb, active, .. } = sprite;
            self.tiles([idle, run, jump, climb, active].into_iter().flatten())?;
        }
        Some(())
    }

    fn layer(&self, layer: &mut ArtLayer) -> Option<()> {
        let cell = |&tile: &TileRef| match layer.sheets.get(tile.sheet()) {
            Some(sheet) if sheet == self.sheet && !tile.is_empty() => {
                TileRef::new(tile.sheet(), self.tile(tile.index())?, tile.flip())
            }
            _ => Some(tile),
        };
        let rows =
            (0..layer.rows.height()).map(|row| layer.rows.row(row).iter().map(cell).collect());
        layer.rows = TileGrid::from_rows(rows.collect::<Option<Vec<_>>>()?);
        Some(())
    }

    fn art(&self, art: &mut Art, destination: Destination) -> Option<()> {
        if destination == Destination::File {
            self.looks(writable(&mut art.shared)?)?;
        } else {
            // The level now numbers the tiles otherwise than the art file's looks do.
            let whole = art.whole_kit();
            whole.entries().filter(|it| it.sheet() == self.sheet).for_each(|it| art.own.put(it));
        }
        self.looks(&mut art.own)?;
        let mut layers =
            art.layers.iter_mut().filter(|it| it.sheets.iter().any(|it| it == self.sheet));
        layers.try_for_each(|layer| self.layer(layer))
    }
}

impl Edit<'_> {
    pub fn resize_sheet(&mut self, name: &str, size: (u32, u32)) -> Result<(), Objection> {
        let Some(old) = self.settings().art.sheet(name).filter(|it| it.size != size) else {
            return Ok(());
        };
        let destination = self.destination_of(&KitName::Sheet(name.to_owned()));
        let (mut art, mut new) = (Art::clone(&self.settings().art), Sheet { size, ..old.clone() });
        let renumbering =
            Renumbering { sheet: name, old_columns: old.columns(), new_columns: new.columns() };
        if old.columns() != new.columns() {
            (renumbering
                .animations(&mut new)
                .and_then(|()| renumbering.art(&mut art, destination)))
            .ok_or_else(|| format!("`{name}` has tiles in use that an image of this size lacks"))?;
        }
        if old.columns() != new.columns() && destination == Destination::File {
            self.warn_of_other_levels(&KitName::Sheet(name.to_owned()), "will shift");
        }
        kit_at(&mut art, destination).put(KitEntry::Sheet(new));
        self.preview_art(|it| *it = art)
    }
}
