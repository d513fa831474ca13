//! The workbench, and all that has to pass between it and the page.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cholla::editor::{Editor, Handover, Purpose};
use cholla::formats::Format;
use cholla::host::{Satchel, SatchelChange, Storage, file_name};
use cholla::scene::Theme;
use cholla::ui::{Choosing, Workbench};
use eframe::egui::Context;

use crate::page::{Errand, Page, PickMode, PickRequest, Status, json};

pub const DATA_FOLDER: &str = "/cholla";
const RECOVERY_FOLDER: &str = "/cholla/recovery";

pub struct Site {
    pub workbench: Workbench,
    pub ctx: Context,
    /// What the page's picker was last shown for.
    pub purpose: Rc<Cell<Purpose>>,
    /// The file that was last picked to be written, until it is written or refused.
    pub picked: Option<PathBuf>,

    satchel: Satchel,
    page: Page,
    status: Status,
    /// The revisions that the lists in the status are of, and the map that was being imported.
    listed: Option<(u64, u64, u64, Option<PathBuf>)>,
}

pub fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn request(editor: &Editor, purpose: Purpose) -> PickRequest {
    let mode = match purpose {
        Purpose::Folder => PickMode::Folder,
        Purpose::Open | Purpose::Import | Purpose::ArtFile | Purpose::NextLevel => PickMode::Files,
        _ if purpose.writes() => PickMode::Save,
        _ => PickMode::File,
    };
    // The files that come with another are of many sorts.
    let takes_any = matches!(mode, PickMode::Files | PickMode::Folder);
    PickRequest {
        title: purpose.title(),
        mode,
        name: editor.suggestion(purpose).1,
        extensions: if takes_any { Vec::new() } else { purpose.extensions() },
        wants_name: !matches!(purpose, Purpose::Export(_)) && !editor.files().is_first_save(),
        needs_runtime: purpose == Purpose::Export(Format::Html),
    }
}

impl Site {
    pub fn new(ctx: &Context, editor: Editor, satchel: Satchel, page: Page) -> Self {
        let purpose = Rc::new(Cell::new(Purpose::Open));
        let (last, picker) = (Rc::clone(&purpose), page.clone());
        let choose = move |editor: &Editor, purpose| {
            if purpose == Purpose::Kept {
                return Choosing::InWindow;
            }
            last.set(purpose);
            picker.pick(&json(&request(editor, purpose)));
            Choosing::Elsewhere
        };
        Self {
            workbench: Workbench::new(ctx, editor).picking_with(Box::new(choose)),
            ctx: ctx.clone(),
            purpose,
            picked: None,

            satchel,
            page,
            status: Status::default(),
            listed: None,
        }
    }

    pub fn editor(&self) -> &Editor {
        &self.workbench.editor
    }

    pub fn handover(&self) -> Handover<'_> {
        Handover { editor: self.editor(), satchel: &self.satchel }
    }

    /// Tells the page of all that has changed.
    pub fn report(&mut self) {
        let status = self.status();
        if status != self.status {
            self.page.show(&json(&status));
            self.status = status;
        }
        self.report_files();
        let is_asking = self.editor().files().prompt().is_some();
        if let Some(refused) = self.picked.take_if(|_| !is_asking) {
            self.page.unpick(&text(&refused));
        }
    }

    pub fn report_files(&mut self) {
        for change in self.satchel.take_changes() {
            let errand = self.errand(&change).name();
            let (bytes, modified) = (change.bytes.map(|it| it.to_vec()), change.modified);
            self.page.keep(&text(&change.path), bytes, modified.as_millis() as f64, errand);
        }
    }

    fn errand(&mut self, SatchelChange { path, is_own, .. }: &SatchelChange) -> Errand {
        if *is_own || path.starts_with(RECOVERY_FOLDER) {
            return Errand::Nothing;
        }
        let is_picked = self.picked.take_if(|picked| picked == path).is_some();
        let (content, files) = (self.editor().document().content(), self.editor().files());
        let mut shared = content.tuning_path().into_iter().chain(content.art_path());
        let is_stamp = files.stamp_folder().is_some_and(|folder| path.starts_with(folder));
        let is_shared = is_stamp || shared.any(|it| self.satchel.is_same_file(&it, path));
        match self.purpose.get() {
            Purpose::Export(_) if is_picked => Errand::Export,
            _ if is_shared && !is_picked => Errand::Share,
            _ => Errand::Save,
        }
    }

    fn status(&mut self) -> Status {
        let (editor, mut status) = (self.editor(), self.status.clone());
        let file = editor.files().path().or_else(|| editor.tracing()?.file());
        let has_dialog = self.ctx.memory(|memory| memory.top_modal_layer().is_some());
        let ground = if has_dialog { self.ctx.content_rect() } else { editor.viewport().screen };
        let foot = ground.center_bottom() * self.ctx.zoom_factor();
        status.opened = file.map_or_else(|| editor.files().file_name(), text);
        status.openings = editor.document().revisions().opened;
        status.is_modified = editor.is_modified();
        status.is_light = editor.preferences().theme == Theme::Light;
        status.is_in_game = self.workbench.is_in_game();
        status.foot = [foot.x.round(), foot.y.round()];

        let (revisions, import) = (editor.document().revisions(), editor.files().import());
        let map = import.map(|it| it.path.clone());
        let listed = Some((revisions.opened, revisions.all, self.satchel.revision(), map));
        if listed != self.listed && !editor.document().in_gesture() {
            let (named, origin) = (self.handover().named(), editor.files().origin());
            let (found, missing): (Vec<_>, Vec<_>) =
                named.iter().map(PathBuf::as_path).partition(|it| self.satchel.stamp(it).is_some());
            let in_use =
                found.into_iter().chain(origin).filter_map(|it| self.satchel.real_path(it));
            status.in_use = in_use.map(|it| text(&it)).collect();
            status.missing = missing.into_iter().map(file_name).collect();
            self.listed = listed;
        }
        status
    }
}
