use proptest::prelude::*;

use super::{Cutout, Drawn};
use crate::{Buttons, Color, Fixed, Level, Rect, Run, Vec2, World};

/// Tiles of 16 in 12 columns.
const SHEET: &str = r#"sheets: [(name: "s", image: "s.png", size: (192, 128), tile: (16, 16))]"#;

fn start(art: &str, objects: &str) -> Run {
    let text = format!(
        "(version: 2, bounds: (-400, -400, 800, 800), {SHEET}, {art}, objects: [{objects}])"
    );
    World::new(Level::from_ron(text).unwrap()).unwrap().start()
}

fn skinned(more: &str, objects: &str) -> Run {
    start(&format!(r#"skins: [(name: "rock", kind: Solid, sheet: "s", {more})]"#), objects)
}

fn cutouts_in(run: &Run, view: Rect) -> Vec<Cutout<'_>> {
    let images = run.drawing(view).into_iter().filter_map(|drawn| match drawn {
        Drawn::Image(cutout) => Some(cutout),
        Drawn::Fill(..) | Drawn::Object(_) => None,
    });
    images.collect()
}

fn cutouts(run: &Run) -> Vec<Cutout<'_>> {
    cutouts_in(run, run.view())
}

fn index(cutout: &Cutout<'_>) -> i64 {
    cutout.source.y.floor() / 16 * 12 + cutout.source.x.floor() / 16
}

fn tile_at(run: &Run, x: i32, y: i32) -> Option<i64> {
    cutouts(run).iter().rfind(|it| it.rect.contains_point(Vec2::new(x, y))).map(index)
}

fn area(cutouts: &[Cutout<'_>]) -> f64 {
    cutouts.iter().map(|it| it.rect.w.to_f64() * it.rect.h.to_f64()).sum()
}

#[test]
fn solids_that_touch_are_dressed_as_one() {
    let run = skinned("layout: Blob", "Solid(rect: (0, 0, 64, 32)), Solid(rect: (32, 32, 32, 32))");
    let joins = |x, y| {
        let tile = tile_at(&run, x, y).unwrap() as usize;
        crate::level::art::Arrangement::Blob.block()[tile / 12][tile % 12]
    };
    assert_eq!([joins(8, 24), joins(24, 24), joins(40, 24), joins(56, 24)], [28, 124, 127, 241]);
    assert_eq!([joins(40, 40), joins(56, 56)], [31, 112]);
}

#[test]
fn what_moves_stands_alone_and_a_door_keeps_its_own_drawing() {
    let run = skinned(
        "layout: Nine",
        r#"Solid(rect: (0, 0, 32, 32)), Solid(rect: (32, 0, 32, 32), velocity: (1, 0)),
           Solid(id: "door", rect: (-16, 0, 16, 32), when: "!key")"#,
    );
    assert_eq!([8, 24, 40].map(|x| tile_at(&run, x, 24)), [0, 2, 0].map(Some));
    assert!(
        run.drawing(run.view()).iter().any(|it| matches!(it, Drawn::Object(it) if it.id == "door"))
    );
}

#[test]
fn ground_goes_on_beyond_the_bounds() {
    let run = skinned("layout: Nine", "Solid(rect: (-400, -400, 64, 32))");
    assert_eq!([tile_at(&run, -392, -376), tile_at(&run, -392, -392)], [Some(1), Some(13)]);
}

#[test]
fn a_slope_takes_the_tiles_of_its_gradient_and_is_mirrored() {
    let run = skinned(
        "layout: Nine, slopes: [5, 6, 7]",
        "Slope(rect: (0, 0, 32, 32)), Slope(rect: (96, 0, 64, 32), rises: Left)",
    );
    let tiles = [(8, 8), (24, 24), (24, 8), (8, 24), (152, 8), (136, 8), (120, 24)];
    let found = tiles.map(|(x, y)| tile_at(&run, x, y));
    assert_eq!(found, [Some(5), Some(5), Some(13), None, Some(6), Some(7), Some(6)]);
    assert!(cutouts(&run).iter().all(|it| it.flip.horizontal == (it.rect.x >= 96.into())));
}

#[test]
fn a_sprite_follows_what_the_player_does() {
    let mut run = start(
        r#"sprites: [(name: "hero", kind: Player, sheet: "s", offset: (2, -1), fps: 0,
            idle: [0], run: [1], jump: [2, 3], climb: [4])]"#,
        "Player(rect: (0, 0, 10, 20)), Solid(rect: (-99, -9, 300, 9)), Ladder(rect: (-99, 0, 300, 300))",
    );
    assert_eq!(cutouts(&run)[0].rect, Rect::new(-1, -1, 16, 16));
    let mut after = |held, ticks| {
        (0..ticks).for_each(|_| run.step(held));
        let frame = cutouts(&run)[0];
        (index(&frame), frame.flip.horizontal)
    };
    assert_eq!(after(Buttons::LEFT, 5), (1, true));
    assert_eq!(after(Buttons::NONE, 60), (0, true));
    assert_eq!(after(Buttons::JUMP | Buttons::RIGHT, 2), (2, false));
    assert_eq!(after(Buttons::JUMP, 25), (3, false));
    assert_eq!(after(Buttons::NONE, 60), (0, false));
    assert_eq!(after(Buttons::UP, 5), (4, false));
}

