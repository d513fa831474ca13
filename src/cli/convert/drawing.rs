//! The options for a picture.

use std::collections::BTreeSet;
use std::path::Path;

use crate::cli::failure::tell;
use crate::cli::naming::replay_named;
use crate::formats::{self, Format, LevelLink, PictureOptions};
use crate::images::Images;
use crate::input::Script;
use crate::level::{Level, Replay};
use crate::scene::{ArtView, Overlays, Theme};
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
    /// Draw hit boxes, overlaps, contacts, pushes and velocities, with their numbers
    #[arg(long)]
    overlays: bool,

    /// The picture's width [default: 1600 on its longer side]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u16>,
    /// Use the light theme
    #[arg(long)]
    light: bool,
    /// Draw the tile and picture layers alone: a PNG with one pixel a unit, on transparency
    #[arg(long, conflicts_with_all = ["replay", "inputs", "tick", "overlays", "width", "light"])]
    tiles_only: bool,
}

impl DrawingOptions {
    /// Whether the picture shows nothing but art, which a map then has to bring.
    pub fn is_of_tiles(&self) -> bool {
        self.tiles_only
    }

    /// Shows the moment that the link is of, unless another run is asked for.
    pub fn default_to(&mut self, link: &LevelLink) {
        if self.replay.is_none() && self.inputs.is_none() {
            self.replay = link.replay().map(|replay| replay.name.clone());
            self.tick.get_or_insert(link.playhead());
        }
    }

    pub fn draw(&self, level: Level, images: Images, format: Format) -> Result<Vec<u8>, String> {
        let replay = match &self.replay {
            Some(name) => Some(replay_named(&level.replays, name)?.clone()),
            None => self.inputs.clone().map(|inputs| Replay::new("", inputs)),
        };
        let options = PictureOptions {
            replay,
            tick: self.tick,
            overlays: self.overlays.then(Overlays::default),
            area: None,
            width: self.width,
            theme: if self.light { Theme::Light } else { Theme::Dark },
            art_view: if self.overlays { ArtView::Both } else { ArtView::Art },
        };
        let world = World::from_valid(level.settings, level.objects);
        match (self.tiles_only, format) {
            (false, _) => formats::picture(&world, images, format, &options),
            (true, Format::Png) => formats::tiles_picture(&world, &images),
            (true, _) => Err("--tiles-only needs a .png file".into()),
        }
    }
}

/// Names each image that a picture will have a placeholder for.
pub fn warn_of_flaws(file: &Path, level: &Level, images: &Images) {
    for name in level.settings.art.images().collect::<BTreeSet<_>>() {
        if let Err(flaw) = images.get(name, None) {
            tell("warning", format_args!("{}: cannot show `{name}`: {flaw}", file.display()));
        }
    }
}
