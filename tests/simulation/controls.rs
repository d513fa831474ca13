//! Running and jumping: every field of `movement`.

use cholla::{EventKind, Fixed, Run};

use crate::common::{FLOOR, HERO, Play, named, start, xy};

fn on_floor(movement: &str) -> Run {
    start(&[&format!("movement: ({movement})")], &[FLOOR, HERO])
}

fn jumps(run: &mut Run, script: &str) -> usize {
    named(&run.play(script), EventKind::Jump).len()
}

#[test]
fn running_ramps_up_and_down() {
    let mut run = on_floor("");
    run.play("10R");
    assert_eq!((run.at("hero"), run.velocity("hero")), (xy(28, 0), xy(240, 0)));
    run.play("10LR");
    assert_eq!((run.at("hero"), run.velocity("hero")), (xy(40, 0), xy(0, 0)));
}

#[test]
fn no_run_accel_starts_and_stops_at_once() {
    let mut run = on_floor("run_speed: 300, run_accel: 0");
    run.play("3L 5- 1R");
    assert_eq!(run.at("hero"), xy(-10, 0));
}

#[test]
fn run_brake_and_air_accel_have_their_own_rates() {
    let mut run = on_floor("run_brake: 600, air_accel: 60");
    for (script, speed) in [("10R 4-", 200), ("5J", 195), ("10RJ", 205)] {
        run.play(script);
        assert_eq!(run.velocity("hero").x, speed.into(), "{script}");
    }
}

#[test]
fn a_jump_takes_a_new_press_and_leaves_in_that_tick() {
    let mut run = on_floor("");
    assert_eq!(named(&run.play("1J"), EventKind::Jump), ["hero:floor"]);
    assert_eq!((run.at("hero"), run.grounded("hero")), (xy(0, 9.75), false));
    assert_eq!(jumps(&mut run, "90J"), 0);
    assert_eq!(jumps(&mut run, "1- 1J"), 1);
}

#[test]
fn a_jump_s_height_does_not_depend_on_the_tick_rate() {
    for rate in [10, 60, 200] {
        let physics = format!("physics: (tick_rate: {rate})");
        let mut run = start(&[&physics, "movement: (jump_speed: 900)"], &[FLOOR, HERO]);
        assert_eq!(run.peak(&format!("{rate}J")), 225.into());
    }
}

#[test]
fn letting_go_cuts_a_jump_once() {
    // Two ticks rise by 19 and leave 540 units/s, which is worth 81 more, or a quarter of it.
    assert_eq!(on_floor("").peak("2J 40-"), 39.25.into());
    assert_eq!(on_floor("jump_cut: 1").peak("2J 40-"), 100.into());
    assert_eq!(on_floor("").peak("kick(0,600) 2J 40-"), 100.into(), "a kick is no jump");
}

#[test]
fn fall_gravity_acts_only_on_the_way_down() {
    let mut run = on_floor("fall_gravity: 4");
    assert_eq!(run.peak("25J"), 100.into());
    assert_eq!(run.at("hero"), xy(0, 75));
}

#[test]
fn air_jumps_run_out_and_come_back_on_landing() {
    let mut run = on_floor("air_jumps: 2");
    let four_presses = "2J 2- 2J 2- 2J 2- 2J 90-";
    assert_eq!([jumps(&mut run, four_presses), jumps(&mut run, four_presses)], [3, 3]);
    assert_eq!(jumps(&mut on_floor(""), four_presses), 1);
}

#[test]
fn coyote_time_allows_a_late_jump() {
    for (seconds, late, expected) in [(0.1, 5, 1), (0.1, 7, 0), (0.0, 1, 0), (0.5, 25, 1)] {
        let movement = format!("movement: (run_accel: 0, coyote_time: {seconds})");
        let mut run = start(&[&movement], &[HERO, "Solid(rect: (-50, -10, 54, 10))"]);
        assert_eq!(jumps(&mut run, &format!("1R {late}- 1J")), expected, "{seconds}, {late}");
    }
}

#[test]
fn the_jump_buffer_keeps_an_early_press() {
    // The fall takes 20 ticks.
    for (seconds, wait, expected) in [(0.08, 17, 1), (0.08, 13, 0), (0.0, 19, 0), (0.3, 5, 1)] {
        let mut run = on_floor(&format!("jump_buffer: {seconds}"));
        let script = format!("place(0,100) {wait}- 20J");
        assert_eq!(jumps(&mut run, &script), expected, "{seconds}, {wait}");
    }
}

#[test]
fn a_head_slides_past_a_corner_that_it_barely_clips() {
    for (correction, left, x, peak) in
        [(4, 16.0, -4, 100), (4, -46.0, 4, 100), (4, 15.9, 0, 30), (0, 19.0, 0, 30)]
    {
        let movement = format!("movement: (corner_correction: {correction})");
        let ceiling = format!("Solid(rect: ({left}, 50, 50, 10))");
        let mut run = start(&[&movement], &[FLOOR, HERO, &ceiling]);
        assert_eq!((run.peak("20J"), run.at("hero").x), (peak.into(), x.into()), "{left}");
    }
}

#[test]
fn corner_correction_never_shifts_into_a_wall() {
    let around = ["Solid(rect: (17, 50, 50, 10))", "Solid(rect: (-11, 0, 10, 200))"];
    let mut run = start(&[], &[FLOOR, HERO, around[0], around[1]]);
    assert_eq!((run.peak("20J"), run.at("hero").x), (30.into(), Fixed::ZERO));
}
