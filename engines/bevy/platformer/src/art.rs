//! Draws the level's art with sprites, which are used again in each frame.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_cholla::prelude::*;
use cholla::{Cutout, Placed, Rises};

use crate::scenery::picture;
use crate::screen::Screen;

/// In pixels of an image. Without it, the next tile of a sheet shows at some edges.
const INSET: f32 = 0.02;
const DEPTH_APART: f32 = 0.01;

pub fn plugin(app: &mut App) {
    app.init_resource::<Images>().add_systems(Update, (load_images, draw).chain());
}

#[derive(Resource)]
struct Images {
    of_level: HashMap<String, Handle<Image>>,
    slope: Handle<Image>,
}

impl FromWorld for Images {
    fn from_world(world: &mut World) -> Self {
        let slope = picture(512, |at| Color::WHITE.with_alpha(f32::from(at.y <= at.x)));
        Self { of_level: HashMap::new(), slope: world.add_asset(slope) }
    }
}

#[derive(Component)]
struct Piece;

fn load_images(run: Single<&Run>, assets: Res<AssetServer>, mut images: ResMut<Images>) {
    for file in run.level().images() {
        let path = run.level().linked_path(file);
        if images.of_level.get(file).and_then(Handle::path) != Some(&path) {
            images.of_level.insert(file.to_owned(), assets.load(path));
        }
    }
}

fn draw(
    mut commands: Commands,
    root: Single<(&Run, &Objects)>,
    (screen, images): (Screen, Res<Images>),
    mut pieces: Query<(Entity, &mut Sprite, &mut Transform), With<Piece>>,
) {
    let (run, objects) = *root;
    let mut spare = pieces.iter_mut();
    for (depth, drawn) in objects.drawing(run, screen.area()).iter().enumerate() {
        let (sprite, mut transform) = match drawn {
            Drawn::Image(cutout) => match images.of_level.get(cutout.image) {
                Some(image) => dressed(cutout, image.clone()),
                None => continue,
            },
            Drawn::Fill(rect, fill) => flat(*rect, color(*fill)),
            Drawn::Object(placed) => plain(placed, &images),
            _ => continue,
        };
        transform.translation.z = depth as f32 * DEPTH_APART;
        match spare.next() {
            Some((_, mut old, mut place)) => (*old, *place) = (sprite, transform),
            None => drop(commands.spawn((Piece, sprite, transform))),
        }
    }
    spare.for_each(|(entity, ..)| commands.entity(entity).despawn());
}

fn color(cholla::Color([red, green, blue, alpha]): cholla::Color) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}

fn flat(rect: cholla::Rect, color: Color) -> (Sprite, Transform) {
    let [x, y] = rect.center().to_f32();
    (Sprite::from_color(color, rect.size().to_f32().into()), Transform::from_xyz(x, y, 0.0))
}

fn dressed(cutout: &Cutout<'_>, image: Handle<Image>) -> (Sprite, Transform) {
    let (mut sprite, mut transform) = flat(cutout.rect, color(cutout.tint));
    let ([x, y, w, h], flip) = (cutout.source.to_f32(), cutout.flip);
    (sprite.image, sprite.rect) = (image, Some(Rect::new(x, y, x + w, y + h).inflate(-INSET)));
    (sprite.flip_x, sprite.flip_y) = (flip.horizontal, flip.vertical);
    if flip.diagonal {
        // A mirror along the diagonal is a quarter turn and a plain mirror.
        transform.rotate_z(FRAC_PI_2);
        sprite.custom_size = sprite.custom_size.map(Vec2::yx);
        (sprite.flip_x, sprite.flip_y) = (!flip.vertical, flip.horizontal);
    }
    (sprite, transform)
}

fn plain(placed: &Placed<'_>, images: &Images) -> (Sprite, Transform) {
    let by_kind = cholla::Color(match placed.kind {
        Kind::Player => [0xFF, 0xF3, 0xD6, 0xFF],
        Kind::Solid | Kind::Slope => [0x2E, 0x22, 0x33, 0xFF],
        Kind::Ladder | Kind::Rung | Kind::Crate => [0xC9, 0x92, 0x55, 0xFF],
        Kind::Cactus | Kind::Enemy => [0xE5, 0x48, 0x4D, 0xFF],
        Kind::Goal | Kind::Checkpoint => [0x5C, 0xD6, 0x8A, 0xFF],
        Kind::Marker => [0xFF, 0xD5, 0x4F, 0xFF],
        Kind::Zone => [0x6F, 0xC3, 0xFF, 0x50],
        _ => [0; 4],
    });
    let (mut sprite, transform) =
        flat(placed.rect, color(placed.object.color().unwrap_or(by_kind)));
    if placed.kind == Kind::Slope {
        sprite.image = images.slope.clone();
        sprite.flip_x = placed.object.terrain_or_default().rises == Rises::Left;
    }
    (sprite, transform)
}
