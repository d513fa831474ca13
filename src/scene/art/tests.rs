use std::mem::discriminant;

use super::*;
use crate::frames::Focus;
use crate::geometry::Rect;
use crate::replay::capture;
use crate::scene::{Point, Shape, Stage, Viewport};
use crate::testing::world;

fn blank() -> Picture {
    let screen = Area::from_min_size(Point::ZERO, Offset::splat(800.0));
    Picture::new(Viewport::fitting(Rect::new(-50, -50, 400, 400), screen, 0.0))
}

fn shapes(kind: &str, fields: &str, posture: Posture) -> Vec<Shape> {
    let (world, mut picture) = (world(&format!("{kind}(rect: (0, 0, 32, 32), {fields})")), blank());
    picture.figure(Figure { posture, ..Figure::as_drawn(world.at(0)) }, Look::Game);
    picture.shapes
}

#[test]
fn things_differ_by_shape_alone() {
    let all = [
        ("Marker", ""),
        ("Marker", "points: 1"),
        ("Marker", r#"signal: "red""#),
        ("Marker", r#"signal: "red", acts: Toggle"#),
        ("Marker", r#"signal: "red", acts: Hold"#),
        ("Solid", ""),
        ("Solid", r#"when: "!red""#),
        ("Solid", r#"when: "red""#),
        ("Solid", "crumbles: 1"),
        ("Solid", "breaks: true"),
        ("Solid", "grip: 0.1"),
        ("Solid", "belt: 60"),
        ("Slope", ""),
        ("Zone", "swim: true"),
        ("Zone", "wind: (60, 0)"),
        ("Goal", ""),
        ("Checkpoint", ""),
        ("Cactus", ""),
        ("Enemy", ""),
        ("Enemy", "stomp: 0"),
        ("Enemy", "velocity: (9, 0)"),
    ];
    let outlines = all.map(|(kind, fields)| {
        shapes(kind, fields, Posture::Plain).iter().map(discriminant).collect::<Vec<_>>()
    });
    for (index, outline) in outlines.iter().enumerate() {
        assert!(!outlines[..index].contains(outline), "{:?}", all[index]);
    }
    assert_ne!(shapes("Enemy", "walk: 60", Posture::Plain), shapes("Enemy", "", Posture::Plain));
}

#[test]
fn each_posture_shows() {
    for (kind, fields, posture) in [
        ("Marker", r#"signal: "red", acts: Toggle"#, Posture::Active),
        ("Marker", r#"signal: "red", acts: Hold"#, Posture::Active),
        ("Checkpoint", "", Posture::Active),
        ("Rung", "crumbles: 1", Posture::Crumbling(0.5)),
        ("Enemy", "sight: 9", Posture::Waiting),
    ] {
        assert_ne!(shapes(kind, fields, posture), shapes(kind, fields, Posture::Plain), "{kind}");
    }
}

#[test]
fn a_signal_named_after_a_colour_has_it() {
    assert_eq!(
        ["red", "Big_Blue", "green-2"].map(Role::of_signal),
        [Role::Red, Role::Blue, Role::Green]
    );
    assert_ne!(Role::of_signal("lift1"), Role::of_signal("lift2"));
}

#[test]
fn a_frame_has_the_postures_and_an_open_door_stays_as_a_ghost() {
    let world = world(
        r#"Marker(rect: (40, 0, 8, 8), signal: "red", acts: Toggle), Checkpoint(rect: (60, 0, 8, 8)),
           Solid(rect: (-50, -8, 400, 8), crumbles: 1), Solid(rect: (200, 0, 16, 64), when: "!red"),
           Enemy(rect: (300, 0, 16, 16), sight: 10), Player(rect: (0, 0, 16, 16)),
           Crate(rect: (250, 0, 16, 16), when: "!red")"#,
    );
    let (mut run, mut picture) = (world.start(), blank());
    (0..30).for_each(|_| run.step(crate::Buttons::RIGHT));
    let frame = capture(&run, &Focus { area: picture.view.visible(), ..Focus::default() });
    assert_eq!(
        frame.postures,
        [(0, Posture::Active), (1, Posture::Active), (2, Posture::Crumbling(0.5))]
    );
    assert_eq!(frame.actors.iter().find(|it| it.key == 4).unwrap().posture, Posture::Waiting);

    assert_eq!(frame.off, [3, 6]);

    picture.stage(Stage { world: &world, frame: Some(&frame) });
    let door = picture.view.area_of(world.at(3).rect);
    let is_ghost = |shape: &Shape| matches!(shape, Shape::Fill(area, ink) if *area == door && ink.role == Role::Red && ink.opacity < 0.5);
    assert!(picture.shapes.iter().any(is_ghost));
}

#[test]
fn a_slope_is_a_triangle_and_is_marked_only_beyond_the_limit() {
    let world = world("Slope(rect: (0, 0, 64, 96), rises: Left)");
    for (look, limit, is_marked) in
        [(Look::Game, 1.0, true), (Look::Game, 1.5, false), (Look::Blocks, 1.0, false)]
    {
        let mut picture = Picture { max_slope: limit.into(), ..blank() };
        picture.figure(Figure::as_drawn(world.at(0)), look);
        let area = picture.view.area_of(world.at(0).rect);
        let corners = vec![area.left_bottom(), area.left_top(), area.right_bottom()];
        assert_eq!(picture.shapes[0], Shape::Polygon(corners, Role::Rock.into()));
        assert_eq!(picture.shapes.iter().any(|it| matches!(it, Shape::Line { .. })), is_marked);
    }
}

#[test]
fn belts_and_winds_show_their_way_and_move_with_time() {
    for [one, other] in
        [["Solid(belt: 60", "Solid(belt: -60"], ["Zone(wind: (60, 0)", "Zone(wind: (0, 60)"]]
    {
        let at = |start: &str, seconds| {
            let world = world(&format!("{start}, rect: (0, 0, 200, 200))"));
            let mut picture = Picture { seconds, ..blank() };
            picture.figure(Figure::as_drawn(world.at(0)), Look::Game);
            picture.shapes
        };
        assert!(at(one, 0.0) != at(other, 0.0) && at(one, 0.0) != at(one, 0.1), "{one}");
    }
}
