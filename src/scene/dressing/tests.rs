use std::path::Path;

use emath::vec2;

use super::*;
use crate::frames::Frame;
use crate::geometry::Rect;
use crate::images::{Bitmap, Shrinking};
use crate::level::art::{TileGrid, TileRef};
use crate::level::{Color, Level};
use crate::scene::{Area, Picture, Point, Role, Shape, Stage, Viewport};
use crate::sim::World;
use crate::testing::{bare_host, png};

/// The tiles of the sheet, each of one colour.
const COLORS: [Color; 3] =
    [Color([255, 0, 0, 255]), Color([0, 255, 0, 255]), Color([0, 0, 255, 255])];
const NOTHING: Color = Color([0; 4]);
const SCREEN: usize = 200;

fn art_cache() -> ArtCache {
    let (host, sheet) = (bare_host().0, png([24, 8], |x, _| COLORS[x as usize / 8].0));
    host.storage.write(Path::new("/a.png"), &sheet).unwrap();
    ArtCache::new(Images::new(host.files(), Some(Path::new("/level.ron"))))
}

fn level(fields: &str) -> World {
    let sheets = r#"sheets: [(name: "s", image: "a.png", size: (24, 8), tile: (8, 8))]"#;
    let text = format!("(version: 2, bounds: (0, 0, 200, 200), {sheets}, {fields})");
    World::new(Level::from_ron(text).unwrap()).unwrap()
}

/// Its top-left corner is at (0, 200).
fn layer(name: &str, more: &str, rows: &str) -> String {
    format!(
        r#"(name: "{name}", sheets: ["s"], cell: (8, 8), origin: (0, 200), {more} rows: [{rows}])"#
    )
}

/// So many cells each way, in stripes of the three tiles that are 100 wide.
fn striped(side: usize) -> World {
    let mut world = level(&format!("layers: [{}], objects: []", layer("a", "", "")));
    let row = (0..side).map(|column| tile(column / 100 % 3)).collect::<Vec<_>>();
    paint(&mut world, |rows| *rows = TileGrid::from_rows(vec![row; side]));
    world
}

fn tile(index: usize) -> TileRef {
    index.to_string().parse().unwrap()
}

fn paint(world: &mut World, change: impl FnOnce(&mut TileGrid)) {
    let mut settings = world.settings().clone();
    change(&mut settings.art_mut().layers[0].rows);
    world.set_settings(settings);
}

/// A view from the layers' corner, that many units wide.
fn view(units: i32) -> Picture {
    let screen = Area::from_min_size(Point::ZERO, vec2(1.0, 1.0) * SCREEN as f32);
    Picture::new(Viewport::fitting(Rect::new(0, 200 - units, units, units), screen, 0.0))
}

fn draw(world: &World, art_cache: &ArtCache, units: i32, art_view: ArtView) -> Picture {
    let mut picture = view(units);
    picture.dressed_stage(Stage { world, frame: None }, art_cache, art_view);
    picture
}

fn settled(world: &World, art_cache: &ArtCache, units: i32) -> Picture {
    let mut frames = (0..100).map(|_| draw(world, art_cache, units, ArtView::Art));
    frames.find(|picture| !picture.is_unfinished).unwrap()
}

/// Of its art alone.
fn pixels(picture: &Picture) -> Bitmap {
    let mut canvas = Bitmap::clear([SCREEN; 2]);
    for shape in &picture.shapes {
        if let Shape::Patches(bitmap, patches) = shape {
            patches.iter().for_each(|patch| canvas.draw(bitmap, patch, Shrinking::PickOne));
        }
    }
    canvas
}

fn patches(picture: &Picture) -> usize {
    let count = |shape: &Shape| if let Shape::Patches(_, all) = shape { all.len() } else { 0 };
    picture.shapes.iter().map(count).sum()
}

fn uses(picture: &mut Picture, role: Role) -> bool {
    picture.shapes.iter_mut().flat_map(Shape::inks).any(|ink| ink.role == role)
}

const HERO: &str = r#"sprites: [(name: "hero", kind: Player, sheet: "s", idle: [1])]"#;

