//! Asking for the name of a file that lies beside the level's.

use egui::{Label, Ui};

use super::frame::{buttons, confirm, sole_field};
use crate::editor::{Command, Editor, FileVerb, Purpose, StampVerb, objection_to_name};
use crate::limits::counted;
use crate::scene::Role;
use crate::ui::widgets;
use crate::window::theme::Colored;

#[derive(Clone, Copy)]
pub enum NameOf {
    Stamp,
    Level,
    NextLevel,
}

pub struct NameForm {
    subject: NameOf,
    text: String,
}

/// What a dialog shows for a level that has no file. Says whether to close.
pub fn without_a_file(ui: &mut Ui, editor: &Editor) -> bool {
    ui.add(Label::new("This takes a folder, and the level has not been saved in one yet.").wrap());
    buttons(ui, |ui| {
        let saves = confirm(ui, "Save the level…");
        if saves {
            editor.ask(Command::Save);
        }
        ui.button("Cancel").clicked() || saves
    })
}

impl NameForm {
    pub fn new(subject: NameOf) -> Self {
        Self { subject, text: String::new() }
    }

    pub fn title(&self) -> &'static str {
        match self.subject {
            NameOf::Stamp => Purpose::Stamp.title(),
            NameOf::Level => "Rename the level",
            NameOf::NextLevel => "Add the next level",
        }
    }

    /// Says whether to close.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        if editor.files().path().is_none() {
            return without_a_file(ui, editor);
        }
        let (deed, verb, note): (_, fn(String) -> FileVerb, _) = match self.subject {
            NameOf::Stamp => {
                let objects = counted(editor.selection().len(), "object");
                let note = format!("{objects}, for every level in this folder");
                ("Save the stamp", |name| FileVerb::Stamp(StampVerb::Save(name)), note)
            }
            NameOf::Level => {
                ("Rename", FileVerb::Rename, "The links to it from this folder follow".into())
            }
            NameOf::NextLevel => {
                let note = "It starts with this level's tuning and art";
                ("Add the level", FileVerb::AddNextLevel, note.into())
            }
        };
        let entered = sole_field(ui, "File name", "Name", &mut self.text);
        let objection = objection_to_name(&self.text);
        match objection.as_ref().filter(|_| !self.text.is_empty()) {
            Some(objection) => ui.label(ui.aside(objection).color(ui.color(Role::Bad))),
            None => ui.label(ui.aside(note)),
        };
        buttons(ui, |ui| {
            let button = |ui: &mut Ui| widgets::primary_button(ui, deed).clicked();
            let clicked = ui.add_enabled_ui(objection.is_none(), button).inner;
            let is_done = objection.is_none() && (clicked || entered);
            if is_done {
                editor.ask(verb(self.text.clone()));
            }
            ui.button("Cancel").clicked() || is_done
        })
    }
}
