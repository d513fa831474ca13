//! The settings of the level as a whole.

use egui::{Align, Checkbox, Label, Layout, Ui};

use super::physics::section;
use super::props;
use crate::editor::knobs::*;
use crate::editor::{Command, EditVerb, Editor, Owner, Property, Purpose};
use crate::level::{CameraMode, Settings};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, TextBox, pair};

pub fn show(ui: &mut Ui, editor: &Editor) {
    ui.spacing_mut().item_spacing.y = 3.0;
    text(ui, editor, Property::Name, "Name", "The level's title");
    rect(ui, editor, ["Bounds", "Size"], [&BOUNDS_X, &BOUNDS_Y, &BOUNDS_W, &BOUNDS_H]);
    widgets::row(ui, GRID.name, GRID.help, |ui| {
        TextBox::new(Property::Knob(&GRID), GRID.name).unit(GRID.unit).show(ui, editor)
    });
    text(ui, editor, Property::Seed, "Seed", "Decides what spawners make");
    must_be_beatable(ui, editor);
    let tuning = editor.settings().tuning.as_ref().map(|tuning| tuning.file.clone());
    link(ui, editor, "Tuning file", tuning, Purpose::Tuning, |settings| settings.tuning = None);
    first_art(ui, editor);
    let image = editor.settings().editor.image.as_ref().map(|image| image.file.clone());
    link(ui, editor, "Reference", image.clone(), Purpose::Image, |settings| {
        settings.editor.image = None
    });
    if image.is_some() {
        rect(ui, editor, ["Image at", "Image size"], [&IMAGE_X, &IMAGE_Y, &IMAGE_W, &IMAGE_H]);
        widgets::knob(ui, editor, &OPACITY);
    }

    section(ui, editor, Heading::Camera);
    let mode = editor.settings().camera.mode;
    if let Some(mode) = widgets::row(ui, "Moves", "", |ui| {
        widgets::choice(ui, "Moves", Some(mode), CameraMode::CHOICES)
    }) {
        editor.ask(EditVerb::SetCameraMode(mode));
    }
    if mode == CameraMode::Follow
        && editor.settings().first_view().contains(editor.settings().bounds)
    {
        let text = "The view holds the whole level, so it has nowhere to go. Make it smaller.";
        widgets::remark(ui, Icon::TriangleAlert, Role::Caution, text);
    }
    rect(ui, editor, ["View", "View size"], [&VIEW_X, &VIEW_Y, &VIEW_W, &VIEW_H]);
    if editor.settings().camera.view.is_some()
        && widgets::row(ui, "", "", |ui| ui.button("Show the whole level").clicked())
    {
        editor.ask(EditVerb::settings("Reset the view", |settings| settings.camera.view = None));
    }

    section(ui, editor, Heading::Game);
    text(ui, editor, Property::Hint, "Hint", "A line for the game's start screen");
    props::show(ui, editor, Owner::Level);
}

/// Once there is any, it has a tab of its own.
fn first_art(ui: &mut Ui, editor: &Editor) {
    if editor.settings().art.is_empty() {
        widgets::row(ui, "Art", "Or drop an image or an art file on the window", |ui| {
            for (label, purpose) in
                [("An image…", Purpose::Art), ("An art file…", Purpose::ArtFile)]
            {
                widgets::bind(ui.button(label), editor, Command::Pick(purpose));
            }
        });
    }
}

fn must_be_beatable(ui: &mut Ui, editor: &Editor) {
    let (mut on, name) = (editor.settings().beatable, "Needs a route");
    let help = "`cholla check` fails unless the solver finds a route";
    let checkbox = widgets::row(ui, name, help, |ui| ui.add(Checkbox::without_text(&mut on)));
    if checkbox.accessible_name(name).changed() {
        let step = if on { "Require a route" } else { "Stop requiring a route" };
        editor.ask(EditVerb::settings(step, move |settings| settings.beatable = on));
    }
}

fn text(ui: &mut Ui, editor: &Editor, property: Property, label: &str, help: &str) {
    widgets::row(ui, label, help, |ui| TextBox::new(property, label).show(ui, editor));
}

fn rect(ui: &mut Ui, editor: &Editor, labels: [&str; 2], [x, y, w, h]: [&'static Knob; 4]) {
    let half = |knob: &'static Knob, prefix| (Property::Knob(knob), knob.name, prefix);
    widgets::row(ui, labels[0], y.help, |ui| pair(ui, editor, [half(x, "x"), half(y, "y")]));
    widgets::row(ui, labels[1], "", |ui| pair(ui, editor, [half(w, "w"), half(h, "h")]));
}

/// A file that the level names.
fn link(
    ui: &mut Ui,
    editor: &Editor,
    label: &str,
    file: Option<String>,
    purpose: Purpose,
    clear: fn(&mut Settings),
) {
    widgets::row(ui, label, "", |ui| match file {
        None if ui.button("Choose…").accessible_name(purpose.title()).clicked() => {
            editor.ask(Command::Pick(purpose))
        }
        None => {}
        Some(file) => {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::small_action(ui, Icon::X, &format!("Stop using {file}")) {
                    editor.ask(EditVerb::settings("Unlink a file", clear));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(file).truncate())
                });
            });
        }
    });
}
