//! The options for a picture.

use crate::formats::{self, Format, PictureOptions};
use crate::input::Script;
use crate::level::{Level, Replay};
use crate::scene::{Overlays, Theme};
use crate::sim::World;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Pictures")]
pub struct DrawingOptions {
    /// Draw the trail of a replay stored in the level
    #[arg(long, value_name = "NAME")]
    replay: Option<String>,
    /// Draw the trail of these inputs, like "42R 30RJ 10-"
    #[arg(long, value_name = "SCRIPT", conflicts_with = "replay")]
    inputs: Option<Script>,
    /// Show the run at this tick [default: its end]
    #[arg(long, value_name = "N")]
    tick: Option<u64>,
    /// Draw overlaps, contacts, pushes and velocities, with their numbers
    #[arg(long)]
    overlays: bool,
    /// The picture's width [default: 1600 on its longer side]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u16>,
    /// Use the light theme
    #[arg(long)]
    light: bool,
}

impl DrawingOptions {
    pub fn draw(&self, level: Level, format: Format) -> Result<Vec<u8>, String> {
        let replay = match &self.replay {
            Some(name) => Some(level.replay(name).cloned().ok_or_else(|| {
                let names: Vec<_> =
                    level.replays.iter().map(|it| format!("`{}`", it.name)).collect();
                let stored = if names.is_empty() { "none".into() } else { names.join(", ") };
                format!("there is no replay `{name}`; the level has {stored}")
            })?),
            None => self.inputs.clone().map(|inputs| Replay::new("", inputs)),
        };
        let options = PictureOptions {
            replay,
            tick: self.tick,
            overlays: self.overlays.then(Overlays::default),
            area: None,
            width: self.width,
            theme: if self.light { Theme::Light } else { Theme::Dark },
        };
        formats::picture(&World::from_valid(level.settings, level.objects), format, &options)
    }
}
