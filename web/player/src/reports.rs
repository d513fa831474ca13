//! What the page is told of the game. `scripts/status.js` has the types.

use std::path::{Path, PathBuf};

use cholla::game::scheme::{TiltRole, useful_buttons};
use cholla::game::{Device, Playthrough, Screen};
use cholla::window::game::{Embedding, GameView};
use serde_json::json;

/// All that a [`status`] follows from. It is cheap enough for each frame.
#[derive(PartialEq)]
pub struct Standing {
    screen: Screen,
    device: Device,
    senses: bool,
    file: Option<PathBuf>,
    tries: usize,
}

impl Standing {
    pub fn of(GameView { game, embedding, .. }: &GameView) -> Self {
        let (device, senses) = match embedding {
            Embedding::Page(handheld) => (handheld.device, handheld.has_accelerometer()),
            Embedding::Window | Embedding::Editor => (Device::Keyboard, false),
        };
        let file = game.file().map(Path::to_owned);
        Self { screen: game.screen(), device, senses, file, tries: game.try_count() }
    }
}

pub fn status(view: &GameView) -> String {
    let (Standing { screen, device, senses, file, tries }, run) =
        (Standing::of(view), view.game.run());
    let [width, height] = run.view().size().to_f32();
    let status = json!({
        "screen": format!("{screen:?}"),
        "device": format!("{device:?}"),
        "tilt": format!("{:?}", TiltRole::of(run.world())),
        "senses": senses,
        "buttons": useful_buttons(run.world(), senses).to_string(),
        "aspect": width / height,
        "file": file,
        "tries": tries,
    });
    status.to_string()
}

pub fn progress(game: &Playthrough) -> String {
    let player = game.run().player();
    let progress = json!({
        "name": game.run().world().settings().name,
        "tick": game.run().tick(),
        "best": game.best(),
        "place": player.as_ref().map(|it| it.rect.corner().to_f32()),
        "velocity": player.as_ref().map(|it| it.velocity.to_f32()),
    });
    progress.to_string()
}
