//! A skin's page: its layout, and the tiles that differ from that.

use egui::Ui;

use super::page::{room_left, sheet_choice};
use super::slots::{self, SkinSlot};
use crate::editor::{ArtVerb, Editor, KitEntry};
use crate::level::art::{Sheet, Skin};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, art};
use crate::window::theme::Colored;

pub fn show(ui: &mut Ui, editor: &Editor, skin: &Skin, sheet: &Sheet, slot: &mut Option<SkinSlot>) {
    let change = |label, change: &dyn Fn(&mut Skin)| {
        let mut skin = skin.clone();
        change(&mut skin);
        editor.ask(ArtVerb::Put(label, Box::new(KitEntry::Skin(skin))));
    };
    if let Some(audience) = art::audience(ui, skin.kind.into(), art::SKINNED, false) {
        change("Change who wears a skin", &|it| it.kind = audience.kind());
    }
    sheet_choice(ui, editor, &KitEntry::Skin(skin.clone()));
    if let Some(layout) = art::layouts(ui, sheet, skin.layout) {
        *slot = None;
        change("Change the layout", &|it| {
            (it.layout, it.at) = (layout, art::block_at(sheet, layout, it.at))
        });
    }
    slots::diagram(ui, editor, skin, sheet, slot);
    let Some(chosen) = *slot else {
        ui.horizontal(|ui| ui.label(ui.aside("Click to place the block, or pick a slot first")));
        let view = art::SheetView::new(sheet, room_left(ui)).placing(skin.layout, skin.at);
        if let Some(at) = view.show(ui, editor) {
            change("Place a skin's block", &|it| it.at = at);
        }
        return;
    };
    ui.horizontal(|ui| {
        ui.label(
            ui.aside(format!("Click a tile for the {}", chosen.name()))
                .color(ui.color(Role::Selection)),
        );
        if chosen.is_set(skin) && widgets::small_action(ui, Icon::Undo2, "Clear the slot") {
            change("Clear a slot", &|it| chosen.clear(it));
        }
    });
    let marks = chosen.tile(skin, sheet).map(|tile| (tile, String::new()));
    let view = art::SheetView::new(sheet, room_left(ui)).picking(marks.into_iter().collect());
    if let Some(tile) = view.show(ui, editor) {
        *slot = None;
        change("Fill a slot", &|it| chosen.set(it, tile));
    }
}
