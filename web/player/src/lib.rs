//! A game in a page of its own. The scripts in `web/player/scripts` tell it what the devices do.

mod cartridge;
mod reports;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use cartridge::Cartridge;
use cholla::game::{Device, Fingers, Gamepad, Handheld, Playthrough};
use cholla::host::Host;
use cholla::window::game::{Embedding, GameView};
use cholla::{ScreenRotation, Script};
use eframe::egui::{Context, Ui};
use reports::Standing;
use wasm_bindgen::prelude::*;

const SCORES_FILE: &str = "/data/scores.ron";
/// For decoding images, in each frame.
const SLICE: Duration = Duration::from_millis(8);

/// The page's hold on a running game.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Player {
    view: Rc<RefCell<GameView>>,
    host: Host,
    ctx: Context,
}

struct Page {
    player: Player,
    reported: Option<Standing>,
    on_change: js_sys::Function,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if self.player.host.work_in_slices(SLICE) == Some(Duration::ZERO) {
            ui.ctx().request_repaint();
        }
        // A page has nowhere to leave to.
        let _ = self.player.view.borrow_mut().show(ui);
        let standing = Some(Standing::of(&self.player.view.borrow()));
        if standing != self.reported {
            self.reported = standing;
            // The page has its own way to show what its scripts throw.
            let _ = self.on_change.call0(&JsValue::NULL);
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

/// Starts the game that the exporter has put in the page. `scores` are those of an earlier visit.
/// `on_change` is called in each frame that has changed [`Player::status`].
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    game: String,
    scores: Option<String>,
    by_touch: bool,
    on_change: js_sys::Function,
) -> Result<Player, JsValue> {
    let cartridge = Cartridge::read(&game)?;
    scores.inspect(|text| put_scores(&cartridge.host, text));
    let handheld = Handheld::under(if by_touch { Device::Touch } else { Device::Keyboard });
    let (game, host) = (cartridge.first_level()?, cartridge.host);
    let app = move |creation: &eframe::CreationContext<'_>| {
        let ctx = creation.egui_ctx.clone();
        let game = game.waking(Arc::new({
            let ctx = ctx.clone();
            move || ctx.request_repaint()
        }));
        let view = Rc::new(RefCell::new(GameView::new(game, Embedding::Page(handheld))));
        Ok(Box::new(Page { player: Player { view, host, ctx }, reported: None, on_change }) as _)
    };
    let runner = eframe::WebRunner::new();
    runner.start(canvas, eframe::WebOptions::default(), Box::new(app)).await?;
    let page = runner.app_mut::<Page>().ok_or("the game has not started")?;
    Ok(page.player.clone())
}

fn put_scores(host: &Host, text: &str) {
    // Memory takes any file.
    let _ = host.storage.write(Path::new(SCORES_FILE), text.as_bytes());
}

impl Player {
    /// Changes the game or its devices, and has a frame show what comes of it.
    fn change(&self, change: impl FnOnce(&mut Handheld, &mut Playthrough)) {
        if let GameView { game, embedding: Embedding::Page(handheld), .. } =
            &mut *self.view.borrow_mut()
        {
            change(handheld, game);
        }
        self.ctx.request_repaint();
    }
}

#[wasm_bindgen]
impl Player {
    /// As JSON, what the page's own controls depend on.
    pub fn status(&self) -> String {
        reports::status(&self.view.borrow())
    }

    /// As JSON, where the try is.
    pub fn progress(&self) -> String {
        reports::progress(&self.view.borrow().game)
    }

    /// `buttons` has their letters, as in a script. `drag` is empty with no finger on the picture.
    pub fn touch(&self, buttons: &str, drag: &[f32], has_tapped: bool) {
        let held = format!("1{buttons}").parse::<Script>().ok().filter(|_| !buttons.is_empty());
        let buttons = held.map(|script| script.buttons_at(1)).unwrap_or_default();
        let fingers = Fingers { buttons, drag: drag.try_into().ok(), has_tapped };
        self.change(|handheld, game| handheld.touch(game, fingers));
    }

    /// `axes` are the browser's, with y pointing down. `pressed` has a bit for each button.
    pub fn gamepad(&self, axes: &[f32], pressed: u32) {
        let axis = |index: usize| axes.get(index).copied().filter(|it| it.is_finite());
        let sticks = [0, 2].map(|x| [axis(x).unwrap_or(0.0), -axis(x + 1).unwrap_or(0.0)]);
        self.change(|handheld, game| handheld.use_gamepad(game, Gamepad { sticks, pressed }));
    }

    /// A reading with Android's signs, while the screen is turned by so many degrees.
    pub fn sense(&self, x: f32, y: f32, z: f32, degrees: i32, seconds_since_last: f32) {
        use ScreenRotation::{Deg0, Deg90, Deg180, Deg270};
        let rotation = [Deg0, Deg90, Deg180, Deg270][degrees.rem_euclid(360) as usize / 90];
        let elapsed = Duration::try_from_secs_f32(seconds_since_last).unwrap_or_default();
        let mut view = self.view.borrow_mut();
        let before = Standing::of(&view);
        if let GameView { game, embedding: Embedding::Page(handheld), .. } = &mut *view {
            handheld.sense(game, [x, y, z], rotation, elapsed);
        }
        // Readings never stop, and a game that waits must not be drawn for each.
        if Standing::of(&view) != before {
            self.ctx.request_repaint();
        }
    }

    #[wasm_bindgen(js_name = loseSensor)]
    pub fn lose_sensor(&self) {
        self.change(|handheld, _| handheld.lose_accelerometer());
    }

    pub fn pause(&self) {
        self.change(|_, game| game.pause());
    }

    pub fn retry(&self) {
        self.change(|_, game| game.retry());
    }

    /// Keeps the score of a try that is left before it ends.
    pub fn abandon(&self) {
        self.change(|_, game| game.abandon());
    }

    pub fn scores(&self) -> Option<String> {
        Some(self.host.load(Path::new(SCORES_FILE)).ok()?.text)
    }

    #[wasm_bindgen(js_name = restoreScores)]
    pub fn restore_scores(&self, text: &str) {
        put_scores(&self.host, text);
    }

    pub fn tries(&self) -> String {
        self.view.borrow().game.tries_file()
    }

    #[wasm_bindgen(js_name = triesWithin)]
    pub fn tries_within(&self, most_bytes: usize) -> String {
        self.view.borrow().game.tries_file_within(most_bytes)
    }

    /// A text that is no file of tries changes nothing.
    #[wasm_bindgen(js_name = restoreTries)]
    pub fn restore_tries(&self, text: &str) {
        self.change(|_, game| _ = game.restore_tries(text));
    }
}

/// The hash after those inputs in one of a page's levels, as `cholla simulate` prints it.
#[wasm_bindgen(js_name = hashAfter)]
pub fn hash_after(
    game: &str,
    file: &str,
    inputs: &str,
    seed: Option<u64>,
) -> Result<String, String> {
    let world = Cartridge::read(game)?.world(file)?;
    let script = inputs.parse::<Script>().map_err(|error| error.to_string())?;
    let mut run = world.start_with_seed(seed.unwrap_or(world.settings().seed));
    while !run.has_played(&script) {
        run.step_script(&script);
    }
    Ok(format!("{:016x}", run.hash()))
}
