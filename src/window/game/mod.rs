//! A level played as a game, in a window of its own or in the editor's.

mod hud;
mod words;

use std::ops::ControlFlow;
use std::time::Duration;

use egui::{Context, Event, Key, PointerButton, Ui};
pub use words::Embedding;

use super::clock::frame_time;
use super::theme::color;
use super::{keys, painter};
use crate::game::{Controls, Device, Playthrough, Screen};
use crate::input::Buttons;
use crate::scene::{Role, Theme, Viewport};

/// Whichever of the mouse and the arrow keys was used last stands in for tilting.
#[derive(Default)]
pub struct Steering {
    by_mouse: bool,
}

impl Steering {
    pub fn controls(&mut self, ctx: &Context, view: Viewport) -> Controls {
        let is_free = !ctx.egui_wants_keyboard_input();
        ctx.input(|input| {
            let keys = keys::buttons(input).when(is_free);
            let place = input.pointer.latest_pos();
            let is_over = place.is_some_and(|at| view.screen.contains(at));
            let [click, leaning] =
                [PointerButton::Primary, PointerButton::Secondary].map(|button| {
                    let began_here =
                        input.pointer.press_origin().is_none_or(|at| view.screen.contains(at));
                    is_over
                        && began_here
                        && (input.pointer.button_down(button)
                            || input.pointer.button_pressed(button))
                });
            self.by_mouse |= leaning || (is_over && input.pointer.delta().length() > 1.0);
            self.by_mouse &= !keys.contains(Buttons::LEFT) && !keys.contains(Buttons::RIGHT);
            Controls {
                keys,
                click,
                leaning,
                pointer: place.filter(|_| self.by_mouse).map(|at| view.world_from_screen(at)),
                ..Controls::default()
            }
        })
    }
}

pub struct GameView {
    pub game: Playthrough,
    pub embedding: Embedding,
    steering: Steering,
}

impl GameView {
    pub fn new(game: Playthrough, embedding: Embedding) -> Self {
        Self { game, embedding, steering: Steering::default() }
    }

    /// Breaks once the player asks to leave.
    pub fn show(&mut self, ui: &mut Ui) -> ControlFlow<()> {
        let (window, ctx) = (ui.max_rect(), ui.ctx().clone());
        let flow = self.heed(&ctx);
        let mut controls =
            self.steering.controls(&ctx, Viewport::fitting(self.game.run().view(), window, 0.0));
        if let Embedding::Page(handheld) = &mut self.embedding {
            controls = handheld.join(&self.game, controls);
        }
        self.game.advance(frame_time(&ctx), &controls);
        if self.game.is_animating() {
            ctx.request_repaint();
        }

        self.game.follow_images(Duration::ZERO);
        let picture = self.game.picture(window, ctx.pixels_per_point());
        ui.painter().rect_filled(window, 0.0, color(Role::Letterbox, Theme::Dark));
        let brush = ui.painter_at(picture.view.screen);
        painter::paint(&brush, &picture, Theme::Dark);
        hud::sparks(&brush, &self.game, picture.view);
        hud::paint(ui, &self.game, picture.view.screen, &self.embedding);
        flow
    }

    fn heed(&mut self, ctx: &Context) -> ControlFlow<()> {
        for event in ctx.input(|input| input.events.clone()) {
            let is_playing = self.game.screen() == Screen::Playing;
            if let Embedding::Page(handheld) = &mut self.embedding
                && let Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. } =
                    event
            {
                handheld.device = Device::Keyboard;
            }
            match event {
                Event::Key { key, pressed: true, repeat: false, .. } => match key {
                    Key::Escape | Key::F5 if matches!(self.embedding, Embedding::Editor) => {
                        return ControlFlow::Break(());
                    }
                    Key::Escape | Key::P if is_playing => self.game.pause(),
                    Key::Escape => return ControlFlow::Break(()),
                    Key::R => self.game.retry(),
                    // A direction that is still being tapped must not skip the score.
                    Key::Space | Key::Enter | Key::Z | Key::P => self.game.confirm(),
                    _ if self.game.screen() == Screen::Start
                        && ctx.input(keys::buttons) != Buttons::NONE =>
                    {
                        self.game.confirm()
                    }
                    _ => {}
                },
                Event::PointerButton { button: PointerButton::Primary, pressed: true, .. } => {
                    self.game.confirm()
                }
                Event::WindowFocused(false) => self.game.pause(),
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }
}
