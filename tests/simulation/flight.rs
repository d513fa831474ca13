//! Gravity, tilt and impacts.

use cholla::{EventKind, Fixed};

use crate::common::{FLOOR, HERO, INSTANT, Play, WEIGHTLESS, named, start, xy};

const BOX: &str = r#"Crate(id: "box", rect: (100, 0, 20, 20))"#;

#[test]
fn flight_is_the_same_parabola_at_any_tick_rate() {
    for rate in [10, 20, 60, 250, 1000] {
        let ball = r#"Crate(id: "ball", rect: (0, 0, 5, 5), velocity: (60, 300))"#;
        let mut run = start(&[&format!("physics: (tick_rate: {rate})")], &[ball]);
        run.play(&format!("{}-", rate / 2));
        assert_eq!((run.at("ball"), run.velocity("ball")), (xy(30, -75), xy(60, -600)), "{rate}");
    }
}

#[test]
fn mass_plays_no_part_but_gravity_scale_does() {
    let huge = r#"Crate(id: "huge", rect: (200, 0, 300, 300))"#;
    let light = r#"Crate(id: "light", rect: (-100, 0, 20, 20), gravity_scale: -0.5)"#;
    let mut run = start(&[], &[HERO, BOX, huge, light]);
    run.play("20-");
    let heights = ["hero", "box", "huge", "light"].map(|id| run.at(id).y);
    assert_eq!(heights, [-100, -100, -100, 50].map(Fixed::from));
}

#[test]
fn max_fall_limits_downward_speed_only() {
    let mut run = start(&["physics: (max_fall: 120)"], &[HERO]);
    run.play("14-");
    assert_eq!((run.at("hero"), run.velocity("hero")), (xy(0, -24), xy(0, -120)));
    run.play("kick(0,900) 1-");
    assert_eq!(run.velocity("hero"), xy(0, 870));
}

#[test]
fn motion_rounds_symmetrically_about_zero() {
    let left = r#"Crate(id: "left", rect: (0, 0, 1, 1), velocity: (-0.00003, 0))"#;
    let right = r#"Crate(id: "right", rect: (0, 5, 1, 1), velocity: (0.00003, 0))"#;
    let mut run = start(&[WEIGHTLESS], &[left, right]);
    run.play("3-");
    assert_eq!([run.at("left"), run.at("right")], [xy(-0.000_003, 0), xy(0.000_003, 5)]);
}

#[test]
fn tilt_accelerates_the_player_and_the_crates() {
    let physics = "physics: (gravity: 0, tilt: (1, 2), tilt_gain: (120, 60))";
    let mut run = start(&[physics], &[HERO, BOX]);
    run.play("60-");
    assert_eq!([run.at("hero"), run.at("box")], [xy(60, 60), xy(160, 60)]);
}

#[test]
fn a_tilt_action_adds_to_the_level_s_own_and_replaces_the_last() {
    let mut run = start(&["physics: (gravity: 0, tilt: (3, 0))"], &[BOX]);
    run.play("tilt(3,0) 6-");
    assert_eq!(run.velocity("box"), xy(60, 0));
    run.play("tilt(-3,6) 6-");
    assert_eq!(run.velocity("box"), xy(60, 60));
}

#[test]
fn tilt_adds_to_running_and_is_braked_only_once_it_is_zero() {
    let mut run = start(&[], &[FLOOR, HERO]);
    run.play("tilt(6,0) 20R");
    assert_eq!(run.velocity("hero"), xy(440, 0));
    run.play("10-");
    assert_eq!(run.velocity("hero"), xy(300, 0));
    run.play("tilt(0,0) 2-");
    assert_eq!(run.velocity("hero"), xy(220, 0));
}

#[test]
fn steering_sets_the_player_s_speed_unless_a_button_is_held() {
    let mut run = start(&["physics: (gravity: 0, tilt_mode: Steer)", INSTANT], &[HERO, BOX]);
    for (script, speed) in [("tilt(-1.2,9) 1-", -120), ("tilt(-9,9) 1-", -240), ("1R", 240)] {
        run.play(script);
        assert_eq!(run.velocity("hero"), xy(speed, 0), "{script}");
    }
    assert_eq!([run.at("hero"), run.at("box")], [xy(-2, 0), xy(100, 0)]);
}

#[test]
fn a_body_that_starts_flush_is_grounded_and_rests_in_contact() {
    let mut run = start(&[], &[FLOOR, HERO, r#"Crate(id: "high", rect: (50, 0.000001, 5, 5))"#]);
    assert!(run.grounded("hero") && !run.grounded("high"));
    assert_eq!(named(&run.play("1-"), EventKind::Land), ["high:floor"]);
    let contact = &run.contacts()[0];
    assert_eq!([&*contact.a, &*contact.b], ["hero", "floor"]);
    assert_eq!((contact.normal, contact.push), (xy(0, 1), xy(0, 0.25)));
}

#[test]
fn an_impact_takes_only_the_blocked_part_of_the_velocity() {
    let ball = r#"Crate(id: "ball", rect: (0, 0, 10, 10), velocity: (600, 120))"#;
    let mut run = start(&[WEIGHTLESS], &[ball, r#"Solid(id: "wall", rect: (13.3, -50, 1, 99))"#]);
    assert_eq!(named(&run.play("3-"), EventKind::Hit), ["ball:wall"]);
    assert_eq!((run.at("ball"), run.velocity("ball")), (xy(3.3, 6), xy(0, 120)));
}

#[test]
fn an_exact_corner_hit_stops_y() {
    for (speed, corner, end) in [(600, 15, 5), (-600, -15, -5)] {
        let ball = format!(r#"Crate(id: "ball", rect: (0, 0, 10, 10), velocity: (600, {speed}))"#);
        let mut run =
            start(&[WEIGHTLESS], &[&ball, &format!("Solid(rect: (15, {corner}, 10, 10))")]);
        run.play("1-");
        assert_eq!((run.at("ball"), run.velocity("ball")), (xy(10, end), xy(600, 0)));
    }
}
