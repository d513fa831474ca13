//! The Art tab: a gallery of skins, sprites and sheets, and a page for each.

mod fitting;
mod gallery;
mod page;
mod sharing;
mod sheet;
mod skin;
mod slots;
mod sprite;

use egui::Ui;

use crate::editor::{Editor, KitEntry, KitName};

#[derive(Default)]
pub struct ArtTab {
    /// While the art has nothing of this name, the gallery shows.
    page: Option<KitName>,
    /// The slot of a skin that the next tile goes to.
    slot: Option<slots::SkinSlot>,
    pose: sprite::SpritePose,
}

impl ArtTab {
    pub fn open(&mut self, name: KitName) {
        *self = Self { page: Some(name), ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) {
        ui.spacing_mut().item_spacing.y = 4.0;
        sharing::state(ui, editor);
        let art = &editor.settings().art;
        let Some(entry) = self.page.as_ref().and_then(|name| art.entry(name)) else {
            gallery::show(ui, editor);
            return sharing::buttons(ui, editor);
        };
        if page::header(ui, editor, &entry.name()) {
            self.page = None;
        }
        match (&entry, art.sheet(entry.sheet())) {
            (KitEntry::Sheet(it), _) => sheet::show(ui, editor, it),
            (KitEntry::Skin(it), Some(sheet)) => skin::show(ui, editor, it, sheet, &mut self.slot),
            (KitEntry::Sprite(it), Some(sheet)) => {
                sprite::show(ui, editor, it, sheet, &mut self.pose)
            }
            (_, None) => page::sheet_choice(ui, editor, &entry),
        }
    }
}
