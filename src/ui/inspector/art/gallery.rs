//! All the skins, sprites and sheets, as cards.

use egui::text::{LayoutJob, TextWrapping};
use egui::{FontId, Popup, Rect, Sense, Ui, WidgetInfo, vec2};

use crate::editor::{ArtVerb, Command, Editor, KitEntry, LookSort, Purpose, Request};
use crate::level::art::{Arrangement, Sheet};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, art};
use crate::window::theme::{Colored, SMALL};

/// A card's picture, and the line under it, in points.
const PICTURE: egui::Vec2 = vec2(52.0, 40.0);
const CAPTION: f32 = 15.0;

pub fn show(ui: &mut Ui, editor: &Editor) {
    let kit = editor.settings().art.whole_kit();
    if kit.sheets.is_empty() {
        ui.add_space(4.0);
        widgets::empty(
            ui,
            "Drop a tile sheet on the window, and it dresses every solid. An image can be a sprite too.",
        );
    }
    widgets::command_button(ui, editor, Command::Pick(Purpose::Art), "Add an image…");
    let mut section = |title, new: Option<(&str, LookSort)>, entries: Vec<KitEntry>| {
        if entries.is_empty() && kit.sheets.is_empty() {
            return;
        }
        widgets::heading(ui, title, |ui| {
            new.into_iter().for_each(|it| adder(ui, editor, &kit.sheets, it))
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            entries.iter().for_each(|entry| card(ui, editor, entry));
        });
    };
    let new_skin = Some(("Add a skin", LookSort::Skin(Arrangement::Single)));
    section("Skins", new_skin, kit.skins.iter().cloned().map(KitEntry::Skin).collect());
    let new_sprite = Some(("Add a sprite", LookSort::Sprite));
    section("Sprites", new_sprite, kit.sprites.iter().cloned().map(KitEntry::Sprite).collect());
    section("Sheets", None, kit.sheets.iter().cloned().map(KitEntry::Sheet).collect());
}

/// It asks who is to wear the look, which then has a name that says so.
fn adder(ui: &mut Ui, editor: &Editor, sheets: &[Sheet], (name, cut): (&str, LookSort)) {
    let button = widgets::icon_button(ui, Icon::Plus, name, Role::Muted, None).on_hover_text(name);
    Popup::menu(&button).show(|ui| {
        let kinds = if cut == LookSort::Sprite { art::SPRITED } else { art::SKINNED };
        for (audience, label) in art::audiences(kinds, !editor.selection().is_empty()) {
            if let Some(verb) = ArtVerb::new_look(sheets, cut, audience)
                && ui.button(format!("For {}", label.to_lowercase())).clicked()
            {
                editor.ask(verb);
            }
        }
    });
}

fn card(ui: &mut Ui, editor: &Editor, entry: &KitEntry) {
    let (area, response) = ui.allocate_exact_size(PICTURE + vec2(0.0, CAPTION), Sense::click());
    let (all, name) = (&editor.settings().art, entry.name());
    let title = match entry {
        KitEntry::Sheet(_) => format!("Sheet {}", name.text()),
        KitEntry::Skin(_) => format!("Skin {}", name.text()),
        KitEntry::Sprite(_) => format!("Sprite {}", name.text()),
    };
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &title));
    if !ui.is_rect_visible(area) {
        return;
    }
    let room = Rect::from_min_size(area.min, PICTURE);
    let is_lit = response.hovered() || response.has_focus();
    ui.painter().rect_filled(
        room,
        5.0,
        ui.color(if is_lit { Role::Hovered } else { Role::Raised }),
    );
    if let Some(sheet) = all.sheet(entry.sheet()) {
        picture(ui, editor, entry, sheet, room.shrink(4.0));
    }
    let is_apart = all.shared.is_some() && all.own.entry(&name).is_some();
    let ink = ui.color(if is_apart { Role::Selection } else { Role::Muted });
    let caption = LayoutJob {
        wrap: TextWrapping::truncate_at_width(area.width()),
        ..LayoutJob::simple_singleline(
            name.text().to_owned(),
            FontId::proportional(SMALL - 1.0),
            ink,
        )
    };
    let caption = ui.painter().layout_job(caption);
    ui.painter().galley(room.center_bottom() + vec2(-caption.size().x / 2.0, 1.0), caption, ink);
    let story = match entry.claim() {
        (Some(kind), _) => format!("{title}, for {}", art::plural(kind).to_lowercase()),
        (None, "") => title,
        (None, tag) => format!("{title}, for the tag {tag}"),
    };
    if response.on_hover_text(story).clicked() {
        editor.ask(Request::ShowArt(name));
    }
}

fn picture(ui: &Ui, editor: &Editor, entry: &KitEntry, sheet: &Sheet, room: Rect) {
    let one =
        |sheet: &Sheet, tile| art::tile(ui, editor, sheet, tile, art::fitted(sheet.tile, room));
    match entry {
        KitEntry::Sheet(_) => one(&art::uncut(sheet), 0),
        KitEntry::Sprite(sprite) => one(sheet, sprite.idle.first().copied().unwrap_or(0)),
        KitEntry::Skin(skin) if skin.layout == Arrangement::Single => one(sheet, skin.at),
        KitEntry::Skin(skin) => art::sample(ui, editor, (skin, sheet), art::LUMP, room),
    }
}
