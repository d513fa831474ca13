//! A game in a page of its own.

use std::sync::Arc;

use cholla::game::{Playthrough, Scores};
use cholla::host::{Host, Jobs, Memory, SystemClock};
use cholla::window::game::GameView;
use cholla::window::theme;
use cholla::{Level, World};
use wasm_bindgen::prelude::*;

struct Page(GameView);

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut eframe::egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement, level: String) -> Result<(), JsValue> {
    let world = Level::from_ron(level).and_then(World::new).map_err(|it| it.to_string())?;
    let app = move |creation: &eframe::CreationContext<'_>| {
        theme::install(&creation.egui_ctx);
        let ctx = creation.egui_ctx.clone();
        let host = Host {
            storage: Arc::new(Memory::default()),
            data_folder: None,
            clock: Arc::new(SystemClock::default()),
            jobs: Jobs::Slices(Arc::default()),
            waker: Arc::new(move || ctx.request_repaint()),
        };
        let game = Playthrough::new(&host, &world, Scores::default(), None);
        Ok(Box::new(Page(GameView::on_its_own(game))) as _)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(app)).await
}
