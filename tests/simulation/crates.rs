//! Crates: pushing, priorities, rows, stacks and sleep.

use cholla::{Fixed, Run};

use crate::common::{FLOOR, HERO, INSTANT, Play, WEIGHTLESS, start, xy};

fn crate_at(id: &str, x: i32, y: i32, rest: &str) -> String {
    format!(r#"Crate(id: "{id}", rect: ({x}, {y}, 20, 20), {rest})"#)
}

#[track_caller]
fn assert_xs<const N: usize>(run: &Run, expected: [(&str, i32); N]) {
    assert_eq!(expected.map(|(id, _)| run.at(id).x), expected.map(|(_, x)| Fixed::from(x)));
}

#[test]
fn a_crate_keeps_its_speed_in_the_air_and_stops_on_the_ground() {
    let mut run = start(&[], &[FLOOR, &crate_at("a", 0, 100, "velocity: (120, 0)")]);
    run.play("60-");
    assert_eq!((run.at("a"), run.velocity("a")), (xy(40, 0), xy(0, 0)));
}

#[test]
fn the_player_pushes_a_row_until_a_solid_stops_it() {
    let (a, b) = (crate_at("a", 30, 0, ""), crate_at("b", 55, 0, ""));
    let mut run = start(&[INSTANT], &[FLOOR, HERO, &a, &b, "Solid(rect: (123, 0, 5, 5))"]);
    run.play("10R 10-");
    assert_xs(&run, [("hero", 40), ("a", 60), ("b", 80)]);
    run.play("20R");
    assert_xs(&run, [("hero", 63), ("a", 83), ("b", 103)]);
}

#[test]
fn the_lower_priority_cannot_push_the_higher_even_through_a_row() {
    let (a, b) = (crate_at("a", 20, 0, ""), crate_at("b", 50, 0, "priority: 1"));
    let mut run = start(&[INSTANT], &[FLOOR, HERO, &a, &b]);
    run.play("20R");
    assert_xs(&run, [("hero", 10), ("a", 30), ("b", 50)]);
    run.play("5RS");
    assert_xs(&run, [("hero", 30), ("a", 50), ("b", 70)]);
}

#[test]
fn the_higher_priority_wins_a_duel_and_each_swap_reverses_it() {
    let (a, b) =
        (crate_at("a", 0, 0, "drive: 60, priority: 2"), crate_at("b", 50, 0, "drive: -120"));
    let mut run = start(&[WEIGHTLESS], &[&a, &b]);
    for (script, x) in [("30-", 30), ("10S", 10), ("1- 10S", 18)] {
        run.play(script);
        assert_xs(&run, [("a", x), ("b", x + 20)]);
    }
}

#[test]
fn equals_that_meet_head_on_stop() {
    for field in ["drive: @", "velocity: (@, 0)"] {
        let a = crate_at("a", 0, 0, &field.replace('@', "180"));
        let b = crate_at("b", 62, 0, &field.replace('@', "-240"));
        let mut run = start(&[WEIGHTLESS], &[&a, &b]);
        run.play("30-");
        assert_xs(&run, [("a", 18), ("b", 38)]);
    }
}

#[test]
fn a_driven_crate_pushes_the_player_to_a_wall_without_squeezing() {
    let dozer = crate_at("dozer", -30, 0, "drive: 300, priority: 1");
    let mut run = start(&[], &[FLOOR, HERO, &dozer, "Solid(rect: (50, 0, 5, 50))"]);
    run.play("30L");
    assert_xs(&run, [("dozer", 10), ("hero", 30)]);
    assert_eq!(run.status(), cholla::Status::Running);
}

#[test]
fn crates_do_not_carry_each_other_sideways() {
    let (low, high) = (crate_at("low", 0, 0, "drive: 60"), crate_at("high", 0, 20, ""));
    let mut run = start(&[], &[FLOOR, &low, &high]);
    run.play("10-");
    assert_eq!([run.at("low"), run.at("high")], [xy(10, 0), xy(0, 20)]);
    run.play("40-");
    assert_eq!(run.at("high"), xy(0, 0));
}

#[test]
fn the_player_jumps_from_a_crate_but_lifts_none() {
    let mut run = start(&[], &[FLOOR, HERO, &crate_at("a", 0, 20, "")]);
    assert_eq!(run.peak("20J"), Fixed::ZERO);
    assert_eq!(run.peak("place(0,40) 30- 30J"), 120.into());
}

#[test]
fn resting_crates_still_report_their_contacts() {
    let mut run = start(&[], &[FLOOR, &crate_at("a", 0, 0, ""), &crate_at("b", 5, 20, "")]);
    run.watch("20-", |run| {
        let contacts = run.contacts();
        let seen: Vec<_> = contacts.iter().map(|it| (&*it.a, &*it.b, it.normal, it.push)).collect();
        assert_eq!(
            seen,
            [("a", "floor", xy(0, 1), xy(0, 0.25)), ("b", "a", xy(0, 1), xy(0, 0.25))]
        );
    });
}

#[test]
fn a_resting_stack_wakes_when_it_must() {
    let (low, high) = (crate_at("low", 30, 0, ""), crate_at("high", 30, 20, ""));
    for (script, end) in [
        ("off(floor) 10-", xy(30, -5)),
        ("off(low) 4-", xy(30, 16)),
        ("tilt(0,36) 10-", xy(30, 45)),
        ("tilt(6,0) 6-", xy(33, 20)),
        ("20R 20-", xy(30, 0)),
    ] {
        let mut run = start(&[INSTANT], &[FLOOR, HERO, &low, &high]);
        run.play("30-");
        run.play(script);
        assert_eq!(run.at("high"), end, "{script}");
    }
}

#[test]
fn a_resting_crate_keeps_its_contact_in_the_tick_that_wakes_it() {
    let sleeper = r#"Crate(id: "sleeper", rect: (20, 0, 20, 20))"#;
    let mut run = start(&[], &[FLOOR, sleeper, r#"Crate(id: "leaver", rect: (0, 60, 20, 20))"#]);
    run.watch("30-", |run| {
        assert!(run.contacts().iter().any(|it| it.a == "sleeper"), "at tick {}", run.tick());
    });
}

#[test]
fn a_sleeper_gives_way_to_a_crate_that_came_down_beside_it_in_the_same_tick() {
    let objects = [
        r#"Solid(id: "floor", rect: (-100, 0, 400, 10))"#,
        r#"Crate(id: "ram", rect: (110, 20, 10, 20), priority: 1, velocity: (-100.000005, 0))"#,
        r#"Crate(id: "sleeper", rect: (40, 10, 20, 0.000001))"#,
        r#"Crate(id: "between", rect: (10, 30, 30, 10), drive: 360)"#,
    ];
    let mut run = start(&["physics: (tick_rate: 10)"], &objects);
    run.play("2-");
    assert_eq!(run.at("sleeper"), xy(39.999998, 10));
}

#[test]
fn a_crate_that_a_spring_throws_does_not_fall_asleep() {
    let spring = r#"Rung(id: "spring", rect: (0, 0, 10, 20), bounce: 60)"#;
    let objects = [spring, &crate_at("under", 5, 0, ""), &crate_at("thrown", 5, 20, "")];
    let mut run = start(&[WEIGHTLESS], &objects);
    run.play("3-");
    assert_eq!(run.at("thrown"), xy(5, 22));
}

#[test]
fn a_row_that_tilt_holds_against_a_wall_has_the_same_contacts_asleep() {
    let row = r#"Crate(id: "a", rect: (0, 0, 20, 20)), Crate(id: "b", rect: (20, 0, 20, 20)),
        Crate(id: "top", rect: (20, 20, 20, 20), gravity_scale: 0), Solid(id: "wall", rect: (40, 0, 9, 99))"#;
    let mut run = start(&["physics: (tilt: (3, 0))"], &[FLOOR, row]);
    run.watch("9-", |run| {
        let pairs: Vec<_> = run.contacts().iter().map(|it| format!("{}:{}", it.a, it.b)).collect();
        assert_eq!(pairs, ["a:b", "a:floor", "b:floor", "b:top", "b:wall", "top:wall"]);
    });
}

#[test]
fn a_row_shares_its_speed_though_its_pusher_slips_past_within_the_tick() {
    let fields = ["bounds: (-200, -50, 400, 300)", "physics: (gravity: -600, sides: Wrap)"];
    let objects = [
        r#"Crate(id: "front", rect: (90, 90, 10, 40), vital: true)"#,
        r#"Crate(id: "engine", rect: (10, 50, 20, 20), drive: 11183.17647, priority: 1)"#,
        r#"Solid(id: "lift", rect: (10, 90, 10, 10), path: [(80, 138.044743)], speed: 540, phase: 0.01)"#,
        r#"Crate(id: "pusher", rect: (10, 50, 40, 30), gravity_scale: 0)"#,
        r#"Player(id: "hero", rect: (50, 90, 20, 40))"#,
        r#"Solid(id: "floor", rect: (-200, 0, 400, 10))"#,
    ];
    let mut run = start(&fields, &objects);
    run.play("19- 14S respawn() 3- kick(0,0) 11-");
    assert!(run.at("pusher").x > run.at("hero").x);
    let speeds = ["engine", "pusher", "hero", "front"].map(|id| run.velocity(id).x);
    assert_eq!(speeds, [Fixed::from(60.1998); 4]);
}
