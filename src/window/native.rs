//! Opening a window on the desktop, and a game in one of its own.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::{App, CreationContext, NativeOptions};
use egui::{Context, IconData, Ui, ViewportBuilder, ViewportCommand};

use super::game::{Embedding, GameView};
use super::theme;
use crate::game::{Playthrough, Reloader};
use crate::host::{Host, Waker, file_name};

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
pub fn waker(window: &Arc<std::sync::OnceLock<Context>>) -> Waker {
    let window = Arc::clone(window);
    Arc::new(move || {
        if let Some(ctx) = window.get() {
            ctx.request_repaint();
        }
    })
}

/// Runs a window until it is closed. What it remembers is kept under `name`.
pub fn open(
    host: &Host,
    options: NativeOptions,
    name: &str,
    app: impl FnOnce(&CreationContext<'_>) -> Box<dyn App>,
) -> Result<(), WindowError> {
    let options = NativeOptions {
        viewport: options.viewport.with_app_id("cholla").with_icon(icon()),
        persistence_path: host
            .data_folder
            .as_ref()
            .map(|folder| folder.join(format!("{name}.settings"))),
        ..options
    };
    eframe::run_native("Cholla", options, Box::new(|creation| Ok(app(creation))))
        .map_err(WindowError::from)
}

fn icon() -> IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../../assets/cholla.png")).unwrap_or_default()
}

struct GameWindow {
    view: GameView,
    reloader: Option<Reloader>,
    title: String,
}

fn title_of(game: &Playthrough) -> String {
    let name = &game.run().world().settings().name;
    let name = game.file().filter(|_| name.is_empty()).map_or_else(|| name.clone(), file_name);
    format!("{name} — Cholla")
}

/// Runs a game until its window is closed, following `file` as it is saved.
pub fn play(host: Host, game: Playthrough, file: Option<PathBuf>) -> Result<(), WindowError> {
    let [width, height] = game.run().view().size().to_f32();
    let scale = (1120.0 / width).min(700.0 / height);
    let size = [(width * scale).max(320.0), (height * scale).max(240.0)];
    let title = title_of(&game);
    let viewport = ViewportBuilder::default()
        .with_title(&title)
        .with_inner_size(size)
        .with_min_inner_size([240.0, 180.0]);
    // Each game's window has the shape of its own view.
    let options = NativeOptions { viewport, persist_window: false, ..NativeOptions::default() };
    open(&host, options, "game", |creation| {
        theme::install(&creation.egui_ctx);
        theme::apply(&creation.egui_ctx, crate::scene::Theme::Dark, 100);
        let waker = waker(&Arc::new(creation.egui_ctx.clone().into()));
        let game = game.waking(Arc::clone(&waker));
        let reloader = file.map(|file| Reloader::new(&file, &game, Host { waker, ..host.clone() }));
        Box::new(GameWindow { view: GameView::new(game, Embedding::Window), reloader, title })
    })
}

impl App for GameWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(reloader) = &mut self.reloader {
            reloader.poll(&mut self.view.game);
        }
        if self.view.show(ui).is_break() {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        let title = title_of(&self.view.game);
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.view.game.abandon();
    }
}
