//! Bodies that are put down inside something, and the sides of a level.

use cholla::{EventKind, Status, Vec2};

use crate::common::{FLOOR, HERO, INSTANT, Play, WEIGHTLESS, named, start, xy};

fn way_out(solids: &[&str]) -> Vec2 {
    let solids: Vec<_> = solids.iter().map(|rect| format!("Solid(rect: {rect})")).collect();
    let mut run = start(&[WEIGHTLESS], &[HERO, &solids.join(",")]);
    assert_eq!(run.at("hero"), xy(0, 0), "tick 0 is the level as drawn");
    assert_eq!(named(&run.play("3-"), EventKind::Escape), ["hero"]);
    run.at("hero")
}

#[test]
fn a_body_leaves_by_the_shortest_move() {
    assert_eq!(way_out(&["(-10, -90, 100, 200)"]), xy(-30, 0));
    assert_eq!(way_out(&["(-10, -10, 40, 40)"]), xy(0, 30), "ties go to y, and then up");
}

#[test]
fn it_leaves_all_solids_at_once() {
    assert_eq!(way_out(&["(-99, -9, 100, 15)", "(1, -9, 100, 15)"]), xy(0, 6), "not into a seam");
    assert_eq!(way_out(&["(-99, -9, 200, 12)", "(16, -9, 50, 200)"]), xy(-4, 3), "a corner");
}

#[test]
fn it_fits_a_gap_of_exactly_its_size() {
    assert_eq!(way_out(&["(-95, -99, 100, 200)", "(25, -99, 100, 200)"]), xy(5, 0));
}

#[test]
fn a_pile_comes_apart_in_one_tick() {
    let pile: Vec<_> =
        (0..40).map(|n| format!(r#"Crate(id: "c{n}", rect: (0, 0, 9, 9))"#)).collect();
    let mut run = start(&[], &[FLOOR, &pile.join(",")]);
    assert_eq!(named(&run.play("1-"), EventKind::Escape).len(), 39);
    assert!(run.moving().iter().all(|it| run.overlapping(it.rect).len() == 1));
}

#[test]
fn the_newcomer_or_the_lower_priority_leaves() {
    let heavy = r#"Crate(id: "box", rect: (15, 0, 40, 40), priority: 1)"#;
    let mut run = start(&[], &[FLOOR, HERO, heavy]);
    run.play("1-");
    assert_eq!([run.at("hero"), run.at("box")], [xy(-5, 0), xy(15, 0)]);
    run.play("off(box) place(0,0) 1- on(box) 1-");
    assert_eq!([run.at("hero"), run.at("box")], [xy(0, 0), xy(20, 0)]);
}

const NARROW: &str = "bounds: (-40, -100, 100, 200)";

#[test]
fn the_sides_block_open_or_wrap_and_the_top_is_open() {
    for (sides, x) in [("Walls", 40), ("Open", 80), ("Wrap", -20)] {
        let physics = format!("physics: (gravity: 0, sides: {sides})");
        let ball = r#"Crate(id: "ball", rect: (0, 50, 20, 20), velocity: (240, 600))"#;
        let mut run = start(&[NARROW, &physics, INSTANT], &[HERO, ball]);
        run.play("20R");
        assert_eq!([run.at("hero"), run.at("ball")], [xy(x, 0), xy(x, 250)], "{sides}");
    }
}

#[test]
fn a_body_outside_the_walls_can_only_come_nearer() {
    let mut run = start(&[NARROW, INSTANT], &[FLOOR, HERO]);
    run.play("place(200,0) 5R 5L 5R");
    assert_eq!(run.at("hero"), xy(180, 0));
}

#[test]
fn wrapping_waits_for_the_centre_and_keeps_the_footing() {
    let mut run = start(&[NARROW, "physics: (sides: Wrap)", INSTANT], &[FLOOR, HERO]);
    assert_eq!(run.play("12R"), []);
    let kinds: Vec<_> = run.play("1R").iter().map(|event| event.kind).collect();
    assert_eq!((kinds, run.at("hero")), (vec![EventKind::Wrap], xy(-48, 0)));
    assert!(run.grounded("hero"));
}

#[test]
fn a_body_that_wraps_into_a_solid_leaves_it() {
    // Only what lies outside the bounds is not met across the seam.
    let step = "Solid(rect: (-60, 0, 20, 3))";
    let mut run = start(&[NARROW, "physics: (sides: Wrap)", INSTANT], &[FLOOR, HERO, step]);
    run.play("13R 1-");
    assert_eq!(run.at("hero"), xy(-48, 3));
}

#[test]
fn a_fast_body_skips_nothing_past_the_side() {
    let physics = "physics: (gravity: 0, sides: Wrap)";
    let mut run = start(&[NARROW, physics], &[HERO, "Cactus(rect: (-15, 0, 1, 20))"]);
    run.play("kick(1000000,0) 1-");
    assert_eq!(run.status(), Status::Dead);
}

#[test]
fn the_last_of_a_pile_takes_the_room_that_the_others_left() {
    let pile = ["a", "b"].map(|id| format!(r#"Crate(id: "{id}", rect: (0, 0, 10, 30))"#));
    // A solid in motion, so that it is found after the other crate would be.
    for solid in ["", "velocity: (0.000001, 0)"] {
        let (lid, floor) = ("Solid(rect: (-99, 31, 200, 99))", "rect: (-99, -99, 200, 100)");
        let mut run =
            start(&[WEIGHTLESS], &[&pile.join(","), lid, &format!("Solid({floor}, {solid})")]);
        run.play("1-");
        assert_eq!([run.at("a"), run.at("b")], [xy(10, 1), xy(0, 1)]);
    }
}

#[test]
fn a_solid_at_the_side_hides_nothing_beyond_it() {
    let beyond = "Solid(rect: (-49, 0, 1, 20)), Cactus(rect: (-25, 0, 1, 20))";
    let mut run = start(&[NARROW, "physics: (gravity: 0, sides: Wrap)"], &[HERO, beyond]);
    run.play("kick(6000,0) 1-");
    assert_eq!(run.status(), Status::Dead);
}
