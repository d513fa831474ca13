//! Sliding down walls, jumping off them, stepping up them and slipping past their edges.

use cholla::{EventKind, Run, Status};

use crate::common::{FLOOR, HERO, Play, named, start, xy};

const WALL: &str = r#"Solid(id: "wall", rect: (20, 0, 20, 900))"#;
const HIGH: &str = r#"Player(id: "hero", rect: (0, 500, 20, 20))"#;

fn with(movement: &str, objects: &[&str]) -> Run {
    start(&[&format!("movement: (run_accel: 0, {movement})")], &[&[FLOOR], objects].concat())
}

fn wall_jumps(mut run: Run, script: &str) -> Vec<String> {
    named(&run.play(script), EventKind::WallJump)
}

#[test]
fn a_slide_holds_only_while_the_player_steers_in() {
    let mut run = with("wall_slide: 60", &[WALL, HIGH]);
    run.play("20- 1R");
    let before = run.at("hero").y;
    run.play("10R");
    assert_eq!(run.at("hero").y, before - 10.into());
    run.play("10-");
    assert_eq!(run.velocity("hero").y, (-360).into());
}

#[test]
fn a_wall_jump_locks_the_steering_for_its_time() {
    let mut run = with("wall_jump: (300, 500)", &[WALL, HIGH]);
    assert_eq!(named(&run.play("9RJ"), EventKind::WallJump), ["hero:wall"]);
    assert_eq!([run.at("hero").x, run.velocity("hero").x], [(-45).into(), (-300).into()]);
    run.play("1RJ");
    assert_eq!(run.at("hero").x, (-41).into());
}

#[test]
fn it_works_within_coyote_time_and_from_a_buffered_press() {
    let run = with("wall_jump: (300, 500)", &[WALL, HIGH]);
    assert_eq!(["6L 1J", "7L 1J"].map(|it| wall_jumps(run.clone(), it).len()), [1, 0]);
    assert_eq!(wall_jumps(run, "9L 6R 9RJ"), ["hero:wall"]);
}

#[test]
fn the_ground_goes_first_and_an_air_jump_last() {
    let mut run = with("wall_jump: (0, 500), air_jumps: 1", &[WALL, HERO]);
    let kinds: Vec<_> = run.play("5J 1- 5J 20L 1J 1- 1J").iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [EventKind::Jump, EventKind::WallJump, EventKind::Jump]);
}

#[test]
fn nothing_but_an_upright_side_of_a_solid_is_a_wall() {
    for thing in [
        "Crate(rect: (20, 0, 20, 900))",
        "Rung(rect: (20, 0, 20, 900))",
        "Slope(rect: (20, 400, 20, 200))",
        // Only a corner, and then the seam between two tiles of a roof.
        "Solid(rect: (20, 520, 20, 20))",
        "Solid(rect: (-20, 520, 40, 20)), Solid(rect: (20, 520, 40, 20))",
    ] {
        assert_eq!(
            wall_jumps(with("wall_jump: (300, 500)", &[thing, HIGH]), "1J"),
            [""; 0],
            "{thing}"
        );
    }
    for sides in ["Walls", "Wrap"] {
        let fields = [
            "bounds: (0, 0, 99, 900)",
            &format!("physics: (sides: {sides})"),
            "movement: (wall_jump: (9, 9))",
        ];
        assert_eq!(wall_jumps(start(&fields, &[HIGH]), "1LJ"), [""; 0], "{sides}");
    }
    let back = r#"Slope(id: "back", rect: (20, 400, 20, 200), rises: Left)"#;
    assert_eq!(wall_jumps(with("wall_jump: (300, 500)", &[back, HIGH]), "1J"), ["hero:back"]);
}

