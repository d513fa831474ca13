//! The selection's look and its colour, which share a row.

use egui::Ui;

use crate::editor::{
    ArtVerb, Command, EditVerb, Editor, FieldVerb, KitEntry, KitName, LookSort, LookTarget,
    Property, Purpose, Request,
};
use crate::geometry::Axis;
use crate::level::field::{Field, Value};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, TextBox, art};
use crate::window::theme::Colored;

/// `None` for mixed values.
fn text_of(editor: &Editor, field: Field) -> Option<String> {
    editor.text_of(&Property::Field(field, Axis::X))
}

pub fn show(ui: &mut Ui, editor: &Editor) {
    let (about, name) = (Field::Look.about(), text_of(editor, Field::Look));
    let worn =
        name.clone().map(KitName::Look).filter(|it| editor.settings().art.entry(it).is_some());
    let shown = match name.as_deref() {
        None => "Mixed".into(),
        Some("") => ui.tinted(about.placeholder, Role::Muted),
        Some(name) => ui.tinted(name, if worn.is_some() { Role::Text } else { Role::Bad }),
    };
    widgets::row(ui, about.label, about.help, |ui| {
        widgets::sized(ui, ui.available_width() - if worn.is_some() { 60.0 } else { 30.0 }, |ui| {
            widgets::drop_down(ui, about.label, shown, |ui| looks(ui, editor, name.as_deref()));
        });
        if let Some(worn) = worn
            && widgets::small_action(ui, Icon::Pencil, &format!("Edit {}", worn.text()))
        {
            editor.ask(Request::ShowArt(worn));
        }
        color(ui, editor);
    });
}

fn looks(ui: &mut Ui, editor: &Editor, now: Option<&str>) {
    let kit = editor.settings().art.whole_kit();
    let names = kit.entries().filter(|it| !matches!(it, KitEntry::Sheet(_))).map(|it| it.name());
    for name in std::iter::once(KitName::Look(String::new())).chain(names) {
        let name = name.text();
        let label = if name.is_empty() { Field::Look.about().placeholder } else { name };
        if ui.selectable_label(now == Some(name), label).clicked() {
            editor.ask(EditVerb::SetField(Field::Look, Value::Text(name.to_owned())));
        }
    }
    ui.separator();
    for (cut, label) in
        [(LookSort::Sprite, "A new sprite"), (LookSort::Skin(Default::default()), "A new skin")]
    {
        if let Some(verb) = ArtVerb::new_look(&kit.sheets, cut, LookTarget::Selection)
            && ui.selectable_label(false, label).clicked()
        {
            editor.ask(verb);
        }
    }
    if ui.selectable_label(false, "From an image…").clicked() {
        editor.ask(Command::Pick(Purpose::Art));
    }
}

fn color(ui: &mut Ui, editor: &Editor) {
    let (label, text) = (Field::Color.about().label, text_of(editor, Field::Color));
    let now = editor.document().selected().next().and_then(|it| it.color());
    let picked = art::color_button(ui, label, now, |ui| {
        ui.horizontal(|ui| {
            TextBox::new(Property::Field(Field::Color, Axis::X), "Colour code")
                .hint("#rrggbb")
                .width(110.0)
                .show(ui, editor);
            if text.as_deref() != Some("") && ui.button("No colour").clicked() {
                editor.ask(EditVerb::SetField(Field::Color, Field::Color.default_value()));
                ui.close();
            }
        });
        if editor.fields().holds_a_slider() && !ui.input(|it| it.pointer.any_down()) {
            editor.ask(FieldVerb::LetGo("Change the colour"));
        }
    });
    if let Some(color) = picked {
        editor.ask(FieldVerb::SlideField(Field::Color, Value::Text(color.to_string())));
    }
}
