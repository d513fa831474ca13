//! A file dialog inside the window.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui};

use super::frame::{self, buttons};
use crate::editor::{Editor, Purpose};
use crate::host::{Host, Storage, file_name};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::theme::Colored;

pub struct PathDialog {
    host: Host,
    text: String,
    /// The folder that was last read, with what is in it. `true` marks a folder.
    listing: Option<(PathBuf, Vec<(bool, PathBuf)>)>,
    /// Whether the text was just put there, so that its file name is to be selected.
    is_fresh: bool,
    /// The file that Enter has once declined to replace.
    warned_of: Option<PathBuf>,
}

fn list(storage: &dyn Storage, folder: &Path, extensions: &[&str]) -> Vec<(bool, PathBuf)> {
    let is_wanted = |path: &Path| {
        path.extension()
            .is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
    };
    let paths = storage.list(folder).into_iter();
    let shown = paths
        .filter(|path| !file_name(path).starts_with('.'))
        .map(|path| (storage.is_folder(&path), path));
    let mut entries: Vec<_> =
        shown.filter(|(is_folder, path)| *is_folder || is_wanted(path)).collect();
    entries.sort_by_cached_key(|(is_folder, path)| (!is_folder, file_name(path).to_lowercase()));
    folder.parent().map(|parent| (true, parent.to_owned())).into_iter().chain(entries).collect()
}

impl PathDialog {
    pub fn new(host: &Host, path: &Path) -> Self {
        let mut text = path.display().to_string();
        if host.storage.is_folder(path) && !text.ends_with(MAIN_SEPARATOR) {
            text.push(MAIN_SEPARATOR);
        }
        Self { host: host.clone(), text, listing: None, is_fresh: true, warned_of: None }
    }

    /// A whole path that is typed or pasted after the folder takes its place, as in a shell's prompt.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches('"');
        let text = text.rfind("//").filter(|at| *at > 0).map_or(text, |at| &text[at + 1..]);
        let in_home =
            text.rsplit_once("~/").filter(|(before, _)| before.is_empty() || before.ends_with('/'));
        in_home
            .and_then(|(_, rest)| Some(self.host.storage.home()?.join(rest)))
            .unwrap_or_else(|| text.into())
    }

    /// Says whether it is done, with the choice in `picked`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        purpose: Purpose,
        picked: &mut Option<PathBuf>,
    ) -> bool {
        let mut confirmed = self.entry(ui);
        let path = self.path();
        confirmed |= self.browser(ui, purpose, &path);
        let file = purpose.complete(path.clone());
        let storage = &*self.host.storage;
        let (is_file, is_folder) = (storage.is_file(&file), storage.is_folder(&path));
        let has_folder =
            file.parent().is_some_and(|it| storage.is_folder(it) || it.as_os_str().is_empty());
        let was_warned = self.warned_of.as_ref() == Some(&file);
        let is_guarded = purpose.writes() && is_file && editor.never_replaces(purpose, &file);
        if confirmed && purpose.writes() && is_file && !was_warned {
            (confirmed, self.warned_of, self.is_fresh) = (false, Some(file.clone()), true);
        }
        let (remark, verb) = match (purpose.writes(), is_file) {
            _ if is_folder => ("", None),
            _ if is_guarded => ("The level needs this file. Choose another name.", None),
            (true, true) if was_warned => {
                ("This file exists. Enter again goes on.", Some("Replace"))
            }
            (true, true) => ("This file exists, and will be replaced.", Some("Replace")),
            (true, false) if has_folder => ("", Some("Save")),
            (true, false) => ("There is no such folder.", None),
            (false, true) => ("", Some("Open")),
            (false, false) => ("There is no such file.", None),
        };
        let cancelled = buttons(ui, |ui| {
            let label = verb.unwrap_or(if purpose.writes() { "Save" } else { "Open" });
            confirmed |= ui
                .add_enabled_ui(verb.is_some(), |ui| widgets::primary_button(ui, label))
                .inner
                .clicked();
            let cancelled = ui.button("Cancel").clicked();
            ui.label(ui.tinted(remark, Role::Caution));
            cancelled
        });
        *picked = (confirmed && verb.is_some()).then_some(file);
        if confirmed && verb.is_none() {
            *self = Self::new(&self.host, &path);
        }
        cancelled || picked.is_some()
    }

    /// Says whether Enter was pressed.
    fn entry(&mut self, ui: &mut Ui) -> bool {
        let mut output =
            TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).margin(6).show(ui);
        let response = output.response.response.accessible_name("Path");
        if self.is_fresh && !ui.is_sizing_pass() {
            let name_start = self
                .text
                .rfind(['/', MAIN_SEPARATOR])
                .map_or(0, |at| self.text[..=at].chars().count());
            output.state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(name_start),
                CCursor::new(self.text.chars().count()),
            )));
            output.state.store(ui.ctx(), response.id);
            response.request_focus();
            self.is_fresh = false;
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// Says whether a file was double-clicked.
    fn browser(&mut self, ui: &mut Ui, purpose: Purpose, path: &Path) -> bool {
        let has_name = !self.host.storage.is_folder(path);
        let folder = path.parent().filter(|_| has_name).unwrap_or(path);
        self.listing.take_if(|(listed, _)| listed != folder);
        let (_, entries) = self.listing.get_or_insert_with(|| {
            (folder.to_owned(), list(&*self.host.storage, folder, &purpose.extensions()))
        });
        let (mut clicked, mut confirmed) = (None, false);
        egui::Frame::new().fill(ui.color(Role::Sunken)).corner_radius(6).inner_margin(4).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                frame::list(240.0).show(ui, |ui| {
                    for (is_folder, entry) in entries.iter() {
                        let (icon, name) = match is_folder {
                            true if Some(&**entry) == folder.parent() => {
                                (Icon::FolderUp, "..".into())
                            }
                            true => (Icon::Folder, file_name(entry)),
                            false => (Icon::File, file_name(entry)),
                        };
                        let response = widgets::list_item(ui, &name, entry == path, |ui| {
                            widgets::remark(ui, icon, Role::Muted, &name)
                        });
                        confirmed |= response.double_clicked() && entry == path;
                        // A folder keeps the name that is about to be saved.
                        let name =
                            path.file_name().filter(|_| *is_folder && purpose.writes() && has_name);
                        clicked = response
                            .clicked()
                            .then(|| name.map_or(entry.clone(), |name| entry.join(name)))
                            .or(clicked.take());
                    }
                });
            },
        );
        if let Some(entry) = clicked {
            *self = Self { listing: self.listing.take(), ..Self::new(&self.host, &entry) };
        }
        confirmed
    }
}
