//! What stands on a body that a platform carries.

use cholla::{Fixed, Run};

use crate::common::{INSTANT, Play, start, xy};

/// It carries by one unit a tick.
const LIFT: &str = r#"Solid(id: "lift", rect: (-600, -16, 1200, 16), velocity: (60, 0))"#;
const STACK: &str = r#"Crate(id: "box", rect: (0, 0, 40, 20)),
    Crate(id: "lid", rect: (0, 20, 40, 20)), Player(id: "hero", rect: (10, 40, 20, 20))"#;

fn xs(run: &Run) -> [Fixed; 3] {
    [run.at("box").x, run.at("lid").x, run.at("hero").x - 10.into()]
}

#[test]
fn a_stack_stops_with_its_base_and_goes_on_with_it() {
    let post = r#"Solid(id: "post", rect: (50.5, 0, 8, 8))"#;
    let mut run = start(&[], &[LIFT, STACK, post]);
    run.watch("30-", |run| {
        assert_eq!(xs(run), [Fixed::from(run.tick() as i32).min(10.5.into()); 3]);
    });
    let pushes = run.contacts().into_iter().filter(|it| it.a != "box").map(|it| it.push.x);
    assert_eq!(pushes.collect::<Vec<_>>(), [Fixed::ZERO; 2], "nothing drags at the riders");
    run.play("off(post) 5-");
    assert_eq!(xs(&run), [15.5.into(); 3]);
}

#[test]
fn it_stops_on_the_way_to_the_left_too() {
    let lift = LIFT.replace("(60, 0)", "(-60, 0)");
    let mut run = start(&[], &[&lift, STACK, "Solid(rect: (-18, 0, 8, 8))"]);
    run.play("30-");
    assert_eq!(xs(&run), [(-10).into(); 3]);
}

#[test]
fn a_base_that_is_slowed_slows_its_riders_as_much() {
    let mut run = start(&[], &[LIFT, STACK, "Solid(rect: (40, 0, 8, 8), velocity: (15, 0))"]);
    run.play("40-");
    assert_eq!(xs(&run), [10.into(); 3]);
}

#[test]
fn a_row_or_a_body_beside_the_lift_holds_the_base_back_too() {
    let row = "Crate(rect: (40, 0, 10, 10)), Solid(rect: (50, 0, 8, 8))";
    let heavy = "Crate(rect: (40, 5, 10, 10), gravity_scale: 0, priority: 1)";
    for obstacle in [row, heavy] {
        let mut run = start(&[], &[LIFT, STACK, obstacle]);
        run.play("20-");
        assert_eq!(xs(&run), [Fixed::ZERO; 3], "{obstacle}");
    }
}

#[test]
fn what_is_under_the_stopped_body_rides_on() {
    let mut run = start(&[], &[LIFT, STACK, "Solid(rect: (40, 25, 8, 8))"]);
    run.play("20-");
    assert_eq!(xs(&run), [20, 0, 0].map(Fixed::from));
}

#[test]
fn the_rider_of_a_stopped_crate_walks_as_on_still_ground() {
    let wall = "Solid(rect: (40, 0, 8, 8)), Solid(rect: (-10, 45, 10, 10))";
    let mut run = start(&[INSTANT], &[LIFT, STACK, wall]);
    run.play("2L");
    assert_eq!(run.at("hero"), xy(2, 40));
    run.play("2L");
    assert_eq!((run.at("hero"), run.velocity("hero")), (xy(0, 40), xy(0, 0)));
}

#[test]
fn a_crate_that_is_pushed_or_driven_on_the_lift_still_slides_out_from_under() {
    let lid = r#"Crate(id: "lid", rect: (0, 20, 40, 20))"#;
    let driven = r#"Crate(id: "box", rect: (0, 0, 40, 20), drive: -120)"#;
    let pushed = r#"Crate(id: "box", rect: (0, 0, 40, 20)), Player(rect: (40, 0, 9, 9))"#;
    for (base, x) in [(driven, -5), (pushed, -15)] {
        let mut run = start(&[INSTANT], &[LIFT, lid, base]);
        run.play("5L");
        assert_eq!([run.at("box"), run.at("lid")], [xy(x, 0), xy(5, 20)]);
    }
}
