//! The native windows, and what they remember between launches.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::{App, CreationContext, NativeOptions, Storage};
use egui::{Context, IconData, Ui, ViewportBuilder, ViewportCommand};

use super::game::{GameView, Wish};
use super::{Workbench, desktop, theme};
use crate::editor::{Editor, FileVerb};
use crate::game::{Game, Reloader};
use crate::host::{Host, Waker};

const PREFERENCES: &str = "preferences";
const LAYOUT: &str = "layout";

#[derive(Debug, thiserror::Error)]
#[error("cannot open a window; is there a display? ({0})")]
pub struct WindowError(String);

impl From<eframe::Error> for WindowError {
    /// The cause comes last, after the place in the windowing library's source.
    fn from(error: eframe::Error) -> Self {
        Self(error.to_string().rsplit(": ").next().unwrap_or_default().into())
    }
}

/// Wakes the window, once there is one.
fn waker(window: &Arc<std::sync::OnceLock<Context>>) -> Waker {
    let window = Arc::clone(window);
    Arc::new(move || {
        if let Some(ctx) = window.get() {
            ctx.request_repaint();
        }
    })
}

fn run(
    host: &Host,
    viewport: ViewportBuilder,
    name: &str,
    app: impl FnOnce(&CreationContext<'_>) -> Box<dyn App>,
) -> Result<(), WindowError> {
    let options = NativeOptions {
        viewport: viewport.with_app_id("cholla").with_icon(icon()),
        persistence_path: host
            .data_folder
            .as_ref()
            .map(|folder| folder.join(format!("{name}.settings"))),
        // Each game's window has the shape of its own view.
        persist_window: name == "editor",
        // A game takes no dropped files, and has no question to ask before it quits.
        event_loop_builder: (name == "editor").then(|| Box::new(desktop::prepare) as _),
        ..NativeOptions::default()
    };
    eframe::run_native("Cholla", options, Box::new(|creation| Ok(app(creation))))
        .map_err(WindowError::from)
}

fn icon() -> IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../../assets/cholla.png")).unwrap_or_default()
}

/// Runs the editor until its window is closed. A file that cannot be opened is reported in it.
pub fn edit(file: Option<&Path>) -> Result<(), WindowError> {
    let window = Arc::default();
    let host = Host { waker: waker(&window), ..Host::desktop().at_home() };
    let viewport = ViewportBuilder::default()
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([900.0, 560.0]);
    let result = run(&host, viewport.with_drag_and_drop(true), "editor", |creation| {
        window.get_or_init(|| creation.egui_ctx.clone());
        let preferences =
            creation.storage.and_then(|storage| eframe::get_value(storage, PREFERENCES));
        let mut editor = Editor::new(host.clone(), preferences.unwrap_or_default());
        editor.ask(FileVerb::Start(file.map(Path::to_owned)));
        editor.update();
        let mut workbench = Workbench::new(&creation.egui_ctx, editor, true);
        workbench.layout = creation
            .storage
            .and_then(|storage| eframe::get_value(storage, LAYOUT))
            .unwrap_or_default();
        Box::new(workbench)
    });
    if result.is_err() && window.get().is_none() {
        desktop::try_another_display();
    }
    result
}

impl App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn Storage) {
        eframe::set_value(storage, PREFERENCES, self.editor.preferences());
        eframe::set_value(storage, LAYOUT, &self.layout);
    }

    /// A desktop can end the program without asking: from a Mac's Dock, or on logging out.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if !self.may_close {
            self.leave_game();
            self.editor.ask(FileVerb::LeaveWorkBehind);
            self.editor.update();
        }
    }
}

struct GameWindow {
    view: GameView,
    reloader: Option<Reloader>,
}

/// Runs a game until its window is closed, following `file` as it is saved.
pub fn play(host: Host, game: Game, title: &str, file: Option<PathBuf>) -> Result<(), WindowError> {
    let [width, height] = game.run().view().size().to_f32();
    let scale = (1120.0 / width).min(700.0 / height);
    let size = [(width * scale).max(320.0), (height * scale).max(240.0)];
    let viewport =
        ViewportBuilder::default().with_title(format!("{title} — Cholla")).with_inner_size(size);
    run(&host, viewport.with_min_inner_size([240.0, 180.0]), "game", |creation| {
        theme::install(&creation.egui_ctx);
        theme::apply(&creation.egui_ctx, crate::scene::Theme::Dark, 100);
        let waker = waker(&Arc::new(creation.egui_ctx.clone().into()));
        let reloader = file.map(|file| Reloader::new(&file, &game, Host { waker, ..host.clone() }));
        Box::new(GameWindow { view: GameView::on_its_own(game), reloader })
    })
}

impl App for GameWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(reloader) = &mut self.reloader {
            reloader.poll(&mut self.view.game);
        }
        if self.view.show(ui) == Wish::Leave {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.view.game.abandon();
    }
}