#[test]
fn an_own_look_beats_a_tag_and_that_beats_a_kind() {
    let run = start(
        r#"sprites: [(name: "own", sheet: "s", idle: [3]), (name: "coin", tag: "coin", sheet: "s", idle: [2]),
            (name: "any", kind: Marker, sheet: "s", idle: [1])]"#,
        r##"Marker(id: "a", rect: (0, 0, 9, 9), look: "lost"), Marker(id: "b", rect: (0, 0, 9, 9), tag: "coin"),
           Marker(id: "c", rect: (0, 0, 9, 9), tag: "coin", look: "own", color: "#f00")"##,
    );
    let drawn: Vec<_> = cutouts(&run).iter().map(|it| (index(it), it.tint)).collect();
    assert_eq!(drawn, [(1, Color::WHITE), (2, Color::WHITE), (3, Color([255, 0, 0, 255]))]);
}

#[test]
fn layers_lie_on_either_side_of_the_player_and_pass_at_their_own_pace() {
    let run = start(
        r#"sprites: [(name: "hero", kind: Player, sheet: "s", idle: [9])], layers: [
            (name: "leaves", front: true, opacity: 50, sheets: ["s"], rows: ["3"]),
            (name: "far", parallax: (0.25, 1), sheets: ["s"], rows: ["1"]),
            (name: "notes", invisible: true, sheets: ["s"], rows: ["7"]),
            (name: "near", sheets: ["s"], rows: ["2"])]"#,
        r#"Player(rect: (0, 0, 16, 16)), Solid(rect: (0, 0, 9, 9), layer: "notes")"#,
    );
    let view = run.view().moved(Vec2::new(100, 0));
    let drawn: Vec<_> = cutouts_in(&run, view)
        .iter()
        .map(|it| (index(it), it.rect.x.floor(), it.tint.0[3]))
        .collect();
    assert_eq!(drawn, [(1, 75, 255), (2, 0, 255), (9, 0, 255), (3, 0, 128)]);
    assert_eq!(run.drawing(view).len(), 4);
}

#[test]
fn an_object_takes_the_tiles_of_its_layer_with_it() {
    let mut run = start(
        r#"layers: [(name: "map", sheets: ["s"], origin: (0, 16), rows: ["1 . . 2 . . 3"])]"#,
        r#"Player(rect: (0, 0, 9, 9)), Marker(rect: (2, 2, 12, 12), points: 1, layer: "map"),
           Solid(rect: (48, 0, 16, 16), velocity: (0, 60), layer: "map"),
           Solid(rect: (96, 0, 16, 16), layer: "map")"#,
    );
    let tiles = |run: &Run| -> Vec<_> {
        cutouts(run).iter().map(|it| (index(it), it.rect.y.floor())).collect()
    };
    assert_eq!(tiles(&run), [(1, 0), (3, 0), (2, 0)]);
    run.step(Buttons::NONE);
    assert_eq!(tiles(&run), [(3, 0), (2, 1)]);
}

#[test]
fn a_tile_whose_sheet_is_lost_keeps_its_cell() {
    let run = start(r#"layers: [(name: "map", sheets: ["lost"], rows: [". 3"])]"#, "");
    let drawn: Vec<_> = cutouts(&run).iter().map(|it| (it.image, it.rect)).collect();
    assert_eq!(drawn, [("", Rect::new(16, -16, 16, 16))]);
}

#[test]
fn a_body_that_hangs_over_a_wrapping_side_shows_at_both() {
    let art = r#"physics: (sides: Wrap), sprites: [(name: "hero", kind: Player, sheet: "s")]"#;
    let run = start(art, "Player(rect: (390, 0, 16, 16))");
    assert_eq!(cutouts(&run).iter().map(|it| it.rect.x.floor()).collect::<Vec<_>>(), [390, -410]);
}

#[test]
fn the_largest_of_everything_is_drawn_in_few_pieces() {
    let all = "rect: (-10000000, -10000000, 10000000, 10000000)";
    let run = start(
        r#"skins: [(name: "rock", kind: Solid, sheet: "s", layout: Blob)], layers: [(name: "sky",
            parallax: (-100, 100), cell: (0.000001, 10000000), sheets: ["s", "lost"], rows: ["99999 1:0 7:0"],
            picture: (image: "p.png", size: (1, 1), rect: (0, 0, 0.000001, 1), repeats: (true, true)))]"#,
        &format!("Solid({all}), Slope({all})"),
    );
    let far = Rect::new(-1_000_000_000, -1_000_000_000, 2_000_000_000, 2_000_000_000);
    for view in [run.view(), far, Rect::new(-5_000_000, -5_000_000, 640, 360)] {
        assert!((1..20_000).contains(&run.drawing(view).len()));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn a_skin_covers_a_box_exactly_and_stretches_nothing(
        (x, y, w, h) in (-99.0..99.0_f64, -99.0..99.0_f64, 0.1..99.0_f64, 0.1..99.0_f64),
        layout in prop::sample::select(&["Single", "Nine", "Sixteen", "Blob"][..]),
    ) {
        let rect = Rect::new(x, y, w, h);
        let run = skinned(&format!("layout: {layout}"), &format!("Solid(rect: {rect})"));
        let pieces = cutouts(&run);
        prop_assert!(pieces.iter().all(|it| rect.contains(it.rect) && it.source.size() == it.rect.size()));
        prop_assert!((area(&pieces) - w * h).abs() < 0.001);
    }

    #[test]
    fn a_slope_with_no_tile_is_covered_once_up_to_its_surface(w in 8..200_i32, h in 8..200_i32) {
        let run = skinned("layout: Nine", &format!("Slope(rect: (0, 0, {w}, {h}))"));
        let pieces = cutouts(&run);
        prop_assert!((area(&pieces) - f64::from(w * h) / 2.0).abs() < 0.01);
        let surface = |x: Fixed| x.scaled(h.into(), w.into());
        prop_assert!(pieces.iter().all(|it| it.rect.top() <= surface(it.rect.right())));
    }
}
