//! Asks what an image is for. The guess is filled in, so that Enter is often all that it takes.

use egui::{DragValue, Key, Rect, Sense, Ui, vec2};

use super::frame::{buttons, confirm};
use crate::editor::{Editor, ImageUse, LookTarget, NewImage, Verb, filling_layout};
use crate::level::art::{Arrangement, Sheet, Skin};
use crate::scene::Role;
use crate::ui::icons::{self, Icon};
use crate::ui::widgets::{self, art};
use crate::window::theme::Colored;

pub const WIDTH: f32 = 720.0;
const HEIGHT: f32 = 330.0;
const SAMPLE_HEIGHT: f32 = 112.0;
const FORM_WIDTH: f32 = 300.0;

const USES: [(ImageUse, Icon, &str, &str); 5] = [
    (ImageUse::Skin, Icon::BrickWall, "Skin", "Covers ground of any shape, and follows each edit"),
    (
        ImageUse::Sprite,
        Icon::PersonStanding,
        "Sprite",
        "Stands for the player, an enemy or any object",
    ),
    (ImageUse::Tiles, Icon::Paintbrush, "Tiles to paint with", "For decoration, in a layer"),
    (ImageUse::Picture, Icon::Image, "Picture layer", "A backdrop, which games show too"),
    (ImageUse::Reference, Icon::PencilRuler, "Reference to trace", "Shows in the editor alone"),
];

/// Says whether it is to close.
pub fn show(ui: &mut Ui, editor: &Editor, image: &mut NewImage) -> bool {
    let is_cut = matches!(image.used_as, ImageUse::Skin | ImageUse::Sprite | ImageUse::Tiles);
    // The Enter that ends a typed number only shows the new cut.
    let ends_typing =
        ui.ctx().egui_wants_keyboard_input() && ui.input(|it| it.key_pressed(Key::Enter));
    ui.horizontal_top(|ui| {
        let width = ui.available_width() - FORM_WIDTH - 16.0;
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.set_min_height(HEIGHT + 30.0);
            if is_cut { tiles(ui, editor, image) } else { whole(ui, editor, &image.sheet) }
        });
        ui.add_space(10.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            uses(ui, editor, image);
            ui.add_space(6.0);
            if is_cut {
                form(ui, editor, image);
            }
        });
    });
    buttons(ui, |ui| {
        let is_confirmed = match ends_typing {
            true => widgets::primary_button(ui, &action(image)).clicked(),
            false => confirm(ui, &action(image)),
        };
        if is_confirmed {
            editor.ask(Verb::AddImage(Box::new(image.clone())));
        }
        is_confirmed | ui.button("Cancel").clicked()
    })
}

fn action(image: &NewImage) -> String {
    match (image.used_as, image.audience) {
        (ImageUse::Tiles, _) => "Start painting".into(),
        (ImageUse::Picture, _) => "Add the layer".into(),
        (ImageUse::Reference, _) => "Trace it".into(),
        (_, LookTarget::Kind(kind)) => format!("Dress {}", art::plural(kind).to_lowercase()),
        (_, LookTarget::Selection) => "Dress the selection".into(),
        (_, LookTarget::Nobody) => "Add it".into(),
    }
}

/// Paints a ground for a preview, and gives the room on it.
fn stage(ui: &mut Ui, height: f32) -> Rect {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(area, 5.0, ui.color(Role::Sunken));
    area.shrink(8.0)
}

fn whole(ui: &mut Ui, editor: &Editor, sheet: &Sheet) {
    let room = stage(ui, HEIGHT);
    art::tile(ui, editor, &art::uncut(sheet), 0, art::fitted(sheet.size, room));
    widgets::empty(ui, &format!("{} × {} pixels", sheet.size.0, sheet.size.1));
}

