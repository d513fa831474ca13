//! A sheet's page: its image, and how that is cut.

use egui::{Label, Ui};

use super::page::room_left;
use crate::editor::{ArtDetail, ArtVerb, Destination, Editor, FileVerb, KitName, Property};
use crate::geometry::Axis;
use crate::host::file_name;
use crate::images::ImageFlaw;
use crate::level::art::Sheet;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, TextBox, art, pair};

pub fn show(ui: &mut Ui, editor: &Editor, sheet: &Sheet) {
    image(ui, editor, sheet);
    let of = |detail| Property::Art(KitName::Sheet(sheet.name.clone()), detail);
    widgets::row(ui, "Tile size", "In pixels", |ui| {
        let [x, y] = Axis::BOTH.map(ArtDetail::Tile).map(of);
        pair(ui, editor, [(x, "Tile width", "w"), (y, "Tile height", "h")]);
    });
    widgets::row(ui, "Margin", "Pixels to the left of the first tile, and above it", |ui| {
        let [x, y] = Axis::BOTH.map(ArtDetail::Margin).map(of);
        pair(ui, editor, [(x, "Margin x", "x"), (y, "Margin y", "y")]);
    });
    let singles = [
        (ArtDetail::Spacing, "Spacing", "px", "Pixels between two tiles"),
        (ArtDetail::Scale, "Scale", "u/px", "How large a pixel is in the level"),
    ];
    for (detail, name, unit, help) in singles {
        widgets::row(ui, name, help, |ui| {
            TextBox::new(of(detail), name).unit(unit).show(ui, editor)
        });
    }
    widgets::row(ui, "See-through", "A colour of the image that stands for nothing", |ui| {
        TextBox::new(of(ArtDetail::SeeThrough), "See-through colour").hint("None").show(ui, editor)
    });
    let [width, height] = sheet.tile_size().to_f32().map(|it| crate::scene::brief(it.into()));
    widgets::empty(
        ui,
        &format!("{} × {} tiles, each {width} × {height} units", sheet.columns(), sheet.rows()),
    );
    art::SheetView::new(sheet, room_left(ui)).show(ui, editor);
}

fn image(ui: &mut Ui, editor: &Editor, sheet: &Sheet) {
    let relink = || editor.ask(FileVerb::Relink(sheet.name.clone()));
    widgets::row(ui, "Image", "", |ui| {
        let name = Label::new(file_name(sheet.image.as_ref())).truncate();
        widgets::sized(ui, ui.available_width() - 30.0, |ui| ui.add(name));
        if widgets::small_action(ui, Icon::FolderOpen, "Choose another image…") {
            relink();
        }
    });
    match editor.images().get(&sheet.image, sheet.see_through).map(|it| it.dimensions()) {
        Err(ImageFlaw::Pending) => {}
        Err(flaw) => {
            let text = format!("{}: {flaw}", sheet.image);
            widgets::remark(ui, Icon::TriangleAlert, Role::Caution, &text);
            if ui.button("Locate the image…").clicked() {
                relink();
            }
        }
        Ok(size) if size != sheet.size => resizing(ui, editor, sheet, size),
        Ok(_) => {}
    }
}

fn resizing(ui: &mut Ui, editor: &Editor, sheet: &Sheet, size: (u32, u32)) {
    let mut text =
        format!("It is now {} × {}, and was {} × {}.", size.0, size.1, sheet.size.0, sheet.size.1);
    let is_renumbered = Sheet { size, ..sheet.clone() }.columns() != sheet.columns();
    let name = KitName::Sheet(sheet.name.clone());
    if is_renumbered && editor.document().destination_of(&name) == Destination::File {
        text += " Tiles that are painted in other levels would shift.";
    }
    widgets::remark(ui, Icon::TriangleAlert, Role::Caution, &text);
    if ui
        .button("Take up the new size")
        .on_hover_text("Every tile of this level stays as it is")
        .clicked()
    {
        editor.ask(ArtVerb::Resize(sheet.name.clone(), size));
    }
}
