//! The editor in a browser.

use std::sync::Arc;

use cholla::editor::Editor;
use cholla::host::{Host, Jobs, Memory, SystemClock};
use cholla::ui::Workbench;
use wasm_bindgen::prelude::*;

struct Site(Workbench);

impl eframe::App for Site {
    fn ui(&mut self, ui: &mut eframe::egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let app = |creation: &eframe::CreationContext<'_>| {
        let ctx = creation.egui_ctx.clone();
        let host = Host {
            storage: Arc::new(Memory::default()),
            data_folder: None,
            clock: Arc::new(SystemClock::default()),
            jobs: Jobs::Slices(Arc::default()),
            waker: Arc::new(move || ctx.request_repaint()),
        };
        let editor = Editor::new(host, Default::default());
        Ok(Box::new(Site(Workbench::new(&creation.egui_ctx, editor, false))) as _)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(app)).await
}
