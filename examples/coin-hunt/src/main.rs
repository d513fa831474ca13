//! A small game on a Cholla level. Cholla moves everything; the game draws it and counts coins.
//!
//! `cargo run --release` plays its own level, and `cargo run --release -- FILE` another.

mod art;

use std::error::Error;
use std::path::PathBuf;

use art::Textures;
use cholla::{Action, Buttons, EventKind, Level, Run, Status, UnknownObject, World};
use macroquad::prelude::*;

/// After a stall the game catches up by no more than this many seconds.
const LONGEST_FRAME: f32 = 0.1;

struct Game {
    run: Run,
    coins: i64,
}

impl Game {
    fn new(world: &World) -> Self {
        Self { run: world.start(), coins: 0 }
    }

    fn tick(&mut self, held: Buttons) -> Result<(), UnknownObject> {
        self.run.step(held);
        let player = self.run.player().map(|player| player.id);
        for event in self.run.events() {
            if event.kind == EventKind::Enter
                && player == Some(event.body)
                && let Some(marker) = event.object
                && self.run.world().object(&marker).is_some_and(|it| it.tag == "coin")
            {
                self.coins += 1;
                self.run.act(Action::Off(marker))?;
                self.open_gates()?;
            }
        }
        Ok(())
    }

    fn open_gates(&mut self) -> Result<(), UnknownObject> {
        let world = self.run.world().clone();
        for object in world.objects() {
            if object.props.get("opens_at").and_then(|it| it.as_i64()) == Some(self.coins) {
                self.run.act(Action::Off(object.id.clone()))?;
            }
        }
        Ok(())
    }

    fn draw(&self, textures: &Textures) {
        clear_background(Color::from_hex(0x3d4f80));
        // Cholla's y points up, as it does with this camera.
        let view = self.run.view();
        let zoom =
            2.0 * screen_height() / view.h.to_f32() / Vec2::new(screen_width(), -screen_height());
        set_camera(&Camera2D {
            target: view.center().to_f32().into(),
            zoom,
            ..Camera2D::default()
        });
        // The window may be wider than the level's own view.
        let width = view.h.to_f32() * screen_width() / screen_height();
        let seen = cholla::Rect::new(view.center().x.to_f32() - width / 2.0, view.y, width, view.h);
        self.run.drawing(seen).iter().for_each(|drawn| textures.draw(drawn));

        set_default_camera();
        let message = match self.run.status() {
            Status::Running => "Arrows move, Space jumps, R restarts",
            Status::Won => "You won! Press R to play again",
            Status::Dead => "Ouch. Press R to try again",
        };
        draw_text(format!("Coins: {}", self.coins), 16.0, 32.0, 32.0, GOLD);
        draw_text(message, 16.0, 58.0, 22.0, LIGHTGRAY);
    }
}

fn buttons(is_down: fn(KeyCode) -> bool) -> Buttons {
    Buttons::LEFT.when(is_down(KeyCode::Left))
        | Buttons::RIGHT.when(is_down(KeyCode::Right))
        | Buttons::UP.when(is_down(KeyCode::Up))
        | Buttons::DOWN.when(is_down(KeyCode::Down))
        | Buttons::JUMP.when(is_down(KeyCode::Space))
}

async fn play() -> Result<(), Box<dyn Error>> {
    let own_level = concat!(env!("CARGO_MANIFEST_DIR"), "/level.ron");
    let path = PathBuf::from(std::env::args_os().nth(1).unwrap_or_else(|| own_level.into()));
    let world = World::new(Level::load(&path)?)?;
    let textures = Textures::load(&world, &path);
    let tick = 1.0 / world.settings().physics.tick_rate as f32;
    let (mut game, mut owed, mut tapped) = (Game::new(&world), 0.0, Buttons::NONE);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Game::new(&world);
        }
        // A tap that starts and ends between two ticks still counts.
        tapped |= buttons(is_key_pressed);
        owed += get_frame_time().min(LONGEST_FRAME);
        while owed >= tick {
            game.tick(buttons(is_key_down) | std::mem::take(&mut tapped))?;
            owed -= tick;
        }
        game.draw(&textures);
        next_frame().await;
    }
    Ok(())
}

fn window() -> Conf {
    Conf {
        window_title: "Coin hunt".into(),
        window_width: 960,
        window_height: 540,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
