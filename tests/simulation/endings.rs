//! Cacti, goals, falling out, and which of them counts.

use cholla::{EventKind, Status};

use crate::common::{FLOOR, HERO, INSTANT, Play, WEIGHTLESS, named, start, xy};

/// Flies 1000 units to the right in one tick.
const DASH: &str = "kick(60000,0) 1-";
const ROOMY: &str = "bounds: (-1000, -1000, 9000, 9000)";

fn status_after(script: &str, objects: &[&str]) -> Status {
    let mut run = start(&[ROOMY, WEIGHTLESS], &[&[HERO], objects].concat());
    run.play(script);
    run.status()
}

#[test]
fn a_cactus_kills_only_above_its_threshold() {
    for (x, lethal, status) in [
        (20.0, 0, Status::Running),
        (19.999_999, 0, Status::Dead),
        (15.0, 25, Status::Running),
        (14.999_999, 25, Status::Dead),
        (0.0, 100, Status::Running),
    ] {
        let cactus = format!("Cactus(rect: ({x}, 0, 40, 40), lethal_overlap: {lethal})");
        assert_eq!(status_after("1-", &[&cactus]), status, "{x}, {lethal}");
    }
}

#[test]
fn a_cactus_is_judged_at_its_deepest_whichever_moves() {
    for (y, status) in [(15.0, Status::Running), (14.9, Status::Dead)] {
        let cactus = |rest| format!("Cactus(rect: (300, {y}, 40, 40), lethal_overlap: 25, {rest})");
        assert_eq!(status_after(DASH, &[&cactus("")]), status);
        assert_eq!(status_after("1-", &[&cactus("velocity: (-60000, 0)")]), status);
    }
}

#[test]
fn cacti_do_not_add_up() {
    let sides = [-16, 16].map(|x| format!("Cactus(rect: ({x}, 0, 20, 20), lethal_overlap: 25)"));
    assert_eq!(status_after("1-", &[&sides[0], &sides[1]]), Status::Running);
}

#[test]
fn the_earlier_of_a_death_and_a_win_counts_and_a_tie_wins() {
    for (x, lethal, status) in [
        (299, 0, Status::Dead),
        (300, 0, Status::Won),
        (301, 0, Status::Won),
        (290, 50, Status::Won),
        (289, 50, Status::Dead),
    ] {
        let cactus = format!("Cactus(rect: ({x}, 0, 40, 40), lethal_overlap: {lethal})");
        assert_eq!(status_after(DASH, &[&cactus, "Goal(rect: (300, 0, 9, 9))"]), status, "{x}");
    }
}

#[test]
fn a_cactus_counts_from_when_it_kills_not_from_when_it_is_touched() {
    // The player touches the cactus after 80 units, and is half covered after 90.
    let cactus = "Cactus(rect: (100, 0, 40, 40), lethal_overlap: 50)";
    let egg = "Crate(rect: (0, 100, 20, 20), velocity: (60000, 0), vital: true)";
    for (x, status) in [(105, Status::Won), (115, Status::Dead)] {
        let goal = format!("Goal(rect: ({x}, 100, 9, 9))");
        assert_eq!(status_after(DASH, &[cactus, egg, &goal]), status, "{x}");
    }
}

#[test]
fn a_wall_shields_what_lies_behind_it() {
    let behind = ["Solid(rect: (50, 0, 1, 20))", "Cactus(rect: (51, 0, 9, 9))"];
    assert_eq!(status_after(DASH, &behind), Status::Running);
}

#[test]
fn an_ended_run_keeps_its_player_still_until_a_place() {
    let goal = r#"Goal(id: "flag", rect: (40, 0, 9, 9))"#;
    let mut run = start(&[INSTANT], &[FLOOR, HERO, goal]);
    assert_eq!(named(&run.play("20R"), EventKind::Win), ["hero:flag"]);
    assert_eq!((run.status(), run.at("hero")), (Status::Won, xy(24, 0)));
    run.play("place(-50,0) 1L");
    assert_eq!((run.status(), run.at("hero")), (Status::Running, xy(-54, 0)));
}

#[test]
fn wholly_below_the_bottom_the_player_dies_and_a_crate_goes() {
    let falling = r#"Crate(id: "box", rect: (50, 0, 20, 20))"#;
    let mut run = start(&["bounds: (0, 0, 99, 99)"], &[HERO, falling]);
    assert_eq!(run.play("8-"), []);
    assert_eq!(named(&run.play("1-"), EventKind::Fall), ["box", "hero"]);
    assert!(run.status() == Status::Dead && run.get("box").is_none());
}

#[test]
fn only_a_vital_crate_ends_a_run() {
    for (below, status) in
        [("Cactus", Status::Dead), ("Goal", Status::Won), ("Marker", Status::Dead)]
    {
        for (vital, status) in [(true, status), (false, Status::Running)] {
            let egg = format!("Crate(rect: (0, 50, 9, 9), vital: {vital})");
            let mut run = start(&[], &[&egg, &format!("{below}(rect: (0, 0, 9, 9))")]);
            run.play("90-");
            assert_eq!(run.status(), status, "{below}, {vital}");
        }
    }
}

#[test]
fn resting_saves_no_crate() {
    let below = r#"Crate(id: "sunk", rect: (0, -2000, 9, 9))"#;
    let pricked = "Crate(rect: (50, 0, 9, 9), vital: true), Cactus(rect: (50, 0, 9, 9))";
    let mut run = start(&[WEIGHTLESS], &[HERO, below, pricked]);
    run.play("5- place(0,0) 1-");
    assert!(run.get("sunk").is_none());
    assert_eq!(run.status(), Status::Dead);
}
