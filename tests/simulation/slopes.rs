//! Slopes, and each way in which they have gone wrong in other engines.

use cholla::{EventKind, Fixed, Kind, Object, Rect, Rises, Run, Status, Vec2, World};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{FLOOR, HERO, INSTANT, Play, level, named, seeded, start, xy};

/// Up by a third and down again, with a flat top from 190 to 250.
const HILL: [&str; 3] = [
    r#"Slope(id: "up", rect: (100, 0, 90, 30))"#,
    r#"Solid(id: "top", rect: (190, 0, 60, 30))"#,
    r#"Slope(id: "down", rect: (250, 0, 90, 30), rises: Left)"#,
];
const CLIFF: &str = r#"Slope(id: "cliff", rect: (100, 0, 30, 100))"#;

fn hero_at(x: i32, y: i32) -> String {
    format!(r#"Player(id: "hero", rect: ({x}, {y}, 20, 20))"#)
}

fn on_hill(objects: &[&str]) -> Run {
    start(&[INSTANT], &[&[FLOOR], &HILL[..], objects].concat())
}

/// Plays a script in which those bodies stay on the ground, and nothing happens.
fn glide(run: &mut Run, script: &str, ids: &[&str]) {
    run.watch(script, |run| {
        assert!(ids.iter().all(|id| run.grounded(id)), "{run:?}: {:?}", run.moving());
        assert_eq!(run.events(), [], "{run:?}");
    });
}

#[test]
fn a_body_rests_on_its_corner_at_the_height_rounded_up_and_does_not_slide() {
    let mut run = on_hill(&[&hero_at(90, 50), r#"Crate(id: "box", rect: (320, 50, 8, 8))"#]);
    run.play("30-");
    glide(&mut run, "300-", &["hero", "box"]);
    assert_eq!([run.at("hero"), run.at("box")], [xy(90, 3.333_334), xy(320, 6.666_667)]);
    let contact = run.contacts().into_iter().find(|it| it.a == "hero").unwrap();
    assert_eq!((contact.normal, contact.push), (xy(-0.316_228, 0.948_683), xy(-0.075, 0.225)));
}

#[test]
fn there_is_no_snag_at_the_foot_no_launch_off_the_top_and_no_bouncing_down() {
    let mut run = on_hill(&[HERO]);
    glide(&mut run, "100R", &["hero"]);
    assert_eq!([run.at("hero"), run.velocity("hero")], [xy(400, 0), xy(240, 0)]);
    glide(&mut run, "100L", &["hero"]);
    assert_eq!(run.at("hero"), xy(0, 0));
}

#[test]
fn a_jump_works_at_every_tick_of_a_run_downhill() {
    let mut run = start(
        &["movement: (run_accel: 0, coyote_time: 0)"],
        &[&HILL[..], &[FLOOR, &hero_at(240, 30)]].concat(),
    );
    for _ in 0..30 {
        run.play("1R");
        assert_eq!(named(&run.clone().play("1RJ"), EventKind::Jump).len(), 1, "{run:?}");
    }
}

#[test]
fn a_body_lies_still_in_a_v_of_any_steepness() {
    for height in [7, 50, 333] {
        let sides = [(50, "Left"), (120, "Right")]
            .map(|(x, rises)| format!("Slope(rect: ({x}, 0, 70, {height}), rises: {rises})"));
        let mut run = start(&[], &[&sides[0], &sides[1], &hero_at(100, 400)]);
        run.play("60- 9R 60-");
        let rest = run.at("hero");
        run.watch("120-", |run| {
            assert_eq!((run.at("hero"), run.events()), (rest, vec![]), "{height}")
        });
        assert_eq!(run.grounded("hero"), height < 70);
    }
}

#[test]
fn a_low_roof_stops_a_climb_as_a_wall_would() {
    let mut run = on_hill(&[HERO, r#"Solid(id: "roof", rect: (50, 37, 200, 9))"#]);
    assert_eq!(named(&run.play("60R"), EventKind::Hit), ["hero:up"]);
    assert_eq!([run.at("hero"), run.velocity("hero")], [xy(131, 17), xy(0, 0)]);
    glide(&mut run, "20R 30L", &["hero"]);
}

#[test]
fn a_crate_or_a_lift_pushes_a_body_up_a_slope_and_not_into_it() {
    for pusher in [
        r#"Crate(id: "it", rect: (-20, 0, 20, 20), drive: 120, priority: 1)"#,
        r#"Solid(id: "it", rect: (-20, 0, 20, 99), velocity: (120, 0))"#,
    ] {
        let mut run = on_hill(&[HERO, pusher]);
        glide(&mut run, "70-", &["hero"]);
        assert_eq!(run.at("hero"), xy(140, 20), "{pusher}");
    }
}

#[test]
fn what_leaves_no_room_against_a_slope_squeezes() {
    let ram = r#"Solid(id: "press", rect: (-20, 0, 20, 99), velocity: (120, 0))"#;
    let mut run = on_hill(&[HERO, ram, "Solid(rect: (50, 37, 200, 9))"]);
    assert_eq!(named(&run.play("70-"), EventKind::Squeeze), ["hero:press"]);
    assert!(
        (run.at("hero").x - 131.into()).abs() < 0.000_01.into() && run.at("hero").y == 17.into()
    );
    let mut run = on_hill(&[
        &hero_at(110, 10),
        r#"Solid(id: "press", rect: (90, 40, 60, 9), velocity: (0, -60))"#,
    ]);
    assert_eq!(named(&run.play("20-"), EventKind::Squeeze), ["hero:press"]);
    assert_eq!(run.at("hero"), xy(110, 10));
}

#[test]
fn a_stack_that_crates_carry_goes_over_a_hill_whole() {
    let stack = [
        r#"Crate(id: "low", rect: (0, 0, 20, 20), drive: 200)"#,
        r#"Crate(id: "high", rect: (0, 20, 20, 20))"#,
    ];
    let mut run =
        start(&["physics: (bodies_carry: true)"], &[&HILL[..], &stack, &[FLOOR]].concat());
    glide(&mut run, "120-", &["low", "high"]);
    assert_eq!(run.at("high"), run.at("low") + xy(0, 20));
}

#[test]
fn a_steep_slope_stops_a_walker_and_sheds_a_faller_but_its_apex_bears() {
    let mut run = start(&[INSTANT], &[FLOOR, CLIFF, HERO]);
    assert_eq!(named(&run.play("40R"), EventKind::Hit), ["hero:cliff"]);
    assert_eq!(run.at("hero"), xy(80, 0));
    run.watch("15RJ 40R", |run| assert_eq!(run.grounded("hero"), run.at("hero").y == Fixed::ZERO));
    run.play("place(105,150) 60-");
    assert_eq!(run.at("hero"), xy(80, 0));
    run.play("place(115,150) 60-");
    assert_eq!((run.at("hero"), run.grounded("hero")), (xy(115, 100), true));
}

#[test]
fn a_row_that_is_pushed_down_a_gentle_slope_which_is_no_ground_keeps_going() {
    let row = [
        r#"Crate(id: "front", rect: (117, 57, 30, 40), velocity: (-100, -500), priority: -1)"#,
        r#"Crate(id: "middle", rect: (147, 59.1, 30, 80), velocity: (-100, -62.5))"#,
        r#"Crate(id: "back", rect: (177, 110, 30, 10), drive: -100)"#,
    ];
    let mut run = start(
        &["physics: (max_slope: 0.3, tick_rate: 144)"],
        &[&row[..], &["Slope(rect: (0, 0, 300, 100))"]].concat(),
    );
    run.watch("12-", |run| assert_eq!(named(&run.events(), EventKind::Escape), [""; 0]));
    assert!(run.at("middle").x < 139.into());
}

#[test]
fn its_back_and_its_underside_block_as_a_solid_does() {
    let mut run =
        start(&[INSTANT], &[FLOOR, HILL[0], r#"Slope(rect: (200, 60, 90, 30))"#, &hero_at(230, 0)]);
    assert_eq!(run.peak("30J"), 40.into());
    run.play("30L");
    assert_eq!(run.at("hero"), xy(190, 0));
}

#[test]
fn a_body_inside_leaves_at_a_right_angle_unless_that_way_is_shut() {
    let slope = "Slope(rect: (0, 0, 400, 400))";
    let mut run = start(&["physics: (gravity: 0)"], &[slope, &hero_at(190, 200)]);
    assert_eq!(named(&run.play("1-"), EventKind::Escape), ["hero"]);
    assert_eq!(run.at("hero"), xy(185, 205));
    let mut run = start(
        &["physics: (gravity: 0)"],
        &[slope, "Solid(rect: (0, 222, 400, 9))", &hero_at(190, 200)],
    );
    run.play("1-");
    assert_eq!(run.at("hero"), xy(182, 202));
}

#[test]
fn an_enemy_patrols_over_a_hill_and_turns_where_it_ends() {
    let mut run = start(
        &[],
        &[&HILL[..], &[r#"Enemy(id: "it", rect: (200, 30, 16, 16), walk: 170)"#]].concat(),
    );
    let mut places = Vec::new();
    run.watch("400-", |run| places.extend(run.grounded("it").then(|| run.at("it").x)));
    assert_eq!(places.len(), 400);
    assert_eq!([places.iter().min(), places.iter().max()], [Some(&100.into()), Some(&324.into())]);
}

#[test]
fn queries_and_sweeps_know_the_triangle() {
    let run = on_hill(&[]);
    let ids = |found: Vec<cholla::Placed<'_>>| {
        found.iter().map(|it| it.id.to_string()).collect::<Vec<_>>()
    };
    assert_eq!([10, 11].map(|y| ids(run.at_point(xy(130, y))).len()), [1, 0]);
    assert_eq!([9, 10].map(|y| ids(run.overlapping(Rect::new(120, y, 10, 5))).len()), [1, 0]);
    let landing = run.sweep(Rect::new(120, 90, 10, 10), xy(0, -99));
    assert_eq!((landing.rect.y, landing.hits[0].is_ground), (10.into(), true));
    assert_eq!(run.sweep(Rect::new(0, 0, 10, 10), xy(310, -1)).rect.corner(), xy(310, 10));
    let stopped = start(&[], &[FLOOR, CLIFF]).sweep(Rect::new(0, 0, 10, 10), xy(200, 0));
    assert!(
        stopped
            .hits
            .iter()
            .any(|hit| hit.id == "cliff" && !hit.is_ground && hit.normal.y > Fixed::ZERO)
    );
}

#[test]
fn a_body_that_comes_down_a_slope_onto_an_apex_runs_on() {
    let objects = [
        r#"Slope(id: "descent", rect: (100, 70.255823, 10, 40), rises: Left)"#,
        r#"Slope(id: "peak", rect: (100, 50, 10, 32.903606))"#,
        r#"Player(id: "hero", rect: (60, 120, 50, 10))"#,
    ];
    let mut run = start(&["physics: (max_slope: 4)"], &objects);
    assert_eq!(named(&run.play("15R"), EventKind::Escape), [""; 0]);
    assert_eq!(run.at("hero"), xy(108, 82.903606));
}

proptest! {
    #![proptest_config(seeded(96))]

    /// Tiles of any length and any gradient up to 1, each on a solid, with a crate pushed ahead.
    #[test]
    fn a_run_stays_grounded_over_any_country(
        tiles in vec((1..40_000_000_i64, prop_oneof![Just(0.0), Just(1.0), Just(-1.0), -1.0..1.0]), 1..30),
        speed in prop_oneof![Just(240_i64), 1..2000_i64, Just(1_000_000)],
        pushes in any::<bool>(),
    ) {
        let mut level = level(&["physics: (sides: Open)", INSTANT], &[]);
        level.settings.bounds = Rect::new(0, -5e6, 1, 1);
        level.settings.movement.run_speed = Fixed::from_millionths(speed * 1_000_000);
        // The crate is as tall as any hill, so that it never gets over the player's head.
        level.objects.push(Object::new(Kind::Player, "hero", Rect::new(-50, 0, 20, 2000)));
        level.objects.extend(pushes.then(|| Object::new(Kind::Crate, "box", Rect::new(-30, 0, 7.3, 2000))));
        let mut ground = vec![(Kind::Solid, Rect::new(-1e6, -9, 1e6, 9), Rises::Right)];
        let mut at = Vec2::ZERO;
        for (length, gradient) in tiles {
            let (w, rise) = (Fixed::from_millionths(length), Fixed::from_millionths((length as f64 * gradient) as i64));
            let base = at.y.min(at.y + rise);
            ground.push((Kind::Solid, Rect::new(at.x, base - 50.into(), w, 50), Rises::Right));
            let rises = if rise > Fixed::ZERO { Rises::Right } else { Rises::Left };
            ground.extend((rise != Fixed::ZERO).then(|| (Kind::Slope, Rect::new(at.x, base, w, rise.abs()), rises)));
            at += xy(w, rise);
        }
        ground.push((Kind::Solid, Rect::new(at.x, at.y - 9.into(), 1e6, 9), Rises::Right));
        for (index, (kind, rect, rises)) in ground.into_iter().enumerate() {
            let mut object = Object::new(kind, format!("g{index}"), rect);
            object.terrain.get_or_insert_default().rises = rises;
            level.objects.push(object);
        }
        let mut run = World::new(level).unwrap().start();
        let ticks = (at.x.to_f64() / speed as f64 * 60.0).clamp(2.0, 200.0) as i64 + 20;
        glide(&mut run, &format!("{ticks}R"), &["hero", "box"][..=usize::from(pushes)]);
        let step = Fixed::from(speed as f64 / 60.0);
        prop_assert_eq!((run.at("hero").x, run.status()), (step * ticks - 50.into(), Status::Running));
        glide(&mut run, &format!("{ticks}L"), &["hero"]);
        prop_assert_eq!(run.at("hero"), xy(-50, 0));
    }
}

#[test]
fn a_roof_that_stops_a_climber_is_a_contact_and_breaks() {
    let roof = |fields| format!(r#"Solid(id: "roof", rect: (100, 35, 90, 10), {fields})"#);
    let mut run = on_hill(&[HERO, &roof("")]);
    run.play("60R");
    assert_eq!(run.at("hero").y, Fixed::from(15));
    assert!(run.contacts().iter().any(|it| it.b == "roof" && it.normal == xy(0, -1)));
    let events = on_hill(&[HERO, &roof("breaks: true")]).play("60R");
    assert_eq!(named(&events, EventKind::Break), ["hero:roof"]);
}

#[test]
fn a_run_down_a_gentle_slope_that_is_no_ground_stays_on_it() {
    let chute = r#"Slope(id: "chute", rect: (0, 0, 900, 450), rises: Left)"#;
    let fields = ["physics: (max_slope: 0.25, max_fall: 180)", INSTANT];
    let mut run = start(&fields, &[chute, &hero_at(10, 445)]);
    run.play("60R");
    let mut before = run.at("hero");
    run.watch("60R", |run| {
        assert_eq!(run.at("hero") - before, xy(4, -2), "{run:?}");
        before = run.at("hero");
    });
}

#[test]
fn a_walk_over_tiles_is_the_same_when_something_in_motion_is_near() {
    let tiles = [(20, 0, "Right"), (52, 11, "Right"), (84, 11, "Left"), (116, 0, "Left")].map(
        |(x, y, rises)| format!(r#"Slope(id: "s{x}", rect: ({x}, {y}, 32, 11), rises: {rises})"#),
    );
    let things = [&[FLOOR, HERO], &tiles.each_ref().map(String::as_str)[..]].concat();
    // Its way passes the hill, which rules out every short cut, and it never gets there.
    let far = r#"Cactus(id: "far", rect: (-900, 0, 9, 99), path: [(900, 0)], speed: 1)"#;
    let mut runs = [start(&[INSTANT], &things), start(&[INSTANT], &[&things[..], &[far]].concat())];
    for script in ["R"; 45].into_iter().chain(["L", "-", "L"].repeat(22)).map(|it| format!("1{it}"))
    {
        let [plain, long] = runs
            .each_mut()
            .map(|run| (run.play(&script), run.at("hero"), run.grounded("hero"), run.contacts()));
        assert_eq!(plain, long);
    }
}
