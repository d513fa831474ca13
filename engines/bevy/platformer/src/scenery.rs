//! The sky and the far hills, which move slower than the level.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_cholla::prelude::*;
use cholla::Scenery;

use crate::screen::Screen;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up).add_systems(Update, follow);
}

/// One screen's width of the backdrop.
#[derive(Component)]
enum Backdrop {
    /// The glow over the horizon.
    Haze,
    /// Hills repeat, so two copies side by side always cover the screen.
    Hills { height: f32, pace: f32, copy: f32 },
}

/// A square image, given the colour at each point from (0, 0) at its bottom left to (1, 1).
pub fn picture(side: u32, paint: impl Fn(Vec2) -> Color) -> Image {
    let points = (0..side).rev().flat_map(|y| (0..side).map(move |x| UVec2::new(x, y)));
    let colors = points.map(|pixel| paint((pixel.as_vec2() + 0.5) / side as f32));
    let pixels = colors.flat_map(|color| color.to_srgba().to_u8_array()).collect();
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image {
        sampler: ImageSampler::linear(),
        ..Image::new(size, TextureDimension::D2, pixels, format, usage)
    }
}

fn set_up(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let haze = images.add(picture(128, |at| Color::WHITE.with_alpha((1.0 - at.y).powi(2))));
    commands.spawn((Backdrop::Haze, Sprite::from_image(haze), Transform::from_xyz(0.0, 0.0, -2.0)));
    let hills = images.add(picture(512, |at| {
        let crest = 0.7 + 0.18 * (at.x * TAU).sin() + 0.1 * (at.x * TAU * 3.0 + 1.0).sin();
        Color::WHITE.with_alpha(((crest - at.y) * 256.0).clamp(0.0, 1.0))
    }));
    for (height, pace) in [(0.5, 0.08), (0.3, 0.2)] {
        for copy in [0.0, 1.0] {
            let (sprite, depth) = (Sprite::from_image(hills.clone()), pace - 2.0);
            commands.spawn((
                Backdrop::Hills { height, pace, copy },
                sprite,
                Transform::from_xyz(0.0, 0.0, depth),
            ));
        }
    }
}

fn follow(
    run: Single<&Run>,
    screen: Screen,
    mut sky: ResMut<ClearColor>,
    mut parts: Query<(&Backdrop, &mut Sprite, &mut Transform)>,
) {
    let [high, low] = match run.level().settings().game.scenery {
        Scenery::Day => [Color::srgb_u8(0x2F, 0x6F, 0xC4), Color::srgb_u8(0x8C, 0xCB, 0xEE)],
        Scenery::Night => [Color::srgb_u8(0x0A, 0x0C, 0x22), Color::srgb_u8(0x34, 0x36, 0x6B)],
        _ => [Color::srgb_u8(0x26, 0x23, 0x52), Color::srgb_u8(0xE8, 0x82, 0x5A)],
    };
    sky.0 = high;
    let area = screen.area();
    for (part, mut sprite, mut transform) in &mut parts {
        let (shift, height, color) = match *part {
            Backdrop::Haze => (0.0, 1.0, low),
            Backdrop::Hills { height, pace, copy } => {
                let travel = area.center().x * pace / area.width() + height;
                (copy - travel.rem_euclid(1.0), height, high.with_alpha(0.45))
            }
        };
        let size = area.size() * Vec2::new(1.0, height);
        (sprite.custom_size, sprite.color) = (Some(size), color);
        let center = area.min + size / 2.0 + Vec2::X * shift * size.x;
        transform.translation = center.extend(transform.translation.z);
    }
}
