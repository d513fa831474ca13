//! What a control says of the level's tuning file: where its changes go, and whether the level
//! overrides the file's value.

use egui::{Button, RichText, Sense, Ui};

use super::sensing_icon;
use crate::editor::{Destination, EditVerb, Editor};
use crate::host::file_name;
use crate::level::SettingField;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::window::theme::Colored;

/// A choice of where changes go, between the level and the `file` that it shares.
pub fn destination(ui: &mut Ui, label: &str, file: &str, now: Destination) -> Option<Destination> {
    let file = file_name(file.as_ref());
    let own = format!("A change overrides {file} in this level alone");
    let shared = format!("A change is saved in {file} at once, for every level that uses it");
    let all = [(Destination::Level, "This level", own), (Destination::File, &file, shared)];
    super::row(ui, label, "An override stays this level's own either way", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let clicked = all.into_iter().filter(|(it, label, help)| {
            let text = ui.tinted(*label, if *it == now { Role::Text } else { Role::Muted });
            ui.add(Button::selectable(*it == now, text).truncate()).on_hover_text(help).clicked()
        });
        clicked.fold(None, |_, (it, ..)| Some(it))
    })
}

/// A control of settings that the level's tuning file holds.
pub struct Tuned<'a> {
    editor: &'a Editor,
    name: &'a str,
    file: String,
    /// Those of its settings that are the level's own.
    overrides: Vec<SettingField>,
}

impl<'a> Tuned<'a> {
    /// `None` if no tuning file has a say in those settings.
    pub fn of(
        editor: &'a Editor,
        name: &'a str,
        settings: impl IntoIterator<Item = SettingField>,
    ) -> Option<Self> {
        let (level, tuning) = (editor.settings(), editor.settings().shared_tuning()?);
        let mut settings = settings.into_iter().filter(|it| tuning.get(*it).is_some()).peekable();
        settings.peek()?;
        let overrides = settings.filter(|it| level.overridden(*it).is_some()).collect();
        Some(Self { editor, name, file: file_name(tuning.file.as_ref()), overrides })
    }

    pub fn is_overridden(&self) -> bool {
        !self.overrides.is_empty()
    }

    pub fn title(&self, ui: &Ui) -> RichText {
        ui.tinted(self.name, if self.is_overridden() { Role::Selection } else { Role::Text })
    }

    /// For a tooltip. `shared` is the file's value.
    pub fn story(&self, shared: &str) -> String {
        let file = &self.file;
        match self.editor.document().tuning_target() {
            _ if self.is_overridden() => format!("Overridden in this level; {file} has {shared}"),
            Destination::Level => format!("From {file}. A change overrides it in this level"),
            Destination::File => {
                format!("A change is saved in {file}, for every level that uses it")
            }
        }
    }

    /// The two buttons of an override.
    pub fn buttons(&self, ui: &mut Ui) {
        let (name, file) = (self.name.to_lowercase(), &self.file);
        let mut button = |icon, label: String, verb: fn(Vec<SettingField>) -> EditVerb| {
            let response = sensing_icon(ui, Sense::CLICK, icon, &label, Role::Selection, None);
            if response.on_hover_text(label).clicked() {
                self.editor.ask(verb(self.overrides.clone()));
            }
        };
        if self.is_overridden() {
            button(Icon::X, format!("Drop the override of {name}"), EditVerb::DropOverrides);
            button(Icon::Upload, format!("Publish {name} to {file}"), EditVerb::PublishOverrides);
        }
    }
}
