//! Draws what Cholla says is in view. Only the game reads the images.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use cholla::{Cutout, Drawn, Kind, Placed, World};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::prelude::*;

/// How far inside its edge a part of an image is sampled, in pixels, so that no neighbour bleeds in.
const INSET: f32 = 0.01;

/// By the names that the level has for them.
pub struct Textures(HashMap<String, Texture2D>);

fn load_image(path: &Path) -> Result<Texture2D, Box<dyn Error>> {
    let texture =
        Texture2D::from_image(&Image::from_file_with_format(&std::fs::read(path)?, None)?);
    texture.set_filter(FilterMode::Nearest);
    Ok(texture)
}

impl Textures {
    pub fn load(world: &World, level: &Path) -> Self {
        let loaded = world.images().into_iter().filter_map(|name| {
            let texture = load_image(&level.with_file_name(name));
            let texture = texture.inspect_err(|error| eprintln!("warning: {name}: {error}"));
            Some((name.to_owned(), texture.ok()?))
        });
        Self(loaded.collect())
    }

    pub fn draw(&self, drawn: &Drawn<'_>) {
        match drawn {
            Drawn::Image(cutout) => self.draw_cutout(cutout),
            Drawn::Fill(area, color) => {
                let [x, y, w, h] = area.to_f32();
                draw_rectangle(x, y, w, h, color.0.into());
            }
            Drawn::Object(object) => draw_object(object),
            _ => {}
        }
    }

    fn draw_cutout(&self, cutout: &Cutout<'_>) {
        let ([x, y, w, h], [left, top, wide, high]) =
            (cutout.rect.to_f32(), cutout.source.to_f32());
        let texture = self.0.get(cutout.image).cloned();
        let size = texture.as_ref().map_or(Vec2::ONE, Texture2D::size);
        let corner = |[across, down]: [f32; 2]| {
            let share = Vec2::from(cutout.flip.source_of([across, down]));
            let uv = (vec2(left, top) + INSET + share * (vec2(wide, high) - 2.0 * INSET)) / size;
            Vertex::new(x + across * w, y + (1.0 - down) * h, 0.0, uv.x, uv.y, cutout.tint.0.into())
        };
        let vertices = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner).into();
        draw_mesh(&Mesh { vertices, indices: vec![0, 1, 2, 0, 2, 3], texture });
    }
}

/// For what has no art.
fn draw_object(object: &Placed<'_>) {
    let [x, y, w, h] = object.rect.to_f32();
    let of_kind = match object.kind {
        Kind::Marker => GOLD,
        Kind::Player => SKYBLUE,
        Kind::Cactus => LIME,
        Kind::Goal => PINK,
        Kind::Crate | Kind::Rung | Kind::Ladder => BROWN,
        _ => GRAY,
    };
    draw_rectangle(x, y, w, h, object.object.color().map_or(of_kind, |color| color.0.into()));
}
