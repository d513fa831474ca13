//! Slopes, belts and zones under the tools.

use super::*;
use crate::frames::MarkKind;
use crate::level::Rises;
use crate::scene::Piece;

impl User {
    fn slopes(&self) -> Vec<(Rect, Rises)> {
        let slopes = self.world().objects().filter(|it| it.kind == Kind::Slope);
        slopes.map(|it| (it.rect, it.terrain_or_default().rises)).collect()
    }
}

#[test]
fn a_slope_follows_the_drag_and_mirroring_turns_it_round() {
    let rect = Rect::new(480, 160, 128, 64);
    for (from, to, rises) in [
        (at(480, 160), at(608, 224), Rises::Right),
        (at(608, 224), at(480, 160), Rises::Right),
        (at(480, 224), at(608, 160), Rises::Left),
    ] {
        let mut user = User::new();
        assert_eq!(user.wields(Kind::Slope).drags(from, to).slopes(), [(rect, rises)]);
        assert_ne!(user.does(Command::Mirror(Axis::X)).slopes(), [(rect, rises)]);
        assert_eq!(user.does(Command::Mirror(Axis::Y)).slopes(), [(rect, rises)]);
        user.does(Command::ChangeKind(Kind::Solid));
        assert_eq!(
            (user.only_selected().kind, &user.only_selected().terrain),
            (Kind::Solid, &None)
        );
    }
}

#[test]
fn a_belt_and_a_wind_go_the_way_of_the_drag() {
    let mut user = User::new();
    user.does(Command::Use(Tool::Piece(Piece::Belt))).drags(at(608, 160), at(480, 160));
    assert_eq!(user.only_selected().terrain_or_default().belt, (-120).into());
    user.does(Command::Mirror(Axis::X));
    assert_eq!(user.only_selected().terrain_or_default().belt, 120.into());
    user.does(Command::Use(Tool::Piece(Piece::Wind))).drags(at(640, 64), at(704, 320));
    assert_eq!(user.only_selected().terrain_or_default().wind, at(0, 360));
    assert_eq!(user.only_selected().terrain_or_default().max_fall, Some(120.into()), "so it lifts");
    user.does(Command::Mirror(Axis::Y));
    assert_eq!(user.only_selected().terrain_or_default().wind, at(0, -360));
}

#[test]
fn the_air_over_a_slope_is_not_picked_and_what_is_placed_there_stands_on_it() {
    let mut user = User::among(r#"Slope(id: "s", rect: (400, 32, 256, 128)),"#);
    assert!(user.clicks(at(430, 140)).selection().is_empty());
    assert!(user.drags(at(380, 100), at(450, 180)).selection().is_empty());
    assert_eq!(user.clicks(at(600, 60)).only_selected().id, "s");
    let enemy = user.wields(Kind::Enemy).clicks(at(528, 110)).only_selected().rect;
    assert_eq!(enemy.y, (enemy.right() - 400.into()) / 2 + 32.into());
}

#[test]
fn the_brush_bevels_stairs_in_one_step() {
    let mut user = User::among("Solid(rect: (416, 32, 48, 16)), Solid(rect: (432, 48, 16, 16)),");
    user.wields(Kind::Slope).does(Command::Use(Tool::Brush)).drags(at(392, 50), at(490, 50));
    let expected = [
        (400, 32, Rises::Right),
        (416, 48, Rises::Right),
        (448, 48, Rises::Left),
        (464, 32, Rises::Left),
    ];
    assert_eq!(user.slopes(), expected.map(|(x, y, rises)| (Rect::new(x, y, 16, 16), rises)));
    assert_eq!(user.undo_all(), 1);
}

#[test]
fn a_spent_dash_is_marked_and_a_wall_jump_is_no_ignored_jump() {
    let moves = "movement: (wall_jump: (200, 500), dash_speed: 300), objects: [Solid(rect: (56, 32, 8, 500)),";
    let mut user = User::with(START.replace("objects: [", moves));
    user.types(Property::Inputs, "8J 1- 4J 1X 1- 1X 5-");
    let marks = &user.playback().timeline().unwrap().marks;
    let ticks =
        |kind| marks.iter().filter(|it| it.kind == kind).map(|it| it.tick).collect::<Vec<_>>();
    assert_eq!(ticks(MarkKind::Event(crate::EventKind::WallJump)), [10]);
    assert_eq!((ticks(MarkKind::IgnoredJump), ticks(MarkKind::IgnoredDash)), (vec![], vec![16]));
}