fn tiles(ui: &mut Ui, editor: &Editor, image: &mut NewImage) {
    let NewImage { sheet, used_as, layout, at, .. } = image;
    let (block, hint) = match used_as {
        ImageUse::Skin => (Some(*layout), " · Click to place the block"),
        ImageUse::Sprite => (Some(Arrangement::Single), " · Click its first frame"),
        _ => (None, ""),
    };
    let height = if block.is_some() { HEIGHT - SAMPLE_HEIGHT } else { HEIGHT };
    let view = art::SheetView::new(sheet, height);
    let view = if let Some(block) = block { view.placing(block, *at) } else { view };
    ui.scope(|ui| {
        ui.set_min_height(height);
        *at = view.show(ui, editor).unwrap_or(*at);
    });
    widgets::empty(ui, &format!("{} × {} tiles{hint}", sheet.columns(), sheet.rows()));
    if *used_as == ImageUse::Skin {
        let (skin, room) =
            (Skin { layout: *layout, at: *at, ..Skin::default() }, stage(ui, SAMPLE_HEIGHT));
        art::sample(ui, editor, (&skin, sheet), art::LANDSCAPE, room);
    } else if *used_as == ImageUse::Sprite {
        let room = stage(ui, SAMPLE_HEIGHT);
        art::tile(ui, editor, sheet, *at, art::fitted(sheet.tile, room));
    }
}

fn uses(ui: &mut Ui, editor: &Editor, image: &mut NewImage) {
    for (used_as, icon, name, help) in USES {
        let is_chosen = image.used_as == used_as;
        let item = widgets::list_item(ui, name, is_chosen, |ui| {
            ui.horizontal(|ui| {
                ui.label(icons::tinted(ui, icon, Role::Accent));
                ui.label(name);
            });
            if is_chosen {
                widgets::empty(ui, help);
                ui.add_space(2.0);
            }
        });
        if item.clicked() && !is_chosen {
            image.use_as(used_as, !editor.selection().is_empty());
        }
    }
}

fn pixels(ui: &mut Ui, name: &str, value: &mut u32, range: std::ops::RangeInclusive<u32>) -> bool {
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1);
    ui.add(field.update_while_editing(false)).accessible_name(name).changed()
}

fn form(ui: &mut Ui, editor: &Editor, image: &mut NewImage) {
    let Sheet { size, tile, margin, spacing, .. } = &mut image.sheet;
    let is_recut = widgets::row(ui, "Tile size", "In pixels", |ui| {
        let was_square = tile.0 == tile.1;
        let is_wider = pixels(ui, "Tile width", &mut tile.0, 1..=size.0);
        if is_wider && was_square {
            tile.1 = tile.0.min(size.1);
        }
        ui.label(ui.aside("×"));
        is_wider | pixels(ui, "Tile height", &mut tile.1, 1..=size.1)
    }) | widgets::row(ui, "Margin", "Pixels before the first tile", |ui| {
        let is_moved = pixels(ui, "Margin", &mut margin.0, 0..=size.0);
        if is_moved {
            margin.1 = margin.0;
        }
        ui.label(ui.tinted(" Spacing", Role::Muted)).on_hover_text("Pixels between two tiles");
        is_moved | pixels(ui, "Spacing", spacing, 0..=size.0)
    });
    if is_recut {
        (image.layout, image.at) = (filling_layout(&image.sheet).unwrap_or_default(), 0);
    }
    let kinds = match image.used_as {
        ImageUse::Skin => art::SKINNED,
        ImageUse::Sprite => art::SPRITED,
        _ => return,
    };
    let has_selection = !editor.selection().is_empty();
    image.audience =
        art::audience(ui, image.audience, kinds, has_selection).unwrap_or(image.audience);
    if image.used_as == ImageUse::Skin {
        ui.add_space(2.0);
        image.layout = art::layouts(ui, &image.sheet, image.layout).unwrap_or(image.layout);
        image.at = art::block_at(&image.sheet, image.layout, image.at);
    }
}
