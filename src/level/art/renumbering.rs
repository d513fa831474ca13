//! Tiles are counted row by row, so all of their numbers change when an image gets wider.

use super::{Art, ArtLayer, Kit, Sheet, Sprite, TileGrid, TileRef};

/// Each method gives `None` if a tile that is in use has no place any more.
pub struct Renumbering<'a> {
    sheet: &'a str,
    old_columns: u32,
    new_columns: u32,
}

impl<'a> Renumbering<'a> {
    /// For the tiles of `sheet`, once it has that many columns.
    pub fn new(sheet: &'a Sheet, new_columns: u32) -> Self {
        Self { sheet: &sheet.name, old_columns: sheet.columns(), new_columns }
    }

    fn tile(&self, index: u32) -> Option<u32> {
        let (row, column) = (index / self.old_columns, index % self.old_columns);
        (column < self.new_columns).then_some(())?;
        row.checked_mul(self.new_columns)?.checked_add(column)
    }

    fn tiles<'t>(&self, tiles: impl IntoIterator<Item = &'t mut u32>) -> Option<()> {
        tiles.into_iter().try_for_each(|index| self.tile(*index).map(|new| *index = new))
    }

    #[cfg(feature = "editor")]
    pub fn animations(&self, sheet: &mut Sheet) -> Option<()> {
        for (index, mut frames) in std::mem::take(&mut sheet.animations) {
            self.tiles(frames.iter_mut().map(|(tile, _)| tile))?;
            sheet.animations.insert(self.tile(index)?, frames);
        }
        Some(())
    }

    pub fn looks(&self, kit: &mut Kit) -> Option<()> {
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

    /// The level's own looks, and its layers. The art file stays as it is.
    pub fn own_art(&self, art: &mut Art) -> Option<()> {
        self.looks(&mut art.own)?;
        let mut layers =
            art.layers.iter_mut().filter(|it| it.sheets.iter().any(|it| it == self.sheet));
        layers.try_for_each(|layer| self.layer(layer))
    }
}

impl Art {
    /// This art with `sheet` among its own, in the place of any namesake, and with every tile that
    /// is in use counted by its columns. `None` if one of them has no place there.
    pub fn with_sheet(&self, sheet: Sheet) -> Option<Self> {
        let mut art = self.clone();
        if let Some(old) = self.sheet(&sheet.name).filter(|it| it.columns() != sheet.columns()) {
            // The level now numbers the tiles otherwise than the art file's looks do.
            let mut shared = self.shared.as_ref().map(|it| it.kit.clone()).unwrap_or_default();
            shared.sheets.clear();
            shared.skins.retain(|it| it.sheet == sheet.name);
            shared.sprites.retain(|it| it.sheet == sheet.name);
            art.own = shared.overlaid(&self.own);
            Renumbering::new(old, sheet.columns()).own_art(&mut art)?;
        }
        match art.own.sheets.iter_mut().find(|it| it.name == sheet.name) {
            Some(namesake) => *namesake = sheet,
            None => art.own.sheets.push(sheet),
        }
        Some(art)
    }
}
