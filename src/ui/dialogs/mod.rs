//! What opens over the window. Only one dialog is open at a time.

mod forms;
mod frame;
mod image;
mod import;
mod keys;
mod link;
mod naming;
mod palette;
mod path;
mod picker;
mod question;
mod stamps;

use egui::Context;
use frame::{beside_canvas, dialog};
use naming::{NameForm, NameOf};
pub use picker::{Chooser, Choosing};

use crate::editor::{Dialog, Editor, FileVerb, ImportVerb, NewImage, Purpose, StampVerb, ToolVerb};
use crate::host::file_name;

enum Open {
    Palette(palette::Palette),
    Keys,
    Repeat(forms::Repeat),
    Breakpoints(forms::Breakpoints),
    Stamps,
    Name(NameForm),
    Image(Box<NewImage>),
    Link(String),
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<Open>,
    picker: picker::Picker,
}

impl Dialogs {
    pub fn pick_with(&mut self, chooser: Chooser) {
        self.picker.chooser = Some(chooser);
    }

    pub fn is_open(&self, editor: &Editor) -> bool {
        self.open.is_some()
            || self.picker.is_open()
            || editor.files().prompt().is_some()
            || editor.files().import().is_some()
    }

    pub fn open(&mut self, dialog: Dialog, editor: &Editor) {
        self.open = match dialog {
            Dialog::Palette => Some(Open::Palette(palette::Palette::default())),
            Dialog::Keys => Some(Open::Keys),
            Dialog::Repeat => Some(Open::Repeat(forms::Repeat::new(editor))),
            Dialog::Breakpoints => Some(Open::Breakpoints(forms::Breakpoints::default())),
            Dialog::Stamps => {
                editor.ask(FileVerb::Stamp(StampVerb::List));
                Some(Open::Stamps)
            }
            Dialog::NameStamp => Some(Open::Name(NameForm::new(NameOf::Stamp))),
            Dialog::RenameLevel => Some(Open::Name(NameForm::new(NameOf::Level))),
            Dialog::NameNextLevel => Some(Open::Name(NameForm::new(NameOf::NextLevel))),
            Dialog::OpenLink => Some(Open::Link(String::new())),
            Dialog::Search
            | Dialog::Greeting
            | Dialog::Folder
            | Dialog::Replays
            | Dialog::Layers => None,
        };
    }

    pub fn ask_about(&mut self, image: Box<NewImage>) {
        self.open = Some(Open::Image(image));
    }

    pub fn pick(&mut self, editor: &Editor, purpose: Purpose) {
        self.picker.start(editor, purpose);
    }

    pub fn show(&mut self, ctx: &Context, editor: &Editor) {
        if editor.files().prompt().is_some() {
            return question::show(ctx, editor);
        }
        if self.picker.is_open() {
            return self.picker.show(ctx, editor);
        }
        if let Some(title) =
            editor.files().import().map(|import| format!("Import {}", file_name(&import.path)))
        {
            if dialog(ctx, &title, 940.0, |ui| import::show(ui, editor)) {
                editor.ask(FileVerb::Import(ImportVerb::Cancel));
            }
            return;
        }
        self.open.take_if(|open| match open {
            Open::Palette(palette) => dialog(ctx, "Commands", 460.0, |ui| palette.show(ui, editor)),
            Open::Keys => dialog(ctx, "Keys", 780.0, |ui| keys::show(ui, editor)),
            Open::Repeat(form) => {
                let closes =
                    beside_canvas(ctx, "Repeat the selection", 264.0, |ui| form.show(ui, editor));
                if closes {
                    editor.ask(ToolVerb::PlanRepeat(None));
                }
                closes
            }
            Open::Stamps => {
                dialog(ctx, "Stamps", stamps::GALLERY_WIDTH, |ui| stamps::gallery(ui, editor))
            }
            Open::Name(form) => dialog(ctx, form.title(), 340.0, |ui| form.show(ui, editor)),
            Open::Link(text) => {
                dialog(ctx, "Open a link", 440.0, |ui| link::show(ui, editor, text))
            }
            Open::Image(new) => {
                let title = format!("Add {}", file_name(&new.path));
                dialog(ctx, &title, image::WIDTH, |ui| image::show(ui, editor, new))
            }
            Open::Breakpoints(form) => {
                dialog(ctx, "Breakpoints", 340.0, |ui| form.show(ui, editor))
            }
        });
    }
}
