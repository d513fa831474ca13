//! The menu bar and the context menu, both from the command table.

use egui::{Align, Button, Layout, MenuBar, ScrollArea, Ui};

use super::icons::{self, Icon};
use super::{keyboard, widgets};
use crate::editor::{
    Command, Dialog, EditVerb, Editor, FileVerb, Item, MENUS, MenuEntry, QueryKind, Start, Target,
    object_menus,
};
use crate::host::file_name;
use crate::scene::Role;
use crate::window::theme::{Colored, ROW};

pub fn bar(ui: &mut Ui, editor: &Editor) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, list) in MENUS.iter().filter(|(_, list)| offers_any(editor, list)) {
            ui.menu_button(*name, |ui| within_window(ui, |ui| entries(ui, editor, list)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match editor.tracing() {
                Some(_) => widgets::command_button(ui, editor, Command::MakeLevel, "Make a level"),
                None => {
                    widgets::command_button(ui, editor, Command::PlayGame(Start::Beginning), "Play")
                }
            };
            for command in [Command::Save, Command::Redo, Command::Undo] {
                if editor.offers(command) {
                    widgets::command_icon(ui, editor, command);
                }
            }
            ui.add_space(8.0);
            if editor.is_modified() {
                ui.label(ui.tinted("•", Role::Accent)).on_hover_text("There is unsaved work");
            }
            let place = (editor.files().path().or_else(|| editor.tracing()?.file()))
                .map_or("Not saved in a file yet".into(), |path| path.display().to_string());
            ui.add(egui::Label::new(ui.tinted(editor.files().file_name(), Role::Muted)).truncate())
                .on_hover_text(place);
        });
    });
}

/// A menu that is taller than the room under the bar scrolls.
fn within_window(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().height() - 2.0 * ROW;
    ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, contents);
}

fn offers_any(editor: &Editor, list: &[MenuEntry]) -> bool {
    list.iter().any(|entry| match entry {
        // It is for the keyboard, and not worth a menu.
        MenuEntry::Item(it) => editor.offers(it.command) && it.command != Command::Escape,
        MenuEntry::Menu(_, list) | MenuEntry::Family(_, list) => offers_any(editor, list),
        MenuEntry::RecentFiles | MenuEntry::Line => false,
    })
}

/// Without what is not offered, and without the lines that this leaves with nothing to part.
fn offered<'a>(editor: &Editor, list: &'a [MenuEntry]) -> Vec<&'a MenuEntry> {
    let is_line = |entry: &&MenuEntry| matches!(entry, MenuEntry::Line);
    let mut shown: Vec<_> = list.iter().collect();
    shown.retain(|entry| match entry {
        MenuEntry::Item(it) => editor.offers(it.command),
        MenuEntry::Menu(_, list) | MenuEntry::Family(_, list) => offers_any(editor, list),
        MenuEntry::RecentFiles | MenuEntry::Line => true,
    });
    shown.dedup_by(|a, b| is_line(a) && is_line(b));
    shown.pop_if(|last| is_line(last));
    shown.into_iter().skip_while(is_line).collect()
}

fn entries(ui: &mut Ui, editor: &Editor, list: &[MenuEntry]) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for entry in offered(editor, list) {
        match entry {
            MenuEntry::Item(it) => item(ui, editor, it),
            MenuEntry::Menu(name, list) | MenuEntry::Family(name, list) => {
                ui.menu_button((tick(ui, false), *name), |ui| entries(ui, editor, list));
            }
            MenuEntry::RecentFiles => {
                ui.add_enabled_ui(!editor.preferences().recent.is_empty(), |ui| {
                    ui.menu_button((tick(ui, false), "Open recent"), |ui| recent_files(ui, editor));
                });
            }
            MenuEntry::Line => {
                ui.separator();
            }
        }
    }
}

/// A check mark, or the room for one.
fn tick(ui: &Ui, shown: bool) -> egui::Atom<'static> {
    match shown {
        true => icons::tinted(ui, Icon::Check, Role::Accent).into(),
        false => egui::Atom { size: Some(egui::Vec2::splat(14.0)), ..egui::Atom::default() },
    }
}

fn item(ui: &mut Ui, editor: &Editor, item: &Item) {
    let label = editor
        .detail(item.command)
        .map_or(item.label.clone(), |detail| format!("{} {detail}", item.label));
    let button = Button::new((tick(ui, editor.is_on(item.command) == Some(true)), label.clone()));
    let button = button
        .shortcut_text(keyboard::shortcut(ui.ctx(), item))
        .wrap_mode(egui::TextWrapMode::Extend);
    if ui.add_enabled(editor.can(item.command), button).accessible_name(label).clicked() {
        editor.ask(item.command);
        ui.close();
    }
}

fn recent_files(ui: &mut Ui, editor: &Editor) {
    for path in editor.preferences().recent.clone() {
        if ui.button(file_name(&path)).on_hover_text(path.display().to_string()).clicked() {
            editor.ask(FileVerb::Open(Target::File(path)));
        }
    }
}

/// For the selection, or for the empty canvas.
pub fn context(ui: &mut Ui, editor: &Editor) {
    use Command::*;
    let commands = |ui: &mut Ui, editor: &Editor, commands: &[Command]| {
        commands.iter().filter_map(|command| command.item()).for_each(|it| item(ui, editor, it));
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    if editor.tracing().is_some() {
        return commands(ui, editor, &[FrameSelection, FitLevel, BreakOnContact]);
    } else if editor.selection().is_empty() {
        commands(ui, editor, &[Paste, Show(Dialog::Stamps), SelectAll, FitLevel]);
    } else {
        commands(ui, editor, &[Cut, Copy, Paste, Duplicate, Show(Dialog::Repeat), Delete]);
        ui.separator();
        if editor.can(Ask(QueryKind::CanReach)) {
            for it in
                [QueryKind::CanReach, QueryKind::CanSkip].map(Ask).iter().filter_map(|it| it.item())
            {
                // Without the name of the submenu that it has in the menu bar.
                let label = it.label.rsplit(": ").next().unwrap_or_default().into();
                item(ui, editor, &Item { label, ..it.clone() });
            }
            ui.separator();
        }
        commands(ui, editor, &[Rename, AddPathPoint, SelectSameKind, Show(Dialog::NameStamp)]);
        entries(ui, editor, &object_menus());
        ui.menu_button((tick(ui, false), "Move to layer"), |ui| {
            for layer in editor
                .outline()
                .layers(editor.document())
                .into_iter()
                .filter(|layer| !layer.hidden && !layer.locked)
            {
                if ui.button(widgets::layer_title(&layer.name)).clicked() {
                    editor.ask(EditVerb::MoveToLayer(layer.name.to_string()));
                }
            }
        });
    }
    ui.separator();
    commands(ui, editor, &[Control(Start::Pointer), PlayGame(Start::Pointer)]);
}
