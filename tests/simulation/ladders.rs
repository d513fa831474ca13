//! Ladders, rungs and springs.

use cholla::{EventKind, Fixed};

use crate::common::{FLOOR, HERO, INSTANT, Play, named, start, xy};

const LADDER: &str = r#"Ladder(id: "ladder", rect: (0, 0, 20, 101))"#;
const RUNG: &str = r#"Rung(id: "rung", rect: (-50, 40, 100, 10))"#;

#[test]
fn a_ladder_holds_only_after_up_or_down() {
    let mut run = start(&["movement: (climb_speed: 180)"], &[FLOOR, HERO, LADDER]);
    run.play("10U 30- 2D");
    assert_eq!(run.at("hero"), xy(0, 24));
    run.play("place(0,50) 30-");
    assert_eq!(run.at("hero"), xy(0, 0));
}

#[test]
fn a_climb_ends_on_the_top_and_down_climbs_back_in() {
    let mut run = start(&[], &[FLOOR, HERO, LADDER]);
    assert_eq!(run.peak("70U 10-"), 101.into());
    assert!(run.grounded("hero"));
    run.play("5D 5-");
    assert_eq!(run.at("hero"), xy(0, 91));
    run.play("60D");
    assert_eq!((run.at("hero"), run.grounded("hero")), (xy(0, 0), true));
}

#[test]
fn stepping_off_or_jumping_lets_go() {
    let mut run = start(&[INSTANT], &[FLOOR, HERO, LADDER]);
    run.play("10U 4R");
    assert_eq!(run.at("hero"), xy(16, 20));
    run.play("1R 4-");
    assert_eq!(run.at("hero"), xy(20, 16));
    assert_eq!(run.peak("place(0,0) 10U 20UJ"), 120.into());
}

#[test]
fn stacked_ladders_climb_as_one() {
    let pieces = [0, 33, 66].map(|y| format!("Ladder(rect: (0, {y}, 20, 33))"));
    let mut run = start(&[], &[FLOOR, HERO, &pieces[0], &pieces[1], &pieces[2]]);
    run.play("45U");
    assert_eq!(run.at("hero"), xy(0, 90));
    run.play("44D");
    assert_eq!(run.at("hero"), xy(0, 2));
}

#[test]
fn a_moving_ladder_carries_a_climber_and_what_stands_on_it() {
    let ladder = r#"Ladder(rect: (0, 0, 20, 100), velocity: (60, -120))"#;
    let mut run = start(&[], &[HERO, ladder]);
    run.play("10U 20-");
    assert_eq!(run.at("hero"), xy(30, -40));
    run.play("50U 20-");
    assert_eq!((run.at("hero"), run.grounded("hero")), (xy(100, -100), true));
}

#[test]
fn a_ladder_leads_through_a_rung_both_ways() {
    let mut run = start(&[], &[FLOOR, HERO, LADDER, RUNG]);
    run.play("40U 35D");
    assert_eq!(run.at("hero"), xy(0, 10));
}

#[test]
fn crates_ignore_ladders_and_land_on_rungs() {
    let mut run = start(&[], &[LADDER, RUNG, r#"Crate(id: "box", rect: (0, 101, 20, 20))"#]);
    assert!(!run.grounded("box"));
    run.play("30-");
    assert_eq!(run.at("box"), xy(0, 50));
}

#[test]
fn a_rung_blocks_only_from_above() {
    let mut run = start(&[], &[FLOOR, HERO, RUNG]);
    assert_eq!(run.peak("60J 5D"), 100.into());
    assert_eq!((run.at("hero"), run.grounded("hero")), (xy(0, 50), true));
}

#[test]
fn down_with_jump_drops_through_one_rung_only() {
    let lower = r#"Rung(id: "lower", rect: (-50, 39, 100, 10))"#;
    let mut run = start(&[], &[FLOOR, HERO, RUNG, lower]);
    let events = run.play("place(0,50) 2- 30DJ");
    assert_eq!(named(&events, EventKind::Jump), [""; 0]);
    assert_eq!(run.at("hero"), xy(0, 49));
}

#[test]
fn dropping_works_on_a_moving_row_of_rungs() {
    for speed in [-120, 120] {
        let rungs =
            [-40, 10].map(|x| format!("Rung(rect: ({x}, -5, 50, 5), velocity: (0, {speed}))"));
        let mut run = start(&[], &[HERO, &rungs[0], &rungs[1]]);
        run.play("2- 1DJ 29-");
        assert!(run.at("hero").y < Fixed::from(-150), "{speed}: {}", run.at("hero"));
    }
}

#[test]
fn a_spring_throws_bodies_to_the_same_height_each_time() {
    let spring = r#"Rung(id: "spring", rect: (-50, -5, 200, 5), bounce: 900)"#;
    let mut run = start(&[], &[HERO, spring, r#"Crate(id: "box", rect: (50, 0, 9, 9))"#]);
    assert_eq!(named(&run.play("1-"), EventKind::Bounce), ["box:spring", "hero:spring"]);
    assert_eq!([run.peak("60-"), run.peak("3J 57-")], [225.into(); 2]);
    assert_eq!(run.at("box").y, run.at("hero").y);
}
