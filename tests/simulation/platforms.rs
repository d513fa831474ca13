//! Objects in motion: their paths, and how they carry, push and squeeze.

use cholla::{EventKind, Status, Vec2};

use crate::common::{FLOOR, HERO, Play, WEIGHTLESS, named, start, xy};

/// Where an object that starts at the origin is after each further half second.
fn stops<const N: usize>(motion: &str) -> [Vec2; N] {
    let mut run = start(&[], &[&format!(r#"Solid(id: "it", rect: (0, 0, 9, 9), {motion})"#)]);
    [(); N].map(|()| {
        run.play("30-");
        run.at("it")
    })
}

#[test]
fn a_path_goes_there_and_back_or_round() {
    let path = "path: [(30, 0), (30, 40)], speed: 60";
    let expected = [xy(30, 0), xy(30, 30), xy(30, 20), xy(20, 0), xy(10, 0)];
    assert_eq!(stops(path), expected);
    let expected = [xy(30, 0), xy(30, 30), xy(18, 24), xy(0, 0), xy(30, 0)];
    assert_eq!(stops(&format!("{path}, looped: true")), expected);
}

#[test]
fn a_path_waits_on_arriving_and_starts_at_its_phase() {
    let path = "path: [(0, 30)], speed: 60, wait: 0.5";
    assert_eq!(stops(path), [30, 30, 0, 0, 30].map(|y| xy(0, y)));
    assert_eq!(stops(&format!("{path}, phase: 0.75")), [15, 0, 15].map(|y| xy(0, y)));
}

#[test]
fn nothing_stops_an_object_in_motion() {
    let mut run =
        start(&[], &[FLOOR, r#"Solid(id: "it", rect: (0, 0, 9, 9), velocity: (7000, -100))"#]);
    run.play("60-");
    assert_eq!((run.at("it"), run.velocity("it")), (xy(7000, -100), xy(7000, -100)));
}

#[test]
fn a_turn_inside_a_tick_is_followed() {
    let piston = r#"Solid(id: "piston", rect: (-30, 0, 10, 20), path: [(20, 0)], speed: 6000)"#;
    let mut run = start(&[WEIGHTLESS], &[HERO, piston]);
    run.play("1-");
    assert_eq!([run.at("piston"), run.at("hero")], [xy(-30, 0), xy(30, 0)]);
}

#[test]
fn many_laps_in_a_tick_cut_no_corner() {
    let saw = "Cactus(rect: (-50, -50, 5, 5), path: [(60, -50), (60, 60), (-50, 60)], looped: true,
        speed: 808500)";
    let mut run = start(&[WEIGHTLESS], &[HERO, saw]);
    run.play("60-");
    assert_eq!(run.status(), Status::Running);
}

#[test]
fn solids_and_rungs_carry_whole_stacks() {
    for kind in ["Solid", "Rung"] {
        let lift = format!(
            r#"{kind}(id: "lift", rect: (0, -9, 40, 9), path: [(70, 33), (-20, -90)], speed: 777)"#
        );
        let stack = r#"Crate(rect: (0, 20, 20, 20)), Crate(id: "top", rect: (3, 40, 20, 20))"#;
        start(&[], &[HERO, &lift, stack]).watch("120-", |run| {
            assert_eq!(run.at("top") - run.at("lift"), xy(3, 49), "{kind} at {}", run.tick());
            assert!(run.grounded("top") && run.events().is_empty());
        });
    }
}

#[test]
fn a_rider_that_leaves_inherits_no_speed() {
    let mut run = start(&[], &[HERO, "Solid(rect: (-200, -9, 400, 9), velocity: (120, 60))"]);
    run.play("10- 10J");
    assert_eq!((run.at("hero"), run.velocity("hero")), (xy(20, 85), xy(0, 300)));
}

#[test]
fn a_wall_scrapes_a_rider_off_unharmed() {
    let belt = "Solid(rect: (-200, -9, 400, 9), velocity: (120, 0))";
    let mut run = start(&[], &[HERO, belt, "Solid(rect: (25, 1, 9, 50))"]);
    run.play("30-");
    assert_eq!((run.at("hero"), run.status()), (xy(5, 0), Status::Running));
}

#[test]
fn a_moving_solid_pushes_a_row_whatever_its_priority() {
    let ram = "Solid(rect: (-20, 0, 10, 20), velocity: (120, 0))";
    let heavy = r#"Crate(id: "box", rect: (25, 0, 20, 20), priority: 9)"#;
    let mut run = start(&[], &[FLOOR, HERO, ram, heavy]);
    run.play("30L");
    assert_eq!([run.at("hero"), run.at("box")], [xy(50, 0), xy(70, 0)]);
}

#[test]
fn a_squeezed_player_dies_where_it_is() {
    let press = r#"Solid(id: "press", rect: (0, 30, 20, 9), velocity: (0, -60))"#;
    let mut run = start(&[], &[FLOOR, HERO, press]);
    assert_eq!(run.play("10-"), [], "touching is not squeezing");
    assert_eq!(named(&run.play("9-"), EventKind::Squeeze), ["hero:press"]);
    assert_eq!((run.status(), run.at("hero")), (Status::Dead, xy(0, 0)));
}

#[test]
fn of_a_row_the_body_against_the_slower_solid_is_squeezed() {
    let ram = r#"Solid(id: "ram", rect: (-10, 0, 10, 20), velocity: (60, 0))"#;
    let rest = r#"Crate(id: "box", rect: (20, 0, 20, 20)), Solid(id: "wall", rect: (45, 0, 9, 9))"#;
    let mut run = start(&[], &[FLOOR, HERO, ram, rest]);
    assert_eq!(named(&run.play("15-"), EventKind::Squeeze), ["box:ram"]);
    assert!(run.get("box").is_none());
    assert_eq!((run.status(), run.at("hero")), (Status::Running, xy(15, 0)));
}

#[test]
fn a_squeeze_names_the_solid_that_closed_in_from_any_side_and_through_any_row() {
    for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        for (crates, retreat) in [(0, 0), (2, 0), (0, 30), (2, -30)] {
            let at = |place: i32| format!("rect: ({}, {}, 20, 20)", place * 20 * x, place * 20 * y);
            let solid = |id, place, speed: i32| {
                let velocity = xy(-speed * x, -speed * y);
                format!(r#"Solid(id: "{id}", {}, velocity: {velocity})"#, at(place))
            };
            let mut objects = vec![solid("anvil", -1, retreat), solid("ram", crates + 1, 60)];
            objects.extend((1..=crates).map(|place| format!("Crate({})", at(place))));
            let events = start(&["physics: (gravity: 0)"], &[HERO, &objects.join(",")]).play("1-");
            assert_eq!(named(&events, EventKind::Death), ["hero:ram"], "from ({x}, {y})");
            assert!(named(&events, EventKind::Squeeze).iter().all(|it| it.ends_with(":ram")));
        }
    }
}

#[test]
fn each_of_two_squeezes_at_once_has_its_own_crusher() {
    let presses = r#"Solid(id: "slow", rect: (0, 20, 9, 9), velocity: (0, -6)),
        Solid(id: "fast", rect: (30, 20, 9, 9), velocity: (0, -600))"#;
    let mut run = start(&[], &[FLOOR, HERO, r#"Crate(id: "box", rect: (20, 0, 20, 20))"#, presses]);
    assert_eq!(named(&run.play("1R"), EventKind::Squeeze), ["box:fast", "hero:slow"]);
}

#[test]
fn a_rung_never_squeezes() {
    let rising = ["Rung(rect: (0, -5, 20, 5), velocity: (0, 60))", "Solid(rect: (0, 30, 20, 9))"];
    let pressed = ["Rung(rect: (0, -5, 20, 5))", "Solid(rect: (0, 25, 20, 9), velocity: (0, -60))"];
    for [rung, solid] in [rising, pressed] {
        let mut run = start(&[], &[HERO, rung, solid]);
        run.play("40-");
        assert!(run.status() == Status::Running && run.at("hero").y < (-50).into());
    }
}
