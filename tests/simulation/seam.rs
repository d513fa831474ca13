//! With `Wrap`, the part of a body that hangs over one side meets what is at the other.

use cholla::{EventKind, Fixed, Kind, Rect, Run, Sides, Status};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{INSTANT, Play, named, seeded, snapshot, start, xy};
use crate::random::{Case, case};

const BOUNDS: &str = "bounds: (0, -500, 200, 1000)";
const WRAP: &str = "physics: (sides: Wrap)";
const FLOATING: &str = "physics: (sides: Wrap, gravity: 0)";
const FLOOR: &str = r#"Solid(id: "floor", rect: (0, -20, 200, 20))"#;

fn hero(x: i32) -> String {
    format!(r#"Player(id: "hero", rect: ({x}, 0, 20, 20))"#)
}

/// The hero on the floor. At 185 it hangs over the right side by 5.
fn walking(x: i32, objects: &str) -> Run {
    start(&[BOUNDS, WRAP, INSTANT], &[FLOOR, &hero(x), objects])
}

fn pressed(run: &Run) -> Vec<String> {
    run.contacts().iter().map(|it| format!("{}:{}", it.a, it.b)).collect()
}

#[test]
fn a_wall_at_the_other_side_stops_a_body_flush() {
    for (wall, inputs, x) in [
        ("(0, 0, 0.5, 99)", "40R", 180),
        ("(0, 0, 60, 99)", "40R", 180),
        ("(-30, 0, 60, 99)", "40R", 180),
        ("(7, 0, 1, 99)", "40R", 187),
        ("(13, 0, 1, 99)", "40R", -7),
        ("(196, 0, 1, 99)", "40L", -3),
    ] {
        let mut run = walking(100, &format!(r#"Solid(id: "wall", rect: {wall})"#));
        let events = run.play(inputs);
        assert_eq!(named(&events, EventKind::Hit), ["hero:wall"], "{wall}");
        assert_eq!((run.at("hero"), named(&events, EventKind::Escape)), (xy(x, 0), vec![]));
        assert_eq!(pressed(&run), ["hero:floor", "hero:wall"]);
    }
}

#[test]
fn what_is_outside_the_bounds_does_not_come_in_at_the_other_side() {
    let mut run = walking(20, "Cactus(rect: (230, 0, 9, 9)), Solid(rect: (-150, 0, 9, 9))");
    assert_eq!(run.play("30R"), []);
}

#[test]
fn the_overhang_alone_is_borne_by_any_footing() {
    for kind in ["Solid(", "Rung(", "Ladder(", "Crate(gravity_scale: 0,"] {
        let ledge = format!(r#"{kind} id: "ledge", rect: (4, -9, 9, 9))"#);
        let mut run = start(&[BOUNDS, WRAP], &[&hero(185), &ledge]);
        assert!(run.grounded("hero"), "{kind}");
        assert_eq!((run.play("9-"), run.at("hero")), (vec![], xy(185, 0)), "{kind}");
        assert_eq!(pressed(&run), ["hero:ledge"]);
    }
}

#[test]
fn a_ladder_is_climbed_and_a_marker_is_stayed_in_across_the_seam() {
    let mut run =
        walking(185, r#"Ladder(rect: (0, 0, 9, 30)), Marker(id: "m", rect: (0, 0, 9, 9))"#);
    let events = run.play("3U");
    assert_eq!(named(&events, EventKind::Enter), ["hero:m"]);
    assert_eq!(named(&events, EventKind::Leave), [""; 0]);
    assert_eq!(named(&run.play("30U"), EventKind::Leave), ["hero:m"]);
    assert_eq!(run.at("hero"), xy(185, 30));
}

#[test]
fn goals_and_cacti_count_as_soon_as_the_overhang_is_in_them() {
    for (kind, status) in [("Goal", Status::Won), ("Cactus", Status::Dead)] {
        let mut run = walking(180, &format!("{kind}(rect: (0, 0, 1, 1))"));
        run.play("2- 1R");
        assert_eq!(run.status(), status);
    }
}

#[test]
fn a_cactus_covers_the_sum_of_its_pieces_and_no_place_twice() {
    // The hero hangs over by half, and each cactus covers 40% of it, or half of the width of that.
    for (rect, covers) in [("0, 0, 200", 40.0), ("-99, 0, 400", 40.0), ("5, 0, 190", 20.0)] {
        for (lethal, status) in [(covers, Status::Running), (covers - 0.001, Status::Dead)] {
            let mut run =
                walking(190, &format!("Cactus(rect: ({rect}, 8), lethal_overlap: {lethal})"));
            run.play("2-");
            assert_eq!(run.status(), status, "{rect} above {lethal}%");
        }
    }
}

#[test]
fn a_row_is_pushed_across_and_stopped_beyond() {
    let row = r#"Crate(id: "a", rect: (160, 0, 20, 20)), Crate(id: "b", rect: (180, 0, 20, 20)),
        Solid(rect: (90, 0, 9, 9))"#;
    let mut run = walking(140, row);
    run.watch("40R", |run| {
        let lead = |front, back| (run.at(front).x - run.at(back).x).to_f64().rem_euclid(200.0);
        assert_eq!([lead("a", "hero"), lead("b", "a")], [20.0; 2], "at tick {}", run.tick());
    });
    assert_eq!(run.at("hero"), xy(30, 0));
}

#[test]
fn a_ring_of_bodies_turns_as_one() {
    let ring = r#"Crate(id: "a", rect: (20, 0, 90, 9)), Crate(id: "b", rect: (110, 0, 90, 9))"#;
    let mut run = walking(0, ring);
    assert_eq!(named(&run.play("55R"), EventKind::Escape), [""; 0]);
    assert_eq!([run.at("hero"), run.at("a"), run.at("b")], [xy(20, 0), xy(40, 0), xy(130, 0)]);
}

#[test]
fn a_lift_carries_a_stack_that_leans_over_the_seam() {
    let lift = "Solid(rect: (0, -9, 9, 9), velocity: (0, 60))";
    let stack =
        r#"Crate(id: "box", rect: (185, 0, 20, 20)), Crate(id: "lid", rect: (0, 20, 9, 9))"#;
    let mut run = start(&[BOUNDS, WRAP], &[lift, stack]);
    run.play("30-");
    assert_eq!([run.at("box"), run.at("lid")], [xy(185, 30), xy(0, 50)]);
}

#[test]
fn a_solid_that_leaves_the_bounds_pushes_as_far_as_the_seam() {
    for speed in [70, 6000] {
        let mut run =
            walking(170, &format!("Solid(rect: (20, 0, 150, 9), velocity: ({speed}, 0))"));
        let events = run.play("60-");
        assert_eq!(named(&events, EventKind::Escape), [""; 0]);
        // Within one tick it still has the hero on its own side.
        assert_eq!(run.at("hero").x, if speed == 70 { 0.into() } else { 70.into() });
    }
    let mut run = walking(0, "Solid(rect: (150, 0, 900, 9), velocity: (-30, 0))");
    run.watch("30L", |run| assert_eq!((run.at("hero"), run.events()), (xy(0, 0), vec![])));
}

#[test]
fn a_squeeze_reaches_across_the_seam() {
    let jaws =
        r#"Solid(id: "ram", rect: (9, 0, 9, 9), velocity: (-60, 0)), Solid(rect: (176, 0, 9, 9))"#;
    assert_eq!(named(&walking(185, jaws).play("9-"), EventKind::Squeeze), ["hero:ram"]);
}

#[test]
fn a_body_escapes_from_what_is_across_the_seam() {
    let mut run = walking(185, r#"Solid(id: "post", rect: (2, 0, 9, 99))"#);
    assert_eq!(named(&run.play("1-"), EventKind::Escape), ["hero"]);
    run.play("off(post) 1R on(post) 1-");
    assert_eq!(run.at("hero"), xy(182, 0));
    let mut run =
        walking(185, "Spawner(rect: (1, 0, 9, 9), spawns: Solid, size: (9, 9), every: 0.1)");
    run.play("6-");
    assert_eq!(run.at("hero"), xy(181, 0));
}

#[test]
fn a_sleeper_wakes_when_its_support_across_the_seam_goes() {
    for (support, inputs) in
        [("Solid", "off(under) 30-"), ("Crate", "off(under) 30-"), ("Crate", "30L")]
    {
        let objects = format!(
            r#"{support}(id: "under", rect: (0, 0, 9, 30)), Crate(id: "top", rect: (185, 30, 20, 9))"#
        );
        let mut run = walking(9, &objects);
        run.play("9-");
        assert_eq!(run.at("top"), xy(185, 30));
        run.play(inputs);
        assert_eq!(run.at("top"), xy(185, 0), "{support}, {inputs}");
    }
}

#[test]
fn a_body_wider_than_the_bounds_meets_the_level_but_not_itself() {
    let plank = r#"Crate(id: "plank", rect: (-150, 50, 500, 9), drive: 600)"#;
    let mut run = start(&[BOUNDS, WRAP], &["Solid(rect: (90, 0, 1, 9))", plank]);
    assert_eq!(named(&run.play("60-"), EventKind::Escape), [""; 0]);
    assert_eq!(run.at("plank"), xy(-150, 9));
}

#[test]
fn a_move_of_many_laps_ends_where_the_laps_take_it() {
    for (speed, x) in [(12_600, 60), (360_600, 60), (996_600, 60), (-996_600, 40)] {
        let ball = format!(r#"Crate(id: "ball", rect: (50, 0.1, 9, 9), drive: {speed})"#);
        let mut run = start(&[BOUNDS, WRAP], &[FLOOR, &ball]);
        run.play("1-");
        assert_eq!(run.at("ball"), xy(x, 0), "{speed}");
    }
}

#[test]
fn a_swept_box_meets_the_other_side_and_is_not_wrapped() {
    let run = walking(90, r#"Solid(id: "wall", rect: (30, 0, 1, 99))"#);
    let slide = run.sweep(Rect::new(170, 0, 8, 8), xy(100, -1));
    let hits: Vec<_> = slide.hits.iter().map(|hit| hit.id.as_str()).collect();
    assert_eq!((slide.rect.corner(), hits), (xy(222, 0), vec!["floor", "wall"]));
}

/// Only what stays within x = 0 to 200, so that the level can be turned round by another 200.
fn in_half_of_the_bounds(mut case: Case) -> Case {
    let settings = &mut case.level.settings;
    (settings.physics.sides, settings.bounds.w) = (Sides::Wrap, 400.into());
    settings.camera.mode = cholla::CameraMode::Fixed;
    case.level.objects.retain(|it| it.id != "floor");
    for object in &mut case.level.objects {
        object.rect.w = object.rect.w.min(60.into());
        if !object.kind.is_body() {
            object.velocity.x = Fixed::ZERO;
        }
        if let Some(spawn) = &mut object.spawn {
            spawn.size.x = spawn.size.x.min(object.rect.w);
        }
    }
    let floor = cholla::Object::new(Kind::Solid, "floor", Rect::new(0, 0, 400, 10));
    case.level.objects.push(floor);
    case
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_hair_across_the_seam_is_never_skipped(
        kind in select(&[Kind::Solid, Kind::Cactus, Kind::Goal, Kind::Marker]),
        way in select(&[-1, 1]),
        speed in prop_oneof![Just(1_000_000), 12_000..1_000_000],
        gap in 0..60,
        drift in select(&[0, 0, -50, 50]),
    ) {
        let x = if way > 0 { 1 + gap } else { 199 - gap };
        let hair = format!(r#"{kind:?}(id: "hair", rect: ({x}, -50, 0.000001, 99), velocity: ({drift}, 0))"#);
        let fields = [BOUNDS, FLOATING, "movement: (air_accel: 0.000001)"];
        let mut run = start(&fields, &[&hero(90), &hair]);
        let events = run.play(&format!("kick({},0) 1-", speed * way));
        let met = [EventKind::Hit, EventKind::Death, EventKind::Win, EventKind::Enter];
        prop_assert_eq!(met.map(|kind| named(&events, kind)).concat(), ["hero:hair"]);
    }

    /// The seam is nowhere special: a level that is turned round its cylinder runs as before.
    #[test]
    fn the_place_of_the_seam_changes_nothing(case in case().prop_map(in_half_of_the_bounds), turn in select(&[-200, -100])) {
        let mut turned = case.clone();
        turned.level.settings.bounds.x = turn.into();
        turned.level.objects.last_mut().unwrap().rect.x = turn.into();
        let unwrapped = |run: &Run| {
            let (mut bodies, mut events) = (snapshot(run), run.events());
            for (_, rect, ..) in &mut bodies {
                rect.x = Fixed::from_millionths(rect.x.millionths().rem_euclid(400_000_000));
            }
            events.retain(|event| event.kind != EventKind::Wrap);
            let contacts = run.contacts().into_iter().map(|it| (it.a, it.b, it.normal));
            (bodies, events, contacts.collect::<Vec<_>>(), run.status())
        };
        case.beside(&turned, |a, b| assert_eq!(unwrapped(a), unwrapped(b), "at tick {}", a.tick()));
    }
}