#[test]
fn a_player_walks_up_stairs_at_full_speed() {
    let stairs =
        [(30, 8), (33, 16), (34, 24)].map(|(x, h)| format!("Solid(rect: ({x}, 0, 200, {h}))"));
    let mut run = with("step_height: 8", &[HERO, &stairs[0], &stairs[1], &stairs[2]]);
    assert_eq!(run.play("20R"), []);
    assert_eq!(run.at("hero"), xy(80, 24));
}

#[test]
fn a_step_needs_ground_room_and_a_ledge_that_is_low_enough() {
    let step = "Solid(rect: (30, 0, 200, 8))";
    for things in [
        ["Solid(rect: (30, 0, 200, 8.000001))", HERO],
        [step, &format!("{HERO}, Solid(rect: (30, 27, 9, 9))")],
        [step, &format!("{HERO}, Solid(rect: (-9, 27, 30, 9))")],
    ] {
        let mut run = with("step_height: 8", &things);
        run.play("20R");
        assert_eq!(run.at("hero"), xy(10, 0), "{things:?}");
    }
    let mut run = start(&["physics: (gravity: 0)", "movement: (step_height: 8)"], &[step, HERO]);
    run.play("20R");
    assert_eq!(run.at("hero"), xy(10, 0));
}

#[test]
fn a_climber_slips_into_an_opening_but_not_off_the_ladders_foot() {
    let shaft = ["Ladder(rect: (-12, 0, 30, 500))", "Solid(rect: (18, 480, 50, 20))", HIGH];
    for (correction, end) in [(2, xy(-2, 0)), (1, xy(0, 500))] {
        let mut run = with(&format!("edge_correction: {correction}"), &shaft);
        run.play("300D");
        assert_eq!(run.at("hero"), end);
    }
    let mut run = with("edge_correction: 4", &["Ladder(rect: (0, 500, 30, 99))", shaft[1], HIGH]);
    run.play("9U 30D");
    assert_eq!(run.at("hero"), xy(0, 500));
}

#[test]
fn a_squeeze_that_only_grazes_is_slipped_on_either_axis() {
    let press = "Solid(rect: (17, 40, 50, 9), path: [(17, 0)])";
    let ram = "Solid(rect: (-60, -7, 9, 10), path: [(10, -7)]), Solid(rect: (20, 0, 9, 99))";
    for (thing, slipped) in [(press, xy(-3, 0)), (ram, xy(0, 3))] {
        let mut run = with("edge_correction: 3", &[HERO, thing]);
        run.play("60-");
        assert_eq!((run.status(), run.at("hero")), (Status::Running, slipped));
        let mut run = with("edge_correction: 2.9", &[HERO, thing]);
        run.play("60-");
        assert_eq!(run.status(), Status::Dead);
    }
}

#[test]
fn a_low_slope_that_is_too_steep_is_no_step() {
    let spike = r#"Slope(id: "spike", rect: (100, 0, 4, 8))"#;
    let mut run = with("step_height: 10", &[HERO, spike]);
    run.watch("60R", |run| assert!(run.grounded("hero"), "{run:?}"));
    assert_eq!(run.at("hero"), xy(80, 0));
}

#[test]
fn a_step_off_a_rising_lift_is_no_hop() {
    let lift = r#"Solid(id: "lift", rect: (-50, -10, 80, 10), velocity: (0, 60))"#;
    let ledge = r#"Solid(id: "ledge", rect: (30, -10, 200, 18))"#;
    let mut run = start(&["movement: (run_accel: 0, step_height: 8)"], &[HERO, lift, ledge]);
    run.watch("3R", |run| assert!(run.grounded("hero"), "{run:?}"));
    assert_eq!(run.at("hero"), xy(12, 8));
}

#[test]
fn tilting_into_a_wall_slides_down_it() {
    let fields = ["physics: (tilt_mode: Steer)", "movement: (wall_slide: 60)"];
    let mut run = start(&fields, &[HERO, r#"Solid(id: "wall", rect: (20, -900, 20, 1000))"#]);
    run.play("tilt(5,0) 30-");
    assert_eq!(run.velocity("hero"), xy(0, -60));
}
