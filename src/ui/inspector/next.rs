//! A goal's next level, picked from those in the folder.

use std::path::Path;

use egui::Ui;

use crate::editor::{Dialog, EditVerb, Editor, FileVerb, Purpose, Request, Target};
use crate::host::file_name;
use crate::level::field::{Field, Value};
use crate::level::schema::About;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::theme::Colored;

pub fn show(ui: &mut Ui, editor: &Editor) {
    let (About { label, help, .. }, storage) = (Field::Next.about(), &editor.host().storage);
    let name = match editor.document().summary().value(Field::Next) {
        Some(Value::Text(name)) => Some(name.clone()),
        _ => None,
    };
    let file = name.as_ref().and_then(|name| editor.document().content().next_file(name));
    let exists = file.as_ref().is_some_and(|file| storage.is_file(file));
    let shown = match (&file, name.as_deref()) {
        (Some(file), _) => {
            let role = if exists { Role::Text } else { Role::Bad };
            ui.tinted(storage.link(editor.files().path(), file), role)
        }
        (None, Some("")) => ui.tinted("None", Role::Muted),
        (None, name) => name.unwrap_or("Mixed").into(),
    };
    widgets::row(ui, label, help, |ui| {
        widgets::sized(ui, ui.available_width() - if exists { 30.0 } else { 0.0 }, |ui| {
            widgets::drop_down(ui, label, shown, |ui| {
                if ui.selectable_label(name.as_deref() == Some(""), "None").clicked() {
                    editor.ask(EditVerb::SetField(Field::Next, Field::Next.default_value()));
                }
                levels(ui, editor, file.as_deref());
            });
        });
        if let Some(file) = file.filter(|_| exists)
            && widgets::small_action(ui, Icon::ArrowRight, &format!("Open {}", file_name(&file)))
        {
            editor.ask(FileVerb::Open(Target::File(file)));
        }
    });
}

fn levels(ui: &mut Ui, editor: &Editor, now: Option<&Path>) {
    let all = editor.files().folder().entries().iter().map(|entry| &*entry.placing.path);
    for level in all.filter(|level| Some(*level) != editor.files().path()) {
        let is_next = now.is_some_and(|now| {
            now.file_name() == level.file_name() && editor.host().storage.is_same_file(now, level)
        });
        if ui.selectable_label(is_next, file_name(level)).clicked() {
            editor.ask(FileVerb::Picked(Purpose::NextLevel, Some(level.to_owned())));
        }
    }
    ui.separator();
    if ui.selectable_label(false, "A new level…").clicked() {
        editor.ask(Request::Show(Dialog::NameNextLevel));
    }
    if ui.selectable_label(false, "Another file…").clicked() {
        editor.ask(FileVerb::Pick(Purpose::NextLevel));
    }
}