#[test]
fn layers_lie_behind_and_in_front_of_the_player_unless_they_are_hidden() {
    let layers = [layer("front", "front: true,", r#""2""#), layer("back", "", r#""0 0 0""#)];
    let fields =
        format!("{HERO}, layers: [{}], objects: [Player(rect: (4, 192, 8, 8))]", layers.join(","));
    let row = |world: &World| {
        let shown = pixels(&draw(world, &art_cache(), 200, ArtView::Art));
        [6, 10, 20].map(|x| shown.color(x, 4))
    };
    assert_eq!(row(&level(&fields)), [COLORS[2], COLORS[1], COLORS[0]]);
    let hidden = format!(r#"editor: (hidden: ["front", "back"]), {fields}"#);
    assert_eq!(row(&level(&hidden)), [COLORS[1], COLORS[1], NOTHING]);
}

#[test]
fn hit_boxes_show_with_both_and_are_all_that_shows_of_an_invisible_layer() {
    let world = level(&format!(
        r#"{HERO}, layers: [(name: "traps", invisible: true)],
        objects: [Player(rect: (4, 4, 8, 8)), Cactus(rect: (40, 4, 20, 20), layer: "traps")]"#
    ));
    for (art_view, has_boxes) in [(ArtView::Art, false), (ArtView::Both, true)] {
        let mut picture = draw(&world, &art_cache(), 200, art_view);
        let roles = [Role::PlayerBox, Role::HarmBox, Role::Cactus].map(|it| uses(&mut picture, it));
        assert_eq!((patches(&picture), roles), (1, [has_boxes, has_boxes, false]));
    }
}

#[test]
fn an_object_with_no_art_has_its_drawing_in_its_own_colour() {
    let world = level(r##"objects: [Solid(rect: (0, 0, 50, 50), color: "#204080")]"##);
    let mut boxes = view(200);
    boxes.stage(Stage { world: &world, frame: None });
    for mut picture in [boxes, draw(&world, &art_cache(), 200, ArtView::Both)] {
        assert!(uses(&mut picture, Role::Own([0x20, 0x40, 0x80])));
        assert!(!uses(&mut picture, Role::Rock) && !uses(&mut picture, Role::RockTop));
    }
}

#[test]
fn a_line_over_art_gets_a_wider_one_under_it() {
    let mut picture = view(200);
    picture.line([Point::ZERO, Point::new(50.0, 50.0)], 2.0, Role::Past);
    picture.fill(picture.view.screen, Role::Selection);
    picture.set_off_from_art(0);
    assert_eq!(picture.shapes.len(), 3);
    assert!(
        matches!(picture.shapes[0], Shape::Line { width: 4.0, ink, .. } if ink.role == Role::Field)
    );
}

#[test]
fn tiles_leave_no_gap_and_take_few_patches_at_any_zoom() {
    let (world, art_cache) = (striped(300), art_cache());
    for units in [1, 7, 173, 333, 401, 997, 2399] {
        let picture = settled(&world, &art_cache, units);
        assert!(pixels(&picture).pixels().iter().all(|pixel| pixel[3] == 255), "{units}");
        assert!(patches(&picture) <= layers::MOST_TILES, "{units}");
    }
    let far = settled(&world, &art_cache, 4800);
    let shown = pixels(&far);
    assert_eq!([15, 50, 85].map(|x| shown.color(x, 50)), COLORS);
    assert_eq!((shown.color(101, 50), patches(&far)), (NOTHING, 9));
}

#[test]
fn rendering_takes_several_frames_and_a_new_zoom_shows_the_old_chunks_meanwhile() {
    let (world, art_cache) = (striped(600), art_cache());
    assert!(draw(&world, &art_cache, 4800, ArtView::Art).is_unfinished);
    settled(&world, &art_cache, 4800);
    let first = draw(&world, &art_cache, 9600, ArtView::Art);
    assert!(first.is_unfinished);
    assert_eq!(pixels(&first).color(99, 99), COLORS[2]);
}

#[test]
fn a_stroke_shows_in_the_next_frame_and_renders_only_its_own_chunk() {
    let (mut world, art_cache) = (striped(400), art_cache());
    let before = settled(&world, &art_cache, 3200);
    paint(&mut world, |rows| (0..64).for_each(|it| rows.set(200 + it % 8, 200 + it / 8, tile(0))));
    let after = draw(&world, &art_cache, 3200, ArtView::Art);
    assert!(!after.is_unfinished);
    assert_eq!([&before, &after].map(|it| pixels(it).color(102, 102)), [COLORS[2], COLORS[0]]);
    let is_kept = |pair: &(&Shape, &Shape)| matches!(pair, (Shape::Patches(a, _), Shape::Patches(b, _)) if std::sync::Arc::ptr_eq(a, b));
    assert_eq!(before.shapes.iter().zip(&after.shapes).filter(|it| !is_kept(it)).count(), 1);
}

#[test]
fn the_tiles_of_what_is_out_of_the_run_are_left_out_of_chunks_too() {
    let rows = [r#""0*16""#; 8].join(",");
    let coin = r#"Marker(rect: (0, 136, 64, 64), points: 1, layer: "a")"#;
    let (world, art_cache) =
        (level(&format!("layers: [{}], objects: [{coin}]", layer("a", "", &rows))), art_cache());
    for (off, color) in [(vec![], COLORS[0]), (vec![0], NOTHING), (vec![], COLORS[0])] {
        let (mut picture, frame) = (view(1600), Frame { off, ..Frame::default() });
        picture.dressed_stage(
            Stage { world: &world, frame: Some(&frame) },
            &art_cache,
            ArtView::Art,
        );
        assert_eq!([3, 12].map(|x| pixels(&picture).color(x, 3)), [color, COLORS[0]]);
    }
}

#[test]
fn a_layers_colour_fills_the_bounds() {
    let world = level(r##"layers: [(name: "sky", fill: "#0080ff", opacity: 20)], objects: []"##);
    let picture = draw(&world, &art_cache(), 400, ArtView::Art);
    let bounds = picture.view.area_of(world.settings().bounds);
    assert_eq!(picture.shapes, [Shape::Fill(bounds, Role::Own([0, 128, 255]).faded(0.2))]);
}

#[test]
fn a_lift_has_its_tiles_before_any_run() {
    let lift = r#"Solid(rect: (0, 192, 8, 8), velocity: (10, 0), layer: "a")"#;
    let world = level(&format!("layers: [{}], objects: [{lift}]", layer("a", "", r#""1""#)));
    let picture = draw(&world, &art_cache(), 200, ArtView::Art);
    assert_eq!((patches(&picture), pixels(&picture).color(4, 4)), (1, COLORS[1]));
}

#[test]
fn a_tile_that_sticks_out_of_its_cell_shows_in_the_next_chunk() {
    let rows = r#"origin: (0, 200), rows: ["", "", "", ".*127 2"]"#;
    let world = level(&format!(
        r#"layers: [(name: "a", sheets: ["s"], cell: (2, 2), {rows})], objects: []"#
    ));
    let shown = pixels(&settled(&world, &art_cache(), 400));
    assert_eq!(
        [126, 127, 130, 131].map(|x| shown.color(x, 0)),
        [NOTHING, COLORS[2], COLORS[2], NOTHING]
    );
}

#[test]
fn a_skin_and_a_pattern_are_their_average_colours_from_far_away() {
    let world = level(
        r#"skins: [(name: "rock", kind: Solid, sheet: "s", at: 1)],
        layers: [(name: "sky", picture: (image: "a.png", size: (24, 8), rect: (0, 0, 24, 8), repeats: (true, true)))],
        objects: [Solid(rect: (0, -9000, 9000, 9200))]"#,
    );
    assert!(patches(&draw(&world, &art_cache(), 200, ArtView::Art)) >= 625);
    let mut far = draw(&world, &art_cache(), 9000, ArtView::Art);
    assert_eq!(patches(&far), 0);
    assert!(uses(&mut far, Role::Own([0, 255, 0])) && uses(&mut far, Role::Own([85; 3])));
}

#[test]
fn chunks_follow_the_order_in_which_tiles_overlap() {
    let layer = r#"(name: "a", sheets: ["s"], cell: (2, 2), origin: (0, 100), rows: ["0 1"])"#;
    let (mut world, art_cache) = (level(&format!("layers: [{layer}], objects: []")), art_cache());
    let overlap = |world: &World| pixels(&settled(world, &art_cache, 200)).color(4, 98);
    assert_eq!(overlap(&world), COLORS[1]);
    let mut settings = world.settings().clone();
    settings.art_mut().layers[0].reversed.0 = true;
    world.set_settings(settings);
    assert_eq!(overlap(&world), COLORS[0]);
}
